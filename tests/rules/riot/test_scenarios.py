"""Special rules away from their own scenarios, and maps other than ours."""

from contextlib import contextmanager

import pytest
from msgspec import json, structs

from rules.core import saves
from rules.core.bundled import our_map
from rules.core.dice import scripted
from rules.core.errors import Illegal, Unreadable
from rules.core.events import Event
from rules.core.geometry import Point, point
from rules.core.rulebook import Kept, Rulebook
from rules.reaction.figures import Gunfire
from rules.riot.briefing import IssueGas
from rules.riot.encounters import encounter
from rules.riot.game import RiotGame
from rules.riot.moods import raise_mob
from rules.riot.scenario import RiotScenario
from rules.riot.sides import LOCALS, MOB, POLICE, ZOMBIES
from rules.riot.turns import WatchTurn
from rules.riot.zombies import draw_zombies
from tests.fuzzing import fuzz
from tests.rules.reaction.arena import rolling
from tests.rules.riot.avenue import DOWN_THE_STREET, FROM_THE_STREET, OUTBREAK, PLAIN_RIOTER, STREET_PERSON
from views.narration import narrate

OUR_MAP = our_map("quarantine-line")


@contextmanager
def playing(map=OUR_MAP, **keys):
    """Yield the game of a scenario with these keys."""
    written = {"game": "riot", "title": "Trouble", "briefing": "Hold on.", "maps": [map.name], **keys}
    scenario = RiotScenario.read("riot", written)
    with Rulebook(kept=Kept("riot", json.encode(scenario).decode(), (map,))).in_force():
        game = RiotGame(scenario)
        game.check()
        yield game


def briefed(game):
    state, _ = game.start(game.bots_only({}), scripted())
    return state


def turned(plan):
    """Turn a map a quarter clockwise, so that north becomes east."""

    def turn(part):
        return structs.replace(part, points=tuple(point(plan.size - at.y, at.x) for at in part.points))

    return structs.replace(plan, features=tuple(map(turn, plan.features)), places=tuple(map(turn, plan.places)))


def make_seethe(riot):
    """Bring an old woman, arrest her, and set a building alight."""
    rolling(riot, [STREET_PERSON, FROM_THE_STREET], encounter, riot.shift)
    riot.fighters(LOCALS)[0].captive, riot.shift.burning = True, [0]


@pytest.mark.parametrize(("rules", "has_gas"), [([], False), (["tear-gas"], True)])
def test_the_launcher_is_issued_only_with_tear_gas(rules, has_gas):
    with playing(special_rules=rules) as game:
        riot = briefed(game)
        is_offered = any(isinstance(option.order, IssueGas) for option in game.decision(riot).options)
    assert (riot.gunner is not None, is_offered) == (has_gas, has_gas)


@pytest.mark.parametrize(("rules", "dice", "zombies"), [([], [], 0), (["gunfire-draws-zombies"], [6, 12], 1)])
def test_gunfire_draws_zombies_only_with_its_rule(rules, dice, zombies):
    with playing(special_rules=rules) as game:
        riot = briefed(game)
        riot.gunfire = [Gunfire(Point(18, 16), shots=1, turn=riot.turn)]
        rolling(riot, dice, draw_zombies)
    assert len(riot.fighters(ZOMBIES)) == zombies


def test_six_officers_can_stand_a_watch_that_never_breaks_out():
    with playing(special_rules=["night-watch"]) as game:
        make_seethe(riot := briefed(game))
        two_zombies, their_moves = [1, 1], [1, 1, 1, 1]
        rolling(riot, [OUTBREAK, *two_zombies, *their_moves], encounter, riot.shift)
    assert (riot.on_watch, len(riot.fighters(POLICE)), len(riot.fighters(ZOMBIES))) == (True, 6, 2)


def test_an_outbreak_brings_the_scenarios_reinforcements():
    with playing(special_rules=["night-watch", "outbreak"], cruisers=2, reinforcements=1) as game:
        make_seethe(riot := briefed(game))
        activation, boils_over = [1, 2], 6
        rolling(riot, [*activation, boils_over], WatchTurn().run)
    assert (riot.broke_out, len(riot.fighters(POLICE)), len(riot.vehicles)) == (True, 6, 3)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"special_rules": ["outbreak"]}, "must also list night-watch"),
        ({"reinforcements": 1}, "must list outbreak"),
        ({"cruisers": 4}, "needs 4 “cruiser”"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(keys, complaint):
    with pytest.raises(Unreadable, match=complaint), playing(**keys):
        pass


def test_the_tape_must_be_a_line():
    places = [structs.replace(one, points=one.points[:1]) if one.name == "tape" else one for one in OUR_MAP.places]
    with pytest.raises(Unreadable, match="one straight line"), playing(structs.replace(OUR_MAP, places=tuple(places))):
        pass


def test_there_are_no_more_players_than_officers():
    with playing(cruisers=1) as game, pytest.raises(Illegal, match="officers for 2 players at most"):
        game.roles({"players": 3})


@pytest.mark.rule("riot.table")
def test_on_a_turned_map_the_mob_comes_from_the_east_and_the_police_face_it():
    with playing(turned(OUR_MAP)) as game:
        riot = briefed(game)
        rolling(riot, [DOWN_THE_STREET, *PLAIN_RIOTER * 20], raise_mob)
        assert min(one.at.x for one in riot.fighters(MOB)) == 36 - 12
        assert {one.at.x for one in riot.fighters(POLICE)} == {14.5}
        assert [riot.street.is_across_tape(Point(x, 18)) for x in (15, 16)] == [True, False]
        assert riot.street.to_exit(Point(24, 18)) == 24
        assert fuzz(game, seed=0).outcome


def test_events_that_were_saved_without_the_maps_words_read_as_they_did():
    saved = [
        ("riot.MobArrived", {"size": 9, "protesters": 1, "entry": "north"}),
        ("riot.MobGotOut", {"count": 9}),
        ("riot.HordeCame", {"count": 2}),
    ]
    assert list(map(narrate, saves.load_all(json.encode(saved), Event))) == [
        "A mob of 9 comes down the avenue: 8 rioters and 1 protester.",
        "9 of the mob pour out between buildings 1 and 2.",
        "A horde of 2 zombies comes down the avenue.",
    ]
