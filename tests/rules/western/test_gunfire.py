"""Shots, fumbles, Gatlings and dynamite."""

import pytest

from rules.core.decisions import Option
from rules.core.geometry import Point
from rules.core.rulebook import Rulebook
from rules.western import events, orders, pools
from rules.western.arms import Weapon
from rules.western.deck import Card
from rules.western.figures import TOWN, Class
from rules.western.stampede import SpookCheck
from rules.western.state import Stick
from rules.western.wounds import Location, Severity, Wound
from tests.rules.western.prairie import BELLY, CHEST, GANG, LAW, ONE_HIT, RIGHT_ARM, SERIOUS, box, light
from views.western import labels

GRAZED = (RIGHT_ARM, 1)
FUMBLE = (1, 1, 1, 1, 2, 2)
KEEPS_NERVE = (6, 2, 2, 2)
LOSES_NERVE = (5, 5, 5, 5)
SNAGS, OWN_LEG, FALLS, DROPS, FLIES, BURSTS = range(1, 7)
STAYS_CALM = 4


@pytest.mark.rule("western.shoot")
@pytest.mark.parametrize(
    ("guns", "dice"),
    [
        ("pistol cap_pistol automatic", [3, 3, 2, 1, 0, None]),
        ("musket breech_loader repeater sharpshooter buffalo_gun", [1, 2, 2, 2, 1, 0]),
        ("shotgun blunderbuss", [3, 4, 1, None, None, None]),
    ],
)
def test_dice_by_range(guns, dice):
    for gun in map(Weapon, guns.split()):
        assert [pools.base_dice(gun, inches) for inches in (2, 6, 12, 18, 24, 40)] == dice
        assert [pools.base_dice(gun, inches + 0.1) for inches in (0, 2, 6, 12, 18, 24)] == dice


@pytest.mark.rule("western.shoot")
def test_each_six_hits_and_aiming_adds_two_dice(west):
    man, enemy = west.duel(6)
    assert west.offered(man)[orders.Fire(enemy.id)] == pytest.approx(91 / 216)
    west.do(man, orders.Aim(enemy.id))
    west.do(man, orders.Fire(enemy.id), 6, 6, 5, 1, 1, *GRAZED, *GRAZED)
    assert len(enemy.wounds) == 2
    west.do(man, orders.Fire(enemy.id), 1, 1, 1)
    assert man.gun.is_ready


@pytest.mark.rule("western.shoot")
@pytest.mark.parametrize(("faces", "hits"), [((6, 5, 5), 0), ((6, 6, 1, *GRAZED), 1), ((6, 6, 6, *GRAZED), 1)])
def test_an_empty_pool_needs_two_sixes_on_three_dice(west, faces, hits):
    man, enemy = west.duel(20)
    assert west.offered(man)[orders.Fire(enemy.id)] == pytest.approx(16 / 216)
    west.do(man, orders.Fire(enemy.id), *faces)
    assert len(enemy.wounds) == hits


@pytest.mark.rule("western.shoot")
@pytest.mark.parametrize(("faces", "loading"), [((1, 2, 2, 2, 2, 2), 1), ((1, 6, 2, 2, 2, 2, *GRAZED), 0)])
def test_blazing_away_empties_the_gun_on_more_ones_than_sixes(west, faces, loading):
    man, enemy = west.duel(6)
    west.do(man, orders.Blaze(enemy.id), *faces)
    assert man.gun.loading == loading


@pytest.mark.rule("western.shoot")
def test_a_shotgun_rolls_against_everyone_in_its_strip(west):
    man, enemy = west.duel(4, "shotgun")
    inside, _way_out = west.man(LAW, 18, 24.9), west.man(GANG, 18, 22.9)
    at_the_target, at_the_friend = (2, 2, 2, 2), (6,)
    west.do(man, orders.Fire(enemy.id), *at_the_target, *at_the_friend, *GRAZED)
    assert [figure for figure in west.state.figures if figure.wounds] == [inside]


