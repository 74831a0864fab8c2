"""The bank and its street, as they are worked out from a map."""

from functools import lru_cache
from math import cos, radians
from typing import NamedTuple

from msgspec import structs

from rules.core.geometry import Point, angle_between
from rules.core.maps import Map, Need, Place
from rules.core.spots import spots_in
from rules.core.terrain import Feature
from rules.gangsters.places import Road

NEEDS = (
    *(Need(area, is_area=True) for area in ("bank", "vault")),
    *map(Need, ("money", "vault door", "lobby", "door", "doorstep", "sidewalk", "start", "way out")),
    *map(Need, ("president", "guard", "firing post")),
    *(Need(optional, least=0) for optional in ("window", "back way")),
)
NEEDS_FOR_TILLS = (Need("teller"), Need("customers", is_area=True))
NEEDS_IN_TOWN = (
    Need("passers-by"),
    *(Need("parking", side=side, is_area=True) for side in ("left", "right")),
    *(Need("lane", side=side, is_line=True) for side in ("left", "right")),
)
NEEDS_ON_THE_ROAD = (Need("truck"), Need("lane", side="left", is_line=True))
_BAY_WIDTH = 3
_VAULT_DOOR_WIDTH = 0.6
_CUSTOMER_SPACING = 1.1
_PASSER_BY_SPACING = 1.5
_CLEAR_OF_OPENINGS = 2


class Lane(NamedTuple):
    """The part of the street that is free of parked cars."""

    middle: Point
    """The point of it that is nearest the bank's door."""
    roads: dict[str, Road]
    """The two ways along it from there. Getaway cars face the first."""
    ends: dict[str, Point]
    toward_bank: float
    """The bearing across the lane to the bank's side."""

    @property
    def ahead(self) -> float:
        """Return the bearing that getaway cars face."""
        return next(iter(self.roads.values())).bearing


@lru_cache(maxsize=32)
def lane_of(map: Map, parking: str) -> Lane:
    drawn, door = Road.along(map.place("lane", parking)), map.at("door")
    middle = drawn.start.step(drawn.bearing, _inches_along(drawn.start, drawn.bearing, door))
    roads = {road.name: road for road in (Road(middle, (drawn.bearing + 180) % 360), Road(middle, drawn.bearing))}
    turn = 90 if angle_between(drawn.bearing, middle.bearing(door)) > 0 else -90
    return Lane(middle, roads, {name: road.end(map.size) for name, road in roads.items()}, drawn.bearing + turn)


def _inches_along(start: Point, bearing: float, at: Point) -> float:
    return start.distance(at) * cos(radians(start.bearing(at) - bearing))


def parking_bays(area: Place) -> list[Road]:
    """Divide a parking area into bays. Each starts at the kerb, and points the way that the area faces."""
    middle, sideways = area.at, area.facing % 180 + 90
    kerb = middle.step(area.facing, min(_inches_along(middle, area.facing, corner) for corner in area.points))
    reach = [_inches_along(middle, sideways, corner) for corner in area.points]
    bays = range(round((max(reach) - min(reach)) / _BAY_WIDTH))
    return [Road(kerb.step(sideways, min(reach) + _BAY_WIDTH * (bay + 0.5)), area.facing) for bay in bays]


@lru_cache(maxsize=16)
def with_vault_shut(map: Map) -> tuple[Feature, ...]:
    """Return the terrain with a wall in place of each door that touches the vault."""
    vault = map.place("vault").shape
    return tuple(
        structs.replace(one, kind="vault-wall", width=_VAULT_DOOR_WIDTH)
        if one.kind == "door" and one.shape.intersects(vault)
        else one
        for one in map.features
    )


@lru_cache(maxsize=16)
def customer_spots(map: Map) -> list[Point]:
    spots = [spot for area in map.all("customers") for spot in spots_in(area, _CUSTOMER_SPACING)]
    return list(filter(map.board().can_stand, spots))


@lru_cache(maxsize=16)
def passer_by_spots(map: Map) -> list[Point]:
    """List where passers-by can stand, leaving the bank's door and windows clear."""
    openings = [map.at("doorstep"), *map.points("window")]
    spots = [spot for place in map.all("passers-by") for spot in spots_in(place, _PASSER_BY_SPACING)]
    clear = [spot for spot in spots if all(spot.distance(at) > _CLEAR_OF_OPENINGS for at in openings)]
    return list(filter(map.board().can_stand, clear))
