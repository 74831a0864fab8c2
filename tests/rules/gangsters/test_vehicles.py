import pytest

from rules.core.decisions import Decision
from rules.core.geometry import Point, rectangle
from rules.core.state import Seat
from rules.core.terrain import Feature
from rules.gangsters import tactics
from rules.gangsters import vehicle_orders as orders
from rules.gangsters.command import JobCommand
from rules.gangsters.job import Job
from rules.gangsters.vehicles import driving, gunfire
from rules.gangsters.vehicles.motion import lose_control, seat_riders
from rules.gangsters.vehicles.values import model
from rules.reaction.aiming import Aim, difficulty, is_fast
from rules.reaction.events import Departed
from rules.reaction.fight import board_for
from rules.reaction.figures import Exit, Status, Vehicle
from rules.reaction.movement import allowance
from rules.reaction.sight import groups, in_cover
from tests.rules.reaction.arena import cop, crook, rolling, told
from views.reaction.tokens import tokens

START = Point(30, 60)
NORTH = Point(30, -4)
PASS_TWO, PASS_ONE, PASS_NONE = (4, 4), (4, 5), (5, 6)
"""Two dice against the driver's Rep of 4."""
SKID_LEFT, SKID_RIGHT = 1, 2
KNOCKED_DOWN, OUT_OF_THE_FIGHT = (4, 1, 1), 5
"""The dice for a Rep 4 man who is in a crash."""
MISS, HIT = (5, 5, 2), (6, 5, 2)
"""A Rep 4 man's three shots at a vehicle."""


class Airfield(Job):
    terrain: tuple[Feature, ...] = ()

    def board(self):
        return board_for(72, self.terrain, "grass")

    def roads(self):
        return {"north": NORTH}


def on_the_road(*terrain, speed=0, rep=4, **traits):
    """A gangster at the wheel of a car that points north."""
    job = Airfield(seats=[Seat("gang", "gang", "The gang"), Seat("police", "police", "The police")], terrain=terrain)
    traits = {"name": "the car", "at": START, "bearing": 0, "side": "gang", "running": True} | traits
    car = job.park(Vehicle(speed=speed, **traits))
    car.driver = rider(job, car, rep=rep).id
    return job, car, job.figure(car.driver)


def rider(job, car, **traits):
    figure = crook(job, vehicle=car.id, **traits)
    seat_riders(job, car)
    return figure


def keys(job, *crew):
    return {option.key for option in JobCommand(crew[0].seat, tuple(one.id for one in crew)).options(job)}


@pytest.mark.rule("gangsters.vehicles")
@pytest.mark.parametrize(("truck", "numbers"), [(False, (18, 6, 5, 2)), (True, (12, 3 + 10, 12, 2))])
def test_the_printed_vehicles(truck, numbers):
    found = model(on_the_road(truck=truck)[1])
    assert (found.speed, found.seats, found.bash, found.boards) == numbers


@pytest.mark.rule("gangsters.vehicles")
def test_six_ride_inside_and_two_on_the_boards_without_cover():
    job, car, _ = on_the_road()
    others = [crook(job, 32, 60) for _ in range(8)]
    rolling(job, [], driving.board, car, [(one, 8) for one in others])
    riders = job.aboard(car)
    assert [in_cover(job, one, Point(0, 0)) for one in riders] == [True] * 6 + [False] * 2
    assert others[-1].vehicle is None


@pytest.mark.rule("gangsters.vehicles")
@pytest.mark.parametrize(("gap", "count"), [(4, 1), (4.5, 2)])
def test_vehicles_within_four_inches_are_one_group(gap, count):
    job, _, _ = on_the_road()
    rider(job, job.park(Vehicle(name="another", at=Point(32 + gap, 60), bearing=0, side="gang")))
    assert len(groups(job, job.figures)) == count


@pytest.mark.rule("gangsters.driving")
@pytest.mark.parametrize(("faces", "inches"), [(PASS_TWO, 36), (PASS_ONE, 27), (PASS_NONE, 18)])
def test_flooring_it(faces, inches):
    job, car, driver = on_the_road()
    rolling(job, faces, orders.FloorIt("north").carry_out, [driver])
    assert (car.at, car.speed) == (Point(30, 60 - inches), inches)


