from contextlib import contextmanager

import pytest
from msgspec import json, structs

from rules.catalog import games
from rules.core import saves
from rules.core.bundled import our_map
from rules.core.dice import scripted
from rules.core.errors import Unreadable
from rules.core.geometry import Point, rectangle
from rules.core.maps import Map, Place
from rules.core.rulebook import Kept, Rulebook
from rules.core.terrain import Feature
from rules.platoon.events import Commanded
from rules.platoon.game import PlatoonGame
from rules.platoon.scenario import PlatoonScenario
from rules.platoon.words import ALLIES, AXIS, Phase
from tests.fuzzing import fuzz, seeds
from views.narration import narrate

# A small table that is fought across from west to east, with only the places that a map must have.
FARM = Map(
    "farm",
    30.0,
    "grass",
    (Feature("building", rectangle(13, 4, 18, 9)), Feature("woods", rectangle(12, 21, 19, 27))),
    (
        Place("objective", (Point(15.0, 15.0),), "the well"),
        Place("start", (Point(3.0, 15.0),), side=ALLIES, facing=90.0),
        Place("start", (Point(27.0, 15.0),), side=AXIS, facing=270.0),
    ),
)


@contextmanager
def game_on(map, **keys):
    written = {"game": "platoon", "title": "The Well", "briefing": "Take the well.", "maps": [map.name], **keys}
    scenario = PlatoonScenario.read("platoon", written)
    with Rulebook(kept=Kept("platoon", json.encode(scenario).decode(), (map,))).in_force():
        game = PlatoonGame(scenario)
        game.check()
        yield game


def with_landmarks(*labels):
    landmarks = [Place("landmark", (Point(1.0 + number, 1.0),), label) for number, label in enumerate(labels)]
    return structs.replace(FARM, places=(*FARM.places, *landmarks))


@pytest.mark.parametrize("seed", seeds(1))
def test_fuzz_on_a_map_of_another_size(seed):
    with game_on(FARM, turns=3, special_rules=["no-withdrawal"]) as game:
        assert fuzz(game, seed, {"forces": ("motorised", "heavy")[seed % 2]}).turn <= 3


def test_a_scenario_gives_its_own_briefing_turns_and_forces():
    with game_on(FARM, turns=5, axis_force=[["hmg"], ["heavy-tank"]]) as game:
        play = game.set_up(game.bots_only({}), scripted())
        assert narrate(play.events[0]).startswith("Take the well. To win, end turn 5 ")
        assert [(unit.kind, unit.facing) for unit in play.state.on_table(AXIS)] == [("hmg", 270), ("heavy-tank", 270)]
        assert (play.state.strength(ALLIES), play.state.title) == (11, "The Well")


@pytest.mark.parametrize(("special_rules", "withdrawn"), [([], [AXIS]), (["no-withdrawal"], [])])
def test_with_no_withdrawal_a_side_fights_on_with_two_thirds_lost(field, special_rules, withdrawn):
    field.add(ALLIES, "rifles", 1, 47)
    for x, figures in ((1, 0), (3, 0), (5, 4)):
        field.add(AXIS, "rifles", x, figures=figures)
    with game_on(our_map("crossroads"), special_rules=special_rules):
        field.run(Phase.RECOVERY)
    assert field.state.withdrawn == withdrawn


def test_landmarks_with_one_label_or_none_can_each_be_picked():
    with game_on(with_landmarks("the barn", "the barn", "")) as game:
        field = game.set_up(game.bots_only({}), scripted()).state.battlefield
    assert [place.name for place in field.destinations.values()] == ["the well", "the barn", "the barn at B1", "B1"]


@pytest.mark.parametrize(
    ("map", "keys", "cause"),
    [
        (structs.replace(FARM, places=FARM.places[:2]), {}, "“start” for the axis"),
        (with_landmarks(*["a tree"] * 25), {}, "24 landmarks"),
        (FARM, {"allied_force": [["rifles", "heavy-tank"]]}, "by itself"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(map, keys, cause):
    with pytest.raises(Unreadable, match=cause), game_on(map, **keys):
        pass


def test_a_state_and_a_deed_that_named_their_map_as_the_scenario_still_read():
    state = games()["platoon"].load(b'{"seats": [], "scenario": "village", "random_side": "", "whim": 0}', 1)
    assert (state.scenario, state.title) == ("platoon", "Hold the village")
    deed = {"scenario": "village", "side": AXIS, "opponent": "Ives", "result": "won", "turn": 8}
    saved = json.encode(deed | {"stands_lost": 1, "stands_destroyed": 2})
    assert narrate(saves.load(saved, Commanded)).startswith("Beat Ives in Hold the village")


@pytest.mark.parametrize(
    ("options", "faces", "played_on"),
    [({}, [1], "crossroads"), ({}, [2], "village"), ({"scenario": "village"}, [], "village")],
)
def test_of_several_maps_the_one_asked_for_is_played_or_else_one_is_rolled(options, faces, played_on):
    game = PlatoonGame(structs.replace(games()["platoon"].scenario, options={}))
    assert game.set_up(game.bots_only(options), scripted(*faces)).state.map_name == played_on


def test_our_own_scenario_is_at_the_crossroads_with_no_roll():
    game = games()["platoon"]
    assert game.set_up(game.bots_only({}), scripted()).state.map_name == "crossroads"
