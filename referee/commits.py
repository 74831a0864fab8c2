"""Watches every session, so that an apology knows whether its request has saved anything."""

from contextvars import ContextVar
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, UpdateBase, event
from sqlalchemy.orm import ORMExecuteState, Session

from models.campaigns import PendingRow


@dataclass
class Commits:
    """What one request has committed. A question that waits for its answer is no change."""

    has_saved: bool = False
    is_in_doubt: bool = False
    """A commit was sent to a database server, and no answer has come."""


_watched: ContextVar[Commits] = ContextVar("commits")


def watch() -> Commits:
    """Start to record the commits of this task, and of any task that it starts."""
    _watched.set(commits := Commits())
    return commits


@event.listens_for(Session, "after_flush")
def _note_changed_rows(session: Session, _context: object) -> None:
    if any(not isinstance(row, PendingRow) for row in (*session.new, *session.dirty, *session.deleted)):
        session.info["has_changes"] = True


@event.listens_for(Session, "do_orm_execute")
def _note_changing_statement(execution: ORMExecuteState) -> None:
    statement = execution.statement
    if isinstance(statement, UpdateBase) and statement.table.description != PendingRow.__tablename__:
        execution.session.info["has_changes"] = True


@event.listens_for(Engine, "commit")
def _note_commit_sent(connection: Connection) -> None:
    # A commit that fails in SQLite has not happened. A server's answer can be lost after it has.
    if connection.dialect.name != "sqlite" and (commits := _watched.get(None)):
        commits.is_in_doubt = True


@event.listens_for(Session, "after_commit")
def _note_commit_done(session: Session) -> None:
    if commits := _watched.get(None):
        commits.is_in_doubt = False
        commits.has_saved |= session.info.pop("has_changes", False)
