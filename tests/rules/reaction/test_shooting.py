from itertools import product

import pytest

from rules.core.geometry import Point, rectangle
from rules.core.terrain import Feature
from rules.reaction.aiming import Aim, difficulty, is_outgunned, odds, targets_of
from rules.reaction.events import Fired, Reloaded
from rules.reaction.figures import Exit, Kind, Status, Vehicle
from rules.reaction.shooting import exchange
from rules.reaction.weapons import WEAPONS
from tests.rules.reaction.arena import (
    COUNTER,
    KILLS,
    KNOCKS_DOWN,
    NO_HITS,
    ONE_HIT,
    PASS_0,
    PASS_1,
    PASS_2,
    PUTS_OUT,
    WALL,
    arena,
    cop,
    crook,
    rolling,
    told,
)


@pytest.mark.rule("gangsters.weapons")
def test_the_printed_weapons():
    assert {name: (gun.range, gun.targets, gun.impact) for name, gun in WEAPONS().items()} == {
        "pistol": (12, 2, 1),
        "BA pistol": (12, 2, 2),
        "shotgun": (12, 3, 2),
        "bolt-action rifle": (48, 1, 3),
        "semi-automatic rifle": (48, 2, 3),
        "Tommy gun": (24, 3, 3),
        "BAR": (48, 3, 4),
    }


@pytest.mark.rule("reaction.shoot")
@pytest.mark.parametrize(
    ("shooter", "target", "snap", "place", "needed"),
    [
        ({}, {}, False, 0, 8),
        ({"fast": True}, {}, False, 0, 9),
        ({}, {"prone": True}, False, 0, 9),
        ({}, {"fast": True}, False, 0, 9),
        ({}, {"charging": True}, False, 0, 9),
        ({}, {}, False, 1, 9),
        ({}, {}, False, 2, 10),
        ({}, {}, True, 0, 10),
        ({}, {"shield": True}, False, 0, 10),
        ({"second": "pistol"}, {}, False, 0, 10),
    ],
)
def test_the_total_that_hits(shooter, target, snap, place, needed):
    fight = arena()
    assert difficulty(fight, Aim(crook(fight, **shooter), cop(fight, **target), snap), place)[0] == needed


@pytest.mark.rule("reaction.shoot")
def test_the_highest_dice_go_to_the_first_target():
    fight = arena()
    lefty, first, second = crook(fight, weapon="Tommy gun"), cop(fight), cop(fight, 12, name="Kane")
    cop(fight, 20, name="Far")
    three_hits, damage_at_impact_3 = [5, 6, 5], [2, 2, 3]
    events = rolling(fight, [*three_hits, *damage_at_impact_3], exchange, [Aim(lefty, first)])
    assert [(shot.target, shot.faces, shot.hits) for shot in told(events, Fired)] == [
        ("Doyle", (6, 5), 2),
        ("Kane", (5,), 1),
    ]
    assert first.status is second.status is Status.OUT


@pytest.mark.rule("reaction.shoot")
def test_a_shotgun_rolls_six_and_keeps_three():
    fight = arena()
    six_dice = [4, 2, 5, 6, 4, 3]
    events = rolling(fight, [*six_dice, *[PUTS_OUT] * 3], exchange, [Aim(crook(fight, weapon="shotgun"), cop(fight))])
    assert told(events, Fired)[0].faces == (6, 5, 4)


@pytest.mark.rule("reaction.shoot")
def test_a_poor_shot_rolls_a_six_again():
    fight = arena(COUNTER)
    punk, doyle = crook(fight, rep=3), cop(fight, y=15.6)
    a_six, again_within_his_rep = [6, 2], 3
    rolling(fight, [*a_six, again_within_his_rep, PUTS_OUT], exchange, [Aim(punk, doyle)])
    assert doyle.status is Status.OUT


@pytest.mark.rule("reaction.shoot")
@pytest.mark.parametrize(("rep", "shield"), [(5, False), (4, True), (3, True), (2, False)])
def test_odds_match_a_count_of_every_roll(rep, shield):
    fight, needed = arena(), 10 if shield else 8
    rolls = list(product(range(1, 7), repeat=4))
    hits = sum(
        any(die + rep >= needed or (die == 6 and again <= rep <= 3) for die, again in (roll[:2], roll[2:]))
        for roll in rolls
    )
    assert odds(fight, [Aim(crook(fight, rep=rep), cop(fight, shield=shield))]) == pytest.approx(hits / len(rolls))


