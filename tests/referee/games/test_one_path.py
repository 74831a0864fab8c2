"""A change to a game is loaded, applied with no lock held, and committed only if it still holds."""

import asyncio

import pytest
from sqlalchemy import func, select, update
from sqlalchemy.orm.exc import StaleDataError

from models.campaigns import CharacterRow
from models.games import GameRow
from referee.callers import Caller
from referee.errors import Forbidden, Stale
from referee.games import lobby, moves, transaction
from referee.gm import acts, games, rewinding
from referee.privacy import erasure
from rules.catalog import game_of
from rules.core.decisions import Answer
from rules.core.errors import Illegal
from tests import toy
from tests.databases import contents


async def order(table, key="throw", caller=None):
    game = await table.game()
    return await moves.give_order(table.referee, caller or table.caller(table.ann), game.id, game.number, Answer(key))


async def gm(table, act):
    result = await acts.perform(table.referee, table.caller(table.boss), act, None)
    if isinstance(result, acts.Question):
        await acts.confirm(table.referee, table.caller(table.boss), result.id, None)


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(act)` does the act between the next load and its commit. It would hang if a lock were held."""
    waiting, in_slices = [], transaction.in_slices

    async def interrupted(work):
        if waiting:
            await asyncio.wait_for(waiting.pop()(), 20)
        return await in_slices(work)

    monkeypatch.setattr(transaction, "in_slices", interrupted)
    return waiting.append


@pytest.mark.parametrize(
    ("act", "refusal"),
    [
        (lambda table: order(table, "stall"), Stale),
        (lambda table: gm(table, games.Pause()), Illegal),
        (lambda table: gm(table, games.End(None, play_out=False)), Stale),
        (lambda table: gm(table, games.GiveSeat("red", table.cat.id)), Forbidden),
        (lambda table: erasure.erase(table.referee, table.guild.id, table.ann.id), Forbidden),
    ],
    ids=["another order", "a pause", "the end", "a new holder", "an erasure"],
)
async def test_an_order_that_was_overtaken_is_refused_and_stores_nothing(table, darts, meanwhile, act, refusal):
    await darts()
    stored = []

    async def overtake():
        await act(table)
        stored.append(await contents(table.settings.database_url))

    meanwhile(overtake)
    with pytest.raises(refusal):
        await order(table)
    assert [await contents(table.settings.database_url)] == stored


async def test_an_order_is_applied_again_to_a_state_that_was_rewritten(table, darts, meanwhile):
    await darts()
    name = (await table.game()).state.seat("red").name

    async def rename():
        async with table.referee.write(table.guild.id) as session:
            await session.execute(update(GameRow).values(state=func.replace(GameRow.state, name, "Stranger")))

    meanwhile(rename)
    await order(table)
    state = (await table.game()).state
    assert (state.turn, state.seat("red").name) == (2, "Stranger")


@pytest.mark.parametrize("act", [games.ActFor(), games.End(None, play_out=True), rewinding.Rewind(None, None)])
async def test_a_gm_s_act_holds_no_lock_while_the_rules_run(table, darts, meanwhile, act):
    await darts()
    await order(table)
    before, other = await table.game(), []

    async def start_elsewhere():
        other.append(await lobby.open_game(table.referee, Caller(1, 2, 3), "darts", {}, None))

    meanwhile(start_elsewhere)
    await gm(table, act)
    assert other and (await table.game()).state != before.state


async def test_a_game_is_settled_on_the_sheet_as_it_is_at_the_commit(table, darts, meanwhile):
    await darts()
    game = await table.game()
    name = game.state.seat("red").name

    async def correct():
        async with table.referee.write(table.guild.id) as session:
            await session.execute(update(CharacterRow).values(sheet=func.replace(CharacterRow.sheet, name, "Renamed")))

    meanwhile(correct)
    assert (await moves.leave(table.referee, table.caller(table.ann), game.id)).changes[0].name == "Renamed"


async def test_a_game_whose_revision_has_moved_on_is_not_written(table, darts):
    await darts()
    before = await contents(table.settings.database_url)
    with pytest.raises(StaleDataError):
        async with table.referee.write(table.guild.id) as session:
            row = (await session.scalars(select(GameRow))).unique().one()
            await session.execute(update(GameRow.__table__).values(revision=row.revision + 1))
            row.outcome = "lost"
    assert await contents(table.settings.database_url) == before


async def test_another_server_s_game_is_not_found(table, darts):
    await darts()
    with pytest.raises(Illegal, match="no such game"):
        await order(table, caller=Caller(table.guild.id + 1, table.channel.id, table.ann.id))


async def test_a_move_that_fails_half_way_leaves_no_trace_on_the_next(table, darts, monkeypatch):
    def broken(self, play, order):
        play.state.totals["red"] = 1000
        raise ZeroDivisionError

    await darts()
    before = await table.game()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(toy.Go, "resolve", broken)
        await order(table)
    assert (await order(table, "stall")).state.totals == before.state.totals


async def test_a_start_that_fails_leaves_the_channel_and_the_seat_free(table, darts, monkeypatch):
    caller = table.caller(table.ann)
    with monkeypatch.context() as patch:
        patch.setattr(type(game_of("darts")), "set_up", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await lobby.open_game(table.referee, caller, "darts", {}, None)
        game = await lobby.open_game(table.referee, caller, "darts", {}, {"red": table.ann.id, "blue": "open"})
        with pytest.raises(ZeroDivisionError):
            await lobby.join(table.referee, table.caller(table.bob), game.id, "blue")
    assert (await lobby.join(table.referee, table.caller(table.cat), game.id, "blue")).state


async def test_someone_with_no_seat_cannot_call_off_an_empty_lobby_by_leaving(table, darts):
    game = await lobby.open_game(table.referee, table.caller(table.ann), "darts", {}, {"red": "open", "blue": "open"})
    with pytest.raises(Forbidden, match="no seat"):
        await moves.leave(table.referee, table.caller(table.bob), game.id)
    assert not (await table.game()).has_ended
