import pytest

from rules.core.events import Moved
from rules.core.geometry import Point
from rules.core.orders import Hold, TakeCover
from rules.platoon import melee
from rules.platoon.events import Charged, Fired, Marched
from rules.platoon.orders import (
    Advance,
    AdvanceToSquare,
    Assault,
    CarryOn,
    Dismount,
    Face,
    KeepOrders,
    PickPlatoon,
    PickStand,
)
from rules.platoon.player import StaffPlayer
from rules.platoon.state import Task
from rules.platoon.words import ALLIES, AXIS, Edge, Phase
from tests.rules.platoon.field import FAILS, HITS, MISSES, PASSES, UNSAVED


def next_turn(field):
    field.state.turn += 1
    field.state.asked, field.state.carrying_on = [], []
    for unit in field.state.units:
        unit.moved = False
    for platoon in field.state.platoons:
        platoon.done = False


@pytest.mark.rule("platoon.movement", "platoon.initiative")
def test_the_sides_alternate_a_platoon_at_a_time_until_all_have_moved(field):
    for side, x in ((ALLIES, 2), (ALLIES, 5), (ALLIES, 8), (AXIS, 40)):
        field.add(side, "rifles", x)
    field.state.moves_first = AXIS
    field.run(Phase.MOVEMENT)
    for order in (Hold(), PickPlatoon(2), Hold(), Hold(), Hold()):
        field.order(order)
    field.finish()
    assert [event.platoon[0] for event in field.told(Marched)] == ["4", "3", "1", "2"]


@pytest.mark.rule("platoon.movement")
def test_infantry_go_four_inches_and_keep_their_orders_until_they_arrive(field):
    stand, other = field.add(ALLIES, "rifles", 1), field.add(ALLIES, "rifles", 1, 47)
    field.add(AXIS, "rifles", 47, 47, pinned=True)
    field.run(Phase.MOVEMENT)
    field.order(AdvanceToSquare(), Point(11, 1))
    field.order(Hold())
    assert (stand.at, stand.moved, other.moved) == (Point(5, 1), True, False)
    for reached in (9, 11):
        next_turn(field)
        field.run(Phase.MOVEMENT)
        field.order(CarryOn())
        field.finish()
        assert stand.at == Point(reached, 1)
    assert stand.task is None


@pytest.mark.rule("platoon.movement", "platoon.vehicles")
@pytest.mark.parametrize(
    ("kind", "road", "country"), [("truck", 15, 5), ("half-track", 15, 8), ("medium-tank", 12, 6), ("heavy-tank", 8, 4)]
)
def test_vehicles_have_their_own_rates_and_face_the_way_they_drove(field, kind, road, country):
    on_road = field.add(ALLIES, kind, 24, 34, task=Task("advance", Point(24, 14)))
    off_road = field.add(ALLIES, kind, 2, task=Task("advance", Point(20, 1)))
    field.state.turn = 2
    field.run(Phase.MOVEMENT)
    field.order(CarryOn())
    assert (on_road.at, on_road.facing) == (Point(24, 34 - road), 0)
    assert (off_road.at, off_road.facing) == (Point(2 + country, 1), 90)


@pytest.mark.rule("platoon.morale")
def test_a_pinned_stand_is_left_behind(field):
    free = field.add(ALLIES, "rifles", 2)
    pinned = field.add(ALLIES, "rifles", 4, platoon=0, pinned=True)
    field.run(Phase.MOVEMENT)
    field.order(Advance("objective"))
    assert (free.moved, pinned.moved, pinned.at) == (True, False, Point(4, 1))


def test_a_single_stand_keeps_its_own_order_when_the_platoon_gets_another(field):
    scout, rest = field.add(ALLIES, "rifles", 5), field.add(ALLIES, "rifles", 2, platoon=0)
    field.run(Phase.MOVEMENT)
    field.order(PickStand(scout.id))
    field.order(AdvanceToSquare(), Point(15, 1))
    assert not scout.moved
    field.order(Hold())
    assert (scout.at, rest.at) == (Point(9, 1), Point(2, 1))


def test_take_cover_puts_a_wall_between_a_stand_and_the_enemy(field):
    stand, enemy = field.add(ALLIES, "rifles", 31, 29), field.add(AXIS, "rifles", 31, 20, pinned=True)
    assert not field.state.board.cover(stand.at, enemy.at)
    field.run(Phase.MOVEMENT)
    field.order(TakeCover())
    assert field.state.board.cover(stand.at, enemy.at) == 2


def test_an_observer_at_work_is_not_asked_about_unless_he_is_all_that_is_left(field):
    rifles, _ = field.add(ALLIES, "rifles", 2), field.add(ALLIES, "observer", 4)
    field.add(AXIS, "rifles", 20, pinned=True)
    field.run(Phase.MOVEMENT)
    field.order(Hold())
    field.finish()
    next_turn(field)
    rifles.pinned = True
    field.run(Phase.MOVEMENT)
    assert field.state.step.platoon == 1


@pytest.mark.rule("platoon.vehicles")
def test_turning_on_the_spot_counts_as_moving(field):
    tank, enemy = field.add(ALLIES, "medium-tank", 2), field.add(AXIS, "rockets", 5.5, pinned=True)
    field.run(Phase.MOVEMENT)
    field.order(Face(enemy.id))
    assert (tank.at, tank.facing, tank.moved) == (Point(2, 1), 90, True)


