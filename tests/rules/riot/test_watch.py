"""The night shift, and the zombies."""

import pytest

from rules.core.decisions import Decision
from rules.core.geometry import Point
from rules.reaction.damage import Hit, wound
from rules.reaction.events import Brawled, Fired
from rules.reaction.figures import Figure, Gunfire, Harm, Status
from rules.reaction.sight import sees
from rules.riot import events, orders, verdict
from rules.riot.briefing import Briefing
from rules.riot.command import Direct
from rules.riot.crossing import ActivateLocals, Book, Cross, TurnBack, challenge
from rules.riot.driver import ActivateDriver, approach
from rules.riot.encounters import encounter
from rules.riot.game import RiotGame
from rules.riot.sides import FIREMEN, GANGER, LOCALS, POLICE, ZOMBIES
from rules.riot.turns import EndTurn, RiotTurn, WatchTurn
from rules.riot.zombies import ActivateZombies, add_zombie, draw_zombies
from tests.rules.reaction.arena import rolling, told
from tests.rules.riot.avenue import (
    DRIVER,
    FEW_ZOMBIES,
    FIRE,
    FROM_THE_STREET,
    HORDE,
    LIGHTS_OUT,
    OUTBREAK,
    POWER,
    RUNNERS,
    SEAT,
    SNIPER,
    STREET_PERSON,
    doing,
    night,
    officer,
    riot_of,
)

IN_THE_WEST, IN_THE_EAST = 1, 2
"""Faces of the die that picks a building."""
WEST, EAST = night().street.buildings


@pytest.fixture
def riot():
    riot = night()
    officer(riot, star=True, rep=5)
    return riot


def meet(riot, *faces):
    return rolling(riot, faces, encounter, riot.shift)


def offered(riot):
    return [option.order for option in Direct(SEAT, (0,)).options(riot)]


@pytest.mark.rule("riot.watch")
@pytest.mark.parametrize(
    ("turn", "faces"), [(1, [1, 2]), (2, [4, 4, LIGHTS_OUT]), (3, [1, 2, LIGHTS_OUT]), (6, [2, 2, LIGHTS_OUT])]
)
def test_doubles_and_every_third_turn_bring_one_encounter(riot, turn, faces):
    riot.turn = turn - 1
    assert len(told(rolling(riot, faces, WatchTurn().run), events.LightsChanged)) == len(faces) - 2


@pytest.mark.rule("riot.watch")
def test_the_watch_ends_after_twelve_turns_and_counts_who_is_across(riot):
    meet(riot, RUNNERS, IN_THE_WEST)
    riot.fighters(LOCALS)[0].at, riot.turn = Point(14, 25), 11
    rolling(riot, [], EndTurn().run)
    assert riot.outcome is None
    riot.turn = 12
    rolling(riot, [], EndTurn().run)
    assert (riot.outcome, len(riot.shift.past)) == (verdict.LEAKED, 1)


@pytest.mark.rule("riot.watch")
def test_a_fire_brings_two_firemen(riot):
    meet(riot, FIRE, IN_THE_EAST)
    assert (riot.shift.burning, len(riot.fighters(FIREMEN))) == ([1], 2)


@pytest.mark.rule("riot.watch", "riot.street-person")
@pytest.mark.parametrize("order", [TurnBack(), Book()])
def test_someone_who_loses_a_challenge_is_turned_back_or_arrested(riot, order):
    meet(riot, STREET_PERSON, FROM_THE_STREET)
    two_successes, one_success = [1, 3, 4, 5, 6], [2, 4, 4]
    rolling(riot, [*two_successes, *one_success], challenge, *riot.figures)
    rolling(riot, [], riot.step.resolve, order)
    assert (riot.shift.turned_back, riot.arrests()) == ((1, 0) if order == TurnBack() else (0, 1))
    assert not riot.fighters(LOCALS)


@pytest.mark.rule("riot.watch")
def test_a_challenge_is_heard_within_6_inches_and_a_level_one_is_an_argument(riot):
    meet(riot, STREET_PERSON, FROM_THE_STREET)
    cop, woman = riot.figures
    woman.at = Point(18, 16)
    his_one_success, her_one_success = [1, 4, 4, 4, 4], [3, 6, 6]
    happened = rolling(riot, [*his_one_success, *her_one_success], orders.Challenge(woman.id).run, cop)
    assert (cop.at, told(happened, events.Challenged)[0].reply) == ((18, 22), "argues")
    rolling(riot, [], doing(ActivateLocals(LOCALS, 1)))
    assert woman.at == (18, 16)
    woman.at = Point(18, 1)
    assert told(rolling(riot, [6, 6], orders.Challenge(woman.id).run, cop), events.OutOfEarshot)


