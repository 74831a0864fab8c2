"""Answering an interaction: in time, in public or in private, and whatever goes wrong."""

import asyncio
import logging
import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

import discord
from discord import app_commands

from referee.characters import Busy
from referee.desk import Caller
from referee.moves import NotYourTurn
from rules.core.careers import Unready
from rules.core.errors import Refusal
from views.card import Card
from views.markup import channel, joined, mention, safe
from views.presenter import sheet_presenters
from views.render import render

if TYPE_CHECKING:
    from cogs.client import Notorious

Interaction: TypeAlias = discord.Interaction["Notorious"]

_log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 0.8
_QUICK_UPLOAD = 250_000
"""Bytes that are sure to reach Discord within the three seconds that a first response has."""
_BEYOND_US = {10003, 10008, 10015, 10062, 50001, 50013, 50083, 160005}
"""A channel, message or interaction that is gone; no access; an archived or locked thread."""


@dataclass
class _Progress:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    is_thinking: bool = False
    game_id: int | None = None
    """Known once a move is saved."""


def _progress(interaction: Interaction) -> _Progress:
    progress: _Progress = interaction.extras.setdefault("progress", _Progress())
    return progress


def caller(interaction: Interaction) -> Caller:
    user = interaction.user
    if interaction.guild_id is None or interaction.channel_id is None or not isinstance(user, discord.Member):
        raise Refusal("Notorious plays in a server's channels, not in direct messages.")
    permissions = interaction.permissions
    manages_server = permissions.manage_guild or permissions.administrator
    return Caller(
        interaction.guild_id, interaction.channel_id, user.id, frozenset(r.id for r in user.roles), manages_server
    )


def is_click(interaction: Interaction) -> bool:
    return interaction.type is discord.InteractionType.component


def is_on_private_card(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def admit(interaction: Interaction) -> bool:
    """Every command and click starts here. False means that it has been turned away."""
    bot, task = interaction.client, asyncio.current_task()
    assert task is not None
    is_typing = interaction.type is discord.InteractionType.autocomplete
    try:
        caller(interaction)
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
        try:
            await interaction.response.defer()
        except discord.HTTPException as error:
            # Discord tells him that the click failed, so it must not count.
            _log.warning("Could not acknowledge %s: %s", describe(interaction), error)
            return False
    elif not is_typing:
        # A first response fixes whether the answer is private, which is not known yet. So wait a little for it.
        timer = asyncio.create_task(_think_when_late(interaction))
        task.add_done_callback(lambda _: timer.cancel())
    if wait:
        await asyncio.sleep(wait)
    return True


async def _think_when_late(interaction: Interaction) -> None:
    await asyncio.sleep(_PATIENCE_SECONDS)
    await _think(interaction)


async def _think(interaction: Interaction) -> None:
    progress = _progress(interaction)
    async with progress.lock:
        if not interaction.response.is_done():
            try:
                await interaction.response.defer(ephemeral=True)
                progress.is_thinking = True
            except discord.HTTPException as error:
                _log.warning("Could not acknowledge %s: %s", describe(interaction), error)


async def send(interaction: Interaction, card: Card, *, private: bool = False) -> int:
    """Answer with a new message, and return its id."""
    if sum(len(download.data) for download in card.downloads) > _QUICK_UPLOAD:
        await _think(interaction)
    progress = _progress(interaction)
    async with progress.lock:
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(**render(card), ephemeral=private)
            return sent.message_id or (await interaction.original_response()).id
        if progress.is_thinking:
            progress.is_thinking = False
            filling = card if private else Card([safe("Done.")])
            filled = await interaction.edit_original_response(**render(filling, editing=True))
            if private:
                return filled.id
        message: discord.WebhookMessage = await interaction.followup.send(**render(card), ephemeral=private, wait=True)
        return message.id


async def edit(interaction: Interaction, card: Card) -> None:
    """Replace the message that was clicked."""
    await interaction.edit_original_response(**render(card, editing=True))


async def aside(interaction: Interaction, card: Card) -> None:
    """Show something to the asker alone: in place of the private card that he clicked, or else as a new one."""
    if is_on_private_card(interaction):
        await edit(interaction, card)
    else:
        await send(interaction, card, private=True)


def mark_saved(interaction: Interaction, game_id: int) -> None:
    """From here on, an apology must not say that nothing was changed."""
    _progress(interaction).game_id = game_id
    _log.info("Saved %s", describe(interaction))


def describe(interaction: Interaction) -> str:
    """For the log: what was asked and where, without anything that was typed."""
    what = f"/{interaction.command.qualified_name}" if interaction.command else interaction.custom_id
    game = f" in game {game_id}" if (game_id := _progress(interaction).game_id) else ""
    return f"{what}{game} in channel {interaction.channel_id} of server {interaction.guild_id}"


async def report(interaction: Interaction, error: BaseException) -> None:
    """The one error handler."""
    if isinstance(error, Busy):
        line = joined(f"{error} It is in ", channel(error.channel_id), ".")
    elif isinstance(error, NotYourTurn) and error.waiting_for:
        line = joined(f"{error} The game is waiting for ", mention(error.waiting_for), ".")
    elif isinstance(error, Refusal):
        line = safe(str(error))
    elif isinstance(error, app_commands.TransformerError):
        line = safe(f"“{str(error.value)[:50]}” cannot be used there. Pick one of the values that Discord offers.")
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        line = safe("That command has changed. Reload Discord, and try again.")
    elif isinstance(error, discord.HTTPException) and (error.status >= 500 or error.code in _BEYOND_US):
        _log.warning("Discord refused the answer to %s: %s", describe(interaction), error)
        line = safe(
            "Discord would not take the bot's answer. Check with /game show or your sheet before you try again."
        )
    else:
        reference = secrets.token_hex(4)
        _log.error("Fault %s during %s", reference, describe(interaction), exc_info=error)
        state = (
            "Your move is saved, and /game show brings the panel back"
            if _progress(interaction).game_id
            else "Your game is as it was"
        )
        line = safe(f"Sorry, the bot ran into a fault. {state}. Reference for whoever runs it: {reference}")
    way_on = sheet_presenters()[error.kind].way_on if isinstance(error, Unready) else None
    try:
        await send(interaction, Card([line], buttons=[way_on] if way_on else []), private=True)
    except discord.HTTPException as failure:
        _log.warning("Could not answer %s: %s", describe(interaction), failure)
