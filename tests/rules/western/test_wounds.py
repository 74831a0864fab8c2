"""Wounds, nerve and doctorin'."""

from fractions import Fraction

import pytest

from rules.core.dice import scripted
from rules.western import doctorin, events, orders
from rules.western.doctorin import Treatment, treat
from rules.western.figures import Class
from rules.western.harm import nerve_dice
from rules.western.turns import Act, bring_up_to_date
from rules.western.wounds import BLOW, TRAMPLE, roll_hit
from tests.rules.western.prairie import GANG, GRAZE, HEAD, LAW, LEGS, LIGHT, MISS, ONE_HIT, RIGHT_ARM, SERIOUS, serious

KNOCKED_OUT, SERIOUS_ARM, SERIOUS_LEG, LIGHT_ARM = (HEAD, 3), (RIGHT_ARM, 5), (LEGS, 5), (RIGHT_ARM, 3)


def short(effect):
    return effect.replace(" wound", "").replace(", knocked ", "+").replace("knocked ", "")


@pytest.mark.rule("western.wounds")
def test_the_wound_tables():
    rows = [" ".join(short(roll_hit(scripted(at, face)).effect) for face in range(1, 7)) for at in range(1, 7)]
    rows += [" ".join(short(table[face]) for face in range(1, 7)) for table in (BLOW, TRAMPLE)]
    assert rows == [
        "graze graze flesh flesh serious serious+down",
        "graze graze flesh flesh serious serious+down",
        "graze flesh flesh flesh+down serious+down serious+out",
        "graze flesh flesh+down serious+down serious+out dead",
        "graze flesh flesh+down serious+out dead dead",
        "graze graze+out flesh+out dead dead dead",
        "nothing nothing flesh down flesh+down flesh+out",
        "nothing down flesh+down flesh+out serious+out dead",
    ]
    assert roll_hit(scripted(1, 1), location=-2, effect=-2).effect == "graze"
    assert roll_hit(scripted(6, 6), location=1, effect=1).effect == "dead"


@pytest.mark.rule("western.wounds", "western.actions")
def test_a_wounded_man_must_recover_and_one_knocked_out_wakes_on_a_six(west):
    man, enemy = west.duel(6)
    west.onlookers()
    west.do(man, orders.Fire(enemy.id), *ONE_HIT, *KNOCKED_OUT)
    west.draw("figure", enemy, 5)
    assert enemy.out
    west.draw("figure", enemy, 6)
    assert enemy.is_standing and list(west.offered(enemy)) == [orders.Recover()]


@pytest.mark.rule("western.wounds")
def test_a_serious_wound_disables_an_arm(west):
    for gun, arms, can_fire in (("repeater", 1, False), ("pistol", 1, True), ("pistol", 2, False)):
        man, enemy = west.duel(6, gun, wounds=[serious("right arm"), serious("left arm")][:arms])
        assert (orders.Fire(enemy.id) in west.offered(man)) == can_fire


@pytest.mark.rule("western.nerve")
def test_nerve_dice(west):
    assert [nerve_dice(west.man(LAW, 1, rank=rank)) for rank in Class] == [3, 4, 5, 6]
    assert nerve_dice(west.man(LAW, 1, rank=Class.LEGEND, wounds=[GRAZE, LIGHT, SERIOUS])) == 3


@pytest.mark.rule("western.nerve")
@pytest.mark.parametrize(
    ("wound", "nerve", "fate"),
    [(SERIOUS_ARM, (1, 6), ""), (SERIOUS_ARM, (5, 5), "fleeing"), (SERIOUS_LEG, (5, 5), "surrendered")],
)
def test_a_serious_wound_tests_nerve(west, wound, nerve, fate):
    man, enemy = west.duel(6)
    west.do(man, orders.Fire(enemy.id), *ONE_HIT, *wound, *nerve)
    assert enemy.fate == fate


@pytest.mark.rule("western.nerve")
def test_a_side_tests_once_when_half_is_gone(west):
    west.state.tested = []
    west.man(GANG, 40)
    men = [west.man(LAW, x) for x in (2, 4, 6, 8)]
    men[0].fate = "dead"
    west.run(bring_up_to_date)
    men[1].out = True
    fails, passes = (5, 5, 5, 5), (6, 1, 1, 1)
    west.run(bring_up_to_date, *fails, *passes)
    west.run(bring_up_to_date)
    assert [man.fate for man in men[2:]] == ["fleeing", ""]


@pytest.mark.rule("western.nerve")
def test_each_six_more_in_a_brawl_is_a_blow(west):
    man, enemy = west.duel(1)
    three_sixes, one_six, flesh_wound, knocked_down = (6, 6, 6, 1), (6, 1, 1, 1), 3, 4
    west.do(man, orders.Brawl(enemy.id), *three_sixes, *one_six, flesh_wound, knocked_down)
    assert enemy.wounds == [LIGHT] and enemy.down and not man.wounds


@pytest.mark.rule("western.horses")
@pytest.mark.parametrize(
    ("rank", "face", "stays"),
    [(Class.GUNMAN, 3, True), (Class.GUNMAN, 2, False), (Class.CITIZEN, 4, True), (Class.CITIZEN, 3, False)],
)
def test_a_rider_who_loses_control_is_thrown_and_knocked_down(west, rank, face, stays):
    rider = west.man(GANG, 16, mounted=True, rank=rank)
    west.do(west.man(LAW, 10), orders.Fire(rider.id), *ONE_HIT, *LIGHT_ARM, face)
    assert (rider.mounted, rider.down) == (stays, not stays)


