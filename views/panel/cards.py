"""A game's panel: how things stand, the map, what just happened, and what can be done."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.games.snapshots import GamePace, Holder, Snapshot, Status
from referee.games.terms import Terms
from rules.catalog import games
from rules.core.events import Attack, Event, Moved
from rules.core.scenarios import ScenarioState
from views.card import Button, Card, Markup, Picture
from views.help import PLAY, THE_SEASON
from views.map.alt_text import landmarks
from views.map.painter import paint
from views.map.scene import Scene, Shot, Trail
from views.markup import bold, bullet, joined, mention, safe, small
from views.narration import narrate
from views.panel import heights
from views.panel.controls import Controls, OrderLayout
from views.panel.plan_words import by_plan
from views.panel.story import Story
from views.presenter import Presenter, presenter_for
from views.tabletop.cards import career_lines

_log = logging.getLogger(__name__)
_MOST_SHOTS = 12
_ROOM_FOR_CONTROLS = 270
"""The pixels that the orders and their hints may take when the story needs the rest of a phone's screen."""
_LEAST_ROOM_FOR_STORY = 150


def panel(snapshot: Snapshot, private_seat: str | None = None, *, unfolded: bool = False) -> Card:
    """Make the channel's panel or, given a seat, the private one that shows what only he knows.

    The story and the orders are cut to share one phone's screen, unless the orders are to be `unfolded`.
    """
    if snapshot.state is None:
        return _lobby(snapshot)
    with snapshot.rulebook.in_force():
        presenter = presenter_for(snapshot.game)
        seat = private_seat or snapshot.public_seat
        view = snapshot.view(seat)
        earlier = snapshot.known(snapshot.events[: snapshot.last_move_at], seat)
        latest = snapshot.known(snapshot.events[snapshot.last_move_at :], seat)
        reader = seat or (snapshot.decision.seat if snapshot.decision else None)
        story = Story(snapshot.game, view, snapshot.state.side_of(reader), latest, earlier)
        heading = f"Game over · {presenter.title}" if snapshot.has_ended else presenter.heading(view)
        notes = [
            *([*_own_briefing(snapshot, presenter), *_terms(snapshot)] if snapshot.number == 1 else ()),
            *_dice_note(snapshot),
        ]
        card = Card([heading, *notes], picture(presenter, view, earlier + latest), is_boxed=False)
        if snapshot.has_ended:
            told = [*story.told(heights.SCREEN), *by_plan(snapshot.events)]
            return _closing(snapshot, presenter, replace(card, lines=[*card.lines, *told]))
        card = replace(card, lines=[*card.lines, *presenter.status(view)])
        if snapshot.status is Status.PAUSED:
            footer = [*story.told(heights.SCREEN - 2 * heights.ROW), bold("Paused by a GM.")]
            return replace(card, footer=footer, buttons=_readers(snapshot))
        return _waiting(snapshot, presenter, card, story, private_seat, unfolded)


def picture(presenter: Presenter[Any], view: Any, events: Sequence[Event]) -> Picture | None:
    try:
        return paint(scene_with_action(presenter, view, events))
    except Exception:
        # A game with no map can still be played on.
        _log.exception("The map of a %s game could not be drawn", presenter.game)
        return None


def scene_with_action(presenter: Presenter[Any], view: Any, events: Sequence[Event]) -> Scene:
    """Describe the table, with the trails and shots of these events."""
    scene = presenter.scene(view)
    if isinstance(view, ScenarioState):
        scene.landmarks = landmarks(view.map)
    moves = {(event.side, event.name): event for event in events if isinstance(event, Moved)}
    scene.trails += [Trail(move.path, move.side) for move in moves.values() if move.side in scene.factions]
    shots = [Shot(event.start, event.end, event.hit) for event in events if isinstance(event, Attack)]
    scene.shots += shots[-_MOST_SHOTS:]
    return scene


def _readers(snapshot: Snapshot) -> list[Button]:
    """List the buttons that tell more. A lone player's Details already go back to his last order."""
    details = Button("Details", "game.details", (snapshot.id, 0))
    return [details, Button("Catch up", "game.since", (snapshot.id, 0))] if snapshot.player_ids[1:] else [details]


