"""The deck, and what a man does on his card."""

import pytest

from rules.core.geometry import Point
from rules.core.rulebook import Rulebook
from rules.western import events, orders
from rules.western.arms import Gun, Weapon
from rules.western.deck import Card
from rules.western.figures import Class
from rules.western.movement import walk
from rules.western.turns import Act, OfferCard
from tests.rules.western.prairie import GANG, LAW, LIGHT, NORTH, SERIOUS, WEST, box, light, serious

FAR_EAST = orders.GoToSquare(at=Point(46, 24))


@pytest.mark.rule("western.deck")
def test_the_deck_has_a_card_a_man_a_card_a_class_and_a_joker(west):
    man, other = west.duel(6)
    assert west.cards() == [
        *(("action", rank) for rank in range(4)),
        ("figure", man.id),
        ("figure", other.id),
        ("joker", 0),
    ]
    west.draw("figure", other)
    assert west.state.step == Act(GANG, other.id)


@pytest.mark.rule("western.deck")
def test_an_action_card_waits_for_its_class_and_buys_one_extra_action(west):
    shootist, gunman = west.duel(6, rank=Class.SHOOTIST)
    west.man(LAW, 2)
    legend, deck, card = west.man(LAW, 4, rank=Class.LEGEND), west.state.deck, Card("action", Class.SHOOTIST)
    west.draw("action", Class.SHOOTIST)
    west.draw("figure", gunman)
    assert deck.face_up == [card]
    west.draw("figure", shootist)
    assert (deck.face_up, deck.held) == ([], {LAW: [card]})
    west.run(OfferCard(LAW, shootist.id).run)
    assert [order.target for order in west.choices() if isinstance(order, orders.Switch)] == [legend.id]
    west.choose(orders.KeepCard())
    assert deck.held[LAW] == [card]
    west.run(OfferCard(LAW, shootist.id).run)
    west.choose(orders.LieDown())
    assert shootist.prone and not deck.held[LAW] and card in deck.discards


@pytest.mark.rule("western.deck")
def test_the_joker_takes_back_even_held_cards(west):
    man, _ = west.duel(6)
    whole = list(west.cards())
    for kind, of in (("action", Class.CITIZEN), ("action", Class.LEGEND), ("figure", man), ("joker", 0)):
        west.draw(kind, of)
    assert (west.state.deck.pile, west.state.deck.held, west.state.deck.face_up) == (whole, {}, [])


@pytest.mark.rule("western.actions", "western.horses", "western.wounds", "western.prone")
@pytest.mark.parametrize(
    ("who", "faces", "inches"),
    [
        ({}, (1, 2, 4), 7),
        ({"rank": Class.CITIZEN}, (1, 2), 3),
        ({"mounted": True}, (1, 2, 3, 4, 5), 15),
        ({"wounds": [light("legs")]}, (6, 6), 12),
        ({"prone": True}, (4,), 4),
        ({"prone": True, "wounds": [LIGHT]}, (4,), 4),
        ({"prone": True, "wounds": [LIGHT, LIGHT]}, (4,), 3),
        ({"prone": True, "wounds": [SERIOUS]}, (1,), 0),
        ({"prone": True, "down": True, "wounds": [serious("belly")]}, (5,), 3),
    ],
)
def test_how_far_a_man_moves(west, who, faces, inches):
    man = west.man(LAW, 10, **who)
    west.do(man, FAR_EAST, *faces)
    assert man.at == (10 + inches, 24)


@pytest.mark.rule("western.prone")
def test_a_crippled_man_crawls_only_with_two_sound_arms_and_the_gms_leave(west):
    man = west.man(LAW, 10, prone=True, down=True, wounds=[serious("legs")])
    assert orders.GoToSquare() in west.offered(man) and orders.GetUp() not in west.offered(man)
    with Rulebook({"western.prone": {"crippled_may_crawl": False}}).in_force():
        assert orders.GoToSquare() not in west.offered(man)
    man.wounds.append(light("left arm"))
    assert orders.GoToSquare() not in west.offered(man)


@pytest.mark.rule("western.actions")
def test_shifting_and_moving_to_fire(west):
    man, enemy = west.duel(13)
    west.do(man, orders.Shift(at=Point(20, 24)))
    assert man.at.x == 12
    five_inches, a_miss = (2, 3), 5
    west.do(man, orders.MoveAndFire(enemy.id), *five_inches, a_miss)
    assert man.at.x == 17 and west.told(events.Fired)[0].modifiers == (("moved", -2),)


@pytest.mark.rule("western.actions")
def test_a_man_shoots_only_across_his_front_half(west):
    man, enemy = west.duel(6, facing=NORTH)
    assert orders.Fire(enemy.id) in west.offered(man)
    man.facing = 355
    assert orders.Fire(enemy.id) not in west.offered(man)


