"""Gets a game's panel in front of its players: edited in place, or posted anew when somebody must hear of it."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs import posting, replies
from cogs.client import Notorious
from cogs.progress import showing_progress
from cogs.replies import Interaction
from referee.callers import Caller
from referee.errors import Forbidden, Stale, Unavailable
from referee.games import absence, away, career_steps, logs, moves, places
from referee.games.snapshots import Snapshot, Status
from referee.referee import Referee
from referee.slices import off_loop
from views.card import Card
from views.markup import safe, small
from views.panel import notices
from views.panel.absence import absent_card, steps_card
from views.panel.cards import panel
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
        except Forbidden:
            if not await away.is_absent_here(bot.referee, caller):
                raise
            await replies.send(interaction, absent_card(), private=True)
            return None
        replies.mark_saved(interaction, snapshot.id)
        return await show(interaction, snapshot)


async def catch_up(interaction: Interaction, stale: Stale) -> None:
    caller = replies.caller(interaction)
    snapshot = await moves.look(interaction.client.referee, caller, stale.game_id)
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


async def _draw(bot: Notorious, snapshot: Snapshot, actor: int | None) -> tuple[Card, bool]:
    """Make the panel, and tell whether it has to be a new message because somebody must hear of it."""
    _wake_season(bot, snapshot)
    concerned = notices.who_would_want_to_know(snapshot, actor)
    card = notices.telling(await off_loop(partial(panel, snapshot)), snapshot, concerned)
    return card, bool(concerned) or _needs_ping(snapshot)


def _wake_season(bot: Notorious, snapshot: Snapshot) -> None:
    """Tell a fixture's season that the game has stopped or started, so that the round need not wait for the clock."""
    if snapshot.season_id and snapshot.status != snapshot.announced:
        bot.dispatch("fixture_ended", snapshot)


async def _covered(bot: Notorious, snapshot: Snapshot) -> Snapshot:
    """Have somebody play for an absent player to whom the turn has just passed, so that he is never waited for."""
    if snapshot.status is Status.PLAYING and _needs_ping(snapshot):
        # The move before is saved and must be shown. The clock tries this again.
        with suppress(Unavailable, Stale):
            return await absence.cover(bot.referee, snapshot)
    return snapshot


async def _follow_up(bot: Notorious, snapshot: Snapshot) -> None:
    """Take the career steps of the absent players of a game that has just ended."""
    if snapshot.status is Status.OVER and snapshot.announced != Status.OVER:
        await tell_of_steps(bot, snapshot.channel_id, await career_steps.take_after(bot.referee, snapshot))


async def tell_of_steps(bot: Notorious, channel_id: int, steps: Sequence[career_steps.StepTaken]) -> None:
    if steps:
        await posting.say(bot, channel_id, steps_card(steps))


async def show(interaction: Interaction, snapshot: Snapshot, *, anew: bool = False) -> Snapshot:
    """Bring the panel up to date for a click or a command, and return the game that it shows.

    A command always posts it anew, and so does a click on a panel that other messages have buried.
    """
    snapshot = await _covered(interaction.client, snapshot)
    await _show(interaction, snapshot, anew)
    await _follow_up(interaction.client, snapshot)
    return snapshot


async def _show(interaction: Interaction, snapshot: Snapshot, anew: bool) -> None:
    bot = interaction.client
    if not snapshot.channel_id and snapshot.parent_id and not snapshot.has_ended:
        await replies.send(interaction, notices.needs_a_place(snapshot, "has no channel"), private=True)
        return
    if snapshot.channel_id != interaction.channel_id:
        await _announce(bot, snapshot, anew)
        return
    card, must_ping = await _draw(bot, snapshot, interaction.user.id)
    bot.stale_panels.pop(snapshot.id, None)
    is_new = anew or must_ping or not replies.is_click(interaction)
    if not is_new and snapshot.message_id and not await replies.has_messages_after(interaction, snapshot.message_id):
        clicked = _is_on_panel(interaction, snapshot)
        if await _delivered(replies.edit(interaction, card) if clicked else _edit_panel(bot, snapshot, card), snapshot):
            if snapshot.status != snapshot.announced:
                await places.note_panel(bot.referee, snapshot, snapshot.message_id)
            return
    try:
        message_id = await replies.send(interaction, card)
    except replies.UNDELIVERED as error:
        _log.warning("Game %d: the panel could not be sent as an answer: %s", snapshot.id, error)
        await _post(interaction, snapshot, card)
        return
    if story := await _note_new_panel(bot, snapshot, message_id):
        clicked = _is_on_panel(interaction, snapshot)
        await _delivered(replies.edit(interaction, story) if clicked else _edit_panel(bot, snapshot, story), snapshot)


async def _note_new_panel(bot: Notorious, snapshot: Snapshot, message_id: int) -> Card | None:
    """Remember a game's new panel, and return the story that is to take the place of the old one, if there is one."""
    story = None
    # A sandbox gives out the same ids on every run, so the old panel's may be the new one's.
    if snapshot.message_id not in (None, message_id):
        try:
            stretch = await logs.shown_by_last_panel(bot.referee, snapshot.id)
        except Unavailable:
            stretch = logs.Stretch([], 0)
        story = await off_loop(partial(notices.left_behind, snapshot, stretch))
    await places.note_panel(bot.referee, snapshot, message_id)
    return story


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
    snapshot = await _covered(bot, snapshot)
    was_shown = await _announce(bot, snapshot, anew)
    await _follow_up(bot, snapshot)
    return was_shown


async def refresh(bot: Notorious, guild_id: int, game_id: int, *, only_if_covered: bool = False) -> None:
    """Post a game's panel after a change that was asked for elsewhere. Hold no channel's lock."""
    caller = Caller(guild_id, 0, 0)
    async with bot.channel_lock((await moves.look(bot.referee, caller, game_id)).channel_id):
        before = await moves.look(bot.referee, caller, game_id)
        game = await absence.cover(bot.referee, before)
        if game is not before or not only_if_covered:
            await announce(bot, game)


async def _announce(bot: Notorious, snapshot: Snapshot, anew: bool) -> bool:
    if not snapshot.channel_id:
        return False
    card, must_ping = await _draw(bot, snapshot, None)
    bot.stale_panels.pop(snapshot.id, None)
    if not (anew or must_ping) and await _delivered(_edit_panel(bot, snapshot, card), snapshot):
        return True
    return await _post_to_channel(bot, snapshot, card)


async def _post_to_channel(bot: Notorious, snapshot: Snapshot, card: Card) -> bool:
    if (message := await posting.say_in_game(bot, snapshot, card, is_panel=True)) is None:
        return False
    if story := await _note_new_panel(bot, snapshot, message.id):
        await _delivered(_edit_panel(bot, snapshot, story), snapshot)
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