@pytest.mark.rule("reaction.ammo")
def test_two_ones_empty_the_gun_after_they_count_and_the_next_shot_reloads():
    fight = arena()
    lefty, doyle, kane = crook(fight, weapon="Tommy gun"), cop(fight), cop(fight, 25)
    two_ones_and_a_hit = [1, 1, 6]
    rolling(fight, [*two_ones_and_a_hit, PUTS_OUT], exchange, [Aim(lefty, doyle)])
    assert doyle.status is Status.OUT
    assert lefty.empty
    assert told(rolling(fight, [], exchange, [Aim(lefty, kane)]), Reloaded)
    assert not lefty.empty


@pytest.mark.rule("reaction.tests")
def test_return_fire_goes_back_and_forth_until_someone_is_hit():
    fight = arena()
    lefty, doyle = crook(fight), cop(fight)
    misses, returns_fire, snaps, hits_at_10 = [2, 3], [1, 4], [1, 5], [6, 5]
    events = rolling(
        fight, [*misses, *returns_fire, *misses, *snaps, *hits_at_10, PUTS_OUT], exchange, [Aim(lefty, doyle)]
    )
    assert [(shot.shooter, shot.hits) for shot in told(events, Fired)] == [("Lefty", 0), ("Doyle", 0), ("Lefty", 1)]


@pytest.mark.rule("reaction.tests", "reaction.statuses")
def test_failing_received_fire_means_hunkering_in_cover_and_running_in_the_open():
    fight = arena(COUNTER)
    lefty, covered, exposed = crook(fight), cop(fight, y=15.6), cop(fight, 20, 10)
    rolling(fight, [*NO_HITS, *PASS_0], exchange, [Aim(lefty, covered)])
    rolling(fight, [*NO_HITS, *PASS_0], exchange, [Aim(lefty, exposed)])
    assert (covered.status, exposed.status) == (Status.HUNKERED, Status.RETIRING)
    assert exposed.at.distance(lefty.at) > 12


@pytest.mark.rule("reaction.tests", "reaction.statuses")
def test_a_civilian_who_passes_one_ducks_behind_cover_or_goes_prone():
    fight = arena(COUNTER)
    lefty, near, far = crook(fight), cop(fight, y=18, kind=Kind.CIVILIAN), cop(fight, 20, 4, kind=Kind.CIVILIAN)
    for target in (near, far):
        rolling(fight, [*NO_HITS, *PASS_1], exchange, [Aim(lefty, target)])
    assert near.status is far.status is Status.DUCKED
    assert (near.prone, far.prone) == (False, True)
    assert targets_of(fight, lefty) == [far]


@pytest.mark.rule("gangsters.outgunned")
@pytest.mark.parametrize(
    ("theirs", "mine", "inches", "expected"),
    [
        ("Tommy gun", {}, 10, True),
        ("Tommy gun", {"weapon": "shotgun"}, 10, False),
        ("BAR", {"weapon": "Tommy gun"}, 10, True),
        ("bolt-action rifle", {}, 10, False),
        ("bolt-action rifle", {}, 13, True),
        ("pistol", {"empty": True}, 10, True),
        ("BAR", {"star": True}, 10, False),
        ("BAR", {"charging": True}, 10, False),
        ("BAR", {"fetching": True}, 10, False),
    ],
)
def test_who_is_outgunned(theirs, mine, inches, expected):
    fight = arena()
    assert is_outgunned(fight, cop(fight, y=10 + inches, **mine), crook(fight, weapon=theirs)) is expected


@pytest.mark.rule("gangsters.outgunned", "reaction.tests")
@pytest.mark.parametrize("weapon", ["BA pistol", ""])
def test_the_outgunned_and_the_unarmed_duck_instead_of_firing(weapon):
    fight = arena()
    doyle = cop(fight, weapon=weapon)
    three_misses = [2, 2, 2]
    rolling(fight, [*three_misses, *PASS_2], exchange, [Aim(crook(fight, weapon="Tommy gun"), doyle)])
    assert doyle.status is Status.DUCKED


