"""What every part of the referee works with: the database, the dice's secrets, the clock and who is asking."""

import asyncio
import contextvars
import itertools
import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, TimeoutError
from sqlalchemy.ext.asyncio import AsyncSession

from models.database import Database
from models.move_session import Locked, MoveConnection, MoveSession
from rules.core.dice import Dice, VerifiableDice, secret_from
from rules.core.errors import Refusal

T = TypeVar("T")
AnySession = AsyncSession | MoveSession

_log = logging.getLogger(__name__)
# Boards are shared between games, and Shapely's prepared shapes are not safe in two threads at once.
_WORKER = ThreadPoolExecutor(1, thread_name_prefix="rules")
_is_off_loop = contextvars.ContextVar("is_off_loop", default=False)


class Forbidden(Refusal):
    """The request is sound, and this person may not make it."""


class Stale(Refusal):
    """The button was for a moment that has passed."""


class Unavailable(Refusal):
    """The database cannot be used just now."""


@dataclass(frozen=True)
class Caller:
    """Who is asking, and where."""

    guild_id: int
    channel_id: int
    user_id: int
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False


async def off_loop(work: Callable[[], T]) -> T:
    """Run rules or drawing where it cannot delay the answer to another click."""
    if _is_off_loop.get():
        return _finish(work)
    # Not as the future's result: whatever keeps the future would keep a whole game's state for the collector.
    done: list[T] = []
    run = contextvars.copy_context().run
    await asyncio.get_running_loop().run_in_executor(_WORKER, run, lambda: done.append(_finish(work)))
    return done.pop()


def _finish(work: Callable[[], T]) -> T:
    _is_off_loop.set(True)
    try:
        return work()
    except StopIteration as error:
        # A future cannot carry this one: its caller would wait for ever, and with him every writer.
        raise RuntimeError("a search found nothing") from error


def _run_through(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that has nothing to wait for."""
    try:
        work.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    work.close()
    raise RuntimeError("a move waited on the event loop")


class Referee:
    def __init__(
        self,
        database: Database,
        dice_seed: str | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.database = database
        self.dice_seed = dice_seed
        self.now = clock
        self._loose_rolls = itertools.count()

    def new_secret(self, *purpose: object) -> bytes:
        return secrets.token_bytes(32) if self.dice_seed is None else secret_from(self.dice_seed, *purpose)

    def dice(self) -> Dice:
        """For a roll outside any game."""
        return VerifiableDice(self.new_secret("loose", next(self._loose_rolls)))

    @asynccontextmanager
    async def write(self, guild_id: int) -> AsyncIterator[AsyncSession]:
        with _storage_faults():
            async with self.database.write(guild_id) as session:
                yield session

    async def move(
        self,
        guild_id: int,
        make: Callable[[AnySession], Coroutine[Any, Any, T]],
        meanwhile: Callable[[T], AbstractContextManager[object]] = nullcontext,
    ) -> T:
        """A write for an order in a game. `make` may wait only on its session and on `off_loop`.

        On SQLite all of it is done in one trip to the rules' thread, and `meanwhile` is held open round the commit.
        That trip is finished even if the caller is cancelled. On PostgreSQL, or while another program has SQLite
        locked, it is an ordinary write, and `meanwhile` is not used.
        """

        def at_one_go(connection: MoveConnection) -> T:
            with connection.begin() as session, meanwhile(made := _run_through(make(session))):
                session.commit()
            return made

        with _storage_faults(), suppress(Locked):
            async with self.database.move_connection() as connection:
                if connection:
                    return await off_loop(partial(at_one_go, connection))
        async with self.write(guild_id) as session:
            return await make(session)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        with _storage_faults():
            async with self.database.read() as session:
                yield session


@contextmanager
def _storage_faults() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.OperationalError, TimeoutError, OSError) as error:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlstate", None) or ""
        if isinstance(error, DBAPIError) and not _is_passing(error, code):
            raise
        _log.error("The database failed: %s", cause)
        if "full" in str(cause) or code == "53100":
            raise Unavailable("The bot's disk is full, so nothing was changed. Tell whoever runs the bot.") from error
        state = "locked by another program" if "lock" in str(cause) else "out of reach"
        raise Unavailable(f"The bot's database is {state}, so nothing was changed. Try again in a minute.") from error


def _is_passing(error: DBAPIError, code: str) -> bool:
    """Whether the database is at fault, and not our SQL. The codes are PostgreSQL's classes of such faults."""
    return isinstance(error, OperationalError | InterfaceError) or code[:2] in ("08", "40", "53", "55", "57", "58")
