"""What goes wrong between the bot and Discord, over real sockets. The bot runs here, so its clock can be moved."""

import asyncio
from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock

import discord
import pytest
from sqlalchemy import func, select

from bot import create_bot
from models.campaigns import CampaignRow
from models.games import JournalRow
from referee.callers import Caller
from referee.games import moves
from settings import Settings
from tests.databases import warmed
from tests.wire import payloads
from tests.wire.club import Club, Member, buttons, said, words
from tests.wire.launch import point_at
from tests.wire.stand_in import EPHEMERAL, TOKEN, until

EVERY_MESSAGE = ("POST /webhooks/*", "PATCH *", "POST /channels/*")


class Running:
    """The bot on the stand-in, with a server that has its user and one that has only its commands."""

    def __init__(self, stand_in, database_url):
        self.club, self.botless = Club(stand_in), Club(stand_in, has_bot_user=False)
        self.bot = create_bot(Settings(database_url=database_url, dice_seed="wire", shard_count=1, shard_ids=None))
        self.ahead = timedelta()
        self.bot.referee.now = lambda: datetime.now(UTC) + self.ahead
        warmed(self.bot.referee.database)
        # discord.py waits 2 s for more servers after READY, and 5 s before it identifies again.
        self.bot._connection.guild_ready_timeout = 0.02
        self.bot.before_identify_hook = AsyncMock()

    async def done(self, act):
        """Wait until the bot has finished with a command or a click."""
        arrived = self.bot.wait_for("interaction", timeout=60)
        exchange = await act
        await arrived
        await self.idle()
        return exchange

    async def idle(self):
        def is_busy():
            return self.bot.in_flight or any(
                task.get_name().startswith("discord.py: on_") for task in asyncio.all_tasks()
            )

        await asyncio.sleep(0)
        await until(lambda: not is_busy())

    async def wait(self, **time):
        self.ahead += timedelta(**time)
        await self.bot.get_cog("Clock").tick()

    async def count(self, table, **where):
        async with self.bot.referee.read() as session:
            return await session.scalar(select(func.count()).select_from(table).filter_by(**where))

    async def shows_the_game(self, club):
        game = await moves.look(self.bot.referee, Caller(club.id, club.channel_id, 0))
        return any(button["custom_id"] == f"game.auto|{game.id}|{game.number}" for button in buttons(club.panel()))


@pytest.fixture
async def running(stand_in, database_url, monkeypatch, caplog):
    point_at(stand_in.address, monkeypatch.setattr)
    running = Running(stand_in, database_url)
    async with running.bot as bot:
        connected = asyncio.create_task(bot.start(TOKEN))
        await until(bot.is_ready)
        await running.idle()
        yield running
    await connected
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


async def test_a_server_without_the_bot_user_is_told_once_and_kept_while_it_plays(running):
    club = running.botless
    first = await running.done(club.slash(club.ann, "robbery start"))
    assert "the bot is not a member" in words(first.answers[-1]) and first.answers[-1]["flags"] & EPHEMERAL
    assert f"client_id={payloads.APPLICATION}&scope=bot" in said(first)
    assert not (await running.done(club.suggested(club.ann))).answers
    for _ in range(2):
        await running.wait(days=29)
        await running.done(club.suggested(club.ann))
        assert await running.shows_the_game(club)
    await running.wait(days=31)
    assert await running.count(CampaignRow) == 0


async def test_a_gm_role_works_without_the_bot_user(running):
    club, role_id = running.botless, payloads.new_id()
    await running.done(club.slash(club.ann, "robbery start"))
    await running.done(club.slash(club.ann, "gm staff role", role=str(role_id)))
    refused = await running.done(club.slash(club.bob, "gm game pause"))
    assert "Only a GM" in said(refused) and len(refused.answers) == 1
    assert "paused" in said(await running.done(club.slash(Member(club.bob.id, (role_id,)), "gm game pause")))


