"""Another server's click and `/game list`, and the bot's memory, while one server does long work. Linux only."""

import asyncio
import itertools
import multiprocessing
import os
import re
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.rig import Player, verdict
from rules.catalog import seasons
from tests.cogs.seasons.club import Club
from tests.referee.transfer.large import large_export, stored
from tests.rules.core.test_endings import HARMLESS_GUNFIGHT
from tests.table import Table, buttons, open_table, reply, said

_MOST_SECONDS = 0.5
_MOST_MB = 400
_PAUSE_SECONDS = 0.2
_LONGEST_WORK_SECONDS = 900
"""Discord allows an interaction this long. SimCord would give up after a minute."""
_MANY_GANG_WARS = ("giant-killer", 400, None)
_MANY_ROBBERIES = ("robbery", 1000, None)
_PADDED = ("robbery", 1, 5880)


class _Watch:
    """Times a player on another server, over and over, for as long as the bot is busy with the first."""

    def __init__(self, table: Table, players: list[Player]) -> None:
        self.table = table
        self._players = players
        self.clicks: list[float] = []
        self.lists: list[float] = []
        self.seconds = 0.0

    async def during(self, *acts: Awaitable[Any]) -> list[Any]:
        """Begin these commands or clicks, and return their results once they are answered."""
        results: list[Any] = []
        await self.until_done(self._answer(acts, results))
        return results

    async def until_done(self, work: Awaitable[object]) -> None:
        began, busy = time.perf_counter(), asyncio.ensure_future(work)
        await asyncio.sleep(0.01)
        for player in itertools.cycle(self._players):
            if player.is_done:
                await self._timed(player.member.slash(player.channel, "campaign create", name=f"At {time.time()}"))
                await self._timed(player.member.slash(player.channel, "robbery start"))
            self.clicks.append(await self._timed(player.click()))
            self.lists.append(await self._timed(player.member.slash(player.channel, "game list")))
            _forget_pictures(self.table.env.backend)
            if (await asyncio.wait([busy], timeout=_PAUSE_SECONDS))[0]:
                break
        await busy
        self.seconds += time.perf_counter() - began

    async def _timed(self, act: Awaitable[Any]) -> float:
        began = time.perf_counter()
        await self._answer([act], [])
        return time.perf_counter() - began

    async def _answer(self, acts: Any, results: list[Any]) -> None:
        """Wait for the handlers of these acts alone, where SimCord would wait for every handler."""
        bot = self.table.env.bot
        earlier = set(bot.in_flight)
        results += await self.table.at_once_unsettled(*acts)
        while len(bot.in_flight - earlier) < len(acts):  # noqa: ASYNC110
            await asyncio.sleep(0)
        await asyncio.wait(bot.in_flight - earlier)


def _forget_pictures(backend: Any) -> None:
    """SimCord keeps every request and map, which is Discord's memory and not the bot's."""
    backend.http_requests.clear()
    backend.transcript.clear()
    for key in [key for key, blob in backend.cdn._blobs.items() if blob.startswith(b"\xff\xd8")]:
        del backend.cdn._blobs[key]


async def _play_out(watch: _Watch, _data: bytes) -> str:
    table = watch.table
    await table.slash(table.boss, "campaign create", name="Harmless")
    asked = await table.slash(table.boss, "gm rules upload", file=("rules.toml", HARMLESS_GUNFIGHT.encode()))
    await table.press(table.boss, buttons(reply(asked))[0]["label"], reply(asked))
    await table.slash(table.boss, "gunfight start")
    await watch.during(table.press(table.boss, "Leave", reply(await table.slash(table.boss, "game leave"))))
    game = await table.game()
    assert game.has_ended
    return f"{game.state.turn} turns"


async def _import(watch: _Watch, data: bytes) -> str:
    table = watch.table
    (asked,) = await watch.during(table.slash(table.boss, "campaign import", file=("campaign.zip", data)))
    (done,) = await watch.during(table.press(table.boss, "Import", reply(asked)))
    assert "is imported" in said(done), said(done)
    return f"a {len(data) / 1000:,.0f} kB zip, previewed and imported"


async def _erase(watch: _Watch, _data: bytes) -> str:
    table = watch.table
    asked = await table.press(table.ann, "Erase", reply(await table.slash(table.ann, "privacy")))
    await watch.during(table.press(table.ann, "Erase it on this", reply(asked)))
    assert "server: nothing" in said(await table.slash(table.ann, "privacy"))
    return ""


