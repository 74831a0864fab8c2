"""Runs work away from the event loop. Long work goes a slice at a time, so that other clicks are served between."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncSession

T = TypeVar("T")

ROWS_AT_ONCE = 200
"""How many rows long work reads at one go, or writes in one commit."""

_SLICE_SECONDS = 0.02
# Boards are shared between games, and Shapely's prepared shapes are not safe in two threads at once.
_WORKER = ThreadPoolExecutor(1, thread_name_prefix="rules")
# Each job keeps its place in a thread of its own, and runs only while the worker stands still for it.
_JOBS = ThreadPoolExecutor(256, thread_name_prefix="slices")
# Later slices queue here first, so a click waits behind one of them however many long jobs there are.
_LATER_SLICES = ThreadPoolExecutor(1, thread_name_prefix="later-slices")


async def off_loop(work: Callable[[], T]) -> T:
    """Run brief rules or drawing away from the event loop. Work that may be long goes to `in_slices`."""
    return await asyncio.get_running_loop().run_in_executor(_WORKER, copy_context().run, _run_work, work)


def _run_work(work: Callable[[], T]) -> T:
    try:
        return work()
    except StopIteration as error:
        # A future cannot carry this one: its caller would wait for ever.
        raise RuntimeError("a search found nothing") from error


class _Slice:
    """One turn of the worker. Making it waits for that turn, and the worker then waits until it is ended."""

    def __init__(self, *, is_first: bool) -> None:
        self._begun, self.ended = threading.Event(), threading.Event()
        if is_first:
            _WORKER.submit(self._hold_worker)
        else:
            _LATER_SLICES.submit(lambda: _WORKER.submit(self._hold_worker).result())
        self._begun.wait()
        # SimCord, which is also the sandbox, holds `time.monotonic` still.
        self.ends_at = time.perf_counter() + _SLICE_SECONDS

    def _hold_worker(self) -> None:
        self._begun.set()
        self.ended.wait()


_slice: ContextVar[_Slice] = ContextVar("slice")
_is_cancelled: ContextVar[threading.Event] = ContextVar("is_cancelled")


async def in_slices(work: Callable[[], T]) -> T:
    """Run work as `off_loop` does, and pause it at its calls of `give_way`. If cancelled, it stops at the next one."""
    is_cancelled = threading.Event()

    def run() -> T:
        _is_cancelled.set(is_cancelled)
        _slice.set(_Slice(is_first=True))
        try:
            return _run_work(work)
        finally:
            _slice.get().ended.set()

    try:
        return await asyncio.get_running_loop().run_in_executor(_JOBS, copy_context().run, run)
    finally:
        is_cancelled.set()


async def in_thread(work: Callable[[], T]) -> T:
    """Run work that touches no board and draws nothing, such as reading a file. It needs no turn of the worker."""
    return await asyncio.get_running_loop().run_in_executor(_JOBS, copy_context().run, _run_work, work)


def give_way() -> None:
    """Let waiting work go first if this job has used up its slice. Outside `in_slices` it does nothing."""
    present = _slice.get(None)
    if present and time.perf_counter() >= present.ends_at:
        if _is_cancelled.get().is_set():
            raise asyncio.CancelledError
        present.ended.set()
        _slice.set(_Slice(is_first=False))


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
