"""The officers: their kit, their orders, and what goes on their record."""

import pytest

from rules.core.decisions import Answer
from rules.core.dice import scripted, seeded
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.damage import knock_down, note_attack, put_out
from rules.reaction.events import Activated, Brawled
from rules.reaction.figures import Figure, Harm, Status
from rules.reaction.movement import allowance, fast_moves
from rules.reaction.orders import Shoot
from rules.reaction.sight import in_cover
from rules.riot import career, events, orders, verdict
from rules.riot.briefing import Deploy, IssueGas, LineAtSquare, Post, Wear
from rules.riot.career import Officer
from rules.riot.command import ActivatePolice, Direct
from rules.riot.game import RiotGame
from rules.riot.gas import best_spot, caught, fire_gas
from rules.riot.march import ActivateMob
from rules.riot.police import wear
from rules.riot.sides import LOCALS, MOB, POLICE
from rules.riot.state import FORCE, Gear
from rules.riot.turns import BeginRiot
from rules.riot.values import Mood
from tests.rules.reaction.arena import rolling, told
from tests.rules.riot.avenue import (
    DOWN_THE_STREET,
    PLAIN_RIOTER,
    SEAT,
    doing,
    front_of,
    member,
    night,
    officer,
    riot_of,
)
from views.narration import narrate
from views.presenter import presenters

GAME = RiotGame.named("riot")
HALTS, ADVANCES = [1, 6], [1, 1]
"""A Defiant mob's roll to move."""


def briefed(**options):
    play = GAME.set_up(GAME.bots_only(options), scripted())
    play.advance()
    return play


def lines_of(happened):
    return [narrate(event) for event in presenters()["riot"].summarise(happened)]


def ordering(riot, order, faces=()):
    """Give an order to every officer, if it is on offer."""
    step = Direct(SEAT, tuple(one.id for one in riot.fighters(POLICE)))
    assert type(order) in [type(option.order) for option in step.options(riot)]
    return rolling(riot, faces, step.resolve, order)


@pytest.mark.rule("riot.police")
def test_six_officers_come_in_three_cruisers():
    riot = briefed().state
    assert [(one.star, one.rep) for one in riot.figures[1:]] == [(False, rep) for rep in (4, 4, 3, 4, 3)]
    assert riot.figures[0].star
    assert {one.weapon for one in riot.figures} == {"BA pistol"}
    assert len(riot.vehicles) == len(riot.shotguns) == 3


@pytest.mark.rule("riot.police")
@pytest.mark.parametrize(("face", "rounds"), [(2, 2), (3, 3), (6, 4)])
def test_one_officer_has_1_and_half_a_d6_rounds_of_gas(face, rounds):
    play = briefed()
    play.answer(Answer(IssueGas(3).key))
    rolling(play.state, [face, DOWN_THE_STREET, *PLAIN_RIOTER * 20], BeginRiot().run)
    assert (play.state.gunner, play.state.rounds) == (3, rounds)


@pytest.mark.rule("riot.police")
def test_each_cruiser_gives_up_one_shotgun():
    riot = briefed().state
    for cop, car in zip(riot.figures[2:], riot.vehicles, strict=False):
        cop.at = car.at.step(180, 2.5)
    for _ in range(3):
        ordering(riot, orders.FetchShotgun())
    assert sum(one.weapon == "shotgun" for one in riot.figures) == 3
    assert orders.FetchShotgun().officer_for(riot, riot.figures) is None


@pytest.mark.rule("riot.police")
def test_an_officer_whose_gun_is_empty_draws_his_backup():
    cop = officer(riot := riot_of(9, rioting=True), empty=True)
    ordering(riot, orders.DrawBackup())
    assert (cop.weapon, cop.empty) == ("pistol", False)
    ordering(riot, orders.HoldLine())
    assert (cop.weapon, cop.empty) == ("BA pistol", False)


def test_three_players_take_a_cruiser_each():
    assert [one.seat[-1] for one in briefed(players=3).state.figures] == list("112233")


