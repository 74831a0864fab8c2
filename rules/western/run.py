"""A herd on the move: what holds it, what it goes round, and what it flattens."""

from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.terrain import Feature, Nature
from rules.western import dynamite, stampede
from rules.western.events import Halt
from rules.western.herds import Herd, back_along, last_part
from rules.western.state import West, WestPlay

_BARRIERS: dict[str, Halt] = {"fence": "fence", "stone-wall": "wall", "piled-stone": "piled stone"}
_CLEARANCE = 1.0
_LONGEST_DETOUR = 16


class Run(NamedTuple):
    path: list[Point]
    """The middle of all the ground that the herd covered, from where its tail was to where its leader is."""
    inches: float
    halt: Halt
    smashed: list[str]
    against: int | None = None
    """The index of the building that blocks it in a dead end."""


@lru_cache(maxsize=16)
def _buildings(route_board: Board) -> BaseGeometry:
    shape = route_board.blocked.buffer(_CLEARANCE, join_style="mitre")
    shapely.prepare(shape)
    return shape


def _intact(state: West) -> list[tuple[int, Feature]]:
    return [(index, feature) for index, feature in enumerate(state.map.features) if index not in state.wrecked]


def _wreck(state: West, indexes: list[int]) -> None:
    if indexes:
        state.wrecked = tuple(sorted({*state.wrecked, *indexes}))
        state.count_happening("wreck")


def advance(play: WestPlay, herd: Herd, inches: float) -> Run:
    """Move a herd along its bearing, an inch at a time. Only a stampede breaks anything."""
    state = play.state
    barriers = [(index, feature) for index, feature in _intact(state) if feature.kind in _BARRIERS]
    start = shapely.Point(herd.leader.at)
    nearby = [(i, f) for i, f in barriers if f.shape.distance(start) < inches + 8]
    path, smashed, gone = [*herd.trail[:-1], herd.leader.at], list[str](), 0
    halt: Halt = ""
    while gone < inches and not halt:
        at = path[-1]
        bearing = _steer(state.route_board, at, herd.bearing)
        if bearing is None:
            halt = "dead end"
            break
        ahead = shapely.LineString([at, at.step(bearing, 1.6)])
        met = next(
            (feature for i, feature in nearby if i not in state.wrecked and feature.shape.intersects(ahead)), None
        )
        if met and not (herd.mood == "stampeding" and _breaks(play, herd, met)):
            halt = _BARRIERS[met.kind]
            break
        if met:
            _wreck(state, [i for i, f in nearby if f.kind == met.kind and f.shape.distance(ahead) < herd.half_width])
            smashed.append(met.kind)
        path.append(at.step(bearing, 1))
        gone += 1
        if not state.board.contains(path[-1]):
            halt = "edge"
    if herd.mood == "stampeding":
        smashed += _smash(state, herd, path)
    line_up(state, herd, path)
    return Run(path, gone, halt, smashed, _building_ahead(state, herd) if halt == "dead end" else None)


def _breaks(play: WestPlay, herd: Herd, barrier: Feature) -> bool:
    if barrier.kind == "piled-stone":
        check = stampede.push_wall(herd.name, play.dice)
        play.tell(check)
        return check.worked
    if barrier.kind != "fence":
        return False
    gives = herd.held >= stampede.WRECKAGE().fence_turns
    herd.held = 0 if gives else herd.held + 1
    return gives


def _steer(route_board: Board, at: Point, bearing: float) -> float | None:
    """Return the bearing of the next inch, going round any building by its nearer end, or None in a dead end."""
    # A leader that starts close against a wall must still be able to leave it.
    walls = route_board.blocked if shapely.intersects_xy(_buildings(route_board), *at) else _buildings(route_board)

    def is_open(start: Point, way: float) -> bool:
        return not shapely.intersects_xy(walls, *start.step(way, 1))

    if is_open(at, bearing):
        return bearing
    sides = [90, -90]
    for inches in range(_LONGEST_DETOUR):
        for side in list(sides):
            if not is_open(at.step(bearing + side, inches), bearing + side):
                sides.remove(side)
            elif is_open(at.step(bearing + side, inches + 1), bearing):
                return bearing + side / 2 if is_open(at, bearing + side / 2) else bearing + side
    return None


def _building_ahead(state: West, herd: Herd) -> int:
    nose = shapely.Point(herd.leader.at.step(herd.bearing, 2))
    solids = [(index, feature) for index, feature in _intact(state) if feature.nature is Nature.SOLID]
    return min(solids, key=lambda solid: solid[1].shape.distance(nose))[0]


def _smash(state: West, herd: Herd, path: list[Point]) -> list[str]:
    line = shapely.LineString(path)
    small = [(index, feature) for index, feature in _intact(state) if _can_be_smashed(feature)]
    hit = [(index, feature) for index, feature in small if feature.shape.distance(line) < herd.half_width]
    _wreck(state, [index for index, _ in hit])
    return [feature.kind for _, feature in hit]


def line_up(state: West, herd: Herd, path: list[Point]) -> None:
    """Put each animal at its place in the column. One that the trail has not reached stays where it is."""
    blocked = state.route_board.blocked
    for index, animal in enumerate(herd.animals):
        back, right = herd.place(index)
        if found := back_along(path, back):
            centre, animal.bearing = found
            beside = centre.step(animal.bearing + 90, right)
            animal.at = centre if shapely.intersects_xy(blocked, *beside) else beside
    if wagon := state.wagon(herd.wagon):
        pole, leader = herd.length - 0.4, herd.leader.at
        if found := back_along(path, pole):
            wagon.at, wagon.bearing = found
        elif leader.distance(wagon.at) > pole:
            wagon.at, wagon.bearing = leader.toward(wagon.at, pole), round(wagon.at.bearing(leader), 0)
    herd.trail = last_part(path, herd.length)


def batter(play: WestPlay, building: int) -> bool:
    """Damage the building that blocks a herd in a dead end, if it is wooden. Return whether it is."""
    is_wooden = play.state.map.features[building].kind == "wooden-building"
    if is_wooden:
        dynamite.damage(play, building, "herd")
    return is_wooden


def upset_wagons(play: WestPlay, herd: Herd, path: list[Point]) -> None:
    line = shapely.LineString(path)
    for wagon in play.state.wagons:
        if wagon.kind == "coach" or wagon.overturned or wagon.id == herd.wagon:
            continue
        if wagon.outline.shape.distance(line) <= herd.half_width + 1:
            check = stampede.overturn(wagon.name, play.dice)
            play.tell(check)
            if check.worked:
                wagon.overturned = True
                play.state.count_happening("wreck")
                for team in play.state.herds:
                    if team.wagon == wagon.id:
                        team.mood = "gone"


def _can_be_smashed(feature: Feature) -> bool:
    """Tell whether a feature is small enough to trample. A river blocks movement as furniture does, but is not."""
    return feature.nature is Nature.FURNITURE and feature.kind != "river"
