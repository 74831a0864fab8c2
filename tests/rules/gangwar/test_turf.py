"""Turf in the settlement. The well is the first piece, and the chapel steps and the bean field are the next."""

import pytest

from rules.core.decisions import Answer
from rules.gangwar import bottle, events, turf
from rules.gangwar.aiming import aims
from rules.gangwar.captain import strongest_rival
from rules.gangwar.orders import Command
from rules.gangwar.turn import take_turn
from tests.rules.gangwar.slum import GAME, bare, begun, gang, put, rolling, told
from views.gangwar.table import scene
from views.narration import narrate
from views.presenter import presenter_for

pytestmark = pytest.mark.rule("gangwar.turf")


def settlement(*holders, gangs=2):
    war = bare(gangs=gangs)
    war.holders = [*holders, *[""] * (5 - len(holders))]
    return war


def test_a_gang_takes_turf_only_with_more_unpinned_fighters_on_it_than_a_rival():
    war = settlement("blue")
    put(war, "red", 24, 29), put(war, "red", 24, 30)
    guard = put(war, "blue", 27, 25)
    turf.claim(rolling(war), "red")
    assert war.holders[0] == "blue"
    guard.pinned = True
    turf.claim(play := rolling(war), "red")
    assert list(map(narrate, play.events)) == ["🚩 🔴 red take the well from 🟦 blue."]
    assert [flag.side for flag in scene_of(war).props] == ["red"]


def scene_of(war):
    war.steps.items.append(Command("red", "red", "quick"))
    return scene(war)


def test_a_half_that_is_sent_to_turf_takes_it_and_keeps_it_after_leaving():
    war = settlement()
    runner, _ = put(war, "red", 24, 35), put(war, "blue", 2, 2)
    play = rolling(war)
    play.then(Command("red", "red", "quick"), Command("blue", "blue", "quick"))
    play.answer(Answer("take:0"))
    assert war.holders[0] == "red"
    runner.at, runner.intent = runner.at._replace(y=46.0), None
    take_turn(play, "red", "quick")
    assert war.holders[0] == "red"


@pytest.mark.parametrize(("holder", "need"), [("red", 3), ("blue", 4)])
def test_a_gangs_own_turf_is_partial_cover(holder, need):
    war = settlement(holder)
    shooter, target = put(war, "red", 24, 36, "laser-rifle"), put(war, "blue", 24, 28)
    assert [aim.need for aim in aims(war, shooter, [target])] == [need]


@pytest.mark.parametrize(
    ("holders", "leadership"), [(["red", "blue"], 8), (["red"], 9), (["red"] * 4, 10), (["blue"] * 3, 6)]
)
def test_a_lead_in_turf_adds_to_leadership_up_to_two(holders, leadership):
    war = settlement(*holders)
    put(war, "red", 2, 46, kind="leader")
    assert bottle.leadership(war, "red") == leadership


def test_a_gang_that_ends_two_rounds_two_behind_tests_without_a_loss():
    war = settlement("blue", "blue", "blue", "red")
    put(war, "red", 2, 46, kind="leader")
    play, war.turn = rolling(war, 3, 4), 3
    turf.end_round(play)
    assert narrate(play.events[0]) == "🔴 red are 2 turf behind, and may bottle from round 5."
    war.turn = 4
    bottle.take_test(play, war.band("red"))
    assert "🔴 red: 1 of 1 up, 🚩1, must take turf" in presenter_for(GAME["loss-of-grace"]).status(war)
    turf.end_round(play)
    war.turn = 5
    bottle.take_test(play, war.band("red"))
    (fled,) = told(play, events.Bottled)
    assert narrate(fled) == "🔴 red lose their nerve, and run (3+4 against Leadership 8, −2 for turf)!"
    assert war.holders == ["blue", "blue", "blue", "", ""]


def test_closing_the_gap_ends_the_squeeze_at_once():
    war = settlement("blue", "blue")
    put(war, "red", 2, 46)
    war.turn, war.band("red").rounds_behind = 5, 2
    assert bottle.is_shaken(war, "red")
    war.holders[2] = "red"
    assert not bottle.is_shaken(war, "red")


def test_allies_share_their_turf_and_count_it_together():
    war = bare("alliance", gangs=3)
    war.holders = ["blue", "", "", "", "", ""]
    war.band("red").defends = war.band("blue").defends = True
    ally = put(war, "red", *turf.in_play(war)[0].at)
    turf.claim(rolling(war), "red")
    assert (war.holders[0], turf.is_dug_in(war, ally), turf.lead(war, "red")) == ("blue", True, 1)


def test_a_new_war_has_turf_and_one_that_began_without_it_has_none():
    assert len(turf.in_play(begun("loss-of-grace", gang("Rats"), gang("Kings")).state)) == 5
    assert not turf.in_play(bare())


def test_the_strongest_rival_is_judged_by_fighters_and_turf():
    war = settlement(gangs=3)
    put(war, "blue", 2, 2), put(war, "blue", 4, 2), put(war, "orange", 46, 2)
    assert strongest_rival(war, "red") == "blue"
    war.holders[0] = "orange"
    assert strongest_rival(war, "red") == "orange"
