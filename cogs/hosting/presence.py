"""Keeps track of which servers the bot is a member of, and of the roles of whoever is asking."""

import json

import discord
from discord.ext import commands

from cogs.client import Notorious
from referee.privacy import removal
from referee.shards import Shards


class Presence(commands.Cog):
    def __init__(self, bot: Notorious) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_socket_raw_receive(self, message: str) -> None:
        """Read what discord.py shows only through its cache: roles, a channel's newest message, and READY's servers."""
        if '"INTERACTION_CREATE"' not in message and '"READY"' not in message:
            return
        event = json.loads(message)
        data = event["d"]
        if event["t"] == "INTERACTION_CREATE" and "member" in data:
            self._bot.sent_role_ids[int(data["id"])] = frozenset(map(int, data["member"]["roles"]))
            self._bot.sent_last_message_ids[int(data["id"])] = int(data.get("channel", {}).get("last_message_id") or 0)
        elif event["t"] == "READY":
            listed = {int(guild["id"]) for guild in data["guilds"]}
            cached = {guild.id for guild in self._bot.guilds if guild.shard_id == data["shard"][0]}
            self._bot.servers_left = (self._bot.servers_left | cached) - listed

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        await removal.catch_up(self._bot.referee, Shards(self._bot.shard_count or 1, [shard_id]), self._bot.is_in)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._bot.servers_left:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._bot.servers_left.discard(guild.id)
        await removal.note(self._bot.referee, guild.id, self._bot.is_in)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await removal.note(self._bot.referee, guild.id, self._bot.is_in)
