import pytest

from rules.core.decisions import Answer
from rules.core.dice import scripted
from rules.core.geometry import Point, rectangle
from rules.core.play import Play
from rules.core.terrain import Feature
from rules.reaction.activation import Activate, roll_activation
from rules.reaction.advance import advance
from rules.reaction.arrest import round_up
from rules.reaction.command import Command
from rules.reaction.events import Activated, Fired
from rules.reaction.figures import Exit, Kind, Status, leader_of
from rules.reaction.melee import charge, melee, melee_odds
from rules.reaction.orders import Arrest, Carry, Leave, Surrender, go_to, take_cover
from rules.reaction.recovery import recover
from rules.reaction.sight import groups, in_cover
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

FOUR_SUCCESSES, NO_SUCCESSES = [1] * 4, [6] * 4
CHARGES_HOME = [*NO_HITS, *PASS_2, *FOUR_SUCCESSES, *NO_SUCCESSES, PUTS_OUT]
"""The charger is missed, keeps his nerve, and wins the melee."""


def activate(fight, die, dice=()):
    rolling(fight, dice, Activate("gang", die).run)
    return [step.members for step in reversed(fight.steps.items)]


@pytest.mark.rule("reaction.activation")
@pytest.mark.parametrize(
    ("dice", "order"),
    [([3, 3, 6], ()), ([2, 5, 4], ("police", "dead", "gang")), ([4, 1, 4], ("gang", "dead", "police"))],
)
def test_the_higher_die_goes_first_and_doubles_stop_everyone(dice, order):
    (rolled,) = told(rolling(arena(), dice, roll_activation, ["gang", "police", "dead"]), Activated)
    assert (rolled.order, rolled.total) == (order, dice[0] + dice[1])


@pytest.mark.rule("reaction.activation", "reaction.groups")
def test_a_group_acts_on_its_leaders_rep():
    fight = arena()
    boss, punk, _stray = crook(fight, rep=5), crook(fight, 13, rep=2), crook(fight, 20, rep=4)
    assert activate(fight, 5) == [(boss.id, punk.id)]


@pytest.mark.rule("reaction.groups")
def test_groups_chain_but_not_through_walls_and_a_star_leads():
    fight = arena(WALL)
    chain = [crook(fight, 2, 14, rep=5), crook(fight, 6, 14, star=True), crook(fight, 10, 14)]
    walled = crook(fight, 6, 16)
    assert groups(fight, fight.figures) == [chain, [walled]]
    assert leader_of(chain) is chain[1]


@pytest.mark.rule("reaction.statuses")
def test_the_stunned_lose_one_activation_and_the_ducked_none():
    fight = arena()
    stunned, ducked = crook(fight, status=Status.STUNNED), crook(fight, 12, status=Status.DUCKED)
    assert activate(fight, 1) == [(ducked.id,)]
    assert stunned.is_ready


@pytest.mark.rule("reaction.statuses")
def test_a_retiring_figure_runs_off_the_table():
    fight = arena()
    lefty = crook(fight, status=Status.RETIRING)
    activate(fight, 6)
    assert lefty.exit is Exit.RAN


@pytest.mark.rule("reaction.tests")
@pytest.mark.parametrize(
    ("dice", "status"), [(PASS_2, Status.READY), (PASS_1, Status.HUNKERED), (PASS_0, Status.RETIRING)]
)
def test_rally(dice, status):
    fight = arena()
    lefty = crook(fight, 18, 18, status=Status.HUNKERED)
    activate(fight, 1, dice)
    assert lefty.status is status


@pytest.mark.rule("reaction.tests")
def test_nobody_rallies_alone_under_the_enemys_eye():
    fight = arena()
    crook(fight, status=Status.HUNKERED), cop(fight)
    assert activate(fight, 1) == []


