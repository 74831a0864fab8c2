"""What every `/gm` command shares: doing the act, asking twice, announcing it and posting the panels."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord
from discord import app_commands

from cogs import groups, panels, replies, slash
from cogs.actions import action
from cogs.progress import showing_progress
from cogs.replies import Interaction
from referee import moves
from referee.desk import Caller, Referee
from referee.gm import office
from referee.gm.office import Act, Done, Question
from referee.names import LONGEST_NAME
from referee.snapshots import Snapshot
from rules.core.errors import Illegal, Refusal
from views.card import Card
from views.gm import cards
from views.gm.probe import Rehearsal
from views.markup import small
from views.render import MOST_ITEMS, render
from views.text import clip, one_line

if TYPE_CHECKING:
    from cogs.client import Notorious

T = TypeVar("T")
Text: TypeAlias = app_commands.Range[str, 1, LONGEST_NAME]
_Choices: TypeAlias = list[app_commands.Choice[Any]]
Offers: TypeAlias = Iterable[tuple[str, str | int]]

_log = logging.getLogger(__name__)


def describing(**options: str) -> Callable[[T], T]:
    """For several commands to share. discord.py's own decorator would mix their descriptions up."""
    return lambda command: app_commands.describe(**options)(command)


explained = describing(why="The reason")


def subgroup(name: str, description: str) -> app_commands.Group:
    return slash.Group(name=name, description=description, parent=groups.gm)


def context(interaction: Interaction) -> tuple[Referee, Caller]:
    return interaction.client.referee, replies.caller(interaction)


async def person(interaction: Interaction, user: discord.User | discord.Member) -> int:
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


@action("gm.confirm")
async def _confirm(interaction: Interaction, question_id: int) -> None:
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


async def _post_panels(bot: "Notorious", games: Iterable[Snapshot]) -> None:
    for snapshot in games:
        if snapshot.channel_id:
            async with bot.table(snapshot.channel_id):
                # A player may have moved since, and a reset leaves no game to look at.
                with suppress(Illegal):
                    snapshot = await moves.look(bot.referee, Caller(snapshot.guild_id, 0, 0), snapshot.id)
                await panels.announce(bot, snapshot, anew=True)


async def _retire_panel(bot: "Notorious", snapshot: Snapshot) -> None:
    if snapshot.message_id:
        message = bot.get_partial_messageable(snapshot.channel_id).get_partial_message(snapshot.message_id)
        moved = Card([small("A GM has moved this game: see /game list.")])
        try:
            await replies.twice_if_dropped(lambda: message.edit(**render(moved, editing=True)))
        except replies.UNDELIVERED as error:
            _log.info("Game %d: its old panel could not be edited: %s", snapshot.id, error)


def suggesting(
    offers: Callable[[Interaction, str], Awaitable[Offers]],
) -> Callable[[Interaction, Any], Coroutine[Any, Any, _Choices]]:
    """Make an autocomplete of a function that gives labels and values. Whoever would be refused is offered nothing."""

    @functools.wraps(offers)
    async def complete(interaction: Interaction, typed: Any) -> _Choices:
        try:
            found = list(await offers(interaction, str(typed)))[:MOST_ITEMS]
        except Refusal:
            return []
        return [app_commands.Choice(name=clip(one_line(label), 100), value=value) for label, value in found]

    return complete


def containing(typed: str, offers: Offers) -> Offers:
    return [(label, value) for label, value in offers if typed.strip().casefold() in label.casefold()]
