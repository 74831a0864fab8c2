"""The orders that are one level down: buildings, boarding, holding fire, blind barrages and one's own force."""

from collections import Counter

import pytest

from rules.catalog import games
from rules.core import saves
from rules.core.decisions import Answer
from rules.core.dice import scripted
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.orders import Hold
from rules.core.play import Play
from rules.platoon import artillery, events, orders, shooting
from rules.platoon.sequence import NewTurn
from rules.platoon.words import ALLIES, AXIS, Exposure, Phase
from tests.rules.platoon.field import FAILS, MISSES, PASSES

GAME = games()["platoon"]
ON_TARGET = 5


def inn(field):
    """The Inn is of stone, and stands from (14, 14.5) to (18.5, 18), with open ground to its north."""
    return next(one for one in field.state.battlefield.buildings.values() if one.name == "the Inn")


def garrison(field, enemy_kind="hmg", enemy_y=6):
    """Put an Allied squad in the Inn, with an enemy to its north that has had its move."""
    squad, enemy = field.add(ALLIES, "lmg", 16, 12.5), field.add(AXIS, enemy_kind, 16, enemy_y)
    field.state.platoons[enemy.platoon].done = True
    field.run(Phase.MOVEMENT)
    field.order(orders.Enter(inn(field).id))
    return squad, enemy


def next_turn(field):
    NewTurn().run(Play(field.state, scripted()))


@pytest.mark.rule("platoon.buildings")
def test_a_stand_in_a_building_has_hard_cover_and_sees_only_from_its_own_wall(field):
    squad, hmg = garrison(field)
    behind = field.add(AXIS, "rifles", 16, 19)
    assert inn(field).holds(squad.at) and squad.task is None
    (shot,) = shooting.shots(field.state, hmg)
    at_12_inches, hard_cover = 4, 2
    assert shot.aimed.needed == at_12_inches + hard_cover
    assert artillery.exposure(field.state, squad) is Exposure.COVER
    assert [shot.target for shot in shooting.shots(field.state, squad)] == [hmg]
    assert not shooting.shots(field.state, behind)


@pytest.mark.rule("platoon.buildings")
def test_a_stand_is_hidden_from_over_six_inches_until_it_fires(field):
    squad, hmg = garrison(field)
    next_turn(field)
    assert not shooting.shots(field.state, hmg)
    assert shooting.shots(field.state, field.add(AXIS, "rifles", squad.at.x, squad.at.y - 6))
    shooting.fire(Play(field.state, scripted(1, 1)), shooting.shots(field.state, squad)[0])
    next_turn(field)
    assert shooting.shots(field.state, hmg)


@pytest.mark.rule("platoon.buildings")
def test_a_stand_that_loses_a_melee_is_driven_out(field):
    squad, chargers = garrison(field, "rifles", 11)
    field.reserves()
    squad.moved, field.state.moves_first = True, AXIS
    field.state.platoons[chargers.platoon].done = False
    field.run(Phase.MOVEMENT, Phase.MELEE, dice=(PASSES, FAILS, 4, 4, 3, 3))
    field.order(orders.Assault(squad.id))
    field.finish()
    assert squad.pinned and not squad.inside and field.state.board.can_stand(squad.at)


@pytest.mark.rule("platoon.vehicles")
def test_a_platoon_boards_when_its_last_stand_is_within_a_move_and_then_rides(field):
    near = field.add(ALLIES, "rifles", 6)
    far, truck = field.add(ALLIES, "rifles", 11, platoon=near.platoon), field.add(ALLIES, "truck", 3, 2)
    field.add(AXIS, "rifles", 46, 46, pinned=True)
    field.run(Phase.MOVEMENT)
    field.order(orders.Board(truck.id))
    assert not field.state.passengers(truck) and far.at.x < 8
    next_turn(field)
    field.run(Phase.MOVEMENT)
    field.order(orders.KeepOrders())
    assert field.state.passengers(truck) == [near, far] and truck.at == Point(3, 2)
    next_turn(field)
    field.run(Phase.MOVEMENT)
    field.order(orders.AdvanceToSquare(), Point(17, 1))
    assert near.at == far.at == truck.at != Point(3, 2)


@pytest.mark.rule("platoon.buildings")
def test_an_order_to_hold_fire_costs_no_move_and_lasts_until_it_is_lifted(field):
    squad, _ = field.add(ALLIES, "rifles", 2), field.add(AXIS, "rifles", 5, pinned=True)
    field.run(Phase.MOVEMENT, Phase.STATIONARY_FIRE)
    assert field.order(orders.HoldFire()).option(Hold().key)
    field.order(Hold())
    next_turn(field)
    field.run(Phase.STATIONARY_FIRE)
    assert not squad.fired
    field.run(Phase.MOVEMENT, Phase.STATIONARY_FIRE, dice=(MISSES, MISSES))
    field.order(orders.FireAtWill())
    field.order(Hold())
    field.finish()


