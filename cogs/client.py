"""The Discord client: finds the cogs, opens the database, and registers commands."""

import asyncio
import logging
import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from cogs import actions, replies
from cogs.pacing import Pace
from cogs.presence import Presence
from cogs.registering import sync_if_changed
from cogs.tuning import tune_memory
from referee.desk import Caller, Referee

if TYPE_CHECKING:
    from types import ModuleType

_log = logging.getLogger(__name__)
_DRAIN_SECONDS = 20


class _Tree(app_commands.CommandTree["Notorious"]):
    async def interaction_check(self, interaction: replies.Interaction) -> bool:
        return await replies.admit(interaction)

    async def on_error(self, interaction: replies.Interaction, error: app_commands.AppCommandError) -> None:
        await replies.report(interaction, getattr(error, "original", error))


class Notorious(commands.AutoShardedBot):
    def __init__(self, referee: Referee, **sharding: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            # `Presence` listens to the socket.
            enable_debug_events=True,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **sharding,
        )
        self.referee = referee
        self.in_flight: set[asyncio.Task[Any]] = set()
        self.is_draining = False
        self.pace = Pace()
        self.presence = Presence(self)
        self.stale_panels: dict[int, Caller] = {}
        """The server and channel of each game whose last change an outage kept from being shown."""
        self._tables: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._cogs: list[ModuleType] = [
            import_module(f"cogs.{found.name}") for found in pkgutil.iter_modules(cogs.__path__)
        ]
        for cog in self._cogs:
            for command in getattr(cog, "COMMANDS", ()):
                self.tree.add_command(command)

    def table(self, channel_id: int) -> asyncio.Lock:
        """Held from a move until it is shown, so that a channel's panels appear in the order of its moves."""
        return self._tables.setdefault(channel_id, asyncio.Lock())

    async def setup_hook(self) -> None:
        await self.referee.database.open()
        await self.add_cog(self.presence)
        for cog in self._cogs:
            if hasattr(cog, "setup"):
                await cog.setup(self)
        await sync_if_changed(self)
        tune_memory()

    async def on_interaction(self, interaction: replies.Interaction) -> None:
        if replies.is_click(interaction):
            await actions.answer_click(interaction)

    async def on_app_command_completion(self, interaction: replies.Interaction, _command: object) -> None:
        await self.presence.advise(interaction)

    async def close(self) -> None:
        """discord.py does not wait for handlers, and a move that is saved should be shown."""
        self.is_draining = True
        if busy := self.in_flight - {asyncio.current_task()}:
            _log.info("Finishing %d requests before stopping", len(busy))
            await asyncio.wait(busy, timeout=_DRAIN_SECONDS)
        await super().close()
        await self.referee.database.close()
