"""Raising the mob, its moves and its temper."""

from itertools import product

import pytest

from rules.core.dice import scripted
from rules.core.geometry import Point
from rules.core.rulebook import Rulebook
from rules.reaction.damage import put_out
from rules.reaction.events import Brawled, Fired, Stalled
from rules.reaction.figures import Harm, Status
from rules.reaction.shooting import received_fire
from rules.riot import events, verdict
from rules.riot.march import ActivateMob, chance_of_breaking
from rules.riot.moods import check_mob_rep, raise_mob, set_mood
from rules.riot.sides import MOB, POLICE
from rules.riot.temper import Pressure, roll_move, roll_rep
from rules.riot.turns import EndTurn
from rules.riot.values import Mood, Move
from tests.rules.reaction.arena import rolling, told
from tests.rules.riot.avenue import (
    DOWN_THE_STREET,
    FROM_A_SIDE,
    PLAIN_RIOTER,
    REP_4_RIOTER,
    doing,
    front_of,
    member,
    officer,
    riot_of,
    street,
)

PASS_2, PASS_0 = [1, 1], [6, 6]
"""The mob's roll to move."""


def active(die=1):
    return doing(ActivateMob(MOB, die))


def judged(play):
    play.state.judge(play)


@pytest.mark.rule("riot.table")
def test_on_1_to_5_twenty_defiant_members_start_12_inches_down_the_street():
    rolling(riot := street(), [5, *PLAIN_RIOTER * 20], raise_mob)
    assert (len(riot.fighters(MOB)), riot.mob.rep, riot.mob.agitators, front_of(riot)) == (20, 3, 0, 12)
    assert riot.board().size == 36


@pytest.mark.rule("riot.table")
@pytest.mark.parametrize(("side", "inches_in"), [(3, lambda at: at.x), (4, lambda at: 36 - at.x)])
def test_on_a_6_the_mob_starts_6_inches_in_from_a_side_entry(side, inches_in):
    rolling(riot := street(), [FROM_A_SIDE, side, *PLAIN_RIOTER * 20], raise_mob)
    assert max(inches_in(one.at) for one in riot.fighters(MOB)) == 6


@pytest.mark.rule("riot.members")
def test_2d6_makes_each_member_a_protester_or_a_rioter():
    pairs = [(1, 1), (3, 3), (3, 4), (5, 5), (5, 6), (6, 6)]
    rolling(riot := street(size=6), [DOWN_THE_STREET, *(face for pair in pairs for face in (*pair, 1))], raise_mob)
    found = [(one.title, one.rep) for one in riot.figures]
    assert found == [*[("Protester", 3)] * 2, *[("Rioter", 4)] * 2, *[("Rioter", 5)] * 2]
    assert {one.kind for one in riot.figures} == {"civilian"}


@pytest.mark.rule("riot.weapons", "riot.moods")
def test_each_weapon_die_is_read_again_as_the_mood_changes():
    def arms():
        return [one.weapon or ("club" if one.melee == 1 else "") for one in riot.figures]

    rolling(
        riot := street(size=6),
        [DOWN_THE_STREET, *(face for die in range(1, 7) for face in (*REP_4_RIOTER, die))],
        raise_mob,
    )
    assert arms() == ["", "", "", "missile", "missile", "missile"]
    riot.mob.rep = 4
    three_agitators, a_pistol = 5, 4
    rolling(riot, [three_agitators, a_pistol], set_mood, riot.mob)
    assert (arms(), riot.mob.agitators) == (["", "", "", "club", "club", "pistol"], 3)
    riot.mob.rep = 5
    two_agitators, a_sniper, a_ba_pistol = 1, 3, 5
    rolling(riot, [two_agitators, a_sniper, a_ba_pistol], set_mood, riot.mob)
    assert arms() == ["club", "club", "club", "club", "BA pistol", "pistol"]
    assert (riot.mob.agitators, riot.mob.sniper) == (3, True)
    riot.mob.rep = 4
    rolling(riot, [], set_mood, riot.mob)
    assert arms() == ["", "", "", "club", "club", "pistol"]


