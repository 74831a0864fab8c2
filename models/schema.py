"""Brings a database up to this release's tables."""

from functools import cache

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

_MIGRATION_LOCK = -1
"""Servers lock their own ids, which are positive."""


class DatabaseUnusable(Exception):
    """The database cannot be used. The message tells the operator why."""


def _alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    return config


@cache
def revisions() -> list[str]:
    """List every version of the tables that this release knows, the newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_alembic_config()).walk_revisions()]


def require_known(revision: str | None, place: str) -> None:
    if revision is not None and revision not in revisions():
        raise DatabaseUnusable(
            f"{place} is from a newer release of Notorious (its tables are at version {revision}, and this release "
            f"knows up to {revisions()[0]}). It was left untouched. Upgrade the bot."
        )


def migrate(connection: Connection) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite:
        # Rebuilding a table with foreign keys on would delete its children.
        _outside_transaction(connection, "PRAGMA foreign_keys = OFF")
    try:
        with connection.begin():
            if not is_sqlite:
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            revision = MigrationContext.configure(connection).get_current_revision()
            require_known(revision, "The database")
            if revision == revisions()[0]:
                return
            command.upgrade(_alembic_config(connection), "head")
            if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise DatabaseUnusable("The database has rows that point at nothing, and was left as it was.")
    finally:
        if is_sqlite:
            _outside_transaction(connection, "PRAGMA foreign_keys = ON")


def _outside_transaction(connection: Connection, pragma: str) -> None:
    cursor = connection.connection.cursor()
    cursor.execute(pragma)
    cursor.close()
