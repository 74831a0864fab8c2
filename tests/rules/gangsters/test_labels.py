"""Worked examples of what the panel warns of, offers and reports."""

import pytest

from rules.core.decisions import Decision, Option
from rules.core.geometry import Point
from rules.core.orders import Hold
from rules.core.setbacks import Diverted
from rules.gangsters.capture.planning import PlanRaid, Post
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GMEN
from rules.gangsters.job import GANG
from rules.gangsters.lookouts import Recall, StayHere
from rules.gangsters.robbery import setup
from rules.gangsters.robbery.state import POLICE
from rules.gangsters.robbery.steps import RobberyActivate, RobberyCommand
from rules.gangsters.vehicle_orders import DriveToSquare, FloorIt, GetIn
from rules.reaction.figures import Figure, Status, Vehicle
from rules.reaction.orders import Leave, Shoot
from tests.rules.gangsters.test_capture import hideout
from tests.rules.gangsters.test_robbery import MAP, gang_inside, held_up
from tests.rules.reaction.arena import rolling, told
from views.presenter import presenters
from views.reaction.presenter import headcount

PANEL = presenters()["robbery"]


def ask(bank, *crew):
    """Make these men wait for an order, and return the step."""
    bank.steps.items[:] = [step := RobberyCommand("gang1", tuple(one.id for one in crew))]
    return step


def offers(bank, *crew):
    return {option.order: option for option in ask(bank, *crew).options(bank)}


def crews(bank):
    """List the names in each crew that the gang's next activation asks for an order, first to last."""
    bank.steps.items.clear()
    rolling(bank, [], RobberyActivate(GANG, 1).run)
    return [[one.name for one in step.crew(bank)] for step in reversed(bank.steps.items)]


def with_a_driver(bank):
    setup.bring_cars(bank)
    car, driver = bank.vehicles[0], bank.gang()[-1]
    setup.wait_at_wheel(bank, driver, car)
    return car, driver


def test_every_way_of_getting_away_warns_of_a_fallen_star():
    bank, star = held_up(men=2)
    car, driver = with_a_driver(bank)
    star.status, runner = Status.OUT, bank.gang()[1]
    runner.loot = 1000
    ask(bank, driver)
    label = PANEL.label(bank, Option(FloorIt("north")))
    assert label.text.endswith(", without Lefty")
    assert label.hint.endswith("leaves Lefty to be arrested, and Man 0 on foot")
    ask(bank, runner)
    for order in (GetIn(car.id), Leave()):
        assert PANEL.label(bank, Option(order)).hint.endswith("leaves Lefty to be arrested")
    runner.carrying = star.id
    assert "Lefty" not in " ".join(PANEL.label(bank, Option(Leave())))


def test_leaving_with_nothing_says_so():
    bank, star = held_up()
    ask(bank, star)
    assert PANEL.label(bank, Option(Leave())).hint.endswith("you have no money yet")


def test_no_car_drives_off_unasked_while_a_star_lies_in_another():
    bank, star = held_up(men=1)
    with_a_driver(bank)
    star.status, star.vehicle = Status.OUT, bank.park(Vehicle(name="a sedan", at=Point(5, 5), bearing=0)).id
    assert not bank.is_ready_to_go()


def test_a_lookout_is_left_out_of_the_groups_orders_until_he_is_called_back():
    bank, star = gang_inside(men=2)
    _, other, lookout = bank.gang()
    assert StayHere() in offers(bank, lookout)
    rolling(bank, [], ask(bank, lookout).resolve, StayHere())
    assert list(offers(bank, lookout)) == [StayHere()]
    bank.stir()
    assert crews(bank) == [["Lefty", "Man 0"], ["Man 1"]]
    assert Recall(lookout.id) in offers(bank, star, other)
    rolling(bank, [], ask(bank, star, other).resolve, Recall(lookout.id))
    assert crews(bank) == [["Lefty", "Man 0", "Man 1"]]


def test_a_lookout_is_asked_again_when_the_others_make_off():
    bank, star = gang_inside(men=1)
    lookout = bank.gang()[1]
    rolling(bank, [], ask(bank, lookout).resolve, StayHere())
    star.plan = Leave().key
    assert Leave() in offers(bank, lookout)


def test_before_the_hold_up_the_panel_names_who_acts_and_men_inside_can_wait():
    bank, star = gang_inside(men=2)
    options = offers(bank, star)
    assert Hold() in options
    assert PANEL.prompt(bank, Decision("gang1", list(options.values()))).startswith("Lefty is active.")


def test_men_who_surrendered_are_not_counted_as_gone():
    bank, star = held_up(men=1)
    star.status = Status.SURRENDERED
    assert headcount(bank.gang()) == "1 standing and 1 surrendered"


def test_reloading_quotes_no_odds():
    bank, star = held_up()
    bank.add(Figure(name="Doyle", side=POLICE, rep=4, at=bank.free_spot(star.at)))
    star.empty = True
    option = offers(bank, star)[Shoot()]
    assert (PANEL.label(bank, option).text, option.odds) == ("Reload", None)


@pytest.mark.parametrize(("side", "is_a_roadblock"), [("", False), (POLICE, True)])
def test_only_the_laws_car_is_called_a_roadblock(side, is_a_roadblock):
    bank, _ = held_up(men=1)
    car, driver = with_a_driver(bank)
    way = min(bank.roads(), key=lambda road: bank.roads()[road].distance(car.at.step(car.bearing, 10)))
    for across in (-2, 0):
        at = car.at.step(car.bearing, 7).step(car.bearing + 90, across)
        bank.park(Vehicle(name="a car", at=at, bearing=car.bearing + 90, side=side))
    ask(bank, driver)
    assert FloorIt(way).line(bank, car).lines_up
    assert ("roadblock" in PANEL.label(bank, Option(FloorIt(way))).hint) is is_a_roadblock


def test_a_car_that_cannot_reach_its_square_says_where_it_stops():
    bank, _ = held_up(men=1)
    car, driver = with_a_driver(bank)
    (swap,) = told(rolling(bank, [], ask(bank, driver).resolve, DriveToSquare(at=MAP.at("money"))), Diverted)
    assert (swap.why, swap.instead) == ("out of reach", car.at)


def test_a_gman_who_cannot_be_placed_where_he_was_sent_says_so_to_his_own_side_alone():
    raid, _ = hideout(Played.BOTH)
    agent = raid.add(Figure(name="Purvis", side=GMEN, rep=4, at=raid.house.tree_line[0], hidden=True))
    (swap,) = told(rolling(raid, [], PlanRaid("gman").resolve, Post(agent=agent.id, at=raid.house.middle)), Diverted)
    assert (swap.why, swap.instead, swap.only) == ("out of bounds", agent.at, (GMEN,))
