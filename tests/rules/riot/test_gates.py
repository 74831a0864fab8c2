"""Worked examples of the riot in waves, on the market square."""

import pytest
from msgspec import structs

from rules.core.bundled import our_map
from rules.core.dice import scripted, seeded
from rules.core.errors import Unreadable
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Seat
from rules.reaction.figures import Harm, Status
from rules.riot import verdict
from rules.riot.game import RiotGame
from rules.riot.gates import lines
from rules.riot.gates.command import Marshal
from rules.riot.gates.dispersal import take_stock
from rules.riot.gates.orders import GasCrowd, Redeploy, Snatch, TalkDown
from rules.riot.gates.push import CrowdsAct
from rules.riot.gates.stations import take_station
from rules.riot.gates.turns import EndSiegeTurn
from rules.riot.gates.waves import raise_wave, stand_together
from rules.riot.orders import HoldLine
from rules.riot.police import muster
from rules.riot.sides import MOB, POLICE
from rules.riot.siege import Crowd, Siege
from rules.riot.state import Riot
from rules.riot.values import Mood
from tests.fuzzing import fuzz, seeds
from tests.rules.reaction.arena import rolling
from tests.rules.riot.avenue import SEAT, member
from tests.rules.riot.test_scenarios import briefed, playing

FISH_LANE, HIGH_STREET, CORN_STREET, BELL_LANE = range(4)
GATES = RiotGame.named("gates")


def dice(count, successes):
    return [1] * successes + [6] * (count - successes)


def square():
    """Return a night with one cruiser at High Street. Its officers are Rep 5 and Rep 4, and have shields."""
    riot = Riot(seats=[Seat(SEAT, POLICE, "Delgado")], scenario="gates", map_name="market-square", siege=Siege())
    riot.turn = 1
    muster(riot, 0, {}, SEAT)
    take_station(riot, riot.vehicles[0], riot.figures, riot.street.gates[HIGH_STREET])
    return riot


def crowd_at(riot, gate, size, *, inches=5, led=False, mood=Mood.DEFIANT):
    front = riot.street.gates[gate].front.step(0, inches)
    members = [member(riot, *front) for _ in range(size)]
    stand_together(riot, members, front, 180)
    crowd = Crowd(letter="AB"[len(riot.siege.crowds)], members=[one.id for one in members], mood=mood, gate=gate)
    crowd.ringleader = members[0].id if led else None
    riot.siege.crowds.append(crowd)
    return crowd


def order(riot, given, faces=()):
    rolling(riot, list(faces), Marshal(SEAT, (0, 1)).resolve, given)


@pytest.mark.rule("riot.push")
def test_each_success_that_a_crowd_has_over_the_line_is_one_who_gets_through():
    riot = square()
    crowd = crowd_at(riot, HIGH_STREET, 8)
    two_officers_shields_and_a_cruiser = 6
    rolling(riot, [*dice(8, 5), *dice(two_officers_shields_and_a_cruiser, 3)], CrowdsAct().run)
    assert (len(riot.siege.through), len(lines.members_of(riot, crowd)), riot.patience_left) == (2, 6, 14 - 2)
    assert crowd.gate == HIGH_STREET


@pytest.mark.rule("riot.push")
def test_a_rush_of_four_knocks_the_junior_officer_down():
    riot = square()
    crowd_at(riot, HIGH_STREET, 8)
    passes_both = [1, 1]
    rolling(riot, [*dice(8, 4), *dice(6, 0), *passes_both], CrowdsAct().run)
    assert [one.status for one in riot.everyone(POLICE)] == [Status.READY, Status.STUNNED]


@pytest.mark.rule("riot.push")
def test_a_narrow_gate_limits_the_crowds_dice_but_not_those_for_its_ringleader_and_mood():
    riot = square()
    crowd = crowd_at(riot, FISH_LANE, 12, led=True, mood=Mood.AGGRESSIVE)
    five_inches_wide = 8
    assert lines.crowd_dice(riot, riot.street.gates[FISH_LANE], [crowd]) == five_inches_wide + 2 + 2


@pytest.mark.rule("riot.push")
def test_a_whole_crowd_gets_through_an_open_gate_unless_a_cruiser_drives_there():
    for drives, faces, through in ((False, [], 5), (True, [*dice(5, 1), *dice(6, 1)], 0)):
        riot = square()
        crowd_at(riot, BELL_LANE, 5)
        if drives:
            order(riot, Redeploy(BELL_LANE))
        rolling(riot, faces, CrowdsAct().run)
        assert len(riot.siege.through) == through


