"""A move can be seen before it is ordered."""

import pytest
from shapely import LineString
from shapely import Point as Spot

from rules.core.decisions import Answer, SquareOrder
from rules.core.events import Moved
from rules.core.geometry import Point
from rules.core.previews import preview_of
from tests.table import buttons, said, words
from views.panel.preview import moves_to_preview


def latest_card(table):
    return next(one for one in reversed(table.channel.history(viewer=table.ann)) if one.flags.ephemeral)


async def play_to_a_move(table):
    for _ in range(20):
        game = await table.game()
        with game.rulebook.in_force():
            if moves := moves_to_preview(game.view(game.decision.seat), game.decision):
                return game, moves
        await table.suggested()
    raise AssertionError("no move was offered")


@pytest.mark.parametrize("scenario", ["robbery", "riot", "gunfight", "park", "platoon"])
async def test_the_order_given_from_a_preview_follows_its_route(table, scenario):
    await table.slash(table.ann, "scenario start", name=scenario)
    game, moves = await play_to_a_move(table)
    await table.press(table.ann, "Preview")
    await table.pick(table.ann, "Column H", latest_card(table))
    await table.pick(table.ann, "H9", latest_card(table))
    card = latest_card(table)
    assert "turn" in words(card) and card.attachments[0].description.startswith("The route runs")
    assert (await table.game()).state == game.state

    key = next(option.key for option in moves if isinstance(option.order, SquareOrder))
    with game.rulebook.in_force():
        view = game.view(game.decision.seat)
        order = game.decision.order(Answer(key, Point(15, 17)))
        ways = {one.name: one.way for one in preview_of(view.step, view).journeys(order)}
    await table.press(table.ann, "Give this order", card)
    moved = [event for event in (await table.game()).events if isinstance(event, Moved) and event.name in ways]
    first = moved[0]
    # He may stop a base's width aside, to find room.
    assert LineString(ways[first.name].points).distance(Spot(first.path[-1])) <= 1.5


async def test_only_the_player_who_is_to_move_gets_a_preview(table):
    await table.slash(table.ann, "gunfight start")
    await play_to_a_move(table)
    assert "no seat" in said(await table.press(table.bob, "Preview"))


async def test_a_game_that_registers_none_has_no_preview(table, darts):
    await darts()
    assert not [button for button in buttons(table.panel()) if button["label"].startswith("Preview")]
