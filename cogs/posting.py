"""Posts in a channel with no interaction to answer, and deals with a thread that takes no more messages."""

import logging
from contextlib import suppress

import discord

from cogs import apologies, replies
from cogs.client import Notorious
from referee.callers import Caller
from referee.games import places
from referee.games.snapshots import Snapshot
from views.card import Card
from views.panel import notices
from views.render import render

_log = logging.getLogger(__name__)
_CLOSED_THREAD = {160005: "locked", 50083: "locked", 10003: "deleted"}
"""Discord's error codes. A message reopens an archived thread (50083) unless that is locked as well."""


async def say_in_game(
    bot: Notorious, snapshot: Snapshot, card: Card, *, is_panel: bool = False
) -> discord.Message | None:
    """Post in a game's channel, which also reopens an archived thread. Returns None if Discord would not take it."""
    try:
        return await bot.get_partial_messageable(snapshot.channel_id).send(**render(card))
    except replies.UNDELIVERED as error:
        _log.warning("Game %d: a message could not be posted: %r", snapshot.id, error)
        if isinstance(error, discord.HTTPException) and error.code in _CLOSED_THREAD:
            await leave_thread(bot, snapshot, await _parent_of(bot, snapshot), _CLOSED_THREAD[error.code])
        elif is_panel and apologies.is_outage(error):
            bot.stale_panels[snapshot.id] = Caller(snapshot.guild_id, snapshot.channel_id, 0)
            bot.dispatch("panel_lost")
        return None


async def _parent_of(bot: Notorious, snapshot: Snapshot) -> int | None:
    with suppress(*replies.UNDELIVERED):
        if isinstance(thread := await bot.fetch_channel(snapshot.channel_id), discord.Thread):
            return thread.parent_id
    return snapshot.parent_id


async def leave_thread(bot: Notorious, snapshot: Snapshot, parent_id: int | None, fate: str) -> None:
    """Tell the players, in the channel above it, that their game's thread takes no more messages.

    A moderator may have closed it for a reason, so the bot does not simply make another.
    """
    if parent_id and await places.lose_thread(bot.referee, snapshot, parent_id):
        await say(bot, parent_id, notices.needs_a_place(snapshot, f"was in a thread that has been {fate}"))


async def say(bot: Notorious, channel_id: int, card: Card) -> None:
    """Post a notice in any channel, and carry on if Discord does not take it."""
    try:
        await bot.get_partial_messageable(channel_id).send(**render(card))
    except replies.UNDELIVERED as error:
        _log.warning("A notice could not be posted in channel %d: %r", channel_id, error)