@pytest.mark.rule("platoon.vehicles")
@pytest.mark.parametrize("order", [Dismount(), KeepOrders()])
def test_passengers_get_out_when_told_or_on_arriving(field, order):
    truck = field.add(ALLIES, "truck", 24, 40, task=Task("advance", Point(24, 33)))
    riders = field.add(ALLIES, "rifles", 24, 40, platoon=0, aboard=truck.id)
    field.run(Phase.MOVEMENT)
    field.order(order)
    field.finish()
    assert (riders.aboard, riders.moved) == (None, True)
    assert 2 <= riders.at.distance(truck.at) <= 4
    assert truck.platoon != riders.platoon


def test_the_bot_sends_a_rocket_team_to_a_square_beside_the_enemys_tank(field):
    field.add(ALLIES, "rockets", 2)
    field.add(AXIS, "medium-tank", 18)
    decision = field.run(Phase.MOVEMENT)
    assert StaffPlayer().suggest(field.state, decision) == (AdvanceToSquare().key, Point(15, 1))


def charge(field, dice, *, distance=5.5, stance="fire", **target):
    ours, theirs = field.add(ALLIES, "rifles", 2), field.add(AXIS, "rifles", 2 + distance, **target)
    field.state.platoons[theirs.platoon].done = True
    field.state.stances = {AXIS: {"when-charged": stance}}
    field.run(Phase.MOVEMENT, dice=dice)
    field.order(Assault(theirs.id))
    field.finish()
    return ours, theirs


@pytest.mark.rule("platoon.charge")
def test_a_unit_that_fails_its_check_does_not_charge(field):
    ours, _ = charge(field, [FAILS])
    assert (ours.at, ours.moved, field.state.melees) == (Point(2, 1), False, [])


@pytest.mark.rule("platoon.charge")
@pytest.mark.parametrize(("dice", "pinned"), [([PASSES, FAILS], False), ([PASSES], True)])
def test_a_target_that_fails_its_check_or_is_pinned_is_caught(field, dice, pinned):
    ours, theirs = charge(field, dice, pinned=pinned)
    assert field.state.melees == [(ours.id, theirs.id)]
    assert ours.at == Point(6, 1)


@pytest.mark.rule("platoon.charge")
@pytest.mark.parametrize(("morale", "result"), [(FAILS, "stopped"), (PASSES, "locked")])
def test_a_target_that_passes_fires_and_may_stop_the_charge(field, morale, result):
    ours, theirs = charge(field, [PASSES, PASSES, HITS, MISSES, UNSAVED, morale])
    assert (ours.figures, theirs.fired, field.told(Charged)[0].result) == (3, True, result)
    assert bool(field.state.melees) == ours.moved == (result == "locked")


@pytest.mark.rule("platoon.charge")
def test_a_standing_order_withdraws_four_inches_instead(field):
    _, theirs = charge(field, [PASSES, PASSES], stance="withdraw")
    assert (theirs.at, theirs.moved, field.state.melees, field.told(Fired)) == (Point(11.5, 1), True, [], [])


@pytest.mark.rule("platoon.charge")
def test_an_assault_from_further_than_a_move_only_closes_in(field):
    ours, _ = charge(field, [], distance=8)
    assert (ours.at, field.state.melees, ours.task.verb) == (Point(6, 1), [], "assault")


@pytest.mark.rule("platoon.melee")
@pytest.mark.parametrize(
    ("winners_dice", "figures"), [pytest.param([5, 5], 3, id="won by 3"), pytest.param([5, 6], 2, id="won by 4")]
)
def test_the_loser_drops_figures_falls_back_and_is_pinned(field, winners_dice, figures):
    losers_dice = [3, 4]
    ours, theirs = field.add(ALLIES, "rifles", 2), field.add(AXIS, "rifles", 3.5)
    field.state.melees = [(ours.id, theirs.id)]
    field.run(Phase.MELEE, dice=winners_dice + losers_dice)
    assert (theirs.figures, theirs.at, theirs.pinned) == (figures, Point(7.5, 1), True)
    assert (ours.figures, ours.pinned, field.state.melees) == (4, False, [])


@pytest.mark.rule("platoon.melee")
def test_a_tie_stays_locked(field):
    ours, theirs = field.add(ALLIES, "rifles", 2, quality="veteran"), field.add(AXIS, "rifles", 3.5)
    field.state.melees = [(ours.id, theirs.id)]
    field.run(Phase.MELEE, dice=[3, 3, 3, 4])
    assert field.state.melees == [(ours.id, theirs.id)]
    assert not field.told(Moved)


@pytest.mark.rule("platoon.melee")
def test_what_bears_on_a_melee_is_measured_on_the_table(field):
    stand, command = (
        field.add(ALLIES, "rifles", 31, 36, quality="conscript", pinned=True),
        field.add(ALLIES, "command", 31, 40),
    )
    always = {Edge.PINNED, Edge.CONSCRIPT}
    assert set(melee.edges(field.state, stand)) == always | {Edge.COMMAND_NEAR, Edge.COMMAND_IN_SIGHT}
    command.at = Point(31, 40.1)
    assert set(melee.edges(field.state, stand)) == always | {Edge.COMMAND_IN_SIGHT, Edge.CUT_OFF}
    command.at = Point(31, 28)
    assert set(melee.edges(field.state, stand)) == always | {Edge.CUT_OFF}