@pytest.mark.rule("riot.push", "riot.probing")
def test_a_crowd_that_a_braced_line_holds_turns_to_the_nearest_open_gate():
    riot = square()
    crowd = crowd_at(riot, HIGH_STREET, 6)
    order(riot, HoldLine())
    rolling(riot, [*dice(6, 4), *dice(6 + 2 + 2, 4)], CrowdsAct().run)
    assert (riot.siege.through, riot.siege.braced, crowd.gate) == ([], [], FISH_LANE)


@pytest.mark.rule("riot.probing", "riot.waves")
@pytest.mark.parametrize("led", [True, False])
def test_only_a_crowd_with_a_ringleader_turns_before_it_has_been_held(led):
    riot = square()
    crowd = crowd_at(riot, HIGH_STREET, 6, inches=15, led=led)
    rolling(riot, [], CrowdsAct().run)
    assert (crowd.gate != HIGH_STREET) == led
    assert max(one.at.y for one in lines.members_of(riot, crowd)) == pytest.approx(24 - 15 + 9, abs=0.2)


@pytest.mark.rule("riot.probing")
def test_a_crowd_never_changes_gates_by_way_of_the_open_side():
    riot = square()
    riot.map_name = "freight-yard"
    crowd = crowd_at(riot, 0, 6, inches=0)
    assert not any(map(riot.street.is_across_tape, lines.way_to_gate(riot, crowd, riot.street.gates[1]).points))


@pytest.mark.rule("riot.crowd-control")
@pytest.mark.parametrize(
    ("crowd", "pool"), [({}, 5 + 1), ({"led": True}, 5 + 1 - 3), ({"mood": Mood.OUT_OF_CONTROL}, 5 + 1 - 2)]
)
def test_each_success_in_talking_a_crowd_down_sends_one_home(crowd, pool):
    riot = square()
    crowd_at(riot, HIGH_STREET, 7, **crowd)
    order(riot, TalkDown("A"), dice(pool, 2))
    assert (len(riot.fighters(MOB)), riot.patience_left) == (5, 14)


@pytest.mark.rule("riot.waves")
def test_a_crowd_of_two_gives_up():
    riot = square()
    crowd_at(riot, HIGH_STREET, 5)
    order(riot, TalkDown("A"), dice(6, 3))
    assert (riot.siege.crowds, riot.siege.went_home) == ([], 5)


@pytest.mark.rule("riot.crowd-control")
@pytest.mark.parametrize(
    ("successes", "left", "status"), [(3, 7 - 1 - 2, Status.READY), (2, 7, Status.READY), (1, 7, Status.STUNNED)]
)
def test_an_officer_with_no_shield_makes_the_snatch(successes, left, status):
    riot = square()
    crowd_at(riot, HIGH_STREET, 7, led=True)
    partner = riot.figure(1)
    partner.shield = False
    order(riot, Snatch("A"), [*dice(4 + 1 + 2, successes), *dice(4, 2)])
    assert (len(riot.fighters(MOB)), partner.status, riot.arrests()) == (left, status, int(left < 7))


@pytest.mark.rule("riot.crowd-control", "riot.patience")
def test_gas_sends_some_home_costs_the_rest_their_move_and_costs_patience():
    riot = square()
    riot.gunner, riot.rounds = 1, 2
    crowd_at(riot, HIGH_STREET, 6)
    order(riot, GasCrowd("A"), [1, 2, 3, 4, 5, 6])
    places = [one.at for one in riot.fighters(MOB)]
    rolling(riot, [], CrowdsAct().run)
    assert (len(places), riot.patience_left) == (4, 14 - 1)
    assert [one.at for one in riot.fighters(MOB)] == places


@pytest.mark.rule("riot.crowd-control", "riot.patience")
@pytest.mark.parametrize(
    ("result", "provoked", "left", "cost"),
    [(Status.OUT, True, 5, 1), (Status.OUT, False, 5, 2), (Status.DEAD, True, 0, 4), (Status.DEAD, False, 0, 7)],
)
def test_force_scatters_a_crowd_and_costs_patience(result, provoked, left, cost):
    riot = square()
    victim = riot.figure(crowd_at(riot, HIGH_STREET, 8).members[0])
    victim.status, riot.harms = result, [Harm(victim.id, 0, result, 1, provoked)]
    rolling(riot, [], take_stock)
    assert (len(riot.fighters(MOB)), riot.patience_left) == (left, 14 - cost)
    assert (riot.toll().deaths, riot.toll(SEAT).unprovoked) == (result is Status.DEAD, not provoked)
    assert riot.toll("officer-2").unprovoked == 0


