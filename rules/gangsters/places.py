"""Works out standing room and roads from the places that a map marks."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry import Point, point
from rules.core.maps import Place

_PAST_THE_EDGE = 4
_COMPASS = ("north", "east", "south", "west")


def spots_in(place: Place, spacing: float) -> list[Point]:
    """List evenly spaced spots along a line or over an area. A point is one spot."""
    first, last = place.points[0], place.points[-1]
    if len(place.points) > 2:
        return grid_over(shapely.Polygon(place.points), spacing) or [place.at]
    return [first.toward(last, spacing * number) for number in range(int(first.distance(last) / spacing + 0.01) + 1)]


def grid_over(area: BaseGeometry, spacing: float) -> list[Point]:
    """List the middles of the cells of a grid that are inside an area, column by column."""
    if area.is_empty:
        return []
    left, top, right, bottom = area.bounds
    spots = [
        point(left + spacing * (column + 0.5), top + spacing * (row + 0.5))
        for column in range(round((right - left) / spacing))
        for row in range(round((bottom - top) / spacing))
    ]
    return [spot for spot in spots if shapely.intersects_xy(area, *spot)]


def far_edge(area: BaseGeometry, start: Point, bearing: float) -> Point:
    """Find where a straight line from `start` last touches an area. If it never does, return `start`."""
    ray = shapely.LineString([start, start.step(bearing, 100)])
    crossings = [point(x, y) for x, y in shapely.get_coordinates(ray.intersection(area)).tolist()]
    return max(crossings, key=start.distance, default=start)


class Road(NamedTuple):
    """A straight way off the table."""

    start: Point
    bearing: float

    @classmethod
    def along(cls, line: Place) -> "Road":
        return cls(line.points[0], line.points[0].bearing(line.points[-1]))

    @property
    def name(self) -> str:
        return _COMPASS[round(self.bearing / 90) % 4]

    def edge(self, table_size: float) -> Point:
        return far_edge(shapely.box(0, 0, table_size, table_size), self.start, self.bearing)

    def end(self, table_size: float) -> Point:
        """Return the place just off the table that a driver heads for."""
        return self.edge(table_size).step(self.bearing, _PAST_THE_EDGE)
