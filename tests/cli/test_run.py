import asyncio
import base64
import logging
import signal
import subprocess
import sys
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from cli import logins
from cogs.client import Notorious
from tests.cli.terminal import BOT, notorious

TOKEN = base64.b64encode(b"123456789012345678").decode() + ".made-up.not-a-real-token"


@pytest.fixture
def token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("LOG_LEVEL", "DEBUG")


def assert_refused(ran, *words):
    assert ran.code == 1
    assert all(ran.err.count(word) == 1 for word in words), ran.err
    assert "Traceback" not in ran.err
    assert TOKEN not in ran.out + ran.err


def test_with_no_token_run_gives_the_steps_to_get_one():
    assert_refused(notorious("run"), "DISCORD_TOKEN is not set", "discord.com/developers/applications")


@pytest.mark.parametrize("arguments", [["run"], []])
def test_a_rejected_token_is_tried_once_and_never_shown(token, monkeypatch, arguments):
    tried = []

    async def reject(_http, token):
        tried.append(token)
        logging.getLogger("a.library").error("could not use %s", token)
        raise discord.LoginFailure("Improper token has been passed.")

    monkeypatch.setattr(discord.http.HTTPClient, "static_login", reject)
    assert_refused(notorious(*arguments), "Discord rejected DISCORD_TOKEN", "could not use [hidden]")
    assert tried == [TOKEN]


@pytest.mark.parametrize(("code", "words"), [(4004, "rejected DISCORD_TOKEN"), (4011, "raise SHARD_COUNT")])
def test_the_gateway_s_refusals_are_explained(token, monkeypatch, code, words):
    async def hang_up(_bot, _token):
        raise discord.ConnectionClosed(SimpleNamespace(close_code=code), shard_id=0)

    monkeypatch.setattr(Notorious, "start", hang_up)
    assert_refused(notorious("run"), words)


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize("place", ["notes.txt/notorious.db", "notes.txt", "."])
def test_a_database_that_cannot_be_written_is_named(token, monkeypatch, tmp_path, command, place):
    (tmp_path / "notes.txt").write_text("This is no folder and no database. " * 9)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / place}")
    assert_refused(notorious(command), f"The database at {tmp_path / place} cannot be opened for writing")


@pytest.mark.parametrize("command", ["run", "check", "sandbox"])
@pytest.mark.parametrize(
    ("name", "value"),
    [("SHARD_COUNT", "many"), ("LOG_LEVEL", "loud"), ("DATABASE_URL", "what"), ("DISCORD_TOKEN", f"my {TOKEN}")],
)
def test_a_malformed_setting_is_named_in_one_line(token, monkeypatch, command, name, value):
    monkeypatch.setenv(name, value)
    ran = notorious(command)
    assert_refused(ran, name)
    assert len(ran.err.splitlines()) == 1


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_lets_a_click_in_hand_finish(token, monkeypatch, number):
    finished = []

    async def click(bot):
        while not bot.is_draining:  # noqa: ASYNC110
            await asyncio.sleep(0)
        await asyncio.sleep(0.01)
        finished.append(not bot.is_closed())

    async def serve(bot, _token):
        bot.in_flight.add(asyncio.create_task(click(bot)))
        signal.raise_signal(number)
        await asyncio.Event().wait()

    monkeypatch.setattr(Notorious, "start", serve)
    assert notorious("run").code == 0
    assert finished == [True]


def test_an_outage_is_retried_with_a_wait_that_a_signal_cuts_short(token, monkeypatch):
    tries = []

    async def unreachable(_http, _token):
        tries.append(1)
        raise aiohttp.ClientConnectionError("no route")

    def stop_at_the_wait(record):
        if record.msg.startswith("Waiting"):
            signal.raise_signal(signal.SIGTERM)
        return True

    monkeypatch.setattr(discord.http.HTTPClient, "static_login", unreachable)
    monkeypatch.setattr(logging.getLogger("cli.serving"), "filters", [stop_at_the_wait])
    ran = notorious("run")
    assert (ran.code, len(tries)) == (0, 3)
    assert "cannot be reached" in ran.err


@pytest.mark.parametrize("shards", [1, 4])
def test_a_day_of_restarts_stays_under_discord_s_thousand_logins(tmp_path, shards):
    now, made = 0, 0
    while now < 86_400:
        restarted = logins.Logins(tmp_path / "logins")
        now += restarted.wait(now, shards) + 0.5
        restarted.note(now)
        made += shards
    assert 500 < made < 1000
    assert logins.Logins(tmp_path / "logins").wait(now + 3600) == 0


def test_check_prints_the_invite_link_and_not_the_token(token):
    code, out, err = notorious("check")
    assert code == 0
    assert "client_id=123456789012345678&scope=bot+applications.commands&permissions=309237697536" in out
    assert "Database: writable" in out
    assert TOKEN not in out + err


def test_check_tells_a_missing_token_from_something_that_is_no_token(monkeypatch):
    code, out, _ = notorious("check")
    assert code == 0
    assert "Token: none" in out
    monkeypatch.setenv("DISCORD_TOKEN", "a-client-secret")
    assert_refused(notorious("check"), "not a bot's token")


def test_help_lists_the_commands_and_loads_nothing_slow():
    script = "import sys; from cli.main import _app; _app()(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=BOT.parent, text=True)
    assert all(command in printed for command in ("Connect to Discord", "Check the settings", "Play in a browser"))
    assert not {"discord", "sqlalchemy", "PIL", "numpy", "pydantic"} & set(printed.split())
