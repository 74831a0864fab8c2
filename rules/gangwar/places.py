"""The places that a gang war reads from its map."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.board import Board
from rules.core.geometry import Point, middle
from rules.core.maps import Map
from rules.core.terrain import Feature

MIDDLE = "middle"
_MOST_TURF = 9
_MOST_LISTED = 24
"""A drop-down holds 25 items, and each of these lists shares it with one more."""


@lru_cache(maxsize=32)
def spots(map: Map) -> dict[str, Point]:
    """Return the spots where a gang can start, by name, with the middle last."""
    found: dict[str, Point] = {}
    for number, start in enumerate(map.all("start")[:_MOST_LISTED], 1):
        name = start.label[:40] or f"spot at {start.at.square}"
        while name in found or name == MIDDLE:
            name = f"{name} ({number})"
        found[name] = start.at
    return found | {MIDDLE: map.at(MIDDLE)}


class Turf(NamedTuple):
    id: int
    name: str
    at: Point


@lru_cache(maxsize=32)
def turfs(map: Map) -> tuple[Turf, ...]:
    """List the places that gangs can take and hold, each under a name of its own."""
    found: list[Turf] = []
    for number, place in enumerate(map.all("turf")[:_MOST_TURF]):
        name = place.label[:30] or f"turf at {place.at.square}"
        is_repeated = any(other.name == name for other in found)
        found.append(Turf(number, f"{name} {number + 1}" if is_repeated else name, place.at))
    return tuple(found)


def is_corner(map: Map, at: Point) -> bool:
    return all(min(inches, map.size - inches) < map.size / 4 for inches in at)


@lru_cache(maxsize=32)
def landmarks(map: Map) -> list[tuple[str, Point]]:
    """List the named pieces of terrain, which a half can be sent to. A map with none has only its middle."""
    named = [(feature.name, middle(feature.points)) for feature in map.features if feature.name]
    return named[:_MOST_LISTED] or [("The middle", map.at(MIDDLE))]


def edges(board: Board, at: Point) -> tuple[Point, ...]:
    """Return the nearest point on each edge of the table."""
    return Point(at.x, 0.0), Point(at.x, board.size), Point(0.0, at.y), Point(board.size, at.y)


@lru_cache(maxsize=16)
def with_cover(map: Map, placed: tuple[Feature, ...]) -> Board:
    """Return the map's table with the cover that the gangs have placed."""
    return Board(map.size, (*map.features, *placed), map.ground) if placed else map.board()
