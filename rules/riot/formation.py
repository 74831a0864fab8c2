"""The mob's ranks."""

from collections.abc import Sequence
from itertools import islice
from math import ceil, cos, dist, radians, sin

from rules.core.board import BASE
from rules.core.geometry import Point
from rules.reaction.figures import Figure
from rules.riot.state import Riot
from rules.riot.values import FORMATION

GAP = 1.4
"""The inches from one member to the next, across a rank or down a file."""
_SPARE = 3
"""Extra files on each flank, and ranks behind, for when something is in the way."""
_MOST_NUDGES = 12


def frontage(count: int) -> int:
    formation = FORMATION()
    return max(1, min(count // max(formation.ranks, formation.one_in), formation.abreast))


def lead(count: int) -> float:
    """Work out how far the front rank stands ahead of the formation's middle."""
    width = frontage(count)
    return GAP * sum(place // width for place in range(count)) / count


def offset(origin: Point, bearing: float, at: Point) -> tuple[float, float]:
    """Return how far `at` is ahead of `origin` along a bearing, and how far to its right."""
    east, north, angle = at.x - origin.x, origin.y - at.y, radians(bearing)
    return east * sin(angle) + north * cos(angle), east * cos(angle) - north * sin(angle)


def form_up(riot: Riot, members: Sequence[Figure], front: Point, bearing: float) -> bool:
    """Stand a group in ranks, the armed in front. Return False, and move nobody, if there is no room."""
    ids = {member.id for member in members}
    others = [figure.at for figure in riot.figures if figure.on_table and figure.id not in ids and not figure.is_down]
    # With its back to a wall or the table's edge, a formation finds room only further forward.
    tries = (_ranks(riot, len(members), front.step(bearing, GAP * n), bearing, others) for n in range(_MOST_NUDGES))
    if (ranks := next(filter(None, tries), None)) is None:
        return False
    queue = iter(sorted(members, key=lambda one: (not one.weapon, -offset(front, bearing, one.at)[0], one.id)))
    for rank in ranks:
        standing = sorted(islice(queue, len(rank)), key=lambda one: offset(front, bearing, one.at)[1])
        for member, spot in zip(standing, rank, strict=True):
            member.at, member.prone = spot, False
    return True


def _ranks(riot: Riot, count: int, front: Point, bearing: float, others: list[Point]) -> list[list[Point]] | None:
    """Find each rank's places from left to right, avoiding cars, corners and people."""
    board, props, width = riot.board(), riot.props(), frontage(count)

    def has_room(spot: Point) -> bool:
        is_free = board.edge_distance(spot) >= BASE / 3 and all(dist(spot, other) >= BASE for other in others)
        return is_free and board.can_stand(spot, props)

    ranks = []
    for depth in range(ceil(count / width) + _SPARE):
        centre, wanted = front.step(bearing, -GAP * depth), min(width, count)
        files = sorted((file - (wanted - 1) / 2 for file in range(-_SPARE, wanted + _SPARE)), key=abs)
        spots = ((file, centre.step(bearing + 90, GAP * file)) for file in files)
        ranks.append([spot for _, spot in sorted(islice((pair for pair in spots if has_room(pair[1])), wanted))])
        if not (count := count - len(ranks[-1])):
            return ranks
    return None
