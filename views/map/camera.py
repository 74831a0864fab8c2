"""Chooses the part of the table to show, and a corner for the inset that hides none of the action."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.geometry import SQUARE, Point
from views.map.art.pen import XY
from views.map.scene import Scene

RULER = 32
_VIEW = 720
"""The side of the map itself, in pixels."""
WIDTH = RULER + _VIEW
INSET = 160
_GAP = 6
_CLOSE_UP = 2 / 3
"""The share of the table that a close-up shows. There is one zoom, since each needs a background of its own."""
_MARGIN = 2.5
_CLEARANCE = 26
"""Pixels between the inset and the middle of a token."""


class Camera(NamedTuple):
    left: float
    top: float
    span: float
    inset: tuple[int, int] | None = None
    """The inset's top left corner, in pixels. There is none when the whole table shows."""

    @property
    def scale(self) -> float:
        return _VIEW / self.span

    def pixel(self, at: Point) -> XY:
        scale = _VIEW / self.span
        return RULER + (at[0] - self.left) * scale, RULER + (at[1] - self.top) * scale

    def shows(self, at: Point, margin: float = 0) -> bool:
        return -margin <= at[0] - self.left <= self.span + margin and -margin <= at[1] - self.top <= self.span + margin

    def hides(self, points: Sequence[XY]) -> int:
        """Count the points that the inset would cover."""
        if not self.inset:
            return 0
        left, top = ((edge - _CLEARANCE - RULER) / self.scale for edge in self.inset)
        left, top, side = left + self.left, top + self.top, (INSET + 2 * _CLEARANCE) / self.scale
        return sum(left < x < left + side and top < y < top + side for x, y in points)


def aim(scene: Scene) -> Camera:
    """Choose a close-up if one takes in the focus and every shot, or else the whole table."""
    size = scene.board.size
    whole = Camera(0, 0, size)
    if not scene.focus:
        return whole
    wanted = [*scene.focus, *(end for shot in scene.shots for end in (shot.start, shot.end))]
    wanted = [Point(min(max(x, 0), size), min(max(y, 0), size)) for x, y in wanted]
    span = SQUARE * math.ceil(size * _CLOSE_UP / SQUARE)
    if not (origins := list(_origins(wanted, span, size))):
        return whole
    action: list[XY] = [*wanted]
    action += [token.at for token in scene.tokens if token.active or not scene.factions[token.side].minor]
    action += [prop.at for prop in scene.props if prop.active]
    for (x, y), (u, v), _ in scene.shots:
        action += [(x + (u - x) * n / 8, y + (v - y) * n / 8) for n in range(1, 8)]
    others = [token.at for token in scene.tokens] + [prop.at for prop in scene.props]
    others += [at for trail in scene.trails for at in trail.points]
    others += [at for zone in scene.zones for at in zone.points]
    for left, top in origins:
        if clear := [view for corner in _CORNERS if not (view := Camera(left, top, span, corner)).hides(action)]:
            return min(clear, key=lambda view: view.hides(others))
    return whole


_NEAR, _FAR = RULER + _GAP, WIDTH - INSET - _GAP
_CORNERS = ((_FAR, _FAR), (_FAR, _NEAR), (_NEAR, _FAR), (_NEAR, _NEAR))


def _origins(wanted: Sequence[Point], span: float, size: float) -> Iterator[XY]:
    """List where a close-up may start: centred on the action, and then pushed each way, which may free a corner."""
    lefts, tops = (_starts(values, span, size) for values in zip(*wanted, strict=True))
    return ((left, top) for left in lefts for top in tops)


def _starts(values: Sequence[float], span: float, size: float) -> list[float]:
    earliest = max(0, min(size, max(values) + _MARGIN) - span)
    latest = min(size - span, max(0, min(values) - _MARGIN))
    if earliest > latest:
        return []
    # On a square's edge where it can be, so that the view holds still while figures shuffle.
    centred = SQUARE * round((min(values) + max(values) - span) / 2 / SQUARE)
    return list(dict.fromkeys([min(max(centred, earliest), latest), earliest, latest]))
