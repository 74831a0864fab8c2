"""The process's resident memory over ten thousand clicks, at twenty tables of every game. Linux only."""

import gc
import os
import re
from itertools import cycle
from pathlib import Path
from typing import Any

from benchmarks.rig import Player, fresh_table, verdict
from views.presenter import presenters

_CLICKS = 10_000
_TABLES = 20
_MOST_MB = 250
_MOST_GROWTH = 1.03


def _resident_mb() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def _peak_mb() -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def _forget(backend: Any) -> None:
    """SimCord stands in for Discord, and keeps every request and picture. That is not the bot's memory."""
    for kept in (backend.http_requests, backend.transcript, backend.interactions, backend.interaction_tokens):
        kept.clear()
    backend.cdn._blobs.clear()


async def run() -> bool:
    commands, readings = cycle(presenter.command for presenter in presenters().values()), []
    async with fresh_table() as table:
        players = [await Player.start(table, next(commands)) for _ in range(_TABLES)]
        for click in range(_CLICKS):
            if players[seat := click % _TABLES].is_done:
                table.env.backend.messages[players[seat].channel.id].clear()
                players[seat] = await Player.start(table, next(commands))
            await players[seat].click()
            _forget(table.env.backend)
            if (click + 1) % (_CLICKS // 10) == 0:
                readings.append(_resident_mb())
    line = f"Memory in MB after each {_CLICKS // 10:,} clicks: " + " ".join(f"{mb:.0f}" for mb in readings)
    # The first clicks fill the caches, and one reading differs from the next by which pictures are in them.
    return verdict(
        f"{line}; at its peak {_peak_mb():.0f}",
        _peak_mb() < _MOST_MB and sum(readings[-4:]) <= sum(readings[2:6]) * _MOST_GROWTH,
    )