def test_the_suggested_move_never_attacks_the_old_woman(riot):
    meet(riot, STREET_PERSON, FROM_THE_STREET)
    riot.figures[1].at = Point(18, 18)
    add_zombie(riot, Point(18, 11))
    riot.steps.items.append(Direct(SEAT, (0,)))
    decision = RiotGame.named("watch").decision(riot)
    shot = decision.option(RiotGame.named("watch").suggest(riot, decision).key).order
    assert [aim.target.side for aim in shot.aims(riot, riot.figures[:1])] == [ZOMBIES]
    assert orders.BatonCharge() not in offered(riot)


@pytest.mark.rule("riot.street-person")
@pytest.mark.parametrize(("face", "x"), [(2, WEST.door.x), (3, 18), (4, 18), (5, EAST.door.x)])
def test_the_old_woman_pushes_her_cart_4_inches_a_turn(riot, face, x):
    meet(riot, STREET_PERSON, face)
    (woman,) = riot.fighters(LOCALS)
    start = woman.at
    rolling(riot, [], doing(ActivateLocals(LOCALS, 6)))
    assert (woman.rep, start.x, woman.at.y - start.y) == (3, x, pytest.approx(4, abs=0.05))


@pytest.mark.rule("riot.street-person")
@pytest.mark.parametrize(("faces", "inches"), [((3, 3), 8), ((3, 4), 6), ((4, 4), 4)])
def test_she_makes_a_dash_if_she_wins_the_challenge(riot, faces, inches):
    meet(riot, STREET_PERSON, FROM_THE_STREET)
    cop, woman = riot.figures
    start = woman.at
    no_successes, one_success = [6] * 5, [1, 6, 6]
    rolling(riot, [*no_successes, *one_success, *faces], challenge, cop, woman)
    assert woman.at.y - start.y == pytest.approx(inches)


@pytest.mark.rule("riot.runners")
def test_two_runners_fast_move_for_the_open_side_and_heed_no_challenge(riot):
    meet(riot, RUNNERS, IN_THE_EAST)
    runners = riot.fighters(LOCALS)
    assert [(one.rep, one.at.distance(EAST.door) < 2) for one in runners] == [(4, True)] * 2
    rolling(riot, [4, 4], doing(ActivateLocals(LOCALS, 4)))
    assert runners[0].at.y == pytest.approx(EAST.door.y + 16, abs=0.2)
    assert orders.BatonCharge() in offered(riot)
    assert not any(isinstance(order, orders.Challenge) for order in offered(riot))
    rolling(riot, [4, 4], doing(ActivateLocals(LOCALS, 4)))
    assert runners[0].id in riot.shift.past


@pytest.mark.rule("riot.driver")
def test_a_driver_who_is_let_be_drives_off(riot):
    meet(riot, DRIVER)
    (driver,) = riot.fighters(GANGER)
    assert (driver.rep, driver.kind) == (4, "ganger")
    assert {orders.StandFast(), orders.Challenge(driver.id)} <= set(offered(riot))
    rolling(riot, [], doing(ActivateDriver(GANGER, 4)))
    assert (driver.on_table, riot.vehicles[0].gone, riot.shift.past) == (False, True, [])


@pytest.mark.rule("riot.driver")
def test_a_driver_who_wins_the_challenge_snap_fires_and_drives_6_inches(riot):
    meet(riot, DRIVER)
    cop, driver = riot.figures
    riot.stances[SEAT] = {"under-fire": "take-cover"}
    start, level, lost = driver.at, [6] * 9, [*[6] * 5, 1, 6, 6, 6]
    (shot,) = told(rolling(riot, [*level, *lost, 5, 5], approach, cop, driver), Fired)
    assert (shot.weapon, shot.hindrances, driver.at.distance(start)) == ("BA pistol", ("snap fire",), 6)


@pytest.mark.rule("riot.driver")
def test_an_officer_who_wins_it_ducks_back(riot):
    meet(riot, DRIVER)
    cop, driver = riot.figures
    one_success, no_successes = [1, 6, 6, 6, 6], [6] * 4
    rolling(riot, [*one_success, *no_successes], approach, cop, driver)
    assert (cop.status, driver.weapon) == (Status.DUCKED, "BA pistol")


