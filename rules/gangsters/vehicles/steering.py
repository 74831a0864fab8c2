"""How far a vehicle can go in a straight line, and the best line to a goal with one turn."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.core.board import Board
from rules.core.geometry import Point, angle_between
from rules.core.terrain import Feature, Nature
from rules.gangsters.vehicles.values import DRIVING, model
from rules.reaction.fight import Fight
from rules.reaction.figures import Vehicle

_Floats = NDArray[np.float64]
_HALF_WIDTH = 0.95
_BONNET = 1.15
"""From a vehicle's middle to its bumper, less the half width that obstacles are grown by."""
_TURNS = (0, 5, -5, 10, -10, 15, -15, 22, -22, 30, -30, 45, -45, 60, -60, 75, -75, 90, -90)
_BEFORE_TURNING = (0, 3, 6, 9, 12)
_PART_WAY = (1, 0.7, 0.4)
_ACROSS_THE_ROAD = (0, 3, -3, 6, -6)
_AT_A_TIME = 24


class Line(NamedTuple):
    """A straight run, a turn, and another straight run."""

    first: float
    turn: float
    second: float
    end: Point
    speed: float
    """What is left of the speed after the turn."""
    leaves: bool = False
    lines_up: bool = False
    """Whether it stays on the table, but ends with a clear run off it."""

    @property
    def inches(self) -> float:
        return self.first + self.second


def _sides(shape: BaseGeometry) -> _Floats:
    grown = shapely.orient_polygons(shape.buffer(_HALF_WIDTH, join_style="mitre"))
    rings = [np.asarray(ring.coords) for ring in shapely.get_rings(shapely.get_parts(grown))]
    return np.concatenate([np.hstack([ring[:-1], ring[1:] - ring[:-1]]) for ring in rings] or [np.empty((0, 4))])


@lru_cache(maxsize=16)
def _scenery(board: Board) -> _Floats:
    barred = board.of(Nature.SOLID, Nature.OPENING, Nature.FURNITURE, Nature.WOODS)
    return _sides(shapely.union_all([feature.shape for feature in barred]))


@lru_cache(maxsize=256)
def _bodywork(prop: Feature) -> _Floats:
    return _sides(prop.shape)


def clear_runs(
    fight: Fight, vehicle: Vehicle, rays: Sequence[tuple[Point, float]], passing: Vehicle | None = None
) -> list[float]:
    """Measure how far a vehicle could go from each place on each bearing, as if `passing` were not there."""
    return _runs(fight.board(), _traffic(fight, vehicle, passing), rays)


def _traffic(fight: Fight, vehicle: Vehicle, passing: Vehicle | None = None) -> tuple[Feature, ...]:
    return tuple(car.prop for car in fight.vehicles if not car.gone and car is not vehicle and car is not passing)


@lru_cache(maxsize=32)
def _obstacles(board: Board, traffic: tuple[Feature, ...]) -> _Floats:
    return np.concatenate([_scenery(board), *map(_bodywork, traffic)]).T.copy()


def _runs(board: Board, traffic: tuple[Feature, ...], rays: Sequence[tuple[Point, float]]) -> list[float]:
    x, y, dx, dy = _obstacles(board, traffic)
    starts = np.array([inches for at, _ in rays for inches in at], dtype=float).reshape(-1, 2)
    angles = np.radians([bearing for _, bearing in rays])[:, None]
    east, south = np.sin(angles), -np.cos(angles)
    gap_x, gap_y = x - starts[:, :1], y - starts[:, 1:]
    cross = east * dy - south * dx
    # Only a side that is met from outside counts, so that a car parked tight can pull away.
    aside = gap_x * south - gap_y * east
    ray, side = np.nonzero((cross < -1e-9) & (aside <= 0) & (aside >= cross))
    far = (gap_x[ray, side] * dy[side] - gap_y[ray, side] * dx[side]) / cross[ray, side]
    nearest = np.full(len(rays), 999.0)
    np.minimum.at(nearest, ray, np.where(far > -0.05, far, 999))
    runs: list[float] = np.maximum(nearest - _BONNET, 0).tolist()
    return runs