def _waiting(
    snapshot: Snapshot, presenter: Presenter[Any], card: Card, story: Story, private_seat: str | None, unfolded: bool
) -> Card:
    decision, user_id = snapshot.decision, snapshot.waiting_for
    assert decision is not None and user_id is not None
    seat, args, tools = private_seat or snapshot.public_seat, (snapshot.id, snapshot.number), _readers(snapshot)
    reader = next(held.user_id for held in snapshot.people if held.id == (private_seat or decision.seat))
    if snapshot.can_be_undone_by(reader):
        tools.append(Button("Undo", "game.undo", args))
    if seat is None and not decision.private and _has_secrets(snapshot):
        tools.append(Button("My view", "game.view", (snapshot.id,)))
    if snapshot.pace is GamePace.DAILY and snapshot.people[1:]:
        tools.append(Button("My orders", "plan.orders", (snapshot.id,), "success"))
    planned = by_plan(snapshot.known(snapshot.events, seat))

    if seat != decision.seat and (private_seat or decision.private):
        prompt = [*planned, joined(mention(user_id), ", it is your move.")]
        suggested = Button("Make the suggested move", "game.suggested", args, "primary")
        orders = [] if private_seat else [suggested, Button("Show my orders", "game.view", (snapshot.id,))]
        controls = Controls([*orders, *tools], [], [])
    else:
        view = snapshot.view(decision.seat)
        asking = joined(mention(user_id), ", ", presenter.prompt(view, decision))
        prompt = [*planned, *map(small, presenter.tips(view)), asking]
        layout = OrderLayout(snapshot, presenter, tools)
        wanted = heights.of_text([*story.told(heights.SCREEN), *prompt])
        room = max(_ROOM_FOR_CONTROLS, heights.SCREEN - wanted)
        controls = layout.unfolded() if unfolded or snapshot.number == 1 else layout.within(room)
    told = story.told(*_room_for_story(snapshot, prompt, controls))
    return replace(
        card,
        footer=[*told, *prompt, *controls.hints],
        buttons=controls.buttons,
        menus=controls.menus,
        pings=() if private_seat else (user_id,),
    )


def _room_for_story(snapshot: Snapshot, prompt: Sequence[str], controls: Controls) -> tuple[int, int]:
    """Return the pixels that leave all of the controls on screen, and those that leave the first row of buttons."""
    if snapshot.number == 1:
        # The first panel has no order to report, and its briefing must be read whole.
        return 2 * heights.SCREEN, 2 * heights.SCREEN
    room = heights.SCREEN - heights.of_text(prompt)
    return max(room - controls.height, _LEAST_ROOM_FOR_STORY), room - heights.of_text(controls.hints) - heights.ROW


def _has_secrets(snapshot: Snapshot) -> bool:
    public = snapshot.view(None)
    return any(snapshot.view(seat.id) != public for seat in snapshot.people)


def _dice_note(snapshot: Snapshot) -> list[Markup]:
    notes = ["DICE_SEED is set, so these dice can be foreseen."] if snapshot.seeded else []
    if snapshot.secret:
        notes.append(f"Dice secret {snapshot.secret}. /game verify rechecks every roll.")
    elif snapshot.number == 1:
        notes.append(f"The dice are sealed: their secret's SHA-256 is {snapshot.commitment}.")
    return [small(note) for note in notes]


