from fractions import Fraction

import icepool
import pytest

from rules.core.dice import scripted
from rules.core.errors import Illegal, Unreadable
from rules.core.rulebook import Rulebook
from rules.core.terrain import Cover
from rules.platoon import odds, rolls, values
from rules.platoon.words import Arm, Aspect, Battery, Edge, Exposure, Gun, Kind, Quality


def burst(arm="rifle", figures=4, inches=3, cover=Cover.NONE, moved=False):
    return rolls.burst(Arm(arm), figures, inches, cover, moved)


@pytest.mark.rule("platoon.initiative")
def test_a_tied_initiative_is_rolled_again_and_each_side_owns_its_die():
    dice = scripted(4, 4, 2, 5)
    assert rolls.initiative(dice, "allies", "axis") == [(4, 4), (2, 5)]
    assert [roll.by for roll in dice.rolls] == ["allies", "axis"] * 2


@pytest.mark.rule("platoon.squads")
@pytest.mark.parametrize(
    ("arm", "dice"), [("rifle", [1, 1, 2, 2]), ("lmg", [1, 1, 2, 2]), ("smg", [1, 1, 2, 2]), ("hmg", [3, 3, 3, 3])]
)
def test_a_squad_rolls_a_die_for_two_figures_and_a_heavy_weapon_ignores_its_crew(arm, dice):
    assert [burst(arm, figures).dice for figures in (1, 2, 3, 4)] == dice


@pytest.mark.rule("platoon.saves")
@pytest.mark.parametrize(
    ("quality", "failed"), [("elite", 1), ("veteran", 1), ("regular", 2), ("second-rate", 3), ("conscript", 4)]
)
def test_saves_go_by_quality(quality, failed):
    assert rolls.save(Quality(quality), 6, scripted(1, 2, 3, 4, 5, 6)).failed == failed


@pytest.mark.rule("platoon.morale")
def test_morale_is_checked_for_each_figure_until_it_fails():
    assert not rolls.morale(Quality.REGULAR, 2, scripted(3, 6)).failed
    assert rolls.morale(Quality.REGULAR, 3, scripted(3, 2)).faces == (3, 2)


@pytest.mark.rule("platoon.small-arms")
@pytest.mark.parametrize(
    ("arm", "line"), [("smg", [3]), ("rifle", [4, 5, 6]), ("lmg", [3, 4, 4, 5, 6]), ("hmg", [2, 3, 3, 4, 5])]
)
def test_each_line_of_the_small_arms_chart(arm, line):
    bands = (3, 6, 9, 12, 18)[: len(line)]
    assert [burst(arm, inches=inches).needed for inches in bands] == line
    assert [burst(arm, inches=inches + 0.1).needed for inches in bands[:-1]] == line[1:]
    with pytest.raises(Illegal, match="out of range"):
        burst(arm, inches=bands[-1] + 0.1)


@pytest.mark.rule("platoon.small-arms", "platoon.moving-fire")
def test_cover_and_moving_raise_the_number_needed():
    assert [burst(cover=cover).needed for cover in Cover] == [4, 5, 6]
    assert burst(moved=True).needed == 5


@pytest.mark.rule("platoon.small-arms")
def test_needing_seven_takes_a_six_and_then_a_four():
    aimed = burst("hmg", inches=18, cover=Cover.HARD)
    assert rolls.fire_burst(aimed, scripted(6, 5, 6, 3, 4)).hits == 1
    assert odds.die_hits(aimed) == pytest.approx(1 / 12)


@pytest.mark.rule("platoon.armour")
@pytest.mark.parametrize(
    ("faces", "hit", "destroyed"), [((2, 2), False, False), ((2, 3, 4, 5), True, False), ((2, 3, 5, 5), True, True)]
)
def test_a_gun_must_hit_and_then_beat_the_armour(faces, hit, destroyed):
    """A medium gun at 10" hits on 5, and strikes at 5 against a front of 14, so 9 only equals it."""
    dice = scripted(*faces)
    rolled = rolls.fire_round(rolls.gun_round(Gun.MEDIUM, 10, Kind.MEDIUM_TANK, Aspect.FRONT, False), dice)
    dice.finish()
    assert (rolled.hit, rolled.destroyed) == (hit, destroyed)


@pytest.mark.rule("platoon.vehicles")
@pytest.mark.parametrize(
    ("gun", "strikes"), [("light", [3, 2, 1, 0]), ("medium", [5, 4, 4, 3]), ("heavy", [8, 7, 6, 5])]
)
def test_the_gun_chart(gun, strikes):
    aimed = [rolls.gun_round(Gun(gun), inches, Kind.TRUCK, Aspect.FRONT, False) for inches in (10, 20, 30, 40)]
    assert [(each.needed, each.strike) for each in aimed] == list(zip([5, 7, 8, 9], strikes, strict=True))
    with pytest.raises(Illegal, match='reaches 40"'):
        rolls.gun_round(Gun(gun), 40.1, Kind.TRUCK, Aspect.FRONT, False)


