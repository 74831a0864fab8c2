"""Events in words. Each game registers its own: `@narrate.register` on a function that takes the event."""

from functools import singledispatch

from rules.core.events import Deed, Event, Lull, Moved, Stalemate, TurnBegan, TurnLimitNear
from rules.core.records import Conceded, Created, SeatCovered, SeatLeft, Undone
from rules.core.setbacks import CameToNothing, Diverted
from rules.core.tabletop import AtTable, Noted
from views.text import capital, count

_IN_VAIN = {
    "there already": "{name} is at {place} already, and stays put.",
    "no way": "{name} can find no way to {place}.",
    "hemmed in": "{name} is hemmed in, and gets no nearer to {place}.",
    "no cover": "{name} can reach no cover.",
    "unable": "{name} is in no state to carry out the order.",
    "gone": "{name} stops: {target} is out of the fight.",
    "out of sight": "{name} cannot see {target} any more.",
    "out of reach": "{name} cannot reach {target}.",
}
_OBSTACLES = {
    "taken": "{} is taken",
    "no room": "there is no room at {}",
    "out of bounds": "{} is out of bounds",
    "out of reach": "{} is out of reach",
}


@singledispatch
def narrate(event: Event) -> str:
    """Word an event as one line of plain text, with its dice."""
    raise NotImplementedError(f"no wording for {type(event).__name__}")


def history_line(deed: Deed) -> str:
    """Word a line of a character's history, under its scenario's title if that is a GM's own."""
    words = narrate(deed)
    return words if deed.own_scenario in words else f"{deed.own_scenario.rstrip('.')}: {words}"


@singledispatch
def working(event: Event) -> str:
    """Return what Details adds to the line: each modifier, and the number that was needed."""
    return ""


@narrate.register
def _turn_began(event: TurnBegan) -> str:
    return f"Turn {event.turn}."


@narrate.register
def _moved(event: Moved) -> str:
    return f"{event.name} moves from {event.path[0].square} to {event.path[-1].square}."


@narrate.register
def _came_to_nothing(event: CameToNothing) -> str:
    words = {"name": event.name, "place": event.target or "the spot", "target": event.target or "the target"}
    return capital(_IN_VAIN[event.why].format(**words))


@narrate.register
def _diverted(event: Diverted) -> str:
    obstacle = _OBSTACLES[event.why].format(event.wanted.square)
    return f"{capital(obstacle)}, so {event.name} goes to {event.instead.square} instead."


@narrate.register
def _lull(event: Lull) -> str:
    return f"Ten turns with no attack and no progress: {count(event.turns_left, 'more turn')} like that is a draw."


@narrate.register
def _turn_limit_near(event: TurnLimitNear) -> str:
    return f"Time is running out: if nobody has won by the end of turn {event.last_turn}, the game is a draw."


@narrate.register
def _stalemate(event: Stalemate) -> str:
    if event.why == "lull":
        return f"The game stops here: {event.turns} turns in a row had no attack and no progress."
    return f"The game stops here: it has reached the limit of {event.turns} turns."


@narrate.register
def _created(event: Created) -> str:
    return "Entered the campaign."


@narrate.register
def _noted(event: Noted) -> str:
    return event.text


@narrate.register
def _at_table(event: AtTable) -> str:
    return f"Played at a real table: {event.title}."


@narrate.register
def _undone(event: Undone) -> str:
    return f"{event.name}: the last order is taken back."


@narrate.register
def _conceded(event: Conceded) -> str:
    return f"{event.name}: the game is conceded."


@narrate.register
def _seat_covered(event: SeatCovered) -> str:
    return {
        "bot": f"{event.name}: the player is absent, so the bot gives the orders.",
        "stand-in": f"{event.name}: the player is away, and his stand-in takes over.",
        "player": f"{event.name}: the stand-in hands the seat back.",
    }[event.by]


@narrate.register
def _seat_left(event: SeatLeft) -> str:
    return f"{event.name}: the bot takes over."
