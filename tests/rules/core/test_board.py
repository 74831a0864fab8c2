import math

import pytest

from rules.core.board import Board
from rules.core.errors import Illegal, Unreadable
from rules.core.geometry import Point, read_square, rectangle
from rules.core.routes import TerrainCosts, route
from rules.core.terrain import Cover, Feature, obstacle


def line(kind, *ends, width=0.4):
    return Feature(kind, tuple(Point(*end) for end in ends), width)


# A hut from (10, 10) to (20, 20) with a door in its south wall and a window in its east wall; a wood; a fence.
BOARD = Board(
    48,
    [
        line("wall", (14, 20), (10, 20), (10, 10), (20, 10), (20, 14)),
        line("wall", (20, 16), (20, 20), (16, 20)),
        line("door", (14, 20), (16, 20)),
        line("window", (20, 14), (20, 16)),
        Feature("counter", rectangle(11, 12, 15, 13)),
        Feature("woods", rectangle(26, 26, 46, 36)),
        line("fence", (0, 42), (48, 42), width=0.2),
    ],
)
CAR = obstacle(rectangle(4, 28, 6, 32))


@pytest.mark.parametrize(
    ("one", "other", "is_seen"),
    [
        pytest.param((2, 2), (30, 2), True, id="over open ground"),
        pytest.param((5, 15), (15, 15), False, id="through a wall"),
        pytest.param((15, 15), (30, 15), False, id="through a window from the middle of the room"),
        pytest.param((19, 15), (30, 15), True, id="from beside a window"),
        pytest.param((19, 15), (23, 3), True, id="slantwise from beside a window"),
        pytest.param((12, 11), (12, 18), True, id="over a counter"),
        pytest.param((30, 22), (30, 40), False, id="right through a wood"),
        pytest.param((30, 22), (30, 26.8), True, id="into the edge of a wood"),
        pytest.param((30, 22), (30, 28), False, id="two inches into a wood"),
        pytest.param((28, 30), (39.5, 30), True, id="under twelve inches within a wood"),
        pytest.param((28, 30), (41, 30), False, id="over twelve inches within a wood"),
    ],
)
def test_sight_runs_both_ways(one, other, is_seen):
    assert BOARD.sees(Point(*one), Point(*other)) is is_seen
    assert BOARD.sees(Point(*other), Point(*one)) is is_seen


@pytest.mark.parametrize(
    ("target", "shooter", "cover"),
    [
        pytest.param((12, 11.3), (12, 18), Cover.HARD, id="just behind a counter"),
        pytest.param((12, 18), (12, 11.3), Cover.NONE, id="far from the counter"),
        pytest.param((12, 14), (12, 18), Cover.NONE, id="with the counter at his back"),
        pytest.param((19, 15), (30, 15), Cover.HARD, id="at a window, shot from outside"),
        pytest.param((19, 15), (15, 15), Cover.NONE, id="at a window, shot from inside"),
        pytest.param((30, 26.5), (30, 20), Cover.SOFT, id="in the edge of a wood"),
        pytest.param((3, 30), (20, 30), Cover.HARD, id="an inch behind a car"),
        pytest.param((2, 30), (20, 30), Cover.NONE, id="two inches behind a car"),
    ],
)
def test_cover_is_near_the_target_and_toward_the_shooter(target, shooter, cover):
    assert BOARD.cover(Point(*target), Point(*shooter), [CAR]) is cover


def test_a_doorway_costs_its_toll_and_a_short_move_stops_outside():
    way = route(BOARD, Point(15, 25), Point(15, 17), TerrainCosts(opening=2))
    assert way.cost == pytest.approx(10)
    assert way.walk(10)[-1] == (15, 17)
    assert way.walk(6)[-1].y > 20


def test_a_route_goes_round_walls():
    way = route(BOARD, Point(5, 15), Point(15, 15), TerrainCosts(opening=2))
    assert all(BOARD.is_clear(*leg) for leg in zip(way.points, way.points[1:], strict=False))
    assert 20 < way.cost < 22


def test_woods_cost_double_and_are_skirted_when_that_is_cheaper():
    assert route(BOARD, Point(36, 24), Point(36, 30), TerrainCosts(rough=2)).cost == pytest.approx(2 + 4 * 2)
    assert route(BOARD, Point(36, 24), Point(36, 30), TerrainCosts(rough=2)).walk(6)[-1] == (36, 28)
    assert route(BOARD, Point(27, 24), Point(27, 38), TerrainCosts(rough=2)).cost < 16


def test_a_barred_way_has_no_route():
    assert route(BOARD, Point(5, 5), Point(15, 15), TerrainCosts(opening=math.inf)) is None
    assert route(BOARD, Point(5, 40), Point(5, 45), TerrainCosts(climb=math.inf)) is None
    assert route(BOARD, Point(5, 40), Point(5, 45), TerrainCosts(climb=1)).cost == pytest.approx(6)


def test_a_route_skirts_a_car():
    way = route(BOARD, Point(1, 30), Point(9, 30), props=[CAR])
    assert all(abs(at.y - 30) > 2 for at in way.points[1:-1])
    assert len(way.points) == 4


def test_a_crowd_gets_room_without_passing_through_walls():
    taken = []
    for _ in range(12):
        taken.append(BOARD.free_spot(Point(19, 19), taken))
    assert all(10 < at.x < 20 and 10 < at.y < 20 for at in taken)
    assert min(one.distance(other) for one in taken for other in taken if one is not other) > 0.97


def test_cover_spots_include_both_sides_of_a_car():
    spots = BOARD.cover_spots(Point(5, 25), 8, [CAR])
    assert any(BOARD.cover(spot, Point(20, 30), [CAR]) for spot in spots)
    assert any(BOARD.cover(spot, Point(0, 30), [CAR]) for spot in spots)


@pytest.mark.parametrize("typed", ["K12", "k12", " K 12 ", "k-12", "12K"])
def test_a_square_is_read_as_people_type_it(typed):
    assert read_square(typed, 36) == (21, 23)
    assert read_square(typed, 36).square == "K12"


@pytest.mark.parametrize(
    ("typed", "error"), [("vault", Unreadable), ("", Unreadable), ("S1", Illegal), ("A0", Illegal)]
)
def test_a_bad_square_is_refused(typed, error):
    with pytest.raises(error):
        read_square(typed, 36)


@pytest.mark.parametrize(
    ("features", "limit"),
    [([line("fence", (0, 0), (121, 0))], "120 inches"), ([line("fence", (0, 0), (1, 0))] * 1334, "4,000 pieces")],
)
def test_terrain_past_the_limits_is_refused(features, limit):
    with pytest.raises(Illegal, match=limit):
        Board(48, features)


def test_terrain_with_no_size_hides_nothing_and_upsets_nothing_else():
    specks = [line("fence", (5, 5), (5, 5)), line("door", (7, 7), (7, 8), width=-1), Feature("rock", ())]
    board = Board(48, [specks[0], *BOARD.features[:3], *specks[1:], *BOARD.features[3:]])
    assert board.sees(Point(1, 1), Point(9, 9))
    assert board.can_stand(Point(5, 5))
    assert not board.sees(Point(5, 15), Point(25, 18))
    assert board.cover(Point(5, 41), Point(5, 47)) is Cover.SOFT
