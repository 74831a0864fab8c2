"""The table: who can see whom, who is in cover, and where a figure can stand.

A board is fixed terrain, built once and shared between games. Things that move, such as cars, are
passed to its methods as `props`.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, pairwise, product, repeat, starmap

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.errors import Illegal
from rules.core.geometry import Point, point
from rules.core.regions import Region, region_of
from rules.core.terrain import Cover, Feature, Nature

BASE = 1.0
"""The width of a figure's base. Two figures this far apart are in contact."""
_LARGEST = 120
_MOST_POINTS = 4000
_SPACING = 1.6
"""The inches between one place in cover and the next."""


@lru_cache(maxsize=256)
def _offsets(ring: int) -> list[tuple[float, float]]:
    slots = min(6 * ring, 36)
    angles = [math.radians(360 * slot / slots) for slot in range(slots)]
    return [(ring / 2 * math.sin(angle), -ring / 2 * math.cos(angle)) for angle in angles]


def _ring(middle: Point, ring: int, crowd: Sequence[Point]) -> Iterator[Point]:
    """Yield the places on a circle `ring` half-inches from the middle, skipping those that the crowd plainly fills."""
    if not ring:
        yield middle
    for across, down in _offsets(ring):
        at = (middle.x + across, middle.y + down)
        if not crowd or min(map(math.dist, repeat(at), crowd)) >= BASE - 0.04:
            yield point(*at)


def _require_on_table(size: float, features: Sequence[Feature]) -> None:
    """Refuse terrain that is too big or too detailed to index and draw, as an imported file's may be."""
    if sum(len(feature.points) + 1 for feature in features) > _MOST_POINTS:
        raise Illegal(f"Its terrain is too detailed. The limit is {_MOST_POINTS:,} pieces and corners in all.")
    inches = [size, *(n for feature in features for n in (feature.width, *chain(*feature.points)))]
    if size <= 0 or max(map(abs, inches)) > _LARGEST:
        raise Illegal(f"Its table or terrain is too big. The limit is {_LARGEST} inches.")


