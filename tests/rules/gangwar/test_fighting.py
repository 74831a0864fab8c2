"""Most of these fights are on the open strip along the south edge."""

import pytest

from rules.core.decisions import Answer
from rules.core.geometry import Point
from rules.core.terrain import Feature
from rules.gangwar import bottle, combat
from rules.gangwar.aiming import aims
from rules.gangwar.armoury import weapons_among
from rules.gangwar.gang import famous
from rules.gangwar.gunners import hit_chance, wound_need
from rules.gangwar.orders import Command, carries_on
from rules.gangwar.state import Intent, Status
from rules.gangwar.turn import take_turn
from rules.gangwar.values import ARMOURY
from tests.rules.gangwar.slum import bare, put, rolling


def duel(*gear, inches=10, kind="ganger"):
    war = bare()
    return war, put(war, "red", 32 - inches, 46, *gear, kind=kind), put(war, "blue", 32, 46)


def fire(war, shooter, target, *faces):
    play = rolling(war, *faces)
    combat.shoot(play, shooter, aims(war, shooter, [target])[0])
    play.dice.finish()


@pytest.mark.rule("gangwar.armoury")
@pytest.mark.parametrize(
    ("gun", "short", "long", "needs", "strength", "ammo", "cost"),
    [
        ("revolver", 8, 16, (4, 5), 3, 4, 10),
        ("machine-pistol", 8, 16, (2, 4), 3, 4, 15),
        ("assault-rifle", 12, 24, (3, 4), 3, 4, 20),
        ("shotgun", 4, 18, (4, 5), 4, 4, 20),
        ("laser-rifle", 12, 24, (3, 4), 3, 2, 25),
        ("plasma-rifle", 6, 16, (3, 4), 5, 4, 70),
    ],
)
def test_each_gun(gun, short, long, needs, strength, ammo, cost):
    found = []
    for inches in (short, short + 0.5, long, long + 0.5):
        war, shooter, target = duel(gun, inches=inches)
        found.append([aim.need for aim in aims(war, shooter, [target])])
    assert found == [[needs[0]], [needs[1]], [needs[1]], []]
    weapon = weapons_among([gun])[gun]
    assert (weapon.strength, weapon.ammo, weapon.cost) == (strength, ammo, cost)


@pytest.mark.rule("gangwar.armoury")
def test_a_machine_gun_fires_twice_half_a_die_and_not_on_the_move():
    war, heavy, target = duel("machine-gun", inches=22, kind="heavy")
    assert aims(war, heavy, [target], moved=True) == []
    fire(war, heavy, target, 3, 1, 2, 3, 4, 3, 2)
    assert target.status is Status.DOWN
    assert len({tuple(famous(gun).gear) for gun in ARMOURY().hired_guns}) == 4


@pytest.mark.rule("gangwar.turn")
@pytest.mark.parametrize(
    ("faces", "status", "pinned", "flesh_wounds", "empty"),
    [
        pytest.param({"hit": 2}, Status.UP, False, 0, [], id="a miss"),
        pytest.param({"hit": 3, "wound": 3}, Status.UP, True, 0, [], id="a hit pins"),
        pytest.param({"hit": 3, "wound": 4, "injury": 1}, Status.UP, True, 1, [], id="a flesh wound"),
        pytest.param({"hit": 3, "wound": 4, "injury": 5}, Status.DOWN, False, 0, [], id="down"),
        pytest.param({"hit": 6, "wound": 4, "injury": 6, "ammo": 4}, Status.OUT, False, 0, [], id="out"),
        pytest.param({"hit": 6, "wound": 1, "ammo": 3}, Status.UP, True, 0, ["assault-rifle"], id="the gun runs dry"),
    ],
)
def test_a_shot(faces, status, pinned, flesh_wounds, empty):
    war, shooter, target = duel("assault-rifle")
    fire(war, shooter, target, *faces.values())
    assert (target.status, target.pinned, target.flesh_wounds, shooter.empty) == (status, pinned, flesh_wounds, empty)
    assert bool(aims(war, shooter, [target])) != bool(empty)


