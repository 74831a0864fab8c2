"""The cheapest way across a board, found on a graph of the corners that can see one another."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
import rustworkx
import shapely
from numpy.typing import ArrayLike, NDArray

from rules.core.board import BASE, Board
from rules.core.geometry import Point, point
from rules.core.regions import Region, region_of
from rules.core.terrain import Feature, Nature


class TerrainCosts(NamedTuple):
    """What terrain costs a mover. `math.inf` bars the way."""

    opening: float = 0
    """Extra inches for a door or window."""
    climb: float = 0
    """Extra inches for a fence or low wall."""
    rough: float = 1
    """Inches spent for each inch of woods or rough ground."""
    width: float = BASE
    """How wide the mover is, which decides how wide it takes corners."""


class _Leg(NamedTuple):
    start: Point
    end: Point
    rate: float
    toll: float


class Route:
    """A way from one place to another, and what it costs in inches of movement."""

    def __init__(self, points: Sequence[Point], legs: Sequence[_Leg]) -> None:
        self.points = tuple(points)
        self._legs = legs
        self.cost = sum(leg.toll + leg.rate * leg.start.distance(leg.end) for leg in legs)

    def then(self, onward: "Route") -> "Route":
        return Route([*self.points, *onward.points[1:]], [*self._legs, *onward._legs])

    def walk(self, inches: float) -> tuple[Point, ...]:
        """Return the part of the way that a move pays for, from the start to where it stops."""
        path = [self.points[0]]
        for leg in self._legs:
            if leg.toll and inches < leg.toll + leg.rate * leg.start.distance(leg.end) - 1e-6:
                break
            inches -= leg.toll
            cost = leg.rate * leg.start.distance(leg.end)
            if cost > inches + 1e-6:
                if inches > 0:
                    path.append(leg.start.toward(leg.end, inches / leg.rate))
                break
            inches -= cost
            path.append(leg.end)
        return tuple(path)

    def shorter_walks(self, inches: float, least: float = 0) -> Iterator[tuple[Point, ...]]:
        """Yield a whole move, then each that is half an inch shorter, for a mover who must stop where there is room.

        Only the first can be shorter than `least`, and none stays at the start.
        """
        inches = min(inches, self.cost)
        while len(path := self.walk(inches)) > 1:
            yield path
            inches -= BASE / 2
            if inches < least:
                return


def route(
    board: Board, start: Point, goal: Point, costs: TerrainCosts | None = None, props: Sequence[Feature] = ()
) -> Route | None:
    """Find the cheapest way, or None if there is none. Props are skirted where there is room, else climbed."""
    network = _network(board, costs or TerrainCosts())
    points = network.way(start, goal)
    if points is None:
        return None
    if props:
        points = (start, *(at for leg in pairwise(points) for at in _skirt(network, *leg, props)))
    return Route(points, [leg for ends in pairwise(points) for leg in network.legs(*ends)])


class _Network:
    def __init__(self, board: Board, costs: TerrainCosts) -> None:
        self.board = board
        self._terrain = costs
        tolls = {Nature.OPENING: costs.opening, Nature.LOW: costs.climb}
        gates = [gate for gate in board.of(*tolls) if 0 < tolls[gate.nature] < math.inf]
        areas = board.of(Nature.WOODS, Nature.ROUGH) if costs.rough != 1 else []
        barred = board.of(Nature.SOLID, Nature.FURNITURE, *(nature for nature in tolls if tolls[nature] == math.inf))
        if costs.rough == math.inf:
            barred, areas = barred + areas, []
        self._gates = shapely.STRtree(
            [shapely.LineString(gate.points) if gate.width else gate.shape.exterior for gate in gates]
        )
        self._tolls = np.array([tolls[gate.nature] for gate in gates], dtype=float)
        self._barred = Region.of(barred)
        self._rough = Region.of(areas)
        self._rough_parts = shapely.STRtree(shapely.get_parts(self._rough.shape))
        self._costly = Region.of([*gates, *areas])
        self._corners = self._find_corners(barred + areas + [gate for gate in gates if gate.nature is Nature.LOW])
        self._next, self._between = self._link()
        self.way = lru_cache(maxsize=256)(self._find_way)
        self._to_corners = lru_cache(maxsize=128)(self._find_costs_to_corners)

    def _find_corners(self, skirted: list[Feature]) -> NDArray[np.float64]:
        outlines = [f.shape.simplify(0.2).buffer(self._terrain.width / 2, join_style="mitre") for f in skirted]
        corners = np.unique(shapely.get_coordinates(outlines).round(2), axis=0)
        on_table = ((corners >= 0) & (corners <= self.board.size)).all(axis=1)
        cramped = shapely.dwithin(self._barred.shape, shapely.points(corners), self._terrain.width / 4)
        return np.asarray(corners[on_table & ~cramped])

    def _link(self) -> tuple[NDArray[np.uint64], NDArray[np.float64]]:
        """Find, from each corner to each other, the next corner on the way and the whole cost."""
        graph: rustworkx.PyGraph[int, float] = rustworkx.PyGraph()
        graph.add_nodes_from(range(len(self._corners)))
        for one, start in enumerate(self._corners):
            onward = enumerate(self._costs(start, self._corners[one + 1 :]).tolist(), start=one + 1)
            graph.add_edges_from([(one, other, cost) for other, cost in onward if cost < math.inf])
        costs, following = rustworkx.graph_floyd_warshall_successor_and_distance(
            graph, weight_fn=float, parallel_threshold=10_000
        )
        return np.asarray(following), costs

    def _costs(self, start: ArrayLike, ends: ArrayLike) -> NDArray[np.float64]:
        """Work out the cost of going straight from one place to each of some others."""
        lines = np.asarray(shapely.linestrings(np.stack(np.broadcast_arrays(start, ends), axis=1)))
        costs = np.where(self._barred.meets_each(lines), math.inf, shapely.length(lines))
        if not self._costly.is_empty:
            clear = np.flatnonzero(costs < math.inf)
            crossing, gates = self._gates.query(lines[clear], "intersects")
            np.add.at(costs, clear[crossing], self._tolls[gates])
            slowed, parts = self._rough_parts.query(lines[clear], "intersects")
            inches = shapely.length(shapely.intersection(lines[clear[slowed]], self._rough_parts.geometries[parts]))
            np.add.at(costs, clear[slowed], (self._terrain.rough - 1) * inches)
        return costs

    def _find_costs_to_corners(self, start: Point) -> NDArray[np.float64]:
        return self._costs(start, self._corners)

    def is_clear(self, points: Sequence[Point]) -> bool:
        return all(map(self.board.contains, points)) and not any(starmap(self._barred.meets, pairwise(points)))

    def _find_way(self, start: Point, goal: Point) -> tuple[Point, ...] | None:
        if not (self._barred.meets(start, goal) or self._costly.meets(start, goal)):
            return start, goal
        direct = self._costs(start, [goal])[0]
        if direct <= math.dist(start, goal) + 1e-6:
            return start, goal
        if self._barred.holds(start) or self._barred.holds(goal):
            return None
        # The cost of the whole way, for each first corner and each last one.
        totals = self._to_corners(start)[:, np.newaxis] + self._between + self._to_corners(goal)
        if totals.min(initial=math.inf) >= direct:
            return (start, goal) if direct < math.inf else None
        first, last = np.unravel_index(totals.argmin(), totals.shape)
        corners = [int(first)]
        while corners[-1] != last:
            corners.append(int(self._next[corners[-1], last]))
        return start, *starmap(Point, self._corners[corners].tolist()), goal

    def legs(self, start: Point, end: Point) -> Iterator[_Leg]:
        """Cut a straight line wherever its price changes."""
        length = start.distance(end)
        if not length:
            return
        if not self._costly.meets(start, end):
            yield _Leg(start, end, 1, 0)
            return
        line = shapely.LineString([start, end])
        cuts, crossings = {0.0, length}, []
        for gate in self._gates.query(line, "intersects"):
            # A line that starts on the gate has paid already, as the last one ended.
            if (at := min(_inches_to(self._gates.geometries[gate], line), default=0)) > 1e-6:
                crossings.append((max(0.0, at - BASE / 2), float(self._tolls[gate])))
                cuts |= {max(0.0, at - BASE / 2), min(length, at + BASE / 2)}
        rough = self._rough_parts.geometries[self._rough_parts.query(line, "intersects")]
        cuts |= {at for part in rough for at in _inches_to(part, line) if 1e-6 < at < length - 1e-6}
        for near, far in pairwise(sorted(cuts)):
            slow = len(rough) and self._rough.holds(start.toward(end, (near + far) / 2))
            yield _Leg(
                start.toward(end, near) if near else start,
                start.toward(end, far) if far < length else end,
                self._terrain.rough if slow else 1,
                sum(toll for at, toll in crossings if at == near),
            )


def _inches_to(shape: shapely.Geometry, line: shapely.LineString) -> list[float]:
    """Measure how far along a line it enters, leaves or crosses a shape."""
    return [math.dist(line.coords[0], at) for at in shapely.get_coordinates(shapely.intersection(line, shape)).tolist()]


@lru_cache(maxsize=12)
def _network(board: Board, costs: TerrainCosts) -> _Network:
    return _Network(board, costs)


def _skirt(network: _Network, start: Point, end: Point, props: Sequence[Feature]) -> list[Point]:
    """Return the points after `start` of a way round the props that lie across a straight line."""
    across = [prop for prop in props if region_of(prop).meets(start, end)]
    if not across:
        return [end]
    hull = shapely.multipoints([start, end, *(corner for prop in across for corner in _wide_corners(prop))]).convex_hull
    ring = [Point(*corner) for corner in shapely.get_coordinates(hull).tolist()[:-1]]
    if start not in ring or end not in ring:
        return [end]
    ring = ring[ring.index(start) :] + ring[: ring.index(start)]
    ways = [ring[: ring.index(end) + 1], [start, *reversed(ring[ring.index(end) :])]]
    for way in sorted(ways, key=lambda way: sum(one.distance(other) for one, other in pairwise(way))):
        if network.is_clear(way):
            return way[1:]
    return [end]


@lru_cache(maxsize=512)
def _wide_corners(prop: Feature) -> list[Point]:
    return [point(*corner) for corner in prop.shape.buffer(BASE / 3, join_style="mitre").exterior.coords[:-1]]