async def _export_twice(watch: _Watch, _data: bytes) -> str:
    table = watch.table
    results = await watch.during(*(table.slash(member, "campaign export") for member in (table.ann, table.boss)))
    assert all(reply(result).attachments for result in results), list(map(said, results))
    return ""


def _gm_act(command: str) -> Callable[[_Watch, bytes], Awaitable[str]]:
    async def act(watch: _Watch, _data: bytes) -> str:
        table = watch.table
        (asked,) = await watch.during(table.slash(table.boss, command))
        (done,) = await watch.during(table.press(table.boss, buttons(reply(asked))[0]["label"], reply(asked)))
        assert "1000 games" in said(done), said(done)
        return ""

    return act


async def _back_up(watch: _Watch, _data: bytes) -> str:
    file = f"{watch.table.referee.database.place}.backup"
    environment = os.environ | {"DATABASE_URL": watch.table.settings.database_url}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "backup", file, env=environment, stdout=asyncio.subprocess.DEVNULL
    )
    await watch.until_done(process.wait())
    assert process.returncode == 0
    return ""


def _close_round(game: str) -> Callable[[_Watch, bytes], Awaitable[str]]:
    """Make a case in which the GM closes a round of eight players, with every choice and fixture left to the bot."""

    async def close(watch: _Watch, _data: bytes) -> str:
        table, club = watch.table, Club(watch.table)
        await club.start(table.boss, *(table.member(f"player{number}") for number in range(7)), game=game)
        await watch.during(club.advance())
        season = await club.season()
        assert season.round.number == 2
        return f"{len(season.rounds[0].fixtures)} fixtures"

    return close


_CASES = {
    "Plays out a harmless gunfight": (_play_out, None),
    "Imports a game of 5,880 entries": (_import, _PADDED),
    "Imports 1,000 robberies": (_import, _MANY_ROBBERIES),
    "Erases a player of 400 gang wars": (_erase, _MANY_GANG_WARS),
    "Erases a player of a padded game": (_erase, _PADDED),
    "Exports 400 gang wars twice at once": (_export_twice, _MANY_GANG_WARS),
    "Deletes 1,000 robberies": (_gm_act("gm campaign delete"), _MANY_ROBBERIES),
    "Resets 1,000 robberies": (_gm_act("gm campaign reset"), _MANY_ROBBERIES),
    "Backs up 1,000 robberies": (_back_up, _MANY_ROBBERIES),
    **{f"Closes a round of eight: {game}": (_close_round(game), None) for game in seasons()},
}


async def _prepare(file: Path, scenario: str, games: int, entries: int | None) -> bytes:
    """Leave a database that holds one large campaign, and return the campaign's export."""
    async with open_table(f"sqlite:///{file}.source") as table:
        data = await large_export(table, scenario, games, entries)
    async with open_table(f"sqlite:///{file}") as table:
        await stored(table, data)
    return data


async def _measure(name: str, file: Path, data: bytes) -> bool:
    async with open_table(f"sqlite:///{file}") as table:
        table.env.settle_timeout = _LONGEST_WORK_SECONDS
        # Several players take turns, so that none is slowed for clicking faster than a person can.
        players = [await Player.start(table, "/robbery start", guild=table.env.create_guild()) for _ in range(10)]
        note = await _CASES[name][0](watch := _Watch(table, players), data)
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6  # noqa: ASYNC240
    click, listing = max(watch.clicks), max(watch.lists)
    line = f"{name:36} {watch.seconds:5.1f} s; slowest of {len(watch.clicks):4} clicks {click:.2f} s, "
    line += f"list {listing:.2f} s; {peak:.0f} MB{f' ({note})' if note else ''}"
    return verdict(line, max(click, listing) < _MOST_SECONDS and peak < _MOST_MB)


def _run(work: Callable[..., Any], *args: object) -> Any:
    return asyncio.run(work(*args))


def _in_a_process(work: Callable[..., Any], *args: object) -> Any:
    """Run work in a new process, so that the peak of its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_run, work, *args).result()


def _measure_all(folder: Path) -> bool:
    met, prepared = [], {}
    for name, (case, campaign) in _CASES.items():
        if not re.search(os.environ.get("STALLS", ""), name):
            continue
        file, data = folder / f"{len(met)}.db", b""
        if campaign:
            source = folder / f"{'-'.join(map(str, campaign))}.db"
            data = prepared[campaign] = prepared.get(campaign) or _in_a_process(_prepare, source, *campaign)
            if case is not _import:
                file.write_bytes(source.read_bytes())
        met.append(_in_a_process(_measure, name, file, data))
    return all(met)


async def run() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return await asyncio.to_thread(_measure_all, Path(folder))
