"""A map as the rules see it: terrain, and the named places that a game looks for."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import shapely
from msgspec import Struct, structs

from rules.core.board import BASE, Board
from rules.core.errors import Unreadable
from rules.core.geometry import SQUARE, Point, compass, middle, point, read_square
from rules.core.schemas import did_you_mean, known_key
from rules.core.terrain import KINDS, Feature, Nature

_MOST_SQUARES = 26
"""The most squares along a side of the table, since each column has a letter."""
_MOST_PLACES = 500
_MOST_OBSTACLE_CORNERS = 500
"""Finding the routes across a table takes the cube of this, all in one slice of the worker that every server shares."""


class Place(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A point, a line or an area that the rules look for by its name."""

    name: str
    points: tuple[Point, ...]
    label: str = ""
    """What players call it: `the saloon`."""
    side: str = ""
    """Whose it is, where each side has its own."""
    facing: float = 0.0
    """The bearing of whatever is set up there."""

    @property
    def at(self) -> Point:
        """Return the point itself, or the middle of a line or an area."""
        return self.points[0] if len(self.points) == 1 else middle(self.points)

    @property
    def shape(self) -> shapely.Geometry:
        return _shape(self.points)

    def holds(self, at: Point) -> bool:
        """Say whether a point is inside the area, or on its edge."""
        return bool(shapely.intersects_xy(self.shape, at.x, at.y))

    def nearest(self, at: Point) -> Point:
        """Return the point of this place that is nearest to another."""
        return point(*shapely.get_coordinates(shapely.shortest_line(self.shape, shapely.Point(at)))[0].tolist())


@lru_cache(maxsize=256)
def _shape(points: tuple[Point, ...]) -> shapely.Geometry:
    if len(points) == 1:
        return shapely.Point(points[0])
    return shapely.LineString(points) if len(points) == 2 else shapely.Polygon(points)


class Need(NamedTuple):
    """A place that a map must have for a scenario to be played on it."""

    name: str
    least: int = 1
    side: str = ""
    is_area: bool = False
    on_foot: bool = True
    """Whether figures must be able to walk there. A roof, or a road's end past the edge, is not."""
    is_line: bool = False