@pytest.mark.rule("western.shoot", "western.budget")
@pytest.mark.parametrize(("gun", "dice"), [("musket", 2), ("blunderbuss", 4), ("buffalo_gun", 2)])
def test_slow_guns_take_two_actions_to_load(west, gun, dice):
    man, enemy = west.duel(6, gun)
    west.do(man, orders.Fire(enemy.id), *[2] * dice)
    for _ in range(2):
        assert orders.Fire(enemy.id) not in west.offered(man)
        west.do(man, orders.Reload())
    assert orders.Fire(enemy.id) in west.offered(man)


@pytest.mark.rule("western.budget", "western.prone", "western.horses")
@pytest.mark.parametrize(
    ("gun", "manner", "who", "dice"),
    [
        ("pistol", "blaze", {}, 3 + 3),
        ("automatic", "blaze", {}, 3 + 3),
        ("breech_loader", "blaze", {}, 2 + 1),
        ("repeater", "blaze", {}, 2 + 2),
        ("sharpshooter", "fire", {}, 2 + 2),
        ("pistol", "fire", {"mounted": True}, 3 - 1),
        ("pistol", "fire", {"prone": True}, 3 - 1),
        ("pistol", "blaze", {"prone": True}, 3 - 1 + 2),
        ("repeater", "blaze", {"prone": True}, 2 - 1),
    ],
)
def test_dice_by_gun_and_posture(west, gun, manner, who, dice):
    assert pools.pool(west.state, *west.duel(6, gun, **who), manner).size == dice


@pytest.mark.rule("western.budget")
def test_a_buffalo_gun_hits_on_five_and_a_sharpshooter_moves_the_location(west):
    man, enemy = west.duel(6, "buffalo_gun")
    west.do(man, orders.Fire(enemy.id), 5, 4, *GRAZED)
    west.do(west.man(LAW, 10, 26, "sharpshooter"), orders.Fire(enemy.id), 6, 5, 5, 5, BELLY, 1)
    assert [wound.location for wound in enemy.wounds] == ["right arm", "chest"]


@pytest.mark.rule("western.gatling")
def test_a_gatlings_dice_by_range():
    ranges = (2, 2.1, 6, 6.1, 9, 9.1, 12, 12.1, 20, 40)
    assert [pools.base_dice(Weapon.GATLING, inches) for inches in ranges] == [4, 5, 5, 4, 4, 3, 3, 2, 2, 2]


@pytest.mark.rule("western.gatling", "western.shoot")
@pytest.mark.parametrize(("gun", "base"), [("gatling", 5), ("pistol", 3)])
def test_the_modifiers_apply_to_every_gun(west, gun, base):
    for who, change in [
        ({"wounds": [light("left arm")]}, -1),
        ({"wounds": [light("chest")]}, 0),
        ({"wounds": [SERIOUS]}, -2),
        ({"rank": Class.CITIZEN}, -1),
        ({"rank": Class.SHOOTIST}, 1),
        ({"rank": Class.LEGEND}, 1),
    ]:
        assert pools.pool(west.state, *west.duel(6, gun, **who), "fire").size == base + change
    man, enemy = west.duel(6, gun)
    assert pools.pool(west.state, man, enemy, "moving").size == base - 2
    enemy.down = True
    assert pools.pool(west.state, man, enemy, "fire").size == base + 1
    west.build(box("crates", 14.4, 23, 15.4, 25))
    assert pools.pool(west.state, man, enemy, "fire").size == base + 1 - 1


@pytest.mark.rule("western.gatling")
@pytest.mark.parametrize(("inches", "width"), [(9, 6), (9.1, 8), (20, 8)])
def test_the_sweep_is_wider_at_long_range(inches, width):
    _, left, *_, right = pools.swept_ground(Point(0, 24), Point(inches, 24))
    assert left.distance(right) == pytest.approx(width)