@pytest.mark.rule("gangsters.driving")
def test_a_cold_engine_gives_half_a_move():
    job, car, driver = on_the_road(running=False)
    rolling(job, [], orders.FloorIt("north").carry_out, [driver])
    assert (car.at, car.running) == (Point(30, 51), True)


@pytest.mark.rule("gangsters.driving")
@pytest.mark.parametrize(("inches", "running"), [(9, False), (12, True)])
def test_only_half_a_move_leaves_time_to_switch_off(inches, running):
    job, car, driver = on_the_road()
    rolling(job, [], driving.drive, car, driver, Point(30, 60 - inches))
    assert (car.at.y, car.running) == (60 - inches, running)


@pytest.mark.rule("gangsters.driving", "gangsters.vehicles")
@pytest.mark.parametrize(("left", "is_driving"), [(2, True), (1.5, False)])
def test_getting_in_and_out_costs_two_inches(left, is_driving):
    job, _, _ = on_the_road()
    car, man = job.park(Vehicle(name="another", at=Point(10, 10), bearing=0)), crook(job, 12, 10)
    rolling(job, [], driving.board, car, [(man, left)])
    assert (car.running, man.running_board) == (is_driving, not is_driving)
    assert allowance(job, man) == 6


@pytest.mark.rule("gangsters.driving")
def test_reverse_needs_a_stop_and_is_a_quarter_of_top_speed():
    job, car, driver = on_the_road(speed=10)
    assert "reverse" not in keys(job, driver)
    rolling(job, [], orders.Brake().carry_out, [driver])
    assert "reverse" in keys(job, driver)
    rolling(job, [], orders.Reverse().carry_out, [driver])
    assert car.at == Point(30, 64.5)


@pytest.mark.rule("gangsters.driving")
def test_a_turn_takes_a_quarter_off():
    job, car, driver = on_the_road()
    rolling(job, [], driving.drive, car, driver, Point(70, 20))
    assert (car.bearing, car.speed) == (45, 13.5)


@pytest.mark.rule("gangsters.driving")
@pytest.mark.parametrize(("truck", "east", "faces"), [(False, 40, (1, 1)), (False, 9, ()), (True, 9, (1, 1))])
def test_a_right_angle_at_over_half_speed_tests_control(truck, east, faces):
    job, car, _ = on_the_road(truck=truck)
    line = driving.Line(0, 90, min(east, 13.5), Point(30 + min(east, 13.5), 60), 13.5)
    rolling(job, faces, driving._follow, car, line)
    assert (car.bearing, car.at) == (90, line.end)


def test_a_car_pulls_up_short_of_a_wall():
    job, car, driver = on_the_road(Feature("building", rectangle(0, 40, 72, 50)))
    rolling(job, [1, 1], orders.FloorIt("north").carry_out, [driver])
    assert 51 <= car.at.y < 60


def test_the_getaways_odds_are_those_of_its_dice():
    job, car, driver = on_the_road(at=Point(30, 25))
    assert orders.FloorIt("north").odds(job, car, driver) == pytest.approx(1 - (2 / 6) ** 2)
    rolling(job, [4, 5], orders.FloorIt("north").carry_out, [driver])
    assert (car.gone, driver.exit) == (True, Exit.LEFT)


@pytest.mark.rule("gangsters.bootlegger")
def test_a_bootlegger_turn_ends_standing_one_width_over_and_facing_back():
    job, car, driver = on_the_road(speed=18)
    rolling(job, PASS_TWO, orders.Bootlegger().carry_out, [driver])
    assert (abs(car.at.x - 30), car.at.y, car.bearing, car.speed) == (2, 51, 180, 0)


@pytest.mark.rule("gangsters.bootlegger")
def test_a_bootlegger_turn_that_fails_is_a_skid():
    job, car, driver = on_the_road(speed=18)
    rolling(job, [*PASS_ONE, SKID_RIGHT], orders.Bootlegger().carry_out, [driver])
    assert (car.at, car.bearing) == (Point(33, 42), 0)


