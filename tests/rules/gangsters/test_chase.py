"""The chase of the armoured truck."""

import pytest

from rules.catalog import games
from rules.core.decisions import Option
from rules.core.dice import seeded
from rules.gangsters.job import GANG
from rules.gangsters.robbery import chase, police
from rules.gangsters.robbery.chase_orders import ForceOver, ShootTyres
from rules.gangsters.robbery.state import POLICE
from rules.gangsters.vehicle_orders import Brake, GetOut
from rules.gangsters.vehicles.events import Wrestled
from rules.gangsters.vehicles.motion import seat_riders, wreck
from rules.reaction.figures import Exit, Status
from tests.rules.reaction.arena import rolling, told
from views.gangsters import robbery_chase

GAME = games()["payroll"]


def on_the_road():
    """The gang's Star, who is Rep 5 with a Tommy gun, is driving 21" behind the truck."""
    road = GAME.set_up(GAME.bots_only({}), seeded(1)).state
    rolling(road, [], chase.give_chase, road.gang())
    star = road.star("gang1")
    return road, road.vehicle(star.vehicle), star


def draw_level(road, car):
    car.at = road.truck().at.step(90, 3)
    seat_riders(road, car)


@pytest.mark.rule("gangsters.armoured-truck")
def test_each_move_of_the_truck_puts_the_car_back_until_the_seventh_reaches_town():
    road, car, _ = on_the_road()
    draw_level(road, car)
    rolling(road, [], chase.roll_road)
    assert car.at.y - road.truck().at.y == 12
    for _ in range(5):
        rolling(road, [], chase.roll_road)
    assert road.is_chase and road.board().contains(car.at) and not car.gone
    rolling(road, [], chase.roll_road)
    assert road.truck().gone and not road.fighters(POLICE)


@pytest.mark.rule("gangsters.armoured-truck")
def test_a_wreck_is_left_behind_and_its_helpless_are_arrested():
    road, car, star = on_the_road()
    rolling(road, [], wreck, car)
    star.status = Status.OUT
    rolling(road, [], chase.roll_road)
    assert car.gone and star.captive
    assert {one.exit for one in road.followers("gang1")} == {Exit.LEFT}


def test_stopping_in_a_chase_warns_that_the_truck_drives_on():
    road, _, _ = on_the_road()
    for order in (Brake, GetOut):
        assert "out of the job" in robbery_chase.label(road, Option(order())).hint


@pytest.mark.rule("gangsters.armoured-truck")
def test_the_guards_cannot_be_shot_and_fire_only_at_a_car_that_is_close():
    road, car, star = on_the_road()
    guard = road.figure(road.guard)
    assert not road.may_fire(guard, star)
    draw_level(road, car)
    assert road.may_fire(guard, star) and not road.may_fire(star, guard) and not road.enemies(star)


@pytest.mark.rule("gangsters.armoured-truck")
def test_the_hold_up_comes_when_a_man_on_foot_reaches_the_standing_truck():
    road, _, star = on_the_road()
    rolling(road, [], chase.stop_truck)
    rolling(road, [], chase.watch_truck)
    assert not road.is_held_up and not road.is_ready_to_go()
    star.vehicle, star.at = None, road.map.at("lobby")
    rolling(road, [1, 1, 1, 6, 6, 1], chase.watch_truck)
    assert (road.aboard(road.truck()), road.fighters(POLICE), road.counts) == ([], [], {road.president: 2})


@pytest.mark.rule("gangsters.force-over")
@pytest.mark.parametrize(
    ("flats", "faces", "stops", "tests_control"),
    [(0, [3, 1], True, False), (0, [2, 1], False, False), (1, [2, 1], True, False), (0, [1, 1, 2, 2], False, True)],
)
def test_forcing_the_truck_over_is_rep_against_rep_and_weight(flats, faces, stops, tests_control):
    road, car, star = on_the_road()
    road.payroll.flats = flats
    events = rolling(road, faces, ForceOver().crowd, car, star)
    assert (not road.is_chase, bool(told(events, Wrestled)), road.alarm) == (stops, tests_control, False)


@pytest.mark.rule("gangsters.tyres")
def test_two_flat_tyres_stop_the_truck_and_the_shots_bring_police_into_the_chase():
    road, _, star = on_the_road()
    assert police.police_odds(road) == 0
    for faces, flats in (([4, 4, 4], 0), ([5, 6, 2], 1)):
        rolling(road, faces, ShootTyres().fire, star)
        assert (road.payroll.flats, road.is_chase, road.alarm) == (flats, True, True)
    rolling(road, [1, 3, 3, 4, 4], police.arrive, 5)
    pursuer = road.vehicles[-1]
    assert pursuer.speed and pursuer.at.y > road.truck().at.y and road.figure(pursuer.driver) in road.enemies(star)
    rolling(road, [5, 2, 2], ShootTyres().fire, star)
    assert not road.is_chase and len(road.fighters(GANG)) == 6
