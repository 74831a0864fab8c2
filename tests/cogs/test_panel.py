import asyncio
import gc
import hashlib
import re

import pytest
from sqlalchemy import func, select

from models.campaigns import CharacterRow, HistoryRow
from models.games import JournalRow
from referee.games.snapshots import Snapshot
from referee.slices import off_loop
from rules.catalog import games
from rules.core.decisions import Answer
from tests import toy
from tests.table import DANGER, GALLERY, PRIMARY, buttons, menus, parts, reply, said, words


async def rows(table, kind):
    async with table.referee.read() as session:
        return await session.scalar(select(func.count()).select_from(kind))


async def test_the_panel_has_the_suggested_move_first_and_a_described_map(table, darts):
    await darts()
    panel = table.panel()
    assert [(b["label"], b["style"]) for b in buttons(panel)[:3]] == [
        ("Throw (50%)", PRIMARY),
        ("Stall", 2),
        ("Give up", DANGER),
    ]
    (gallery,) = [part for part in parts(panel) if part["type"] == GALLERY]
    assert "B3" in gallery["items"][0]["description"]
    assert f"<@{table.ann.id}>, step up." in words(panel)
    assert "DICE_SEED is set" in words(panel)


async def test_a_lone_player_keeps_one_panel_to_the_end(table, darts):
    await darts()
    first = table.panel()
    sealed = re.search(r"SHA-256 is (\w{64})", words(first))[1]
    await table.play_out()
    assert [message.id for message in table.channel.history()] == [first.id]
    assert "Game over" in words(table.panel())
    secret = re.search(r"Dice secret (\w{64})", words(table.panel()))[1]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == sealed


async def test_when_the_turn_passes_the_panel_is_posted_anew_with_a_ping(table, darts):
    await darts(blue=table.bob)
    await table.press(table.ann, "Stall")
    await table.press(table.ann, "Throw")
    old, new = table.channel.history()
    assert buttons(old) == []
    assert f"<@{table.bob.id}>, step up." in words(new)
    assert "stalls." in words(new), "he is told all that happened while he waited"
    sent = [r for r in table.env.http_requests if r.method == "POST" and "/webhooks/" in r.path][-1]
    assert sent.json["allowed_mentions"] == {"users": [table.bob.id], "parse": []}


async def test_a_double_click_applies_once_and_both_are_answered(table, darts):
    await darts()
    panel = table.panel()
    first, second = await table.at_once(table.press(table.ann, "Throw", panel), table.press(table.ann, "Throw", panel))
    assert (await table.game()).state.turn == 2
    assert first.acknowledged
    assert "earlier moment" in said(second)
    assert reply(second).ephemeral
    assert await rows(table, JournalRow) == 2


async def test_two_players_clicking_at_once_apply_only_the_one_whose_turn_it_is(table, darts):
    await darts(blue=table.bob)
    panel = table.panel()
    early, _ = await table.at_once(table.press(table.bob, "Throw", panel), table.press(table.ann, "Throw", panel))
    game = await table.game()
    assert f"waiting for <@{table.ann.id}>" in said(early)
    assert (game.state.totals["red"] > 0, game.state.totals["blue"], game.waiting_for) == (True, 0, table.bob.id)


async def test_a_stale_card_shows_its_own_game_and_not_the_channels_next(table, darts):
    await darts()
    confirm = reply(await table.press(table.ann, "Give up"))
    await table.play_out()
    await darts()
    await table.press(table.ann, "Give up", confirm)
    assert "Game over" in words(confirm)


async def test_a_stale_button_on_an_old_card_gets_the_present_panel(table, darts):
    await darts()
    confirm = reply(await table.press(table.ann, "Give up"))
    await table.press(table.ann, "Throw")
    result = await table.press(table.ann, "Give up", confirm)
    assert "earlier moment" in words(confirm)
    assert "turn 2" in words(confirm)
    assert result.acknowledged
    assert not (await table.game()).has_ended


async def test_a_stranger_is_refused_in_private(table, darts):
    await darts()
    for label in ("Throw", "Auto-play", "Give up"):
        result = await table.press(table.cat, label)
        assert "no seat" in said(result)
        assert reply(result).ephemeral
    assert await rows(table, JournalRow) == 1


