"""Places on the table, in true inches. x runs east and y runs south, as on the map."""

import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.core.errors import Illegal, Unreadable

SQUARE = 2
"""The side of a labelled square."""
COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


class Point(NamedTuple):
    x: float
    y: float

    def distance(self, other: "Point") -> float:
        return math.dist(self, other)

    def bearing(self, other: "Point") -> float:
        """Return the direction of another place, in degrees clockwise from north."""
        return math.degrees(math.atan2(other.x - self.x, self.y - other.y)) % 360

    def step(self, bearing: float, inches: float) -> "Point":
        angle = math.radians(bearing)
        return point(self.x + inches * math.sin(angle), self.y - inches * math.cos(angle))

    def toward(self, other: "Point", inches: float) -> "Point":
        """Return the place that far along the straight line, even past `other`. Negative inches lead away."""
        return self.step(self.bearing(other), inches)

    @property
    def square(self) -> str:
        return f"{chr(ord('A') + min(25, max(0, int(self.x // SQUARE))))}{max(0, int(self.y // SQUARE)) + 1}"


def point(x: float, y: float) -> Point:
    """Round a place to the hundredth of an inch, which keeps saves short and the same on every machine."""
    # Halves go up. `round` goes by way of decimal digits, which takes several times as long.
    return Point((x * 100 + 0.5) // 1 / 100, (y * 100 + 0.5) // 1 / 100)


def middle(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return point(sum(xs) / len(xs), sum(ys) / len(ys))


def angle_between(bearing: float, other: float) -> float:
    """Return the shorter turn from one bearing to another: positive is clockwise."""
    return (other - bearing + 180) % 360 - 180


def oclock(bearing: float) -> str:
    """Name a bearing by the hour on a clock's face, with 12 to the north."""
    return f"{round(bearing / 30) or 12} o’clock"


def compass(bearing: float, points: Literal[4, 8] = 8) -> str:
    """Name the nearest point of the compass."""
    names = COMPASS[:: 8 // points]
    return names[round(bearing / (360 / points)) % points]


def rectangle(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)


def footprint(at: Point, bearing: float, length: float, width: float) -> tuple[Point, ...]:
    """Return the corners of something that points along a bearing, clockwise from its front left."""
    front, back = at.step(bearing, length / 2), at.step(bearing, -length / 2)
    side = bearing + 90
    return (
        front.step(side, -width / 2),
        front.step(side, width / 2),
        back.step(side, width / 2),
        back.step(side, -width / 2),
    )


def read_square(text: str, table_size: float) -> Point:
    """Find the middle of a square as people type it: `K12`, `k 12`, `12K`."""
    squeezed = re.sub(r"[\s,.:/-]", "", text).upper()
    if not (match := re.fullmatch(r"(?P<column>[A-Z])(?P<row>[0-9]{1,3})|([0-9]{1,3})([A-Z])", squeezed)):
        raise Unreadable(f"“{text[:20]}” is not a square. Give a letter and a number from the map, such as K12.")
    column, row = ord(match["column"] or match[4]) - ord("A"), int(match["row"] or match[3]) - 1
    across = math.ceil(table_size / SQUARE)
    if not (column < across and 0 <= row < across):
        raise Illegal(f"{squeezed} is off the table, which runs from A1 to {chr(ord('A') + across - 1)}{across}.")
    return Point((column + 0.5) * SQUARE, (row + 0.5) * SQUARE)
