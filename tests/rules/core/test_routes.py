import math
from itertools import combinations, pairwise
from random import Random

import pytest
import rustworkx
import shapely

from rules.core.board import Board
from rules.core.geometry import Point, rectangle
from rules.core.routes import TerrainCosts, route
from rules.core.terrain import Feature


@pytest.mark.parametrize("seed", range(8))
def test_a_route_is_the_cheapest_by_way_of_corners(seed):
    rng = Random(seed)
    plots = rng.sample([(x, y) for x in range(3, 40, 9) for y in range(3, 40, 9)], 9)
    boxes = [(x, y, x + rng.uniform(2, 6), y + rng.uniform(2, 6)) for x, y in plots]
    boxes = [[round(edge, 2) for edge in box] for box in boxes]
    board = Board(48, [Feature("woods" if n < 3 else "rock", rectangle(*box)) for n, box in enumerate(boxes)])
    woods, rocks = (shapely.union_all([shapely.box(*box) for box in some]) for some in (boxes[:3], boxes[3:]))
    ends = [Point(rng.uniform(0, 48), y) for y in (0.5, 47.5, 1, 47)]
    places = ends + [at for a, b, c, d in boxes for at in rectangle(a - 0.5, b - 0.5, c + 0.5, d + 0.5)]
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(places)
    for (one, start), (other, end) in combinations(enumerate(places), 2):
        if not rocks.intersects(line := shapely.LineString([start, end])):
            graph.add_edge(one, other, math.dist(start, end) + line.intersection(woods).length)
    for one, other in pairwise(range(len(ends))):
        cheapest = rustworkx.dijkstra_shortest_path_lengths(graph, one, float, other)[other]
        assert route(board, ends[one], ends[other], TerrainCosts(rough=2)).cost == pytest.approx(cheapest, abs=0.05)
