"""The safe house and its clearing, as they are worked out from a map."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import shapely
from msgspec import structs

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.maps import Map, Need, Place
from rules.core.regions import Region
from rules.core.routes import route
from rules.core.spots import grid_over, spots_in
from rules.core.terrain import Nature
from rules.gangsters.places import Road, far_edge

FRONT, BACK = "front door", "back door"
DOORS = FRONT, BACK
Cordon = Literal["ring", "doors", "cars", "ways"]
CORDON_POSTS: dict[Cordon, str] = {"ring": "ring post", "doors": "door post", "cars": "car post"}
NEEDS = (
    Need("house", is_area=True),
    *(Need(line, is_line=True) for line in (*DOORS, "window", "road")),
    *map(Need, ("tree line", *CORDON_POSTS.values())),
    Need("sedan", least=0),
    Need("way out", least=0),
)
_POST_SPACING = 1.1
_CLEAR_OF_WALLS = 1.5
_AT_AN_OPENING = 1.5
_SILL_DEPTH = 0.6
_MOST_WAYS_OUT = 6
_LONGEST_NAME = 30
_HIDE_WITHIN = 7


def the(opening: str) -> str:
    return f"the {opening}" if opening in DOORS else opening


class WayOut(NamedTuple):
    """A place at the table's edge where a road or a path leads to safety."""

    name: str
    at: Point
    hides: list[Point]
    """The places in the woods from which it can be watched, nearest first."""


class Opening(NamedTuple):
    """A door or a window."""

    at: Point
    bearing: float
    """The way out of the house."""
    sill: Region
    """The line across it."""

    def out(self, inches: float) -> Point:
        """Return the point so far straight out from it. Negative inches lead into the house."""
        return self.at.step(self.bearing, inches)

    @property
    def posts(self) -> list[Point]:
        """List the places inside from which men can shoot, side by side."""
        return [self.out(-0.7).step(self.bearing + 90, across) for across in (0, 1.05, -1.05)]


class House:
    def __init__(self, map: Map) -> None:
        self._floor = shapely.Polygon(map.place("house").points)
        self.middle = map.at("house")
        self.openings: dict[str, Opening] = {}
        self.windows: list[str] = []
        for place in map.places:
            if place.name == "window":
                self.windows.append(f"window {len(self.windows) + 1}")
                self.openings[self.windows[-1]] = self._opening(place)
            elif place.name in DOORS:
                self.openings.setdefault(place.name, self._opening(place))
        self.inner_spots = grid_over(self._floor.buffer(-_CLEAR_OF_WALLS, join_style="mitre"), 1)
        self.tree_line = [spot for line in map.all("tree line") for spot in spots_in(line, _POST_SPACING)]
        self.road = Road.along(map.place("road"))
        self.road_ends = {road.name: road.end(map.size) for road in (Road.along(line) for line in map.all("road"))}
        self._board = map.board()
        self.ways_out = [self._way_out(place) for place in map.all("way out")[:_MOST_WAYS_OUT]]

    def _way_out(self, place: Place) -> WayOut:
        board, at = self._board, self._board.clamp(place.at)
        near = grid_over(shapely.Point(at).buffer(_HIDE_WITHIN), _POST_SPACING)
        hides = [spot for spot in near if board.in_woods(spot) and board.can_stand(spot)]
        hides.sort(key=lambda spot: (not board.sees(spot, at), spot.distance(at)))
        return WayOut(place.label[:_LONGEST_NAME] or f"the way out at {at.square}", at, hides)

    def _opening(self, place: Place) -> Opening:
        along = place.points[0].bearing(place.points[-1])
        outward = max(
            along - 90, along + 90, key=lambda way: self._floor.distance(shapely.Point(place.at.step(way, 1)))
        )
        return Opening(place.at, outward % 360, Region([shapely.LineString(place.points)]))

    def is_inside(self, at: Point) -> bool:
        return bool(shapely.contains_xy(self._floor, *at))

    def opening_at(self, at: Point) -> str | None:
        """Name the outside door or window that someone here can shoot from. A door between rooms is none."""
        name = self.nearest_opening(at)
        return name if self.openings[name].sill.is_near(at, _AT_AN_OPENING) and self._board.opening_at(at) else None

    def spots_behind(self, name: str) -> list[Point]:
        """List the places indoors where men can wait unseen by an opening, those in its own room first."""
        board, inside = self._board, self.openings[name].out(-1)
        spots = [at for at in self.inner_spots if board.can_stand(at) and not self.opening_at(at)]
        return sorted(spots, key=lambda at: (not board.is_clear(at, inside), at.distance(inside)))

    def corners_between(self, start: Point, goal: Point) -> Sequence[Point]:
        """List the corners of the way from one room to another. A short cut outdoors would show a man to the G-Men."""
        way = None if self._board.is_clear(start, goal) else route(self._shuttered, start, goal)
        return way.points[1:-1] if way else ()

    @cached_property
    def _shuttered(self) -> Board:
        """Return the table with a wall in place of each outside door and window."""
        features = [
            structs.replace(one, kind="wall")
            if one.nature is Nature.OPENING and self._floor.exterior.dwithin(one.shape.centroid, _SILL_DEPTH)
            else one
            for one in self._board.features
        ]
        return Board(self._board.size, features)

    def nearest_way(self, at: Point) -> int | None:
        return min(range(len(self.ways_out)), key=lambda way: self.ways_out[way].at.distance(at), default=None)

    def nearest_opening(self, at: Point, among: list[str] | None = None) -> str:
        return min(among or self.openings, key=lambda name: self.openings[name].at.distance(at))

    def facing(self, name: str) -> Point:
        """Find the edge of the woods, straight out from a door or window."""
        opening = self.openings[name]
        return far_edge(shapely.MultiPoint(self.tree_line).convex_hull, opening.at, opening.bearing)


house_on = lru_cache(maxsize=16)(House)