@pytest.mark.rule("gangwar.turn")
def test_cover_flesh_wounds_and_scores_over_six():
    war, kid, target = duel("revolver", kind="kid")
    for cover, need in (("fence", 7), ("sandbags", 8)):
        war.terrain = (Feature(cover, (Point(31, 44.5), Point(31, 47.5)), 0.5),)
        assert aims(war, kid, [target])[0].need == need
    fire(war, kid, target, 6, 4, 4)
    assert not target.pinned
    fire(war, kid, target, 6, 5, 1, 4)
    assert target.pinned
    kid.flesh_wounds = 1
    assert aims(war, kid, [target])[0].need == 9
    assert [hit_chance(need) * 36 for need in (7, 8, 9, 10)] == [3, 2, 1, 0]
    assert [wound_need(strength, toughness=3) for strength in range(7)] == [6, 6, 5, 4, 3, 2, 2]
    war, leader, target = duel("machine-pistol", inches=4, kind="leader")
    fire(war, leader, target, 1)
    assert not target.pinned


@pytest.mark.rule("gangwar.turn")
def test_a_walker_shoots_a_runner_does_not_and_the_pinned_lose_one_turn():
    for goal, end, faces in ((24, 24, (1,)), (30, 28, ())):
        war, mover, _ = duel("assault-rifle", inches=12)
        mover.intent, mover.pinned = Intent("go", goal=Point(goal, 46)), True
        take_turn(play := rolling(war, *faces), "red", "quick")
        assert (mover.at, mover.pinned) == (Point(20, 46), False)
        take_turn(play, "red", "quick")
        play.dice.finish()
        assert mover.at == Point(end, 46)


@pytest.mark.rule("gangwar.turn")
@pytest.mark.parametrize(("face", "status"), [(1, Status.UP), (2, Status.DOWN), (5, Status.DOWN), (6, Status.OUT)])
def test_recovery(face, status):
    war, fallen, _ = duel()
    fallen.status = Status.DOWN
    take_turn(rolling(war, face), "red", "quick")
    assert (fallen.status, fallen.flesh_wounds) == (status, face == 1)


@pytest.mark.rule("gangwar.melee", "gangwar.armoury")
@pytest.mark.parametrize(
    ("kind", "gear", "dice", "goes_out"),
    [
        pytest.param("ganger", (), {"charger": [3], "target": [4]}, None, id="a tie at equal Initiative"),
        pytest.param(
            "ganger", (), {"charger": [4], "target": [3], "wound": [3, 4], "injury": [2]}, "target", id="two hits"
        ),
        pytest.param(
            "ganger", (), {"charger": [1], "target": [3], "wound": [4], "injury": [5]}, "charger", id="a lost charge"
        ),
        pytest.param(
            "ganger", ("sword",), {"charger": [3], "target": [4], "wound": [4], "injury": [6]}, "target", id="sword +1"
        ),
        pytest.param(
            "ganger", ("maul",), {"charger": [4], "target": [4], "wound": [2], "injury": [2]}, "target", id="maul on 2+"
        ),
        pytest.param(
            "ganger", ("maul",), {"charger": [3], "target": [4], "wound": [4], "injury": [2]}, "charger", id="maul ties"
        ),
        pytest.param(
            "leader", (), {"charger": [2], "target": [4], "wound": [4], "injury": [2]}, "target", id="Initiative wins"
        ),
        pytest.param(
            "hired-gun", (), {"charger": [1, 3], "target": [5], "wound": [3], "injury": [2]}, "target", id="two Attacks"
        ),
    ],
)
def test_a_charge(kind, gear, dice, goes_out):
    war, charger, target = duel(*gear, inches=9, kind=kind)
    charger.intent = Intent("charge", target.id)
    take_turn(play := rolling(war, *(face for faces in dice.values() for face in faces)), "red", "quick")
    play.dice.finish()
    assert charger.status is (Status.OUT if goes_out == "charger" else Status.UP)
    assert target.status is (Status.OUT if goes_out == "target" else Status.UP)
    assert bool(charger.locked) == (goes_out is None)


