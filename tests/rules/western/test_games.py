"""Whole games, and what they leave on a gunfighter's sheet."""

from collections import Counter

import pytest

from rules.catalog import games
from rules.core.dice import scripted, seeded
from rules.core.errors import Illegal
from rules.core.game import Entrant, Setup
from rules.core.rulebook import Rulebook
from rules.western import career
from rules.western.arms import Gun, Weapon
from rules.western.career import Gunfighter, Gunfighters
from rules.western.turns import bring_up_to_date
from tests.rules.western.prairie import GRAZE, LAW, LIGHT, SERIOUS


def set_up(name, sheet=None, **options):
    game = games()[name]
    first, *others = game.roles(options)
    return game.set_up(Setup([Entrant(first, bool(sheet), sheet), *map(Entrant, others)], options), scripted()).state


@pytest.mark.rule("western.scenarios", "western.doctor-figure")
@pytest.mark.parametrize("name", ["gunfight", "stampede", "drive"])
def test_every_scenario_has_its_sides_a_healer_and_a_gatling_if_asked(name):
    state = set_up(name, sides=4, men=6, gatling="outlaws rustlers")
    assert [len(state.standing(seat.side)) for seat in state.seats] == [6] * 4
    assert state.doctor and (state.cattle is None) == (name == "gunfight")
    assert [man.side for man in state.figures if man.gun and man.gun.kind == "gatling"] == [state.seats[1].side]
    assert len({man.at for man in state.figures}) == len(state.figures)


def test_options_give_a_side_a_man_more_or_fewer_and_set_the_size_of_the_herd():
    state = set_up("drive", sides=3, men=4, extra_hand="drovers", short_handed="bandits", cattle=7)
    assert [len(state.men(seat.side)) for seat in state.seats] == [5, 4, 3]
    assert len(state.cattle.animals) == 7


@pytest.mark.rule("western.scenarios")
def test_a_drive_opens_on_the_drive_card():
    state = set_up("drive")
    assert state.step.seat == "drovers" and state.deck.drawn.kind == "drive" and state.deck.drawn not in state.deck.pile


@pytest.mark.rule("western.scenarios")
def test_the_last_side_standing_wins(west):
    _, enemy = west.duel(6)
    west.run(bring_up_to_date)
    assert not west.state.outcome
    enemy.out = True
    west.run(bring_up_to_date)
    assert west.state.outcome.winners == (LAW,)


def test_a_standoff_is_drawn(west):
    west.duel(30)
    for _ in range(14):
        assert not west.state.outcome
        west.draw("joker")
    assert west.state.outcome.name == "draw"


def test_players_meet_what_the_stampede_is_named_for():
    game, met = games()["stampede"], Counter()
    for seed in range(12):
        play = game.set_up(game.bots_only({}), seeded("stampede", seed))
        play.play_bots((), game.suggest)
        met.update(set(play.state.happenings))
    assert met["stampede"] > 6 and met["trample"] and met["turn"] and met["treatment"]


@pytest.mark.rule("western.budget")
def test_the_stake_and_the_prices():
    assert Gunfighters().create("Kid", scripted()).cash == 50
    prices = {"blunderbuss": 20, "musket": 20, "pistol": 25, "breech_loader": 30, "dynamite": 30, "repeater": 40}
    prices |= {"sharpshooter": 50, "buffalo_gun": 60, "automatic": 150, "gatling": 900}
    for weapon, price in prices.items():
        poor, rich = Gunfighter(name="A", cash=price - 1), Gunfighter(name="B", cash=price)
        with Rulebook({"western.budget": {"year": 1890}}).in_force():
            career.buy(rich, Weapon(weapon))
            with pytest.raises(Illegal, match="costs"):
                career.buy(poor, Weapon(weapon))
        assert (rich.cash, rich.weapons, poor.cash, poor.weapons) == (0, [weapon], price - 1, [])


@pytest.mark.rule("western.budget")
def test_no_automatics_before_1890():
    with Rulebook({"western.budget": {"year": 1889}}).in_force(), pytest.raises(Illegal, match="1890"):
        career.buy(Gunfighter(name="A", cash=150), Weapon.AUTOMATIC)


@pytest.mark.rule("western.scavenge")
@pytest.mark.parametrize(("weapon", "most"), [(Weapon.MUSKET, 2), (Weapon.PISTOL, 4)])
def test_the_store_keeps_to_the_carrying_limits(weapon, most):
    sheet = Gunfighter(name="A", cash=500, weapons=[weapon] * (most - 1))
    career.buy(sheet, weapon)
    with pytest.raises(Illegal, match=f"more than {most}"):
        career.buy(sheet, weapon)


@pytest.mark.rule("western.budget")
def test_he_comes_back_with_wages_his_guns_what_he_found_and_what_he_bought_meanwhile():
    sheet = Gunfighter(name="A", cash=30, weapons=[Weapon.MUSKET, Weapon.DYNAMITE], wounds=[SERIOUS, GRAZE])
    state = set_up("gunfight", sheet)
    man = state.figures[0]
    assert man.wounds == [LIGHT]
    man.sticks = 0
    man.guns.append(Gun(Weapon.REPEATER))
    career.buy(sheet, Weapon.PISTOL)
    games()["gunfight"].settle(state, LAW, sheet)
    assert (sheet.cash, sheet.weapons, sheet.wounds) == (30 - 25 + 10, ["musket", "pistol", "repeater"], [LIGHT])


@pytest.mark.rule("western.budget")
def test_a_gun_goes_back_at_the_price_paid_until_it_has_been_to_a_game():
    sheet = Gunfighter(name="A", cash=100)
    career.buy(sheet, Weapon.REPEATER)
    state = set_up("gunfight", sheet)
    career.buy(sheet, Weapon.PISTOL)
    games()["gunfight"].settle(state, LAW, sheet)
    with Rulebook({"western.budget": {"prices": {"pistol": 1}}}).in_force():
        assert [career.sell(sheet, weapon).dollars for weapon in (Weapon.REPEATER, Weapon.PISTOL)] == [20, 25]


def test_lent_guns_go_back_and_the_dead_draw_no_wages():
    sheet = Gunfighter(name="A")
    state = set_up("gunfight", sheet, men=1, gatling=LAW)
    assert [gun.kind for gun in state.figures[0].guns] == ["gatling", "pistol"]
    state.figures[0].fate = "dead"
    games()["gunfight"].settle(state, LAW, sheet)
    assert (sheet.weapons, sheet.cash, sheet.fate) == ([], 0, "killed")
