"""Worked examples of what a label warns of, and of what is said when an order falls short."""

import pytest

from rules.core.geometry import Point
from rules.core.orders import TakeCover
from rules.western import events, orders, stampede
from rules.western.figures import Class
from rules.western.options import options_for
from rules.western.state import Stick
from rules.western.turns import Act
from tests.rules.western.prairie import CHEST, GANG, GOES_EAST, LAW, RIGHT_ARM, WEST, box, serious
from views.narration import narrate
from views.western import labels, summary

SIX_INCHES, EIGHTEEN_INCHES = (2, 2, 2), (6, 6, 6)


def label(west, figure, order):
    west.state.steps.items[:] = [Act(figure.side, figure.id)]
    option = next(option for option in options_for(west.state, figure) if option.order == order)
    return labels.label(west.state, option)


def story(west):
    return [narrate(event) for event in summary.summarise(west.events)]


@pytest.mark.rule("western.spook")
def test_closing_in_warns_of_a_stampede_from_where_he_will_fire(west):
    west.herd(10)
    man, enemy = west.man(LAW, 27.5, facing=WEST), west.man(GANG, 12, 24)
    assert "stampede" not in label(west, man, orders.Fire(enemy.id)).hint
    # A move of 6 to 11 inches (25 in 36) ends where a 1 spooks the herd, and one of 12 where 1-3 do: 13% in all.
    assert "13% to start a stampede" in label(west, man, orders.MoveAndFire(enemy.id)).hint


@pytest.mark.rule("western.spook")
def test_a_shot_warns_that_a_team_may_bolt(west):
    west.herd(8, count=4, wagon=west.wagon("coach", 2))
    man, enemy = west.duel(5)
    assert "17% to start a stampede" in label(west, man, orders.Fire(enemy.id)).hint


@pytest.mark.rule("western.shoot")
def test_the_odds_of_closing_in_count_every_range_that_he_may_fire_from(west):
    man, enemy = west.duel(13, rank=Class.SHOOTIST)
    # A move of 7 inches or more (21 in 36) leaves him two dice, and a shorter one only one.
    assert west.offered(man)[orders.MoveAndFire(enemy.id)] == pytest.approx(21 / 36 * 11 / 36 + 15 / 36 / 6)


@pytest.mark.rule("western.shoot")
def test_closing_in_with_a_shotgun_warns_of_the_spread(west):
    man, enemy = west.duel(12, "shotgun")
    friend = west.man(LAW, 24)
    assert f"catches anyone in line, likely {friend.label}" in label(west, man, orders.MoveAndFire(enemy.id)).hint


@pytest.mark.rule("western.shoot")
def test_a_miss_that_shows_a_six_says_why(west):
    man, enemy = west.duel(20)
    west.do(man, orders.Fire(enemy.id), 6, 4, 5)
    assert story(west)[0].endswith("(6, 4, 5): a miss, as a long shot needs more 6s.")


@pytest.mark.rule("western.dynamite")
def test_a_throw_warns_of_friends_near_the_target(west):
    man, enemy = west.duel(10, sticks=1)
    friend = west.man(LAW, 23)
    assert f"may catch your own {friend.label}" in label(west, man, orders.Throw(enemy.id)).hint


@pytest.mark.rule("western.stop")
def test_turning_the_herd_from_afar_counts_the_chance_of_getting_there(west):
    herd = west.herd(14, "stampeding")
    man, turn = west.man(LAW, 23.5, 26.8), orders.TurnHerd(herd.id, 90)
    # The front ends 5.3 inches east of the leader on his line, so he needs 5 or more on two dice: 30 in 36.
    assert west.offered(man)[turn] == pytest.approx(30 / 36 / 6)
    assert "83% to get there" in label(west, man, turn).hint
    west.do(man, turn, 2, 2)
    assert not west.told(stampede.TurnedHerd)
    assert story(west)[-1] == f"{man.title} falls short of the herd's front, and cannot turn it."


def test_a_taken_square_is_not_swapped_silently(west):
    man, _ = west.man(LAW, 11, 25), west.man(LAW, 15, 25)
    for x, y in [
        (14.1, 24.1),
        (15, 24.1),
        (15.9, 24.1),
        (14.1, 25),
        (15.9, 25),
        (14.1, 25.9),
        (15, 25.9),
        (15.9, 25.9),
    ]:
        west.man(LAW, x, y)
    west.do(man, orders.GoToSquare(at=Point(15, 25)), *EIGHTEEN_INCHES)
    assert story(west)[0] == f"H13 is taken, so {man.title} goes to {man.at.square} instead."


@pytest.mark.parametrize(("order", "dice"), [(orders.GoToSquare, EIGHTEEN_INCHES), (orders.Shift, ())])
def test_a_square_in_a_building_is_not_swapped_silently(west, order, dice):
    west.build(box("wooden-building", 14, 20, 22, 30))
    man = west.man(LAW, 12.5, 25)
    west.do(man, order(at=Point(15, 25)), *dice)
    assert story(west)[0] == f"There is no room at H13, so {man.title} goes to G13 instead."


def test_a_long_walk_says_where_it_is_going_and_why_it_stops(west):
    man, enemy = west.man(LAW, 11, 25), west.man(GANG, 47, 47)
    west.do(man, orders.GoToSquare(at=Point(31, 25)), *SIX_INCHES)
    assert story(west) == [f'{man.title} runs 6" to I13, on the way to P13.']
    enemy.at = Point(25, 30)
    west.draw("figure", man)
    assert story(west) == [f"{man.title} stops, with an enemy close by."]


def test_a_stampede_that_bars_the_way_is_named(west):
    west.herd(14, "stampeding")
    man = west.man(LAW, 13, 19)
    west.do(man, orders.GoToSquare(at=Point(13, 31)), *EIGHTEEN_INCHES)
    assert story(west)[-1] == f"The stampede is in {man.title}'s way."


def test_a_man_with_no_cover_says_why_he_lies_down(west):
    man, _ = west.duel(10)
    west.do(man, TakeCover())
    assert story(west) == [f"{man.title} can reach no cover.", f"{man.title} lies flat."]


def test_a_man_who_cannot_walk_is_not_told_to_run(west):
    man, _ = west.duel(10, wounds=[serious("legs")], prone=True)
    assert label(west, man, orders.Flee()).text == "Give up"


def test_a_blast_among_cattle_takes_one_line(west):
    west.onlookers()
    herd = west.herd(20)
    for animal, x in zip(herd.animals, (23, 17, 5, 5, 5, 5, 5), strict=True):
        animal.at = Point(x, 24)
    west.state.sticks.append(stick := Stick(west.state.new_id(), Point(20, 24), west.state.figures[0].id))
    one_hit, killed, grazed = (6, 1), (CHEST, 6), (RIGHT_ARM, 1)
    west.draw("dynamite", stick, *one_hit, *killed, *one_hit, *grazed, GOES_EAST)
    assert story(west)[1] == "The blast hits 2 animals, and fells 1."
    assert "right foreleg" in narrate(west.told(events.Hurt)[-1])
