"""What is ours in a raid: rooms, the ways out and their watch, bluffs, the way in, dawn and a wily quarry."""

import pytest

from rules.core.bundled import our_map
from rules.core.decisions import Answer
from rules.core.dice import scripted, seeded
from rules.core.geometry import Point
from rules.core.play import Play
from rules.gangsters.arming import Arm
from rules.gangsters.capture import house, orders, watch
from rules.gangsters.capture.events import NoiseHeard
from rules.gangsters.capture.quarry import QuarryActs
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GMEN
from rules.gangsters.capture.steps import RaidCommand
from rules.reaction.figures import Gunfire, Status
from rules.reaction.movement import way_to
from rules.reaction.sight import sees
from tests.rules.gangsters.test_capture import AGENT, GAME, agent, hideout, planning
from tests.rules.reaction.arena import rolling, told

ROAD, CREEK, ORCHARD = range(3)
TWO_AGENTS = AGENT * 2
SLOWLY = 6, 6
"""The dice for a fast move that is no faster than a walk."""


def farmhouse(played, men=0, windows=(), **more):
    return hideout(played, men, windows, map_name="farmhouse", **more)


def watched(bluff=(4,)):
    """The gap is at the creek."""
    raid, star = farmhouse(Played.GANGSTER, windows=[1])
    rolling(raid, [CREEK + 1, *bluff, *TWO_AGENTS, *TWO_AGENTS], watch.post_watch)
    return raid, star


def parties(raid):
    return [len(watch.watchers_of(raid, way)) for way in (ROAD, CREEK, ORCHARD)]


def planned(*keys):
    raid, events = planning(), []
    for key in keys:
        raid, events = GAME.apply(raid, Answer(key), seeded("plans"))
    return raid, events


@pytest.mark.rule("gangsters.safe-house")
@pytest.mark.parametrize("name", GAME.scenario.maps)
def test_every_safe_house_has_the_printed_measures_and_rooms_and_several_ways_out(name):
    map = our_map(name)
    home, board = house.house_on(map), map.board()
    assert (board.size, map.place("house").shape.bounds, len(home.windows)) == (36, (12, 12, 24, 24), 6)
    assert not [one for one in home.tree_line if not board.in_woods(one) or 6 < min(one) <= max(one) < 30]
    assert not board.sees(Point(13.5, 13.5), Point(22.5, 22.5))
    assert len(home.ways_out) >= 3 and all(len(way.hides) >= 2 for way in home.ways_out)


def test_a_man_goes_from_room_to_room_indoors_and_an_inner_door_shows_him_to_nobody():
    raid, star = farmhouse(Played.GANGSTER, windows=[3])
    star.at = Point(23, 21)
    assert all(map(raid.house.is_inside, way_to(raid, star, Point(23, 15)).points))
    assert raid.board().opening_at(Point(19, 16.4)) and not raid.house.opening_at(Point(19, 16.4))


@pytest.mark.rule("gangsters.ways-out")
@pytest.mark.parametrize(("bluff", "noises"), [((4,), [ROAD, ORCHARD]), ((3, 1), [CREEK, ORCHARD])])
def test_every_way_but_one_is_watched_and_a_bluff_makes_a_watched_way_the_quiet_one(bluff, noises):
    raid, _ = watched(bluff)
    assert (parties(raid), raid.noises) == ([2, 0, 2], noises)
    view = GAME.view(raid, "gang1")
    assert (view.gap, view.lookouts, view.fighters(GMEN)) == (None, [], [])


@pytest.mark.rule("gangsters.ways-out")
@pytest.mark.parametrize(("faces", "found"), [((5, 5), {ROAD: 2}), ((5, 6), {})])
def test_a_scout_who_passes_both_dice_sees_who_watches_one_way(faces, found):
    raid, star = watched()
    rolling(raid, faces, watch.Scout(ROAD).carry_out, [star])
    assert (raid.scouted, len(raid.enemies(star)), raid.tried) == (found, sum(found.values()), [])


@pytest.mark.rule("gangsters.ways-out")
def test_the_first_shots_from_the_house_draw_off_the_nearest_party_and_no_other():
    raid, _ = watched()
    raid.gunfire = [Gunfire(raid.house.openings["window 2"].out(-0.7), 3, 0)]
    for _ in range(2):
        rolling(raid, [], watch.answer_gunfire)
    assert parties(raid) == [2, 0, 0]


