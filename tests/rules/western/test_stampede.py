from fractions import Fraction

import pytest

from rules.core.dice import scripted
from rules.core.geometry import Point
from rules.core.rulebook import Rulebook
from rules.western import events, orders, stampede
from rules.western.deck import Card
from rules.western.figures import TOWN, Class
from rules.western.stampede import spook_check
from rules.western.state import Stick
from tests.rules.western.prairie import (
    EAST,
    GANG,
    GOES_EAST,
    GOES_NORTH,
    GOES_SOUTH,
    LAW,
    LEGS,
    LIGHT,
    MISS,
    NORTH,
    ONE_HIT,
    SOUTH,
    SPOOKS,
    WEST,
    across,
    box,
)

SIX_INCHES = (2, 2, 2)
KEEPS_SEAT, THROWN = 3, 2
KEEPS_FEET, FALLS = 1, 2
GETS_OUT, STAYS_IN = 2, 3
UNHARMED = (1, 1)
"""One Trample roll, which does nothing."""


@pytest.fixture
def herd(west):
    """Stampeding east from x = 14."""
    west.onlookers()
    return west.herd(14, "stampeding")


def bolts_on(distance, **more):
    return [face for face in range(1, 7) if spook_check("", distance, scripted(face), **more).stampedes]


@pytest.mark.rule("western.spook")
def test_what_starts_a_stampede():
    assert [bolts_on(inches) for inches in (0, 5.99, 6, 11.99, 12)] == [[1, 2, 3], [1, 2, 3], [1], [1], []]
    assert [bolts_on(inches, team=True) for inches in (1, 11, 12)] == [[1], [1], []]
    assert spook_check("", 30, scripted(), dynamite=True).stampedes
    with Rulebook({"western.spook": {"near_on": 2}}).in_force():
        assert bolts_on(1) == [1, 2]


@pytest.mark.rule("western.herd")
def test_a_herd_is_five_animals_or_a_team():
    assert bolts_on(1, animals=4) == [] and bolts_on(1, animals=5) and bolts_on(1, animals=2, team=True)


@pytest.mark.rule("western.herd")
def test_four_animals_just_run_off(west):
    few, (man, enemy) = west.herd(8, count=4), west.duel(6)
    west.do(man, orders.Fire(enemy.id), *MISS)
    assert few.mood == "gone"


@pytest.mark.rule("western.herd")
def test_a_team_that_bolts_takes_its_coach_along(west):
    coach, (man, enemy) = west.wagon("coach", 0), west.duel(6)
    team = west.herd(8, count=4, wagon=coach)
    start = coach.at.x
    west.do(man, orders.Fire(enemy.id), *MISS, SPOOKS, GOES_EAST)
    man.at, enemy.at = Point(2, 2), Point(4, 2)
    west.draw("stampede", team, 1, 1, 1)
    assert coach.at.x == pytest.approx(start + 3, abs=0.1)


@pytest.mark.rule("western.direction")
def test_the_direction_table():
    for faces, way in [
        *zip(["1", "2", "3", "4"], ("North", "South", "West", "East"), strict=True),
        *zip(["53", "54", "63", "64"], ("Northwest", "Northeast", "Southwest", "Southeast"), strict=True),
        *((faces, "North") for faces in ["51", "55", "523", "563", "613", "653"]),
        *((faces, "South") for faces in ["62", "66", "524", "564", "614", "654"]),
    ]:
        dice = scripted(*map(int, faces))
        assert stampede.direction(dice).way == way
        dice.finish()


@pytest.mark.rule("western.direction")
def test_the_direction_odds_are_exact():
    in_36 = {"North": 10, "South": 10, "East": 6, "West": 6}
    assert stampede.direction_chances() == {way: Fraction(in_36.get(way, 1), 36) for way in stampede.COMPASS}


@pytest.mark.rule("western.spook", "western.run")
def test_a_shot_spooks_the_herd_and_its_card_is_shuffled_in(west):
    herd, (man, enemy) = west.herd(5), west.duel(6)
    west.draw("figure", man)
    west.choose(orders.Fire(enemy.id), *MISS, 3, GOES_NORTH)
    assert (herd.mood, herd.bearing) == ("stampeding", NORTH)
    assert herd.leader.at.y == min(animal.at.y for animal in herd.animals)
    assert {Card("stampede", herd.id), Card("figure", man.id)} <= set(west.state.deck.pile)


@pytest.mark.rule("western.spook")
def test_dynamite_anywhere_starts_one(west):
    west.onlookers()
    herd = west.herd(10)
    west.state.sticks.append(Stick(99, Point(40, 4), 1))
    west.draw("dynamite", 99, GOES_SOUTH)
    assert (herd.mood, herd.bearing) == ("stampeding", SOUTH)