@pytest.mark.rule("reaction.move")
@pytest.mark.parametrize(
    ("traits", "dice", "inches"),
    [({}, [], 8), ({}, [4, 4], 16), ({}, [4, 5], 12), ({}, [5, 5], 8), ({"prone": True}, [], 4)],
)
def test_how_far_a_move_goes(traits, dice, inches):
    fight = arena()
    lefty = crook(fight, **traits)
    rolling(fight, dice, advance, [(lefty, Point(34, 10))], fast=bool(dice))
    assert lefty.at == Point(10 + inches, 10)


@pytest.mark.rule("reaction.move")
@pytest.mark.parametrize(
    ("terrain", "inches"),
    [(Feature("woods", rectangle(0, 0, 36, 36)), 4), (Feature("door", (Point(12, 0), Point(12, 36)), 0.4), 6)],
)
def test_woods_halve_a_move_and_a_door_costs_two_inches(terrain, inches):
    fight = arena(terrain)
    lefty = crook(fight)
    rolling(fight, [], advance, [(lefty, Point(34, 10))], fast=False)
    assert lefty.at == Point(10 + inches, 10)


@pytest.mark.rule("reaction.move")
def test_a_casualty_halves_the_move_and_leaves_with_his_bearer():
    fight = arena()
    lefty, bugs = crook(fight, 7, 18), crook(fight, 6, 18, status=Status.OUT)
    rolling(fight, [], Carry(bugs.id).carry_out, [lefty])
    rolling(fight, PASS_0, Leave().carry_out, [lefty])
    assert lefty.at == bugs.at
    assert lefty.at.x == pytest.approx(3, abs=0.1)
    rolling(fight, [], Leave().carry_out, [lefty])
    assert lefty.exit is bugs.exit is Exit.LEFT


@pytest.mark.rule("reaction.tests")
@pytest.mark.parametrize(
    ("kind", "dice", "needed"),
    [(Kind.GANGER, PASS_2, [8]), (Kind.LAWMAN, PASS_1, [8]), (Kind.GANGER, PASS_1, [10]), (Kind.LAWMAN, PASS_0, [])],
)
def test_coming_into_sight(kind, dice, needed):
    fight = arena(WALL)
    lefty = crook(fight, 11, 13)
    cop(fight, 13, 22, kind=kind)
    events = rolling(fight, dice + [*ONE_HIT, PUTS_OUT] * len(needed), advance, [(lefty, Point(18, 13))])
    assert [shot.needed for shot in told(events, Fired)] == needed
    assert (lefty.at == Point(18, 13)) is not bool(needed)


@pytest.mark.rule("reaction.tests")
@pytest.mark.parametrize("inches", [0.1, 0.9, 2, 7])
def test_moving_in_plain_view_causes_no_test(inches):
    fight = arena()
    lefty, _ = crook(fight), cop(fight)
    assert not told(rolling(fight, [], advance, [(lefty, goal := lefty.at.step(90, inches))]), Fired)
    assert lefty.at == goal


@pytest.mark.rule("reaction.melee", "reaction.dice")
@pytest.mark.parametrize(
    ("winner", "dice", "status"),
    [
        (crook, [KILLS], Status.DEAD),
        (cop, [KILLS], Status.OUT),
        (crook, [PUTS_OUT], Status.OUT),
        (crook, [KNOCKS_DOWN, *PASS_2], Status.STUNNED),
    ],
)
def test_melee_won_by_two(winner, dice, status):
    fight = arena()
    one, other = winner(fight, melee=1), (cop if winner is crook else crook)(fight)
    three_successes, one_success = [1, 2, 3, 4, 5], [3, 4, 5, 6]
    rolling(fight, [*three_successes, *one_success, *dice], melee, one, other)
    assert other.status is status


@pytest.mark.rule("reaction.melee")
def test_a_level_melee_stays_locked_and_is_fought_again():
    fight = arena()
    lefty, doyle = crook(fight, rep=1), cop(fight, y=11, rep=1)
    assert melee_odds(fight, lefty, doyle) == 1 / 4
    success, failure = 1, 6
    rolling(fight, [success, success], melee, lefty, doyle)
    assert activate(fight, 1, [success, failure, KILLS]) == []
    assert doyle.status is Status.DEAD


