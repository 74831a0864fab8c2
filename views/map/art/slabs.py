"""Any feature, line or polygon, as oblongs that its art can be drawn along."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry import Point, footprint
from rules.core.terrain import Feature, Nature
from views.map.art.pen import XY, Bounds


class Slab(NamedTuple):
    centre: Point
    bearing: float
    length: float
    width: float

    @property
    def corners(self) -> tuple[Point, ...]:
        return footprint(*self)

    @property
    def bounds(self) -> Bounds:
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def is_square_on(self) -> bool:
        return abs((self.bearing + 45) % 90 - 45) < 0.01


def _between(start: Point, end: Point, width: float, overhang: float = 0) -> Slab:
    centre = Point((start.x + end.x) / 2, (start.y + end.y) / 2)
    return Slab(centre, start.bearing(end), start.distance(end) + overhang, width)


@lru_cache(maxsize=256)
def slabs(feature: Feature) -> list[Slab]:
    """Cut a line into a slab for each stretch. For a polygon, give the smallest slab that holds it."""
    if feature.width:
        overhang = feature.width if feature.nature is Nature.SOLID else 0
        return [_between(start, end, feature.width, overhang) for start, end in pairwise(feature.points)]
    left, top, right, bottom = feature.shape.bounds
    envelope = shapely.oriented_envelope(feature.shape)
    if envelope.area > 0.9 * (right - left) * (bottom - top) or not isinstance(envelope, shapely.Polygon):
        centre, across, down = Point((left + right) / 2, (top + bottom) / 2), right - left, bottom - top
        return [Slab(centre, 90, across, down) if across >= down else Slab(centre, 180, down, across)]
    a, b, c = (Point(*corner) for corner in envelope.exterior.coords[:3])
    if a.distance(b) < b.distance(c):
        a, c = c, a
    return [Slab(Point((a.x + c.x) / 2, (a.y + c.y) / 2), a.bearing(b), a.distance(b), b.distance(c))]


def rings(shape: BaseGeometry) -> list[list[XY]]:
    """List a shape's outlines and holes, each as a closed ring."""
    return [[(x, y) for x, y in ring.coords] for ring in shapely.get_rings(shapely.get_parts(shape))]
