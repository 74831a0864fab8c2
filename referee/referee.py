"""The `Referee`, which holds what every request needs: the database, the clock and the source of dice secrets."""

import asyncio
import itertools
import logging
import secrets
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from weakref import WeakValueDictionary

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, TimeoutError
from sqlalchemy.ext.asyncio import AsyncSession

from models.database import Database
from referee import progress
from referee.errors import Unavailable
from rules.core.dice import Dice, VerifiableDice, secret_from

_log = logging.getLogger(__name__)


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
        self._brief_reads = asyncio.Semaphore(2)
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
        """Wait for a server's turn to import, export, erase or replay. One at a time bounds its memory."""
        progress.report("Waiting for this server's earlier import, export, erasure, replay or chronicle")
        async with self._long_work.setdefault(guild_id, asyncio.Lock()):
            progress.report("Starting")
            yield

    @asynccontextmanager
    async def write(self, guild_id: int) -> AsyncIterator[AsyncSession]:
        with _storage_faults():
            async with self.database.write(guild_id) as session:
                yield session

    @asynccontextmanager
    async def read_in_turn(self) -> AsyncIterator[AsyncSession]:
        """Open a brief read, two at a time. A burst of them at once would hold up the acknowledging of other clicks."""
        async with self._brief_reads, self.read() as session:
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
