import gc
from functools import partial

import pytest

from referee.games import lobby
from tests import toy
from tests.databases import POSTGRES, empty_postgres
from tests.table import open_table


def pytest_collection_finish():
    """Otherwise the collector walks every imported library again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def database_url(tmp_path):
    """An empty SQLite database or, if TEST_POSTGRES names a server, an empty one there."""
    if not POSTGRES:
        yield f"sqlite+aiosqlite:///{tmp_path}/test.db"
        return
    with empty_postgres() as url:
        yield url


@pytest.fixture
async def table(database_url, tmp_path, monkeypatch, caplog):
    """The real bot on a real database, in a fresh SimCord server. An error in its log fails the test."""
    monkeypatch.chdir(tmp_path)
    async with open_table(database_url) as table:
        # SimCord sleeps 50 ms after most commands, and its actors have no public way to shorten that.
        table.env._settle_internal = partial(table.env._settle_internal, idle=0.005)
        yield table
    if not table.expects_errors:
        assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
def darts(table):
    """`await darts(red=table.ann, blue="open", hidden=True)` opens the toy game. Whoever is named joins it."""

    async def start(channel=None, *, red=None, blue=None, partner=None, hidden=False):
        channel, seats = channel or table.channel, {"red": red or table.ann, "blue": blue, "red-2": partner}
        seating = {seat: getattr(player, "id", player) for seat, player in seats.items() if player}
        options = {"hidden": hidden, "partner": bool(partner)}
        game = await lobby.open_game(table.referee, table.caller(seats["red"], channel), "darts", options, seating)
        for seat, player in list(seats.items())[1:]:
            if player not in (None, "open"):
                await lobby.join(table.referee, table.caller(player, channel), game.id, seat)
        await seats["red"].slash(channel, "game show")

    with toy.installed():
        yield start
