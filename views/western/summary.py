"""Fits a run of cards onto the panel, so that a wound is never shown without its cause."""

from collections.abc import Sequence

from rules.core.events import Event, Weight
from rules.western import events, stampede
from views.folding import Folded, fold, runs
from views.narration import narrate
from views.text import capital, count, listed
from views.western import words

_CAUSES = (events.Fired, events.Blasted, events.Brawled, stampede.Dodged, stampede.KeptFeet, stampede.Trampled)
_RESULTS = (events.Hurt, events.NerveTest, events.LostNerve, events.GunStopped, stampede.Controlled)
_HOOVES = (stampede.KeptFeet, stampede.Trampled)
_RIDING = (*_HOOVES, stampede.Controlled, stampede.RodeOut, stampede.TurnedHerd)


class Told(Folded[Event]):
    """A cause, and what came of it."""


class ToldNews(Told):
    weight = Weight.NEWS


def summarise(happened: Sequence[Event]) -> list[Event]:
    shown = [event for event in happened if event.weight > Weight.DETAIL]
    last = {_repeat_key(event): index for index, event in enumerate(shown)}
    # The first move may be the result of the reader's order, so it stays even if he has moved again since.
    first_move = next((event for event in shown[:2] if isinstance(event, events.Went)), None)
    latest = [
        event
        for index, event in enumerate(shown)
        if event is first_move or not _repeat_key(event) or last[_repeat_key(event)] == index
    ]
    found: list[list[Event]] = []
    for run in runs(latest, _follows):
        if found and _is_move_and_shot(found[-1][-1], run[0]):
            found[-1] += run
        else:
            found.append(run)
    return fold(found, lambda run: ToldNews(run) if any(one.weight is Weight.NEWS for one in run) else Told(run))


def _is_move_and_shot(move: Event, shot: Event) -> bool:
    if isinstance(move, events.Went) and isinstance(shot, events.Fired):
        return shot.manner == "moving" and shot.name == move.name
    return False


def _repeat_key(event: Event) -> str:
    """Return a key shared by the events of which only the last is shown: the Jokers, and each figure's moves."""
    if isinstance(event, events.Went):
        return f"went {event.name}"
    return "joker" if isinstance(event, events.Joker) else ""


def _victim(cause: Event) -> str:
    if isinstance(cause, events.Brawled) and not cause.hit:
        return cause.name
    if isinstance(cause, events.Fired | events.Brawled):
        return cause.target
    return cause.name if isinstance(cause, (*_CAUSES, *_RIDING, events.Did, events.Went)) else ""


def _is_routed(event: Event) -> bool:
    return isinstance(event, events.LostNerve) and event.cause == "gatling"


def _is_blasted_animal(event: Event) -> bool:
    return isinstance(event, events.Blasted) and words.is_animal(event.name)


def _follows(event: Event, cause: Event) -> bool:
    if _is_blasted_animal(cause) and _is_blasted_animal(event):
        return True
    if _is_blasted_animal(cause) and isinstance(event, events.Hurt):
        return words.is_animal(event.name)
    if _is_routed(event) and _is_routed(cause):
        return True
    if isinstance(cause, events.Did) and cause.chore == "wave on":
        return isinstance(event, events.Went) and event.name == cause.name
    if isinstance(event, events.Did):
        return isinstance(cause, events.Did) and event.chore == cause.chore == "break off"
    if isinstance(event, events.GunStopped):
        return isinstance(cause, events.Fired)
    if isinstance(cause, events.Went | stampede.Controlled):
        return isinstance(event, _RIDING) and event.name == cause.name
    return isinstance(cause, _CAUSES) and isinstance(event, (*_RESULTS, *_HOOVES)) and event.name == _victim(cause)


@narrate.register
def _told(told: Told) -> str:
    cause, *results = told.parts
    names = listed(event.name for event in told.parts if isinstance(event, events.Did | events.LostNerve))
    if _is_routed(cause):
        return f"{names} lose their nerve at the Gatling."
    if isinstance(cause, events.Did) and cause.chore == "break off":
        return f"{names} break off from the drive."
    if _is_blasted_animal(cause):
        felled = sum(event.hit.effect.fells for event in results if isinstance(event, events.Hurt))
        caught = count(sum(map(_is_blasted_animal, told.parts)), "animal")
        return f"The blast hits {caught}, and fells {felled or 'none'}."
    victim = _victim(cause)
    lines = [narrate(cause)]
    for event in results:
        if isinstance(event, events.Hurt):
            lines.append(f"{capital(words.hit(event.hit, event.name))}.")
        elif isinstance(event, events.GunStopped):
            lines.append(f"The {words.weapon(event.weapon)} is empty.")
        else:
            lines.append(capital(narrate(event).removeprefix(f"{victim} ").removeprefix("is ")))
        if isinstance(event, events.Fired):
            victim = event.target
    return " ".join(lines)
