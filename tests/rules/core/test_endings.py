"""Every game ends, under any house rules that are accepted."""

import pytest

from rules.catalog import games
from rules.core.dice import scripted, seeded
from rules.core.events import Stalemate, TurnLimitNear
from rules.core.house_rules import read_house_rules
from rules.core.play import Play
from rules.core.rulebook import standard_rulebook
from rules.core.state import DRAW, Seat, State
from rules.reaction.activation import Activate
from rules.reaction.figures import Status
from tests.fuzzing import fuzz, seeds
from tests.random_rules import random_house_rules
from tests.rules.reaction.arena import arena, cop, crook
from views.narration import narrate
from views.presenter import presenters

HARMLESS_GUNFIGHT = """
[western.shoot.values]
bands = [0.5]
handgun = [0]
rifle = [0]
shotgun = [0]
[western.wounds.tables.blow]
"1-6" = "nothing"
"""
ENDLESS_HORDES = """
[riot.watch.values]
turns = 48
every = 1
[riot.watch.table]
"1-10" = "Horde"
[riot.horde.values]
count = "99d6"
move = "0"
[riot.zombies.values]
rep = 1
move = 2
"""


def house_rules(text):
    return read_house_rules(text.encode(), standard_rulebook()).in_force()


def play_out(name, turn=0):
    game = games()[name]
    play = game.set_up(game.bots_only({}), seeded(name))
    play.state.turn += turn
    play.play_bots((), game.suggest)
    return play


def test_turn_191_brings_a_warning_and_the_end_of_turn_200_a_draw():
    play, warned = Play(State(seats=[Seat("a", "a", "A")]), scripted()), []
    while play.begin_turn_or_draw():
        play.progress()
        warned += [play.state.turn] if isinstance(play.events[-1], TurnLimitNear) else []
    assert (warned, play.state.turn, play.state.outcome) == ([191], 200, DRAW)
    assert "limit of 200 turns" in narrate(play.events[-1])


def test_a_draw_for_lack_of_action_says_so():
    play = Play(State(seats=[Seat("a", "a", "A")]), scripted())
    while play.begin_turn_or_draw():
        pass
    assert "13 turns in a row had no attack and no progress" in narrate(play.events[-1])


def test_a_gunfight_in_which_nobody_can_be_hurt_is_a_draw():
    with house_rules(HARMLESS_GUNFIGHT):
        state = play_out("gunfight").state
        assert (state.turn, state.outcome) == (200, DRAW)
        assert presenters()["gunfight"].result(state)[0] == "Time is up, and nobody has won: a draw."


# A battle, a watch and a night at the gates have shorter limits of their own.
@pytest.mark.parametrize("name", sorted(set(games()) - {"platoon", "bridge", "watch", "gates"}))
def test_each_game_stops_at_the_turn_limit(name):
    play = play_out(name, turn=199)
    assert play.state.turn == 200
    assert Stalemate("turn limit", 200) in play.events
    assert play.state.outcome


@pytest.mark.rule("reaction.tests")
@pytest.mark.parametrize(
    ("best_roll", "has_friend", "status"),
    [
        ("Hunker down", False, Status.SURRENDERED),
        ("Carry on", False, Status.HUNKERED),
        ("Hunker down", True, Status.HUNKERED),
    ],
)
def test_a_side_that_could_never_rally_surrenders(best_roll, has_friend, status):
    fight = arena()
    lefty = crook(fight, status=Status.HUNKERED)
    cop(fight)
    if has_friend:
        crook(fight, x=30)
    with house_rules(f'[reaction.tests.tables.rally]\n"0-1" = "Hunker down"\n2 = "{best_roll}"'):
        Activate("gang", die=6).run(Play(fight, scripted()))
    assert lefty.status is status


@pytest.mark.rule("riot.watch")
def test_hordes_stop_coming_once_the_street_is_full():
    with house_rules(ENDLESS_HORDES):
        figures = play_out("watch").state.figures
    assert 80 <= sum(figure.is_target for figure in figures) < 80 + 24


@pytest.mark.parametrize("name", sorted(games()))
def test_fuzz_under_random_house_rules(name):
    for seed in seeds(1):
        with random_house_rules(games()[name], seed).in_force():
            assert fuzz(games()[name], seed).outcome
