"""Backing up, restoring and moving a whole database. A backup is a SQLite file, whatever it was taken from."""

# Only terminal commands call these, so there are no clicks for a file operation to hold up.
# ruff: noqa: ASYNC240

import asyncio
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import func, insert, select, text, update
from sqlalchemy.exc import SQLAlchemyError

from models import Base, numbering, sqlite_files
from models.campaigns import CampaignRow
from models.database import Database
from models.schema import DatabaseUnusable

_ROWS_AT_ONCE = 500


async def back_up(database: Database, file: Path) -> None:
    """Write a backup. The file gets its name only when it is whole, and replaces an earlier backup of that name."""
    with _explaining_faults(f"The backup could not be written to {file}"):
        _require_free(database, file)
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, file.name)
            if database.is_sqlite:
                await asyncio.to_thread(sqlite_files.copy_file, _existing(Path(database.place)), draft)
            else:
                async with _opened(database), _opened(_sqlite_database(draft)) as target:
                    await _copy_rows(database, target, replacing=False)
            sqlite_files.require_sound(draft)
            draft.replace(file)


def _require_free(database: Database, file: Path) -> None:
    if not file.exists():
        return
    if database.is_sqlite and file.resolve() == Path(database.place).resolve():
        raise DatabaseUnusable(f"{file} is the database itself. Give the backup another name.")
    try:
        sqlite_files.revision_of(file)
    except sqlite3.Error:
        raise DatabaseUnusable(f"{file} exists and is not a backup, so it was left alone. Pick another name.") from None


async def restore(database: Database, file: Path) -> Path | None:
    """Replace everything, in one transaction. Returns where what was there before has been kept."""
    with _explaining_faults(f"{file} could not be restored, and nothing was changed"):
        async with _up_to_date_copy(file) as source:
            live = Path(database.place) if database.is_sqlite else None
            kept = None
            if live is None or live.exists():
                kept = sqlite_files.spare_name(live or file, "before-restore")
                await _keep_a_copy(database, kept)
            await _prepare_to_go_live(source, live)
            if live is None:
                async with _opened(database):
                    await _copy_rows(source, database, replacing=True)
            else:
                live.parent.mkdir(parents=True, exist_ok=True)
                await asyncio.to_thread(sqlite_files.copy_file, Path(source.place), live)
    return kept


async def _prepare_to_go_live(backup: Database, replaced: Path | None) -> None:
    """Allow for what has happened since the backup was made. `replaced` is the SQLite file that it will overwrite."""
    async with backup.writer.begin() as connection:
        await numbering.skip_ahead(connection)
        if replaced and replaced.exists():
            await numbering.continue_after(connection, await asyncio.to_thread(sqlite_files.counters_of, replaced))
        # A server that has no bot user may have played since, and would otherwise be deleted at once.
        absent = update(CampaignRow).where(CampaignRow.removed_at.is_not(None))
        await connection.execute(absent.values(removed_at=datetime.now(UTC)))


async def _keep_a_copy(database: Database, kept: Path) -> None:
    if database.is_sqlite and _is_damaged(live := Path(database.place)):
        # No bot can be running on it, and SQLite can neither copy it nor write over it.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
    else:
        await back_up(database, kept)


def _is_damaged(file: Path) -> bool:
    try:
        sqlite_files.require_sound(file)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return True
    return False


async def copy_into(source: Database, target: Database) -> dict[str, int]:
    """Fill an empty database from another. Returns the rows copied of each table."""
    with _explaining_faults(f"The copy to {target.place} failed, and nothing was changed"):
        reading = _up_to_date_copy(Path(source.place)) if source.is_sqlite else _opened(source)
        async with reading as source, _opened(target):
            return await _copy_rows(source, target, replacing=False)


def _sqlite_database(file: Path) -> Database:
    return Database(f"sqlite+aiosqlite:///{file}")


def _existing(file: Path) -> Path:
    if not file.is_file():
        raise DatabaseUnusable(f"There is no database at {file}.")
    return file


@asynccontextmanager
async def _opened(database: Database) -> AsyncIterator[Database]:
    await database.open()
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def _up_to_date_copy(file: Path) -> AsyncIterator[Database]:
    """Open a checked and migrated copy of a file, so that the file itself is never changed."""
    sqlite_files.require_sound(_existing(file))
    if sqlite_files.revision_of(file) is None:
        raise DatabaseUnusable(f"{file} is empty, so there is nothing to take from it.")
    with tempfile.TemporaryDirectory() as folder:
        sqlite_files.copy_file(file, Path(folder, "copy.db"))
        async with _opened(_sqlite_database(Path(folder, "copy.db"))) as copy:
            yield copy


async def _copy_rows(source: Database, target: Database, *, replacing: bool) -> dict[str, int]:
    tables, copied = Base.metadata.sorted_tables, {}
    async with source.reader.connect() as reading, target.writer.begin() as writing:
        if replacing:
            await writing.execute(text(f"TRUNCATE {', '.join(table.name for table in tables)}"))
        for table in tables:
            if await writing.scalar(select(func.count()).select_from(table)):
                raise DatabaseUnusable(f"{target.place} already has data in it. Copy into an empty database.")
            copied[table.name] = 0
            rows = await reading.stream(select(table).order_by(*table.primary_key))
            async for batch in rows.mappings().partitions(_ROWS_AT_ONCE):
                await writing.execute(insert(table), [dict(row) for row in batch])
                copied[table.name] += len(batch)
        await numbering.continue_after(writing, await numbering.last_numbers(reading))
    return copied


@contextmanager
def _explaining_faults(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, SQLAlchemyError) as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise DatabaseUnusable(f"{what}: {cause}.") from error
