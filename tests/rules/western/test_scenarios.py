"""Scenarios of a GM's own, with each special rule away from the scenario that it came from."""

import msgspec
import pytest

from rules.core.dice import scripted
from rules.core.errors import Unreadable
from rules.core.geometry import Point
from rules.core.maps import Map, Place
from rules.core.options import BadOption
from rules.core.rulebook import Kept, Rulebook
from rules.western.career import Gunfighter
from rules.western.events import Fought
from rules.western.figures import Class
from rules.western.game import Western
from rules.western.scenario import WesternScenario
from tests.rules.western.prairie import EAST, SOUTH, WEST
from views.narration import narrate
from views.western import gunfighter  # noqa: F401  It holds the wording of a gunfighter's history.


def place(name, x, y, **more):
    return Place(name, (Point(float(x), float(y)),), **more)


GULCH = Map(
    "gulch",
    30.0,
    "dirt",
    (),
    (
        place("start", 20, 15, side="first side"),
        place("start", 5, 5, side="second side"),
        place("goal", 1, 15, side="first side"),
        place("goal", 15, 29, side="second side"),
        place("healer", 28, 2),
        place("pen", 10, 22),
        place("wagon", 25, 25, label="the ore cart"),
        place("coach", 15, 8, facing=EAST),
        place("home", 25, 10, side="first side"),
        place("home", 5, 10, side="second side"),
        place("strongbox", 15, 20),
        Place("stage road", (Point(0.0, 15.0), Point(30.0, 15.0))),
    ),
)
SIDES = [{"name": "miners", "names": ["Gus", "Abe"]}, {"name": "jumpers", "names": ["Sly", "Mo"]}]


def scenario(*special_rules, **keys):
    written = {"game": "western", "title": "The Claim", "briefing": "Hold it.", "maps": ["gulch"], "sides": SIDES}
    written |= {"men": [{"horse": "mounted"}, {"rank": "citizen"}], "special_rules": list(special_rules)}
    return WesternScenario.read("claim", written | keys)


def set_up(scenario, map=GULCH):
    game, kept = Western(scenario), Kept(scenario.name, msgspec.json.encode(scenario).decode(), (map,))
    with Rulebook({}, {}, kept).in_force():
        game.check()
        return game.set_up(game.bots_only({}), scripted()).state


def test_a_side_can_have_men_of_its_own():
    lone_legend = {**SIDES[1], "men": [{"rank": "legend", "weapons": ["buffalo gun", "dynamite"]}]}
    state = set_up(scenario(sides=[SIDES[0], lone_legend]))
    assert [man.title for man in state.men("miners")] == ["Gus (M1)", "Abe (M2)"]
    (sly,) = state.men("jumpers")
    assert (sly.rank, sly.gun.kind, sly.sticks, sly.at) == (Class.LEGEND, "buffalo_gun", 1, (5, 5))
    assert not state.herds and not state.wagons


def test_a_cattle_pen_holds_a_calm_herd():
    herd = set_up(scenario("cattle-pen")).cattle
    assert herd.mood == "calm" and all(animal.at.distance(Point(10, 22)) < 4 for animal in herd.animals)


def test_wagons_stand_where_the_map_has_them():
    assert [(wagon.name, wagon.at) for wagon in set_up(scenario("wagons")).wagons] == [("the ore cart", (25, 25))]


def test_a_stagecoach_stands_behind_its_team():
    state = set_up(scenario("stagecoach"))
    (coach,), (team,) = state.wagons, state.herds
    assert team.wagon == coach.id and len(team.animals) == 4 and coach.at.x < team.leader.at.x


def test_a_drive_makes_for_the_edges_nearest_to_the_maps_goals():
    state = set_up(scenario("cattle-drive", "stagecoach"))
    assert state.edges == {"miners": WEST, "jumpers": SOUTH}
    assert (state.cattle.side, state.cattle.bearing, state.step.seat) == ("miners", WEST, "miners")


def test_a_strongbox_with_no_stage_lies_on_the_ground_and_each_side_comes_on_at_its_home():
    state = set_up(scenario("strongbox"))
    assert (state.box.at, state.box.is_aboard, state.stage) == ((15, 20), False, None)
    assert [state.men(side)[0].at for side in ("miners", "jumpers")] == [(25, 10), (5, 10)]


def test_a_running_stage_comes_on_along_its_road_with_the_second_side_on_its_flanks():
    state = set_up(scenario("strongbox", "running-stage"))
    (coach,), (left, right) = state.wagons, state.men("jumpers")
    assert (coach.at, coach.bearing, state.box.is_aboard) == ((4, 15), EAST, True)
    assert left.at.y < 13 and right.at.y > 17


def test_a_scenario_that_rolls_no_map_is_played_on_its_first():
    assert set_up(scenario(maps=["gulch", "salt-flats"], rolls_map=False)).map_name == "gulch"


@pytest.mark.parametrize(
    ("rule", "needed"), [("cattle-pen", "pen"), ("wagons", "wagon"), ("stagecoach", "coach"), ("cattle-drive", "goal")]
)
def test_a_map_must_have_the_place_that_a_special_rule_needs(rule, needed):
    lacking = msgspec.structs.replace(GULCH, places=tuple(one for one in GULCH.places if one.name != needed))
    with pytest.raises(Unreadable, match=f"needs 1 “{needed}”"):
        set_up(scenario(rule), lacking)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"special_rules": ["cattle-pen", "cattle-drive"]}, "not both"),
        ({"special_rules": ["cattle-drive"], "men": [{"horse": "waiting"}]}, "must be mounted"),
        ({"sides": [SIDES[0], {**SIDES[1], "name": "marshals"}]}, "different letter"),
        ({"sides": [SIDES[0], {**SIDES[1], "name": "town"}]}, "not “town”"),
        ({"special_rules": ["strongbox", "cattle-drive"]}, "one prize"),
        ({"special_rules": ["running-stage"]}, "list that rule too"),
        ({"men": []}, "needs men"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(keys, reason):
    with pytest.raises(Unreadable, match=reason):
        scenario(**keys)


def test_a_game_has_no_more_sides_than_its_scenario():
    with pytest.raises(BadOption, match="has only 2"):
        Western(scenario()).roles({"sides": 3})


def test_a_gunfighters_history_names_the_scenarios_occasion():
    claim = scenario(occasion="a fight for the claim")
    (deed,) = Western(claim).settle(set_up(claim), "miners", Gunfighter(name="Gus"))
    assert narrate(deed).startswith("Had a draw in a fight for the claim.")


def test_a_history_saved_with_no_occasion_reads_as_it_did():
    assert narrate(Fought("drive", "won", "", felled=0, wages=0, wounds=())) == "Won a cattle drive."