@pytest.mark.rule("reaction.tests", "reaction.melee")
@pytest.mark.parametrize(
    ("dice", "shots", "status"),
    [
        pytest.param(PASS_0, [], Status.READY, id="the charger hangs back"),
        pytest.param([*PASS_1, *ONE_HIT, PUTS_OUT], [("Lefty", 10)], Status.OUT, id="the charger snap fires instead"),
        pytest.param([*PASS_2, *PASS_0], [], Status.RETIRING, id="the target runs"),
        pytest.param([*PASS_2, *PASS_2, *CHARGES_HOME], [("Doyle", 9)], Status.OUT, id="the target fires"),
        pytest.param([*PASS_2, *PASS_1, *CHARGES_HOME], [("Doyle", 10)], Status.OUT, id="the target snap fires"),
    ],
)
def test_the_charge_tests(dice, shots, status):
    fight = arena()
    lefty, doyle = crook(fight, 18, 12), cop(fight, 18, 18)
    events = rolling(fight, dice, charge, [lefty], doyle)
    assert [(shot.shooter, shot.needed) for shot in told(events, Fired)] == shots
    assert doyle.status is status


@pytest.mark.rule("reaction.arrest")
@pytest.mark.parametrize("status", list(Status))
def test_only_the_helpless_can_be_arrested(status):
    fight = arena()
    lefty, doyle = crook(fight, y=16, status=status), cop(fight)
    offered = Arrest(lefty.id) in [option.order for option in Command("police", (doyle.id,)).options(fight)]
    assert offered is (status in (Status.STUNNED, Status.OUT, Status.HUNKERED, Status.SURRENDERED))
    rolling(fight, [], Arrest(lefty.id).carry_out, [doyle])
    assert lefty.captive is offered


@pytest.mark.rule("reaction.arrest")
def test_those_left_on_a_lost_table_are_taken():
    fight = arena()
    quitter, _hurt, _dead = crook(fight), crook(fight, status=Status.OUT), crook(fight, status=Status.DEAD)
    rolling(fight, [], Surrender().carry_out, [quitter])
    rolling(fight, [], round_up, "gang")
    assert [figure.captive for figure in fight.figures] == [True, True, False]


@pytest.mark.rule("reaction.recovery")
@pytest.mark.parametrize(
    ("dice", "hurt", "ran"), [([4, 4], "back", "back"), ([4, 5], "back", "gone"), ([5, 5], "dead", "gone")]
)
def test_recovery(dice, hurt, ran):
    fight = arena()
    assert recover(Play(fight, scripted(*dice)), crook(fight, status=Status.OUT, exit=Exit.LEFT)) == hurt
    assert recover(Play(fight, scripted(*dice)), crook(fight, exit=Exit.RAN)) == ran
    assert recover(Play(fight, scripted()), crook(fight, star=True, status=Status.OUT)) == "back"


def test_taking_cover_finds_a_place_to_shoot_from():
    fight = arena(COUNTER)
    lefty, doyle = crook(fight, y=8), cop(fight, y=30)
    rolling(fight, [], take_cover, [lefty])
    assert in_cover(fight, lefty, doyle.at)


def test_an_order_carries_on_until_something_happens():
    fight = arena()
    lefty = crook(fight, 1, 1)
    rolling(fight, PASS_0, go_to, [lefty], Point(35, 1))
    step = Command("gang", (lefty.id,))
    assert [option.key for option in step.options(fight)] == ["proceed"]
    fight.stir()
    assert {"proceed", "hold"} <= {option.key for option in step.options(fight)}


@pytest.mark.rule("reaction.groups")
def test_splitting_up_gives_one_man_his_own_order():
    fight = arena()
    crew = [crook(fight, x) for x in (8, 10, 12)]
    play = Play(fight, scripted())
    play.then(Command("gang", tuple(figure.id for figure in crew)))
    play.answer(Answer("split-up"))
    play.answer(Answer("detach:1"))
    play.answer(Answer("go-to-square", Point(10, 16)))
    assert crew[1].at == Point(10, 16)
    assert fight.step.members == (0, 2)
