"""A game's panel: what just happened, the map, how things stand, and what can be done."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.games.snapshots import Holder, Snapshot, Status
from rules.catalog import careers
from rules.core.events import Attack, Event, Moved, Weight
from views.card import Button, Card, Markup, Picture
from views.map.painter import paint
from views.map.scene import Scene, Shot, Trail
from views.markup import bold, bullet, joined, mention, safe, small
from views.narration import narrate
from views.panel.controls import Controls, order_controls
from views.presenter import Presenter, presenter_for
from views.text import clip, count, signed, width

_log = logging.getLogger(__name__)
_MOST_LINES = 12
_MOST_TEXT = 1500
_MOST_SHOTS = 12


def panel(snapshot: Snapshot, private_seat: str | None = None) -> Card:
    """Make the channel's panel or, given a seat, the private one that shows what only he knows."""
    if snapshot.state is None:
        return _lobby(snapshot)
    with snapshot.rulebook.in_force():
        presenter = presenter_for(snapshot.game)
        seat = private_seat or snapshot.public_seat
        view, events = snapshot.view(seat), snapshot.known(snapshot.events, seat)
        heading = f"Game over · {presenter.title}" if snapshot.has_ended else presenter.heading(view)
        card = Card([heading, *_news(presenter.summarise(events))], picture(presenter, view, events))
        if snapshot.has_ended:
            return _closing(snapshot, presenter, card)
        return _waiting(snapshot, presenter, card, seat, is_private=private_seat is not None)


def moved_on(snapshot: Snapshot) -> Card:
    """Make the note that replaces an old panel."""
    return Card([small(f"{presenter_for(snapshot.game).title}: the game goes on below.")])


def picture(presenter: Presenter[Any], view: Any, events: Sequence[Event]) -> Picture | None:
    try:
        return paint(_scene(presenter, view, events))
    except Exception:
        # A game with no map can still be played on.
        _log.exception("The map of a %s game could not be drawn", presenter.game)
        return None


def _scene(presenter: Presenter[Any], view: Any, events: Sequence[Event]) -> Scene:
    scene = presenter.scene(view)
    moves = {(event.side, event.name): event for event in events if isinstance(event, Moved)}
    scene.trails += [Trail(move.path, move.side) for move in moves.values() if move.side in scene.factions]
    shots = [Shot(event.start, event.end, event.hit) for event in events if isinstance(event, Attack)]
    scene.shots += shots[-_MOST_SHOTS:]
    return scene


def _news(events: Sequence[Event]) -> list[str]:
    """Pick the latest lines that fit a phone. News is kept before routine."""
    told = [event for event in events if event.weight > Weight.DETAIL]
    kept: dict[int, str] = {}
    room = _MOST_TEXT
    for index in sorted(range(len(told)), key=lambda index: (told[index].weight, index), reverse=True)[:_MOST_LINES]:
        line = clip(narrate(told[index]), 500)
        room -= width(safe(line))
        if room < 0:
            break
        kept[index] = line
    left_out = [small(f"{count(len(told) - len(kept), 'more line')} in Details")] if len(kept) < len(told) else []
    return [*left_out, *(kept[index] for index in sorted(kept))]


def _waiting(snapshot: Snapshot, presenter: Presenter[Any], card: Card, seat: str | None, is_private: bool) -> Card:
    decision, user_id = snapshot.decision, snapshot.waiting_for
    assert decision is not None
    status = presenter.status(snapshot.view(seat))
    details = Button("Details", "game.details", (snapshot.id, 0))
    if snapshot.status is Status.PAUSED:
        return replace(card, footer=[*status, bold("Paused by a GM.")], buttons=[details])
    assert user_id is not None
    if seat != decision.seat and (is_private or decision.private):
        prompt, controls = "it is your move.", Controls([], [], [])
        if not is_private:
            controls.buttons.append(
                Button("Make the suggested move", "game.suggested", (snapshot.id, snapshot.number), "primary")
            )
            controls.buttons.append(Button("Show my orders", "game.view", (snapshot.id,)))
    else:
        prompt = presenter.prompt(snapshot.view(decision.seat), decision)
        controls = order_controls(snapshot, presenter)
    buttons = [*controls.buttons, details]
    if snapshot.can_undo and (not is_private or seat == decision.seat):
        buttons.append(Button("Undo", "game.undo", (snapshot.id, snapshot.number)))
    if seat is None and not decision.private and _has_secrets(snapshot):
        buttons.append(Button("My view", "game.view", (snapshot.id,)))
    footer = [*status, joined(mention(user_id), ", ", prompt), *controls.hints, *_dice_note(snapshot)]
    return replace(card, footer=footer, buttons=buttons, menus=controls.menus, pings=() if is_private else (user_id,))