@pytest.mark.rule("gangsters.bootlegger")
@pytest.mark.parametrize(("truck", "speed", "can"), [(False, 9, True), (True, 9, False), (False, 0, False)])
def test_only_a_sedan_going_forward_can_spin(truck, speed, can):
    job, _, driver = on_the_road(truck=truck, speed=speed)
    assert ("bootlegger" in keys(job, driver)) is can


@pytest.mark.rule("gangsters.driver-fire")
@pytest.mark.parametrize(
    ("faces", "end"),
    [(PASS_TWO, Point(30, 54)), (PASS_ONE, Point(27, 54)), ((*PASS_NONE, *PASS_ONE, SKID_LEFT), Point(24, 48))],
)
def test_a_driver_under_fire_veers_from_the_danger(faces, end):
    job, car, _ = on_the_road(speed=12)
    rolling(job, faces, gunfire.driver_under_fire, car, Point(40, 55))
    assert car.at == end


@pytest.mark.rule("gangsters.driver-fire")
def test_a_star_at_the_wheel_chooses_to_drive_on():
    job, car, driver = on_the_road(speed=12)
    driver.star = True
    rolling(job, [], gunfire.driver_under_fire, car, Point(40, 55))
    assert car.at == Point(30, 54)


@pytest.mark.rule("gangsters.lose-control")
@pytest.mark.parametrize(("faces", "end"), [(PASS_TWO, START), ((*PASS_ONE, SKID_LEFT), Point(27, 54))])
def test_losing_control_by_one_die_is_a_skid(faces, end):
    job, car, _ = on_the_road(speed=12)
    rolling(job, faces, lose_control, car)
    assert (car.at, car.wrecked) == (end, False)


@pytest.mark.rule("gangsters.lose-control")
def test_rolling_over_is_worse_on_a_running_board():
    job, car, driver = on_the_road(speed=12)
    outside = rider(job, car, running_board=True)
    two_dice_over_rep = 2, 3
    rolling(job, [*PASS_NONE, *KNOCKED_DOWN, *two_dice_over_rep], lose_control, car)
    assert (car.wrecked, driver.status, outside.status) == (True, Status.STUNNED, Status.OUT)
    assert job.aboard(car) == []


@pytest.mark.rule("gangsters.run-down")
@pytest.mark.parametrize(
    ("faces", "status"),
    [((3, 3), Status.READY), ((4, 3, OUT_OF_THE_FIGHT), Status.OUT), ((4, 3, *KNOCKED_DOWN), Status.STUNNED)],
)
def test_running_a_man_down(faces, status):
    job, car, driver = on_the_road()
    victim = cop(job, 30, 50, weapon="")
    assert f"run-down:{victim.id}" in keys(job, driver)
    rolling(job, faces, orders.RunDown(victim.id).drive, car, driver)
    assert (victim.status, victim.prone, car.at.y) == (status, True, 42)


def cruiser(job, y, **traits):
    return job.park(Vehicle(name="a cruiser", at=Point(30, y), bearing=90, side="police", **traits))


@pytest.mark.rule("gangsters.ram")
def test_the_loser_of_a_ram_is_wrecked_and_thrown_clear():
    job, car, driver = on_the_road()
    other = cruiser(job, 50)
    officer = cop(job, 30, 50, vehicle=other.id, weapon="")
    three_successes, two_successes, thrown = (1, 2, 3, 4, 5), (1, 2, 4, 5, 6), (2, 3)
    rolling(job, [*three_successes, *two_successes, *thrown, OUT_OF_THE_FIGHT], orders.Ram(other.id).drive, car, driver)
    assert (car.wrecked, other.wrecked, other.at.y, officer.status) == (False, True, 45, Status.OUT)


