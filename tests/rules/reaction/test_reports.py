"""An order acts on whom it names, and says so when it comes to nothing."""

from rules.core.geometry import Point, rectangle
from rules.core.orders import GoToSquare, Hold
from rules.core.setbacks import Diverted
from rules.core.terrain import Feature
from rules.reaction.aiming import Aim
from rules.reaction.command import Command
from rules.reaction.orders import Charge, Proceed, Shoot
from tests.rules.reaction.arena import PASS_1, WALL, arena, cop, crook, rolling, told
from views.narration import narrate
from views.reaction.presenter import spread_warning


def give(fight, order, *crew, dice=()):
    return rolling(fight, dice, Command("gang", tuple(one.id for one in crew)).resolve, order)


def lines(events):
    return [narrate(event) for event in events if event.weight]


def test_whoever_cannot_see_the_named_target_holds_his_fire():
    fight = arena(WALL)
    lefty, bugs = crook(fight, 20, 14), crook(fight, 5, 12, name="Bugs")
    doyle = cop(fight, 12, 18)
    cop(fight, 5, 5, name="Ryan")
    assert [aim.shooter for aim in Shoot(doyle.id).aims(fight, [lefty, bugs])] == [lefty]


def test_a_label_warns_of_those_whom_the_spread_may_hit():
    fight = arena()
    aims = [Aim(crook(fight, weapon="Tommy gun"), cop(fight))]
    assert spread_warning(fight, aims) == ""
    cop(fight, 12, 20, name="Ryan")
    assert spread_warning(fight, aims) == "; may also hit Ryan"


def test_holding_is_reported():
    fight = arena()
    assert lines(give(fight, Hold(), crook(fight))) == ["Lefty stays put."]


def test_a_charge_that_nobody_makes_is_reported():
    fight = arena()
    lefty, doyle = crook(fight, weapon=""), cop(fight, 10, 14)
    assert lines(give(fight, Charge(doyle.id), lefty, dice=PASS_1))[-1].endswith("Lefty hangs back, unarmed.")


def test_a_square_with_no_room_is_not_swapped_silently():
    fight = arena(Feature("building", rectangle(11, 7, 15, 13)))
    (swap,) = told(give(fight, GoToSquare(at=Point(13, 9)), crook(fight, 9, 9)), Diverted)
    assert (swap.why, swap.wanted) == ("no room", Point(13, 9))


def test_a_journey_with_no_way_left_ends_and_says_why():
    fight = arena(Feature("wall", (Point(0, 15), Point(36, 15)), 0.4))
    lefty = crook(fight, plan=Proceed().key, goal=Point(11, 21))
    assert lines(give(fight, Proceed(), lefty)) == [f"Lefty can find no way to {Point(11, 21).square}."]
    assert not lefty.plan