class Board:
    """The fixed terrain of a table. A base must be within `reach` to use cover, a window or a wood's edge."""

    def __init__(
        self, size: float, features: Iterable[Feature], ground: str = "grass", reach: float = 1, woods_sight: float = 12
    ) -> None:
        self.size = size
        self.features = tuple(features)
        _require_on_table(size, self.features)
        self.ground = ground
        self.reach = reach
        self.woods_sight = woods_sight
        self._near = reach + BASE / 2
        self._openings = self.of(Nature.OPENING)
        self._areas = self.of(Nature.WOODS, Nature.ROUGH)
        self._screens = self.of(Nature.FURNITURE, Nature.LOW)
        self._walls = Region.of(self.of(Nature.SOLID, Nature.OPENING))
        self._woods = Region.of(self.of(Nature.WOODS))
        self._opaque = Region([self._walls.shape, self._woods.shape.buffer(-reach, quad_segs=3)])
        self._blocked = Region.of(self.of(Nature.SOLID, Nature.FURNITURE))
        self._no_room = Region(
            map(_with_elbow_room, self.of(Nature.SOLID, Nature.FURNITURE, Nature.LOW, Nature.OPENING))
        )
        self._viewpoints = lru_cache(maxsize=256)(self._find_viewpoints)
        self._doorways = Region.of(self._openings)
        self._cover_around = lru_cache(maxsize=128)(self._find_cover_around)

    def of(self, *natures: Nature) -> list[Feature]:
        return [feature for feature in self.features if feature.nature in natures]

    @cached_property
    def blocked(self) -> BaseGeometry:
        """Return all the ground that cannot be walked on."""
        blocked = shapely.union_all([feature.shape for feature in self.of(Nature.SOLID, Nature.FURNITURE)])
        shapely.prepare(blocked)
        return blocked

    def contains(self, at: Point) -> bool:
        return 0 <= at.x <= self.size and 0 <= at.y <= self.size

    def clamp(self, at: Point, margin: float = BASE / 2) -> Point:
        return point(min(max(at.x, margin), self.size - margin), min(max(at.y, margin), self.size - margin))

    def edge_distance(self, at: Point) -> float:
        return min(at.x, at.y, self.size - at.x, self.size - at.y)

    def features_at(self, at: Point) -> list[Feature]:
        """List what is underfoot, the topmost last."""
        return [feature for feature in self.features if region_of(feature).holds(at)]

    def in_woods(self, at: Point) -> bool:
        return self._woods.holds(at)

    def sees(self, one: Point, other: Point) -> bool:
        """Tell whether two places can see each other."""
        if not self._opaque.meets(one, other):
            return True
        if self._openings and len(lines := list(product(self._viewpoints(one), self._viewpoints(other)))) > 1:
            return not all(starmap(self._opaque.meets, lines[1:])) or self._sees_in_woods(one, other)
        return self._sees_in_woods(one, other)

    def _sees_in_woods(self, one: Point, other: Point) -> bool:
        if self._woods.is_empty or one.distance(other) > self.woods_sight:
            return False
        return self.in_woods(one) and self.in_woods(other) and not self._walls.meets(one, other)

    def _find_viewpoints(self, at: Point) -> tuple[Point, ...]:
        """List the places that a figure looks from. One at a door or window also looks from both sides of it."""
        opening = self.opening_at(at)
        return (at, *_both_sides(opening, opening.width / 2 + 0.1)) if opening else (at,)

    def opening_at(self, at: Point) -> Feature | None:
        """Find the door or window that someone here can use."""
        if not self._doorways.is_near(at, self._near):
            return None
        return next((one for one in self._openings if _distance_to_segment(at, *one.points) <= self._near), None)

    def cover(self, target: Point, shooter: Point, props: Iterable[Feature] = ()) -> Cover:
        """Find the best cover that a figure has against fire from one place."""
        best, screens = self._cover_around(target)
        if props:
            screens = [*screens, *props]
        if screens and (apart := math.dist(target, shooter)):
            (x, y), share = target, min(1, self._near / apart)
            end = x + (shooter.x - x) * share, y + (shooter.y - y) * share
            for screen in screens:
                if screen.cover > best and region_of(screen).meets(target, end):
                    best = screen.cover
        if self._openings and (opening := self.opening_at(target)) and self._walls.meets(target, shooter):
            best = max(best, opening.cover)
        return best

    def _find_cover_around(self, at: Point) -> tuple[Cover, list[Feature]]:
        """Find the cover underfoot, and the terrain that is near enough to get behind."""
        underfoot = max((area.cover for area in self._areas if region_of(area).holds(at)), default=Cover.NONE)
        return underfoot, [screen for screen in self._screens if region_of(screen).is_near(at, self._near)]

    def is_clear(self, start: Point, end: Point) -> bool:
        """Tell whether a figure can walk straight from one place to the other."""
        return not self._blocked.meets(start, end)

    def can_stand(self, at: Point, props: Iterable[Feature] = ()) -> bool:
        return self.contains(at) and not self._no_room.holds(at) and not (props and _is_under(at, props))

    def free_spot(self, near: Point, taken: Iterable[Point] = (), props: Sequence[Feature] = ()) -> Point:
        """Find the closest place with room for a base, on the same side of any wall if there is one."""
        near = self.clamp(near)
        others = [(other, math.dist(near, other)) for other in taken]
        is_walled_in = self._walls.holds(near) or self._blocked.holds(near)
        for ring in range(int(self.size * 4)):
            # Only those who stand on or beside this ring can be in the way.
            crowd = [other for other, far in others if abs(far - ring / 2) < BASE]
            for spot in _ring(near, ring, crowd):
                if any(math.dist(spot, other) < BASE - 0.02 for other in crowd) or not self.can_stand(spot, props):
                    continue
                if ring == 0 or ring > 10 or is_walled_in or self._is_same_side(near, spot):
                    return spot
        return near

    def _is_same_side(self, one: Point, other: Point) -> bool:
        return not (self._blocked.meets(one, other) or self._walls.meets(one, other))

    def cover_spots(self, near: Point, within: float, props: Sequence[Feature] = ()) -> list[Point]:
        """List places beside cover or round a corner, nearest first. Ask `cover` or `sees` which of them helps."""
        fixed = self._cover_spots
        first, last = bisect_left(fixed, (near.x - within,)), bisect_left(fixed, (near.x + within, math.inf))
        spots = [spot for spot in fixed[first:last] if math.dist(spot, near) <= within]
        if props := [prop for prop in props if region_of(prop).is_near(near, within + BASE)]:
            around = (spot for prop in props for spot in _spots_around(prop))
            spots += [spot for spot in around if math.dist(spot, near) <= within and self.can_stand(spot)]
            spots = [spot for spot in spots if not _is_under(spot, props)]
        return sorted(spots, key=partial(math.dist, near))

    @cached_property
    def _cover_spots(self) -> list[Point]:
        spots = [
            spot for feature in self.of(Nature.SOLID, Nature.FURNITURE, Nature.LOW) for spot in _spots_around(feature)
        ]
        spots += [spot for opening in self._openings for spot in _both_sides(opening, opening.width / 2 + 0.6)]
        for area in self._areas:
            spots += _spots_along(area.shape.buffer(-self.reach / 2))
            spots += _spots_along(area.shape.buffer(-self.reach * 2))
        # From west to east, so that a search can skip to its own strip of the table.
        return sorted(spot for spot in spots if self.can_stand(spot) and self.edge_distance(spot) >= BASE / 2)


# An order's option, its label and the shot itself all ask about the same lines, so the answers are kept.
known_cover = lru_cache(maxsize=1024)(Board.cover)
known_sight = lru_cache(maxsize=1024)(Board.sees)


def _both_sides(opening: Feature, inches: float) -> tuple[Point, Point]:
    start, end = opening.points
    centre = start.toward(end, start.distance(end) / 2)
    return centre.step(start.bearing(end) + 90, inches), centre.step(start.bearing(end) - 90, inches)


def _distance_to_segment(at: Point, start: Point, end: Point) -> float:
    dx, dy = end.x - start.x, end.y - start.y
    share = min(1, max(0, ((at.x - start.x) * dx + (at.y - start.y) * dy) / (dx * dx + dy * dy)))
    return math.hypot(start.x + share * dx - at.x, start.y + share * dy - at.y)


@lru_cache(maxsize=1024)
def _with_elbow_room(feature: Feature) -> BaseGeometry:
    return feature.shape.buffer(BASE / 4, join_style="mitre")


def _is_under(at: Point, props: Iterable[Feature]) -> bool:
    return any(region_of(prop).holds(at) for prop in props)


@lru_cache(maxsize=512)
def _spots_around(feature: Feature) -> list[Point]:
    return _spots_along(feature.shape.buffer(0.6, join_style="mitre"))


def _spots_along(shape: BaseGeometry) -> list[Point]:
    spots = []
    for ring in shapely.get_rings(shapely.get_parts(shapely.simplify(shape, 0.2))):
        for start, end in pairwise(Point(*corner) for corner in ring.coords):
            count = max(1, round(start.distance(end) / _SPACING))
            spots += [start.toward(end, start.distance(end) * (slot + 0.5) / count) for slot in range(count)]
    return spots
