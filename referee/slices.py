"""Runs work away from the event loop. Long work goes a slice at a time, so that other clicks are served between."""

import asyncio
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncSession

T = TypeVar("T")

ROWS_AT_ONCE = 200
"""How many rows long work reads at one go, or writes in one commit."""

_SLICE_SECONDS = 0.02
_BRIEF_WORK = ThreadPoolExecutor(1, thread_name_prefix="rules")
# A long job keeps its place in a thread of its own.
_JOBS = ThreadPoolExecutor(256, thread_name_prefix="slices")
# Later slices queue here first, so a click waits behind one of them however many long jobs there are.
_LATER_SLICES = threading.Lock()


class _Turns:
    """Lets one thread at a time use the boards, in the order of asking. A plain lock would not keep that order."""

    def __init__(self) -> None:
        self._queue: deque[threading.Event] = deque()
        self._guard = threading.Lock()

    def take(self) -> None:
        with self._guard:
            self._queue.append(mine := threading.Event())
            self._queue[0].set()
        mine.wait()

    def pass_on(self) -> None:
        with self._guard:
            self._queue.popleft()
            if self._queue:
                self._queue[0].set()


# Boards are shared between games, and Shapely's prepared shapes are not safe in two threads at once.
_TURNS = _Turns()
_slice_ends_at: ContextVar[float] = ContextVar("slice_ends_at", default=math.inf)
_is_cancelled: ContextVar[threading.Event] = ContextVar("is_cancelled")


async def off_loop(work: Callable[[], T]) -> T:
    """Run brief rules or drawing away from the event loop. Work that may be long goes to `in_slices`."""
    return await _run_in(_BRIEF_WORK, partial(_in_its_turn, work))


async def in_slices(work: Callable[[], T]) -> T:
    """Run work as `off_loop` does, and pause it at its calls of `give_way`. If cancelled, it stops at the next one."""
    is_cancelled = threading.Event()

    def run() -> T:
        _is_cancelled.set(is_cancelled)
        _begin_slice()
        return work()

    try:
        return await _run_in(_JOBS, partial(_in_its_turn, run))
    finally:
        is_cancelled.set()


async def in_thread(work: Callable[[], T]) -> T:
    """Run work that touches no board and draws nothing, such as reading a file. It need not wait for a turn."""
    return await _run_in(_JOBS, work)


async def _run_in(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return work()
        except StopIteration as error:
            # A future cannot carry this one: its caller would wait for ever.
            raise RuntimeError("a search found nothing") from error

    return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, run)


def _in_its_turn(work: Callable[[], T]) -> T:
    _TURNS.take()
    try:
        return work()
    finally:
        _TURNS.pass_on()


def _begin_slice() -> None:
    # SimCord, which is also the sandbox, holds `time.monotonic` still.
    _slice_ends_at.set(time.perf_counter() + _SLICE_SECONDS)


def give_way() -> None:
    """Let waiting work go first if this job has used up its slice. Outside `in_slices` it does nothing."""
    if time.perf_counter() >= _slice_ends_at.get():
        if _is_cancelled.get().is_set():
            raise asyncio.CancelledError
        _TURNS.pass_on()
        with _LATER_SLICES:
            _TURNS.take()
        _begin_slice()


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Yield the items, and give way before each."""
    for item in items:
        give_way()
        yield item


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), ROWS_AT_ONCE):
        yield items[start : start + ROWS_AT_ONCE]


async def fetch_all(session: AsyncSession, query: Executable) -> list[Any]:
    """Read a query's first column a batch at a time, since making many rows at once would hold the event loop."""
    rows = await session.stream_scalars(query, execution_options={"yield_per": ROWS_AT_ONCE})
    return [row async for batch in rows.partitions() for row in batch]
