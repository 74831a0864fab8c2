import io
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import get_args

import pytest
from PIL import Image, ImageChops

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.terrain import KINDS, Feature
from tests.views.map import scenes
from views.map.camera import INSET, RULER, WIDTH, aim
from views.map.figures import arrange
from views.map.painter import draw_map, paint
from views.map.scene import Faction, Mark, Prop, PropKind, Scene, Shape, Shot, Token, Trail, Zone

FIELD = Board(24, [], "grass")
SIDES = {"a": Faction("Ours", "red", "circle")}
MIDDLE = Point(12, 12)
ODD_NAMES = [
    "🐀🐀🐀",
    "שלום עולם",
    "عصابة",
    "\u202egnag",
    "W" * 100,
    "山田組",
    "a\nb\x00c",
    "e" + "\u0301" * 90,
    " ",
    "\ud800",
]


def middle_of(scene):
    """Only the map's middle, so that a change to the legend does not count as art."""
    return draw_map(scene).crop((242, 242, 542, 542))


def assert_all_differ(images):
    for (one, first), (other, second) in combinations(images.items(), 2):
        assert ImageChops.difference(first, second).getbbox(), f"{one} looks like {other}"


def lone(**changes):
    return Scene(FIELD, SIDES, [Token(MIDDLE, "a", "A", "Al")._replace(**changes)])


@pytest.mark.parametrize(
    ("points", "width"),
    [([(10, 10), (14, 10), (14, 12), (12, 12), (12, 14), (10, 14)], 0), ([(10, 10), (13, 13)], 0.6)],
    ids=["polygon", "line"],
)
def test_every_kind_of_terrain_has_its_own_art(points, width):
    def table(*kinds):
        features = [Feature(kind, tuple(Point(*at) for at in points), width) for kind in kinds]
        return middle_of(Scene(Board(24, features, "dirt"), {}, []))

    assert_all_differ({"bare": table()} | {kind: table(kind) for kind in KINDS if kind != "dirt"})


def test_placed_cover_lies_along_its_line_and_nowhere_else():
    bare = Scene(FIELD, {}, [])
    fence = Feature("fence", (Point(10, 12), Point(14, 12)), 0.5)
    box = ImageChops.difference(draw_map(bare), draw_map(replace(bare, placed=(fence,)))).getbbox()
    # 30 pixels to the inch, after the ruler. Posts and shadow reach under half an inch beyond the line.
    assert box == pytest.approx((332, 392, 452, 392), abs=15)


def test_every_prop_has_its_own_art_whole_wrecked_and_active():
    images = {"bare": middle_of(Scene(FIELD, SIDES, []))}
    for kind in get_args(PropKind):
        for state in ({}, {"wrecked": True}, {"active": True}):
            images[kind, *state] = middle_of(Scene(FIELD, SIDES, [], [Prop(kind, MIDDLE, 30, 3, 1.5, **state)]))
    assert_all_differ(images)


def test_every_state_shows_on_the_token():
    states = {"star": True, "active": True, "facing": 90, "pips": 3, "size": 1.5, "label": "B"}
    images = {name: middle_of(lone(**{name: value})) for name, value in states.items()}
    images |= {mark: middle_of(lone(marks=(mark,))) for mark in get_args(Mark)}
    assert_all_differ({"plain": middle_of(lone()), **images})


def test_sides_of_one_colour_differ_by_shape():
    tokens = lone().tokens
    assert_all_differ({s: middle_of(Scene(FIELD, {"a": Faction("Ours", "red", s)}, tokens)) for s in get_args(Shape)})


def test_zones_trails_hits_and_misses_can_be_told_apart():
    bare, start = lone(), Point(9, 9)
    drawn = {kind: replace(bare, zones=[Zone(kind, (MIDDLE,), 3)]) for kind in scenes.ZONE_KINDS}
    drawn |= {hit: replace(bare, shots=[Shot(start, MIDDLE, hit)]) for hit in (True, False)}
    drawn |= {side: replace(bare, trails=[Trail((start, MIDDLE), side)]) for side in ("a", "")}
    drawn |= {"bare": bare, "night": replace(bare, night=True)}
    assert_all_differ({name: middle_of(scene) for name, scene in drawn.items()})


def test_a_token_is_drawn_on_its_own_square():
    # 720 pixels for 24", after the ruler: (5", 19") is at 32 + 150, 32 + 570.
    red, green, _ = draw_map(lone(at=Point(5, 19), label="")).getpixel((182, 602))
    assert red > 190 > 60 > green


@pytest.mark.parametrize("seed", range(40))
def test_the_view_takes_in_the_action_and_the_inset_hides_none_of_it(seed):
    rng, size = Random(seed), (36, 48)[seed % 2]
    board = Board(size, [])
    centre = Point(rng.uniform(0, size), rng.uniform(0, size))
    spots = [board.clamp(centre.step(rng.uniform(0, 360), rng.uniform(0, 4 + seed / 3))) for _ in range(14)]
    tokens = [Token(at, "a", "A", "Al") for at in spots]
    camera = aim(Scene(board, SIDES, tokens, shots=[Shot(spots[0], spots[-1], True)], focus=spots[:6]))
    for x, y in map(camera.pixel, [*spots[:6], spots[-1]]):
        assert RULER <= x <= WIDTH
        assert RULER <= y <= WIDTH
    assert (camera.inset is None) == (camera.span == size)
    for x, y in map(camera.pixel, spots if camera.inset else []):
        assert not (-15 < x - camera.inset[0] < INSET + 15 and -15 < y - camera.inset[1] < INSET + 15)


