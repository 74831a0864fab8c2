"""PostgreSQL addresses as hosting companies print them."""

import socket

import pytest
from sqlalchemy import make_url, text

from models.database import Database
from models.postgres_urls import split_options
from models.schema import DatabaseUnusable
from tests.databases import postgres_only

pytest.importorskip("asyncpg")

HOSTED = [
    "sslmode=require&channel_binding=require",
    "sslmode=verify-full&sslrootcert=system",
    "ssl=true&connect_timeout=10",
    "ssl=require",
    "sslmode=require&pgbouncer=true&options=endpoint%3Dep-1&sslpassword=hunter2",
]


@pytest.mark.parametrize("options", [*HOSTED, "sslmode=always", "sslmode=verify-ca&sslrootcert=missing.pem"])
async def test_a_server_that_is_down_is_named_in_one_message(options):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgresql+asyncpg://me:hunter2@127.0.0.1:{not_listening.getsockname()[1]}/games?{options}"
        with pytest.raises(DatabaseUnusable, match="cannot be opened") as refused:
            await Database(url).open()
    assert "hunter2" not in str(refused.value)


def test_a_socket_s_folder_stays_in_the_address():
    address, arguments = split_options(make_url("postgresql+asyncpg:///games?host=/run/postgresql"))
    assert (address.query, arguments) == ({"host": "/run/postgresql"}, {})


@postgres_only
async def test_the_options_reach_the_server(database_url):
    database = Database(f"{database_url}?sslmode=prefer&channel_binding=prefer&connect_timeout=9&application_name=club")
    await database.open()
    async with database.read() as session:
        assert await session.scalar(text("SHOW application_name")) == "club"
    await database.close()


@postgres_only
@pytest.mark.parametrize("options", HOSTED)
async def test_an_address_that_demands_encryption_never_connects_without_it(database_url, options):
    with pytest.raises(DatabaseUnusable, match="rejected SSL"):
        await Database(f"{database_url}?{options}").open()
