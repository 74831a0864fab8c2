"""Answers an interaction in time, in public or in private, and apologises when something goes wrong."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

import aiohttp
import discord

from cogs import apologies
from cogs.client import Interaction as Interaction
from referee import commits
from referee.callers import Caller
from referee.commits import Commits
from referee.errors import Unavailable
from referee.privacy import removal
from referee.referee import Referee
from rules.core.careers import Unready
from rules.core.errors import Refusal
from rules.core.own_dice import DiceDue
from views.card import Card
from views.markup import safe, small
from views.presenter import sheet_presenters
from views.render import render, render_again
from views.tabletop.dice import due_lines

T = TypeVar("T")

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord may raise. A dropped connection is no `HTTPException`."""

_log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 0.8
_QUICK_UPLOAD = 250_000
"""Bytes that are sure to reach Discord within the three seconds that a first response has."""
_ALREADY_ACKNOWLEDGED = 40060


@dataclass
class _AnswerState:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    is_acknowledged: bool = False
    is_deferred: bool = False
    timer: asyncio.Task[None] | None = None
    """Defers a command that is slow to answer."""
    has_edited: bool = False
    """Whether the message that was clicked has been replaced or deleted."""
    role_ids: frozenset[int] = frozenset()
    last_message_id: int | None = None
    """The channel's newest message, if it came over a socket."""
    commits: Commits = field(default_factory=Commits)
    undelivered: Card | None = None
    """The last answer, until Discord has taken it."""
    game_id: int | None = None
    """Known once a move is saved."""


def _answer_state(interaction: Interaction) -> _AnswerState:
    state: _AnswerState = interaction.extras.setdefault("answer", _AnswerState())
    return state


def caller(interaction: Interaction) -> Caller:
    user = interaction.user
    if interaction.guild_id is None or interaction.channel_id is None or not isinstance(user, discord.Member):
        raise Refusal("Notorious plays in a server's channels, not in direct messages.")
    permissions = interaction.permissions
    manages_server = permissions.manage_guild or permissions.administrator
    # Everyone has the role whose id is the server's, and Discord does not list it.
    role_ids = _answer_state(interaction).role_ids | {interaction.guild_id}
    return Caller(interaction.guild_id, interaction.channel_id, user.id, role_ids, manages_server)


def context(interaction: Interaction) -> tuple[Referee, Caller]:
    """Return the referee and whoever is asking, which most of the referee's functions take first."""
    return interaction.client.referee, caller(interaction)


def _take_role_ids(interaction: Interaction) -> frozenset[int]:
    if (sent := interaction.client.sent_role_ids.pop(interaction.id, None)) is not None:
        return sent
    # The sandbox has no socket, and the cache there is complete.
    user = interaction.user
    return frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset()


async def has_messages_after(interaction: Interaction, message_id: int) -> bool:
    """Tell whether anything has been posted in the interaction's channel since that message."""
    if (newest := _answer_state(interaction).last_message_id) is not None:
        return newest > message_id
    # The sandbox has no socket, and asking it costs nothing.
    channel = interaction.client.get_partial_messageable(caller(interaction).channel_id)
    with suppress(*UNDELIVERED):
        async for _ in channel.history(limit=1, after=discord.Object(message_id)):
            return True
    return False


def is_click(interaction: Interaction) -> bool:
    """Tell whether it comes from a message: from a button, a drop-down, or a form that one of them opened."""
    return interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit)


