"""Folds a phase's many small events into a line or two, so that a whole turn fits on the panel."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from rules.core.events import Event, Weight
from rules.platoon import events
from rules.platoon.forces import ADJECTIVES
from rules.platoon.words import Phase
from views.folding import Folded, fold, runs
from views.narration import narrate
from views.platoon import workings
from views.platoon.terms import phase_name, short
from views.platoon.wording import march_phrase
from views.text import listed


class Digest(Folded[Event]):
    """A phase's events of one kind."""


class Headline(Digest):
    weight = Weight.NEWS


@narrate.register
def _digest(event: Digest) -> str:
    return _FOLDS[type(event.parts[0])](event.parts)


def _marches(run: list[events.Marched]) -> str:
    alike = defaultdict(list)
    for event in run:
        alike[event.verb, event.goal].append(event)
    parts = [march_phrase(same) for same in alike.values()]
    return f"{ADJECTIVES[run[0].side]} moves: {'; '.join(parts)}."


def _charges(run: list[events.Charged]) -> str:
    phrases = {
        "locked": "{} locks with {}",
        "withdrew": "{} drives off {}",
        "stopped": "{} is stopped by {}",
        "balked": "{} balks",
    }
    parts = [phrases[event.result].format(event.unit.label, short(event.target)) for event in run]
    return f"{ADJECTIVES[run[0].unit.side]} charges: {'; '.join(parts)}."


def _bursts(run: list[events.Fired]) -> str:
    kind = "fire at the chargers" if run[0].phase is Phase.MOVEMENT else phase_name(run[0].phase)
    targets = listed(dict.fromkeys(short(event.target) for event in run))
    hits, unsaved = sum(event.roll.hits for event in run), sum(e.saves.failed if e.saves else e.roll.hits for e in run)
    effect = f"{workings.hits(hits)} from {sum(event.roll.burst.dice for event in run)} dice"
    saves = "" if not hits else f", {unsaved} unsaved" if unsaved else ", saved"
    return f"{ADJECTIVES[run[0].unit.side]} {kind}, on {targets}: {effect}{saves}."


def _wrecks(run: list[events.BailedOut]) -> str:
    hits, unsaved = sum(len(event.saves.faces) for event in run), sum(event.saves.failed for event in run)
    caught = listed(short(event.unit) for event in run)
    return f"{caught} are caught in the wreck: {workings.hits(hits)}, {unsaved or 'none'} unsaved."


def _losses(run: list[events.Suffered]) -> str:
    parts = [f"{short(e.unit)} loses {e.lost}{' and is pinned' if e.morale and e.morale.failed else ''}" for e in run]
    return f"Casualties: {'; '.join(parts)}."


def _rallies(run: list[events.Rallied]) -> str:
    parts = []
    for failed, one, several in ((0, "recovers", "recover"), (1, "stays pinned", "stay pinned")):
        if names := [short(event.unit) for event in run if event.check.failed == failed]:
            parts.append(f"{listed(names)} {several if len(names) > 1 else one}")
    return f"Morale: {'; '.join(parts)}."


def _melees(run: list[events.Fought]) -> str:
    parts = []
    for event in run:
        pairs = zip(event.efforts, event.units, strict=True)
        (low, loser), (high, winner) = sorted((effort.total, short(tag)) for effort, tag in pairs)
        lost = f", {event.lost} lost" if event.lost else ""
        parts.append(f"{winner} {'beats' if event.lost else 'ties with'} {loser} ({high} to {low}{lost})")
    losers = " Losers fall back pinned." if any(event.lost for event in run) else ""
    return f"Melee: {'; '.join(parts)}.{losers}"


def _knock_outs(run: list[events.KnockedOut]) -> str:
    return f"Knocked out: {listed(event.unit.name for event in run)}."


def _initiative(run: list[Event]) -> str:
    return " ".join(map(narrate, run))


def _barrages(run: list[Event]) -> str:
    """Tell both sides' barrages together, so that a full panel cannot keep the enemy's and drop the reader's own."""
    return " ".join(map(narrate, run))


_FOLDS: dict[type[Event], Callable[[list[Any]], str]] = {
    events.InitiativeWon: _initiative,
    events.OrderOfPlay: _initiative,
    events.Marched: _marches,
    events.Charged: _charges,
    events.MissionFell: _barrages,
    events.Fired: _bursts,
    events.BailedOut: _wrecks,
    events.Suffered: _losses,
    events.Rallied: _rallies,
    events.Fought: _melees,
    events.KnockedOut: _knock_outs,
}


def summarise(happened: Sequence[Event]) -> list[Event]:
    """Fold each phase's events of one kind into the first of them. Moves, charges and shots go by side."""
    found = runs(happened, _is_alike, past=lambda first: not isinstance(first, events.PhaseBegan))
    return fold(found, lambda run: Headline(run) if isinstance(run[0], events.KnockedOut) else Digest(run))


def _is_alike(event: Event, first: Event) -> bool:
    wording = _FOLDS.get(type(event))
    return wording is not None and wording is _FOLDS.get(type(first)) and _side(event) == _side(first)


def _side(event: Event) -> str:
    if isinstance(event, events.Charged | events.Fired):
        return event.unit.side
    return event.side if isinstance(event, events.Marched) else ""
