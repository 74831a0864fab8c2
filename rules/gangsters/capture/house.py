"""The safe house in its clearing. The front door and the road face south."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import shapely

from rules.core.board import Board
from rules.core.geometry import Point, point, rectangle
from rules.core.regions import Region
from rules.core.terrain import Feature
from rules.reaction.fight import board_for

SIZE = 36
MIDDLE = Point(18, 18)
ROAD_END = Point(18, SIZE + 4)
FRONT, BACK = "front door", "back door"
_NEAR, _FAR = 12, 24
_GAP = 1.2
"""Half the width of a door or window."""
_TREE_LINE = 6.5
"""From a wall to where a man sees out of the woods."""


class Opening(NamedTuple):
    at: Point
    bearing: int
    """Outward."""

    def out(self, inches: float) -> Point:
        """Straight out from it, or in if negative."""
        return self.at.step(self.bearing, inches)

    def ends(self, half: float = _GAP) -> tuple[Point, Point]:
        """Clockwise round the house."""
        return self.at.step(self.bearing - 90, half), self.at.step(self.bearing + 90, half)


OPENINGS = {
    "window 1": Opening(Point(14.2, _NEAR), 0),
    BACK: Opening(Point(19, _NEAR), 0),
    "window 2": Opening(Point(_FAR, 15), 90),
    "window 3": Opening(Point(_FAR, 20.5), 90),
    "window 4": Opening(Point(21.9, _FAR), 180),
    FRONT: Opening(Point(18, _FAR), 180),
    "window 5": Opening(Point(_NEAR, 21), 270),
    "window 6": Opening(Point(_NEAR, 15.8), 270),
}
"""Clockwise."""
WINDOWS = [name for name in OPENINGS if name not in (FRONT, BACK)]


@cache
def sills() -> dict[str, Region]:
    """The line across each opening."""
    return {name: Region([shapely.LineString(opening.ends())]) for name, opening in OPENINGS.items()}


def is_inside(at: Point) -> bool:
    return _NEAR < at.x < _FAR and _NEAR < at.y < _FAR


def nearest_opening(at: Point, among: list[str] | None = None) -> str:
    return min(among or OPENINGS, key=lambda name: OPENINGS[name].at.distance(at))


def _walls() -> list[Feature]:
    corners = {0: Point(_FAR, _NEAR), 90: Point(_FAR, _FAR), 180: Point(_NEAR, _FAR), 270: Point(_NEAR, _NEAR)}
    walls, ring = [], [*OPENINGS.values(), OPENINGS[WINDOWS[0]]]
    for one, following in pairwise(ring):
        corner = [corners[one.bearing]] if one.bearing != following.bearing else []
        walls.append(Feature("wall", (one.ends(_GAP + 0.2)[1], *corner, following.ends(_GAP + 0.2)[0]), 0.4))
    for name, opening in OPENINGS.items():
        walls.append(Feature("window" if name in WINDOWS else "door", opening.ends(), 0.4))
    return walls


def _patch(name: str) -> Feature:
    """The ground outside an opening, which carries its name on the map."""
    x, y = OPENINGS[name].out(1.8)
    return Feature("grass", rectangle(x - 1.5, y - 1.5, x + 1.5, y + 1.5), name=name)


@cache
def _features() -> tuple[Feature, ...]:
    woods = [(0, 0), (36, 0), (36, 36), (21, 36), (21, 30), (30, 30), (30, 6), (6, 6), (6, 30), (15, 30), (15, 36)]
    return (
        *map(_patch, OPENINGS),
        Feature("dirt", rectangle(15, _FAR, 21, SIZE)),
        Feature("woods", tuple(Point(*corner) for corner in [*woods, (0, 36)])),
        Feature("floor", rectangle(_NEAR, _NEAR, _FAR, _FAR)),
        Feature("rug", rectangle(15.5, 15.8, 20.5, 20.2)),
        *_walls(),
        Feature("bed", rectangle(21, 12.3, 23.7, 13.4)),
        Feature("table", rectangle(12.3, 17.6, 13.4, 19.2)),
        Feature("crates", rectangle(12.4, 22.8, 14.6, 23.7)),
    )


def house_board() -> Board:
    return board_for(SIZE, _features(), "grass")


@cache
def tree_line() -> list[Point]:
    """Every place along the wood's edge, clockwise from the road."""
    near, far = _NEAR - _TREE_LINE, _FAR + _TREE_LINE
    along = [7 + 1.1 * step for step in range(21)]
    south = [point(x, far) for x in reversed(along)]
    return [
        *(at for at in south if at.x < 14.5),
        *(point(near, y) for y in reversed(along)),
        *(point(x, near) for x in along),
        *(point(far, y) for y in along),
        *(at for at in south if at.x > 21.5),
    ]


def facing(name: str) -> Point:
    """The edge of the woods, straight out from a door or window."""
    return OPENINGS[name].out(_TREE_LINE)
