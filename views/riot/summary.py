"""A crowd's many blows and falls, folded into lines that fit the panel."""

from collections.abc import Sequence

from msgspec import structs

from rules.core.events import Event, Weight
from rules.reaction.events import Brawled, Hurt, Reaction, Stalled, Test, Tested
from rules.reaction.figures import Status
from views.folding import Folded, runs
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


def fold_frays(events: Sequence[Event]) -> list[Event]:
    told: list[Event] = []
    for event in events:
        if isinstance(event, Tested) and event.test is Test.WANTING_TO_CHARGE:
            told += _hanging_back(event)
        elif not (isinstance(event, Stalled) and told[-1:] == [event]):
            told.append(event)
    found = runs(told, _joins_fray, past=lambda first: isinstance(first, Tested))
    # One blow and one fall read better as they are.
    return [line for run in found for line in (run if len(set(map(type, run))) == len(run) else [Fray(run)])]


def _joins_fray(event: Event, first: Event) -> bool:
    # Those who were shot down do not belong to the melee that follows.
    return isinstance(event, Brawled | Hurt) if isinstance(first, Brawled) else type(event) is type(first) is Hurt


def _hanging_back(test: Tested) -> list[Event]:
    """Tell only of those who did not charge, since the melee tells of the rest."""
    timid = [structs.replace(one, why="") for one in test.readings if one.reaction is not Reaction.CHARGE]
    return [structs.replace(test, readings=timid)] if timid else []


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
