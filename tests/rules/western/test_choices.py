"""The orders that are one level down: arming the hands, a Gatling's two points, and a stampede on purpose."""

import pytest

from rules.catalog import games
from rules.core.decisions import Answer
from rules.core.dice import seeded
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.orders import Back
from rules.western import events, orders, outfit
from rules.western.arms import Weapon
from rules.western.turns import Act
from tests.rules.western.prairie import GANG, GOES_EAST, LAW, SPOOKS, WEST

STAYS_CALM = 4
PASSES_NERVE = (6, 1, 1, 1)


def begin(scenario, seed=1, **options):
    game = games()[scenario]
    return game.set_up(game.bots_only(options), seeded("choices", seed))


def offered(decision):
    return [option.order for option in decision.options]


@pytest.mark.rule("western.budget")
@pytest.mark.parametrize("scenario", ["gunfight", "stampede", "drive"])
def test_no_hired_hand_comes_with_more_than_fifty_dollars_buy(scenario):
    hands = [man for man in begin(scenario, men=6).state.figures if not man.leader]
    assert max(outfit.cost(outfit.kit_of(hand)) for hand in hands) == 50


@pytest.mark.rule("western.budget")
def test_fifty_dollars_buy_two_pistols_but_not_a_pistol_and_a_shotgun():
    kits = [sorted(kit.weapons) for kit in outfit.kits()]
    assert ["pistol", "pistol"] in kits and ["sharpshooter"] in kits and ["dynamite", "musket"] in kits
    assert ["pistol", "shotgun"] not in kits and ["buffalo_gun"] not in kits


@pytest.mark.rule("western.budget")
def test_hands_are_armed_at_no_cost_in_actions_until_the_sides_first_order():
    play = begin("drive", gatling="drovers")
    asked, hand = play.state.step, play.state.men("drovers")[1]
    for order in (orders.ArmHands(), orders.PickHand(hand.id), orders.Buy(Weapon.MUSKET, Weapon.DYNAMITE), Back()):
        play.answer(Answer(order.key))
    assert ([gun.kind for gun in hand.guns], hand.sticks) == (["gatling", "musket"], 1)
    assert play.state.step == asked
    play.answer(Answer(orders.Wait().key))
    assert not outfit.hands_to_arm(play.state, "drovers")


@pytest.mark.rule("western.gatling")
def test_a_sweep_from_the_target_spares_the_friend_on_one_side_and_reaches_six_inches_to_the_other(west):
    gunner, target = west.duel(8, gun="gatling")
    friend, five_off, _eight_off = west.man(LAW, 18, 22), west.man(GANG, 18, 29), west.man(GANG, 18, 32)
    west.draw("figure", gunner)
    medium_range, long_range = (2,) * 4, (2,) * 3
    west.choose(orders.SweepBeside(target.id, 90), *medium_range, *long_range, *PASSES_NERVE, *PASSES_NERVE)
    assert [shot.target for shot in west.told(events.Fired)] == [target.title, five_off.title]
    assert not friend.cowed


@pytest.mark.rule("western.gatling")
@pytest.mark.parametrize(("x", "inches"), [(18, 6), (22, 8)])
def test_the_gunner_picks_both_points_even_over_empty_ground(west, x, inches):
    gunner = west.man(LAW, 10, gun="gatling")
    west.onlookers()
    west.draw("figure", gunner)
    west.choose(orders.SweepFrom(at=Point(x, 24)))
    west.choose(orders.SweepTo(at=Point(x, 1)))
    (swept,) = west.told(events.Swept)
    assert (swept.start, swept.end, swept.is_empty) == (Point(x, 24), Point(x, 24 - inches), True)


def test_a_square_behind_the_gunner_is_refused(west):
    gunner, _ = west.duel(8, gun="gatling")
    west.draw("figure", gunner)
    with pytest.raises(Illegal, match="is behind"):
        west.choose(orders.SweepFrom(at=Point(3, 24)))


def beside_a_herd(west, **more):
    herd, man = west.herd(20), west.man(LAW, 24, facing=WEST, **more)
    west.man(GANG, 47, 47)
    west.draw("figure", man)
    return herd, man


@pytest.mark.rule("western.spook")
def test_a_shot_over_the_herd_is_checked_like_any_other(west):
    herd, _ = beside_a_herd(west)
    west.choose(orders.Spook(herd.id), STAYS_CALM)
    assert herd.mood == "calm" and west.told(events.StayedCalm)


@pytest.mark.rule("western.spook", "western.run")
def test_whoever_stampedes_the_herd_picks_its_leader_and_the_herd_follows_that_line(west):
    herd, man = beside_a_herd(west)
    west.choose(orders.Spook(herd.id), SPOOKS, GOES_EAST)
    steer = west.state.body(west.choices()[1].target)
    start, man.at = steer.at, Point(24, 40)
    west.choose(orders.Lead(steer.id))
    west.draw("stampede", herd, 2, 2, 2)
    assert herd.leader is steer and start.y != 24 and steer.at == pytest.approx((start.x + 6, start.y))


@pytest.mark.rule("western.spook", "western.run")
def test_dynamite_at_the_herd_stampedes_it_and_only_the_thrower_may_pick_the_leader_until_it_runs(west):
    def can_pick(figure):
        options = Act(figure.side, figure.id).options(west.state)
        return any(isinstance(option.order, orders.Lead) for option in options)

    herd, man = beside_a_herd(west, sticks=1)
    enemy, reach, no_scatter = west.state.men(GANG)[0], (6, 6, 6), 1
    west.choose(orders.ThrowAtHerd(herd.id), *reach, no_scatter)
    (stick,) = west.state.sticks
    assert herd.distance(stick.at) == 0
    stick.at = Point(2, 2)
    man.at = Point(24, 40)
    west.draw("dynamite", stick, GOES_EAST)
    assert can_pick(man) and not can_pick(enemy)
    west.draw("stampede", herd, 1, 1, 1)
    assert not can_pick(man)


@pytest.mark.rule("western.nerve")
def test_a_side_of_two_does_not_test_its_nerve_for_the_loss_of_one(west):
    west.onlookers()
    west.man(LAW, 10, fate="dead")
    west.state.tested = []
    west.cards()
    assert not west.state.tested and not west.state.outcome


@pytest.mark.rule("western.deck")
@pytest.mark.parametrize("seed", range(5))
def test_the_first_joker_waits_until_every_fighter_has_had_his_card(seed):
    play = begin("gunfight", seed, men=2)
    while play.advance() and play.state.turn == 1:
        waits = orders.Wait() in offered(play.advance())
        play.answer(Answer((orders.Wait() if waits else orders.KeepCard()).key))
    drawn = [event for event in play.events if isinstance(event, events.Drew)]
    before_the_joker = drawn[: [event.card.kind for event in drawn].index("joker")]
    assert {man.title for man in play.state.figures if man.side != "town"} <= {one.name for one in before_the_joker}
