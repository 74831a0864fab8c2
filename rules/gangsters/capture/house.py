"""The safe house and its clearing, as they are worked out from a map."""

from functools import lru_cache
from typing import Literal, NamedTuple

import shapely

from rules.core.geometry import Point
from rules.core.maps import Map, Need, Place
from rules.core.regions import Region
from rules.core.spots import grid_over, spots_in
from rules.gangsters.places import Road, far_edge

FRONT, BACK = "front door", "back door"
DOORS = FRONT, BACK
Cordon = Literal["ring", "doors", "cars"]
CORDON_POSTS: dict[Cordon, str] = {"ring": "ring post", "doors": "door post", "cars": "car post"}
NEEDS = (
    Need("house", is_area=True),
    *(Need(line, is_line=True) for line in (*DOORS, "window", "road")),
    *map(Need, ("tree line", *CORDON_POSTS.values())),
    Need("sedan", least=0),
)
_POST_SPACING = 1.1
_CLEAR_OF_WALLS = 1.5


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
        self.road_ends = {self.road.name: self.road.end(map.size)}

    def _opening(self, place: Place) -> Opening:
        along = place.points[0].bearing(place.points[-1])
        outward = max(
            along - 90, along + 90, key=lambda way: self._floor.distance(shapely.Point(place.at.step(way, 1)))
        )
        return Opening(place.at, outward % 360, Region([shapely.LineString(place.points)]))

    def is_inside(self, at: Point) -> bool:
        return bool(shapely.contains_xy(self._floor, *at))

    def nearest_opening(self, at: Point, among: list[str] | None = None) -> str:
        return min(among or self.openings, key=lambda name: self.openings[name].at.distance(at))

    def facing(self, name: str) -> Point:
        """Find the edge of the woods, straight out from a door or window."""
        opening = self.openings[name]
        return far_edge(shapely.MultiPoint(self.tree_line).convex_hull, opening.at, opening.bearing)


house_on = lru_cache(maxsize=16)(House)