def _has_secrets(snapshot: Snapshot) -> bool:
    public = snapshot.view(None)
    return any(snapshot.view(seat.seat) != public for seat in snapshot.people)


def _dice_note(snapshot: Snapshot) -> list[Markup]:
    notes = ["DICE_SEED is set, so these dice can be foreseen."] if snapshot.seeded else []
    if snapshot.secret:
        notes.append(f"Dice secret {snapshot.secret}. /game verify rechecks every roll.")
    elif snapshot.number == 1:
        notes.append(f"The dice are sealed: their secret's SHA-256 is {snapshot.commitment}.")
    return [small(note) for note in notes]


def _closing(snapshot: Snapshot, presenter: Presenter[Any], card: Card) -> Card:
    again = Button("Play again", "game.again", (snapshot.id,), "primary")
    details = Button("Details", "game.details", (snapshot.id, 0))
    if snapshot.status is Status.ABANDONED:
        footer = [bold("A GM ended the game with no result. No career changes."), *_dice_note(snapshot)]
        return replace(card, footer=footer, buttons=[again, details])
    verdict, *report = presenter.result(snapshot.state)
    footer = [bold(verdict), *map(safe, report)]
    for change in snapshot.changes:
        points = f" ({signed(change.points)} {careers()[change.kind].score_name})" if change.points else ""
        footer += [joined(bold(clip(change.name, 40)), points), *(bullet(narrate(deed)) for deed in change.deeds)]
    seats = [held.seat for held in snapshot.seats if held.user_id]
    onward = dict.fromkeys(button for seat in seats for button in presenter.onward(snapshot.state, snapshot.id, seat))
    afterwards = list(onward) or presenter.afterwards(snapshot.state, snapshot.id)
    buttons = [*([again] if afterwards is None else afterwards), details]
    if sum(map(width, footer)) > _MOST_TEXT:
        # A report this long may be cut short, and the secret must not go with its end.
        return replace(card, lines=[*card.lines, *_dice_note(snapshot)], footer=footer, buttons=buttons)
    return replace(card, footer=[*footer, *_dice_note(snapshot)], buttons=buttons)


def _lobby(snapshot: Snapshot) -> Card:
    presenter = presenter_for(snapshot.game)
    if snapshot.has_ended:
        return Card([f"{presenter.title} is called off."])
    lines: list[str] = [f"{presenter.title} · waiting for players", presenter.blurb]
    buttons = []
    for seat in snapshot.seats:
        who = mention(seat.user_id) if seat.user_id else "the bot" if seat.holder is Holder.BOT else "open to anyone"
        lines.append(bullet(joined(f"{seat.title}: ", who, " is invited" if seat.holder is Holder.INVITED else "")))
        if seat.holder in (Holder.OPEN, Holder.INVITED):
            buttons.append(Button(f"Join: {seat.title}", "lobby.join", (snapshot.id, seat.seat), "primary"))
    lines.append(small("It starts when every seat is filled. Whoever opened it can start without the missing."))
    buttons += [
        Button("Start now", "lobby.start", (snapshot.id,)),
        Button("Call it off", "lobby.cancel", (snapshot.id,), "danger"),
    ]
    invited = [seat.user_id for seat in snapshot.seats if seat.holder is Holder.INVITED and seat.user_id]
    return Card(lines, buttons=buttons, pings=invited)
