"""Works out roads from the places that a map marks."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry import Point, compass, point
from rules.core.maps import Place

_PAST_THE_EDGE = 4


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
        return compass(self.bearing, points=4)

    def edge(self, table_size: float) -> Point:
        return far_edge(shapely.box(0, 0, table_size, table_size), self.start, self.bearing)

    def end(self, table_size: float) -> Point:
        """Return the place just off the table that a driver heads for."""
        return self.edge(table_size).step(self.bearing, _PAST_THE_EDGE)