@pytest.mark.rule("riot.lights")
def test_lights_out_cuts_sight_to_12_inches_and_a_result_that_changes_nothing_is_rolled_again(riot):
    def seen():
        return [sees(riot, Point(18, 22), Point(18, y)) for y in (10, 9.9)]

    meet(riot, POWER, LIGHTS_OUT)
    assert seen() == [True, False]
    meet(riot, LIGHTS_OUT, POWER)
    assert seen() == [True, True]


@pytest.mark.rule("riot.watch-sniper")
def test_the_sniper_may_pick_a_fireman(riot):
    meet(riot, FIRE, IN_THE_WEST)
    first, second = riot.fighters(FIREMEN)
    picks_the_second_fireman, misses, hits, kills, friend_carries_on = 3, 5, 6, 1, [1, 1]
    meet(riot, SNIPER, picks_the_second_fireman, misses)
    assert second.is_ready
    meet(riot, SNIPER, picks_the_second_fireman, hits, kills, *friend_carries_on)
    assert (first.status, second.status) == (Status.READY, Status.DEAD)


@pytest.mark.rule("riot.few-zombies")
def test_half_a_d6_zombies_leave_a_building_for_the_nearest_person(riot):
    two_zombies, five_inches = 4, 5
    meet(riot, FEW_ZOMBIES, IN_THE_WEST, two_zombies, five_inches)
    first, _ = riot.fighters(ZOMBIES)
    assert first.at.distance(WEST.door.toward(riot.figures[0].at, 5)) < 0.1


@pytest.mark.rule("riot.horde")
def test_2d6_zombies_each_move_2d6_inches_down_the_street(riot):
    three_zombies, twelve_inches, seven_inches, three_inches = [1, 2], [6, 6], [3, 4], [1, 2]
    meet(riot, HORDE, *three_zombies, *twelve_inches, *seven_inches, *three_inches)
    assert [one.at.y for one in riot.fighters(ZOMBIES)] == pytest.approx([12.6, 7.6, 3.6], abs=1.2)


@pytest.mark.rule("riot.outbreak")
@pytest.mark.parametrize(("burning", "arrested"), [([], True), ([0], False)])
def test_without_both_a_fire_and_a_grievance_the_outbreak_is_a_horde(riot, burning, arrested):
    meet(riot, STREET_PERSON, FROM_THE_STREET)
    riot.shift.burning, riot.figures[1].captive = burning, arrested
    meet(riot, OUTBREAK, *[1] * 6)
    assert (riot.broke_out, len(riot.fighters(ZOMBIES))) == (False, 2)


@pytest.mark.rule("riot.outbreak")
@pytest.mark.parametrize("arrested", [True, False])
def test_an_outbreak_leads_into_the_riot_with_the_same_officers(riot, arrested):
    pair = [riot.figures[0], officer(riot, 20)]
    meet(riot, STREET_PERSON, FROM_THE_STREET)
    riot.shift.burning, riot.figures[2].captive = [0], arrested
    riot.harms = [] if arrested else [Harm(2, 0, Status.OUT, 1, False)]
    doubles, does_not_boil_over = [2, 2], 3
    rolling(riot, [*doubles, does_not_boil_over, OUTBREAK], WatchTurn().run)
    squad = riot.fighters(POLICE)
    assert (squad[:2], [one.rep for one in squad[2:]]) == (pair, [4, 3, 4, 3])
    assert isinstance(riot.step, Briefing)
    assert not riot.on_watch


@pytest.mark.rule("riot.zombies")
def test_each_shot_draws_a_zombie_on_4_to_6_twelve_inches_from_the_shooter(riot):
    riot.gunfire = [Gunfire(Point(18, 16), 3, riot.turn)]
    two_shots_heard, north, east = [3, 4, 6], 12, 3
    rolling(riot, [*two_shots_heard, north, east], draw_zombies)
    assert [(one.at, one.rep) for one in riot.fighters(ZOMBIES)] == [((18, 4), 4), ((30, 16), 4)]
    riot.turn += 1
    assert rolling(riot, [], draw_zombies) == []


@pytest.mark.rule("riot.zombies")
def test_zombies_have_their_own_activation_die():
    officer(riot := riot_of(9))
    add_zombie(riot, Point(3, 16))
    rolling(riot, [1, 2, 3], RiotTurn().run)
    assert riot.step == ActivateZombies(ZOMBIES, 3)


