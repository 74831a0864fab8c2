"""Works out the odds of an action that begins with a move, over every total that the movement dice can show."""

from functools import cache

from rules.core.geometry import Point
from rules.core.notation import Pool
from rules.core.odds import odds_of
from rules.core.routes import route
from rules.western import caught, pools
from rules.western.figures import Figure
from rules.western.herds import Herd
from rules.western.movement import move_dice, short_of, up_to_stampede, walk
from rules.western.state import Body, West

CLOSEST = 2
"""A man who moves and fires stops this many inches short of his target."""
_AVERAGE_DIE = 3.5

Stops = dict[Point, float]
"""The places where a move can end, each with its chance."""


@cache
def _totals(dice: int) -> dict[int, float]:
    odds = odds_of(Pool(dice, 6))
    return {total: float(odds.chance(total)) for total in odds.ways}


def firing_stops(figure: Figure, target: Body) -> Stops:
    """Find where a man who closes in may be when he fires. He can see his target, so the way is taken as straight."""
    goal = short_of(figure, target.at, CLOSEST)
    gap, stops = figure.at.distance(goal), Stops()
    for total, chance in _totals(move_dice(figure, firing=True)).items():
        at = figure.at.toward(goal, total) if total < gap else goal
        stops[at] = stops.get(at, 0) + chance
    return stops


def usual_stop(figure: Figure, target: Body) -> Point:
    """Return where an average roll takes a man who closes in."""
    inches = min(move_dice(figure, firing=True) * _AVERAGE_DIE, figure.at.distance(target.at) - CLOSEST)
    return figure.at.toward(target.at, max(0, inches))


def chance_on_the_move(state: West, figure: Figure, target: Body, each: float) -> float:
    """Return the chance that closing in and firing scores a hit that counts. Cover is judged from the usual stop."""
    pool = pools.pool(state, figure, target, "moving", usual_stop(figure, target))
    if pool is None:
        return 0
    bases: dict[int | None, float] = {}
    for at, chance in firing_stops(figure, target).items():
        base = pools.base_dice(figure.guns[0].kind, at.distance(target.at))
        bases[base] = bases.get(base, 0) + chance
    return sum(chance * pool._replace(base=base).chance(each) for base, chance in bases.items() if base is not None)


def stops_at_front(state: West, figure: Figure, herd: Herd) -> Stops:
    """Find the places at a stampede's front that he may reach in time to fire. Their chances need not add up to 1."""
    if caught.is_at_front(herd, figure.at):
        return {figure.at: 1}
    dice = 0 if figure.prone or state.is_in_stampede(figure.at) else move_dice(figure, firing=True)
    goal = caught.front_of(state, herd, figure)
    if not dice or figure.at.distance(goal) > dice * _AVERAGE_DIE + 1:
        return {}
    way = route(state.route_board, figure.at, state.free_spot(goal, figure))
    path, stops = up_to_stampede(state, list(way.points) if way else [figure.at]), Stops()
    for total, chance in _totals(dice).items():
        at = walk(path, [total / dice] * dice)[0][-1]
        if caught.is_at_front(herd, at):
            stops[at] = stops.get(at, 0) + chance
    return stops
