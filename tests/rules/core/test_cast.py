"""A GM's cast on the table of every game, and what a game writes on their sheets."""

import pytest
from msgspec import structs

from rules.cast.career import CastMember, parts_for, record_game, take_back
from rules.catalog import games
from rules.core import saves
from rules.core.cast import Appearance
from rules.core.dice import seeded
from rules.core.parts import Fortune
from rules.core.rulebook import standard_rulebook
from views.presenter import presenter_for


def bart(**details):
    return CastMember(name="Bart", id=1, **details)


@pytest.mark.rule("cast.skill")
@pytest.mark.parametrize(
    ("name", "side", "shown"),
    [
        ("robbery", "police", ["Rep 5", "shotgun"]),
        ("capture", "gang", ["Rep 5", "shotgun"]),
        ("riot", "police", ["Rep 5", "shotgun"]),
        ("gunfight", "outlaws", ["Shootist", "shotgun"]),
        ("park", "red", ["shotgun"]),
        ("platoon", "axis", ["veteran"]),
    ],
)
def test_a_legend_with_a_wound_comes_on_as_a_veteran_with_his_own_gun(name, side, shown):
    cast, ours = (Appearance("bart", side, like="command" if name == "platoon" else ""),), games()[name]
    game = type(ours)(structs.replace(ours.scenario, cast=cast, turn_limit=1))
    parts = parts_for(cast, [bart(skill="legend", wounds=1, weapon="Shotgun")])
    with game.rulebook_to_keep(standard_rulebook()).in_force():
        setup = structs.replace(game.bots_only({}), cast=parts)
        play = game.begin(setup, seeded(1))
        play.play_bots((), game.players(setup).suggest)
        state = saves.copy(play.state)
        (line,) = [line for line in presenter_for(game).roster(state) if "Bart" in line]
        assert all(words in line for words in shown), line
        assert game.fortune_of(state, state.cast[0].piece).harm in ("unhurt", "wounded", "dead")


@pytest.mark.rule("cast.record")
@pytest.mark.parametrize(
    ("before", "result", "fortune", "after"),
    [
        (bart(), "won", Fortune("wounded", felled=2), bart(wounds=1, wins=1, felled=2, fame=3 + 2)),
        (bart(wounds=2), "drew", Fortune("unhurt"), bart(wounds=1)),
        (bart(wounds=4), "lost", Fortune("wounded"), bart(wounds=4)),
        (bart(), "lost", Fortune("dead"), bart(fate="killed")),
        (bart(cheats_death=True), "lost", Fortune("dead"), bart(cheats_death=True, wounds=1)),
    ],
)
def test_a_game_is_written_on_a_sheet_and_taken_back(before, result, fortune, after):
    sheet = saves.copy(before)
    deed = record_game(sheet, "Duel", result, fortune)
    assert sheet == structs.replace(after, games=1)
    take_back(sheet, deed)
    assert sheet == before


def test_the_dead_and_the_unknown_are_left_out_and_nobody_comes_on_twice():
    cast = [Appearance(name, "gang") for name in ("Nobody", "Sal", "Bart", "BART")]
    assert [part.appearance for part in parts_for(cast, [CastMember(name="Sal", fate="killed"), bart()])] == [2]
