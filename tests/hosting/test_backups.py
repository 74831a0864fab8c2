import shutil
import sqlite3
from contextlib import closing, nullcontext
from datetime import UTC, datetime, timedelta
from importlib import resources

import pytest
from alembic.config import Config
from sqlalchemy import text

from models import numbering, schema
from models.database import Database
from models.schema import DatabaseUnusable
from referee.privacy import removal
from referee.shards import Shards
from tests.cli.terminal import notorious
from tests.databases import POSTGRES, apart, contents, empty_postgres, postgres_only, sqlite_only
from tests.table import open_table, reply, said, words


@pytest.fixture
def terminal(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    return lambda *arguments: apart(lambda: notorious(*arguments))


async def test_a_live_bot_is_backed_up_and_restored(table, darts, terminal, tmp_path):
    await darts()
    await table.suggested()
    url, then = table.settings.database_url, await table.game()
    stored = await contents(url)
    assert terminal("backup", tmp_path / "monday.db").code == 0
    await table.play_out()
    since = await contents(url)

    restored = terminal("restore", tmp_path / "monday.db")
    assert (restored.code, await contents(url), await table.game()) == (0, stored, then)
    (kept,) = tmp_path.glob("*.before-restore.bak")
    assert await contents(f"sqlite+aiosqlite:///{kept}") == since
    await table.slash(table.ann, "game show")
    await table.play_out()
    await table.press(table.ann, "Play again")
    assert "turn 1" in words(table.panel())


async def last_numbers(url):
    database = Database(url)
    async with database.reader.connect() as connection:
        numbers = await numbering.last_numbers(connection)
    await database.close()
    return numbers


async def test_after_a_restore_an_old_button_moves_no_new_game(table, darts, terminal, tmp_path):
    await table.slash(table.ann, "campaign create", name="Dust Bowl")
    terminal("backup", tmp_path / "monday.db")
    await darts()
    terminal("restore", tmp_path / "monday.db")
    await darts(elsewhere := table.guild.create_text_channel("elsewhere"))
    before = await table.game(elsewhere)
    assert "no such game" in said(await table.press(table.ann, "Throw"))
    assert await table.game(elsewhere) == before


@pytest.mark.parametrize("machine", ["the same", "a new one"])
async def test_a_restore_winds_back_no_number_that_a_button_carries(
    table, darts, terminal, tmp_path, monkeypatch, machine
):
    await table.slash(table.ann, "campaign create", name="Dust Bowl")
    terminal("backup", tmp_path / "monday.db")
    await table.slash(table.ann, "campaign create", name="Gold Rush")
    await darts()
    await table.slash(table.ann, "platoon turn")
    await table.slash(table.ann, "gm campaign reset")
    url = table.settings.database_url
    given_out = await last_numbers(url)
    if machine == "a new one":
        monkeypatch.setenv("DATABASE_URL", url := f"sqlite+aiosqlite:///{tmp_path}/new.db")
    # Twice, since the second must also clear the numbers that follow the first.
    for _ in range(2):
        assert terminal("restore", tmp_path / "monday.db").code == 0
        restored = await last_numbers(url)
        for name in ("campaigns", "characters", "games", "trackers", "pending"):
            assert restored[name] >= given_out[name] > 0, name
        given_out = restored


async def test_a_backup_and_a_copy_remember_the_numbers_of_deleted_games(table, darts, terminal, tmp_path, monkeypatch):
    await darts()
    deleted = (await table.game()).id
    await table.press(table.ann, "Yes", reply(await table.slash(table.ann, "gm campaign delete")))
    terminal("backup", tmp_path / "backup.db")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/backup.db")
    with empty_postgres() if POSTGRES else nullcontext(f"sqlite+aiosqlite:///{tmp_path}/copy.db") as url:
        assert terminal("copy", url).code == 0
        assert not (await contents(url))["games"]
        assert (await last_numbers(url))["games"] == deleted


async def test_a_restore_gives_a_server_without_the_bot_its_30_days_afresh(table, darts, terminal, tmp_path):
    await darts()
    table.referee.now = lambda: datetime.now(UTC) - timedelta(days=40)
    await removal.note(table.referee, table.guild.id, lambda _: False)
    terminal("backup", tmp_path / "old.db")
    terminal("restore", tmp_path / "old.db")
    table.referee.now = lambda: datetime.now(UTC)
    await removal.purge(table.referee, Shards(), lambda _: False)
    assert (await contents(table.settings.database_url))["games"]


@pytest.mark.parametrize("damage", ["missing", "empty", "text", "cut short", "foreign", "newer"])
async def test_a_bad_backup_is_refused_with_nothing_changed(table, darts, terminal, tmp_path, damage):
    await darts()
    file, before = tmp_path / "bad.db", await contents(table.settings.database_url)
    terminal("backup", file)
    whole = file.read_bytes()
    if damage in ("missing", "foreign"):
        file.unlink()
    if damage in ("foreign", "newer"):
        with closing(sqlite3.connect(file)) as other, other:
            other.execute(
                "CREATE TABLE pets (name)" if damage == "foreign" else "UPDATE alembic_version SET version_num = '9999'"
            )
    elif damage != "missing":
        file.write_bytes({"empty": b"", "text": b"Dear diary. " * 200, "cut short": whole[: len(whole) // 2]}[damage])
    refused = terminal("restore", file)
    assert (refused.code, "bad.db" in refused.err, refused.err.count("\n")) == (1, True, 1)
    assert await contents(table.settings.database_url) == before


async def test_a_backup_replaces_only_an_earlier_backup(table, terminal, tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary. " * 200)
    assert "not a backup" in terminal("backup", tmp_path / "notes.txt").err
    assert "could not be written" in terminal("backup", tmp_path / "nowhere" / "a.db").err
    assert [terminal("backup", tmp_path / "daily.db").code for _ in range(2)] == [0, 0]


@sqlite_only
async def test_a_ruined_database_can_be_restored(database_url, terminal, tmp_path):
    async with open_table(database_url) as table:
        await table.slash(table.ann, "campaign create", name="Dust Bowl")
    stored = await contents(database_url)
    terminal("backup", tmp_path / "good.db")
    (tmp_path / "test.db").write_bytes(b"ruined " * 999)
    assert terminal("restore", tmp_path / "good.db").code == 0
    assert await contents(database_url) == stored


async def test_a_database_from_a_newer_release_is_refused_untouched(table, darts):
    await darts()
    async with table.referee.write(1) as session:
        await session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    url = table.settings.database_url
    before = await contents(url)
    with pytest.raises(DatabaseUnusable, match="newer release"):
        await Database(url).open()
    assert await contents(url) == before


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration, as a later release would."""

    def release(statements):
        folder = shutil.copytree(resources.files("migrations"), tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(
            f"from alembic import op\nimport sqlalchemy as sa\n"
            f"revision, down_revision = 'next', {schema.revisions()[0]!r}\n"
            f"def upgrade():\n    {statements}\n"
        )
        option = Config.set_main_option
        monkeypatch.setattr(Config, "set_main_option", lambda config, name, _: option(config, name, str(folder)))
        schema.revisions.cache_clear()

    yield release
    schema.revisions.cache_clear()


@sqlite_only
async def test_a_migration_keeps_a_copy_first_and_loses_no_child_rows(table, darts, next_release, tmp_path):
    await darts()
    before = await contents(table.settings.database_url)
    next_release(
        "with op.batch_alter_table('campaigns', recreate='always') as t: t.add_column(sa.Column('x', sa.Text))"
    )
    await table.restart()
    (kept,) = tmp_path.glob("test.db.version-*.bak")
    assert await contents(f"sqlite+aiosqlite:///{kept}") == before == await contents(table.settings.database_url)


async def test_a_migration_that_fails_changes_nothing(table, darts, next_release):
    await darts()
    url = table.settings.database_url
    before = await contents(url)
    next_release("op.drop_table('journal'); op.execute('SELECT nothing FROM nowhere')")
    with pytest.raises(DatabaseUnusable):
        await Database(url).open()
    assert await contents(url) == before


@postgres_only
async def test_sqlite_is_copied_into_postgres_whole_and_plays_on(table, darts, tmp_path, monkeypatch, terminal):
    await darts(blue=table.bob)
    await table.suggested()
    terminal("backup", tmp_path / "small-box.db")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/small-box.db")
    with empty_postgres() as url:
        assert terminal("copy", url).code == 0
        assert await contents(url) == await contents(f"sqlite+aiosqlite:///{tmp_path}/small-box.db")
        assert "already has data" in terminal("copy", url).err
        table.settings.database_url = url
        await table.restart()
        first = await table.play_out()
        await table.press(table.ann, "Play again")
        assert (await table.game()).id == first.id + 1
        await table.referee.database.close()


@postgres_only
async def test_a_wrong_postgres_name_is_explained_without_the_password(database_url):
    url = database_url.replace("notorious@", "notorious:hunter2@") + "_missing"
    with pytest.raises(DatabaseUnusable, match="does not exist") as refused:
        await Database(url).open()
    assert "hunter2" not in str(refused.value)
