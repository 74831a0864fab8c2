"""The quick way of saving a move must store just what the ORM would."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest
from sqlalchemy.orm.exc import StaleDataError

from referee import moves
from tests.databases import contents, sqlite_only
from tests.table import open_table

pytestmark = sqlite_only


@asynccontextmanager
async def no_move_connection():
    yield None


async def stored_after_play(file, command, is_quick):
    async with open_table(url := f"sqlite+aiosqlite:///{file}") as table:
        table.referee.now = lambda: datetime(2031, 5, 6, 7, 8, 9, 10, UTC)
        if not is_quick:
            table.referee.database.move_connection = no_move_connection
        await table.slash(table.ann, command, **({"opponent": table.bob} if "gunfight" in command else {}))
        await table.slash(table.ann, "gm campaign pace", remind=2, deadline=5)
        if (game := await table.game()).state is None:
            await table.press(table.bob, "Join")
        await table.suggested()
        game = await table.game()
        await moves.auto_play(table.referee, table.caller(table._members[game.waiting_for]), game.id, game.number)
        midway = await contents(url)
        await table.slash(table.ann, "game show")
        assert (await table.play_out()).changes
        return midway, await contents(url)


@pytest.mark.parametrize("command", ["gangwar start", "gunfight start"])
async def test_a_whole_game_leaves_the_same_rows_either_way(tmp_path, command):
    quick, plain = [await stored_after_play(tmp_path / f"{way}.db", command, way) for way in (True, False)]
    assert quick == plain


async def test_a_game_whose_revision_has_moved_on_is_not_written(table, darts):
    await darts()
    game, before = await table.game(), await contents(table.settings.database_url)
    async with table.referee.database.move_connection() as connection:
        with connection.begin() as session:
            row = await session.game(table.guild.id, game.id)
            connection._connection.execute("UPDATE games SET revision = revision + 1")
            row.outcome = "lost"
            with pytest.raises(StaleDataError):
                session.commit()
    assert await contents(table.settings.database_url) == before


async def test_another_server_s_game_is_not_found(table, darts):
    await darts()
    game = await table.game()
    async with table.referee.database.move_connection() as connection:
        with connection.begin() as session:
            assert await session.game(table.guild.id + 1, game.id) is None
            assert (await session.game(table.guild.id, game.id)).id == game.id
