"""Who stands at each gate, which crowds will reach it, and the dice of the push."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rules.core.routes import Route, route
from rules.core.terrain import Feature
from rules.reaction.fight import board_for
from rules.reaction.figures import Figure, Vehicle, nearest
from rules.reaction.melee import chance_of_more
from rules.reaction.values import DICE
from rules.riot.sides import POLICE
from rules.riot.siege import Crowd
from rules.riot.state import Riot
from rules.riot.street import Gate
from rules.riot.values import PUSH, WAVES


def members_of(riot: Riot, crowd: Crowd) -> list[Figure]:
    return [one for one in map(riot.figure, crowd.members) if one.in_fight]


def crowds_of(riot: Riot) -> list[Crowd]:
    """List the crowds that have anyone left in them."""
    return [crowd for crowd in riot.siege.crowds if members_of(riot, crowd)] if riot.siege else []


def crowd_called(riot: Riot, letter: str) -> Crowd:
    return next(crowd for crowd in crowds_of(riot) if crowd.letter == letter)


def ringleader_of(riot: Riot, crowd: Crowd) -> Figure | None:
    return next((one for one in members_of(riot, crowd) if one.id == crowd.ringleader), None)


def is_reeling(riot: Riot, crowd: Crowd) -> bool:
    return any(id in riot.gassed for id in crowd.members)


def way_to_gate(riot: Riot, crowd: Crowd, gate: Gate) -> Route | None:
    """Find the way to a gate from the member who is nearest to it."""
    plan, start = riot.map, nearest(gate.front, members_of(riot, crowd)).at
    # With the line walled up, no crowd takes a short cut out of one gate and in at the next.
    closed = board_for(plan.size, (*plan.features, Feature("wall", riot.street.tape.points, width=0.1)), plan.ground)
    return route(closed, start, gate.front) or route(riot.board(), start, gate.front)


def walk_to(riot: Riot, crowd: Crowd, gate: Gate) -> float:
    way = way_to_gate(riot, crowd, gate)
    return way.cost if way else float("inf")


def arrives(riot: Riot, crowd: Crowd) -> bool:
    """Say whether a crowd will be at its gate by the end of this turn."""
    return not is_reeling(riot, crowd) and walk_to(riot, crowd, riot.street.gates[crowd.gate]) <= WAVES().move


def gate_of(riot: Riot, piece: Figure | Vehicle) -> Gate | None:
    """Return the gate that an officer or a cruiser is guarding, if any."""
    gate = min(riot.street.gates, key=lambda gate: gate.at.distance(piece.at))
    return gate if gate.at.distance(piece.at) <= PUSH().guard else None


def guards(riot: Riot, gate: Gate) -> list[Figure]:
    able = [one for one in riot.fighters(POLICE) if one.is_ready and one.id not in riot.gassed]
    return [one for one in able if gate_of(riot, one) == gate]


def line_dice(riot: Riot, gate: Gate, bracing: Sequence[Figure] = ()) -> int:
    """Count the dice of the line at a gate, as they would be if these officers braced too."""
    assert riot.siege is not None
    if not (officers := guards(riot, gate)):
        return 0
    push, braced = PUSH(), {*riot.siege.braced, *(one.id for one in bracing)}
    cars = sum(gate_of(riot, car) == gate for car in riot.vehicles if not car.gone)
    own = sum(push.officer + push.shield * one.shield + push.braced * (one.id in braced) for one in officers)
    return own + push.cruiser * cars


def crowd_dice(riot: Riot, gate: Gate, crowds: Sequence[Crowd]) -> int:
    push, heads = PUSH(), sum(len(members_of(riot, crowd)) for crowd in crowds)
    leaders = sum(ringleader_of(riot, crowd) is not None for crowd in crowds)
    anger = max((crowd.anger for crowd in crowds), default=0)
    return min(heads, round(gate.width * push.per_inch)) + push.ringleader * leaders + push.mood * anger


class Forecast(NamedTuple):
    """A push as it stands."""

    heads: int
    crowd: int
    line: int
    """The dice of the crowds and of the line."""

    @property
    def holds(self) -> float:
        return 1 - chance_of_more(self.crowd, self.line, DICE().success) if self.line else float(not self.heads)

    @property
    def through(self) -> float:
        """Work out how many get through on average."""
        return _mean_margin(self, DICE().success) if self.line else self.heads


def forecast(riot: Riot, gate: Gate, crowds: Sequence[Crowd], bracing: Sequence[Figure] = ()) -> Forecast:
    heads = sum(len(members_of(riot, crowd)) for crowd in crowds)
    return Forecast(heads, crowd_dice(riot, gate, crowds), line_dice(riot, gate, bracing))


def bound_for(riot: Riot, gate: Gate) -> list[Crowd]:
    return [crowd for crowd in crowds_of(riot) if crowd.gate == gate.number]


def due_at(riot: Riot, gate: Gate) -> list[Crowd]:
    """List the crowds that will push at a gate this turn."""
    return [crowd for crowd in bound_for(riot, gate) if arrives(riot, crowd)]


@lru_cache(maxsize=1024)
def _mean_margin(push: Forecast, success: int) -> float:
    theirs, ours = (
        [comb(pool, n) * (success / 6) ** n * (1 - success / 6) ** (pool - n) for n in range(pool + 1)]
        for pool in (push.crowd, push.line)
    )
    return sum(a * b * min(push.heads, m - n) for m, a in enumerate(theirs) for n, b in enumerate(ours[:m]))