@pytest.mark.rule("reaction.damage")
@pytest.mark.parametrize(
    ("dice", "armour", "status"),
    [
        ([KILLS], False, Status.DEAD),
        ([PUTS_OUT], True, Status.OUT),
        ([KNOCKS_DOWN, 4, 4], False, Status.STUNNED),
        ([KNOCKS_DOWN, 4, 5], False, Status.OUT),
        ([KNOCKS_DOWN, 5, 5], False, Status.DEAD),
        ([KNOCKS_DOWN, 4, 5], True, Status.STUNNED),
        ([KNOCKS_DOWN, 5, 5], True, Status.OUT),
    ],
)
def test_damage(dice, armour, status):
    fight = arena()
    lefty, doyle = crook(fight), cop(fight, armour=armour)
    rolling(fight, [*ONE_HIT, *dice], exchange, [Aim(lefty, doyle)])
    assert doyle.status is status
    harms = [(harm.by, harm.result) for harm in fight.harms]
    assert harms == ([] if status is Status.STUNNED else [(lefty.id, status)])


@pytest.mark.rule("reaction.stars")
@pytest.mark.parametrize(
    ("attacker", "star", "stance", "after"),
    [
        (4, 5, "cheat", (Status.OUT, None, 5)),
        (5, 5, "cheat", (Status.READY, Exit.CHEATED, 4)),
        (5, 5, "accept", (Status.DEAD, None, 5)),
        (5, 2, "cheat", (Status.DEAD, None, 2)),
    ],
)
def test_a_killing_shot_at_a_star(attacker, star, stance, after):
    fight = arena()
    fight.stances = {"gang": {"cheat-death": stance}}
    lefty = crook(fight, rep=star, star=True)
    rolling(fight, [*ONE_HIT, KILLS], exchange, [Aim(cop(fight, rep=attacker), lefty)])
    assert (lefty.status, lefty.exit, lefty.rep) == after


@pytest.mark.rule("reaction.stars")
@pytest.mark.parametrize(
    ("stance", "dice", "status"),
    [
        ("stand-and-fight", [*ONE_HIT, PUTS_OUT], Status.READY),
        ("take-cover", [], Status.DUCKED),
        ("run", [], Status.RETIRING),
        ("roll", PASS_0, Status.RETIRING),
    ],
)
def test_a_star_under_fire_follows_his_standing_order(stance, dice, status):
    fight = arena()
    fight.stances = {"gang": {"under-fire": stance}}
    lefty = crook(fight, 15, 15, star=True)
    rolling(fight, [*NO_HITS, *dice], exchange, [Aim(cop(fight), lefty)])
    assert lefty.status is status


@pytest.mark.rule("reaction.tests", "reaction.dice")
def test_man_down_is_one_roll_that_each_reads_against_his_own_rep():
    fight = arena()
    falls, steady, leans = cop(fight, rep=3), cop(fight, 13.5, rep=5), cop(fight, 13.2, 22, rep=4)
    alone, fails = cop(fight, 6.5, rep=4), cop(fight, 6.6, 22, rep=3)
    each_groups_test = [4, 5]
    rolling(fight, [*ONE_HIT, PUTS_OUT, *each_groups_test * 2], exchange, [Aim(crook(fight), falls)])
    assert [one.status for one in (steady, leans, alone, fails)] == [Status.READY] * 2 + [Status.DUCKED] * 2


@pytest.mark.rule("reaction.tests")
@pytest.mark.parametrize(
    ("dice", "status"), [(PASS_2, Status.READY), (PASS_1, Status.DUCKED), (PASS_0, Status.RETIRING)]
)
def test_leader_lost(dice, status):
    fight = arena()
    leader, follower = cop(fight, rep=5), cop(fight, 13.5)
    rolling(fight, [*ONE_HIT, PUTS_OUT, *dice], exchange, [Aim(crook(fight), leader)])
    assert follower.status is status


@pytest.mark.rule("reaction.sight")
def test_walls_and_deep_woods_hide_while_edges_and_cars_only_cover():
    fight = arena(WALL, Feature("woods", rectangle(20, 0, 36, 12)))
    lefty = crook(fight, weapon="BAR")
    fight.park(Vehicle(name="sedan", at=Point(10, 4), bearing=90))
    _walled, _deep, edge, by_car = cop(fight), cop(fight, 25, 6), cop(fight, 20.5, 10), cop(fight, 10, 2.3)
    assert targets_of(fight, lefty) == [by_car, edge]
    assert [difficulty(fight, Aim(lefty, target))[1] for target in (edge, by_car)] == [("in cover",)] * 2
    fight.sight_limit = 9
    assert targets_of(fight, lefty) == [by_car]
