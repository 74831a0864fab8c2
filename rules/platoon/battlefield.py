"""A map as a battle reads it: where units start, where they can be sent, and what the ground allows."""

import re
from functools import lru_cache
from typing import NamedTuple

import shapely

from rules.core.geometry import Point
from rules.core.maps import Map
from rules.core.terrain import Nature
from rules.platoon.buildings import buildings_on

OBJECTIVE = "objective"


class Destination(NamedTuple):
    name: str
    at: Point


class Battlefield:
    def __init__(self, map: Map) -> None:
        self._map, self.board = map, map.board()
        self.objective = Destination(map.place(OBJECTIVE).label or "the objective", map.at(OBJECTIVE))
        self.destinations = {OBJECTIVE: self.objective}
        """The places that a unit can be ordered to, by the id that the order carries."""
        self._ids: dict[tuple[str, str], str] = {}
        for place in map.places:
            if place.name in ("landmark", "drop-off", "lookout"):
                name = place.label or place.at.square
                id = re.sub(r"\W+", "-", name.lower().removeprefix("the "))[:40]
                if id in self.destinations:
                    id, name = f"{id}-{len(self.destinations)}", f"{name} at {place.at.square}"
                self.destinations[id] = Destination(name, place.at)
                self._ids.setdefault((place.name, place.side), id)
        self.buildings = buildings_on(self.board)
        of = self.board.of
        self._roads = _merged([each.shape for each in map.features if each.kind in ("road", "track", "pavement")])
        barred = of(Nature.SOLID, Nature.FURNITURE, Nature.WOODS, Nature.ROUGH)
        self._undrivable = _merged([each.shape.buffer(0.6) for each in barred])
        beside_walls = [each.shape.buffer(self.board.reach) for each in of(Nature.LOW)]
        self._shelter = _merged([each.shape for each in of(Nature.WOODS, Nature.ROUGH)] + beside_walls)

    def starts(self, name: str, side: str) -> list[Point]:
        """List a side's places of that name, or its `start` places if the map has none."""
        return self._map.points(name, side) or self._map.points("start", side)

    def facing(self, side: str) -> float:
        return self._map.place("start", side).facing

    def destination_id(self, name: str, side: str) -> str:
        """Return the id of a side's `drop-off` or `lookout`, or of the objective if the map has none."""
        return self._ids.get((name, side), OBJECTIVE)

    def is_road(self, at: Point) -> bool:
        return bool(shapely.intersects_xy(self._roads, *at))

    def is_drivable(self, at: Point) -> bool:
        return self.board.contains(at) and not shapely.intersects_xy(self._undrivable, *at)

    def is_sheltered(self, at: Point) -> bool:
        """Say whether infantry there count as in cover against shells."""
        return bool(shapely.intersects_xy(self._shelter, *at))


@lru_cache(maxsize=16)
def battlefield_of(map: Map) -> Battlefield:
    return Battlefield(map)


def _merged(shapes: list[shapely.Polygon]) -> shapely.Geometry:
    merged = shapely.union_all(shapes)
    shapely.prepare(merged)
    return merged
