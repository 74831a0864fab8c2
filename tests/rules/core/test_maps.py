"""`tiled/yard.tmx` was saved by Tiled 1.8. Its tiles are 32 pixels, so an inch is 16."""

import os
import shutil
import subprocess
from importlib.resources import as_file
from pathlib import Path

import pytest
from msgspec import structs

from rules.core.bundled import map_files, our_map
from rules.core.errors import Unreadable
from rules.core.geometry import Point, rectangle
from rules.core.maps import Need, Place
from rules.core.terrain import Feature
from rules.core.tiled import read_map

YARD = (Path(__file__).parent / "tiled" / "yard.tmx").read_bytes()
NEEDS = [Need("start", side="red"), Need("start", side="blue"), Need("goal", is_area=True)]


def yard(features=(), places=()):
    map = read_map("yard", YARD)
    return structs.replace(map, features=(*map.features, *features), places=(*map.places, *places))


def test_terrain_is_read_in_inches_with_its_names_widths_and_rotation():
    map = yard()
    shed, wall, crates, woods = map.features
    assert (map.size, map.ground, map.title) == (20, "dirt", "The yard")
    assert shed == Feature("building", rectangle(2, 2, 8, 6), name="Shed")
    assert wall == Feature("stone-wall", (Point(10, 10), Point(14, 10)), 0.6)
    assert crates.shape.bounds == (15, 2, 16, 4)
    assert woods.shape.bounds == (2, 14, 6, 18)
    assert woods.shape.area == pytest.approx(3.14 * 2**2, rel=0.03)


def test_places_are_shifted_with_their_layer_and_its_group():
    map = yard()
    assert map.points("start") == [Point(10, 18), Point(10, 2)]
    assert map.place("start", "red").facing == 90
    assert map.place("goal") == Place("goal", rectangle(16, 16, 18, 18), "the well")
    assert map.place("goal").holds(Point(16, 17)) and not map.place("goal").holds(Point(15.9, 17))


def test_a_mirrored_map_swaps_east_and_west():
    map = yard().mirrored()
    assert (map.at("goal"), map.place("start", "red").facing) == (Point(3, 17), 270)
    assert map.features[0].shape.bounds == (12, 2, 18, 6)


def test_tiled_1_9_calls_a_type_a_class():
    assert read_map("yard", YARD.replace(b' type="building"', b' class="building"')) == yard()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            b'type="building"',
            b'type="biulding"',
            "“Shed” at C3: unknown type of terrain “biulding”. Did you mean “building”",
        ),
        (b'height="10" tilewidth', b'height="12" tilewidth', "as many tiles high as it is wide"),
        (b'tilewidth="32"', b'tilewidth="0"', "not a .tmx file"),
        (b'x="256"', b'x="inf"', "not a .tmx file"),
        (b"</map>", b"", "not a .tmx file"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(old, new, message):
    with pytest.raises(Unreadable, match=message):
        read_map("yard", YARD.replace(old, new))


WALL_ROUND_THE_GOAL = Feature("wall", (Point(14, 20), Point(14, 14), Point(20, 14)), 0.4)
BOW_TIE = Feature("woods", (Point(0, 8), Point(2, 10), Point(2, 8), Point(0, 10)))


@pytest.mark.parametrize(
    ("map", "needs", "message"),
    [
        (yard(), [Need("vault")], "needs 1 “vault” among its places, and has 0"),
        (yard(), [Need("start", least=2, side="red")], "needs 2 “start” for the red among its places, and has 1"),
        (yard(), [Need("start", is_area=True)], "“start” at F10 must be a rectangle or a polygon"),
        (yard(places=[Place("start", (Point(5, 5),))]), [Need("start")], "nobody can walk to “start” at C3"),
        (yard(features=[WALL_ROUND_THE_GOAL]), NEEDS, "nobody can walk to “goal” at I9"),
        (yard(features=[BOW_TIE]), NEEDS, "the woods at A5 crosses itself"),
    ],
)
def test_a_map_that_cannot_be_played_on_is_refused_with_the_place_and_its_square(map, needs, message):
    with pytest.raises(Unreadable, match=message):
        map.check(needs)


def test_a_door_or_a_fence_leaves_a_place_within_reach_and_a_roof_need_not_be():
    fenced = yard([structs.replace(WALL_ROUND_THE_GOAL, kind="fence")], [Place("roof", (Point(5, 5),))])
    fenced.check([*NEEDS, Need("roof", on_foot=False)])
    with pytest.raises(Unreadable, match="roof"):
        fenced.check([*NEEDS, Need("roof")])


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize("name", map_files())
def test_tiled_opens_and_saves_our_map_unchanged(name, tmp_path):
    with as_file(map_files()[name]) as file:
        command = ["tiled", "--export-map", "tmx", file, tmp_path / "saved.tmx"]
        offscreen = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
        subprocess.run(command, env=offscreen, check=True, capture_output=True)
    assert read_map(name, (tmp_path / "saved.tmx").read_bytes()) == our_map(name)
