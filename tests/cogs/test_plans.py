"""Daily games: the private card of orders, and what the others see of it."""

import zlib

import pytest

from referee.games.transaction import GameTransaction
from referee.transfer.game_export import write_game
from rules.core.records import RanByPlan
from tests.table import PRIMARY, buttons, said, words


def card(table, member):
    return [message for message in table.channel.history(viewer=member) if message.flags.ephemeral][-1]


def blue(member, message):
    first = next(button for button in buttons(message) if button["style"] == PRIMARY)
    return member.click(message, custom_id=first["custom_id"])


async def started(table, command, pace="daily", **options):
    """Start a game for Ann and Bob, and return the one whom it waits for and the other."""
    await table.slash(table.ann, command, pace=pace, **options)
    await table.press(table.bob, "Join")
    return (table.ann, table.bob) if (await table.game()).waiting_for == table.ann.id else (table.bob, table.ann)


@pytest.fixture
async def rivals(table):
    return await started(table, "gangwar start", scenario="park", gangs=2, player2=table.bob)


async def test_a_plan_is_secret_survives_a_restart_and_is_told_when_it_runs(table, rivals):
    first, second = rivals
    panel, number = words(table.panel()), (await table.game()).number
    await blue(second, table.panel())
    assert "another player's" in words(card(table, second))
    await table.press(second, "Give these orders", card(table, second))
    assert "✓ **Set-up**: Set up for me" in words(card(table, second))
    assert (words(table.panel()), (await table.game()).number) == (panel, number)
    assert "✓ **" not in said(await table.slash(first, "game plan"))
    assert "no seat" in said(await table.slash(table.cat, "game plan"))

    async with table.referee.read() as session:
        row = (await GameTransaction.open(table.referee, session, table.caller(first), None)).row
        for reader, is_shown in ((first, False), (second, True)):
            row.can_undo = False
            game = write_game(row, [], {seat.character_id: 1 for seat in row.seats}, reader.id, is_gm=True).game
            assert ("for-me" in game.state + zlib.decompress(game.earlier_states).decode()) is is_shown

    await table.restart()
    await blue(first, table.panel())
    assert (await table.game()).state.turn == 1
    assert "By plan" in words(table.panel())


async def test_an_order_can_be_changed_and_withdrawn_until_it_runs(table, rivals):
    first, second = rivals
    await table.slash(second, "game plan")
    for value in ("0", "build:fence", "Column M", "M5"):
        await table.pick(second, value, card(table, second))
    await table.press(second, "Set up for me", card(table, second))
    assert "Fence: M5, then Set up for me" in words(card(table, second))
    await table.press(second, "Withdraw all", card(table, second))
    await blue(first, table.panel())
    game = await table.game()
    assert (game.state.turn, game.waiting_for) == (0, second.id)


async def test_a_plan_that_races_the_move_before_it_runs_once(table, rivals):
    first, second = rivals
    await table.press(second, "My orders")
    await table.at_once(blue(first, table.panel()), blue(second, card(table, second)))
    game = await table.game()
    assert game.state.turn == 1
    assert [event.key for event in game.events if isinstance(event, RanByPlan)] == ["for-me"]


async def test_a_move_is_followed_by_the_card_only_at_daily_pace(table):
    first, second = await started(table, "gangwar start", "live", scenario="park", gangs=2, player2=table.bob)
    assert "not your turn" in said(await blue(second, table.panel()))
    assert "My orders" not in [button["label"] for button in buttons(table.panel())]
    await blue(first, table.panel())
    assert not [message for message in table.channel.history(viewer=first) if message.flags.ephemeral]


async def test_an_ally_goes_first_and_a_second_press_of_his_card_orders_nothing(table):
    first, second = await started(table, "riot start", partner=table.bob)
    await table.press(second, "My orders")
    assert "need not wait" in words(card(table, second))
    await table.at_once(blue(second, card(table, second)), blue(second, card(table, second)))
    game = await table.game()
    assert [choice.seat for choice in game.state.open_choices()] == [game.seat_of(first.id)]
    assert (game.state.turn, game.number) == (0, 2)


async def test_an_allys_order_stands_though_another_reached_the_bot_just_before_it(table):
    first, second = await started(table, "riot start", partner=table.bob)
    await table.press(second, "My orders")
    await table.at_once(blue(first, table.panel()), blue(second, card(table, second)))
    game = await table.game()
    assert (game.state.turn, game.number) == (1, 3)


async def test_a_rewind_drops_every_plan(table, rivals):
    first, second = rivals
    await table.press(second, "My orders")
    await blue(second, card(table, second))
    await blue(first, table.panel())
    await table.slash(table.boss, "gm game rewind")
    confirm = buttons(asked := card(table, table.boss))[0]
    await table.boss.click(asked, custom_id=confirm["custom_id"])
    game = await table.game()
    assert (game.state.turn, game.state.plans) == (0, {})
