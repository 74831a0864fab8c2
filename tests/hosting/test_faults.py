"""Discord and the disk go wrong, and no move is lost or doubled."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from cogs import pacing
from models import sqlite_files
from tests.databases import contents, sqlite_only
from tests.table import buttons, reply, said, words

EDIT_ANSWER = ("PATCH", "/webhooks/*/messages/@original")
FOLLOW_UP = ("POST", "/webhooks/*")
POST = ("POST", "/channels/*/messages")
EDIT = ("PATCH", "/channels/*/messages/*")


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10008), (403, 50013), (400, 50083)])
async def test_a_failed_edit_after_the_commit_posts_the_panel_anew(table, darts, status, code):
    await darts()
    old = table.panel()
    table.env.inject_error(*EDIT_ANSWER, status=status, code=code, times=None)
    await table.suggested()
    assert table.panel().id != old.id
    assert "turn 2" in words(table.panel())
    assert (await table.game()).message_id == table.panel().id


@pytest.mark.parametrize("stage", ["views.map.painter.draw_figures", "views.map.painter._as_jpeg"])
async def test_a_map_that_cannot_be_made_leaves_a_panel_to_play_on(table, darts, monkeypatch, caplog, stage):
    def run_out(*_):
        raise MemoryError

    await darts()
    table.expects_errors = True
    monkeypatch.setattr(stage, run_out)
    await table.suggested()
    assert "turn 2" in words(table.panel())
    assert not table.panel().attachments
    assert "could not be drawn" in caplog.text
    assert (await table.play_out()).has_ended


async def test_words_that_cannot_be_written_lose_no_move(table, darts, monkeypatch):
    def fail(*_):
        raise KeyError

    await darts()
    table.expects_errors = True
    monkeypatch.setattr("views.panel.cards.Story", fail)
    assert "Your move is saved" in said(await table.suggested())
    assert (await table.game()).state.turn == 2


async def test_a_failed_follow_up_falls_back_on_the_channel(table, darts):
    await darts(blue=table.bob)
    table.env.inject_error(*FOLLOW_UP, status=404, code=10015, times=None)
    await table.suggested()
    assert f"<@{table.bob.id}>, step up." in words(table.panel())
    assert (await table.play_out()).has_ended


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50001), (400, 50083), (403, 160005)])
async def test_when_nothing_can_be_sent_the_move_stays_and_the_next_click_catches_up(table, darts, status, code):
    await darts(blue=table.bob)
    for route in (FOLLOW_UP, POST):
        table.env.inject_error(*route, status=status, code=code)
    result = await table.press(table.ann, "Throw")
    thrown = (await table.game()).state.totals["red"]
    assert thrown > 0
    assert "The game is saved" in said(result)
    await table.press(table.ann, "Throw")
    assert (await table.game()).state.totals["red"] == thrown
    assert f"<@{table.bob.id}>, step up." in words(table.panel())


async def test_a_click_that_cannot_be_acknowledged_does_not_count(table, darts):
    await darts()
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await table.suggested()
    assert (await table.game()).state.turn == 1


async def test_a_deleted_panel_comes_back(table, darts):
    await darts()
    picker = reply(await table.pick(table.ann, "walk"))
    await table.pick(table.ann, "B", picker)
    table.env.backend.delete_message(table.channel.id, table.panel().id)
    await table.pick(table.ann, "B2", picker)
    assert (await table.game()).message_id == table.panel().id
    table.env.backend.delete_message(table.channel.id, table.panel().id)
    await table.slash(table.ann, "game show")
    assert (await table.play_out()).has_ended


async def test_a_game_plays_where_the_bot_may_neither_post_nor_edit(table, darts):
    for route in (POST, EDIT):
        table.env.inject_error(*route, status=403, code=50013, times=None)
    await darts(blue=table.bob)
    await table.slash(table.ann, "game order", order="throw")
    assert len((await table.play_out()).changes) == 2


@pytest.mark.parametrize("place", ["thread", "forum post"])
async def test_games_work_in_threads_and_forum_posts(table, darts, place):
    await darts(red=table.cat)
    parent = table.channel if place == "thread" else table.guild.create_forum_channel("games")
    await table.env.settle()
    how = {"type": discord.ChannelType.public_thread} if place == "thread" else {"content": "Darts tonight"}
    await table.env.bot.get_channel(parent.id).create_thread(name="darts", **how)
    (thread,) = parent.threads
    await darts(thread, blue=table.bob)
    await table.play_out(thread)
    assert "Game over" in words(table.panel(thread))
    assert (await table.game()).state.turn == 1


@sqlite_only
async def test_a_full_disk_gives_a_clear_message_and_changes_nothing(table, darts):
    await darts()
    table.expects_errors = True

    async def limit_pages(pages):
        async with table.referee.database.writer.connect() as connection:
            await connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    await limit_pages(1)
    for _ in range(100):
        before = await contents(table.settings.database_url)
        if (result := await table.press(table.ann, "Stall")).followups:
            break
    assert "disk is full" in said(result)
    assert await contents(table.settings.database_url) == before
    await limit_pages(100_000)
    assert (await table.play_out()).has_ended


@sqlite_only
async def test_a_locked_database_gives_a_clear_message_and_changes_nothing(table, darts, monkeypatch):
    monkeypatch.setattr(sqlite_files, "BUSY_SECONDS", 0.05)
    await table.restart()
    await darts()
    table.expects_errors = True
    with closing(sqlite3.connect(table.referee.database.place, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in said(await table.press(table.ann, "Throw"))
    assert (await table.game()).state.turn == 1
    assert (await table.play_out()).has_ended


@sqlite_only
async def test_a_move_waits_out_a_brief_lock_and_the_game_can_be_read_meanwhile(table, darts):
    await darts()
    with closing(sqlite3.connect(table.referee.database.place, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        (click,) = await table.at_once_unsettled(table.press(table.ann, "Throw"))
        await _until(lambda: click.acknowledged and table.referee.database.writer.pool.checkedout())
        assert (await table.game()).state.turn == 1
    await table.env.settle()
    assert "turn 2" in words(table.panel())


async def test_closing_finishes_the_move_in_hand_and_turns_new_ones_away(table, darts, monkeypatch):
    await darts()
    bot, panel = table.env.bot, table.panel()
    monkeypatch.setattr(discord.AutoShardedClient, "close", lambda _: asyncio.sleep(0))
    async with bot.channel_lock(table.channel.id):
        (first,) = await table.at_once_unsettled(table.press(table.ann, "Throw", panel))
        await _until(lambda: first.acknowledged)
        closing_down = asyncio.create_task(bot.close())
        await _until(lambda: bot.is_draining)
        (late,) = await table.at_once_unsettled(table.press(table.ann, "Stall", panel))
        await _until(lambda: late.acknowledged)
        assert not closing_down.done()
    await closing_down
    assert "turn 2" in words(table.panel())
    assert "restarting" in said(late)


async def _until(is_so):
    async with asyncio.timeout(30):
        while not is_so():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def test_a_flood_from_one_person_is_turned_away_and_others_play_on(table, darts):
    other = table.guild.create_text_channel("other")
    await darts()
    await darts(other, red=table.bob)
    panel = table.panel()
    flood = [table.press(table.ann, "Details", panel) for _ in range(30)]
    *results, _ = await table.at_once(*flood, table.press(table.bob, "Throw", table.panel(other)))
    assert sum("going faster" in said(result) for result in results) == 30 - pacing.AT_ONCE
    assert (await table.game(other)).state.turn == 2
    assert buttons(reply(await table.press(table.ann, "Details")))


def test_past_a_long_burst_each_request_waits_its_turn():
    now = 0
    pace = pacing.Pace(lambda: now)

    def request(user_id):
        wait = pace.enter(user_id)
        pace.leave(user_id)
        return wait

    assert max(request(1) for _ in range(pacing.BURST)) == pytest.approx(0, abs=1e-6)
    assert [request(1), request(1), request(2)] == pytest.approx([1 / pacing.PER_SECOND, 2 / pacing.PER_SECOND, 0])
    now = 3600
    assert request(1) == 0


async def test_the_log_names_the_game_and_command_and_never_the_dice_secret(table, darts, caplog):
    await darts()
    with (
        caplog.at_level("DEBUG", "cogs"),
        caplog.at_level("DEBUG", "referee"),
        caplog.at_level("INFO", "sqlalchemy.engine"),
    ):
        await table.slash(table.ann, "game order", order="throw")
        game = await table.play_out()
    assert f"/game order in game {game.id}" in caplog.text
    assert game.secret not in caplog.text
    assert repr(bytes.fromhex(game.secret))[2:20] not in caplog.text
