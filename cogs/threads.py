"""Gives a game a thread of its own, where the bot may make one."""

import logging

import discord

from cogs import apologies, panels, posting, replies
from cogs.client import Notorious
from referee.games import places
from referee.games.snapshots import Snapshot
from views.panel import notices

_log = logging.getLogger(__name__)
_CREATE = "Create Public Threads"


class NoThread(Exception):
    """The bot could not make a thread. `missing` names the permissions that it lacks, if that was the cause."""

    def __init__(self, *missing: str) -> None:
        self.missing = missing


class NoThreadYet(NoThread):
    """Discord could not be reached, so a later try may work."""


async def post_game(bot: Notorious, channel_id: int, game: Snapshot, name: str = "") -> Snapshot:
    """Put a game that has no channel in a new thread of this one, and post its panel with a ping for each player.

    It needs no interaction. Without a thread the game takes the channel itself, and if that has a game too, its players
    are asked to pick another. Returns the game as it then stands, or raises `NoThreadYet`. Do not hold the
    channel's lock.
    """
    try:
        return await post_in_thread(bot, channel_id, game, name)
    except NoThreadYet:
        raise
    except NoThread as failure:
        await explain_once(bot, channel_id, game, failure)
    async with bot.channel_lock(channel_id):
        try:
            game = await places.put(bot.referee, game, channel_id)
        except places.ChannelTaken:
            await posting.say(bot, channel_id, notices.needs_a_place(game, "has no thread, and this channel is in use"))
        else:
            await panels.announce(bot, game, anew=True)
    return game


async def post_in_thread(bot: Notorious, channel_id: int, game: Snapshot, name: str = "") -> Snapshot:
    """Make a thread for a game that has no channel, and post its panel there. Raises `NoThread`."""
    thread = await _make_thread(bot, channel_id, name or notices.thread_name(game))
    async with bot.channel_lock(thread.id):
        game = await places.put(bot.referee, game, thread.id)
        await panels.announce(bot, game, anew=True)
    return game


async def _make_thread(bot: Notorious, channel_id: int, name: str) -> discord.Thread:
    try:
        channel = bot.get_channel(channel_id) or await bot.fetch_channel(channel_id)
        if isinstance(channel, discord.Thread):
            # The new thread would be open to everyone in the channel above.
            if channel.is_private():
                raise NoThread
            channel = channel.parent or await bot.fetch_channel(channel.parent_id)
        if not isinstance(channel, discord.TextChannel):
            raise NoThread
        if missing := _missing_permissions(channel):
            raise NoThread(*missing)
        # A week is the longest that Discord leaves a quiet thread open.
        return await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except discord.Forbidden:
        raise NoThread(_CREATE) from None
    except replies.UNDELIVERED as error:
        _log.warning("A thread could not be made in channel %d: %r", channel_id, error)
        raise (NoThreadYet() if apologies.is_outage(error) else NoThread()) from None


def _missing_permissions(channel: discord.TextChannel) -> list[str]:
    """List what the cache knows the bot to lack. Where it does not know the bot, Discord's answer will tell."""
    if not (me := channel.guild.me):
        return []
    allowed = channel.permissions_for(me)
    needed = {
        "View Channel": allowed.view_channel,
        _CREATE: allowed.create_public_threads,
        "Send Messages in Threads": allowed.send_messages_in_threads,
        "Attach Files": allowed.attach_files,
    }
    return [name for name, is_allowed in needed.items() if not is_allowed]


async def explain_once(bot: Notorious, channel_id: int, game: Snapshot, failure: NoThread) -> None:
    if failure.missing and await places.is_first_without_thread(bot.referee, game):
        await posting.say(bot, channel_id, notices.no_threads(failure.missing))
