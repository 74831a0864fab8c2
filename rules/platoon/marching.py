"""Carries units across the table."""

import math

from rules.core.events import Moved
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.routes import Route, TerrainCosts, route
from rules.platoon import ground, values
from rules.platoon.events import Dismounted
from rules.platoon.state import Battle, Platoon, Unit

_PACE = 0.5
_SWERVES = (0, 25, -25, 50, -50)


def find_route(state: Battle, unit: Unit, goal: Point) -> Route | None:
    if unit.is_vehicle:
        return route(state.board, unit.at, goal, TerrainCosts(climb=values.ARMOUR().crossing, rough=math.inf, width=2))
    return route(state.board, unit.eyes, goal)


def allowance(state: Battle, unit: Unit, along: Route) -> float:
    """Work out how many inches of a route the unit covers in one move."""
    if not unit.is_vehicle:
        return max(_PACE, values.MOVEMENT().infantry - unit.at.distance(unit.eyes))
    rates, inches, spent = values.vehicle(unit.kind, unit.model), 0.0, 0.0
    while inches < along.cost:
        is_road = state.battlefield.is_road(along.walk(inches + _PACE / 2)[-1])
        spent += _PACE / (rates.road if is_road else rates.country)
        if spent > 1 + 1e-6:
            break
        inches += _PACE
    return inches


def march(play: Play[Battle], unit: Unit, goal: Point) -> bool:
    """Make one move toward a place. False means that the unit could get no nearer."""
    state = play.state
    if unit.at.distance(goal) < 0.05 or (along := find_route(state, unit, goal)) is None:
        return False
    claimed = ground.taken_places(state, unit)
    for path in along.shorter_walks(allowance(state, unit, along), least=_PACE):
        for swerve in _SWERVES[: 1 if unit.is_vehicle else None]:
            corner, end = path[-2:]
            if swerve:
                end = corner.step(corner.bearing(end) + swerve, corner.distance(end))
                if end.distance(goal) >= unit.at.distance(goal) or not state.board.is_clear(corner, end):
                    continue
            if ground.has_room(end, claimed) and ground.can_stop_at(state, unit, end):
                place(play, unit, (*path[:-1], end))
                return True
    return False


def place(play: Play[Battle], unit: Unit, path: tuple[Point, ...]) -> None:
    """Put a unit, and whoever rides in it, at the end of a path."""
    if unit.is_vehicle:
        behind = next((at for at in reversed(path) if at.distance(path[-1]) > 0.3), path[0])
        unit.facing = round(behind.bearing(path[-1]), 0)
    for each in [unit, *play.state.passengers(unit)]:
        each.at, each.moved, each.hidden = path[-1], True, False
    play.tell(Moved(unit.name, unit.side, path))
    play.progress()


def fall_back(play: Play[Battle], unit: Unit, enemy: Point, inches: float) -> None:
    """Move away from an enemy, as far and as straight as there is room to. A building is left by the back."""
    state, away = play.state, enemy.bearing(unit.at)
    state.unlock(unit)
    claimed = ground.taken_places(state, unit)
    for share in (1, 0.75, 0.5, 0.25):
        for swerve in (*_SWERVES, 80, -80):
            end = unit.at.step(away + swerve, inches * share)
            if (
                ground.has_room(end, claimed)
                and ground.can_stop_at(state, unit, end)
                and (unit.inside or state.board.is_clear(unit.at, end))
            ):
                place(play, unit, (unit.at, end))
                return


def unload(play: Play[Battle], vehicle: Unit) -> list[Unit]:
    """Put the passengers down behind their vehicle, which is ordered by itself from now on."""
    state = play.state
    if not (passengers := state.passengers(vehicle)):
        return []
    for stand in passengers:
        stand.at = ground.room_near(state, stand, vehicle.at.step(vehicle.facing + 180, 1))
        stand.aboard, stand.task = None, None
    platoon = state.platoons[vehicle.platoon]
    vehicle.platoon = len(state.platoons)
    state.platoons.append(Platoon(vehicle.platoon, vehicle.side, vehicle.kind, platoon.done))
    play.tell(Dismounted(vehicle.tag, platoon.name))
    return passengers