def _closing(snapshot: Snapshot, presenter: Presenter[Any], card: Card) -> Card:
    again = _play_again(snapshot)
    others = [Button("Replay", "game.replay", (snapshot.id,), starts_row=True), *_readers(snapshot), PLAY]
    if snapshot.status is Status.ABANDONED:
        footer = [bold("The game was ended with no result on this board. No career changes.")]
        return replace(card, footer=footer, buttons=[THE_SEASON if snapshot.season_id else again, *others])
    verdict, *report = presenter.result(snapshot.state)
    footer = [bold(verdict), *map(safe, report)]
    if snapshot.friendly:
        footer.append(small("It was a friendly, so no career changes."))
    footer += career_lines(snapshot.changes)
    own = [_next_steps(snapshot, presenter, user_id) for user_id in snapshot.player_ids] or [[again]]
    shared = [button for button in own[0] if all(button in steps for steps in own)]
    if any(steps != shared for steps in own):
        shared.append(Button("My next step", "game.next", (snapshot.id,), "secondary" if shared else "primary"))
    return replace(card, footer=footer, buttons=[*shared, *others])


def next_step(snapshot: Snapshot, user_id: int) -> Card:
    """Make the private card that offers one player of a finished game what is his to do next."""
    with snapshot.rulebook.in_force():
        presenter = presenter_for(snapshot.game)
        return Card([f"After {presenter.title}: your next step"], buttons=_next_steps(snapshot, presenter, user_id))


def _next_steps(snapshot: Snapshot, presenter: Presenter[Any], user_id: int) -> list[Button]:
    if snapshot.season_id:
        return [THE_SEASON]
    if snapshot.friendly:
        return [_play_again(snapshot)]
    onward = [
        (held.user_id, button)
        for held in snapshot.seats
        if held.user_id
        for button in presenter.onward(snapshot.state, snapshot.id, held.id)
    ]
    if his := dict.fromkeys(button for owner, button in onward if owner == user_id):
        return list(his)
    if onward:
        # The others' careers go on from here, so the same game cannot simply be played again.
        return [Button(f"Start your own: {presenter.title}", "scenario.start", (snapshot.game.name,), "primary")]
    afterwards = presenter.afterwards(snapshot.state, snapshot.id)
    return [_play_again(snapshot)] if afterwards is None else afterwards


def _play_again(snapshot: Snapshot) -> Button:
    return Button("Play again", "game.again", (snapshot.id,), "primary")


def _own_briefing(snapshot: Snapshot, presenter: Presenter[Any]) -> list[str]:
    """Give a GM's briefing, which says what the game's own opening lines cannot know."""
    if snapshot.game.name in games() or any(presenter.blurb in narrate(event) for event in snapshot.events):
        return []
    return [presenter.blurb]


def _terms(snapshot: Snapshot) -> list[Markup]:
    """Say how this game differs from the usual one, if it does."""
    terms = Terms.of(snapshot)
    notes = ["Daily pace: look in once a day."] if terms.pace is GamePace.DAILY else []
    if terms.friendly:
        notes.append("A friendly: it counts for no career.")
    if kept := snapshot.rulebook.kept:
        notes += [f"Map: {one.title or one.name}." for one in kept.maps if one.name == terms.map]
    return [small(" ".join(notes))] if notes else []


def _lobby(snapshot: Snapshot) -> Card:
    presenter = presenter_for(snapshot.game)
    if snapshot.has_ended:
        return Card([f"{presenter.title} is called off."])
    lines: list[str] = [f"{presenter.title} · waiting for players", presenter.blurb, *_terms(snapshot)]
    buttons = []
    for seat in snapshot.seats:
        who = mention(seat.user_id) if seat.user_id else "the bot" if seat.holder is Holder.BOT else "open to anyone"
        lines.append(bullet(joined(f"{seat.name}: ", who, " is invited" if seat.holder is Holder.INVITED else "")))
        if seat.holder in (Holder.OPEN, Holder.INVITED):
            buttons.append(Button(f"Join: {seat.name}", "lobby.join", (snapshot.id, seat.id), "primary"))
    lines.append(
        small(
            "It starts when every seat is filled. Whoever opened it can start without the missing. "
            "An invitation that is not taken up lapses."
        )
    )
    buttons += [
        Button("Start now", "lobby.start", (snapshot.id,)),
        Button("Call it off", "lobby.cancel", (snapshot.id,), "danger"),
    ]
    invited = [seat.user_id for seat in snapshot.seats if seat.holder is Holder.INVITED and seat.user_id]
    return Card(lines, buttons=buttons, pings=invited)
