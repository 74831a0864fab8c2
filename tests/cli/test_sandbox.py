import signal
import socket
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
import simcord

from bot import create_bot
from cli.sandbox import _create_server
from tests.cli.terminal import notorious, sandbox


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_with_no_token_it_opens_the_sandbox_on_its_own_database_and_closes_cleanly(tmp_path, number):
    with sandbox(DATABASE_URL=f"sqlite:///{tmp_path}/real.db", SHARD_COUNT="auto") as running:
        assert "DISCORD_TOKEN is not set" in running.printed
        assert b"SimCord" in build_opener(ProxyHandler({})).open(running.url).read()
        running.process.send_signal(number)
        assert running.process.wait(60) == 0
        printed = running.process.stdout.read()
    assert printed.splitlines()[1:] == ["The sandbox is closed. Its games are saved."]
    assert [path.name for path in tmp_path.rglob("*.db")] == ["sandbox.db"]


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, _, err = notorious("sandbox", "--port", port, "--no-browser")
    assert (code, err) == (
        1,
        f"Port {port} cannot be used: address already in use. Pick another, or leave --port out.\n",
    )


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    code, _, err = notorious("sandbox")
    assert code == 1
    assert "pip install '.[sandbox]'" in err


async def test_the_bots_clock_does_not_make_up_the_months_that_the_sandbox_skips():
    bot = create_bot()
    async with simcord.run(bot) as env:
        _create_server(env)
        env.backend.advance_clock(100 * 24 * 3600)
        await env.advance_time(3600 + 60)
        assert bot.get_cog("Clock").tick.current_loop == 2
    await bot.referee.database.close()


async def test_a_release_with_other_commands_keeps_the_same_people_and_channel():
    async def ids(bot):
        async with simcord.run(bot) as env:
            channel, people = _create_server(env)
            await env.settle()
        await bot.referee.database.close()
        return [channel.guild.id, channel.id, *(person.id for person in people)]

    older = create_bot()
    older.tree.remove_command("game")
    assert await ids(older) == await ids(create_bot())