@pytest.mark.rule("riot.table")
def test_the_police_set_up_anywhere_in_the_open():
    play = briefed()
    play.answer(Answer(Post(officer=2).key, Point(3, 15)))
    assert play.state.figure(2).at == (3, 15)
    with pytest.raises(Illegal, match="C3 is inside a building"):
        play.answer(Answer(Post(officer=2).key, Point(5, 5)))


@pytest.mark.rule("riot.table")
def test_an_officer_who_is_placed_on_a_cruiser_is_told_where_he_stands_instead():
    play = briefed()
    cop, cruiser = play.state.figure(2), play.state.vehicles[0].at
    play.answer(Answer(Post(cop.id).key, cruiser))
    assert lines_of(play.events)[-1] == f"{cruiser.square} is taken, so {cop.name} goes to {cop.at.square} instead."


@pytest.mark.rule("riot.table")
def test_a_line_that_does_not_fit_is_told_where_it_forms_instead():
    play = briefed()
    play.answer(Answer(LineAtSquare().key, Point(1, 15)))
    assert lines_of(play.events)[-1].startswith("There is no room at A8, so the line goes to ")
    play.answer(Answer(LineAtSquare().key, Point(19, 15)))
    assert lines_of(play.events)[-1].endswith("line up at J8.")


@pytest.mark.rule("riot.gear")
@pytest.mark.parametrize(
    ("shields", "batons", "impact"), [(False, False, 0), (True, False, 1), (False, True, 2), (True, True, 3)]
)
def test_shields_and_batons(shields, batons, impact):
    play = briefed()
    play.answer(Answer(Wear(shields, batons, armour=False).key))
    riot, cop = play.state, play.state.figure(1)
    assert riot.melee_dice(cop) == 4 + impact
    assert in_cover(riot, cop, Point(18, 5)) == shields
    moves = [allowance(riot, cop), *fast_moves(Play(riot, scripted(1, 1)), [cop])]
    assert moves == ([6, 12] if shields else [8, 16])


@pytest.mark.rule("riot.gear")
@pytest.mark.parametrize(("armour", "status"), [(False, Status.OUT), (True, Status.STUNNED)])
def test_armour_softens_being_knocked_down(armour, status):
    wear(cop := officer(riot := riot_of(9)), Gear(armour=armour))
    rolling(riot, [1, 6], knock_down, cop)
    assert cop.status is status


@pytest.mark.rule("riot.tear-gas")
def test_gas_drives_everyone_in_its_circle_8_inches_away_and_starts_the_riot():
    riot = riot_of(0)
    inside, outside = member(riot, 18, 9.1), member(riot, 22.1, 13)
    gunner, friend = officer(riot, y=30), officer(riot, 18, 16.9)
    riot.gunner, riot.rounds = gunner.id, 2
    ordering(riot, orders.GasSquare(at=Point(18, 13)))
    assert [inside.at, friend.at, outside.at] == [(18, 1.1), (18, 8.9), (22.1, 13)]
    assert all(one.is_ready for one in riot.figures)
    assert (riot.rounds, riot.mob.started_by, riot.pressure().gassed) == (1, POLICE, True)
    assert riot.step is None


@pytest.mark.rule("riot.tear-gas")
def test_gas_uses_up_exactly_one_activation():
    gunner = officer(riot := riot_of(9, front=16), y=30)
    rolling(riot, [], fire_gas, gunner, Point(18, 14))
    assert told(rolling(riot, [], doing(ActivateMob(MOB, 1))), events.Choked)
    assert told(rolling(riot, HALTS, doing(ActivateMob(MOB, 1))), events.MobStirred)


@pytest.mark.rule("riot.tear-gas")
@pytest.mark.parametrize(("spot", "why"), [(Point(18, 5.9), 'reaches 24"'), (Point(3, 21), "cannot see")])
def test_gas_needs_a_spot_in_sight_within_24_inches(spot, why):
    gunner = officer(riot := riot_of(9), y=30) if spot.x == 18 else officer(riot := riot_of(9), 12, 34)
    with pytest.raises(Illegal, match=why):
        rolling(riot, [], fire_gas, gunner, spot)