@pytest.mark.rule("western.actions")
def test_ducking_back_hides_a_man_until_he_recovers(west):
    west.build(box("crates", 10.6, 23, 11.6, 25))
    man, enemy = west.duel(6)
    west.do(man, orders.DuckBack())
    assert orders.Fire(man.id) not in west.offered(enemy)
    assert list(west.offered(man)) == [orders.Recover()]
    west.do(man, orders.Recover())
    assert orders.Fire(man.id) in west.offered(enemy)


@pytest.mark.rule("western.actions")
def test_mounting_dismounting_and_getting_up(west):
    man = west.man(LAW, 10, mounted=True)
    west.do(man, orders.Dismount())
    west.do(man, orders.LieDown())
    west.do(man, orders.GetUp())
    assert not (man.mounted or man.prone) and len(west.state.horses) == 1
    west.do(man, orders.Mount())
    assert man.mounted and not west.state.horses


@pytest.mark.rule("western.actions", "western.jam")
@pytest.mark.parametrize(("face", "jams"), [(1, []), (2, []), (3, [True]), (4, [True]), (5, [False]), (6, [False])])
def test_fixing_a_gun(west, face, jams):
    man = west.man(LAW, 10, guns=[Gun(Weapon.GATLING, jammed=True)])
    west.do(man, orders.FixGun(), face)
    assert [gun.jammed for gun in man.guns] == jams


@pytest.mark.rule("western.facing")
def test_a_corner_is_turned_at_the_start_of_a_die():
    corner = [Point(0, 0), Point(2, 0), Point(2, 20)]
    assert walk(corner, (6,))[0][-1] == (2, 0)
    assert walk(corner, (6, 3))[0][-1] == (2, 3)


@pytest.mark.rule("western.facing")
@pytest.mark.parametrize(("faces", "facing"), [((2, 2, 1), 90), ((3, 2, 1), WEST)])
def test_a_spare_die_turns_him_to_the_enemy(west, faces, facing):
    man, _ = west.duel(-6)
    west.do(man, orders.GoToSquare(at=Point(15, 24)), *faces)
    assert (man.at.x, man.facing) == (15, facing)


def test_an_order_to_go_somewhere_carries_on_until_an_enemy_is_near(west):
    man, _ = west.duel(22)
    west.do(man, orders.GoToSquare(at=Point(28, 24)), 1, 1, 1)
    west.draw("figure", man, 3, 3, 3)
    assert man.at.x == 22
    west.draw("figure", man)
    assert west.state.step == Act(LAW, man.id)


@pytest.mark.rule("western.scavenge")
def test_taking_a_gun_from_the_dead_and_rearming_are_an_action_each(west):
    man, enemy = west.duel(1.5)
    enemy.guns = [Gun(Weapon.REPEATER)]
    assert orders.Take(enemy.id) not in west.offered(man)
    enemy.fate = "dead"
    west.do(man, orders.Take(enemy.id))
    assert (man.gun.kind, enemy.guns) == ("repeater", [])
    west.do(man, orders.Rearm(1))
    assert man.gun.kind == "pistol"


@pytest.mark.rule("western.scavenge")
@pytest.mark.parametrize(("kind", "most"), [(Weapon.MUSKET, 2), (Weapon.PISTOL, 4)])
def test_nobody_carries_more_than_two_long_guns_and_four_handguns(west, kind, most):
    man = west.man(LAW, 10, guns=[Gun(kind) for _ in range(most - 1)])
    body = west.man(GANG, 11, guns=[Gun(kind), Gun(kind)], fate="dead")
    for dropped in (0, 1):
        west.do(man, orders.Take(body.id))
        assert (len(man.guns), len(west.state.dropped)) == (most, dropped)


def test_everyone_advances_on_his_own_card_until_he_has_a_fair_shot(west):
    first, second = west.man(LAW, 2), west.man(LAW, 2, 26)
    hurt, _enemy = west.man(LAW, 2, 28, wounds=[light("chest")]), west.man(GANG, 30)
    west.do(first, orders.AdvanceAll(), 1, 1, 1)
    assert (first.at.x, second.at.x, hurt.plan) == (5, 2, None)
    west.draw("figure", second, 6, 6, 5)
    assert second.at.x == pytest.approx(19, abs=0.1)
    west.draw("figure", second)
    assert second.plan is None and west.state.step.figure == second.id


def test_anyone_in_sight_can_be_fired_at(west):
    man, enemies = west.man(LAW, 10), [west.man(GANG, 14 + inches) for inches in range(6)]
    assert all(orders.Fire(enemy.id) in west.offered(man) for enemy in enemies)


def test_a_brawl_in_which_no_blow_lands_does_not_put_off_a_draw(west):
    man, other = west.duel(1)
    west.state.quiet_turns = 5
    west.do(man, orders.Brawl(other.id), *[1] * 8)
    assert west.state.quiet_turns == 5