@pytest.mark.rule("western.doctor")
def test_the_doctors_table():
    results = [treat("", "doctor", [], scripted(face)).result for face in range(1, 7)]
    assert results == ["Reduce 3", "Reduce 2", "Reduce 1, delay 2", "Reduce 1, unconscious", "Worsen 1", "Die"]


@pytest.mark.rule("western.doctor", "western.dentist")
def test_each_result_counts_once_in_the_odds():
    in_game = {"better": 3 / 6, "worse": 1 / 6, "out for the game": 1 / 6, "death": 1 / 6}
    assert doctorin.prospects("doctor") == pytest.approx(in_game)
    # The dentist rolls again on a 7, which leaves 30 ways for his dice to fall.
    between_games = {"better": 15 / 30, "no change": 9 / 30, "worse": 6 / 30}
    assert doctorin.prospects("dentist", in_game=False) == pytest.approx(between_games)


@pytest.mark.rule("western.dentist")
def test_the_dentists_table():
    totals = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)
    assert [treat("", "dentist", [], scripted(total // 2, total - total // 2)).result for total in totals] == [
        *["Reduce 1"] * 2,
        *["Reduce 2"] * 2,
        "Reduce 1, unconscious",
        *["Unconscious"] * 2,
        "Worsen 1, unconscious",
        "Worsen 2",
        "Worsen 3",
    ]
    seven, two = (3, 4), (1, 1)
    confused = treat("", "dentist", [], scripted(*seven, *seven, *two))
    assert (confused.result, confused.teeth) == ("Reduce 1", 2)
    assert doctorin.chances("dentist")["Unconscious"] == Fraction(9, 30)


@pytest.mark.rule("western.treatment")
@pytest.mark.parametrize(
    ("result", "before", "after"),
    [
        ("Reduce 1", [LIGHT, SERIOUS], [LIGHT, LIGHT]),
        ("Reduce 2", [SERIOUS, SERIOUS], [LIGHT, LIGHT]),
        ("Reduce 2", [SERIOUS], [GRAZE]),
        ("Reduce 3", [LIGHT], []),
        ("Worsen 3", [SERIOUS], [SERIOUS, LIGHT, LIGHT, LIGHT]),
    ],
)
def test_steps_of_treatment(result, before, after):
    assert Treatment(result).applied(before) == after


@pytest.mark.rule("western.treatment")
def test_a_delay_costs_two_turns(west):
    man, _ = west.duel(30, wounds=[LIGHT])
    west.doctor(12)
    west.do(man, orders.BeTreated(), 3)
    for is_asked in (False, False, True):
        west.draw("figure", man)
        assert isinstance(west.state.step, Act) == is_asked


@pytest.mark.rule("western.treatment", "western.doctor")
@pytest.mark.parametrize(("face", "fate"), [(4, "unconscious"), (6, "dead")])
def test_a_patient_who_is_left_unconscious_or_dead_is_out_of_the_game(west, face, fate):
    man, enemy = west.duel(6, wounds=[LIGHT])
    west.onlookers()
    west.doctor(8)
    west.do(man, orders.BeTreated(), face)
    assert man.fate == fate and ("figure", man.id) not in west.cards()
    assert orders.Fire(man.id) not in west.offered(enemy)


@pytest.mark.rule("western.doctor-figure")
@pytest.mark.parametrize("way", range(1, 7))
def test_the_doctor_moves_on_every_fourth_card_away_from_the_shooting(west, way):
    man, enemy = west.duel(6)
    doctor = west.doctor(20)
    west.do(man, orders.Fire(enemy.id), *MISS)
    for _ in range(3):
        west.draw("figure", doctor)
    assert doctor.at == (20, 24)
    west.draw("figure", doctor, way, 3, 3)
    assert doctor.at.x > 21


@pytest.mark.rule("western.doctor-figure")
def test_a_patient_must_come_within_two_inches_and_rolls_on_his_next_turn(west):
    man, _ = west.duel(30, wounds=[LIGHT])
    west.doctor(12.1)
    assert orders.BeTreated() not in west.offered(man)
    west.do(man, orders.SeeDoctor(), 1, 1, 1)
    assert man.wounds == [LIGHT]
    west.draw("figure", man)
    west.choose(orders.BeTreated(), 2)
    assert not man.wounds


@pytest.mark.rule("western.doctor-figure")
def test_a_patient_can_be_brought_by_horse_or_wagon(west):
    crippled = {"wounds": [serious("legs")], "prone": True, "down": True}
    rider, by_horse = west.man(LAW, 10, 14, mounted=True), west.man(LAW, 11, 14, **crippled)
    wagon, by_wagon = west.wagon("wagon", 10), west.man(LAW, 10, 26, **crippled)
    west.herd(13, count=2, wagon=wagon)
    west.doctor(24)
    west.do(rider, orders.Carry(by_horse.id), 6, 6, 6, 6, 6)
    west.do(by_wagon, orders.RideWagon(wagon.id), 6, 6, 6)
    assert west.told(events.Went)[0].gait == "wagon"
    assert orders.BeTreated() in west.offered(by_horse) and orders.BeTreated() in west.offered(by_wagon)