def test_the_suggested_spot_catches_a_whole_formation_and_no_officer():
    gunner = officer(riot := riot_of(20))
    assert caught(riot, best_spot(riot, gunner)) == riot.fighters(MOB)
    gunner.at = Point(18, front_of(riot) + 1.3)
    assert {one.side for one in caught(riot, best_spot(riot, gunner))} == {MOB}


def test_a_baton_charge_tests_once_for_the_group_and_kills_nobody():
    riot = riot_of(9, front=18)
    officer(riot, 17), officer(riot, 19)
    willing, four_successes, no_successes, killing_blow = [4, 4], [1] * 4, [6] * 4, 1
    beaten = [*four_successes, *no_successes, killing_blow]
    happened = ordering(riot, orders.BatonCharge(), [*willing, *beaten * 2])
    assert len({fight.names[1] for fight in told(happened, Brawled)}) == 2
    assert [harm.result for harm in riot.harms] == [Status.OUT] * 2
    lines = lines_of(happened)
    assert lines[0].startswith("Doyle 1 and Doyle 2 move to charge. Hand to hand, 2 fights: Rioter")
    assert lines[0].endswith("are out of the fight.")


def hint_of(riot, order):
    riot.steps.items[:] = [step := Direct(SEAT, tuple(one.id for one in riot.fighters(POLICE)))]
    (option,) = [option for option in step.options(riot) if option.order == order]
    return presenters()["riot"].label(riot, option).hint


@pytest.mark.rule("reaction.tests")
def test_a_baton_charge_that_nobody_dares_is_reported():
    officer(riot := riot_of(9, front=18))
    one_pass = [1, 6]
    assert hint_of(riot, orders.BatonCharge()).endswith("They kill nobody. Striking first costs merit")
    assert lines_of(ordering(riot, orders.BatonCharge(), one_pass))[0].endswith("Doyle 1 hangs back.")


@pytest.mark.rule("reaction.tests")
def test_a_baton_charge_at_a_gunman_warns_that_it_may_become_gunfire():
    riot = riot_of(9, front=8, rioting=True)
    member(riot, 18, 18, weapon="pistol"), member(riot, 18, 16), officer(riot)
    one_pass, two_misses = [1, 6], [2, 2]
    assert hint_of(riot, orders.BatonCharge()).endswith("The timid may shoot instead, and kill")
    assert lines_of(ordering(riot, orders.BatonCharge(), one_pass + two_misses))[0].endswith("Doyle 1 snap fires.")


@pytest.mark.rule("riot.force")
@pytest.mark.parametrize(("weapon", "hint"), [("missile", ""), ("pistol", "They may open fire")])
def test_an_advance_warns_if_the_officers_will_shoot_as_they_go(weapon, hint):
    officer(riot := riot_of(9, rioting=True))
    riot.figures[0].weapon = weapon
    assert hint_of(riot, orders.Advance()) == hint


@pytest.mark.rule("reaction.shoot")
def test_a_shot_into_the_mob_names_whom_else_it_may_hit():
    riot = riot_of(0, rioting=True)
    aimed_at, _, _ = member(riot, 18, 16), member(riot, 19.2, 16), member(riot, 18, 6)
    officer(riot)
    assert hint_of(riot, Shoot(aimed_at.id)).endswith("to hit; may also hit Rioter 2")
    assert hint_of(riot, Shoot()).endswith("may also hit Rioter 2. It may kill and draws zombies")


@pytest.mark.rule("riot.members")
def test_only_a_protester_on_his_own_is_arrested_without_a_fight():
    riot = riot_of(9, front=17)
    riot.figures[0].title = "Protester"
    alone, _ = member(riot, 12, 23, title="Protester"), member(riot, 24, 23)
    officer(riot, 17), officer(riot, 19)
    ordering(riot, orders.MakeArrests())
    assert [one for one in riot.figures if one.captive] == [alone]


