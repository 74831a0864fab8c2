"""A scenario's timed events, objectives and rewards, as a game's log and a character's history tell them."""

from rules.catalog import careers
from rules.core.objectives import ObjectiveMet, ObjectiveSet
from rules.core.rewards import Rewarded
from rules.core.timetable import Announced, Reinforced, TurnLimitSet
from views.narration import narrate
from views.text import listed


@narrate.register
def _turn_limit_set(event: TurnLimitSet) -> str:
    return f"The game stops after turn {event.last_turn}."


@narrate.register
def _announced(event: Announced) -> str:
    return event.news


@narrate.register
def _reinforced(event: Reinforced) -> str:
    return f"{listed(event.names)} {'joins' if len(event.names) == 1 else 'join'} in at {event.at.square}."


@narrate.register
def _objective_set(event: ObjectiveSet) -> str:
    whose = f" ({event.side})" if event.side else ""
    terms = [
        event.text.rstrip("."),
        event.square and f"at {event.square}",
        event.by_turn and f"by turn {event.by_turn}",
    ]
    return f"Objective{whose}: {', '.join(term for term in terms if term)}."


@narrate.register
def _objective_met(event: ObjectiveMet) -> str:
    return f"Objective met ({event.side}): {event.text.rstrip('.')}."


@narrate.register
def _rewarded(event: Rewarded) -> str:
    paid = f", which pays {careers()[event.career].money_wording.format(event.money)}" if event.money else ""
    return f"Reward: {event.reason.rstrip('.')}{paid}."
