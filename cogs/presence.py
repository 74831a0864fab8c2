"""Knows which servers the bot is a member of, and looks after those that have only its commands."""

import json
import logging
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from cogs import replies
from cogs.replies import Interaction
from referee import removal, slow_games
from referee.desk import Unavailable
from referee.shards import Shards
from views import access
from views.card import Card

if TYPE_CHECKING:
    from cogs.client import Notorious

_log = logging.getLogger(__name__)


class Presence(commands.Cog):
    def __init__(self, bot: "Notorious") -> None:
        self._bot = bot
        self._left: set[int] = set()
        """Servers that removed the bot while it was disconnected. discord.py keeps them in its cache."""
        self._role_ids: dict[int, frozenset[int]] = {}
        self._today: date | None = None
        self._advised_today: set[tuple[int | None, int]] = set()

    def is_in(self, guild_id: int) -> bool:
        """Tell whether the bot is a member of a server. One that is down for a while still counts."""
        return self._bot.get_guild(guild_id) is not None and guild_id not in self._left

    @commands.Cog.listener()
    async def on_socket_raw_receive(self, message: str) -> None:
        """Read the two things that discord.py shows only through its cache: a member's roles, and READY's servers."""
        if '"INTERACTION_CREATE"' not in message and '"READY"' not in message:
            return
        event = json.loads(message)
        data = event["d"]
        if event["t"] == "INTERACTION_CREATE" and "member" in data:
            self._role_ids[int(data["id"])] = frozenset(map(int, data["member"]["roles"]))
        elif event["t"] == "READY":
            listed = {int(guild["id"]) for guild in data["guilds"]}
            cached = {guild.id for guild in self._bot.guilds if guild.shard_id == data["shard"][0]}
            self._left = (self._left | cached) - listed

    def take_role_ids(self, interaction: Interaction) -> frozenset[int]:
        """Return the roles that Discord sent with an interaction. Call it once for each."""
        if (sent := self._role_ids.pop(interaction.id, None)) is not None:
            return sent
        # The sandbox has no socket, and the cache there is complete.
        user = interaction.user
        return frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        await removal.catch_up(self._bot.referee, Shards(self._bot.shard_count or 1, [shard_id]), self.is_in)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._left:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._left.discard(guild.id)
        await removal.note(self._bot.referee, guild.id, self.is_in)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await removal.note(self._bot.referee, guild.id, self.is_in)

    async def note_use(self, guild_id: int) -> None:
        """Keep the data of a server that is in use, though the bot is no member of it."""
        if not self.is_in(guild_id):
            with suppress(Unavailable):
                await removal.note_use(self._bot.referee, guild_id, self.is_in)

    async def advise(self, interaction: Interaction) -> None:
        """After a request that went well, tell its sender what the bot lacks here. He is told once a day at most."""
        if interaction.command_failed or not (card := self._what_is_lacking(interaction)):
            return
        if self._today != (today := self._bot.referee.now().date()):
            self._today, self._advised_today = today, set()
        caller = replies.caller(interaction)
        is_member = self.is_in(caller.guild_id)
        told = (caller.channel_id if is_member else caller.guild_id, caller.user_id)
        if told in self._advised_today:
            return
        try:
            if not is_member or await slow_games.is_timed(self._bot.referee, caller):
                self._advised_today.add(told)
                if "is_advised" not in interaction.extras:
                    await replies.send(interaction, card, private=True)
        except (*replies.UNDELIVERED, Unavailable) as error:
            _log.info("Could not advise after %s: %s", replies.describe(interaction), error)

    async def warn_if_unable_to_post(self, interaction: Interaction) -> None:
        if card := self._what_is_lacking(interaction):
            interaction.extras["is_advised"] = True
            await replies.send(interaction, card, private=True)

    def _what_is_lacking(self, interaction: Interaction) -> Card | None:
        if interaction.guild_id and not self.is_in(interaction.guild_id):
            return access.no_bot_user_card(interaction.application_id, removal.KEPT_FOR.days)
        allowed = interaction.app_permissions
        needed = {"View Channel": allowed.view_channel, "Attach Files": allowed.attach_files}
        if isinstance(interaction.channel, discord.Thread):
            needed["Send Messages in Threads"] = allowed.send_messages_in_threads
        else:
            needed["Send Messages"] = allowed.send_messages
        missing = [name for name, is_allowed in needed.items() if not is_allowed]
        return access.cannot_post_card(missing) if missing and not allowed.administrator else None
