"""Frees a game whose thread has been locked or deleted, since nobody can press a button there."""

import discord
from discord.ext import commands

from cogs import posting
from cogs.client import Notorious
from referee.games import places


class ClosedThreads(commands.Cog):
    def __init__(self, bot: Notorious) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._leave(event, "deleted")

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._leave(event, "locked")

    async def _leave(self, event: discord.RawThreadDeleteEvent | discord.RawThreadUpdateEvent, fate: str) -> None:
        async with self._bot.channel_lock(event.thread_id):
            if game := await places.game_in(self._bot.referee, event.guild_id, event.thread_id):
                await posting.leave_thread(self._bot, game, event.parent_id, fate)
