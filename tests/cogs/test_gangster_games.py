import json

import pytest

from tests.table import buttons, parts, reply, said, words


def everything(message):
    """Text, buttons, drop-downs and the map's description."""
    return words(message) + json.dumps(parts(message), ensure_ascii=False)


def labels(message):
    return [button["label"] for button in buttons(message)]


async def test_a_newcomer_robs_a_bank_by_the_first_button_and_keeps_the_result(table):
    await table.slash(table.ann, "robbery start")
    assert labels(table.panel())[0] == "Walk in together"
    assert "Tip:" not in words(table.panel())
    await table.suggested()
    assert "Surrender" not in labels(table.panel())
    await table.restart()
    game = await table.play_out()
    (change,) = game.changes
    assert "Game over" in words(table.panel())
    assert f"notoriety {change.points:g}" in said(await table.slash(table.ann, "gangster sheet")).lower()


async def test_the_first_robbery_from_help_gives_tips(table):
    await table.press(table.ann, "Rob", reply(await table.slash(table.ann, "help")))
    tips = set()
    for _ in range(3):
        tips |= {line for line in words(table.panel()).splitlines() if "Tip:" in line}
        await table.suggested()
    assert len(tips) == 3


def offered(message):
    return [button["label"] for button in buttons(message)]


async def test_two_stars_rob_a_bank_against_a_police_player(table):
    await table.slash(table.ann, "robbery start", partner=table.bob, police=table.cat, gman=False)
    await table.press(table.bob, "Join: Gangster 2")
    await table.press(table.cat, "Join: The police")
    waited_for, last = set(), None
    while not (game := await table.game()).has_ended:
        waited_for.add(game.waiting_for)
        assert ("Undo" in offered(table.panel())) == (game.can_undo and game.waiting_for == last)
        last = game.waiting_for
        await table.suggested()
    assert waited_for == {table.ann.id, table.bob.id, table.cat.id}
    assert len(game.changes) == 2

    assert offered(table.panel())[0] == "My next step"
    panel = table.panel()
    anns, police = [reply(await table.press(player, "My next step", panel)) for player in (table.ann, table.cat)]
    assert len(offered(anns)) == 1
    assert "not in that game" in said(await table.press(table.dan, "My next step", panel))
    await table.press(table.cat, "Start your own", police)
    assert (await table.game()).waiting_for == table.cat.id


async def test_open_seats_that_nobody_takes_are_dropped_or_go_to_the_bot(table):
    await table.slash(table.ann, "robbery start", open="both")
    await table.press(table.dan, "Join: Gangster 3")
    await table.press(table.ann, "Start now")
    seats = {seat.seat: seat.user_id for seat in (await table.game()).seats}
    assert seats == {"gang1": table.ann.id, "gang3": table.dan.id, "police": None}


async def test_a_lone_police_player_faces_the_bots_gang(table):
    await table.slash(table.ann, "robbery start", police=table.ann)
    game = await table.play_out()
    assert (game.players["gang1"].tactic, game.state.waves > 0, [one.kind for one in game.changes]) == (
        "greedy",
        True,
        ["gman"],
    )


async def test_a_seat_cannot_be_both_named_and_open(table):
    assert "both named and left open" in said(
        await table.slash(table.ann, "robbery start", police=table.bob, open="both")
    )
    assert "both named and left open" in said(
        await table.slash(table.ann, "capture start", opponent=table.bob, open=True)
    )


async def test_the_rolls_for_a_real_table(table):
    text = said(await table.slash(table.ann, "robbery table", rep=5, notoriety=0, tellers=1, dice="1 2 4 5 6 3 4"))
    assert all(part in text for part in ("2 successes", "pays after 3 turns", "opens after 6 turns"))
    text = said(await table.slash(table.ann, "robbery loot", tellers=3, paid=2, vault_turns=4, dice="3 4 6 6"))
    assert f"${700 + 1200 + 2000 * 3 * 4:,} in all" in text
    assert "cannot have paid" in said(await table.slash(table.ann, "robbery loot", tellers=1, paid=2, vault_turns=0))


@pytest.mark.parametrize("side", ["gangster", "gman"])
async def test_a_raid_against_the_bot_ends_in_the_players_history(table, side):
    await table.slash(table.ann, "capture start", side=side)
    game = await table.play_out()
    assert (game.state.played, [change.kind for change in game.changes]) == (side, [side])


async def test_hidden_gmen_are_shown_to_their_own_player_alone(table):
    await table.slash(table.ann, "capture start", side="gman", opponent=table.bob)
    await table.press(table.bob, "Join: Gangster")
    private = reply(await table.press(table.ann, "Show my orders"))
    assert private.ephemeral
    assert "Agent Doyle" in everything(private)
    await table.press(table.ann, "Cover the cars", private)
    assert "Agent" not in everything(table.panel())
    await table.suggested()
    hidden = [figure.name for figure in (await table.game()).state.figures if figure.hidden]
    shown = [
        table.panel(),
        reply(await table.press(table.bob, "Details")),
        reply(await table.slash(table.bob, "game log")),
    ]
    assert hidden
    assert not [name for name in hidden for message in shown if name in everything(message)]
    assert {change.kind for change in (await table.play_out()).changes} == {"gangster", "gman"}
