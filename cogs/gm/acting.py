"""Carries out a GM's act: it asks twice if need be, announces the act, and posts the panels that it changed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

import discord
from discord.app_commands import Range

from cogs import panels, replies
from cogs.client import Notorious
from cogs.progress import showing_progress
from cogs.replies import Interaction, context
from referee.callers import Caller
from referee.games import moves
from referee.games.snapshots import Snapshot
from referee.gm import acts
from referee.gm.acts import Act, Done, Question
from referee.names import LONGEST_NAME
from rules.core.errors import Illegal
from views.card import Card
from views.gm import cards
from views.gm.probe import ViewProbe
from views.markup import small

Text: TypeAlias = Range[str, 1, LONGEST_NAME]
Why: TypeAlias = Text | None


async def person(interaction: Interaction, user: discord.User | discord.Member) -> int:
    """Return the id of a user whom a GM has named. Raises `Illegal` for a bot."""
    if user.bot:
        await acts.check(*context(interaction))
        raise Illegal(f"{user.display_name} is a bot. Name a person.")
    return user.id


async def perform(interaction: Interaction, act: Act, why: str | None) -> None:
    act.why = why or ""
    async with showing_progress(interaction):
        result = await acts.perform(*context(interaction), act, ViewProbe())
    if isinstance(result, Question):
        await replies.aside(interaction, cards.question(result))
    else:
        await _announce(interaction, result)


async def confirm(interaction: Interaction, question_id: int) -> None:
    async with showing_progress(interaction):
        done = await acts.confirm(*context(interaction), question_id, ViewProbe())
    await _announce(interaction, done)
    if done.stirs_season:
        interaction.client.dispatch("season_changed", interaction)


async def _announce(interaction: Interaction, done: Done) -> None:
    for snapshot in done.games[:1]:
        replies.mark_saved(interaction, snapshot.id)
    try:
        if replies.is_click(interaction):
            await replies.edit(interaction, Card([small("Done.")]))
        card = cards.announcement(interaction.user.id, done.entry, done.note)
        await replies.send(interaction, replace(card, pings=done.pings))
    finally:
        for snapshot in done.left:
            await panels.retire(interaction.client, snapshot, "A GM has moved this game: see /game list.")
        await _post_panels(interaction.client, done.games)


async def _post_panels(bot: Notorious, games: Iterable[Snapshot]) -> None:
    for snapshot in games:
        if snapshot.channel_id:
            async with bot.channel_lock(snapshot.channel_id):
                # A player may have moved since, and a reset leaves no game to look at.
                with suppress(Illegal):
                    snapshot = await moves.look(bot.referee, Caller(snapshot.guild_id, 0, 0), snapshot.id)
                await panels.announce(bot, snapshot, anew=True)
