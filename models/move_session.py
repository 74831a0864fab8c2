"""As much of a session as a move needs, on SQLite's own driver. The ORM's took a quarter of a click.

It reads and writes the same row classes, with SQL that SQLAlchemy compiles once. It follows no relationship but a
game's to its campaign and seats, and deletes nothing.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Select, Table, bindparam, insert, inspect, select, update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import NoResultFound
from sqlalchemy.orm.exc import StaleDataError

from models import sqlite_files
from models.base import Base
from models.campaigns import CampaignRow
from models.games import GameRow, SeatRow

_Row = TypeVar("_Row", bound=Base)
_Values = dict[str, Any]
_Statement = tuple[str, _Values]

_DIALECT = sqlite.dialect(paramstyle="named")
_GAME = (
    select(GameRow.__table__, CampaignRow.__table__)
    .join_from(GameRow.__table__, CampaignRow.__table__)
    .where(GameRow.id == bindparam("game"), CampaignRow.guild_id == bindparam("guild"))
)
_SEATS = select(SeatRow.__table__).where(SeatRow.game_id == bindparam("game")).order_by(SeatRow.position)


class Locked(Exception):
    """Another program is writing."""


class MoveConnection:
    """It never waits for a lock, so it can be used in the thread that plays the rules."""

    def __init__(self, file: str) -> None:
        self._connection = sqlite3.connect(
            file, sqlite_files.BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        for pragma in (*sqlite_files.PRAGMAS, "PRAGMA busy_timeout = 0"):
            self._connection.execute(pragma)
        self._in_use = threading.Lock()

    @contextmanager
    def begin(self) -> Iterator["MoveSession"]:
        """What is not committed by the end is rolled back."""
        with self._in_use:
            try:
                self._connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise Locked from error
                raise
            try:
                yield MoveSession(self._connection)
            finally:
                self._connection.rollback()

    def close(self) -> None:
        with self._in_use:
            self._connection.close()


class MoveSession:
    """Its reads are `async` only to match the ORM's, and never wait on the event loop."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._read: dict[Base, _Values] = {}
        """Each row that was read, with what the database holds of it."""
        self._added: list[Callable[[], Base]] = []

    def add(self, row: Base) -> None:
        self._added.append(lambda: row)

    def add_later(self, make: Callable[[], Base]) -> None:
        """The row is made just before the next query or the commit."""
        self._added.append(make)

    async def execute(self, query: Select[*tuple[Any, ...]], params: Mapping[str, Any]) -> list[Any]:
        """The query must be a constant, since its SQL is kept."""
        sql, constants, readers = _compiled(query)
        self._flush()
        found = self._connection.execute(sql, {**constants, **params})
        return [[read(value) if read else value for read, value in zip(readers, row, strict=True)] for row in found]

    async def get_one(self, kind: type[_Row], key: object) -> _Row:
        if not (found := await self.execute(_by_key(kind), {"key": key})):
            raise NoResultFound(f"there is no such {kind.__name__}")
        return self._row(kind, found[0])

    async def game(self, guild_id: int, game_id: int) -> GameRow | None:
        if not (found := await self.execute(_GAME, {"guild": guild_id, "game": game_id})):
            return None
        game = self._row(GameRow, found[0])
        vars(game).update(
            campaign=self._row(CampaignRow, found[0][len(_layout(GameRow).names) :]),
            seats=[self._row(SeatRow, values) for values in await self.execute(_SEATS, {"game": game_id})],
        )
        return game

    def commit(self) -> None:
        self._flush()
        self._connection.execute("COMMIT")

    def _row(self, kind: type[_Row], values: Sequence[Any]) -> _Row:
        row = kind()
        self._read[row] = dict(zip(_layout(kind).names, values, strict=False))
        vars(row).update(self._read[row])
        return row

    def _flush(self) -> None:
        changed = [row for row, stored in self._read.items() if not stored.items() <= vars(row).items()]
        for write in (*map(self._update, changed), *(_insert(make()) for make in self._added)):
            if self._connection.execute(*write).rowcount != 1:
                raise StaleDataError("a row was changed or deleted during a move")
        self._added.clear()

    def _update(self, row: Base) -> _Statement:
        layout, now, stored = _layout(type(row)), vars(row), self._read[row]
        changed = {name: now[name] for name in layout.names if now[name] != stored[name]}
        if layout.counter:
            changed[layout.counter] = now[layout.counter] = stored[layout.counter] + 1
        matches = {f"was_{name}": stored[name] for name in layout.matched}
        stored.update(changed)
        return _update_sql(type(row), tuple(changed)), layout.stored(changed) | matches


class _Layout(NamedTuple):
    table: Table
    names: list[str]
    writers: dict[str, Callable[[Any], Any]]
    defaults: _Values
    matched: list[str]
    """The columns that an update must find as they were: the key, and any revision."""
    counter: str | None
    """A revision that the ORM would count up by itself."""

    def stored(self, values: _Values) -> _Values:
        return {name: self.writers[name](value) if name in self.writers else value for name, value in values.items()}


@cache
def _layout(kind: type[Base]) -> _Layout:
    mapper, table = inspect(kind), Base.metadata.tables[kind.__tablename__]
    revision = [] if mapper.version_id_col is None else [mapper.version_id_col.name]
    return _Layout(
        table,
        table.c.keys(),
        {c.name: writer for c in table.c if (writer := c.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))},
        {column.name: getattr(column.default, "arg", None) for column in table.c},
        [*table.primary_key.columns.keys(), *revision],
        revision[0] if revision and mapper.version_id_generator else None,
    )


def _insert(row: Base) -> _Statement:
    layout, given = _layout(type(row)), vars(row)
    values = {name: given.get(name, default) for name, default in layout.defaults.items()}
    return _insert_sql(type(row)), layout.stored(values)


@cache
def _insert_sql(kind: type[Base]) -> str:
    return str(insert(_layout(kind).table).compile(dialect=_DIALECT))


@cache
def _update_sql(kind: type[Base], names: tuple[str, ...]) -> str:
    table, matched = _layout(kind).table, _layout(kind).matched
    statement = update(table).where(*(table.c[name] == bindparam(f"was_{name}") for name in matched))
    return str(statement.compile(dialect=_DIALECT, column_keys=names))


@cache
def _by_key(kind: type[Base]) -> Select[*tuple[Any, ...]]:
    table = _layout(kind).table
    return select(table).where(table.primary_key.columns[0] == bindparam("key"))


@cache
def _compiled(query: Select[*tuple[Any, ...]]) -> tuple[str, _Values, list[Callable[[Any], Any] | None]]:
    compiled = query.compile(dialect=_DIALECT)
    readers = (column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None) for column in query.selected_columns)
    return str(compiled), dict(compiled.params), list(readers)