@pytest.mark.rule("gangsters.ram")
def test_a_truck_rolls_twelve_and_can_wreck_the_rammer():
    job, car, driver = on_the_road()
    other = cruiser(job, 50, truck=True)
    five_of_five, six_of_twelve, thrown = [1] * 5, [1] * 6 + [6] * 6, (1, 1)
    rolling(job, [*five_of_five, *six_of_twelve, *thrown, OUT_OF_THE_FIGHT], orders.Ram(other.id).drive, car, driver)
    assert (car.wrecked, other.wrecked, driver.status) == (True, False, Status.OUT)


@pytest.mark.rule("gangsters.ram")
def test_a_level_ram_is_a_near_miss_and_the_move_goes_on():
    job, car, driver = on_the_road()
    other = cruiser(job, 50)
    rolling(job, [1, 4, 4, 4, 4] * 2, orders.Ram(other.id).drive, car, driver)
    assert (car.at.y, car.wrecked, other.wrecked) == (42, False, False)


@pytest.mark.rule("gangsters.ram")
@pytest.mark.parametrize(("away", "can"), [(18 + 6, True), (18 + 7, False)])
def test_a_ram_needs_a_move_that_ends_within_six_inches(away, can):
    job, _, driver = on_the_road()
    assert (f"ram:{cruiser(job, 60 - away).id}" in keys(job, driver)) is can


@pytest.mark.rule("gangsters.shoot-vehicle")
@pytest.mark.parametrize(("speed", "fast"), [(8, False), (9, True)])
def test_riders_are_in_cover_and_fast_above_eight_inches(speed, fast):
    job, _, driver = on_the_road(speed=speed)
    officer = cop(job, 38, 60)
    assert is_fast(job, driver) is fast
    assert difficulty(job, Aim(officer, driver))[0] == 10
    assert difficulty(job, Aim(driver, officer))[0] == (9 if fast else 8)


@pytest.mark.rule("gangsters.shoot-vehicle", "gangsters.driver-fire")
@pytest.mark.parametrize(
    ("weapon", "faces", "wrecked", "y"),
    [
        pytest.param("Tommy gun", [*MISS, *PASS_TWO], False, 54, id="a miss, and he drives on"),
        pytest.param("Tommy gun", [*HIT, *(4, 4), *PASS_TWO], False, 54, id="none under Impact, and he drives on"),
        pytest.param("Tommy gun", [*HIT, *(3, 4), *PASS_TWO], False, 60, id="one under Impact, and he keeps control"),
        pytest.param("Tommy gun", [*HIT, *(3, 3), 3], True, 60, id="both under Impact roll it over"),
        pytest.param("BAR", [*HIT, *(4, 5), 3], True, 60, id="one under a BAR's Impact rolls it over"),
    ],
)
def test_a_vehicle_is_hit_on_ten_and_passes_against_impact(weapon, faces, wrecked, y):
    job, car, driver = on_the_road(speed=12)
    rolling(job, faces, gunfire.shoot_vehicle, [cop(job, 38, 60, weapon=weapon)], car)
    assert (car.wrecked, car.at.y, driver.status) == (wrecked, y, Status.OUT if wrecked else Status.READY)


@pytest.mark.rule("gangsters.driver-down")
@pytest.mark.parametrize("status", [Status.OUT, Status.STUNNED, Status.HUNKERED])
def test_with_its_driver_down_a_car_runs_a_full_move_and_a_passenger_can_take_over(status):
    job, car, driver = on_the_road(speed=10)
    passenger = rider(job, car)
    driver.status = status
    rolling(job, [], gunfire.check_drivers)
    assert (car.at, car.speed) == (Point(30, 42), 0)
    assert "take-wheel" in keys(job, passenger)


@pytest.mark.parametrize(("status", "waits"), [(Status.READY, True), (Status.HUNKERED, False)])
def test_a_driver_waits_only_for_men_who_can_come(status, waits):
    job, _, driver = on_the_road()
    driver.plan = "wait-for-others"
    crook(job, status=status)
    assert (keys(job, driver) == {driver.plan}) is waits


def test_a_gang_steals_a_parked_car_only_once_its_own_is_wrecked():
    job, car, _ = on_the_road()
    parked, man = job.park(Vehicle(name="a parked car", at=Point(10, 14), bearing=0)), crook(job)
    assert f"get-in:{parked.id}" not in keys(job, man)
    car.wrecked = True
    assert f"get-in:{parked.id}" in keys(job, man)