async def test_a_bug_gives_an_apology_a_traceback_and_an_untouched_game(table, darts, monkeypatch, caplog):
    await darts()
    before, resolve = await table.game(), toy.Go.resolve

    def broken(self, play, order):
        resolve(self, play, order)
        raise ZeroDivisionError

    table.expects_errors = True
    monkeypatch.setattr(toy.Go, "resolve", broken)
    result = await table.press(table.ann, "Throw")
    (record,) = [record for record in caplog.records if record.levelname == "ERROR"]
    assert reply(result).ephemeral
    assert said(result).split()[-1] in record.getMessage()
    assert record.exc_info[0] is ZeroDivisionError
    assert await table.game() == before


async def test_a_search_that_finds_nothing_in_the_rules_does_not_hang_the_bot():
    with pytest.raises(RuntimeError):
        await asyncio.wait_for(off_loop(lambda: next(iter(()))), 30)


async def test_a_move_leaves_no_game_for_the_garbage_collector(table, darts):
    async def snapshots():
        # The worker lets go of one job only as it turns to the next.
        await off_loop(lambda: None)
        return sum(type(kept) is Snapshot for kept in gc.get_objects())

    await darts()
    gc.collect()
    gc.disable()
    try:
        before = await snapshots()
        await table.suggested()
        assert await snapshots() == before
    finally:
        gc.enable()


async def test_giving_up_asks_twice(table, darts):
    await darts()
    question = reply(await table.press(table.ann, "Give up"))
    assert not (await table.game()).has_ended
    await table.press(table.ann, "Give up", question)
    assert "gave up" in words(table.panel())


async def test_a_square_is_picked_by_letter_and_number(table, darts):
    await darts()
    picker = reply(await table.pick(table.ann, "walk"))
    await table.pick(table.ann, "A", picker)
    assert "dartboard" in said(await table.pick(table.ann, "A1", picker))
    await table.pick(table.ann, "D", picker)
    await table.pick(table.ann, "D6", picker)
    assert (await table.game()).state.players[0].at == (7, 11)
    assert picker.id not in [message.id for message in table.channel.history()]


@pytest.mark.parametrize("member", ["ann", "cat"], ids=["asked for a square", "refused"])
async def test_a_pick_that_leaves_the_panel_as_it_is_still_resets_its_drop_downs(table, darts, member):
    def without_ids(message):
        return [{**part, "id": 0, "components": 0} for part in parts(message)]

    await darts()
    before, (menu,) = without_ids(table.panel()), menus(table.panel())
    await table.pick(getattr(table, member), "walk")
    assert menus(table.panel())[0]["id"] != menu["id"]
    assert without_ids(table.panel()) == before


async def test_the_career_is_written_once_when_the_last_click_is_doubled(table, darts):
    await darts()
    await table.suggested()
    await table.suggested()
    panel = table.panel()
    await table.at_once(table.press(table.ann, "Throw", panel), table.press(table.ann, "Throw", panel))
    won = "red" in (await table.game()).state.outcome.winners
    assert await rows(table, HistoryRow) == 2
    async with table.referee.read() as session:
        assert await session.scalar(select(CharacterRow.score)) == won
    assert ("Won at darts." if won else "Lost at darts.") in words(table.panel())


async def test_a_fault_in_settling_leaves_the_game_unfinished(table, darts, monkeypatch):
    await darts()
    await table.suggested()
    await table.suggested()
    table.expects_errors = True
    monkeypatch.setattr(toy.DartsGame, "settle", lambda *_: 1 / 0)
    await table.suggested()
    assert not (await table.game()).has_ended
    assert await rows(table, HistoryRow) == 1


async def test_buttons_work_after_a_restart(table, darts):
    await darts()
    await table.suggested()
    await table.restart()
    assert (await table.play_out()).state.turn == 3


async def test_auto_play_stops_at_news(table, darts):
    await darts()
    await table.press(table.ann, "Auto-play")
    assert (await table.game()).state.turn == 2


async def test_details_name_the_rule_and_every_die(table, darts):
    await darts()
    await table.suggested()
    totals = (await table.game()).state.totals
    result = await table.press(table.cat, "Details")
    assert f"darts.throw: {totals['red']} | {totals['blue']}" in said(result)
    assert reply(result).ephemeral