@pytest.mark.rule("western.run")
def test_the_herd_runs_three_dice_or_four_after_more_shots(west, herd):
    west.draw("stampede", herd, 1, 2, 3)
    assert herd.leader.at == (20, 24)
    west.do(west.man(LAW, 20, 30), orders.Fire(west.man(GANG, 24, 30).id), *MISS)
    west.draw("stampede", herd, 1, 2, 3, 4)
    west.draw("stampede", herd, 1, 1, 1)
    assert herd.leader.at == (33, 24) and all(herd.leader.at.distance(animal.at) < 5 for animal in herd.animals)


@pytest.mark.rule("western.on-foot", "western.herd")
@pytest.mark.parametrize(
    ("y", "rank", "faces", "is_out", "is_down"),
    [
        (26.1, Class.GUNMAN, (), True, False),
        (25, Class.GUNMAN, (GETS_OUT,), True, False),
        (25, Class.GUNMAN, (STAYS_IN, KEEPS_FEET), False, False),
        (25, Class.LEGEND, (GETS_OUT + 1,), True, False),
        (25, Class.LEGEND, (STAYS_IN + 1, KEEPS_FEET + 1), False, False),
        (24.9, Class.GUNMAN, (KEEPS_FEET,), False, False),
        (24.9, Class.GUNMAN, (FALLS, *UNHARMED), False, True),
        (24.9, Class.LEGEND, (FALLS + 1, *UNHARMED), False, True),
    ],
)
def test_on_foot_in_its_way(west, herd, y, rank, faces, is_out, is_down):
    man = west.man(LAW, 18, y, rank=rank)
    west.draw("stampede", herd, *SIX_INCHES, *faces)
    assert (man.at.y > 26, man.down) == (is_out, is_down)


@pytest.mark.rule("western.on-foot")
@pytest.mark.parametrize(("face", "rolls"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 4)])
def test_a_fallen_man_is_trampled_each_turn_that_the_herd_is_over_him(west, herd, face, rolls):
    man = west.man(LAW, 19)
    west.draw("stampede", herd, *SIX_INCHES, 6, *UNHARMED)
    west.draw("stampede", herd, *SIX_INCHES, face, *[3] * rolls)
    west.draw("stampede", herd, *SIX_INCHES)
    assert man.wounds == [LIGHT] * rolls and man.at == (19, 24)


@pytest.mark.rule("western.on-foot", "western.on-horse")
@pytest.mark.parametrize("who", [{}, {"mounted": True}, {"prone": True, "down": True}])
def test_nobody_leaves_the_herd_on_his_own_card(west, herd, who):
    offered = set(map(type, west.offered(west.man(LAW, 12, **who))))
    assert orders.Wait in offered
    assert not offered & {orders.GoToSquare, orders.GetClear, orders.GetUp, orders.Approach, orders.MoveAndFire}
    parson = west.man(TOWN, 11, fate="fleeing", **who)
    west.draw("figure", parson)
    assert (parson.at, parson.prone) == ((11, 24), "prone" in who)


@pytest.mark.rule("western.on-foot")
def test_nobody_walks_through_a_stampede(west, herd):
    man = west.man(LAW, 12, 18.5)
    west.do(man, orders.GoToSquare(at=Point(12, 30)), 6, 6, 6)
    assert man.at == (12, 21.5)


@pytest.mark.rule("western.on-horse", "western.horses")
@pytest.mark.parametrize(
    ("faces", "is_out", "is_mounted"),
    [
        ((KEEPS_SEAT, 1, 1, 1, GETS_OUT), True, True),
        ((KEEPS_SEAT, 6, 6, 6, STAYS_IN), False, True),
        ((THROWN, KEEPS_FEET), False, False),
    ],
    ids=["rides out", "carried along", "thrown, and on his feet"],
)
def test_on_horseback_in_its_way(west, herd, faces, is_out, is_mounted):
    rider = west.man(LAW, 18, mounted=True)
    west.draw("stampede", herd, *SIX_INCHES, *faces)
    assert (not west.state.is_in_stampede(rider.at), rider.mounted, rider.down) == (is_out, is_mounted, False)


@pytest.mark.rule("western.on-horse")
def test_a_rider_is_carried_along_and_checks_every_turn(west, herd):
    rider = west.man(LAW, 15, mounted=True)
    herd_runs, he_rides = (4, 4, 4), (1, 1, 1)
    west.draw("stampede", herd, *herd_runs, KEEPS_SEAT, *he_rides, STAYS_IN)
    assert rider.at.x > 22
    west.draw("stampede", herd, *SIX_INCHES, THROWN, FALLS, *UNHARMED)
    assert rider.down
    assert not stampede.ride_out("", 3.5, scripted(1, 1, 1, 1)).worked


