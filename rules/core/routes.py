"""The cheapest way across a board, found on a graph of the corners that can see one another."""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, repeat, starmap
from operator import add
from typing import NamedTuple

import numpy as np
import rustworkx
import shapely

from rules.core.board import BASE, Board
from rules.core.geometry import Point, point
from rules.core.outlines import Outline, Outlines, outline_of
from rules.core.terrain import Feature, Nature


class Going(NamedTuple):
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
        """The part of the way that a move pays for, from the start to where it stops."""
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


def route(
    board: Board, start: Point, goal: Point, going: Going | None = None, props: Sequence[Feature] = ()
) -> Route | None:
    """Find the cheapest way, or None if there is none. Props are skirted where there is room, else climbed."""
    network = _network(board, going or Going())
    points = network.way(start, goal)
    if points is None:
        return None
    if props:
        points = (start, *(at for leg in pairwise(points) for at in _skirt(network, *leg, props)))
    return Route(points, [leg for ends in pairwise(points) for leg in network.legs(*ends)])


class _Network:
    def __init__(self, board: Board, going: Going) -> None:
        self.board = board
        self._going = going
        tolls = {Nature.OPENING: going.opening, Nature.LOW: going.climb}
        gates = [gate for gate in board.of(*tolls) if 0 < tolls[gate.nature] < math.inf]
        areas = board.of(Nature.WOODS, Nature.ROUGH) if going.rough != 1 else []
        barred = board.of(Nature.SOLID, Nature.FURNITURE, *(nature for nature in tolls if tolls[nature] == math.inf))
        if going.rough == math.inf:
            barred, areas = barred + areas, []
        self._gates = Outlines(
            Outline(shapely.LineString(gate.points) if gate.width else gate.shape.exterior) for gate in gates
        )
        self._tolls = [float(tolls[gate.nature]) for gate in gates]
        self._barred = Outlines.of(barred)
        self._rough = Outlines.merged(area.shape for area in areas)
        self._is_plain = not (gates or areas)
        skirted = barred + areas + [gate for gate in gates if gate.nature is Nature.LOW]
        self._corners = self._find_corners(skirted, barred)
        self._next, self._between = self._link()
        self.way = lru_cache(maxsize=256)(self._find_way)

    def _find_corners(self, skirted: list[Feature], barred: list[Feature]) -> list[Point]:
        outlines = [f.shape.simplify(0.2).buffer(self._going.width / 2, join_style="mitre") for f in skirted]
        corners = np.unique(shapely.get_coordinates(outlines).round(2), axis=0)
        on_table = ((corners >= 0) & (corners <= self.board.size)).all(axis=1)
        solid = shapely.union_all([feature.shape for feature in barred])
        cramped = shapely.dwithin(solid, shapely.points(corners), self._going.width / 4)
        return [Point(x, y) for x, y in corners[on_table & ~cramped].tolist()]

    def _link(self) -> tuple[list[Sequence[int]], list[Sequence[float]]]:
        """From each corner to each other: the next one on the way, and the cost."""
        graph: rustworkx.PyGraph[int, float] = rustworkx.PyGraph()
        graph.add_nodes_from(range(len(self._corners)))
        for (one, start), (other, end) in combinations(enumerate(self._corners), 2):
            if (cost := self._cost(start, end)) < math.inf:
                graph.add_edge(one, other, cost)
        costs, following = rustworkx.graph_floyd_warshall_successor_and_distance(
            graph, weight_fn=float, parallel_threshold=10_000
        )
        return [array("I", row) for row in np.asarray(following).tolist()], [array("d", row) for row in costs.tolist()]

    def _cost(self, start: Point, end: Point) -> float:
        """Of going straight."""
        if self._barred.meet(start, end):
            return math.inf
        cost = length = math.dist(start, end)
        if self._is_plain:
            return cost
        for gate, _ in self._crossings(start, end):
            cost += self._tolls[gate]
        if shares := self._rough_edges(start, end):
            (x, y), (u, v) = start, end
            for near, far in pairwise(sorted(shares)):
                half = (near + far) / 2
                if self._rough.hold((x + (u - x) * half, y + (v - y) * half)):
                    cost += (self._going.rough - 1) * (far - near) * length
        return cost

    def _crossings(self, start: Point, end: Point) -> list[tuple[int, float]]:
        """Each gate on a line, and the share of the way to it."""
        gates = self._gates
        return [(gate, min(cuts)) for gate in gates.along(start, end) if (cuts := gates.each[gate].cuts(start, end))]

    def _rough_edges(self, start: Point, end: Point) -> set[float]:
        """The shares of a line at which slow going may start or stop. There are none if it goes near none."""
        areas = self._rough.along(start, end) if self._rough.each else ()
        return {share for area in areas for share in (0, 1, *self._rough.each[area].cuts(start, end))}

    def is_clear(self, points: Sequence[Point]) -> bool:
        return all(map(self.board.contains, points)) and not any(starmap(self._barred.meet, pairwise(points)))

    def _find_way(self, start: Point, goal: Point) -> tuple[Point, ...] | None:
        direct = self._cost(start, goal)
        if direct <= math.dist(start, goal) + 1e-6:
            return start, goal
        if self._barred.hold(start) or self._barred.hold(goal):
            return None
        total, first, last = self._best_corners(start, goal, direct)
        if total >= direct:
            return (start, goal) if direct < math.inf else None
        corners = [first]
        while corners[-1] != last:
            corners.append(self._next[corners[-1]][last])
        return start, *(self._corners[corner] for corner in corners), goal

    def _best_corners(self, start: Point, goal: Point, direct: float) -> tuple[float, int, int]:
        """The cost of the best way by corners, and its first and last. Those least out of the way are tried first."""
        corners, best = self._corners, (direct, -1, -1)
        at_least = list(map(add, map(math.dist, repeat(start), corners), map(math.dist, repeat(goal), corners)))
        firsts: list[tuple[int, float]] = []
        lasts: list[tuple[int, float]] = []
        for corner in sorted(range(len(corners)), key=at_least.__getitem__):
            if at_least[corner] > best[0] + 1e-6:
                break
            if (back := self._cost(goal, corners[corner])) < math.inf:
                lasts.append((corner, back))
                best = min([best, *((out + self._between[one][corner] + back, one, corner) for one, out in firsts)])
            if (out := self._cost(start, corners[corner])) < math.inf:
                firsts.append((corner, out))
                onward = self._between[corner]
                best = min([best, *((out + onward[other] + back, corner, other) for other, back in lasts)])
        return best

    def legs(self, start: Point, end: Point) -> Iterator[_Leg]:
        """Cut a straight line wherever its price changes."""
        length = start.distance(end)
        if not length:
            return
        if self._is_plain:
            yield _Leg(start, end, 1, 0)
            return
        cuts, crossings = {0.0, length}, []
        for gate, share in self._crossings(start, end):
            # A line that starts on the gate has paid already, as the last one ended.
            if (at := share * length) > 1e-6:
                crossings.append((max(0.0, at - BASE / 2), self._tolls[gate]))
                cuts |= {max(0.0, at - BASE / 2), min(length, at + BASE / 2)}
        rough_edges = self._rough_edges(start, end)
        cuts |= {share * length for share in rough_edges if 0 < share < 1}
        for near, far in pairwise(sorted(cuts)):
            slow = rough_edges and self._rough.hold(start.toward(end, (near + far) / 2))
            yield _Leg(
                start.toward(end, near) if near else start,
                start.toward(end, far) if far < length else end,
                self._going.rough if slow else 1,
                sum(toll for at, toll in crossings if at == near),
            )


@lru_cache(maxsize=12)
def _network(board: Board, going: Going) -> _Network:
    return _Network(board, going)


def _skirt(network: _Network, start: Point, end: Point, props: Sequence[Feature]) -> list[Point]:
    """The points after `start` of a way round the props that lie across a straight line."""
    across = [prop for prop in props if outline_of(prop).meets(start, end)]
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
