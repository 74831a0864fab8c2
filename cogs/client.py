"""The Discord client, and what its cogs share while it runs."""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from cogs.pacing import Pace
from cogs.registering import sync_if_changed
from referee.callers import Caller
from referee.referee import Referee

_log = logging.getLogger(__name__)
_DRAIN_SECONDS = 20


class Notorious(commands.AutoShardedBot):
    def __init__(self, referee: Referee, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            # The Presence cog listens to the socket.
            enable_debug_events=True,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **options,
        )
        self.referee = referee
        self.in_flight: set[asyncio.Task[Any]] = set()
        self.is_draining = False
        self.pace = Pace()
        self.own_cogs: list[commands.Cog] = []
        """The cogs that are added when the bot starts."""
        self.at_start: list[Callable[[], Awaitable[None]]] = []
        self.after_request: list[Callable[[Interaction], Awaitable[None]]] = []
        self.servers_left: set[int] = set()
        """Servers that removed the bot while it was disconnected. discord.py keeps them in its cache."""
        self.sent_role_ids: dict[int, frozenset[int]] = {}
        """The roles that Discord sent with each interaction that has not been admitted yet."""
        self.sent_last_message_ids: dict[int, int] = {}
        """The channel's newest message, or 0, as Discord sent it with each such interaction."""
        self.stale_panels: dict[int, Caller] = {}
        """The server and channel of each game whose last change an outage kept from being shown."""
        self._season_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._channel_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def channel_lock(self, channel_id: int) -> asyncio.Lock:
        """Return the lock to hold from a move until it is shown, so that panels appear in the order of the moves."""
        return self._channel_locks.setdefault(channel_id, asyncio.Lock())

    def season_lock(self, season_id: int) -> asyncio.Lock:
        """Return the lock to hold while a season takes its steps, so that its posts appear in their order."""
        return self._season_locks.setdefault(season_id, asyncio.Lock())

    def is_in(self, guild_id: int) -> bool:
        """Tell whether the bot is a member of a server. One that is down for a while still counts."""
        return self.get_guild(guild_id) is not None and guild_id not in self.servers_left

    async def setup_hook(self) -> None:
        await self.referee.database.open()
        for cog in self.own_cogs:
            # Its commands have been in the tree since the bot was made.
            await self.add_cog(cog, override=True)
        for start in self.at_start:
            await start()
        await sync_if_changed(self)
        _tune_memory()

    async def close(self) -> None:
        """Let the requests that are under way finish, so that a move that is saved is also shown, and then stop."""
        self.is_draining = True
        if busy := self.in_flight - {asyncio.current_task()}:
            _log.info("Finishing %d requests before stopping", len(busy))
            await asyncio.wait(busy, timeout=_DRAIN_SECONDS)
        await super().close()
        await self.referee.database.close()


Interaction: TypeAlias = discord.Interaction[Notorious]


@cache
def _tune_memory() -> None:
    # A full collection would otherwise walk every module, and hold the event loop for a fifth of a second.
    gc.freeze()
    # A move makes a few thousand objects and frees them itself, so collecting in the middle of one finds nothing.
    gc.set_threshold(5000, 4, 10)