@pytest.mark.rule("riot.moods")
@pytest.mark.parametrize(
    ("mood", "faces", "rep", "agitators", "sniper"),
    [
        (Mood.AGGRESSIVE, [4], 4, 2, False),
        (Mood.OUT_OF_CONTROL, [6, 3], 5, 4, True),
        (Mood.OUT_OF_CONTROL, [1, 4], 5, 2, False),
    ],
)
def test_a_mood_sets_rep_agitators_and_sniper(mood, faces, rep, agitators, sniper):
    rolling(riot := street(size=6, mood=mood), [DOWN_THE_STREET, *PLAIN_RIOTER * 6, *faces], raise_mob)
    assert (riot.mob.rep, riot.mob.agitators, riot.mob.sniper) == (rep, agitators, sniper)


@pytest.mark.rule("riot.formation")
def test_no_more_than_a_third_stand_in_front_and_the_other_armed_stand_next():
    rolling(riot := street(), [DOWN_THE_STREET, *PLAIN_RIOTER * 12, *[*REP_4_RIOTER, 6] * 8], raise_mob)
    depths = sorted({one.at.y for one in riot.figures}, reverse=True)
    ranks = [[one for one in riot.figures if one.at.y == y] for y in depths]
    assert [(len(rank), sum(bool(one.weapon) for one in rank)) for rank in ranks] == [(6, 6), (6, 2), (6, 0), (2, 0)]


@pytest.mark.rule("riot.mob-move")
@pytest.mark.parametrize(
    ("rep", "rows"),
    [
        (1, [Move(4, shoots=True), Move(), Move(breaks=True)]),
        (3, [Move(4, shoots=True), Move(), Move(breaks=True)]),
        (4, [Move(6, shoots=True, fights=True), Move(shoots=True), Move(breaks=True)]),
        (5, [Move(8, shoots=True, fights=True), Move(4, shoots=True, fights=True), Move(shoots=True)]),
    ],
)
def test_the_move_table(rep, rows):
    assert [roll_move(rep, scripted(*faces)).move for faces in ((rep, rep), (rep, 6), (6, rep + 1))] == rows


@pytest.mark.rule("riot.mob-move", "riot.weapons", "riot.mob-rep")
def test_a_defiant_mob_advances_4_inches_and_its_first_missile_starts_the_riot():
    riot = riot_of(9)
    cop = officer(riot, y=21.5, shield=True)
    max(riot.fighters(MOB), key=lambda one: one.at.y).weapon = "missile"
    advances, misses, keeps_his_nerve = [3, 3], [1], [1, 1]
    happened = rolling(riot, [*advances, *misses, *keeps_his_nerve], active())
    assert front_of(riot) == pytest.approx(16, abs=0.05)
    assert [(shot.thrown, shot.faces, shot.target) for shot in told(happened, Fired)] == [(True, (1,), cop.name)]
    assert (riot.mob.started_by, riot.gunfire) == (MOB, [])
    missile = riot.weapon("missile")
    assert (missile.range, missile.targets, missile.impact) == (6, 1, 1)


@pytest.mark.rule("riot.mob-move", "riot.moods")
def test_a_defiant_mob_stops_at_the_police_and_an_aggressive_one_charges():
    riot = riot_of(3, front=20)
    officer(riot)
    assert not told(rolling(riot, PASS_2, active()), Brawled)
    assert front_of(riot) < 22
    riot.mob.rep, riot.mob.move = 4, None
    meets_the_charge, level_melee = [1, 1], [6] * 8
    happened = rolling(riot, [*PASS_2, *meets_the_charge, *level_melee], active())
    assert [fight.names[1] for fight in told(happened, Brawled)] == ["Doyle 1"]


