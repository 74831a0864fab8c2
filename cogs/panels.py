"""Gets a game's panel in front of its players: edited in place, or posted anew when the turn passes."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from cogs import apologies, replies
from cogs.client import Notorious
from cogs.progress import showing_progress
from cogs.replies import Interaction
from referee.callers import Caller
from referee.errors import Stale
from referee.games import moves
from referee.games.snapshots import Snapshot
from referee.referee import Referee
from referee.slices import off_loop
from views.card import Card
from views.markup import safe, small
from views.panel.cards import moved_on, panel
from views.render import render

_log = logging.getLogger(__name__)


async def play(interaction: Interaction, move: Callable[[Referee, Caller], Awaitable[Snapshot]]) -> Snapshot | None:
    """Make a move and show it. A stale click changes nothing, gets the present panel, and returns None."""
    bot, caller = interaction.client, replies.caller(interaction)
    async with bot.channel_lock(caller.channel_id):
        try:
            async with showing_progress(interaction):
                snapshot = await move(bot.referee, caller)
        except Stale as stale:
            await catch_up(interaction, stale)
            return None
        replies.mark_saved(interaction, snapshot.id)
        await show(interaction, snapshot)
        return snapshot


async def catch_up(interaction: Interaction, stale: Stale) -> None:
    caller = replies.caller(interaction)
    snapshot = await moves.look(interaction.client.referee, caller)
    if _is_on_panel(interaction, snapshot):
        await show(interaction, snapshot)
        await replies.send(interaction, Card([safe(f"{stale} The panel shows the game as it stands.")]), private=True)
        return
    card = await off_loop(partial(panel, snapshot, snapshot.seat_of(caller.user_id)))
    lines = [safe(f"{stale} Here is the game as it stands."), *card.lines]
    await replies.aside(interaction, replace(card, lines=lines, pings=()))


def _is_on_panel(interaction: Interaction, snapshot: Snapshot) -> bool:
    return interaction.message is not None and interaction.message.id == snapshot.message_id


def _needs_ping(snapshot: Snapshot) -> bool:
    """Tell whether the turn has passed to someone new. He needs a new message, since an edit notifies nobody."""
    return snapshot.waiting_for not in (None, snapshot.pinged_id)


async def show(interaction: Interaction, snapshot: Snapshot, *, anew: bool = False) -> None:
    """Bring the panel up to date for a click or a command in the game's channel. A command always posts it anew."""
    if snapshot.channel_id != interaction.channel_id:
        await announce(interaction.client, snapshot, anew=anew)
        return
    bot, card = interaction.client, await off_loop(partial(panel, snapshot))
    bot.stale_panels.pop(snapshot.id, None)
    if not (anew or _needs_ping(snapshot) or not replies.is_click(interaction)):
        clicked = _is_on_panel(interaction, snapshot)
        if await _delivered(replies.edit(interaction, card) if clicked else _edit_panel(bot, snapshot, card), snapshot):
            return
    try:
        message_id = await replies.send(interaction, card)
    except replies.UNDELIVERED as error:
        _log.warning("Game %d: the panel could not be sent as an answer: %s", snapshot.id, error)
        await _post(interaction, snapshot, card)
        return
    await moves.note_panel(bot.referee, snapshot, message_id)
    if _is_on_panel(interaction, snapshot):
        await _delivered(replies.edit(interaction, moved_on(snapshot)), snapshot)
    elif snapshot.message_id not in (None, message_id):
        await _delivered(_edit_panel(bot, snapshot, moved_on(snapshot)), snapshot)


async def _post(interaction: Interaction, snapshot: Snapshot, card: Card) -> None:
    if await _post_to_channel(interaction.client, snapshot, card):
        return
    if snapshot.id in interaction.client.stale_panels:
        advice = "The bot will keep trying, or you can use /game show."
    else:
        advice = (
            "The bot needs View Channel, Send Messages and Attach Files here, and a thread must be open. "
            "Then use /game show."
        )
    text = f"The game is saved, but Discord would not take its panel. {advice}"
    await _delivered(replies.send(interaction, Card([safe(text)]), private=True), snapshot)


async def announce(bot: Notorious, snapshot: Snapshot, *, anew: bool = False) -> bool:
    """Bring the panel up to date with no interaction to answer. Hold the channel's lock while this runs."""
    card = await off_loop(partial(panel, snapshot))
    bot.stale_panels.pop(snapshot.id, None)
    if not (anew or _needs_ping(snapshot)) and await _delivered(_edit_panel(bot, snapshot, card), snapshot):
        return True
    return await _post_to_channel(bot, snapshot, card)


async def _post_to_channel(bot: Notorious, snapshot: Snapshot, card: Card) -> bool:
    try:
        message = await bot.get_partial_messageable(snapshot.channel_id).send(**render(card))
    except replies.UNDELIVERED as error:
        _log.warning("Game %d: the panel could not be posted: %r", snapshot.id, error)
        if apologies.is_outage(error):
            bot.stale_panels[snapshot.id] = Caller(snapshot.guild_id, snapshot.channel_id, 0)
            bot.dispatch("panel_lost")
        return False
    await moves.note_panel(bot.referee, snapshot, message.id)
    # A sandbox gives out the same ids on every run, so the old panel's may be the new one's.
    if snapshot.message_id not in (None, message.id):
        await _delivered(_edit_panel(bot, snapshot, moved_on(snapshot)), snapshot)
    return True


async def retire(bot: Notorious, snapshot: Snapshot, note: str) -> None:
    """Replace a game's panel, if it has one, with a note."""
    await _delivered(_edit_panel(bot, snapshot, Card([small(note)])), snapshot)


async def _edit_panel(bot: Notorious, snapshot: Snapshot, card: Card) -> None:
    if snapshot.message_id is None:
        raise LookupError("it has none")
    message = bot.get_partial_messageable(snapshot.channel_id).get_partial_message(snapshot.message_id)
    await replies.twice_if_dropped(lambda: message.edit(**render(card, editing=True)))


async def _delivered(call: Awaitable[object], snapshot: Snapshot) -> bool:
    try:
        await call
    except (*replies.UNDELIVERED, LookupError) as error:
        _log.info("Game %d: a message could not be edited or sent: %s", snapshot.id, error)
        return False
    return True


async def close_aside(interaction: Interaction, snapshot: Snapshot | None, done: str = "") -> None:
    """Update the private card from which a move was made. A private panel moves on, and any other is put away.

    With no note to leave, the card is deleted, since notes that gather under a panel push it off a phone's screen.
    """
    if snapshot is None or not replies.is_on_private_card(interaction):
        return
    seat, decision = snapshot.seat_of(interaction.user.id), snapshot.decision
    if seat and decision and decision.private and decision.seat == seat != snapshot.public_seat:
        await _delivered(replies.edit(interaction, await off_loop(partial(panel, snapshot, seat))), snapshot)
    elif done:
        await _delivered(replies.edit(interaction, Card([small(done)])), snapshot)
    else:
        await _delivered(replies.remove(interaction), snapshot)
