"""Looking into and copying SQLite files, which may be in use."""

import itertools
import sqlite3
from contextlib import closing
from pathlib import Path

from models.schema import DatabaseUnusable, require_known, revisions

BUSY_SECONDS = 10
PRAGMAS = ("PRAGMA journal_mode = WAL", "PRAGMA synchronous = FULL", "PRAGMA foreign_keys = ON")


def revision_of(file: Path) -> str | None:
    """Return the version of a file's tables, or None if it has none yet. Another program's file is refused."""
    with closing(sqlite3.connect(file, timeout=BUSY_SECONDS)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if not tables:
            return None
        if not {"alembic_version", "campaigns", "journal"} <= tables:
            raise DatabaseUnusable(f"{file} is some other program's database. It was left untouched.")
        revision: str = connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]
    require_known(revision, str(file))
    return revision


def counters_of(file: Path) -> dict[str, int]:
    """Read the last row number that each of a file's tables gave out, without migrating the file."""
    with closing(sqlite3.connect(file, timeout=BUSY_SECONDS)) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchone():
            return {}
        return dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))


def prepare(file: Path) -> None:
    """Make the file, or else check it and keep a copy if it is about to be migrated."""
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        # It holds the secrets of live games' dice.
        file.touch(0o600)
    revision = revision_of(file)
    if revision not in (None, revisions()[0]):
        copy_file(file, spare_name(file, f"version-{revision}"))


def spare_name(file: Path, label: str) -> Path:
    names = (file.with_name(f"{file.name}.{label}{f'-{n}' if n > 1 else ''}.bak") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def copy_file(source: Path, target: Path) -> None:
    """Copy a database through SQLite, since a plain copy would miss commits that are still in the write-ahead log."""
    if not target.exists():
        target.touch(0o600)
    with (
        closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as reading,
        closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as writing,
    ):
        reading.backup(writing, progress=_give_up_when_locked)


def _give_up_when_locked(status: int, _remaining: int, _total: int) -> None:
    # Python would otherwise try again for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


def require_sound(file: Path) -> None:
    with closing(sqlite3.connect(file, timeout=BUSY_SECONDS)) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")
