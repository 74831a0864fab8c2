"""Sends reminders, enforces deadlines, and deletes what has been kept long enough."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

import discord
from discord.ext import commands, tasks

from cogs import panels, posting, replies
from cogs.client import Notorious
from cogs.hosting.seasons import run_in_flight
from referee import pending
from referee.callers import Caller
from referee.campaigns import hidden
from referee.games import absence, career_steps, moves, slow_games, waiting
from referee.games.slow_games import SHORTEST_WAIT, Claimed, Due, Lapse, LapsedLobby, Uncovered
from referee.games.snapshots import Snapshot
from referee.privacy import erasure, removal
from referee.seasons import steps
from referee.shards import Shards
from views.gm import reminders
from views.render import render

_log = logging.getLogger(__name__)
_AFTER_A_FAULT = timedelta(minutes=1)
_AFTER_A_FAILED_MOVE = timedelta(days=1)
"""The wait is long because each try pings the player."""


def _log_season_fault(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (fault := task.exception()):
        _log.error("A season's step failed, and will be tried again within the hour", exc_info=fault)


class Clock(commands.Cog):
    """The clock sleeps until the next game is due, and wakes at least once an hour."""

    def __init__(self, bot: Notorious) -> None:
        self._bot = bot
        self._swept_at: datetime | None = None

    @property
    def _shards(self) -> Shards:
        return Shards(self._bot.shard_count or 1, self._bot.shard_ids)

    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()
        if task := self.tick.get_task():
            await asyncio.wait([task])

    @tasks.loop(seconds=SHORTEST_WAIT.total_seconds())
    async def tick(self) -> None:
        began = self._bot.referee.now()
        try:
            await self._sweep_hourly(began)
            wake = await self.attend_to_all() or began + SHORTEST_WAIT
            wake = min(wake, await self._run_seasons() or wake)
        except Exception:
            _log.exception("The clock failed, and will try again in a minute")
            wake = self._bot.referee.now() + _AFTER_A_FAULT
        self._sleep_for(min(wake - self._bot.referee.now(), SHORTEST_WAIT))

    def _sleep_for(self, wait: timedelta) -> None:
        # The loop counts from when this tick was due, and so after a long gap would make up every tick that it missed.
        due = self.tick.next_iteration
        late = (discord.utils.utcnow() - due).total_seconds() + (self.tick.seconds or 0) if due else 0
        self.tick.change_interval(seconds=max(0, late) + max(1, wait.total_seconds()))

    @tick.before_loop
    async def _when_ready(self) -> None:
        await self._bot.wait_until_ready()

    async def _sweep_hourly(self, now: datetime) -> None:
        referee = self._bot.referee
        if self._swept_at is None or now - self._swept_at >= SHORTEST_WAIT:
            self._swept_at = now
            await removal.catch_up(referee, self._shards, self._bot.is_in)
            await pending.sweep(referee)
            await hidden.sweep(referee, self._shards)
            await erasure.resume(referee, self._shards)
            await removal.purge(referee, self._shards, self._bot.is_in)

    async def _run_seasons(self) -> datetime | None:
        """Set going every season that has a step to take, without waiting for any, and return when the next has."""
        ready, later = await steps.due(self._bot.referee, self._shards)
        for due in ready:
            run_in_flight(self._bot, due).add_done_callback(_log_season_fault)
        return later

    async def attend_to_all(self) -> datetime | None:
        """Attend to every game that is due, and return when the next one is, if that is within the hour."""
        bot = self._bot
        while coming := await slow_games.coming(bot.referee, self._shards):
            if not (ready := [due for due in coming if due.at <= bot.referee.now()]):
                return coming[0].at
            if bot.is_draining:
                return None
            # Side by side, so that one slow channel holds up no other. A bot that is closing waits for them.
            attending = [asyncio.create_task(self._attend(due)) for due in ready]
            for task in attending:
                bot.in_flight.add(task)
                task.add_done_callback(bot.in_flight.discard)
            await asyncio.wait(attending)
            if faults := [fault for task in attending if (fault := task.exception())]:
                raise faults[0]
        return None

    async def _attend(self, due: Due) -> None:
        bot, claimed = self._bot, None
        try:
            async with bot.channel_lock(due.channel_id):
                claimed = await slow_games.claim(bot.referee, due)
                if claimed:
                    await self._act_on(due, claimed)
        except Exception:
            _log.exception("Game %d: its reminder or deadline failed", due.game_id)
            wait = _AFTER_A_FAILED_MOVE if isinstance(claimed, Lapse | Uncovered) else SHORTEST_WAIT
            await slow_games.put_off(bot.referee, due, wait)

    async def _act_on(self, due: Due, claimed: Claimed) -> None:
        bot = self._bot
        game = await moves.look(bot.referee, Caller(due.guild_id, due.channel_id, 0), due.game_id)
        if isinstance(claimed, list):
            for reminder in claimed:
                waits = await waiting.waits_for(bot.referee, Caller(due.guild_id, due.channel_id, reminder.user_id))
                await posting.say_in_game(bot, game, reminders.reminder_card(due, reminder, waits))
        elif isinstance(claimed, LapsedLobby):
            await posting.say_in_game(bot, game, reminders.lapsed_lobby_card(claimed))
            await panels.announce(bot, game, anew=True)
        elif isinstance(claimed, Uncovered):
            await panels.announce(bot, await absence.cover(bot.referee, game), anew=True)
        elif claimed.was_pinged:
            await self._move_for(due, game, claimed)
        # A player who was never told that it is his turn gets the panel, and his time counts from now.
        elif await panels.announce(bot, game, anew=True):
            await slow_games.restart_clock(bot.referee, due)

    async def _move_for(self, due: Due, game: Snapshot, lapse: Lapse) -> None:
        """Tell the player, and move for him only if that message was posted."""
        bot = self._bot
        notice = await posting.say_in_game(bot, game, reminders.lapse_card(lapse, has_moved=False))
        if not (notice and (moved := await slow_games.enforce(bot.referee, due, lapse))):
            return
        await panels.announce(bot, moved, anew=True)
        with suppress(*replies.UNDELIVERED):
            await notice.edit(**render(reminders.lapse_card(lapse, has_moved=True), editing=True))
        if lapse.misses == absence.MOST_MISSES:
            steps = await career_steps.take_for(bot.referee, due.guild_id, lapse.campaign_id, lapse.user_id)
            await panels.tell_of_steps(bot, due.channel_id, steps)