def is_on_private_card(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def admit(interaction: Interaction, *, opens_form: bool = False) -> bool:
    """Check and acknowledge a command or click before it is handled. Return False if it was turned away."""
    bot, task = interaction.client, asyncio.current_task()
    assert task is not None
    is_typing = interaction.type is discord.InteractionType.autocomplete
    state = _answer_state(interaction)
    state.role_ids = _take_role_ids(interaction)
    state.last_message_id = bot.sent_last_message_ids.pop(interaction.id, None)
    try:
        guild_id = caller(interaction).guild_id
        if bot.is_draining:
            raise Refusal("The bot is restarting, and nothing was changed. Try again in a moment.")
        wait = bot.pace.enter(interaction.user.id)
    except Refusal as refusal:
        if not is_typing:
            await report(interaction, refusal)
        return False
    bot.in_flight.add(task)
    task.add_done_callback(bot.in_flight.discard)
    task.add_done_callback(lambda _: bot.pace.leave(interaction.user.id))
    if is_click(interaction):
        if not (opens_form or await _acknowledge(interaction)):
            # Discord tells him that the click failed, so it must not count.
            return False
    elif not is_typing:
        # A first response fixes whether the answer is private, which is not known yet. So wait a little for it.
        timer = state.timer = asyncio.create_task(_defer_when_late(interaction))
        task.add_done_callback(lambda _: timer.cancel())
    if not bot.is_in(guild_id):
        # A server that has only the bot's commands keeps its data for as long as it uses them.
        with suppress(Unavailable):
            await removal.note_use(bot.referee, guild_id, bot.is_in)
    state.commits = commits.watch()
    if wait:
        await asyncio.sleep(wait)
    return True


async def finish(interaction: Interaction) -> None:
    """Do what follows the answer to a command or click. It is part of the request, so a shutdown waits for it."""
    if timer := _answer_state(interaction).timer:
        timer.cancel()
        await asyncio.wait([timer])
    for follow_up in interaction.client.after_request:
        await follow_up(interaction)


async def twice_if_dropped(call: Callable[[], Awaitable[T]]) -> T:
    """Make a call to Discord that is safe to repeat, and make it again if the connection drops."""
    try:
        return await call()
    except (aiohttp.ClientError, OSError):
        return await call()


async def _acknowledge(interaction: Interaction) -> bool:
    """Defer the answer, a command's in private, and return whether Discord has accepted that."""
    try:
        await twice_if_dropped(lambda: interaction.response.defer(ephemeral=True))
    except UNDELIVERED as error:
        if not _was_acknowledged(error):
            _log.warning("Could not acknowledge %s: %s", describe(interaction), error)
            return False
    _answer_state(interaction).is_acknowledged = True
    return True


def _was_acknowledged(error: BaseException) -> bool:
    """Tell whether an earlier response did reach Discord, though its connection dropped."""
    return isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED


async def _defer_when_late(interaction: Interaction) -> None:
    await asyncio.sleep(_PATIENCE_SECONDS)
    await _defer(interaction)


async def _defer(interaction: Interaction) -> None:
    state = _answer_state(interaction)
    async with state.lock:
        if not (state.is_acknowledged or interaction.response.is_done()):
            state.is_deferred = await _acknowledge(interaction)


async def send(interaction: Interaction, card: Card, *, private: bool = False) -> int:
    """Answer with a new message, and return its id."""
    state = _answer_state(interaction)
    state.undelivered = card
    message_id = await _send(interaction, card, private)
    state.undelivered = None
    return message_id


async def _send(interaction: Interaction, card: Card, private: bool) -> int:
    if sum(len(download.data) for download in card.downloads) > _QUICK_UPLOAD:
        await _defer(interaction)
    state = _answer_state(interaction)
    async with state.lock:
        if not (state.is_acknowledged or interaction.response.is_done()):
            try:
                sent = await interaction.response.send_message(**render(card), ephemeral=private)
            except discord.HTTPException as error:
                if not _was_acknowledged(error):
                    raise
                state.is_acknowledged = True
            else:
                return sent.message_id or (await interaction.original_response()).id
        if state.is_deferred:
            filled = await _edit_answer(interaction, card if private else Card([safe("Done.")]))
            state.is_deferred = False
            if private:
                return filled.id
        message: discord.WebhookMessage = await interaction.followup.send(**render(card), ephemeral=private, wait=True)
        return message.id


async def edit(interaction: Interaction, card: Card) -> None:
    """Replace the message that was clicked."""
    state = _answer_state(interaction)
    state.undelivered = card
    await _edit_answer(interaction, card)
    state.undelivered, state.has_edited = None, True


async def remove(interaction: Interaction) -> None:
    """Delete the message that was clicked."""
    await interaction.delete_original_response()
    _answer_state(interaction).has_edited = True


async def reset_drop_downs(interaction: Interaction) -> None:
    """Clear a pick from the message that it was made on, unless the answer has replaced that message.

    Discord shows a pick until the message is edited, and sends nothing if the same item is picked again.
    """
    state = _answer_state(interaction)
    if "values" not in (interaction.data or {}) or state.has_edited or not state.is_acknowledged:
        return
    try:
        # The message is read afresh under the lock, so that a panel which has moved on is not put back.
        async with interaction.client.channel_lock(caller(interaction).channel_id):
            await interaction.edit_original_response(**render_again(await interaction.original_response()))
    except UNDELIVERED as error:
        _log.info("Could not reset the drop-downs after %s: %r", describe(interaction), error)


async def _edit_answer(interaction: Interaction, card: Card) -> discord.InteractionMessage:
    return await twice_if_dropped(lambda: interaction.edit_original_response(**render(card, editing=True)))


async def aside(interaction: Interaction, card: Card) -> None:
    """Show something to the asker alone: in place of the private card that he clicked, or else as a new one."""
    if is_on_private_card(interaction):
        await edit(interaction, card)
    else:
        await send(interaction, card, private=True)


def mark_saved(interaction: Interaction, game_id: int) -> None:
    """Log a saved move, and name its game in whatever is logged or apologised for from here on."""
    _answer_state(interaction).game_id = game_id
    _log.info("Saved %s", describe(interaction))


def describe(interaction: Interaction) -> str:
    """Say for the log what was asked and where, without anything that was typed."""
    what = f"/{interaction.command.qualified_name}" if interaction.command else interaction.custom_id
    game = f" in game {game_id}" if (game_id := _answer_state(interaction).game_id) else ""
    return f"{what}{game} in channel {interaction.channel_id} of server {interaction.guild_id}"


async def report(interaction: Interaction, error: BaseException) -> None:
    """Answer any refusal or fault in private. Only a fault of the bot's own is logged as an error."""
    interaction.command_failed = True
    state = _answer_state(interaction)
    saved = apologies.what_was_saved(state.commits, is_move=state.game_id is not None)
    if isinstance(error, DiceDue):
        card = Card([*due_lines(error), small("Give the command again, with the new dice after those that you gave.")])
    elif line := apologies.for_refusal(error, state.commits):
        way_on = sheet_presenters()[error.kind].way_on if isinstance(error, Unready) else None
        card = Card([line], buttons=[way_on] if way_on else [])
    elif apologies.is_discords_doing(error):
        _log.warning("Discord did not take the answer to %s: %r", describe(interaction), error)
        if (lost := state.undelivered) and apologies.is_outage(error) and not lost.downloads:
            done = "Your change is saved, so do not repeat it. " if state.commits.has_saved else ""
            card = replace(lost, lines=[safe(f"{done}Discord dropped this answer the first time:"), *lost.lines])
        else:
            card = Card([safe(f"Discord would not take the bot's answer. {saved}")])
    else:
        reference = secrets.token_hex(4)
        _log.error("Fault %s during %s", reference, describe(interaction), exc_info=error)
        card = Card([safe(f"Sorry, the bot ran into a fault. {saved} Reference for whoever runs it: {reference}")])
    try:
        await twice_if_dropped(lambda: send(interaction, card, private=True))
    except UNDELIVERED as failure:
        _log.warning("Could not answer %s: %r", describe(interaction), failure)
