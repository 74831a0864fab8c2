"""Who sees whom, who is in cover, and who stands together."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.core.board import known_cover, known_sight
from rules.core.geometry import Point
from rules.reaction.fight import Fight
from rules.reaction.figures import Figure, Status, nearest
from rules.reaction.values import GROUPS

_CROUCHED = (Status.DUCKED, Status.HUNKERED)


def sees(fight: Fight, at: Point, place: Point) -> bool:
    return (fight.sight_limit is None or dist(at, place) <= fight.sight_limit) and known_sight(fight.board(), at, place)


def seen_from(fight: Fight, at: Point, others: Iterable[Figure]) -> list[Figure]:
    """List those who have a line of sight to a place, even if they are keeping their heads down."""
    board, limit = fight.board(), fight.sight_limit
    return [one for one in others if (limit is None or dist(at, one.at) <= limit) and known_sight(board, at, one.at)]


def is_covered(fight: Fight, at: Point, threat: Point) -> bool:
    return bool(known_cover(fight.board(), at, threat, fight.props()))


def in_cover(fight: Fight, target: Figure, threat: Point) -> bool:
    if target.vehicle is not None:
        return not target.running_board
    return target.shield or is_covered(fight, target.at, threat)


def in_view(fight: Fight, at: Point, others: Sequence[Figure]) -> list[Figure]:
    """List those who can be seen from a place."""
    return [other for other in seen_from(fight, at, others) if not _is_hidden_behind_cover(fight, other, at)]


def _is_hidden_behind_cover(fight: Fight, figure: Figure, threat: Point) -> bool:
    if figure.status not in _CROUCHED:
        return False
    return not figure.running_board if figure.vehicle is not None else is_covered(fight, figure.at, threat)


def threat_to(fight: Fight, figure: Figure) -> Figure | None:
    """Return the nearest enemy who can see a figure."""
    watchers = seen_from(fight, figure.at, fight.enemies(figure))
    return nearest(figure.at, watchers) if watchers else None


def friends_near(fight: Fight, figure: Figure, inches: float) -> list[Figure]:
    """List a figure's friends who are still in the fight, within so many inches and in sight."""
    near = [o for o in fight.fighters(figure.side) if o is not figure and dist(o.at, figure.at) <= inches]
    return seen_from(fight, figure.at, near) if near else []


def groups(fight: Fight, figures: Iterable[Figure]) -> list[list[Figure]]:
    """Sort figures into groups: chains of friends, each close to the next and in sight."""
    left, found, within = list(figures), [], GROUPS().within
    while left:
        group = [left.pop(0)]
        for member in group:
            near = [o for o in left if o.side == member.side and _is_close(fight, member, o, within)]
            if near:
                joined = {other.id for other in seen_from(fight, member.at, near)}
                group += [other for other in near if other.id in joined]
                left = [other for other in left if other.id not in joined]
        found.append(sorted(group, key=lambda member: member.id))
    return found


def _is_close(fight: Fight, one: Figure, other: Figure, within: float) -> bool:
    if one.vehicle is None or other.vehicle is None:
        return dist(one.at, other.at) <= within
    first, second = fight.vehicle(one.vehicle), fight.vehicle(other.vehicle)
    return first is second or bool(first.prop.shape.distance(second.prop.shape) <= within)
