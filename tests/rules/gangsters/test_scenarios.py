"""Scenarios and maps other than our own."""

from contextlib import contextmanager

import msgspec
import pytest
from msgspec import structs

from rules.catalog import games
from rules.core import saves
from rules.core.bundled import our_map
from rules.core.dice import seeded
from rules.core.errors import Unreadable
from rules.core.game import Entrant, Setup
from rules.core.geometry import point
from rules.core.rulebook import Kept, Rulebook
from rules.gangsters.capture import ambush
from rules.gangsters.job import GANG
from rules.gangsters.robbery.scenario import Tactic
from tests.fuzzing import fuzz
from tests.rules.gangsters.test_fuzz import holds_together
from tests.rules.reaction.arena import rolling

ROBBERY, CAPTURE = games()["robbery"], games()["capture"]


@contextmanager
def changed(game, map=None, **keys):
    """Yield a game whose scenario has other keys, or another map."""
    map = map or our_map(game.scenario.maps[0])
    scenario = structs.replace(game.scenario, **{"maps": (map.name,)} | keys)
    with Rulebook(kept=Kept(scenario.name, msgspec.json.encode(scenario).decode(), (map,))).in_force():
        yield type(game)(scenario)


def turned_and_enlarged(map):
    """Turn a map a quarter clockwise, and stretch it from 36" to 48"."""

    def moved(points):
        return tuple(point(48 - at.y * 4 / 3, at.x * 4 / 3) for at in points)

    features = tuple(structs.replace(one, points=moved(one.points)) for one in map.features)
    places = tuple(structs.replace(one, points=moved(one.points), facing=one.facing + 90) for one in map.places)
    return structs.replace(map, size=48.0, features=features, places=places)


def set_up(game, seed=1):
    return game.set_up(game.bots_only({}), seeded(seed)).state


@pytest.mark.parametrize(("ours", "roads"), [(ROBBERY, {"east", "west"}), (CAPTURE, {"west"})])
def test_a_map_can_have_another_size_and_run_another_way(ours, roads):
    with changed(ours, turned_and_enlarged(our_map(ours.scenario.maps[0]))) as game:
        game.check()
        job = set_up(game)
        assert set(job.roads()) == roads
        assert not any(map(job.board().contains, job.roads().values()))
        assert not any(car.prop.shape.intersects(job.board().blocked) for car in job.vehicles)
        assert fuzz(game, 101, check=holds_together).outcome


@pytest.mark.parametrize(("ours", "name"), [(ROBBERY, "lane"), (ROBBERY, "money"), (CAPTURE, "back door")])
def test_a_map_without_a_place_is_refused_by_its_name(ours, name):
    map = our_map(ours.scenario.maps[0])
    lacking = structs.replace(map, places=tuple(place for place in map.places if place.name != name))
    with changed(ours, lacking) as game, pytest.raises(Unreadable, match=name):
        game.check()


def test_the_map_is_mirrored_only_with_the_street_on_either_side():
    assert {set_up(ROBBERY, seed).flip for seed in range(8)} == {False, True}
    with changed(ROBBERY, special_rules=(), banks=("The Mint",)) as game:
        assert {(bank.flip, bank.name) for bank in (set_up(game, seed) for seed in range(8))} == {(False, "The Mint")}


@pytest.mark.parametrize("ours", [ROBBERY, CAPTURE])
def test_a_gang_without_getaway_cars_has_none_and_plays_on(ours):
    assert any(car.side == GANG for car in set_up(ours).vehicles)
    with changed(ours, special_rules=()) as game:
        assert not any(car.side == GANG for car in set_up(game).vehicles)
        assert fuzz(game, 102, check=holds_together).outcome


def test_gmen_who_do_not_storm_the_doors_go_on_waiting():
    with changed(CAPTURE, special_rules=()) as game:
        raid = set_up(game)
        for _ in range(9):
            rolling(raid, [], ambush.lose_patience)
        assert not raid.stormed


@pytest.mark.parametrize(
    ("person", "options", "tactic"),
    [("police", {}, Tactic.GREEDY), ("gang1", {}, Tactic.USUAL), ("police", {"tactic": "careful"}, Tactic.CAREFUL)],
)
def test_the_bots_gang_is_greedy_when_only_the_police_are_a_person(person, options, tactic):
    entrants = [Entrant(role, role.seat == person) for role in ROBBERY.roles(options)]
    assert ROBBERY.player(Setup(entrants, options), "gang1").tactic is tactic


@pytest.mark.parametrize(("flip", "lane"), [(False, 27), (False, 23), (True, 9), (True, 13)])
def test_a_robbery_saved_by_the_first_release_keeps_its_lane(flip, lane):
    saved = msgspec.json.decode(saves.save(set_up(ROBBERY))) | {"flip": flip, "lane": lane, "tactic": "usual"}
    for new_key in ("parking", "scenario", "map_name"):
        del saved[new_key]
    bank = ROBBERY.load(msgspec.json.encode(saved), 1)
    assert bank.roads() == {"north": (lane, -4), "south": (lane, 40)}