@pytest.mark.rule("western.gatling")
def test_a_gatling_cannot_aim_or_blaze_and_hits_all_on_its_ground_on_five(west):
    man, enemy = west.duel(8, "gatling")
    inside, outside = west.man(GANG, 18.2, 26.9), west.man(GANG, 18.2, 20.9)
    assert not {orders.Aim(enemy.id), orders.Blaze(enemy.id)} & set(west.offered(man))
    one_hit, two_hits = (5, 4, 4, 4), (6, 5, 4, 4)
    west.do(man, orders.Fire(enemy.id), *one_hit, *two_hits, *GRAZED * 3, *KEEPS_NERVE, *KEEPS_NERVE)
    assert [len(each.wounds) for each in (enemy, inside, outside)] == [1, 2, 0]


@pytest.mark.rule("western.jam")
@pytest.mark.parametrize(("second", "jams"), [((2, 2), False), ((1, 2), True)])
def test_a_jam_is_counted_over_the_burst_and_its_hits_stand(west, second, jams):
    man, enemy = west.duel(14, "gatling")
    west.man(GANG, 24.2, 26)
    west.do(man, orders.Fire(enemy.id), 6, 1, *second, *GRAZED, *KEEPS_NERVE, *KEEPS_NERVE)
    assert len(enemy.wounds) == 1
    assert (orders.FixGun() in west.offered(man), orders.Fire(enemy.id) in west.offered(man)) == (jams, not jams)


@pytest.mark.rule("western.jam")
def test_a_gatling_needs_reloading_only_where_ammunition_is_limited(west):
    man, enemy = west.duel(14, "gatling")
    west.do(man, orders.Fire(enemy.id), 2, 2, *KEEPS_NERVE)
    assert man.gun.is_ready
    with Rulebook({"western.jam": {"bursts": 1}}).in_force():
        west.do(man, orders.Fire(enemy.id), 2, 2, *KEEPS_NERVE)
    assert man.gun.loading == 2


@pytest.mark.rule("western.gatling-fear")
def test_the_fear_of_a_gatling(west):
    man, enemy = west.duel(14, "gatling")
    near, far = (west.man(TOWN, x, rank=Class.CITIZEN) for x in (34.9, 35.1))
    doctor = west.doctor(24, 32)
    west.herd(8)
    west.do(man, orders.Fire(enemy.id), 2, 2, *LOSES_NERVE, STAYS_CALM)
    assert [each.fate for each in (near, far, doctor, enemy)] == ["fleeing", "", "", ""]
    assert west.told(SpookCheck)
    west.draw("figure", enemy)
    assert enemy.prone and not enemy.cowed


@pytest.mark.rule("western.gatling-fear")
def test_a_frightened_man_in_cover_ducks_back(west):
    west.build(box("crates", 22.4, 23, 23.4, 25))
    man, enemy = west.duel(14, "gatling")
    west.do(man, orders.Fire(enemy.id), 2, *LOSES_NERVE)
    west.draw("figure", enemy)
    assert enemy.ducked


@pytest.mark.rule("western.fumble")
def test_a_fumble_needs_four_more_ones_than_sixes_or_by_choice_three(west):
    man, enemy = west.duel(6)
    west.do(man, orders.Blaze(enemy.id), 1, 1, 1, 1, 6, 2, *GRAZED)
    assert not west.told(events.Fumbled)
    west.do(man, orders.Reload())
    with Rulebook({"western.fumble": {"margin": 3}}).in_force():
        west.do(man, orders.Blaze(enemy.id), 1, 1, 1, 2, 2, 2, FALLS)
    assert man.down


@pytest.mark.rule("western.fumble")
def test_a_snag_misses(west):
    man, enemy = west.duel(6)
    west.do(man, orders.Blaze(enemy.id), 1, 1, 1, 1, 1, 6, SNAGS)
    assert west.told(events.Fumbled) and not enemy.wounds


@pytest.mark.rule("western.fumble")
@pytest.mark.parametrize(
    ("faces", "wounds", "in_hand", "on_ground"),
    [
        ((OWN_LEG, 2), [Wound(Severity.GRAZE, Location.LEGS)], True, 0),
        ((DROPS,), [], False, 1),
        ((BURSTS, CHEST, 4), [light("legs")], False, 0),
    ],
    ids=["own leg", "drops it", "bursts"],
)
def test_what_a_fumble_does_to_him(west, faces, wounds, in_hand, on_ground):
    man, enemy = west.duel(6)
    west.do(man, orders.Blaze(enemy.id), *FUMBLE, *faces)
    assert (man.wounds, bool(man.gun), len(west.state.dropped)) == (wounds, in_hand, on_ground)


