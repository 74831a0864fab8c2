"""An active group's move, which the enemy may interrupt."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.routes import Route
from rules.reaction.aiming import can_shoot, reach
from rules.reaction.fight import FIRE, F, Fight
from rules.reaction.figures import Figure
from rules.reaction.movement import allowance, fast_moves, follow, walk, way_to
from rules.reaction.shooting import fire_at_will, in_sight
from rules.reaction.sight import sees

_LOOK_EVERY = 3
"""The enemy gets a look at a mover every so many inches of his path."""


class _Leg(NamedTuple):
    mover: Figure
    goal: Point
    way: Route
    inches: float


def advance(play: Play[F], goals: Sequence[tuple[Figure, Point]], fast: bool | None = None) -> dict[int, float]:
    """Move figures toward their goals, fast if they need to be unless `fast` says.

    Returns the inches left over to each who arrived, by id.
    """
    fight = play.state
    ways = [(one, goal, way) for one, goal in goals if (way := way_to(fight, one, goal))]
    if not ways:
        return {}
    movers = [one for one, _, _ in ways]
    needs = [way.cost > allowance(fight, one) if fast is None else fast for one, _, way in ways]
    rolled = iter(fast_moves(play, [m for m, need in zip(movers, needs, strict=True) if need]) if any(needs) else ())
    legs = []
    for (one, goal, way), need in zip(ways, needs, strict=True):
        legs.append(_Leg(one, goal, way, allowance(fight, one, next(rolled) if need else None)))
        one.fast = need
    fight.before_move(play, [(leg.mover, leg.way.walk(leg.inches)) for leg in legs])
    watchers, stops = _sightings(fight, legs)
    for leg in legs:
        follow(play, leg.mover, leg.way.walk(stops.get(leg.mover.id, leg.inches)))
    if watchers:
        in_sight(play, watchers, [one for one in movers if one.id in stops])
    for leg in legs:
        if leg.mover.is_ready and (stop := stops.get(leg.mover.id, leg.inches)) < min(leg.inches, leg.way.cost):
            # The first part may have stopped short of a door that it could not pay for.
            rest = way_to(fight, leg.mover, leg.goal)
            spent = min(stop, leg.way.cost - rest.cost) if rest else stop
            walk(play, leg.mover, leg.goal, leg.inches - spent)
    fight.after_move(play, movers)
    return {
        leg.mover.id: leg.inches - leg.way.cost for leg in legs if leg.mover.is_ready and leg.way.cost <= leg.inches
    }


def _sightings(fight: Fight, legs: Sequence[_Leg]) -> tuple[list[Figure], dict[int, float]]:
    """Find the enemies who newly see a mover, and how far each such mover has gone by then."""
    legs = [leg for leg in legs if not leg.mover.hidden]
    enemies = [o for o in fight.figures if legs and fight.is_hostile(o, legs[0].mover) and can_shoot(o)]
    if not enemies:
        return [], {}
    looks = [(leg.mover.id, _looks(leg)) for leg in legs]
    watchers: dict[int, Figure] = {}
    stops: dict[int, float] = {}
    for enemy in enemies:
        far = reach(fight, enemy)
        for id, ((_, start), *later) in looks:
            if sees(fight, enemy.at, start):
                continue
            for inches, at in later:
                if at.distance(enemy.at) <= far and sees(fight, enemy.at, at):
                    watchers[enemy.id] = enemy
                    stops[id] = min(stops.get(id, inches), inches)
                    break
    return list(watchers.values()), stops


def _looks(leg: _Leg) -> list[tuple[float, Point]]:
    """List how far a mover has gone at each look, and where he is. The first is where he starts."""
    whole = min(leg.inches, leg.way.cost)
    return [(inches, leg.way.walk(inches)[-1]) for inches in (0, *range(_LOOK_EVERY, int(whole), _LOOK_EVERY), whole)]


def covering_fire(play: Play[F], crew: Sequence[Figure]) -> None:
    """Fire the shot that goes with a move, for those whose standing order allows it."""
    fire_at_will(play, [one for one in crew if FIRE.of(play.state, one.seat) == "on-the-move"])