@pytest.mark.rule("western.wreckage")
def test_a_fence_holds_for_one_turn_and_a_trough_not_at_all(west, herd):
    west.build(across("fence", 18), box("trough", 20, 24.5, 21, 26), box("pump", 20, 30, 21, 31))
    west.draw("stampede", herd, 6, 6, 6)
    assert herd.leader.at.x == 17 and not west.state.wrecked
    west.draw("stampede", herd, *SIX_INCHES)
    assert herd.leader.at.x == 23 and west.state.wrecked == (0, 1)


@pytest.mark.rule("western.wreckage")
def test_a_river_is_not_trampled_away(west, herd):
    west.build(box("river", 15, 24.5, 21, 26))
    west.draw("stampede", herd, 6, 6, 6)
    assert herd.leader.at.x > 15 and not west.state.wrecked


@pytest.mark.rule("western.wreckage")
@pytest.mark.parametrize(
    ("wall", "faces", "x", "mood"),
    [("stone-wall", (), 17, "calm"), ("piled-stone", (3,), 17, "stampeding"), ("piled-stone", (2,), 20, "stampeding")],
)
def test_stone_walls(west, herd, wall, faces, x, mood):
    west.build(across(wall, 18))
    west.draw("stampede", herd, *SIX_INCHES, *faces)
    assert (herd.leader.at.x, herd.mood) == (x, mood)


@pytest.mark.rule("western.wreckage")
def test_the_herd_goes_round_a_building(west, herd):
    west.build(box("wooden-building", 18, 22, 22, 28))
    west.draw("stampede", herd, 6, 6, 6)
    assert herd.leader.at.x > 24 and not west.state.damage
    assert all(west.state.route_board.can_stand(animal.at) for animal in herd.animals)


@pytest.mark.rule("western.wreckage")
@pytest.mark.parametrize(("kind", "faces", "damage"), [("wooden-building", (5,), {0: 2}), ("adobe-building", (), {})])
def test_a_dead_end(west, herd, kind, faces, damage):
    west.build(box(kind, 22, 20, 26, 28), box("brick-building", 16, 16, 26, 20), box("brick-building", 16, 28, 26, 32))
    west.draw("stampede", herd, 6, 6, 6, *faces)
    assert herd.leader.at.x < 22 and west.state.damage == damage


@pytest.mark.rule("western.wreckage")
@pytest.mark.parametrize(
    ("kind", "faces", "over"), [("wagon", (3,), True), ("wagon", (4,), False), ("coach", (), False)]
)
def test_a_wagon_beside_the_herd(west, herd, kind, faces, over):
    wagon = west.wagon(kind, 18, 27)
    west.draw("stampede", herd, *SIX_INCHES, *faces)
    assert wagon.overturned == over


@pytest.mark.rule("western.stop")
@pytest.mark.parametrize(
    ("mounted", "degrees", "faces", "bearing"),
    [
        (True, -90, (KEEPS_SEAT, 2), NORTH),
        (True, 90, (KEEPS_SEAT, 3), EAST),
        (False, 90, (1,), SOUTH),
        (False, 90, (2,), EAST),
    ],
)
def test_turning_the_herd(west, herd, mounted, degrees, faces, bearing):
    west.do(west.man(LAW, 16, 27, mounted=mounted), orders.TurnHerd(herd.id, degrees), *faces)
    assert (herd.bearing, herd.mood) == (bearing, "stampeding")


@pytest.mark.rule("western.stop")
def test_a_rider_who_loses_control_at_the_front_is_on_foot_in_the_herd(west, herd):
    rider = west.man(LAW, 16, 27, mounted=True)
    west.do(rider, orders.TurnHerd(herd.id, 90), THROWN, KEEPS_FEET)
    assert not rider.mounted and west.state.is_in_stampede(rider.at) and herd.bearing == EAST


@pytest.mark.rule("western.stop", "western.herd")
@pytest.mark.parametrize(("hit", "mood"), [((LEGS, 3), "stampeding"), ((LEGS, 4), "calm")])
def test_only_knocking_down_the_leader_stops_it(west, herd, hit, mood):
    west.do(west.man(LAW, 19, facing=WEST), orders.Fire(herd.leader.id), *ONE_HIT, *hit)
    assert herd.mood == mood and bool(west.told(events.HerdChanged)) == (mood == "calm")
    assert (Card("stampede", herd.id) in west.cards()) == (mood == "stampeding")