def is_risky(vehicle: Vehicle, line: Line) -> bool:
    """Say whether a line's turn forces a Lose Control test."""
    return _is_risky(line, model(vehicle).speed)


def _is_risky(line: Line, top: float) -> bool:
    return abs(line.turn) >= 90 and line.inches > top / 2


def steer(fight: Fight, vehicle: Vehicle, goal: Point, speed: float) -> Line:
    """Find the line that ends nearest a goal and points at it. It leaves the table only for a goal that is off it."""
    speeds = speed, speed * (1 - DRIVING().turn_cost), model(vehicle).speed
    return _best_line(fight.board(), _traffic(fight, vehicle), vehicle.at, vehicle.bearing, goal, speeds)


@lru_cache(maxsize=512)
def _best_line(
    board: Board,
    traffic: tuple[Feature, ...],
    at: Point,
    bearing: float,
    goal: Point,
    speeds: tuple[float, float, float],
) -> Line:
    """Do the work of `steer`. It is cached, since the options, their labels and the bot ask about the same lines."""
    speed, slowed, top = speeds
    (ahead,) = _runs(board, traffic, [(at, bearing)])
    tries = []
    for first in (first for first in _BEFORE_TURNING if first <= min(ahead, slowed)):
        corner = at.step(bearing, first)
        direct = round(angle_between(bearing, corner.bearing(goal)))
        turns = [turn for turn in (*_TURNS, direct) if abs(turn) <= 90 and (turn or not first)]
        tries += [(first, turn, corner) for turn in turns if not first or board.contains(corner)]
    runs = _runs(board, traffic, [(corner, bearing + turn) for _, turn, corner in tries])
    lines, is_exit = [], not board.contains(goal)
    for (first, turn, corner), run in zip(tries, runs, strict=True):
        pace, heading = slowed if turn else speed, bearing + turn
        closest = corner.distance(goal) * math.cos(math.radians(angle_between(heading, corner.bearing(goal))))
        second = max(0.0, min(run, pace - first, closest))
        end = corner.step(heading, second)
        if (is_exit and end.distance(goal) < 12) or board.contains(end):
            lines.append(Line(first, turn, second, end, pace, not board.contains(end)))
    cost = partial(_cost, bearing=bearing, goal=goal, top=top)
    if is_exit and not any(line.leaves for line in lines):
        halves = sorted(_first_halves(lines, bearing), key=cost)
        if found := _lining_up(board, traffic, halves, bearing, goal):
            return found
    return min(lines, key=cost, default=Line(0, 0, 0, at, speed))


def _first_halves(lines: Sequence[Line], bearing: float) -> Iterator[Line]:
    for first, turn, second, end, speed, leaves, _ in lines:
        for part in _PART_WAY if second >= 1 else ():
            yield Line(first, turn, second * part, end.step(bearing + turn, second * (part - 1)), speed, leaves, True)


def _lining_up(
    board: Board, traffic: tuple[Feature, ...], halves: Sequence[Line], bearing: float, goal: Point
) -> Line | None:
    """Find the first of the two moves that get round a roadblock, since a move has only one turn."""
    gaps = [goal.step(goal.bearing(board.clamp(goal)) + 90, across) for across in _ACROSS_THE_ROAD]
    for start in range(0, len(halves), _AT_A_TIME):
        tries = [
            (line, gap, onward)
            for line in halves[start : start + _AT_A_TIME]
            for gap in gaps
            if abs(angle_between(bearing + line.turn, onward := line.end.bearing(gap))) < 89
        ]
        runs = _runs(board, traffic, [(line.end, onward) for line, _, onward in tries]) if tries else []
        for (line, gap, _), run in zip(tries, runs, strict=True):
            if run >= line.end.distance(gap):
                return line
    return None


def _cost(line: Line, bearing: float, goal: Point, top: float) -> float:
    risk = (3 if _is_risky(line, top) else 0) + abs(line.turn) / 200
    if line.leaves:
        return risk + line.inches / 100 - 100
    left = line.end.distance(goal)
    return risk + left + (abs(angle_between(bearing + line.turn, line.end.bearing(goal))) / 8 if left > 2 else 0)