@pytest.mark.rule("gangwar.trade-charts")
def test_objects_do_what_they_say():
    war, shooter, target = duel("revolver", "red-dot-sight", "hot-loads", "spare-magazines")
    target.card.gear = ["mesh-armour", "medical-kit"]
    fire(war, shooter, target, 4, 3, 5)
    assert target.is_up
    fire(war, shooter, target, 6, 3, 4, 2, 3)
    assert (target.status, shooter.empty) == (Status.DOWN, [])
    combat.recover(rolling(war, 2), target)
    assert target.is_up


def test_enemies_are_listed_before_easier_shots_at_civilians():
    war = bare("park")
    put(war, "red", 2, 46, "laser-rifle")
    enemy = put(war, "blue", 24, 46)
    civilians = [put(war, "civilians", 12 + step, 46, kind="civilian") for step in range(2)]
    shots = [option.order.target for option in Command("red", "red", "quick").options(war) if option.menu == "shoot"]
    assert shots == [enemy.id, *(civilian.id for civilian in civilians)]


def mauled(size, down, turn=3):
    war = bare()
    war.turn = turn
    fighters = [put(war, "red", 10 + 2 * at, 46, kind="ganger" if at else "leader") for at in range(size)]
    put(war, "blue", 24, 2)
    for index in down:
        fighters[index].status = Status.DOWN
    return war, war.band("red")


@pytest.mark.rule("gangwar.bottle")
@pytest.mark.parametrize(
    ("size", "down", "faces", "bottled"),
    [
        pytest.param(8, [1, 2, 3], (), False, id="under two fifths down: no test"),
        pytest.param(5, [1, 2], (4, 4), False, id="8 holds on the leader's Leadership"),
        pytest.param(5, [1, 2], (4, 5), True, id="9 fails"),
        pytest.param(5, [0, 1], (4, 4), True, id="8 fails with the leader down"),
    ],
)
def test_the_bottle_test_comes_once_a_round(size, down, faces, bottled):
    war, band = mauled(size, down)
    play = rolling(war, *faces)
    bottle.take_test(play, band)
    bottle.take_test(play, band)
    play.dice.finish()
    assert band.bottled == bottled
    assert any(fighter.is_on_table for fighter in war.of("red")) != bottled


@pytest.mark.rule("gangwar.bottle")
def test_nobody_tests_before_the_third_round():
    war, band = mauled(4, [1, 2], turn=2)
    bottle.take_test(rolling(war), band)
    assert not band.bottled


@pytest.mark.rule("gangwar.bottle")
def test_only_a_gang_that_has_to_test_may_bottle_by_choice():
    assert "bottle" not in [option.key for option in Command("red", "red", "quick").options(mauled(5, [1])[0])]
    war, band = mauled(5, [1, 2])
    play = rolling(war)
    play.then(Command("red", "red", "quick"), Command("blue", "blue", "quick"))
    play.answer(Answer("bottle"))
    assert band.bottled


def test_a_half_on_its_way_is_asked_again_once_its_gang_is_hit():
    war = bare()
    walker, friend = put(war, "red", 2, 46), put(war, "red", 4, 46, half="slow")
    put(war, "blue", 46, 2)
    walker.intent = Intent("engage")
    assert carries_on(war, "red", "quick")
    friend.pinned = True
    assert not carries_on(war, "red", "quick")


@pytest.mark.rule("gangwar.bottle")
def test_a_gang_whose_allies_have_all_bottled_tests_without_a_loss():
    war = bare("alliance", gangs=3)
    war.turn, war.band("red").defends, war.band("blue").defends = 3, True, True
    put(war, "red", 24, 24), put(war, "orange", 2, 2)
    assert not bottle.is_shaken(war, "red")
    war.band("blue").bottled = True
    assert bottle.is_shaken(war, "red") and not bottle.is_shaken(war, "orange")