def test_a_close_fight_is_zoomed_in_on():
    assert aim(scenes.robbery()).span < 36
    assert aim(scenes.robbery(focus=False)).span == 36


@pytest.mark.parametrize(
    "scene", [scenes.gang_war(), scenes.robbery(focus=False), Scene(FIELD, SIDES, lone(at=Point(0, 0)).tokens * 6)]
)
def test_no_counter_covers_another_s_label(scene):
    figures = arrange(scene, aim(scene))
    assert len(figures) == len(scene.tokens)
    for one, other in combinations(figures, 2):
        assert math.dist(one.at, other.at) > 0.8 * (one.look.radius + other.look.radius)


def test_a_hit_s_burst_leaves_the_next_counter_s_label_clear():
    bare = Scene(FIELD, SIDES, [Token(MIDDLE, "a", "A", "Al"), Token(Point(13.3, 12), "a", "BB", "Bo")])
    x, y = arrange(bare, aim(bare))[0].at
    hit = replace(bare, shots=[Shot(Point(4, 12), MIDDLE, True)])
    assert x > 430
    assert ImageChops.difference(draw_map(bare), draw_map(hit)).crop((x - 12, y - 9, x + 12, y + 9)).getbbox() is None


@pytest.mark.parametrize("ends", [(Point(4, 12), MIDDLE), (MIDDLE, Point(4, 12)), (MIDDLE, MIDDLE)])
def test_a_shooter_and_his_target_are_drawn_over_the_shot(ends):
    shot = replace(lone(), shots=[Shot(*ends, False)])
    assert ImageChops.difference(draw_map(lone()), draw_map(shot)).crop((380, 380, 404, 404)).getbbox() is None


def test_an_active_diamond_s_corner_stays_off_its_neighbour():
    sides = SIDES | {"b": Faction("Theirs", "orange", "diamond")}
    scene = Scene(FIELD, sides, [Token(MIDDLE, "a", "A", "Al"), Token(Point(13.3, 12), "b", "B", "Bo", active=True)])
    circle, diamond = arrange(scene, aim(scene))
    # A diamond's corner is 1.3 radii from its middle.
    assert math.dist(circle.at, diamond.at) >= circle.look.radius + 1.3 * diamond.look.radius


def test_the_alt_text_says_where_everyone_is_and_sums_up_the_crowd():
    scene = scenes.robbery()
    alt = paint(scene).alt
    assert "Lefty at G8 (First National Bank), has loot" in alt
    assert all(f"{token.name} at {token.at.square}" in alt for token in scene.tokens if token.side == "police")
    assert "Passers-by: 28 between" in alt
    assert "2 attacks, 1 hit" in alt


def test_six_gangs_of_twelve_all_fit_the_alt_text():
    scene = scenes.gang_war([letter * 100 for letter in "ABCDEF"])
    alt = paint(scene).alt
    assert len(alt) <= 1024
    assert all(f"{token.label} {token.at.square}" in alt for token in scene.tokens)


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_odd_names_break_nothing(name):
    board = Board(24, [scenes.area("building", 2, 2, 8, 8, name=name)])
    props, zones = [Prop("sedan", Point(5, 15), label=name, name=name)], [Zone("goal", (Point(18, 5),), 2, name)]
    picture = paint(
        Scene(board, {"a": Faction(name, "red", "circle")}, lone(label=name, name=name).tokens, props, zones)
    )
    assert Image.open(io.BytesIO(picture.data)).size == draw_map(lone()).size
    assert "at G7" in picture.alt
    assert picture.alt.encode().decode().isprintable()


def test_things_with_no_size_or_off_the_table_are_harmless():
    outside = Point(-5, 70)
    scene = Scene(
        Board(24, [scenes.area("building", 30, 30, 34, 34, name="Far"), scenes.area("woods", -3, -3, 0.2, 0.2)]),
        SIDES,
        lone(at=outside).tokens,
        [Prop("sedan", MIDDLE, length=0, width=0), Prop("tank", outside)],
        [
            Zone("gas", (MIDDLE,)),
            Zone("gas", (MIDDLE,), 90),
            Zone("goal", (), label="None"),
            Zone("danger", (MIDDLE,) * 2),
        ],
        [Trail(()), Trail((MIDDLE,)), Trail((MIDDLE, MIDDLE)), Trail((MIDDLE, outside), "gone")],
        [Shot(MIDDLE, MIDDLE, True), Shot(MIDDLE, outside, False)],
        [outside],
    )
    assert Image.open(io.BytesIO(paint(scene).data)).width == WIDTH


def test_threads_paint_the_same_pictures_as_one_alone():
    crowded = [scenes.robbery(), scenes.gang_war(), scenes.parade()]
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(paint, crowded * 4))
    assert together == [paint(scene) for scene in crowded] * 4


def test_the_picture_is_the_same_on_a_system_with_no_files_in_memory(monkeypatch):
    usual = paint(scenes.robbery())
    monkeypatch.delattr("os.memfd_create", raising=False)
    assert paint(scenes.robbery()) == usual
