import pytest

from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.platoon import artillery, shooting
from rules.platoon.events import Fired, GunFired, MissionFell
from rules.platoon.orders import AimAt, Concentrate, OpenFire, PickStand, Shell, ShellSquare
from rules.platoon.words import ALLIES, AXIS, Aspect, Phase
from tests.rules.platoon.field import FAILS, HITS, MISSES, PASSES, SAVED, UNSAVED


@pytest.mark.rule("platoon.stationary-fire")
def test_two_stands_destroy_each_other_in_one_phase(field):
    ours, theirs = field.add(ALLIES, "rifles", 2, figures=1), field.add(AXIS, "rifles", 5, figures=1)
    field.reserves()
    field.run(Phase.STATIONARY_FIRE, dice=[HITS, UNSAVED] * 2)
    field.finish()
    assert (ours.figures, theirs.figures) == (0, 0)


@pytest.mark.rule("platoon.stationary-fire", "platoon.armour")
def test_two_tanks_destroy_each_other_and_both_sides_withdraw_to_a_draw(field):
    field.add(ALLIES, "medium-tank", 2, facing=90)
    field.add(AXIS, "medium-tank", 12, facing=270)
    to_hit, to_pierce = [2, 3], [5, 5]
    field.run(Phase.STATIONARY_FIRE, dice=(to_hit + to_pierce) * 2)
    assert field.state.outcome.name == "draw"
    assert field.state.withdrawn == [ALLIES, AXIS]


@pytest.mark.rule("platoon.moving-fire", "platoon.sequence")
def test_a_unit_that_moved_fires_last_at_minus_one_and_with_what_it_has_left(field):
    mover, still = field.add(ALLIES, "rifles", 2, moved=True), field.add(AXIS, "rifles", 5)
    # The reply has one die, and what would have hit now misses.
    field.run(Phase.STATIONARY_FIRE, Phase.MOVING_FIRE, dice=[HITS, HITS, UNSAVED, UNSAVED, PASSES, PASSES, HITS])
    field.finish()
    assert [(shot.unit, shot.roll.hits) for shot in field.told(Fired)] == [(still.tag, 2), (mover.tag, 0)]
    assert (mover.figures, mover.pinned) == (2, False)


@pytest.mark.rule("platoon.moving-fire", "platoon.initiative")
@pytest.mark.parametrize("first", [ALLIES, AXIS])
def test_in_moving_fire_a_unit_knocked_out_by_the_first_side_does_not_reply(field, first):
    stands = [field.add(side, "rifles", x, figures=1, moved=True) for side, x in ((ALLIES, 2), (AXIS, 5))]
    field.state.fires_first = first
    field.run(Phase.MOVING_FIRE, dice=[HITS + 1, UNSAVED])
    field.finish()
    assert [stand.side for stand in stands if stand.figures] == [first]


@pytest.mark.rule("platoon.morale")
def test_a_failed_check_pins_a_stand_until_it_recovers(field):
    mover, _ = field.add(ALLIES, "rifles", 2, moved=True), field.add(AXIS, "rifles", 5)
    field.run(Phase.STATIONARY_FIRE, Phase.MOVING_FIRE, Phase.RECOVERY, dice=[HITS, MISSES, UNSAVED, FAILS, FAILS])
    field.finish()
    assert (mover.figures, mover.pinned, mover.fired) == (3, True, False)
    field.run(Phase.RECOVERY, dice=[PASSES])
    assert not mover.pinned


@pytest.mark.rule("platoon.charge")
def test_locked_units_neither_fire_nor_are_fired_on(field):
    ours, theirs = field.add(ALLIES, "rifles", 2), field.add(AXIS, "rifles", 3.5)
    field.add(AXIS, "hmg", 8)
    field.state.melees = [(ours.id, theirs.id)]
    field.run(Phase.STATIONARY_FIRE)
    field.finish()
    assert not field.told(Fired)


@pytest.mark.rule("platoon.small-arms")
def test_buildings_block_fire_and_terrain_gives_cover(field):
    gun = field.add(ALLIES, "hmg", 31, 36)
    field.add(AXIS, "rifles", 31, 28)
    in_chapel, in_wheat = field.add(AXIS, "rifles", 18, 33), field.add(AXIS, "rifles", 31, 41)
    assert {shot.target.id: shot.aimed.cover for shot in shooting.shots(field.state, gun)} == {
        in_chapel.id: -2,
        in_wheat.id: -1,
    }


