"""Databases for tests. `.ci/run` starts PostgreSQL and sets TEST_POSTGRES; without it, tests use SQLite."""

import asyncio
import os
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import pytest
from sqlalchemy import make_url, select

from models import Base
from models.database import Database

POSTGRES = os.environ.get("TEST_POSTGRES")
sqlite_only = pytest.mark.skipif(bool(POSTGRES), reason="it is about SQLite's files")
postgres_only = pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES names no server")


def apart(work):
    """Run a function or a coroutine in another thread, where it can have an event loop of its own."""
    with ThreadPoolExecutor(1) as thread:
        return (thread.submit(asyncio.run, work) if asyncio.iscoroutine(work) else thread.submit(work)).result()


async def _on_server(statement):
    import asyncpg

    connection = await asyncpg.connect(POSTGRES)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


@contextmanager
def empty_postgres():
    name = f"test_{uuid.uuid4().hex}"
    apart(_on_server(f"CREATE DATABASE {name}"))
    try:
        yield make_url(POSTGRES).set(drivername="postgresql+asyncpg", database=name).render_as_string(False)
    finally:
        apart(_on_server(f"DROP DATABASE {name} WITH (FORCE)"))


@cache
def _empty_sqlite():
    async def migrate(file):
        database = Database(f"sqlite+aiosqlite:///{file}")
        await database.open()
        await database.close()
        return file.read_bytes()

    with tempfile.TemporaryDirectory() as folder:
        return apart(migrate(Path(folder, "empty.db")))


def warmed(database):
    """Migrating and compiling SQL would be most of a short test's time."""
    if database.is_sqlite and not (file := Path(database.place)).exists():
        file.write_bytes(_empty_sqlite())
    if database.is_sqlite:
        database.open = partial(_open_sharing_statements, database)
    return database


_first_sqlite = []


async def _open_sharing_statements(database):
    """Compiled statements are kept by dialect, so each test would otherwise compile its own, at milliseconds each."""
    await Database.open(database)
    engines = database.writer.sync_engine, database.reader.sync_engine
    _first_sqlite[:] = _first_sqlite or engines[:1]
    for engine in engines:
        engine.dialect, engine._compiled_cache = _first_sqlite[0].dialect, _first_sqlite[0]._compiled_cache


async def contents(url):
    """Every row of every table."""
    database = warmed(Database(url))
    try:
        async with database.reader.connect() as connection:
            return {
                table.name: sorted((await connection.execute(select(table))).all(), key=repr)
                for table in Base.metadata.sorted_tables
            }
    finally:
        await database.close()