@pytest.mark.rule("western.fumble")
def test_a_flying_gun_lands_ahead_and_fires_any_way(west):
    man, enemy = west.duel(6)
    nine_o_clock = 9
    west.do(man, orders.Blaze(enemy.id), *FUMBLE, FLIES, nine_o_clock, *ONE_HIT, *GRAZED)
    assert west.state.dropped[0].at == (12, 24) and man.wounds and not enemy.wounds


@pytest.mark.rule("western.fumble")
def test_a_percussion_cap_pistol_fires_every_round(west):
    man, enemy = west.duel(6, "cap_pistol")
    shotgun_dice, effect_on_his_arm = (6, 2, 2, 2), 5
    west.do(man, orders.Blaze(enemy.id), *FUMBLE, BURSTS, *shotgun_dice, *GRAZED, effect_on_his_arm)
    assert (len(enemy.wounds), man.wounds, man.gun.is_ready) == (1, [light("right arm")], False)


@pytest.mark.rule("western.prone")
@pytest.mark.parametrize("face", [DROPS, FLIES])
def test_a_prone_man_never_drops_his_gun(west, face):
    man, enemy = west.duel(6, prone=True)
    west.do(man, orders.Blaze(enemy.id), 1, 1, 1, 1, face)
    assert man.gun and not west.state.dropped


@pytest.mark.rule("western.dynamite")
@pytest.mark.parametrize(
    ("throw", "scatter", "lands"),
    [((1, 2, 3), (2,), (16, 24)), ((6, 6, 6), (5, 12), (20, 21))],
    ids=["falls short", "scatters to twelve o'clock"],
)
def test_dynamite_flies_scatters_and_adds_a_card(west, throw, scatter, lands):
    man, enemy = west.duel(10, sticks=1)
    west.do(man, orders.Throw(enemy.id), *throw, *scatter)
    (stick,) = west.state.sticks
    assert (stick.at, man.sticks) == (lands, 0) and Card("dynamite", stick.id) in west.cards()


@pytest.mark.rule("western.dynamite")
def test_the_blast_has_three_rings(west):
    men = [west.man(side, x) for side, x in ((LAW, 21), (GANG, 18), (GANG, 24), (LAW, 15.9))]
    west.state.sticks.append(Stick(99, Point(20, 24), men[3].id))
    inner, middle, outer = (5, 6, 4, 4, 4, 4), (4, 4, 4, 4), (5, 1)
    west.draw("dynamite", 99, *inner, *GRAZED * 2, *middle, *outer, *GRAZED)
    assert [len(man.wounds) for man in men] == [2, 0, 1, 0]
    assert Card("dynamite", 99) not in west.cards() + west.state.deck.discards


@pytest.mark.rule("western.dynamite")
def test_a_wooden_building_burns_away_six_points(west):
    west.build(box("wooden-building", 21, 20, 26, 28), box("adobe-building", 14, 20, 19, 28))
    west.onlookers()
    west.state.sticks.append(Stick(99, Point(20, 24), 1))
    west.draw("dynamite", 99)
    left = []
    for face in (1, 2, 4, 5, 6):
        west.draw("joker", 0, face)
        left += [event.left for event in west.told(events.Damaged)]
    assert left == [6, 5, 4, 2, 0] and west.state.wrecked == (0,)


def test_a_sweep_warns_of_the_gunners_own_citizens_whom_it_would_rout(west):
    gunner, target = west.duel(8, "gatling")
    near, _far = west.man(LAW, 8, 30, rank=Class.CITIZEN), west.man(LAW, 8, 40, rank=Class.CITIZEN)
    west.draw("figure", gunner)
    hint = labels.label(west.state, Option(orders.Fire(target.id), 0.5)).hint
    assert hint.endswith(f"scares off your own {near.label}")
