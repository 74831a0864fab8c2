"""A platoon battle at a real table. Each number follows from the typed dice by the rules."""

import pytest

from referee.ledger import amending
from referee.trackers import add_tracker
from rules.platoon.tracker import TableTurn
from rules.platoon.words import Phase
from tests.cogs.tabletop.player import Player
from tests.table import reply, said
from views.card import Button, Card
from views.render import render


async def advance(player, phases):
    for _ in range(phases):
        await player.press("Next")


@pytest.mark.rule("platoon.morale")
async def test_a_whole_battle_with_typed_dice(table):
    ann, bob = Player(table, table.ann), Player(table, table.bob)
    await ann.slash("campaign create", name="Normandy")
    asked = await ann.slash("gm rules upload", file=("r.toml", b"[platoon.scenarios.values]\nturns = 2"))
    await table.press(table.ann, "Confirm", reply(asked))
    await ann.slash("platoon turn", dice="3 3")
    assert "a tie" in ann.card
    await ann.type("2 5")
    assert "Initiative: Axis" in ann.card
    await ann.slash("platoon turn", opponent=table.bob)

    await advance(bob, 3)
    await ann.pick("Pick stands", "Axis rifles 3A")
    await ann.press("Fire", dice="4 6")
    await ann.type("2 3")
    assert "Axis rifles 3A loses 1 figure and checks morale" in ann.card
    await bob.pick("Pick stands", "Allied tank")
    await bob.pick("Weapon", "medium gun")
    await bob.press("Fire", dice="2 3  5 5")
    assert "Allied tank is lost" in bob.card
    await table.restart()
    await ann.press("Next")
    assert ann.first_line == "1 more die is due now" and "3A checks morale" in ann.card
    await ann.type("2")
    assert "3A (3)" in ann.card and "Pinned: 3A" in ann.card and "Lost 1 of 11" in ann.card

    await ann.press("Next")
    assert "Axis rifles 3A rolls to recover" in ann.card
    await bob.press("Roll to recover", dice="3")
    assert "Pinned" not in ann.card
    await bob.press("Back")
    await bob.press("Roll to recover", dice="2")
    await ann.press("Next")
    await ann.pick("Pick stands", "Allied rifles 1A", "Axis rifles 3A")
    await ann.press("Fight", dice="4 4  3 3")
    assert "Melee, 8 to 4" in ann.card and "3A (1)" in ann.card

    await ann.press("Next turn", dice="6 1")
    await advance(ann, 5)
    await ann.press("Next")
    await ann.type("5")
    assert "This is the last turn" in ann.card
    await ann.press("Winner: Allies")
    await ann.slash("platoon result")
    assert "Winner: Allies. Crossroads ended in turn 2" in ann.card
    await ann.press("Losses", allies="1", axis="2", turn="2")
    await ann.press("Work it out")
    await bob.press("Confirm")
    await ann.press("Confirm")
    hers, his = await ann.sheet("commander"), await bob.sheet("commander")
    assert (hers.won, hers.points, hers.stands_lost, hers.stands_destroyed) == (1, 3, 1, 2)
    assert (his.lost, his.points, his.stands_lost) == (1, 0, 2)

    await table.press(table.boss, "Yes", reply(await table.press(table.boss, "Take back")))
    assert (await ann.sheet("commander")).won == 0


@pytest.mark.rule("platoon.scenarios")
async def test_a_side_that_loses_two_thirds_withdraws(table):
    ann = Player(table, table.ann)
    await ann.slash("platoon turn")
    await ann.pick("Pick stands", *(f"Axis {name}" for name in ("command 3", "command 4", "LMG 3", "LMG 4")),
                   *(f"Axis rifles {label}" for label in ("3A", "3B", "4A", "4B")))  # fmt: skip
    await ann.pick("Mark them", "Wiped out")
    await ann.press("Next")
    assert ann.first_line == "Winner: Allies" and "With 8 of 11 stands lost" in ann.card


async def test_a_commander_in_another_game_can_still_track_a_friendly(table):
    await table.slash(table.ann, "platoon start")
    assert "A friendly" in said(await table.slash(table.ann, "platoon turn"))


@pytest.mark.parametrize(
    ("action", "values", "shown"),
    [
        ("platoon.step", (-1,), "First to call: Grenadiers"),
        ("platoon.roll", ("fire",), "Roll 1:"),
        ("platoon.end", (0,), "Discard this game?"),
    ],
)
async def test_a_released_trackers_buttons_still_work(table, action, values, shown):
    released = TableTurn(("Guards", "Grenadiers"), [table.ann.id], phase=Phase.STATIONARY_FIRE, initiatives=[[(1, 6)]])
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        tracker = await add_tracker(ledger, released)
    card = Card(["Turn 1"], buttons=[Button("Old button", action, (tracker.id, tracker.revision, *values))])
    await table.env.bot.get_channel(table.channel.id).send(**render(card))
    assert "someone else's table" in said(await table.press(table.bob, "Old button"))
    await table.press(table.ann, "Old button")
    assert shown in Player(table, table.ann).card