class Map(Struct, frozen=True, cache_hash=True):
    name: str
    size: float
    """The side of the square table, in inches."""
    ground: str
    features: tuple[Feature, ...]
    places: tuple[Place, ...]
    title: str = ""
    briefing: str = ""
    """What is different about a game on this map, where a scenario has several."""

    def all(self, name: str, side: str = "") -> list[Place]:
        """List the places of that name, in the file's order. With a side, list only that side's."""
        return [place for place in self.places if place.name == name and side in ("", place.side)]

    def place(self, name: str, side: str = "") -> Place:
        return self.all(name, side)[0]

    def at(self, name: str, side: str = "") -> Point:
        return self.place(name, side).at

    def points(self, name: str, side: str = "") -> list[Point]:
        return [place.at for place in self.all(name, side)]

    def find(self, written: str, side: str = "") -> list[Place]:
        """List the places that a scenario means by a name or a square, keeping to a side's own if it has any.

        Raises a `Refusal` if there is none.
        """
        if not self.all(written) and re.fullmatch(r"[A-Za-z] ?[0-9]+", written):
            return [Place(written, (read_square(written, self.size),))]
        name = known_key(written, dict.fromkeys(one.name for one in self.places), f"on the map {self.name}", "place")
        return self.all(name, side) or self.all(name)

    def board(self) -> Board:
        """Return the table as it is drawn, shared by every game on this map."""
        return _board(self)

    def mirrored(self) -> "Map":
        """Return the same map with east and west swapped."""
        return _mirrored(self)

    def check(self, needs: Iterable[Need]) -> None:
        """Check that every place that is needed is on the map, and that a figure can walk between them.

        Raises `Unreadable`, naming the place and its square.
        """
        self._check_terrain()
        walked_to, needs = [], list(needs)
        for need in needs:
            found = self.all(need.name, need.side)
            if len(found) < need.least:
                whose = f" for the {need.side}" if need.side else ""
                lack = f"it needs {need.least} “{need.name}”{whose} among its places, and has {len(found)}."
                raise self._fault(lack + self._near_miss(need, needs))
            for place in found:
                if need.is_area and len(place.points) < 3:
                    raise self._fault(f"“{place.name}” at {place.at.square} must be a rectangle or a polygon.")
                if need.is_line and not len(place.points) == len(set(place.points)) == 2:
                    raise self._fault(f"“{place.name}” at {place.at.square} must be one straight line.")
            if need.on_foot:
                walked_to += found
        self._check_reach(walked_to)

    def _near_miss(self, need: Need, needs: list[Need]) -> str:
        """Point out a place that may have been meant for one that is missing."""
        for place in self.places:
            if place.name == need.name and need.side and not place.side:
                return f" The one at {place.at.square} has no `side` property."
            if all(place.name != one.name for one in needs) and did_you_mean(place.name, [need.name]):
                return f" Is “{place.name[:40]}” at {place.at.square} meant for it?"
        return ""

    def _check_terrain(self) -> None:
        if not SQUARE <= self.size <= _MOST_SQUARES * SQUARE:
            raise self._fault(f"it must be from 1 to {_MOST_SQUARES} squares across.")
        if len(self.places) > _MOST_PLACES or not all(place.points for place in self.places):
            raise self._fault(f"it can have {_MOST_PLACES} places at most, each with a position.")
        if self.ground not in KINDS or KINDS[self.ground][0] is not Nature.GROUND:
            raise self._fault(f"its ground cannot be “{self.ground[:40]}”. Try grass, dirt or pavement.")
        for feature in self.features:
            if feature.kind not in KINDS or not feature.points:
                raise self._fault(f"a “{feature.kind[:40]}” of its terrain is no known kind, or has no position.")
            where = _described(feature)
            if len(set(feature.points)) < (2 if feature.width > 0 else 3):
                raise self._fault(f"{where} has no size. Draw it as a rectangle, an ellipse, a polygon or a line.")
            if feature.nature is Nature.OPENING and len(feature.points) != 2:
                raise self._fault(f"{where} must be one straight line across the gap in its wall.")
            if not feature.shape.is_valid:
                raise self._fault(f"the outline of {where} crosses itself.")
        outlines = [one.shape.simplify(0.2) for one in self.features if one.nature is not Nature.GROUND]
        if (corners := len(shapely.get_coordinates(outlines)) - len(outlines)) > _MOST_OBSTACLE_CORNERS:
            raise self._fault(
                f"its walls, furniture and other obstacles have {corners:,} corners in all, and the limit is "
                f"{_MOST_OBSTACLE_CORNERS}. Join small ones together, or take some away."
            )

    def _check_doors(self, open_ground: shapely.Geometry) -> None:
        for door in (feature for feature in self.features if feature.kind == "door"):
            across, reach = door.points[0].bearing(door.points[1]) + 90, door.width / 2 + BASE / 2
            for bearing in (across, across + 180):
                beyond = shapely.LineString([end.step(bearing, reach) for end in door.points])
                if not shapely.intersects(open_ground, beyond):
                    raise self._fault(
                        f"{_described(door)} leads nowhere: to the {compass(bearing)} of it is something solid, or "
                        "the table's edge. A building is solid all through, so draw one that is entered as walls."
                    )

    def _check_reach(self, places: list[Place]) -> None:
        elbow_room = BASE / 4
        blocked = shapely.union_all([one.shape for one in self.board().of(Nature.SOLID, Nature.FURNITURE)])
        open_ground = shapely.box(0, 0, self.size, self.size).difference(blocked.buffer(elbow_room))
        if open_ground.is_empty:
            raise self._fault("something solid covers the whole table.")
        shapes = [place.shape for place in places]
        reached = [shapely.dwithin(part, shapes, elbow_room + 0.01) for part in shapely.get_parts(open_ground)]
        # The part of the table that has most of the places is taken for the right one.
        for place, is_reached in zip(places, max(reached, key=sum), strict=True):
            if not is_reached:
                raise self._fault(f"nobody can walk to “{place.name}” at {place.at.square}. {self._obstacle(place)}")
        self._check_doors(open_ground)

    def _obstacle(self, place: Place) -> str:
        if not all(0 <= inches <= self.size for inches in place.at):
            return "It is off the table."
        for feature in self.board().of(Nature.SOLID, Nature.FURNITURE):
            if feature.shape.intersects(shapely.Point(place.at)):
                return f"It is inside {_described(feature)}."
        return "It is walled off from the other places."

    def _fault(self, reason: str) -> Unreadable:
        return Unreadable(f"The map {self.name} cannot be used: {reason}")


def _described(feature: Feature) -> str:
    name = f" “{feature.name[:40]}”" if feature.name else ""
    return f"the {feature.kind}{name} at {middle(feature.points).square}"


@lru_cache(maxsize=32)
def _board(map: Map) -> Board:
    return Board(map.size, map.features, map.ground)


@lru_cache(maxsize=8)
def _mirrored(map: Map) -> Map:
    def across(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(point(map.size - at.x, at.y) for at in points)

    return structs.replace(
        map,
        features=tuple(structs.replace(one, points=across(one.points)) for one in map.features),
        places=tuple(structs.replace(one, points=across(one.points), facing=-one.facing % 360) for one in map.places),
    )
