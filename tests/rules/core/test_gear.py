"""Weapons and vehicles that house rules add."""

import random
import re

import pytest

from referee.transfer import numbers
from rules.catalog import careers, games
from rules.core import saves
from rules.core.decisions import Answer
from rules.core.dice import seeded
from rules.core.errors import Refusal
from rules.core.game import Entrant, Setup
from rules.core.gear import gear_lists
from rules.core.house_rules import difference, read_house_rules, with_standard
from rules.core.rulebook import HouseRules, standard_rulebook
from rules.gangsters.vehicles.values import model
from rules.gangwar import trade
from rules.platoon import rolls
from rules.platoon.words import Aspect, Gun, Kind
from rules.reaction import weapons
from rules.western import career, pools
from rules.western.arms import Weapon
from tests.fuzzing import fuzz, people, seeds
from tests.random_rules import with_random_gear
from views.presenter import presenters, sheet_presenters
from views.rules.rule_words import change_words
from views.rules.rules_file import rules_file

STANDARD = standard_rulebook()
EXAMPLES = read_house_rules(
    re.sub(rb"(?m)^# (\[\w+\.[\w-]+\.values\.|\w+ = [\"\d])", rb"\1", rules_file(STANDARD)), STANDARD
)
"""The standard rules, with the # taken from before each example of new gear in their file."""


def read(text, current=STANDARD):
    return read_house_rules(text.encode(), current)


def picking(name, label):
    """Start a game, take the suggested moves until an order has that label, and give it. Return the state and hint."""
    game, dice = games()[name], seeded("gear")
    state, _ = game.start(people(game, {}, dice), dice)
    while True:
        decision = game.decision(state)
        for option in decision.options:
            if label in (found := presenters()[name].label(state, option)).text:
                return game.apply(state, Answer(option.key), dice)[0], found.hint
        state, _ = game.apply(state, game.suggest(state, decision), dice)


def test_each_example_in_the_file_adds_one_thing_which_survives_a_download_and_an_export():
    changes = difference(STANDARD, EXAMPLES)
    assert sorted(change.id for change in changes) == sorted(gear_lists())
    said = "gangsters.weapons, new weapon elephant gun: range 24, targets 1, impact 5"
    assert said in map(change_words, changes)
    for copy in (
        read_house_rules(rules_file(EXAMPLES), STANDARD),
        HouseRules.load(HouseRules(EXAMPLES.values, EXAMPLES.rows).saved),
        numbers.read(numbers.whole(EXAMPLES)),
    ):
        assert difference(EXAMPLES, copy) == []


