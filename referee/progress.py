"""How far long work has got, for whoever asked for it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Progress:
    text: str = ""
    """What is being done. It is empty until long work begins."""


_progress: ContextVar[Progress] = ContextVar("progress")


@contextmanager
def watching() -> Iterator[Progress]:
    """Collect what the work inside the block reports, from whichever thread."""
    token = _progress.set(progress := Progress())
    try:
        yield progress
    finally:
        _progress.reset(token)


def report(text: str) -> None:
    _progress.get(Progress()).text = text


def counting(doing: str, items: Sequence[T]) -> Iterator[T]:
    """Yield the items, and report each as in "Checking game 3 of 40"."""
    for number, item in enumerate(items, 1):
        report(f"{doing} {number:,} of {len(items):,}")
        yield item
