"""Whether a place or a straight line touches some shapes. A boundary counts as part of its shape.

Shapely makes the shapes, and could answer this too. But a turn asks hundreds of these questions one at a time, and
each call into it costs several times the answer.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import or_

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.terrain import Feature

_XY = tuple[float, float]
_HAIR = 1e-9
_NOWHERE = (1e9, 1e9, -1e9, -1e9)
"""The box of an empty shape. Its own bounds are not numbers, and could not be sorted."""


class Outline:
    """An area, or a line."""

    __slots__ = ("_edges", "_is_area", "box", "is_box", "middle")

    def __init__(self, shape: BaseGeometry) -> None:
        self._is_area = isinstance(shape, shapely.Polygon | shapely.MultiPolygon)
        chains = shapely.get_rings(shapely.get_parts(shape)).tolist() if self._is_area else [shape]
        self._edges = [
            (*one, *other) for chain in chains for one, other in pairwise(shapely.get_coordinates(chain).tolist())
        ]
        left, top, right, bottom = self.box = shape.bounds if self._edges else _NOWHERE
        self.middle = (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2
        """With how far it reaches across and down."""
        self.is_box = self._is_area and shape.area >= (right - left) * (bottom - top) - _HAIR

    def holds(self, at: _XY) -> bool:
        (x, y), (left, top, right, bottom) = at, self.box
        if not (self._is_area and left <= x <= right and top <= y <= bottom):
            return False
        if self.is_box:
            return True
        is_inside = False
        for x1, y1, x2, y2 in self._edges:
            if (y1 - y) * (y2 - y) <= 0:
                side = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
                if -_HAIR < side < _HAIR and (x1 - x) * (x2 - x) <= 0:
                    return True
                if (y1 > y) != (y2 > y) and (side > 0) == (y2 > y1):
                    is_inside = not is_inside
        return is_inside

    def cuts(self, start: _XY, end: _XY) -> list[float]:
        """Where a line meets the boundary, each as a share of the way along it."""
        x, y = start
        dx, dy, found = end[0] - x, end[1] - y, []
        if not (squared := dx * dx + dy * dy):
            return []
        level = dx * y - dy * x
        low, high = level - _HAIR, level + _HAIR
        for x1, y1, x2, y2 in self._edges:
            one, other = dx * y1 - dy * x1, dx * y2 - dy * x2
            if (one > high and other > high) or (one < low and other < low):
                continue
            first, last = ((x1 - x) * dx + (y1 - y) * dy) / squared, ((x2 - x) * dx + (y2 - y) * dy) / squared
            if not (low <= one <= high and low <= other <= high):
                share = first + (last - first) * (level - one) / (other - one) if one != other else first
                if -_HAIR <= share <= 1 + _HAIR:
                    found.append(share)
            elif min(first, last) <= 1 + _HAIR and max(first, last) >= -_HAIR:
                found += max(0, min(first, last)), min(1, max(first, last))
        return found

    def meets(self, start: _XY, end: _XY) -> bool:
        (x, y), (u, v), (left, top, right, bottom) = start, end, self.box
        if (x < left and u < left) or (x > right and u > right) or (y < top and v < top) or (y > bottom and v > bottom):
            return False
        (east, south, across, down), dx, dy = self.middle, u - x, v - y
        if abs(dx * (south - y) - dy * (east - x)) > abs(dx) * down + abs(dy) * across + _HAIR:
            return False
        return self.is_box or bool(self.cuts(start, end)) or self.holds(start)


@lru_cache(maxsize=1024)
def outline_of(feature: Feature) -> Outline:
    return Outline(feature.shape)


class Outlines:
    """Many outlines, indexed by their boxes. A set of them is an int, with a bit for each."""

    def __init__(self, outlines: Iterable[Outline]) -> None:
        self.each = list(outlines)
        lefts, tops, rights, bottoms = (
            sorted((outline.box[side], 1 << index) for index, outline in enumerate(self.each)) for side in range(4)
        )
        self._lefts, self._tops, self._rights, self._bottoms = (
            [edge for edge, _ in edges] for edges in (lefts, tops, rights, bottoms)
        )
        self._begun_across, self._begun_down = _gathered(lefts), _gathered(tops)
        self._unended_across, self._unended_down = _gathered(rights[::-1])[::-1], _gathered(bottoms[::-1])[::-1]

    @classmethod
    def of(cls, features: Iterable[Feature]) -> "Outlines":
        return cls(map(outline_of, features))

    @classmethod
    def merged(cls, shapes: Iterable[BaseGeometry], grown: float = 0) -> "Outlines":
        """Shapes that overlap become one."""
        whole = shapely.union_all(list(shapes))
        parts = shapely.get_parts(whole.buffer(grown, quad_segs=3) if grown else whole).tolist()
        return cls(map(Outline, parts))

    def _within(self, left: float, top: float, right: float, bottom: float) -> int:
        return (
            self._begun_across[bisect_right(self._lefts, right)]
            & self._unended_across[bisect_left(self._rights, left)]
            & self._begun_down[bisect_right(self._tops, bottom)]
            & self._unended_down[bisect_left(self._bottoms, top)]
        )

    def near(self, at: _XY, inches: float) -> list[int]:
        """The indexes of those whose boxes come that close."""
        x, y = at
        boxes, found = self._within(x - inches, y - inches, x + inches, y + inches), []
        while boxes:
            found.append(index := boxes.bit_length() - 1)
            boxes ^= 1 << index
        return found[::-1]

    def hold(self, at: _XY) -> bool:
        x, y = at
        boxes = self._within(x, y, x, y)
        while boxes:
            if self.each[index := boxes.bit_length() - 1].holds(at):
                return True
            boxes ^= 1 << index
        return False

    def along(self, start: _XY, end: _XY) -> list[int]:
        """The indexes of those whose boxes a line passes through."""
        (x, y), (u, v) = start, end
        boxes = self._within(x if x < u else u, y if y < v else v, u if x < u else x, v if y < v else y)
        dx, dy, found = u - x, v - y, []
        while boxes:
            boxes ^= 1 << (index := boxes.bit_length() - 1)
            east, south, across, down = self.each[index].middle
            if abs(dx * (south - y) - dy * (east - x)) <= abs(dx) * down + abs(dy) * across + _HAIR:
                found.append(index)
        return found

    def meet(self, start: _XY, end: _XY) -> bool:
        for index in self.along(start, end):
            if (outline := self.each[index]).is_box or outline.cuts(start, end) or outline.holds(start):
                return True
        return False


def _gathered(edges: Sequence[tuple[float, int]]) -> list[int]:
    """The set of the first none, the first one, the first two, and so on."""
    return list(accumulate((bit for _, bit in edges), or_, initial=0))