@pytest.mark.rule("platoon.armour")
def test_the_face_that_is_struck(field):
    tank = field.add(AXIS, "medium-tank", 24, 24, facing=90)
    faces = [shooting.aspect(tank, tank.at.step(bearing, 10)) for bearing in (90, 134, 136, 224, 226, 270, 0)]
    assert faces == [Aspect.FRONT] * 2 + [Aspect.SIDE] * 2 + [Aspect.REAR] * 2 + [Aspect.SIDE]


@pytest.mark.rule("platoon.vehicles")
def test_the_plan_points_guns_at_armour_and_machine_guns_at_infantry(field):
    tank, hmg = field.add(ALLIES, "medium-tank", 2), field.add(ALLIES, "hmg", 5)
    rifles, armour = field.add(AXIS, "rifles", 8, pinned=True), field.add(AXIS, "medium-tank", 15, moved=True)
    field.run(Phase.STATIONARY_FIRE, dice=[1] * 5)
    field.order(OpenFire())
    field.finish()
    assert [(shot.unit, shot.target) for shot in field.told(GunFired)] == [(tank.tag, armour.tag)]
    assert [(shot.unit, shot.target) for shot in field.told(Fired)] == [(hmg.tag, rifles.tag)]


@pytest.mark.rule("platoon.vehicles")
def test_one_step_turns_the_tank_on_infantry_as_an_hmg(field):
    field.add(ALLIES, "medium-tank", 2)
    rifles, _ = field.add(AXIS, "rifles", 8, pinned=True), field.add(AXIS, "medium-tank", 15, moved=True)
    one_hit_in_three = [3, 2, 2]
    decision = field.run(Phase.STATIONARY_FIRE, dice=[*one_hit_in_three, SAVED])
    # Three dice that hit on 3+ and are saved on 3+.
    assert decision.option(Concentrate(rifles.id).key).odds == pytest.approx(1 - (1 - 2 / 3 * 1 / 3) ** 3)
    field.order(Concentrate(rifles.id))
    field.finish()
    assert field.told(Fired)[0].roll.hits == 1


def test_one_units_target_can_be_changed_and_leaves_the_rest(field):
    first, second = field.add(ALLIES, "lmg", 2), field.add(ALLIES, "lmg", 4)
    near, far = field.add(AXIS, "observer", 5.8), field.add(AXIS, "observer", 15)
    field.run(Phase.STATIONARY_FIRE, dice=[1] * 4)
    for order in (PickStand(first.id), AimAt(far.id), OpenFire()):
        field.order(order)
    assert [(shot.unit, shot.target) for shot in field.told(Fired)] == [(first.tag, far.tag), (second.tag, near.tag)]


def test_a_standing_order_accepts_fire_plans_and_barrages(field):
    for kind, x in (("lmg", 2), ("observer", 4)):
        field.add(ALLIES, kind, x)
    for x in (13, 18):
        field.add(AXIS, "rifles", x, pinned=True)
    field.state.stances = {ALLIES: {"fire-plans": "accept"}}
    field.run(Phase.ARTILLERY, Phase.STATIONARY_FIRE, dice=[6] + [1] * 10)
    field.finish()
    assert (len(field.told(MissionFell)), len(field.told(Fired))) == (1, 1)


@pytest.mark.rule("platoon.vehicles")
def test_any_hit_wrecks_a_truck_and_each_passenger_takes_a_hit(field):
    field.add(ALLIES, "rifles", 2)
    truck = field.add(AXIS, "truck", 5, 2)
    riders = field.add(AXIS, "rifles", 5, 2, platoon=truck.platoon, aboard=truck.id)
    field.run(Phase.STATIONARY_FIRE, dice=[HITS + 1, MISSES, UNSAVED, SAVED, SAVED, SAVED, PASSES])
    field.finish()
    assert (truck.figures, riders.figures, riders.aboard) == (0, 3, None)


