"""Carries out a GM's act: it asks twice if need be, announces the act, and posts the panels that it changed."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeAlias, TypeVar

import discord
from discord import app_commands

from cogs import panels, replies
from cogs.autocomplete import Offers as Offers
from cogs.autocomplete import containing as containing
from cogs.autocomplete import suggesting as suggesting
from cogs.client import Notorious
from cogs.progress import showing_progress
from cogs.replies import Interaction
from cogs.replies import context as context
from referee import moves
from referee.desk import Caller
from referee.gm import office
from referee.gm.office import Act, Done, Question
from referee.names import LONGEST_NAME
from referee.snapshots import Snapshot
from rules.core.errors import Illegal
from views.card import Card
from views.gm import cards
from views.gm.probe import Rehearsal
from views.markup import small
from views.render import render

T = TypeVar("T")
Text: TypeAlias = app_commands.Range[str, 1, LONGEST_NAME]

_log = logging.getLogger(__name__)


def describing(**options: str) -> Callable[[T], T]:
    """Describe options with a decorator that several commands can share, which discord.py's own cannot be."""
    return lambda command: app_commands.describe(**options)(command)


explained = describing(why="The reason")


async def person(interaction: Interaction, user: discord.User | discord.Member) -> int:
    """Return the id of a user whom a GM has named. Raises `Illegal` for a bot."""
    if user.bot:
        await office.check(*context(interaction))
        raise Illegal(f"{user.display_name} is a bot. Name a person.")
    return user.id


async def perform(interaction: Interaction, act: Act, why: str | None) -> None:
    act.why = why or ""
    async with showing_progress(interaction):
        result = await office.perform(*context(interaction), act, Rehearsal())
    if isinstance(result, Question):
        await replies.aside(interaction, cards.question(result))
    else:
        await _announce(interaction, result)


async def confirm(interaction: Interaction, question_id: int) -> None:
    async with showing_progress(interaction):
        done = await office.confirm(*context(interaction), question_id, Rehearsal())
    await _announce(interaction, done)


async def _announce(interaction: Interaction, done: Done) -> None:
    for snapshot in done.games[:1]:
        replies.mark_saved(interaction, snapshot.id)
    try:
        if replies.is_click(interaction):
            await replies.edit(interaction, Card([small("Done.")]))
        await replies.send(interaction, cards.announcement(interaction.user.id, done.entry, done.note))
    finally:
        for snapshot in done.left:
            await _retire_panel(interaction.client, snapshot)
        await _post_panels(interaction.client, done.games)


async def _post_panels(bot: Notorious, games: Iterable[Snapshot]) -> None:
    for snapshot in games:
        if snapshot.channel_id:
            async with bot.channel_lock(snapshot.channel_id):
                # A player may have moved since, and a reset leaves no game to look at.
                with suppress(Illegal):
                    snapshot = await moves.look(bot.referee, Caller(snapshot.guild_id, 0, 0), snapshot.id)
                await panels.announce(bot, snapshot, anew=True)


async def _retire_panel(bot: Notorious, snapshot: Snapshot) -> None:
    if snapshot.message_id:
        message = bot.get_partial_messageable(snapshot.channel_id).get_partial_message(snapshot.message_id)
        moved = Card([small("A GM has moved this game: see /game list.")])
        try:
            await replies.twice_if_dropped(lambda: message.edit(**render(moved, editing=True)))
        except replies.UNDELIVERED as error:
            _log.info("Game %d: its old panel could not be edited: %s", snapshot.id, error)
