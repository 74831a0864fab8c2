"""Lists the spots where figures could stand."""

from collections.abc import Iterable, Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.board import BASE
from rules.core.geometry import Point, point
from rules.core.maps import Place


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


def vacant(spots: Iterable[Point], taken: Sequence[Point]) -> Iterator[Point]:
    """Yield the spots that have room for a base beside those that are taken."""
    return (spot for spot in spots if all(spot.distance(other) >= BASE for other in taken))