@pytest.mark.rule("riot.mob-move")
def test_one_roll_serves_every_group():
    riot = riot_of(6, front=20)
    pair = [member(riot, 18, 5), member(riot, 18, 3.6)]
    officer(riot, 2, 16)
    assert len(told(rolling(riot, [2, 3], active()), events.MobStirred)) == 1
    assert [front_of(riot), max(one.at.y for one in pair)] == pytest.approx([24, 9], abs=0.3)


@pytest.mark.rule("riot.mob-move")
def test_the_mob_turns_toward_police_who_bar_its_way_and_ignores_the_rest():
    for x, is_drawn in ((23, True), (35, False)):
        riot = riot_of(9)
        officer(riot, x, 19)
        rolling(riot, PASS_2, active())
        assert (sum(one.at.x for one in riot.fighters(MOB)) / 9 > 19) is is_drawn


@pytest.mark.rule("riot.mob-group")
def test_a_group_acts_on_the_mob_rep_and_a_stray_on_his_own():
    riot = riot_of(6)
    stray = member(riot, 4, 16)
    officer(riot, y=34)
    (stalled,) = told(rolling(riot, [], active(4)), Stalled)
    assert (stalled.leader, stalled.rep, front_of(riot) < 17) == ("The mob", 3, True)
    assert stray.at.distance(Point(4, 16)) == pytest.approx(8, abs=0.5)


@pytest.mark.rule("riot.mob-group")
def test_only_a_stray_takes_reaction_tests():
    riot = riot_of(6)
    stray, cop = member(riot, 6, 16), officer(riot)
    assert rolling(riot, [], received_fire, {0: cop}) == []
    rolling(riot, [1, 6], received_fire, {stray.id: cop})
    assert stray.status is Status.DUCKED


@pytest.mark.rule("riot.victory")
def test_the_police_win_when_the_mob_breaks():
    officer(riot := riot_of(9))
    rolling(riot, [4, 4], active())
    assert riot.outcome.winners == (POLICE,)


@pytest.mark.rule("riot.victory", "riot.table")
def test_any_group_leaving_between_the_buildings_loses_it():
    riot = riot_of(2, front=33)
    officer(riot, 2, 16)
    for file in range(8):
        member(riot, 13 + 1.4 * file, 4)
    rolling(riot, PASS_2, active())
    assert riot.outcome == verdict.GOT_THROUGH


@pytest.mark.rule("riot.victory")
def test_the_police_lose_with_no_officer_left():
    officer(riot := riot_of(9), status=Status.OUT)
    rolling(riot, [], judged)
    assert riot.outcome.winners == (MOB,)


@pytest.mark.rule("riot.numbers")
def test_the_mob_breaks_as_soon_as_it_is_outnumbered():
    riot = riot_of(3)
    for x in (14, 18, 22):
        officer(riot, x)
    rolling(riot, [], judged)
    assert riot.outcome is None
    riot.figures[0].status = Status.OUT
    assert told(rolling(riot, [], judged), events.MobBroke)[0].outnumbered


@pytest.mark.rule("riot.agitators")
def test_a_6_for_a_fallen_member_removes_an_agitator_once():
    officer(riot := riot_of(9, 4, agitators=3))
    riot.figures[0].status, riot.figures[1].status, riot.figures[2].status = Status.OUT, Status.DEAD, Status.STUNNED
    rolling(riot, [5, 6], judged)
    rolling(riot, [], judged)
    assert riot.mob.agitators == 2


@pytest.mark.rule("riot.sniper")
@pytest.mark.parametrize(("shot", "status"), [([5], Status.READY), ([6, 3], Status.OUT)])
def test_the_sniper_fires_once_when_the_mob_is_next_active(shot, status):
    riot = riot_of(9, 5)
    riot.mob.sniper = True
    officer(riot, 12)
    second = officer(riot, 24)
    assert not told(rolling(riot, [], active(6)), events.Sniped)
    picks_the_second = 2
    rolling(riot, [picks_the_second, *shot, *PASS_0], active(5))
    assert (second.status, riot.mob.sniper, riot.mob.rioting) == (status, False, True)