@pytest.mark.rule("riot.zombies")
def test_a_zombie_moves_6_inches_toward_a_person_in_sight_or_else_the_last_gunfire(riot):
    zombie = add_zombie(riot, Point(18, 4))
    riot.gunfire = [Gunfire(Point(18, 1), 1, 0)]
    rolling(riot, [], doing(ActivateZombies(ZOMBIES, 4)))
    assert zombie.at == (18, 10)
    riot.sight_limit = 4
    rolling(riot, [], doing(ActivateZombies(ZOMBIES, 4)))
    assert zombie.at == (18, 4)


@pytest.mark.rule("riot.zombies")
def test_a_zombie_rolls_one_die_and_can_kill_a_star(riot):
    star = riot.figures[0]
    star.melee = 1
    add_zombie(riot, Point(18, 18))
    one_success, no_successes, kills = [1], [6] * 6, 1
    (fight,) = told(rolling(riot, [*one_success, *no_successes, kills], doing(ActivateZombies(ZOMBIES, 1))), Brawled)
    assert (fight.faces[0], star.status) == ((1,), Status.DEAD)


@pytest.mark.rule("riot.zombies")
def test_a_zombie_is_destroyed_or_loses_an_activation(riot):
    hit = [Hit(riot.figures[0], 2)]
    zombie = add_zombie(riot, Point(18, 4))
    knocks_down, destroys = [3], [2]
    rolling(riot, knocks_down, wound, zombie, hit)
    rolling(riot, [], doing(ActivateZombies(ZOMBIES, 1)))
    assert (zombie.at, zombie.status) == ((18, 4), Status.READY)
    rolling(riot, destroys, wound, zombie, hit)
    rolling(riot, [], draw_zombies)
    assert not zombie.on_table


@pytest.mark.rule("riot.watch", "riot.outbreak")
@pytest.mark.parametrize(("face", "rises"), [(3, False), (4, True)])
def test_a_seething_district_rises_on_any_turn_on_a_4_to_6(riot, face, rises):
    meet(riot, STREET_PERSON, FROM_THE_STREET)
    riot.shift.burning, riot.figures[1].captive = [0], True
    rolling(riot, [1, 2, face], WatchTurn().run)
    assert riot.broke_out is rises


@pytest.mark.parametrize(("y", "can_wait"), [(10, True), (16, False), (34, False)])
def test_officers_can_wait_until_a_zombie_is_close_or_across_the_tape(riot, y, can_wait):
    add_zombie(riot, Point(18, y))
    assert offered(riot)[0] == (orders.StandFast() if can_wait else orders.HoldLine())


@pytest.mark.parametrize(("y", "order"), [(15, orders.BatonCharge()), (24, orders.Challenge(1))])
def test_someone_across_the_tape_is_challenged_before_zombies_are_fought(riot, y, order):
    meet(riot, STREET_PERSON, FROM_THE_STREET)
    riot.figures[0].melee, riot.figures[1].at = 3, Point(14, y)
    add_zombie(riot, Point(18, 18))
    riot.steps.items.append(step := Direct(SEAT, (0,)))
    assert RiotGame.named("watch").suggest(riot, Decision(SEAT, step.options(riot))).key == order.key


@pytest.mark.rule("riot.watch")
@pytest.mark.parametrize(
    ("x", "shield", "tackle", "arrests"),
    [
        pytest.param(20, True, [1, 1, 6, 6, 1, 1, 6, 6], 1, id="level"),
        pytest.param(20, True, [1, 6, 6, 6, 1, 1, 6, 6], 0, id="the runner has more"),
        pytest.param(20, False, [6, 6, 6, 6, 1, 1, 1, 1, 6, 6], 1, id="two more dice with no shield"),
        pytest.param(25, True, [], 0, id="more than his move away"),
    ],
)
def test_a_waiting_officer_tackles_a_runner_who_comes_by(x, shield, tackle, arrests):
    riot = night()
    riot.shift.lurking = [officer(riot, x, 20, shield=shield).id]
    runner = riot.add(Figure(name="Runner 1", side=LOCALS, rep=4, at=Point(18, 12), title="Runner"))
    runs_16 = [1, 1]
    rolling(riot, [*runs_16, *tackle], Cross((runner.id,)).run)
    assert (riot.arrests(), riot.harms) == (arrests, [])


@pytest.mark.rule("riot.watch")
@pytest.mark.parametrize(("face", "titles"), [(3, ["Runner", "Runner"]), (4, ["Old woman"])])
def test_someone_tries_the_line_every_fifth_turn(face, titles):
    riot = night()
    officer(riot)
    riot.turn, activation, where_from = 4, [1, 2], 1
    rolling(riot, [*activation, face, where_from], WatchTurn().run)
    assert [one.title for one in riot.fighters(LOCALS)] == titles