async def test_what_is_hidden_shows_only_to_its_side(table, darts):
    await darts(blue=table.bob, hidden=True)
    await table.suggested()
    await table.press(table.bob, "Stall")

    def alt(message):
        return next(part for part in parts(message) if part["type"] == GALLERY)["items"][0]["description"]

    blue = (await table.game()).state.seat("blue").name
    assert "stalls" not in words(table.panel())
    assert blue not in alt(table.panel())
    for secret_keeper, knows in ((table.ann, False), (table.cat, False), (table.bob, True)):
        assert ("stalls" in said(await table.press(secret_keeper, "Details"))) is knows
        assert ("stalls" in said(await table.slash(secret_keeper, "game log"))) is knows
    assert blue in alt(reply(await table.press(table.bob, "My view")))
    assert blue not in alt(reply(await table.press(table.ann, "My view")))


async def test_private_orders_stay_off_the_public_panel(table, darts, monkeypatch):
    monkeypatch.setattr(toy.Go, "private", True)
    await darts(blue=table.bob)
    assert [button["label"] for button in buttons(table.panel())] == [
        "Make the suggested move",
        "Show my orders",
        "Details",
        "Catch up",
    ]
    assert "Stall" not in [button["label"] for button in buttons(reply(await table.press(table.bob, "Show my")))]
    mine = reply(await table.press(table.ann, "Show my orders"))
    await table.press(table.ann, "Stall", mine)
    await table.press(table.ann, "Throw", mine)
    assert f"<@{table.bob.id}>" in words(table.panel())
    assert (await table.play_out()).has_ended


async def test_play_again_starts_a_new_panel_for_those_who_played(table, darts):
    await darts()
    first = await table.play_out()
    assert "not in that game" in said(await table.press(table.cat, "Play again"))
    await table.press(table.ann, "Play again")
    second = await table.game()
    assert (second.id, second.state.seat("red").name) == (first.id + 1, first.state.seat("red").name)
    assert "turn 1" in words(table.panel())


async def test_a_policy_that_names_no_offered_order_does_not_stop_the_game(table, darts, monkeypatch):
    await darts()
    monkeypatch.setattr(type(games()["darts"]), "policy", lambda *_: Answer("juggle"))
    assert (await table.play_out()).status == "over"


async def test_orders_that_do_not_fit_are_folded_and_one_press_shows_them(table):
    def labels():
        return [button["label"] for button in buttons(table.panel())]

    await table.slash(table.ann, "robbery start")
    while "More orders" not in labels():
        await table.suggested()
    suggested, folded = buttons(table.panel())[0], labels()
    assert (suggested["style"], "Surrender" in folded) == (PRIMARY, False)
    assert "no seat" in said(await table.press(table.cat, "More orders"))
    await table.press(table.ann, "More orders")
    assert buttons(table.panel())[0]["custom_id"] == suggested["custom_id"]
    assert set(labels()) >= {*folded, "Surrender"} - {"More orders"}
    assert "More orders" not in labels()


async def test_catching_up_starts_at_each_players_own_last_order(table, darts):
    await darts(blue=table.bob)
    red, blue = (seat.name for seat in (await table.game()).state.seats)
    await table.press(table.ann, "Stall")
    await table.press(table.ann, "Throw")
    await table.press(table.bob, "Stall")
    await table.press(table.bob, "Throw")
    anns, bobs, cats = [said(await table.press(one, "Catch up")) for one in (table.ann, table.bob, table.cat)]
    assert [f"{red} stalls" in text for text in (anns, bobs, cats)] == [False, False, True]
    assert [f"{blue} stalls" in text for text in (anns, bobs, cats)] == [True, False, True]
    assert [f"{red} throws" in text for text in (anns, bobs, cats)] == [True, False, True]
    assert f"{blue} throws" in bobs


async def test_catching_up_gives_no_secret_away(table, darts):
    await darts(blue=table.bob, hidden=True)
    await table.suggested()
    await table.press(table.bob, "Stall")
    assert "stalls" not in said(await table.press(table.ann, "Catch up"))
    assert "stalls" in said(await table.press(table.bob, "Catch up"))
