"""A GM's rulings, as a game's log and a character's history tell them."""

from rules.core.records import Rescored
from rules.core.rulings import Corrected, Resealed, Rewound, Ruled, TakenBack, TimedOut
from views.narration import narrate
from views.text import clip, count


def _because(why: str) -> str:
    return f" ({why})" if why else ""


@narrate.register
def _ruled(event: Ruled) -> str:
    return f"A GM {event.act}."


@narrate.register
def _resealed(event: Resealed) -> str:
    return f"The dice are sealed afresh: their new secret's SHA-256 is {event.commitment}."


@narrate.register
def _timed_out(event: TimedOut) -> str:
    return f"{event.name}: no order in {count(event.hours, 'hour')}, so the bot makes the suggested move."


@narrate.register
def _corrected(event: Corrected) -> str:
    return f"A GM corrected {event.field}{_because(event.why)}: {clip(event.before, 150)} → {clip(event.after, 150)}."


@narrate.register
def _rewound(event: Rewound) -> str:
    game = event.title or f"the {event.scenario} game"
    return f"A GM rewound {game}{_because(event.why)}, which takes back what came of it."


@narrate.register
def _taken_back(event: TakenBack) -> str:
    return f"A GM took back a real table's result{_because(event.why)}, and what came of it."


@narrate.register
def _rescored(event: Rescored) -> str:
    return "Rescored after a change to the rules."