@pytest.mark.rule("platoon.vehicles")
def test_rockets_defences_and_trucks():
    def rocket(kind, aspect, inches=4):
        return rolls.gun_round(Gun.ROCKET, inches, Kind(kind), aspect, False)

    defences = {
        kind: [rocket(kind, aspect).defence for aspect in Aspect]
        for kind in ("half-track", "medium-tank", "heavy-tank")
    }
    assert defences == {"half-track": [10, 9, 8], "medium-tank": [14, 13, 12], "heavy-tank": [17, 16, 15]}
    assert rocket("truck", Aspect.FRONT).strike == 6
    assert rolls.fire_round(rocket("truck", Aspect.FRONT), scripted(1, 4)).destroyed
    with pytest.raises(Illegal, match='reaches 4"'):
        rocket("truck", Aspect.FRONT, 4.1)


@pytest.mark.rule("platoon.artillery")
def test_a_barrage_is_on_target_two_times_in_six_and_else_scatters_a_die_for_each_part_of_ten_inches():
    assert [face for face in range(1, 7) if not rolls.scatter(5, scripted(face, 1, 1)).drift] == [5, 6]
    assert [rolls.scatter_dice(inches) for inches in (0, 10, 10.1, 20, 31)] == [1, 1, 2, 2, 4]
    assert rolls.scatter(21, scripted(4, 3, 1, 2, 6)) == rolls.Scatter(4, 5, 90, (1, 2, 6))


@pytest.mark.rule("platoon.barrage")
def test_the_numbers_to_harm():
    def needed(battery):
        return [rolls.harm(battery, exposure, 1, scripted(6, 6)).needed for exposure in Exposure]

    assert needed(Battery.FIELD_GUN) == [6, 8, 7, 9, 11]
    assert needed(Battery.MORTAR)[:4] == [7, 9, 8, 11]
    assert rolls.harm(Battery.MORTAR, Exposure.TANK, 1, scripted(6, 6)).hits == 0
    assert rolls.harm(Battery.FIELD_GUN, Exposure.OPEN, 3, scripted(3, 3, 2, 3, 6, 6)).hits == 2


@pytest.mark.rule("platoon.melee")
def test_melee_modifiers_and_losses():
    def total(*edges):
        return rolls.melee_roll(edges, scripted(3, 4)).total

    assert [total(edge) - 7 for edge in Edge] == [1, 2, -2, -1, 1, -1]
    assert total(Edge.COMMAND_IN_SIGHT, Edge.COMMAND_NEAR) == 9
    efforts = [rolls.MeleeRoll((score,), {}) for score in (7, 8, 10, 11)]
    assert [rolls.melee_losses(efforts[0], other) for other in efforts] == [0, 1, 1, 2]


def test_odds_agree_with_icepool():
    two = 2 @ icepool.d6
    for advantage in range(-6, 7):
        assert odds.wins_melee(advantage) == pytest.approx(float((two + advantage > two).probability(True)))
    aimed = rolls.gun_round(Gun.MEDIUM, 15, Kind.MEDIUM_TANK, Aspect.REAR, True)
    expected: Fraction = (two - 1 >= 7).probability(True) * (two + 4 > 12).probability(True)
    assert odds.destroys(aimed) == pytest.approx(float(expected))


def test_an_owner_of_the_book_can_enter_its_numbers():
    rows = {
        "platoon.small-arms.rifle": {"1-2": "miss", "3-5": "hits up to 12 inches", "6": '24"'},
        "platoon.saves.regular": {"1-3": "fails", "4+": "PASSES"},
    }
    rulebook = Rulebook({"platoon.vehicles": {"medium_tank": {"front": 15}}}, rows)
    rulebook.validate()
    with rulebook.in_force():
        assert [burst(inches=inches).needed for inches in (12, 24)] == [3, 6]
        assert rolls.save(Quality.REGULAR, 1, scripted(3)).failed
        assert values.vehicle(Kind.MEDIUM_TANK).front == 15
    assert burst().needed == 4


@pytest.mark.parametrize(
    ("house_values", "rows", "cause"),
    [
        ({}, {"platoon.saves.elite": {"1": "Passes", "2-6": "Fails"}}, "higher roll"),
        ({}, {"platoon.saves.elite": {"1-6": "Maybe"}}, "Write Fails or Passes"),
        ({}, {"platoon.small-arms.smg": {"1-3": '6"', "4-6": '3"'}}, "at least as far"),
        ({}, {"platoon.small-arms.smg": {"1-6": "Misses"}}, "must hit"),
        ({}, {"platoon.small-arms.smg": {"1-6": "Hits"}}, "Hits up to"),
        ({"platoon.vehicles": {"light_gun": [3, 2]}}, {}, "one strike value"),
        ({"platoon.barrage": {"mortar_nearest": 40}}, {}, "cannot be more"),
        ({"platoon.scenarios": {"forces": {"heavy": [["rifles", "heavy-tank"]]}}}, {}, "by itself"),
    ],
)
def test_a_house_rule_that_cannot_be_played_is_refused_with_its_cause(house_values, rows, cause):
    with pytest.raises(Unreadable, match=cause):
        Rulebook(house_values, rows).validate()
