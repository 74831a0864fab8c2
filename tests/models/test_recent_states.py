"""A move may carry on from the state that the last one left in memory. Nobody must be able to tell."""

import pytest

from referee import lobby, moves, recent
from rules.core import saves
from rules.core.decisions import Answer
from tests import toy
from tests.databases import sqlite_only
from tests.table import open_table, words


async def order(table, key=None):
    game = await table.game()
    return await moves.give_order(table.referee, table.caller(table.ann), game.id, game.number, key and Answer(key))


async def played(file, scenario):
    """The stored state and the panel's words after each of the first moves."""
    async with open_table(f"sqlite+aiosqlite:///{file}") as table:
        await lobby.open_game(table.referee, table.caller(table.ann), scenario, {}, None)
        await table.slash(table.ann, "game show")
        seen, game = [], await table.game()
        while len(seen) < 12 and not game.has_ended:
            await table.suggested()
            game = await table.game()
            seen.append((game.state, words(table.panel())))
        return seen


@sqlite_only
@pytest.mark.parametrize("scenario", ["robbery", "park", "platoon", "watch", "stampede"])
async def test_a_game_goes_the_same_as_one_that_is_loaded_for_every_move(tmp_path, monkeypatch, scenario):
    taken, take = [], recent.take_state
    monkeypatch.setattr(recent, "take_state", lambda game: taken.append(take(game)) or taken[-1])
    quick = await played(tmp_path / "quick.db", scenario)
    assert sum(state is not None for state in taken) >= 2
    monkeypatch.setattr(recent, "take_state", lambda _: None)
    assert quick == await played(tmp_path / "plain.db", scenario)


async def test_a_state_that_is_still_being_shown_is_left_alone(table, darts):
    await darts()
    shown = await order(table, "throw")
    before = saves.copy(shown.state)
    assert (await order(table, "throw")).state.turn == before.turn + 1
    assert shown.state == before


async def test_a_move_that_fails_half_way_leaves_no_trace_on_the_next(table, darts, monkeypatch):
    def broken(self, play, order):
        play.state.totals["red"] = 1000
        raise ZeroDivisionError

    await darts()
    await table.suggested()
    before = await table.game()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(toy.Go, "resolve", broken)
        await order(table, "throw")
    assert (await order(table, "stall")).state.totals == before.state.totals


async def test_an_undone_move_leaves_no_trace_on_the_next(table, darts):
    await darts()
    await table.suggested()
    before = await table.game()
    await table.slash(table.ann, "game order", order="walk", square="D6")
    assert (await table.game()).state.players != before.state.players
    await table.press(table.ann, "Undo")
    await table.press(table.ann, "Stall")
    assert (await table.game()).state.players == before.state.players
