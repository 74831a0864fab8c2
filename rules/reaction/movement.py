"""Moving figures, with none of the enemy's reactions. `advance` adds those."""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from rules.core.board import BASE
from rules.core.dice import passed
from rules.core.events import Moved
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.routes import Route, TerrainCosts, route
from rules.core.spots import vacant
from rules.reaction.events import Departed, Hurried
from rules.reaction.fight import F, Fight, rolling_for, tell_of
from rules.reaction.figures import Exit, Figure, Status
from rules.reaction.sight import is_covered, sees
from rules.reaction.values import FAST_MOVE, MOVE

Path = tuple[Point, ...]
CONTACT = BASE + 0.6
"""Figures whose centres are this close are in contact. There is a little slack for a crowded spot."""
_MOST_SPOTS = 28


def way_to(fight: Fight, figure: Figure, goal: Point) -> Route | None:
    move = MOVE()
    props = fight.props()
    if figure.vehicle is not None:
        props = tuple(prop for prop in props if prop is not fight.vehicle(figure.vehicle).prop)
    costs, whole = TerrainCosts(move.opening, move.opening, move.woods), None
    for start, end in pairwise([figure.at, *fight.detour(figure, goal), goal]):
        if (part := route(fight.board(), start, end, costs, props)) is None:
            return None
        whole = whole.then(part) if whole else part
    return whole


def allowance(fight: Fight, figure: Figure, inches: float | None = None) -> float:
    """Return what is left of a move, a normal one unless given, after getting up, getting out or carrying."""
    move = MOVE()
    inches = fight.pace(figure) if inches is None else inches
    if figure.prone:
        inches *= 1 - move.standing
    if figure.carrying is not None:
        inches *= move.carrying
    return max(0, inches - (move.opening if figure.vehicle is not None else 0))


def fast_moves(play: Play[F], group: Sequence[Figure]) -> list[float]:
    """Roll once for a group, and return how far each member may go."""
    with rolling_for(play, group):
        faces = play.dice.roll(2, rule="reaction.move")
    inches = [FAST_MOVE[passed(faces, one.rep)] * play.state.pace(one) / MOVE().normal for one in group]
    for hidden in (False, True):
        if part := [(one, far) for one, far in zip(group, inches, strict=True) if one.hidden is hidden]:
            tell_of(play, part[0][0], Hurried(faces, [(one.name, far) for one, far in part]))
    return inches


def place(fight: Fight, figure: Figure, at: Point) -> None:
    figure.at = at
    if figure.carrying is not None:
        fight.figure(figure.carrying).at = at


def dismount(fight: Fight, figure: Figure) -> None:
    if figure.vehicle is not None and (vehicle := fight.vehicle(figure.vehicle)).driver == figure.id:
        vehicle.driver, vehicle.running = None, False
    figure.vehicle, figure.running_board = None, False


def follow(play: Play[F], figure: Figure, path: Path) -> None:
    """Walk a path, and stop at the nearest place to its end that has room."""
    fight = play.state
    dismount(fight, figure)
    unlock(fight, figure)
    figure.prone = False
    start, end = figure.at, fight.free_spot(path[-1], figure)
    if end != start:
        place(fight, figure, end)
        tell_of(play, figure, Moved(figure.name, figure.side, (start, *path[1:-1], end)))


def walk(play: Play[F], figure: Figure, goal: Point, inches: float) -> bool:
    """Move at most so many inches toward a goal, and say whether the figure arrived."""
    if (way := way_to(play.state, figure, goal)) is None:
        return False
    follow(play, figure, way.walk(inches))
    return way.cost <= inches + 1e-6


def unlock(fight: Fight, figure: Figure) -> None:
    if figure.locked is not None:
        opponent, figure.locked = fight.figure(figure.locked), None
        if opponent.locked == figure.id:
            opponent.locked = None


def beside(figure: Figure, other: Figure) -> Point:
    """Return where a figure must head to touch another, which is where it stands if they already touch."""
    return figure.at if figure.at.distance(other.at) <= CONTACT else other.at


def way_out(fight: Fight, figure: Figure, threat: Point | None = None) -> Point:
    """Find the nearest place to leave the table, preferring one away from a threat."""
    return min(
        fight.ways_out(figure), key=lambda at: figure.at.distance(at) - (threat.distance(at) / 2 if threat else 0)
    )


def leave(play: Play[F], figures: Sequence[Figure], how: Exit = Exit.LEFT) -> None:
    """Take figures off the table, with any casualties that they carry."""
    fight = play.state
    going = {one.id: one for one in figures}
    going |= {one.carrying: fight.figure(one.carrying) for one in figures if one.carrying is not None}
    for figure in going.values():
        unlock(fight, figure)
        figure.exit = how
    living = [one.name for one in going.values() if one.status is not Status.DEAD]
    if living and how in (Exit.LEFT, Exit.RAN):
        tell_of(play, figures[0], Departed(living, how is Exit.RAN))


def shelter(
    fight: Fight, figure: Figure, threat: Point, within: float, *, firing: bool = False, taken: Iterable[Point] = ()
) -> Point | None:
    """Find the nearest free place that is safe from a threat. With `firing`, it must be in cover and see the threat."""
    board, others = fight.board(), [o.at for o in fight.figures if o.exit is None and o is not figure]
    others = [at for at in (*others, *taken) if at.distance(figure.at) <= within + BASE]
    near = board.cover_spots(figure.at, within, fight.props())
    for spot in islice(vacant(near, others), _MOST_SPOTS):
        is_good = is_covered(fight, spot, threat) if sees(fight, threat, spot) else not firing
        if is_good and (way := way_to(fight, figure, spot)) and way.cost <= within:
            return spot
    return None
