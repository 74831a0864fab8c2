"""Walking, running, charging and carrying."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import dist

from rules.core.board import BASE
from rules.core.events import Moved
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.routes import Route, route
from rules.core.setbacks import Obstacle
from rules.gangwar import armoury
from rules.gangwar.state import Fighter, War

Path = tuple[Point, ...]


def pace(fighter: Fighter) -> int:
    return fighter.card.move + armoury.bonus(fighter.card.gear, "move")


def find_route(war: War, start: Point, goal: Point) -> Route | None:
    """Find a route on the bare map. Gangs place only low cover, which bars nobody, so games can share routes."""
    return _find_route(war.map.board(), start, goal)


_find_route = lru_cache(maxsize=256)(route)
"""Routes are cached because a charge is measured for its option, and again as it is made."""


def has_room(war: War, fighter: Fighter, at: Point) -> bool:
    """Say whether the fighter can stand there. A fallen fighter is not in his way."""
    apart = BASE - 0.03
    for other in war.fighters:
        if dist(other.at, at) < apart and other.is_up and other is not fighter:
            return False
    return war.board.can_stand(at)


def obstacle_at(war: War, at: Point) -> Obstacle:
    """Say why a figure that was sent there must stand somewhere else."""
    return "taken" if war.board.can_stand(at) else "no room"


def path_along(war: War, fighter: Fighter, road: Route | None, inches: float) -> Path:
    """Return as much of a route as one move covers, stopping short where there is no room."""
    paths = road.shorter_walks(inches) if road else ()
    return next((path for path in paths if has_room(war, fighter, path[-1])), (fighter.at,))


def path_toward(war: War, fighter: Fighter, goal: Point, inches: float) -> Path:
    return path_along(war, fighter, find_route(war, fighter.at, goal), inches)


def shelters(war: War, fighter: Fighter, near: Point, within: float, inches: float, threat: Point) -> Iterator[Path]:
    """Yield straight moves into cover from a threat, starting with those that end nearest to `near`."""
    board = war.board
    spots = (spot for spot in board.cover_spots(near, within) if dist(fighter.at, spot) <= inches)
    for spot in islice(spots, 8):
        if board.cover(spot, threat) and board.is_clear(fighter.at, spot) and has_room(war, fighter, spot):
            yield fighter.at, spot


def charge_path(war: War, fighter: Fighter, target: Fighter) -> Path | None:
    """Return the way into base contact, or None if a charge does not reach."""
    reach = 2 * pace(fighter)
    if (distance := fighter.at.distance(target.at)) <= BASE + 0.05:
        return (fighter.at,)
    if distance > reach + BASE:
        return None
    for turn in (0, 60, -60, 120, -120, 180):
        spot = target.at.step(target.at.bearing(fighter.at) + turn, BASE)
        if has_room(war, fighter, spot) and (road := find_route(war, fighter.at, spot)) and road.cost <= reach + 0.01:
            return road.points
    return None


def move(play: Play[War], fighter: Fighter, path: Path) -> bool:
    """Move a fighter and any body that he carries, and return whether he went anywhere."""
    if path[-1] == fighter.at:
        return False
    fighter.at = path[-1]
    if play.state.carrier_id == fighter.id and (body := play.state.quarry):
        body.at = fighter.at
        play.progress()
    play.tell(Moved(fighter.card.name, fighter.side, path))
    return True