@pytest.mark.rule("riot.table")
def test_the_police_answer_the_mobs_arrival_before_any_activation_roll():
    for seed in range(5):
        play = GAME.set_up(GAME.bots_only({}), seeded(seed))
        decision = play.answer(Answer(Deploy().key))
        assert (play.state.turn, len(play.state.step.members)) == (1, 6)
        assert not told(play.events, Activated)
        assert GAME.suggest(play.state, decision).key == orders.StandFast().key


@pytest.mark.rule("riot.record")
def test_a_mob_that_ignores_the_order_to_disperse_may_be_gassed_at_no_cost_in_merit():
    cop = officer(riot := riot_of(9), y=30)
    ordering(riot, orders.StandFast())
    rolling(riot, HALTS, doing(ActivateMob(MOB, 1)))
    assert (riot.mob.warned, cop.plan) == (True, "")
    assert merit(verdict.BROKEN, 0, POLICE, warned=True) == 10


@pytest.mark.parametrize(("gunman", "is_asked"), [(False, False), (True, True)])
def test_after_gas_the_rest_are_asked_only_if_there_is_something_to_do(gunman, is_asked):
    riot = riot_of(9)
    riot.figures[0].weapon = "pistol" if gunman else ""
    riot.gunner, riot.rounds = officer(riot).id, 1
    officer(riot, 20)
    ordering(riot, orders.Gas())
    assert bool(riot.steps.items) is is_asked


def test_holding_before_the_riot_lasts_until_the_mob_comes_on():
    cop = officer(riot := riot_of(9), y=30)
    riot.mob.warned = True
    ordering(riot, orders.StandFast())
    rolling(riot, HALTS, doing(ActivateMob(MOB, 1)))
    rolling(riot, [], doing(ActivatePolice(POLICE, 1)))
    assert len(riot.steps.items.pop().options(riot)) == 1
    riot.mob.move = None
    rolling(riot, ADVANCES, doing(ActivateMob(MOB, 1)))
    assert cop.plan == ""


@pytest.mark.rule("riot.force")
def test_officers_shoot_unbidden_only_at_gunmen_whose_side_has_attacked():
    cop = officer(riot := riot_of(0))
    gunman, thrower = member(riot, 18, 12, weapon="pistol"), member(riot, 19, 12, weapon="missile")
    assert not riot.may_fire(cop, gunman)
    riot.attackers = [MOB]
    for stance, expected in zip(FORCE.choices, ([True, False], [False, False], [True, True]), strict=True):
        riot.stances[SEAT] = {FORCE.name: stance}
        assert [riot.may_fire(cop, one) for one in (gunman, thrower)] == expected


@pytest.mark.rule("riot.force")
@pytest.mark.parametrize(
    ("mob_began", "killing", "injury"),
    [
        (True, "Deadly force, after being attacked", "Justifiable force, after being attacked"),
        (False, "Deadly force, unprovoked", "Unprovoked force"),
    ],
)
def test_each_use_of_force_is_reported_and_recorded(mob_began, killing, injury):
    cop = officer(riot := riot_of(9, rioting=mob_began), name="Delgado", star=True)
    rolling(riot, [], note_attack, cop)
    rolling(riot, [], put_out, riot.figures[0], cop)
    rolling(riot, [6, 6], knock_down, riot.figures[1], cop)
    riot.reps[SEAT], riot.outcome = cop.rep, verdict.BLOODY
    assert presenters()["riot"].result(riot)[-2:] == [
        f"{killing}: Delgado killed Rioter 2.",
        f"{injury}: Delgado hurt Rioter 1.",
    ]
    career.settle(riot, SEAT, sheet := Officer(name="Delgado", rep=4))
    assert (sheet.injured, sheet.killed, sheet.unprovoked) == (1, 1, 0 if mob_began else 2)