@pytest.mark.rule("gangsters.ways-out")
def test_the_gap_closes_on_its_turn():
    raid, _ = watched()
    raid.turn, raid.scouted = 15, {CREEK: 0}
    rolling(raid, [], watch.close_the_gap)
    raid.turn = 16
    rolling(raid, TWO_AGENTS, watch.close_the_gap)
    assert (parties(raid), raid.scouted) == ([2, 2, 2], {})


@pytest.mark.rule("gangsters.ways-out")
@pytest.mark.parametrize(("bluff", "heard"), [([], "the road"), ([f"bluff:{CREEK}"], "the creek path")])
def test_the_gang_hears_the_cordon_where_it_is_thickest_or_else_the_bluff(bluff, heard):
    raid, events = planned("deploy:cars", "keep-cordon", "pick-way-in:back door", *bluff, "open-fire")
    assert [event.ways for event in told(events, NoiseHeard)] == [[heard]]
    view = GAME.view(raid, "gang1")
    assert (view.bluff, view.way_in, view.entry_party) == (None, "", [])


@pytest.mark.rule("gangsters.ways-out")
@pytest.mark.parametrize(("noise", "way"), [(ROAD, CREEK), (CREEK, ORCHARD)])
def test_a_quarry_runs_from_the_noise(noise, way):
    raid, star = farmhouse(Played.GMAN)
    agent(raid, house.FRONT, weapon="")
    raid.noises, raid.ways, raid.bolting = [noise], {star.id: house.BACK}, [star.id]
    rolling(raid, SLOWLY, QuarryActs((star.id,)).run)
    assert star.goal == raid.house.ways_out[way].at


@pytest.mark.rule("gangsters.raiding")
def test_a_man_who_breaks_out_picks_up_his_fallen_boss():
    raid, star = farmhouse(Played.GMAN, 1)
    agent(raid, house.FRONT, weapon="")
    star.status, raid.ways, raid.bolting = Status.OUT, {1: house.BACK}, [1]
    rolling(raid, [], QuarryActs((1,)).run)
    assert raid.figure(1).carrying == star.id


def test_an_entry_party_is_a_third_of_the_men_and_uses_its_own_door():
    raid, _ = planned("keep-cordon", "pick-way-in:back door")
    party = [raid.figure(id) for id in raid.entry_party]
    assert len(party) == -(-len(raid.fighters(GMEN)) // 3) and all(one.at.y < 6 for one in party)
    party[0].at = Point(18, 27)
    assert raid.house.openings[house.BACK].out(0.6) in way_to(raid, party[0], raid.wanted.at).points


@pytest.mark.rule("gangsters.dawn")
def test_at_dawn_the_gang_is_prone_and_sight_is_short():
    raid, _ = planned("keep-cordon", "pick-way-in", "open-fire-at-dawn")
    assert all(man.prone for man in raid.fighters("gang"))
    assert [sees(raid, Point(7, 7), Point(x, 7)) for x in (17, 17.5)] == [True, False]


@pytest.mark.rule("gangsters.wily-quarry")
def test_a_wily_quarry_lies_low_and_then_runs_where_he_has_seen_nobody():
    raid, star = farmhouse(Played.GMAN, scenario="roadhouse")
    for side in (house.BACK, "window 2", "window 6"):
        agent(raid, side, weapon="", hidden=False)
    agent(raid, house.FRONT, weapon="")
    raid.turn = 3
    rolling(raid, [], QuarryActs((star.id,)).run)
    raid.turn = 4
    QuarryActs((star.id,)).run(Play(raid, seeded("wily")))
    assert raid.ways == {star.id: house.FRONT}


def test_a_break_out_is_not_repeated_unasked():
    raid, star = farmhouse(Played.GANGSTER, windows=[1])
    nobody_waits = 1
    RaidCommand("gang1", (star.id,)).resolve(Play(raid, scripted(*SLOWLY, nobody_waits)), orders.BreakOut("window 1"))
    keys = {option.key for option in RaidCommand("gang1", (star.id,)).options(raid)}
    assert {"run-for:0", "run-for:1", "run-for:2"} <= keys


def test_against_a_player_the_gangster_picks_his_weapon_with_his_first_order():
    raid, star = farmhouse(Played.BOTH)
    agent(raid, house.FRONT)
    raid.may_rearm, command = True, RaidCommand("gang1", (star.id,))
    rolling(raid, [], command.resolve, Arm(0))
    assert (star.weapon, raid.step) == ("pistol", command)
    command.resolve(Play(raid, seeded("first")), orders.ClearTheWay(house.BACK))
    assert not [option for option in command.options(raid) if isinstance(option.order, Arm)]