@pytest.mark.parametrize("is_invited_back", [False, True])
async def test_a_removal_while_the_bot_was_disconnected_is_noticed(running, stand_in, is_invited_back):
    club = running.club
    await running.done(club.slash(club.ann, "campaign create", name="Dust Bowl"))
    stand_in.guild_ids.remove(club.id)
    ready = running.bot.wait_for("shard_ready", timeout=60)
    await stand_in.hang_up(can_resume=False)
    await ready
    await running.idle()
    assert await running.count(CampaignRow, removed_at=None) == 0
    if is_invited_back:
        joined = running.bot.wait_for("guild_join", timeout=60)
        await stand_in.dispatch("GUILD_CREATE", payloads.guild(club.id))
        await joined
        await running.idle()
    await running.wait(days=31)
    assert await running.count(CampaignRow) == is_invited_back


async def test_a_dropped_connection_leaves_no_stale_panel(running, stand_in):
    club = running.club
    await running.done(club.slash(club.ann, "robbery start"))
    drops = [
        ("POST /interactions/*", "drop", 1),
        ("POST /interactions/*", "drop after", 1),
        ("PATCH *", "drop", 1),
        ("PATCH *", "drop", 2),
    ]
    for drop in drops:
        stand_in.fail(*drop)
        moves_before = await running.count(JournalRow)
        await running.done(club.suggested(club.ann))
        assert await running.count(JournalRow) == moves_before + 1, drop
        assert await running.shows_the_game(club), drop
        assert len(list(filter(buttons, club.history()))) == 1, drop


async def test_a_panel_is_shown_once_an_outage_is_over(running, stand_in):
    club, retry = running.club, running.bot.get_cog("PanelRepairs").retry
    retry.change_interval(seconds=0.02)
    await running.done(club.slash(club.ann, "robbery start"))
    for pattern in EVERY_MESSAGE:
        stand_in.fail(pattern, "drop")
    await running.done(club.suggested(club.ann))
    await until(lambda: retry.current_loop > 1)
    assert not await running.shows_the_game(club)
    stand_in.faults.clear()
    await until(lambda: not retry.is_running())
    assert await running.shows_the_game(club)


async def test_a_gm_whose_answer_is_dropped_is_told_that_the_cash_was_paid(running, stand_in, monkeypatch):
    # On a slow machine the answer would be deferred, and so come by another route.
    monkeypatch.setattr("cogs.replies._PATIENCE_SECONDS", 60)
    club = running.club
    await running.done(club.slash(club.ann, "gangster create", name="Lefty"))
    for how in ("drop", "drop after"):
        stand_in.fail("POST /interactions/*", how, 1)
        paid = await running.done(club.slash(club.ann, "gm character cash", character="Lefty", by=7))
        assert "Your change is saved, so do not repeat it" in words(paid.answers[-1])
        assert "Lefty" in words(paid.answers[-1]) and "as it was" not in said(paid)


@pytest.mark.parametrize("how", ["drop", 503])
async def test_a_deadline_waits_until_it_can_be_announced(running, stand_in, how):
    club = running.club
    await running.done(club.slash(club.ann, "robbery start"))
    assert "will not work" not in said(await running.done(club.slash(club.ann, "gm campaign pace", deadline=24)))
    stand_in.fail("POST /channels/*", how)
    for _ in range(3):
        await running.wait(hours=25)
    assert await running.count(JournalRow, act="deadline") == 0
    stand_in.faults.clear()
    await running.wait(hours=1)
    assert await running.count(JournalRow, act="deadline") == 1
    assert sum("the bot has moved for you" in words(message) for message in club.history()) == 1
    assert await running.shows_the_game(club)


async def test_a_pace_where_the_bot_cannot_post_brings_one_warning(running):
    club = running.club
    club.app_permissions = discord.Permissions(view_channel=True, attach_files=True)
    assert "lacks" not in said(await running.done(club.slash(club.ann, "robbery start")))
    paced = await running.done(club.slash(club.ann, "gm campaign pace", deadline=24))
    assert said(paced).count("The bot lacks Send Messages here") == 1
    assert "lacks" in said(await running.done(club.slash(club.bob, "game list")))
    assert "lacks" not in said(await running.done(club.slash(club.bob, "game list")))