def test_a_police_car_blocks_a_standing_car():
    job, car, _ = on_the_road()
    other = cruiser(job, 40, running=True)
    other.bearing, officer = 180, cop(job, 30, 40, vehicle=other.id, weapon="")
    other.driver = officer.id
    rolling(job, [], orders.HeadOff(car.id).drive, other, officer)
    assert other.at == Point(30, 53)


def roadblock(job):
    """A narrow street, with a police car across the getaway's side of it."""
    job.terrain = tuple(Feature("building", rectangle(x, 0, x + 2, 72)) for x in (26, 36))
    return job.park(Vehicle(name="a police car", at=Point(30, 53), bearing=90, side="police"))


def test_a_car_swerves_round_a_roadblock_and_then_straightens_up():
    job, car, driver = on_the_road()
    roadblock(job)
    way = orders.FloorIt("north")
    assert (way.odds(job, car, driver), orders.has_way_out(job, car)) == (0, True)
    for _ in range(3):
        rolling(job, [1, 1], way.carry_out, [driver])
    assert driver.exit is Exit.LEFT


def test_a_moving_car_that_is_blocked_has_its_stunts_as_buttons():
    job, _, driver = on_the_road(speed=12)
    blocker, officer = roadblock(job), cop(job, 31, 56)
    buttons = {option.key for option in JobCommand("gang", (driver.id,)).options(job) if not option.menu}
    assert {"bootlegger", f"ram:{blocker.id}"} <= buttons
    assert f"run-down:{officer.id}" in keys(job, driver)


def test_a_sure_getaway_is_a_decision_only_with_someone_to_wait_for():
    job, _, driver = on_the_road(at=Point(30, 10))
    assert keys(job, driver) == {"floor-it:north"}
    crook(job, 40, 40)
    assert {"floor-it:north", "wait-for-others"} <= keys(job, driver)


def test_passengers_stay_with_a_driver_who_is_fit():
    job, car, _ = on_the_road()
    passenger, _ = rider(job, car), cop(job, 30, 50)
    decision = Decision("gang", JobCommand("gang", (passenger.id,)).options(job))
    assert tactics.first_offered(decision, tactics.aboard(job, decision, [passenger])).key == "shoot"


@pytest.mark.rule("gangsters.shoot-vehicle")
def test_the_driver_of_a_standing_car_takes_received_fire():
    job, car, driver = on_the_road()
    rolling(job, [2, 3, 5, 6], gunfire.shoot_vehicle, [cop(job, 30, 50)], car)
    assert driver.status is Status.HUNKERED


def test_a_carload_is_one_token_with_a_pip_a_man():
    job, car, _ = on_the_road()
    rider(job, car, label="St", star=True)
    rider(job, car, loot=500)
    rider(job, car, label="Ou", running_board=True)
    assert [(one.label, one.pips, one.marks) for one in tokens(job)] == [("Ou", 0, ()), ("St", 3, ("loot",))]


def test_a_rider_on_the_board_takes_a_free_seat_when_he_is_next_active():
    job, car, _ = on_the_road()
    late = rider(job, car, running_board=True)
    rolling(job, [], JobCommand("gang", (late.id,)).resolve, orders.WaitForOthers())
    assert in_cover(job, late, Point(0, 0))


def test_a_dead_driver_is_not_said_to_get_away():
    job, _, driver = on_the_road(at=Point(30, 5), speed=12)
    driver.status = Status.DEAD
    assert not told(rolling(job, [], gunfire.check_drivers), Departed)
    assert not driver.on_table


@pytest.mark.parametrize(("status", "fires"), [(Status.READY, True), (Status.STUNNED, False), (Status.HUNKERED, False)])
def test_riders_do_not_shoot_a_helpless_man_unbidden(status, fires):
    job, _, driver = on_the_road()
    assert job.may_fire(driver, cop(job, 30, 50, status=status)) is fires