@pytest.mark.rule("platoon.artillery", "platoon.barrage")
def test_a_scattered_barrage_rolls_for_friend_and_foe_under_the_template(field):
    field.add(ALLIES, "observer", 1)
    target = field.add(AXIS, "rifles", 13)
    friend, foe = field.add(ALLIES, "rifles", 6, figures=2), field.add(AXIS, "rifles", 10, 3, figures=1)
    outside = field.add(AXIS, "rifles", 10.1)
    field.reserves()
    # From 12" away it scatters two dice, here 5" to 9 o'clock. Then 6+ harms in the open.
    scatters, nine_oclock, five_inches, harmed, unharmed = 4, 9, (2, 3), (3, 3), (2, 3)
    on_friend, on_foe = (*harmed, *unharmed, UNSAVED), (*harmed, UNSAVED)
    field.run(Phase.ARTILLERY, dice=[scatters, nine_oclock, *five_inches, *on_friend, *on_foe, PASSES])
    field.order(Shell(target.id))
    field.finish()
    assert field.told(MissionFell)[0].fell == Point(8, 1)
    assert [unit.figures for unit in (target, friend, foe, outside)] == [4, 1, 0, 4]


@pytest.mark.rule("platoon.artillery")
@pytest.mark.parametrize("hindrance", ["moved", "pinned"])
def test_an_observer_who_has_moved_or_is_pinned_calls_nothing(field, hindrance):
    field.add(ALLIES, "observer", 1, **{hindrance: True})
    field.add(ALLIES, "mortar", 3)
    field.add(AXIS, "rifles", 13)
    field.run(Phase.ARTILLERY)
    field.finish()
    assert not field.told(MissionFell)


@pytest.mark.rule("platoon.artillery")
def test_both_sides_call_before_either_barrage_falls(field):
    ours, theirs = field.add(ALLIES, "observer", 1, figures=1), field.add(AXIS, "observer", 13, figures=1)
    on_target, harmed = 5, (6, 6)
    field.run(Phase.ARTILLERY, dice=[on_target, *harmed, UNSAVED] * 2)
    field.order(Shell(theirs.id))
    field.order(Shell(ours.id))
    assert (ours.figures, theirs.figures) == (0, 0)


@pytest.mark.rule("platoon.barrage")
def test_a_mortar_has_a_least_and_a_greatest_range_and_a_small_template(field):
    mortar, _ = field.add(ALLIES, "mortar", 1), field.add(ALLIES, "observer", 20, 3)
    enemies = [field.add(AXIS, "rifles", x) for x in (6.9, 7, 31, 31.1)]
    assert {each.target.id for each in artillery.forecasts(field.state, mortar)} == {enemies[1].id, enemies[2].id}
    field.run(Phase.ARTILLERY)
    with pytest.raises(Illegal, match='reaches from 6" to 30"'):
        field.order(ShellSquare(), Point(3, 1))


@pytest.mark.rule("platoon.artillery")
def test_an_observer_must_see_the_square(field):
    field.add(ALLIES, "observer", 31, 36)
    field.add(AXIS, "rifles", 31, 41)
    field.run(Phase.ARTILLERY)
    with pytest.raises(Illegal, match="cannot see P15"):
        field.order(ShellSquare(), Point(31, 29))


def test_the_chance_that_a_barrage_catches_its_target(field):
    """On target 1 in 3. Else a 4" square still covers him after a drift of 1" or 2" in any direction."""
    observer, _ = field.add(ALLIES, "observer", 1), field.add(AXIS, "rifles", 10)
    (forecast,) = artillery.forecasts(field.state, observer)
    assert forecast.on_enemy == pytest.approx(1 / 3 + 2 / 3 * 2 / 6)
    assert forecast.on_friend == 0


@pytest.mark.parametrize(("friends", "is_proposed"), [(1, True), (3, False)])
def test_a_barrage_that_costs_nearly_as_many_friends_is_not_proposed(field, friends, is_proposed):
    field.add(ALLIES, "observer", 1, 3)
    field.add(ALLIES, "rifles", 14.5, 3, figures=friends)
    target = field.add(AXIS, "rifles", 16, 3)
    assert (field.run(Phase.ARTILLERY).options[0].order == Shell(target.id)) == is_proposed


@pytest.mark.parametrize(("x", "at_armour"), [(10, True), (14, False)])
def test_a_tank_shoots_at_infantry_when_it_has_little_chance_against_armour(field, x, at_armour):
    tank = field.add(ALLIES, "medium-tank", 1)
    enemy = field.add(AXIS, "medium-tank", x, facing=270)
    field.add(AXIS, "rifles", 7, 3)
    (shot,) = shooting.plan(field.state, {tank.id: shooting.shots(field.state, tank)}, {})
    assert (shot.target is enemy) is at_armour