@pytest.mark.rule("riot.patience")
@pytest.mark.parametrize(
    ("through", "gas", "outcome"), [(9, 4, None), (10, 4, verdict.TOO_MANY), (6, 8, verdict.RELIEVED)]
)
def test_the_police_lose_when_the_patience_is_gone(through, gas, outcome):
    riot = square()
    riot.siege.through, riot.siege.gas_fired = list(range(through)), gas
    rolling(riot, [], riot.judge)
    assert riot.outcome == outcome


@pytest.mark.rule("riot.waves")
def test_the_police_win_at_dawn_with_crowds_still_in_the_street():
    riot = square()
    crowd_at(riot, HIGH_STREET, 8)
    riot.turn = 7
    rolling(riot, [], EndSiegeTurn().run)
    assert riot.outcome == verdict.GATES_HELD


@pytest.mark.rule("riot.waves")
@pytest.mark.parametrize(("has_killed", "mood"), [(False, Mood.DEFIANT), (True, Mood.AGGRESSIVE)])
def test_a_wave_is_shared_into_crowds_and_is_angrier_after_a_killing(has_killed, mood):
    riot = square()
    riot.size = 10
    if has_killed:
        riot.harms = [Harm(member(riot, 1, 5, status=Status.DEAD).id, 0, Status.DEAD, 1, True)]
    raise_wave(Play(riot, seeded("wave")), riot.setting.waves[0])
    crowds = riot.siege.crowds
    assert [(len(crowd.members), crowd.mood) for crowd in crowds] == [(4, mood), (3, mood), (3, mood)]
    assert [crowd.ringleader is not None for crowd in crowds] == [True, False, False]
    assert bool(riot.figure(crowds[0].ringleader).weapon) == has_killed


def test_someone_whom_a_gm_adds_joins_the_nearest_crowd():
    riot = square()
    crowd_at(riot, FISH_LANE, 4)
    crowd = crowd_at(riot, BELL_LANE, 4)
    GATES.add_piece(play := Play(riot, scripted()), crowd.members[0], "Big Tom", Point(30, 12))
    take_stock(play)
    assert riot.figure(crowd.members[-1]).name == "Big Tom"


def test_without_their_special_rules_crowds_do_not_probe_and_force_is_free():
    with playing(our_map("market-square"), special_rules=["waves"], waves=[{"turn": 1}], cruisers=1) as game:
        riot = briefed(game)
        crowd = crowd_at(riot, lines.gate_of(riot, riot.figure(0)).number, 6)
        riot.siege.gas_fired, gate = 3, crowd.gate
        rolling(riot, [*dice(6, 0), *dice(6, 1)], CrowdsAct().run)
        assert (crowd.gate, riot.patience_left) == (gate, 14)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"special_rules": ["waves"]}, "at least one"),
        ({"special_rules": ["probing"]}, "must also list waves"),
        ({"special_rules": ["waves", "night-watch"], "waves": [{"turn": 1}]}, "not both"),
        ({"special_rules": ["waves"], "waves": [{"turn": 8}]}, "none after dawn on turn 7"),
        ({"special_rules": ["waves"], "waves": [{"turn": 1}]}, "needs 2 “gate”"),
    ],
)
def test_waves_that_cannot_be_played_are_refused(keys, complaint):
    with pytest.raises(Unreadable, match=complaint), playing(**keys):
        pass


def test_fuzz_the_gates():
    def always(riot, events):
        assert riot.turn <= 7
        assert riot.outcome or riot.patience_left
        assert all(riot.board().contains(one.at) for one in riot.figures)
        assert not any(riot.street.is_across_tape(one.at) for one in riot.fighters(MOB) if one.is_ready)

    options = [{"players": 3}, {"size": 6}, {"players": 6, "mood": "aggressive"}, {"size": 48}]
    for seed in seeds(4):
        assert fuzz(GATES, seed, options[seed % len(options)], check=always).outcome


@pytest.mark.parametrize("name", GATES.scenario.maps)
def test_the_gates_maps_also_have_the_places_for_a_riot_or_a_watch(name):
    watch = RiotGame(structs.replace(RiotGame.named("watch").scenario, maps=(name,)))
    watch.check()
    assert {"door", "kerb"} <= {place.name for place in our_map(name).places}
