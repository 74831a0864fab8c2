"""A herd's shape. It is a column that follows the trail of its lead animal."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, dist, radians, sin
from typing import Literal

import shapely
from msgspec import Struct

from rules.core.geometry import Point, angle_between, footprint
from rules.core.terrain import Feature, obstacle

Mood = Literal["calm", "driven", "loose", "stampeding", "gone"]
_ROW = 1.7
_FILE = 1.3


class Animal(Struct):
    id: int
    at: Point
    bearing: float = 0.0


class Wagon(Struct, omit_defaults=True):
    id: int
    kind: Literal["wagon", "coach"]
    name: str
    at: Point
    bearing: float
    overturned: bool = False

    @property
    def outline(self) -> Feature:
        return _outline(self.at, self.bearing)


@lru_cache(maxsize=256)
def _outline(at: Point, bearing: float) -> Feature:
    return obstacle(footprint(at, bearing, 3.2, 1.7))


class Herd(Struct, kw_only=True, omit_defaults=True):
    id: int
    name: str
    animals: list[Animal]
    """The animals that are on their feet, the leader first."""
    trail: list[Point]
    """The middle of the column, from its tail to the leader."""
    bearing: float = 0.0
    mood: Mood = "calm"
    wagon: int | None = None
    """The id of the wagon that they pull, if they are a team."""
    hurried: bool = False
    held: int = 0
    """Turns that it has pressed against a fence."""
    side: str = ""
    started_by: str = ""
    """The side that stampeded it, for as long as that side may pick its leader."""
    drovers: list[int] = []
    drives: int = 0
    """How many Drive cards have been drawn since these drovers took it."""

    @property
    def is_team(self) -> bool:
        return self.wagon is not None

    @property
    def is_running(self) -> bool:
        return self.mood == "stampeding"

    @property
    def leader(self) -> Animal:
        return self.animals[0]

    @property
    def half_width(self) -> float:
        return 1.2 if self.is_team else 2.0

    @property
    def length(self) -> float:
        return self.place(len(self.animals) - 1)[0] + (3.2 if self.is_team else 0.8)

    def place(self, index: int) -> tuple[float, float]:
        """Return how far behind the leader an animal runs, and how far to the right."""
        if self.is_team:
            return index // 2 * 2.0, index % 2 - 0.5
        if not index:
            return 0, 0
        row, file = divmod(index - 1, 3)
        return (row + 1) * _ROW + (0.3, 0, 0.5)[(file + row) % 3] - 0.4, (file - 1) * _FILE

    def distance(self, at: Point) -> float:
        """Measure from a place to the nearest animal."""
        return min(dist(at, animal.at) for animal in self.animals)

    def nearest(self, at: Point) -> Animal:
        return min(self.animals, key=lambda animal: dist(at, animal.at))

    def offset(self, at: Point) -> tuple[float, float]:
        """Return how far ahead of the leader a place is, and how far to the right of its line."""
        angle = radians(angle_between(self.bearing, self.leader.at.bearing(at)))
        distance = self.leader.at.distance(at)
        return distance * cos(angle), distance * sin(angle)

    def depth(self, at: Point, path: Sequence[Point]) -> float | None:
        """Return how far inside the herd's edge a place is, or None if the herd did not cross it on that path."""
        line, place = shapely.LineString(path), shapely.Point(at)
        depth = self.half_width - line.distance(place)
        is_ahead = line.project(place) >= line.length - 1e-6 and self.offset(at)[0] > 0.5
        return None if depth < 0 or is_ahead else depth


def back_along(trail: Sequence[Point], inches: float) -> tuple[Point, float] | None:
    """Return the place that far back from a trail's end and its bearing there, or None if the trail is too short."""
    for ahead, behind in pairwise(reversed(trail)):
        length = ahead.distance(behind)
        if length and inches <= length + 0.05:
            return ahead.toward(behind, inches), round(behind.bearing(ahead), 0)
        inches -= length
    return None


def last_part(trail: Sequence[Point], inches: float) -> list[Point]:
    kept = [trail[-1]]
    for ahead, behind in pairwise(reversed(trail)):
        if ahead.distance(behind) >= inches:
            kept.append(ahead.toward(behind, inches))
            break
        inches -= ahead.distance(behind)
        kept.append(behind)
    return kept[::-1]
