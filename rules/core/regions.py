"""Parts of the table, and whether a place or a straight line touches them."""

from collections.abc import Iterable
from functools import lru_cache
from threading import Lock

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.core.terrain import Feature

_XY = tuple[float, float]


class Region:
    """Some shapes joined into one. Its boundary counts as part of it."""

    def __init__(self, shapes: Iterable[BaseGeometry]) -> None:
        self.shape = shapely.union_all(list(shapes))
        self.is_empty = self.shape.is_empty
        self._bounds = self.shape.bounds
        shapely.prepare(self.shape)
        # Boards are shared between threads, and a prepared shape must be asked by one thread at a time.
        self._lock = Lock()

    @classmethod
    def of(cls, features: Iterable[Feature]) -> "Region":
        return cls(feature.shape for feature in features)

    def is_near(self, at: _XY, inches: float) -> bool:
        """Say whether a place is that close to the region's bounding box. It is a quick way to rule a region out."""
        left, top, right, bottom = self._bounds
        return left - inches <= at[0] <= right + inches and top - inches <= at[1] <= bottom + inches

    def holds(self, at: _XY) -> bool:
        with self._lock:
            return self.is_near(at, 0) and bool(shapely.intersects_xy(self.shape, *at))

    def meets(self, start: _XY, end: _XY) -> bool:
        (x, y), (u, v), (left, top, right, bottom) = start, end, self._bounds
        if self.is_empty or max(x, u) < left or min(x, u) > right or max(y, v) < top or min(y, v) > bottom:
            return False
        line = shapely.linestrings(np.array([[x, y], [u, v]], dtype=float))
        with self._lock:
            return bool(shapely.intersects(self.shape, line))

    def meets_each(self, lines: NDArray[np.object_]) -> NDArray[np.bool_]:
        with self._lock:
            return shapely.intersects(self.shape, lines)


@lru_cache(maxsize=1024)
def region_of(feature: Feature) -> Region:
    return Region.of([feature])
