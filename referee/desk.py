"""What every part of the referee works with: the database, the dice's secrets, the clock and who is asking."""

import asyncio
import contextvars
import itertools
import logging
import secrets
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, TimeoutError
from sqlalchemy.ext.asyncio import AsyncSession

from models.database import Database
from referee import progress
from rules.core.dice import Dice, VerifiableDice, secret_from
from rules.core.errors import Refusal

T = TypeVar("T")

_log = logging.getLogger(__name__)
# Boards are shared between games, and Shapely's prepared shapes are not safe in two threads at once.
WORKER = ThreadPoolExecutor(1, thread_name_prefix="rules")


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
    """Run brief rules or drawing away from the event loop. Work that may be long goes to `slices.in_slices`."""
    return await asyncio.get_running_loop().run_in_executor(WORKER, contextvars.copy_context().run, run_work, work)


def run_work(work: Callable[[], T]) -> T:
    try:
        return work()
    except StopIteration as error:
        # A future cannot carry this one: its caller would wait for ever.
        raise RuntimeError("a search found nothing") from error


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
        self._long_work: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # A click wakes the event loop some hundred times, and each time it would wait 5 ms for a busy thread.
        sys.setswitchinterval(0.0005)

    def new_secret(self, *purpose: object) -> bytes:
        return secrets.token_bytes(32) if self.dice_seed is None else secret_from(self.dice_seed, *purpose)

    def dice(self) -> Dice:
        """Return fresh dice for a roll outside any game."""
        return VerifiableDice(self.new_secret("loose", next(self._loose_rolls)))

    @asynccontextmanager
    async def long_work(self, guild_id: int) -> AsyncIterator[None]:
        """Wait for a server's turn to import, export or erase. One at a time bounds the memory that it can use."""
        progress.report("Waiting for this server's earlier import, export or erasure")
        async with self._long_work.setdefault(guild_id, asyncio.Lock()):
            progress.report("Starting")
            yield

    @asynccontextmanager
    async def write(self, guild_id: int) -> AsyncIterator[AsyncSession]:
        with _storage_faults():
            async with self.database.write(guild_id) as session:
                yield session

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        with _storage_faults():
            async with self.database.read() as session:
                yield session


@contextmanager
def _storage_faults() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, TimeoutError, OSError) as error:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlstate", None) or ""
        if isinstance(error, DBAPIError) and not _is_database_at_fault(error, code):
            raise
        _log.error("The database failed: %s", cause)
        if "full" in str(cause) or code == "53100":
            raise Unavailable("The bot's disk is full, so nothing was changed. Tell whoever runs the bot.") from error
        state = "locked by another program" if "lock" in str(cause) else "out of reach"
        raise Unavailable(f"The bot's database is {state}, so nothing was changed. Try again in a minute.") from error


def _is_database_at_fault(error: DBAPIError, code: str) -> bool:
    """Tell whether the database is at fault, and not our SQL. The codes are PostgreSQL's classes of such faults."""
    return isinstance(error, OperationalError | InterfaceError) or code[:2] in ("08", "40", "53", "55", "57", "58")
