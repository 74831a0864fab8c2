"""Connections and transactions, for SQLite or PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, event, func, make_url, select
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, async_sessionmaker, create_async_engine

from models import sqlite_files
from models.postgres_urls import split_options
from models.schema import DatabaseUnusable, migrate


class Database:
    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            # One writer queues fairly; a pool of them fights over the file's lock.
            self.writer = self._sqlite_engine(connections=1, spare=0, begin="BEGIN IMMEDIATE")
            # An export keeps its connection for as long as it reads, so there is always another to be had.
            self.reader = self._sqlite_engine(connections=2, spare=-1, begin="BEGIN")
        else:
            self.writer = self._postgres_engine()
            self.reader = self.writer.execution_options(isolation_level="REPEATABLE READ")
        self._queue = asyncio.Lock() if self.is_sqlite else nullcontext()
        self._writes = async_sessionmaker(self.writer, expire_on_commit=False)
        self._reads = async_sessionmaker(self.reader, expire_on_commit=False, autoflush=False)

    def _sqlite_engine(self, connections: int, spare: int, begin: str) -> AsyncEngine:
        engine = create_async_engine(
            self.url,
            pool_size=connections,
            max_overflow=spare,
            # A session has ended its transaction by then, so the pool's own rollback would be a wasted trip.
            pool_reset_on_return=None,
            hide_parameters=True,
            connect_args={"isolation_level": None, "timeout": sqlite_files.BUSY_SECONDS},
        )

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            cursor = connection.cursor()
            for pragma in sqlite_files.PRAGMAS:
                cursor.execute(pragma)
            cursor.close()

        # The driver's own transactions start too late to stop a lost update.
        @event.listens_for(engine.sync_engine, "begin")
        def start(connection: Connection) -> None:
            driver: Any = connection.connection.dbapi_connection
            try:
                # One trip to the driver's thread, where a statement sent through SQLAlchemy takes three.
                driver.run_async(lambda sqlite: sqlite.execute(begin))
            except sqlite3.OperationalError as error:
                raise OperationalError(begin, None, error) from error

        return engine

    def _postgres_engine(self) -> AsyncEngine:
        address, options = split_options(self.url)
        try:
            return create_async_engine(
                address,
                pool_pre_ping=True,
                hide_parameters=True,
                connect_args={
                    "timeout": sqlite_files.BUSY_SECONDS,
                    "server_settings": {"lock_timeout": f"{sqlite_files.BUSY_SECONDS}s"},
                    **options,
                },
            )
        except ModuleNotFoundError:
            raise DatabaseUnusable("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from None

    @property
    def place(self) -> str:
        """Say where the data is, with no password."""
        return str(self.url.database) if self.is_sqlite else self.url.set(query={}).render_as_string(hide_password=True)

    async def open(self) -> None:
        """Bring the database up to date, or say why it cannot be used."""
        try:
            if self.is_sqlite:
                await asyncio.to_thread(sqlite_files.prepare, Path(self.place))
            async with self.writer.connect() as connection:
                await connection.run_sync(migrate)
        except DatabaseUnusable:
            await self.close()
            raise
        except Exception as error:
            # asyncpg's own errors for a wrong password or name reach here unwrapped.
            if not isinstance(error, OSError | SQLAlchemyError | sqlite3.Error) and not hasattr(error, "sqlstate"):
                raise
            await self.close()
            cause = getattr(error, "orig", None) or error
            raise DatabaseUnusable(f"The database at {self.place} cannot be opened for writing: {cause}.") from error

    async def close(self) -> None:
        await self.writer.dispose()
        await self.reader.dispose()

    @asynccontextmanager
    async def write(self, guild_id: int) -> AsyncIterator[AsyncSession]:
        """Open a transaction that has one server's data to itself. Never wait on Discord inside it."""
        async with self._queue, self._writes.begin() as session:
            if not self.is_sqlite:
                await session.execute(select(func.pg_advisory_xact_lock(guild_id)))
            yield session

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        async with self._reads() as session:
            yield session