@pytest.mark.rule("riot.force")
def test_the_report_and_the_history_tell_of_gas_and_of_striking_first():
    cop = officer(riot := riot_of(9), y=30, star=True)
    riot.gunner, riot.rounds = cop.id, 1
    ordering(riot, orders.Gas())
    riot.reps[SEAT], riot.outcome = cop.rep, verdict.BROKEN
    assert presenters()["riot"].result(riot)[-2:] == ["Injuries: none", "The police used tear gas."]
    (deed,) = career.settle(riot, SEAT, Officer(name="Delgado", rep=4))
    assert narrate(deed).endswith("without a death. Used tear gas and struck before it could go home.")


@pytest.mark.rule("riot.record")
def test_a_watchs_arrests_go_into_the_history():
    cop = officer(riot := night(), star=True)
    riot.add(Figure(name="Old Rosa", side=LOCALS, rep=3, at=Point(18, 20), captive=True))
    riot.reps[SEAT], riot.outcome, riot.shift.turned_back = cop.rep, verdict.HELD, 2
    (deed,) = career.settle(riot, SEAT, Officer(name="Delgado", rep=4))
    assert lines_of([deed]) == ["Stood a quarantine watch: nobody got past, 2 were turned back and 1 was arrested."]


def merit(outcome, hurt=0, started_by=MOB, mood=Mood.DEFIANT, warned=False):
    cop = officer(riot := riot_of(20), star=True)
    riot.reps[SEAT], riot.outcome, riot.mob.started_by, riot.mood = cop.rep, outcome, started_by, mood
    riot.mob.warned = warned
    riot.harms = [Harm(id, cop.id, Status.OUT, 1, started_by == MOB) for id in range(hurt)]
    career.settle(riot, SEAT, sheet := Officer(name="Delgado", rep=4))
    return sheet.merit


def test_the_roughest_win_without_deaths_outranks_any_win_with_one():
    assert [merit(verdict.BROKEN), merit(verdict.BROKEN, 0, POLICE), merit(verdict.GOT_THROUGH)] == [10, 8, 0]
    assert merit(verdict.BROKEN, mood=Mood.AGGRESSIVE) == 13
    assert merit(verdict.BROKEN, 14, POLICE) > merit(verdict.BLOODY, mood=Mood.OUT_OF_CONTROL) > 0


def test_gas_batons_and_gunfire_give_different_results():
    def totals(tactic):
        setup = GAME.bots_only({"tactic": tactic})
        plays = [GAME.set_up(setup, seeded(seed)) for seed in range(12)]
        for play in plays:
            play.play_bots((), GAME.players(setup).suggest)
        measures = [GAME.measures(play.state) for play in plays]
        return {name: sum(one[name] for one in measures) for name in measures[0]}

    gas, batons, gunfire = map(totals, ("gas", "batons", "gunfire"))
    assert batons["hurt by police"] > gas["hurt by police"] + 6
    assert gunfire["killed by police"] > batons["killed by police"] + 6
    assert gunfire["zombies"] > gas["zombies"] + 12


@pytest.mark.rule("riot.force")
@pytest.mark.parametrize(
    ("shield", "stance", "fires"),
    [(False, "in-self-defence", True), (True, "in-self-defence", False), (True, "weapons-free", True)],
)
def test_an_officer_with_a_shield_keeps_behind_it_unless_weapons_are_free(shield, stance, fires):
    riot = riot_of(0, rioting=True)
    riot.stances = {SEAT: {"deadly-force": stance}}
    assert riot.may_fire(officer(riot, shield=shield), member(riot, 18, 14, weapon="pistol")) == fires


@pytest.mark.rule("riot.force")
def test_an_officer_with_a_shield_answers_gunmen_once_his_player_has_ordered_a_shot():
    riot = riot_of(6, rioting=True)
    shooter, gunman = officer(riot, shield=True, empty=True), member(riot, 18, 14, weapon="pistol")
    rolling(riot, [], Direct(SEAT, (shooter.id,)).resolve, Shoot())
    assert riot.may_fire(shooter, gunman)
