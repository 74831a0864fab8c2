"""Sends reminders, enforces deadlines, and deletes what has been kept long enough."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

import discord
from discord.ext import commands, tasks

from cogs import panels, replies
from cogs.client import Notorious
from referee import pending
from referee.callers import Caller
from referee.campaigns import hidden
from referee.games import moves, slow_games
from referee.games.slow_games import SHORTEST_WAIT, Due, Lapse, Reminder
from referee.privacy import erasure, removal
from referee.shards import Shards
from views.card import Card
from views.gm import reminders
from views.render import render

_log = logging.getLogger(__name__)
_AFTER_A_FAULT = timedelta(minutes=1)
_AFTER_A_FAILED_MOVE = timedelta(days=1)
"""The wait is long because each try pings the player."""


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
                if isinstance(claimed, Reminder):
                    await self._say(due, reminders.reminder_card(due, claimed))
                elif claimed and claimed.was_pinged:
                    await self._move_for(due, claimed)
                elif claimed:
                    await self._ping_late(due)
        except Exception:
            _log.exception("Game %d: its reminder or deadline failed", due.game_id)
            wait = _AFTER_A_FAILED_MOVE if isinstance(claimed, Lapse) else SHORTEST_WAIT
            await slow_games.put_off(bot.referee, due, wait)

    async def _move_for(self, due: Due, lapse: Lapse) -> None:
        """Tell the player, and move for him only if that message was posted."""
        notice = await self._say(due, reminders.lapse_card(lapse, has_moved=False))
        if notice and (snapshot := await slow_games.enforce(self._bot.referee, due, lapse)):
            await panels.announce(self._bot, snapshot, anew=True)
            with suppress(*replies.UNDELIVERED):
                await notice.edit(**render(reminders.lapse_card(lapse, has_moved=True), editing=True))

    async def _ping_late(self, due: Due) -> None:
        """Post the panel for a player who was never told that it is his turn, and count his time from now."""
        snapshot = await moves.look(self._bot.referee, Caller(due.guild_id, due.channel_id, 0), due.game_id)
        if await panels.announce(self._bot, snapshot, anew=True):
            await slow_games.restart_clock(self._bot.referee, due)

    async def _say(self, due: Due, card: Card) -> discord.Message | None:
        try:
            return await self._bot.get_partial_messageable(due.channel_id).send(**render(card))
        except replies.UNDELIVERED as error:
            _log.warning("Game %d: a reminder or deadline could not be posted: %r", due.game_id, error)
            return None
