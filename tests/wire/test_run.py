"""`notorious run` in a process of its own, from its login to SIGTERM."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest

from tests.wire.club import Club, buttons, said, words
from tests.wire.stand_in import TOKEN, until


@pytest.fixture
async def run(stand_in, database_url, tmp_path):
    """Start the bot. Returns its process, and a function that reads its log so far."""
    settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": database_url, "DICE_SEED": "wire", "LOG_LEVEL": "INFO"}
    machine = {"PYTHONPATH": str(Path(__file__).parents[2]), "HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    log, started = tmp_path / "log", []

    async def start():
        with log.open("w") as file:
            command = sys.executable, "-m", "tests.wire.launch", stand_in.address, "run"
            process = await asyncio.create_subprocess_exec(*command, env=settings | machine, cwd=tmp_path, stderr=file)
        started.append(process)
        return process, log.read_text

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def next_panel(club, act):
    """Wait until the panel's buttons are new ones."""
    before = club.panel() and buttons(club.panel())
    await act
    await until(lambda: club.panel() and buttons(club.panel()) != before)


async def test_a_robbery_is_played_through_a_resume_and_a_restart(stand_in, run):
    club = Club(stand_in)
    process, log = await run()
    await until(lambda: stand_in.greetings)
    assert stand_in.requests[0] == "GET /users/@me"
    assert {"robbery", "game", "gm"} <= {command["name"] for command in stand_in.commands}
    await next_panel(club, club.slash(club.ann, "robbery start"))
    assert club.panel()["attachments"][0]["size"] > 10_000

    # The click is made while the gateway is down, so only the resume can bring it.
    await stand_in.hang_up()
    await next_panel(club, club.suggested(club.ann))
    await until(lambda: stand_in.greetings == ["identify", "resume"])
    await until(lambda: "Ready as" in log())
    assert "in 1 servers" in log()

    # SIGTERM comes between a move's commit and its panel.
    stand_in.gate.clear()
    before, requests = buttons(club.panel()), len(stand_in.requests)
    await club.suggested(club.ann)
    await until(lambda: any(line.startswith("PATCH") for line in stand_in.requests[requests:]))
    process.send_signal(signal.SIGTERM)
    await until(lambda: "Finishing 1 requests" in log())
    late = await club.slash(club.bob, "game list")
    assert "restarting" in await until(lambda: said(late))
    stand_in.gate.set()
    assert await process.wait() == 0
    assert buttons(club.panel()) != before
    await until(lambda: stand_in.close_code == 1000)
    first_log = log()

    process, log = await run()
    await until(lambda: len(stand_in.greetings) == 3)
    assert sum(line.startswith("PUT") for line in stand_in.requests) == 1
    for _ in range(200):
        if "Game over" in words(club.panel()):
            break
        await next_panel(club, club.suggested(club.ann))
    assert "Game over" in words(club.panel())
    process.send_signal(signal.SIGTERM)
    assert await process.wait() == 0
    for unwanted in ("ERROR", "WARNING", "Traceback", TOKEN):
        assert unwanted not in first_log + log()
