"""Shapely is the independent check. Corners and lines lie on a coarse grid, so that many only just touch."""

import math
from itertools import combinations, pairwise
from random import Random

import pytest
import rustworkx
import shapely

from rules.core.board import Board
from rules.core.geometry import Point, rectangle
from rules.core.outlines import Outline, Outlines
from rules.core.routes import Going, route
from rules.core.terrain import Feature

SHAPES = [
    shapely.box(2, 2, 5, 4),
    shapely.Polygon([(8, 1), (11, 4), (8, 7), (7, 4)]),
    shapely.Polygon([(1, 6), (6, 6), (6, 7), (2, 7), (2, 11), (1, 11)]),
    shapely.box(7, 8, 12, 12).difference(shapely.box(8, 9, 11, 11)),
    shapely.LineString([(3, 9), (5, 9), (6, 12)]),
]
GRID = [(x / 2, y / 2) for x in range(-1, 27) for y in range(-1, 27)]


@pytest.mark.parametrize("shape", SHAPES[:4], ids=["box", "kite", "bent", "holed"])
def test_a_shape_holds_the_places_in_it_and_on_its_edge(shape):
    outlines = Outlines([Outline(shape)])
    assert [outlines.hold(at) for at in GRID] == shapely.intersects_xy(shape, GRID).tolist()


@pytest.mark.parametrize("shapes", [*([shape] for shape in SHAPES), SHAPES, []])
def test_a_line_meets_what_it_crosses_touches_or_lies_in(shapes):
    rng, outlines = Random(1), Outlines(map(Outline, shapes))
    for start, end in (rng.sample(GRID, 2) for _ in range(3000)):
        expected = [shape.intersects(shapely.LineString([start, end])) for shape in shapes]
        assert [outline.meets(start, end) for outline in outlines.each] == expected, (start, end)
        assert outlines.meet(start, end) == outlines.meet(end, start) == any(expected), (start, end)


def test_a_line_with_no_length_meets_only_what_it_stands_in():
    outlines = Outlines(map(Outline, SHAPES))
    assert [outlines.meet(at, at) for at in [(3, 3), (8, 4), (9.5, 10), (4, 8)]] == [True, True, False, False]


def test_a_line_is_cut_where_it_goes_in_and_out():
    assert sorted(Outline(SHAPES[3]).cuts((5, 10), (15, 10))) == pytest.approx([0.2, 0.3, 0.6, 0.7])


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
        assert route(board, ends[one], ends[other], Going(rough=2)).cost == pytest.approx(cheapest, abs=0.05)
