"""A crowd's many blows and falls, folded into lines that fit the panel."""

from collections.abc import Sequence

from msgspec import structs

from rules.core.events import Event, Weight
from rules.reaction.events import Began, Brawled, Hurt, Reaction, Stalled, Test, Tested
from rules.reaction.figures import Status
from rules.riot.events import MobTested
from views.folding import Folded, fold, runs
from views.narration import narrate
from views.reaction.wording import they
from views.text import count

_FALLS = {
    Status.DEAD: ("is killed", "are killed"),
    Status.OUT: ("is out of the fight", "are out of the fight"),
    Status.STUNNED: ("is stunned", "are stunned"),
}


class Fray(Folded[Brawled | Hurt]):
    weight = Weight.NEWS


class HungBack(Tested):
    """A test to charge, without those who passed it."""


class Onset(Folded[Event]):
    """An order, with the charge or the melee that came of it."""

    weight = Weight.NEWS


def fold_frays(events: Sequence[Event]) -> list[Event]:
    told: list[Event] = []
    for event in events:
        if isinstance(event, Tested) and event.test is Test.WANTING_TO_CHARGE:
            told += _hanging_back(event)
        elif not (isinstance(event, Stalled) and told[-1:] == [event]) and not _changes_nothing(event):
            told.append(event)
    found = runs(told, _joins_fray, past=lambda first: isinstance(first, Tested))
    # One blow and one fall read better as they are.
    lines = [line for run in found for line in (run if len(set(map(type, run))) == len(run) else [Fray(run)])]
    # As one line, a charge cannot be kept on a crowded panel while its outcome is cut.
    return fold(runs(lines, _joins_onset), Onset)


def _changes_nothing(event: Event) -> bool:
    """Say whether this is a Rep test that left the mob as it was, in a turn with no gas and no first killing."""
    if not isinstance(event, MobTested):
        return False
    roll, pressure = event.reckoning, event.reckoning.pressure
    return roll.rep == pressure.rep and not (roll.new_agitator or pressure.gassed or pressure.first_death)


def _joins_onset(event: Event, first: Event) -> bool:
    is_nerve = isinstance(event, Tested) and event.test is Test.WANTING_TO_CHARGE
    return isinstance(first, Began) and (is_nerve or isinstance(event, Fray | Brawled | Hurt))


def _joins_fray(event: Event, first: Event) -> bool:
    # Those who were shot down do not belong to the melee that follows.
    return isinstance(event, Brawled | Hurt) if isinstance(first, Brawled) else type(event) is type(first) is Hurt


def _hanging_back(test: Tested) -> list[Event]:
    """Tell only of those who did not charge, since the melee tells of the rest."""
    timid = [structs.replace(one, why="") for one in test.readings if one.reaction is not Reaction.CHARGE]
    return [HungBack(test.test, test.faces, timid)] if timid else []


@narrate.register
def _onset(event: Onset) -> str:
    return " ".join(map(narrate, event.parts))


@narrate.register
def _fray(event: Fray) -> str:
    fights = [part for part in event.parts if isinstance(part, Brawled)]
    last = {part.name: part.result for part in event.parts if isinstance(part, Hurt)}
    fallen = {status: [name for name, result in last.items() if result is status] for status in _FALLS}
    results = [they(names, *_FALLS[status]) for status, names in fallen.items() if names]
    if level := sum(fight.successes[0] == fight.successes[1] for fight in fights):
        results.append(count(level, "pair stays locked", "pairs stay locked"))
    lead = f"Hand to hand, {count(len(fights), 'fight')}: " if fights else ""
    return f"{lead}{'; '.join(results) or 'nobody falls'}."
