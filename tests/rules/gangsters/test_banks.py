"""Each of the robbery's maps has what the printed set-up asks for."""

import pytest
import shapely

from rules.catalog import games
from rules.core.bundled import our_map
from rules.core.routes import TerrainCosts, route
from rules.gangsters.robbery import street

MAPS = games()["robbery"].scenario.maps


def of_kind(map, *kinds):
    return [feature for feature in map.features if feature.kind in kinds]


def test_there_are_eight_banks_each_of_its_own_plan():
    assert len({our_map(name).place("bank").points for name in MAPS}) == 8


@pytest.mark.rule("gangsters.bank-table")
@pytest.mark.parametrize("name", MAPS)
def test_the_street_is_as_printed_and_has_room_for_the_highest_rolls(name):
    map = our_map(name)
    west, north, east, south = of_kind(map, "street", "road")[0].shape.bounds
    _, top, right, bottom = map.place("bank").shape.bounds
    assert (map.size, east - west, south - north) == (36, 12, 36)
    assert right < west and (top + bottom) / 2 == pytest.approx(18, abs=1)
    for side in ("left", "right"):
        assert sum(len(street.parking_bays(area)) for area in map.all("parking", side)) >= 4 + 6
        assert not map.place("lane", side).shape.buffer(1).intersects(map.board().blocked)
    assert len(street.passer_by_spots(map)) >= 6 + 12


@pytest.mark.rule("gangsters.bank-people")
@pytest.mark.parametrize("name", MAPS)
def test_the_bank_has_its_numbered_spots_and_room_for_everyone(name):
    map = our_map(name)
    desks = [desk.shape for desk in of_kind(map, "desk")]
    own_desk = min(desks, key=map.place("president").shape.distance)
    empty_desks = shapely.union_all([desk for desk in desks if desk is not own_desk])
    line = shapely.union_all([counter.shape for counter in of_kind(map, "counter")])
    spots = [map.place("vault").shape, line, own_desk, empty_desks, empty_desks, map.place("door").shape]
    for post, spot in zip(map.all("guard"), spots, strict=True):
        assert post.shape.distance(spot) < 2.5 and map.place("bank").holds(post.at)
    assert (len(desks), len(of_kind(map, "table")), len(map.all("teller"))) == (3, 1, 6)
    assert len(of_kind(map, "window")) >= 2 and len(street.customer_spots(map)) >= 36
    for at in (map.at("money"), *map.points("guard"), *map.points("way out"), *map.points("back way")):
        assert route(map.board(), map.at("lobby"), at, TerrainCosts(2, 2, 2), ()), at.square