@pytest.mark.parametrize("is_one_unit", [True, False])
def test_a_fire_plan_has_a_second_button_and_can_leave_out_one_unit_or_all(field, is_one_unit):
    first, second = field.add(ALLIES, "rifles", 2), field.add(ALLIES, "rifles", 2, 3)
    for y in (1, 3):
        field.add(AXIS, "rifles", 4, y, pinned=True)
    decision = field.run(Phase.STATIONARY_FIRE, dice=(MISSES, MISSES) if is_one_unit else ())
    assert [type(one.order) for one in decision.options if not one.menu] == [orders.OpenFire, orders.Concentrate]
    plan = [orders.PickStand(first.id), orders.HoldFire(), orders.OpenFire()] if is_one_unit else [orders.HoldFire()]
    for order in plan:
        field.order(order)
    field.finish()
    assert (first.fired, second.fired) == (False, is_one_unit)


@pytest.mark.rule("platoon.artillery")
def test_a_building_in_which_nobody_is_seen_can_be_shelled_with_no_further_question(field):
    squad, observer = garrison(field, "observer")
    next_turn(field)
    squad.moved = True
    assert not artillery.forecasts(field.state, observer)
    unharmed = (1, 1) * squad.figures
    field.run(Phase.MOVEMENT, Phase.ARTILLERY, dice=(ON_TARGET, *unharmed))
    field.order(orders.HoldAndShell(), squad.at)
    field.finish()
    assert field.told(events.MissionFell)[0].caught == [squad.tag]


@pytest.mark.rule("platoon.artillery")
def test_a_square_that_the_observer_cannot_see_is_refused(field):
    field.add(ALLIES, "observer", 16, 12)
    field.run(Phase.MOVEMENT)
    with pytest.raises(Illegal, match="cannot see I11"):
        field.order(orders.HoldAndShell(), Point(17, 21))


def test_a_mortar_says_so_if_its_observer_moves_after_it_was_given_a_square(field):
    field.add(ALLIES, "mortar", 2)
    field.add(ALLIES, "observer", 5)
    field.add(AXIS, "rifles", 46, 46, pinned=True)
    field.run(Phase.MOVEMENT, Phase.ARTILLERY)
    field.order(orders.HoldAndShell(), Point(15, 1))
    field.order(orders.AdvanceToSquare(), Point(9, 1))
    field.finish()
    assert field.told(events.MissionLost) and not field.told(events.MissionFell)


def first_order(options):
    """Start a battle in which the Axis is about to give its first order."""
    play = GAME.set_up(GAME.bots_only(options), scripted(2, 5))
    play.answer(Answer(orders.Lead("first", "first").key))
    return Play(saves.copy(play.state), play.dice)


@pytest.mark.rule("platoon.own-force")
@pytest.mark.parametrize(
    ("force", "quality", "squads"), [("heavy", "regular", 2), ("standard", "veteran", 0), ("standard", "conscript", 8)]
)
def test_a_side_trades_rifle_squads_for_its_own_force_once(force, quality, squads):
    play = first_order({})
    allies = play.state.on_table(ALLIES)
    offered = play.answer(Answer(orders.ChangeForce().key)).options
    assert orders.Field("heavy", "veteran") not in [one.order for one in offered]
    decision = play.answer(Answer(orders.Field(force, quality).key))
    axis = play.state.on_table(AXIS)
    assert Counter(unit.kind for unit in axis)["rifles"] == squads and {unit.quality for unit in axis} == {quality}
    assert (play.state.strength(AXIS), play.state.lost(AXIS)) == (len(axis), 0)
    assert {unit.label for unit in axis if unit.kind == "command"} == {"3HQ", "4HQ"}
    assert play.state.on_table(ALLIES) == allies and len(GAME.pieces(play.state)) == len(axis + allies)
    assert decision.seat == AXIS and orders.ChangeForce() not in [one.order for one in decision.options]


@pytest.mark.rule("platoon.own-force")
def test_the_force_cannot_be_changed_after_the_first_move():
    play = first_order({})
    play.answer(Answer(Hold().key))
    decision = play.answer(Answer(Hold().key))
    assert decision.seat == AXIS and orders.ChangeForce() not in [one.order for one in decision.options]


def test_each_side_can_be_dealt_its_own_force():
    state = first_order({"axis_forces": "heavy"}).state
    assert [unit.side for unit in state.units if unit.kind == "heavy-tank"] == [AXIS]