@pytest.mark.rule("riot.mob-rep")
@pytest.mark.parametrize(
    ("turn", "rep_after_passing_0_to_3"),
    [
        ({}, [0, 2, 3, 4]),
        ({"gassed": True}, [0, 2, 2, 3]),
        ({"first_death": True}, [0, 2, 2, 4]),
        ({"first_death": True, "gassed": True}, [0, 2, 2, 4]),
    ],
)
def test_the_rep_table(turn, rep_after_passing_0_to_3):
    pools = [scripted(*[3] * passes, *[4] * (3 - passes)) for passes in range(4)]
    assert [roll_rep(Pressure(3, **turn), pool).rep for pool in pools] == rep_after_passing_0_to_3


@pytest.mark.rule("riot.mob-rep", "riot.moods")
def test_low_reps_rise_and_rep_5_gains_an_agitator_instead():
    assert [roll_rep(Pressure(rep), scripted(1, 1, 1)).rep for rep in (1, 2, 4, 5)] == [2, 3, 5, 5]
    officer(riot := riot_of(9, 5, agitators=1, rioting=True))
    rolling(riot, [1, 1, 1, 6], check_mob_rep, riot.mob)
    assert (riot.mob.rep, riot.mob.agitators) == (5, 2)
    assert not roll_rep(Pressure(5, first_death=True), scripted(1, 1, 1)).new_agitator


@pytest.mark.rule("riot.mob-rep", "riot.moods")
def test_a_mob_that_falls_to_rep_0_breaks():
    officer(riot := riot_of(9, 1, rioting=True))
    rolling(riot, [1, 2, 2], check_mob_rep, riot.mob)
    assert riot.outcome == verdict.BROKEN


@pytest.mark.rule("riot.mob-rep")
def test_the_pool_counts_agitators_and_this_turns_casualties():
    riot = riot_of(9, 4, agitators=2)
    cops = [officer(riot, x) for x in (4, 18, 32)]
    for victim, by in ((cops[0], riot.figures[0]), (riot.figures[1], cops[1]), (riot.figures[2], cops[1])):
        rolling(riot, [], put_out, victim, by)
    assert riot.pressure().pool == 3 + 2 + 1 - 1
    with Rulebook({"riot.mob-rep": {"each_casualty": True}}).in_force():
        assert riot.pressure().pool == 3 + 2 + 1 - 2
    riot.turn += 1
    assert riot.pressure().pool == 3 + 2


@pytest.mark.rule("riot.mob-rep")
def test_only_the_first_turn_of_a_killing_by_the_police_is_deadly_force():
    cop = officer(riot := riot_of(9))
    riot.harms = [Harm(0, None, Status.DEAD, 1, False), Harm(1, cop.id, Status.OUT, 1, False)]
    riot.harms += [Harm(victim, cop.id, Status.DEAD, victim, False) for victim in (2, 3)]
    seen = []
    for riot.turn in (1, 2, 3):
        seen.append(riot.pressure().first_death)
    assert seen == [False, True, False]


@pytest.mark.rule("riot.mob-rep")
def test_there_is_no_test_until_the_riot_has_started():
    for rioting, faces in ((False, []), (True, [3, 3, 6])):
        officer(riot := riot_of(9, rioting=rioting))
        assert len(told(rolling(riot, faces, EndTurn().run), events.MobTested)) == rioting


def test_the_chance_of_breaking_is_that_of_every_fall_of_the_dice():
    riot = riot_of(9, 1, rioting=True)
    breaks = [roll_rep(riot.pressure(), scripted(*faces)).rep == 0 for faces in product(range(1, 7), repeat=3)]
    assert chance_of_breaking(riot) == pytest.approx(sum(breaks) / 216)
    riot.mob.rep = 3
    riot.steps.items.append(ActivateMob(MOB, 3))
    assert chance_of_breaking(riot) == pytest.approx(1 / 4 + 3 / 4 * 1 / 8)
