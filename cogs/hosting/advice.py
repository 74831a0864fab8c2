"""Tells people when the bot lacks what it needs to post in their channel."""

import logging
from dataclasses import replace
from datetime import date

import discord
from discord.ext import commands

from cogs import replies
from cogs.client import Interaction, Notorious
from referee.errors import Unavailable
from referee.games import slow_games
from referee.privacy import removal
from views import access
from views.card import Card

_log = logging.getLogger(__name__)


class Advice(commands.Cog):
    def __init__(self, bot: Notorious) -> None:
        self._bot = bot
        self._today: date | None = None
        self._advised_today: set[tuple[int | None, int]] = set()

    async def cog_load(self) -> None:
        self._bot.after_request.append(self.advise)

    async def advise(self, interaction: Interaction) -> None:
        """After a request that went well, tell its sender what the bot lacks here. He is told once a day at most."""
        if interaction.command_failed or not (card := what_is_lacking(interaction)):
            return
        if self._today != (today := self._bot.referee.now().date()):
            self._today, self._advised_today = today, set()
        caller = replies.caller(interaction)
        is_member = self._bot.is_in(caller.guild_id)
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


async def warn_if_unable_to_post(interaction: Interaction, *more: str) -> bool:
    """Say what the bot lacks here, and then any more lines. Return whether it lacks anything."""
    if card := what_is_lacking(interaction):
        interaction.extras["is_advised"] = True
        await replies.send(interaction, replace(card, lines=[*card.lines, *more]), private=True)
    return card is not None


def what_is_lacking(interaction: Interaction) -> Card | None:
    if interaction.guild_id and not interaction.client.is_in(interaction.guild_id):
        return access.no_bot_user_card(interaction.application_id, removal.KEPT_FOR.days)
    allowed = interaction.app_permissions
    needed = {"View Channel": allowed.view_channel, "Attach Files": allowed.attach_files}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    missing = [name for name, is_allowed in needed.items() if not is_allowed]
    return access.cannot_post_card(missing) if missing and not allowed.administrator else None
