"""Reminders and deadlines, across restarts and with two bots on one database."""

import asyncio
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import select

from bot import create_bot
from cogs.hosting.clock import Clock
from models.games import JournalRow
from referee.games.slow_games import coming
from referee.shards import Shards
from tests.table import pings, said, words


async def pace(table, **hours):
    assert "set the pace" in said(await table.slash(table.boss, "gm campaign pace", **hours))


async def wait(table, hours):
    await table.env.advance_time(hours * 3600 + 5)


def posted(table, phrase):
    return [message for message in table.channel.history() if phrase in words(message)]


def reminders(table):
    return posted(table, "is waiting for you")


async def deadline_moves(table):
    async with table.referee.read() as session:
        return len(list(await session.scalars(select(JournalRow.number).filter_by(act="deadline"))))


async def test_with_no_pace_set_a_game_waits_in_silence(table, darts):
    await darts()
    before, messages = await table.game(), len(table.channel.history())
    await wait(table, 30)
    assert await table.game() == before and len(table.channel.history()) == messages


async def test_reminders_are_capped_survive_a_restart_and_begin_again_for_the_next_player(table, darts):
    await darts(blue=table.bob)
    await pace(table, remind=2)
    await wait(table, 1.9)
    assert reminders(table) == []
    earlier = len(table.env.http_requests)
    await wait(table, 0.1)
    assert len(reminders(table)) == 1 and pings(table.env.http_requests[earlier:]) == [table.ann.id]
    await table.restart()
    await wait(table, 12)
    assert ["last reminder" in words(message) for message in reminders(table)] == [False, False, True]
    await table.slash(table.ann, "game order", order="throw")
    await wait(table, 2)
    assert f"<@{table.bob.id}>" in words(reminders(table)[3])


async def test_a_player_mutes_his_own_reminders_but_not_the_deadline(table, darts):
    await darts(blue=table.bob)
    await pace(table, remind=1, deadline=4)
    await wait(table, 1)
    assert "not in this campaign" in said(await table.press(table.cat, "Mute"))
    assert "muted" in said(await table.press(table.ann, "Mute"))
    await wait(table, 3)
    assert len(reminders(table)) == 1 and (await table.game()).waiting_for == table.bob.id
    await wait(table, 1)
    assert len(reminders(table)) == 2
    assert "are on" in said(await table.slash(table.ann, "game reminders", turn="on"))


async def test_at_the_deadline_the_bot_makes_the_suggested_move_and_says_so(table, darts):
    await darts(blue=table.bob)
    await pace(table, deadline=3)
    await wait(table, 2)
    await table.restart()
    assert await deadline_moves(table) == 0
    await wait(table, 1)
    game = await table.game()
    assert game.state.totals["red"] > 0 and game.waiting_for == table.bob.id and len(game.people) == 2
    assert len(posted(table, "the bot has moved for you")) == 1
    assert "no order in 3 hours" in words(table.panel())


async def test_the_clock_stops_for_a_pause_and_when_it_is_turned_off(table, darts):
    await darts()
    await pace(table, remind=1, deadline=2)
    await table.slash(table.boss, "gm game pause")
    await table.slash(table.boss, "gm figure move", figure="#0", square="B2")
    await wait(table, 3)
    await table.slash(table.boss, "gm game resume")
    await wait(table, 1)
    assert (len(reminders(table)), await deadline_moves(table)) == (1, 0)
    await pace(table, remind=0, deadline=0)
    await wait(table, 3)
    assert (len(reminders(table)), await deadline_moves(table)) == (1, 0)


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (503, 0)])
async def test_the_bot_moves_for_nobody_whom_it_cannot_tell_and_goes_on_once_it_can(table, darts, status, code):
    await darts(blue=table.bob)
    await pace(table, deadline=1)
    table.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=3)
    await wait(table, 3.5)
    assert await deadline_moves(table) == 0
    await wait(table, 1)
    assert await deadline_moves(table) == len(posted(table, "the bot has moved for you")) == 1


async def test_a_player_who_was_never_pinged_gets_the_panel_and_his_whole_time(table, darts):
    await darts(blue=table.bob)
    await pace(table, deadline=2)
    for route in ("/webhooks/*", "/channels/*/messages"):
        table.env.inject_error("POST", route, status=403, code=50013)
    await table.press(table.ann, "Throw")
    await wait(table, 3.5)
    assert await deadline_moves(table) == 0
    assert f"<@{table.bob.id}>, step up." in words(table.panel())
    await wait(table, 1)
    assert await deadline_moves(table) == 1


@pytest.mark.parametrize(
    "broken",
    ["games.slow_games.coming", "games.slow_games.claim", "games.slow_games.enforce", "privacy.removal.catch_up"],
)
async def test_the_clock_survives_a_fault(table, darts, monkeypatch, caplog, broken):
    await darts(blue=table.bob)
    await pace(table, deadline=2)
    table.expects_errors = True
    await wait(table, 1.9)
    with monkeypatch.context() as patch:
        patch.setattr(f"referee.{broken}", AsyncMock(side_effect=KeyError("a bug")))
        await wait(table, 0.2)
    assert "a bug" in caplog.text
    await wait(table, 24 if broken.endswith("enforce") else 1)
    assert await deadline_moves(table) == 1


async def test_the_list_shows_the_deadline(table, darts):
    await darts()
    await pace(table, deadline=3)
    listed = said(await table.slash(table.ann, "game list"))
    due = int((table.env.now() + timedelta(hours=3)).timestamp())
    assert "your turn" in listed and f"deadline <t:{due}:R>" in listed


async def test_two_bots_on_one_database_never_remind_or_move_twice(table, darts):
    await darts(blue=table.bob)
    await pace(table, remind=2, deadline=5)
    first, second = table.env.bot, create_bot(table.settings)
    # The second has its own connections and locks, and shares only the way to Discord.
    second.get_partial_messageable = first.get_partial_messageable
    await second.referee.database.open()
    await first.remove_cog("Clock")
    began = table.env.now()
    try:
        for hours, expected in {2: (1, 0), 4: (2, 0), 5: (2, 1), 7: (3, 1), 30: (3, 2)}.items():
            first.referee.now = second.referee.now = lambda hours=hours: began + timedelta(hours=hours, minutes=1)
            await asyncio.gather(Clock(first).attend_to_all(), Clock(second).attend_to_all())
            assert (len(reminders(table)), await deadline_moves(table)) == expected
            assert len(posted(table, "the bot has moved for you")) == expected[1]
    finally:
        await second.referee.database.close()


async def test_a_process_minds_only_its_own_shards(table, darts):
    await darts()
    await pace(table, remind=1)
    table.referee.now = table.env.now
    own = (table.guild.id >> 22) % 3
    found = [len(await coming(table.referee, Shards(3, [shard]))) for shard in range(3)]
    assert found == [shard == own for shard in range(3)]
