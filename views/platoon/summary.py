"""Folds a phase's many small events into a line or two, so that a whole turn fits on the panel."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from rules.core.events import Event, Weight
from rules.platoon import events
from rules.platoon.forces import ADJECTIVES
from rules.platoon.words import Phase
from views.narration import narrate
from views.platoon import workings
from views.platoon.terms import phase_name, short
from views.platoon.wording import march_phrase
from views.text import listed


class Digest(Event):
    """Several events as one line. It is shown on the panel, and never stored."""

    text: str


class Headline(Digest):
    weight = Weight.NEWS


@narrate.register
def _digest(event: Digest) -> str:
    return event.text


def _marches(run: list[events.Marched]) -> Event:
    alike = defaultdict(list)
    for event in run:
        alike[event.verb, event.goal].append(event)
    parts = [f"{listed(e.platoon for e in same)} {march_phrase(same[0], len(same))}" for same in alike.values()]
    return Digest(f"{ADJECTIVES[run[0].side]} moves: {'; '.join(parts)}.")


def _charges(run: list[events.Charged]) -> Event:
    phrases = {
        "locked": "{} locks with {}",
        "withdrew": "{} drives off {}",
        "stopped": "{} is stopped by {}",
        "balked": "{} balks",
    }
    parts = [phrases[event.result].format(event.unit.label, short(event.target)) for event in run]
    return Digest(f"{ADJECTIVES[run[0].unit.side]} charges: {'; '.join(parts)}.")


def _bursts(run: list[events.Fired]) -> Event:
    kind = "fire at the chargers" if run[0].phase is Phase.MOVEMENT else phase_name(run[0].phase)
    targets = listed(dict.fromkeys(short(event.target) for event in run))
    hits, unsaved = sum(event.roll.hits for event in run), sum(e.saves.failed if e.saves else e.roll.hits for e in run)
    effect = f"{workings.hits(hits)} from {sum(event.roll.burst.dice for event in run)} dice"
    saves = "" if not hits else f", {unsaved} unsaved" if unsaved else ", saved"
    return Digest(f"{ADJECTIVES[run[0].unit.side]} {kind}, on {targets}: {effect}{saves}.")


def _wrecks(run: list[events.BailedOut]) -> Event:
    hits, unsaved = sum(len(event.saves.faces) for event in run), sum(event.saves.failed for event in run)
    caught = listed(short(event.unit) for event in run)
    return Digest(f"{caught} are caught in the wreck: {workings.hits(hits)}, {unsaved or 'none'} unsaved.")


def _losses(run: list[events.Suffered]) -> Event:
    parts = [f"{short(e.unit)} loses {e.lost}{' and is pinned' if e.morale and e.morale.failed else ''}" for e in run]
    return Digest(f"Casualties: {'; '.join(parts)}.")


def _rallies(run: list[events.Rallied]) -> Event:
    parts = []
    for failed, one, several in ((0, "recovers", "recover"), (1, "stays pinned", "stay pinned")):
        if names := [short(event.unit) for event in run if event.check.failed == failed]:
            parts.append(f"{listed(names)} {several if len(names) > 1 else one}")
    return Digest(f"Morale: {'; '.join(parts)}.")


def _melees(run: list[events.Fought]) -> Event:
    parts = []
    for event in run:
        pairs = zip(event.efforts, event.units, strict=True)
        (low, loser), (high, winner) = sorted((effort.total, short(tag)) for effort, tag in pairs)
        parts.append(f"{winner} {'beats' if event.lost else 'ties with'} {loser} ({high} to {low})")
    losers = " Losers drop figures and fall back pinned." if any(event.lost for event in run) else ""
    return Digest(f"Melee: {'; '.join(parts)}.{losers}")


def _knock_outs(run: list[events.KnockedOut]) -> Event:
    return Headline(f"Knocked out: {listed(event.unit.name for event in run)}.")


def _initiative(run: list[Event]) -> Event:
    return Digest(" ".join(map(narrate, run)))


_FOLDS: dict[type[Event], Callable[[list[Any]], Event]] = {
    events.InitiativeWon: _initiative,
    events.OrderOfPlay: _initiative,
    events.Marched: _marches,
    events.Charged: _charges,
    events.Fired: _bursts,
    events.BailedOut: _wrecks,
    events.Suffered: _losses,
    events.Rallied: _rallies,
    events.Fought: _melees,
    events.KnockedOut: _knock_outs,
}


def summarise(happened: Sequence[Event]) -> list[Event]:
    """Fold each phase's events of one kind into the first of them. Moves, charges and shots go by side."""
    runs: dict[object, list[Event]] = {}
    phase = 0
    for number, event in enumerate(happened):
        if isinstance(event, events.PhaseBegan):
            phase += 1
        fold = _FOLDS.get(type(event))
        side = event.unit.side if isinstance(event, events.Charged | events.Fired) else ""
        side = event.side if isinstance(event, events.Marched) else side
        runs.setdefault((phase, fold, side) if fold else number, []).append(event)
    return [_FOLDS[type(run[0])](run) if run[1:] else run[0] for run in runs.values()]