def test_new_gear_is_changed_and_removed_by_its_name_in_any_case():
    changed = read('[gangsters.weapons."Elephant Gun"]\nRange = "30"', EXAMPLES)
    assert [change[1:4] for change in difference(EXAMPLES, changed)] == [("elephant gun.range", 24, 30)]
    removed = read('[gangwar.armoury.values.weapons."Needle Rifle"]\nremove = yes', EXAMPLES)
    assert [change_words(change) for change in difference(EXAMPLES, removed)] == [
        "gangwar.armoury: no more needle-rifle"
    ]
    assert not difference(removed, with_standard("gangwar.armoury", EXAMPLES))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[gangsters.weapons.values.pistl]\nrange = 9", "Did you mean “pistol”?"),
        ("[gangsters.weapons.values.ray]\nrange = 9", 'like = "pistol", or give its targets, impact'),
        ('[gangsters.weapons.values.ray]\nlike = "tomy gun"', "Did you mean “Tommy gun”?"),
        ('[gangsters.weapons.values.ray]\nlike = "BAR"\nimpact = 7', "ray, impact: “7” won't do"),
        ('[gangsters.weapons.values.ray]\nlike = "BAR"\nrnage = 7', "Did you mean “range”?"),
        ('[gangsters.weapons.values."a|b"]\nlike = "BAR"', "won't do as a name"),
        (f'[gangsters.weapons.values.{"x" * 25}]\nlike = "BAR"', "up to 24 letters"),
        ('[gangsters.weapons.values]\nray = { like = "BAR" }\nRAY = { like = "BAR" }', "ray is given twice"),
        ("[gangsters.weapons.values.ray]\nremove = true", "unknown new weapon “ray”"),
        ('[western.budget.values."Gatling gun"]\nlike = "pistol"', "have a “Gatling gun” already"),
        ('[western.budget.values.bomb]\nlike = "dynamite"', "unknown weapon “dynamite”"),
        ('[gangwar.armoury.values.weapons.dud]\nkind = "ranged"\ncost = 5', "a gun needs a strength"),
        ("[platoon.vehicles.values.Jeep]\nroad = 20", "say which vehicle of ours it is like"),
        ("[gangsters.vehicles.values]\n" + "\n".join(f'v{n} = {{ like = "truck" }}' for n in range(11)), "have 10 new"),
    ],
)
def test_bad_gear_is_refused_with_its_cause(text, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read(text)


@pytest.mark.rule("gangsters.weapons")
@pytest.mark.parametrize(("name", "label"), [("robbery", "Elephant"), ("capture", "Elephant"), ("riot", "elephant")])
def test_a_new_gun_is_offered_with_its_numbers_and_shows_in_the_roster(name, label):
    with EXAMPLES.in_force():
        state, hint = picking(name, label)
        assert 'Range 24"' in hint and state.weapon("elephant gun").impact == 5
        assert any("elephant gun" in line for line in presenters()[name].roster(state))


@pytest.mark.rule("gangsters.vehicles")
def test_a_gang_that_picks_a_small_car_brings_enough_of_them():
    with EXAMPLES.in_force():
        state, hint = picking("robbery", "Roadster")
        cars = [model(car) for car in state.vehicles if car.side == "gang"]
        assert hint == 'Speed 26", 3 seats, Bash 5' and {car.speed for car in cars} == {26}
        assert sum(car.seats for car in cars) >= len(state.fighters("gang")) > 3


@pytest.mark.rule("western.budget")
def test_a_new_gun_of_the_west_adds_its_dice_to_those_of_the_gun_that_it_is_like():
    game, buntline = games()["gunfight"], Weapon("Buntline Special")
    with EXAMPLES.in_force():
        sheet = careers()["gunfighter"].create("Wyatt", seeded(1))
        career.buy(sheet, buntline)
        first, second = game.roles({})
        state = game.set_up(Setup([Entrant(first, True, sheet), Entrant(second)]), seeded(1)).state
        man, target = state.figures[:2]
        with_new = pools.pool(state, man, target, "blaze").size
        man.guns[0].kind = Weapon.PISTOL
        assert (sheet.cash, with_new) == (50 - 45, pools.pool(state, man, target, "blaze").size + 1)


@pytest.mark.rule("platoon.vehicles")
def test_a_new_tank_takes_the_place_of_one_of_its_armys_and_fights_with_its_own_numbers():
    game = games()["platoon"]
    with EXAMPLES.in_force():
        state = game.set_up(game.bots_only({}), seeded(1)).state
        assert [(unit.side, unit.kind) for unit in state.units if unit.model] == [("axis", Kind.MEDIUM_TANK)]
        assert any(
            "Axis Panther" in line and "armour 16/13/12" in line for line in presenters()["platoon"].roster(state)
        )
        shot = rolls.gun_round(Gun.MEDIUM, 10, Kind.MEDIUM_TANK, Aspect.FRONT, False, ("Panther", "Panther"))
    assert (shot.strike, shot.defence) == (5 + 1, 16)


@pytest.mark.parametrize("name", ["robbery", "gunfight", "park"])
def test_a_sheet_whose_weapon_is_removed_still_opens_shows_and_plays(name):
    game = games()[name]
    with EXAMPLES.in_force():
        setup = people(game, {}, seeded(1))
        sheet = setup.entrants[0].sheet
        if name == "robbery":
            sheet.weapon = sheet.crew[0].weapon = weapons.Gun("elephant gun")
        elif name == "gunfight":
            career.buy(sheet, Weapon("Buntline Special"))
        else:
            assert trade.stock(sheet)["needle-rifle"] == 60
            sheet.fighters[0].gear = ["needle-rifle"]
    assert saves.copy(sheet) == sheet
    shown = " ".join(sheet_presenters()[setup.entrants[0].seat.career].lines(sheet))
    assert "fires as a pistol" in shown or "needle rifle (no effect)" in shown
    assert fuzz(game, 100, setup=setup).outcome


@pytest.mark.parametrize("name", ["robbery", "riot", "gunfight", "park", "platoon"])
def test_fuzz_with_random_gear(name):
    game = games()[name]
    for seed in seeds(1):
        chance = random.Random(seed)
        with with_random_gear(game, chance, STANDARD).in_force():
            setup = people(game, {}, seeded(seed))
            for sheet in (entrant.sheet for entrant in setup.entrants):
                _hand_out(sheet, chance)
            assert fuzz(game, seed, setup=setup).outcome


def _hand_out(sheet, chance):
    """Give a character new gear, which random play would seldom pick."""
    if hasattr(sheet, "crew"):
        for man in (sheet, *sheet.crew):
            man.weapon = chance.choice(weapons.Gun.added())
    elif hasattr(sheet, "weapons"):
        sheet.weapons = [chance.choice(Weapon.added())]
    elif hasattr(sheet, "fighters") and (added := list(gear_lists()["gangwar.armoury"]())):
        for member in sheet.fighters:
            member.gear = [chance.choice(added)]
