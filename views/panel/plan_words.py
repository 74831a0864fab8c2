"""Words for planned orders, and for the panel's note of what ran by plan."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.core.decisions import Option
from rules.core.events import Event
from rules.core.foresight import Wording
from rules.core.game import Game
from rules.core.plans import Hitch, Stop
from rules.core.records import PlanStopped, RanByPlan
from views.card import Markup
from views.markup import small
from views.narration import narrate
from views.presenter import presenter_for

STOPPED: dict[Hitch, str] = {
    Stop.NEW_ENEMY: "a new enemy is in sight",
    Stop.MAN_DOWN: "a man is down",
    Stop.TARGET_GONE: "its target is gone",
    "not possible": "the order is not possible now",
}
_ODDS = re.compile(r"\s*(\([^()]*%[^()]*\)|[:,·][^:,·]*%.*)")
_MOST_NAMED = 2


def wording(game: Game[Any]) -> Wording:
    """Return what words a game's orders for a plan: their labels, less the odds, which will not last."""

    def word(view: Any, option: Option) -> str:
        return _ODDS.sub("", presenter_for(game).label(view, option).text)

    return word


def by_plan(events: Sequence[Event]) -> list[Markup]:
    """Say which orders ran by plan, in a line for each seat, and why the last plan to stop did so."""
    ran: dict[str, Counter[str]] = {}
    for event in events:
        if isinstance(event, RanByPlan):
            ran.setdefault(event.name, Counter())[event.order] += 1
    lines = []
    for name, orders in ran.items():
        words = [order if times == 1 else f"{order} ×{times}" for order, times in orders.items()]
        more = f" (and {len(words) - _MOST_NAMED} more in Details)" if words[_MOST_NAMED:] else ""
        lines.append(f"By plan, {name}: {'; '.join(words[-_MOST_NAMED:])}{more}")
    lines += [narrate(event) for event in events[-1:] if isinstance(event, PlanStopped)]
    return [small(line) for line in lines]


@narrate.register
def _ran(event: RanByPlan) -> str:
    return f"By plan, {event.name}: {event.order}."


@narrate.register
def _stopped(event: PlanStopped) -> str:
    return f"{event.name}: a planned order has stopped, as {STOPPED[event.why or 'not possible']}."
