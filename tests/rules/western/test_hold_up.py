"""The stage and its strongbox."""

import pytest

from rules.core.geometry import Point
from rules.core.maps import Map, Place
from rules.western import orders, strongbox
from rules.western.deck import Card
from rules.western.state import Strongbox, West
from tests.rules.western.prairie import GANG, LAW

pytestmark = pytest.mark.rule("western.hold-up")
STOPS, KEEPS_GOING = 4, 5
BREAKS, HOLDS = 3, 4


@pytest.fixture
def road(west, monkeypatch):
    """The lawmen guard a stage at x = 4, on a road that runs east to x = 20. The outlaws' home is at (4, 40)."""
    places = (Place("stage road", (Point(0.0, 24.0), Point(20.0, 24.0))),)
    monkeypatch.setattr(West, "map", Map("road", 48.0, "dirt", (), places))
    west.onlookers()
    west.state.homes = {LAW: Point(20, 24), GANG: Point(4, 40)}
    strongbox.load_stage(west.state, guards=LAW)
    return west


def carrier(road, x, y, **more):
    road.state.stage.is_halted, road.state.box = True, Strongbox(Point(x, y))
    return road.man(GANG, x, y, has_box=True, **more)


def test_the_stage_rolls_two_dice_on_its_card_and_its_guards_win_at_the_end_of_the_road(road):
    road.draw("stage", None, 6, 3)
    assert road.state.box.at == (13, 24) and not road.state.outcome
    road.draw("stage", None, 4, 3)
    assert road.state.outcome.winners == (LAW,)


def test_a_gun_within_six_inches_stops_the_stage_on_four_or_less_and_takes_its_card_from_the_deck(road):
    near, far, unarmed = road.man(GANG, 10), road.man(GANG, 4, 31), road.man(GANG, 4, 20, guns=[])
    assert not any(orders.HailDriver() in road.offered(man) for man in (far, unarmed, road.man(LAW, 4, 27)))
    road.do(near, orders.HailDriver(), KEEPS_GOING)
    assert Card("stage") in road.cards()
    road.do(near, orders.HailDriver(), STOPS)
    assert Card("stage") not in road.cards()


def test_a_guard_beside_a_stopped_stage_whips_it_up_and_cannot_take_its_box(road):
    road.state.stage.is_halted, guard = True, road.man(LAW, 4, 27)
    assert orders.TakeBox() not in road.offered(guard)
    road.do(guard, orders.WhipUp())
    assert Card("stage") in road.cards()


def test_the_box_comes_off_a_stopped_stage_on_three_or_less(road):
    bandit = road.man(GANG, 4, 27)
    assert orders.TakeBox() not in road.offered(bandit)
    road.state.stage.is_halted = True
    road.do(bandit, orders.TakeBox(), HOLDS)
    assert not bandit.has_box
    road.do(bandit, orders.TakeBox(), BREAKS)
    assert bandit.has_box and orders.WhipUp() not in road.offered(road.man(LAW, 4, 21))


def test_a_rider_with_the_box_moves_two_dice_and_wins_within_three_inches_of_home(road):
    bandit = carrier(road, 4, 30, mounted=True)
    road.do(bandit, orders.CarryHome(), 3, 3)
    road.cards()
    assert road.state.box.at == (4, 36) and not road.state.outcome
    road.do(bandit, orders.CarryHome(), 1, 1)
    road.cards()
    assert road.state.outcome.winners == (GANG,)


@pytest.mark.parametrize("mishap", [{"down": True, "prone": True}, {"fate": "fleeing"}])
def test_a_carrier_who_falls_or_flees_drops_the_box_and_anyone_picks_it_up_with_no_roll(road, mishap):
    bandit, guard = carrier(road, 10, 30, **mishap), road.man(LAW, 13, 30)
    road.cards()
    assert not bandit.has_box and road.told(strongbox.DroppedBox)
    road.do(guard, orders.TakeBox())
    assert road.state.carrier is guard
