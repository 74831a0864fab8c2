"""Folds runs of events into single lines, so that a whole turn fits on the panel."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from rules.core.events import Event

E = TypeVar("E", bound=Event)


class Folded(Event, Generic[E]):
    """One line that stands for several events. Each kind has its own wording, and none is ever stored."""

    parts: list[E]


def runs(
    events: Iterable[Event], joins: Callable[[Event, Event], bool], past: Callable[[Event], bool] = lambda _: False
) -> list[list[Any]]:
    """Group events into runs, each of which stands where its first event did.

    `joins(event, first)` says whether an event belongs to the run that began with `first`. Only the latest run is
    tried, unless `past(first)` allows looking behind it.
    """
    found: list[list[Event]] = []
    for event in events:
        run = next((run for run in reversed(found) if joins(event, run[0]) or not past(run[0])), None)
        if run and joins(event, run[0]):
            run.append(event)
        else:
            found.append([event])
    return found


def fold(found: Iterable[list[Any]], line: Callable[[list[Any]], Event]) -> list[Event]:
    """Make a line of each run of several events, and leave a lone event as it is."""
    return [line(run) if len(run) > 1 else run[0] for run in found]
