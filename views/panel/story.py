"""Tells what just happened: what came of the order, then what befell the reader's people, then the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any

from msgspec import Struct

from rules.core.events import Attack, Event, Link, Weight
from rules.core.game import Game
from rules.core.geometry import Point
from rules.core.setbacks import Diverted, Setback
from views.folding import Folded
from views.markup import safe, small
from views.narration import narrate
from views.panel import heights
from views.presenter import presenter_for
from views.text import clip, count

_LONGEST_LINE = 500
_MOST_TRIED = 24
_FURTHEST_CAUSE = 30
"""How many lines back the cause of an effect is looked for."""


class _Part(IntEnum):
    RESULT = 0
    MINE = 1
    REST = 2


@dataclass(eq=False)
class _Line:
    event: Event
    link: Link
    names: set[str]
    """The figures and sides that it mentions."""
    causes: list["_Line"] = field(default_factory=list)
    part: _Part = _Part.REST
    is_small: bool = False

    @property
    def is_news(self) -> bool:
        return self.event.weight is Weight.NEWS

    @cached_property
    def text(self) -> str:
        return (small if self.is_small else safe)(clip(narrate(self.event), _LONGEST_LINE))


class Story:
    """The news for one side. `events` are those since the last order, and `earlier` any before that it has not seen."""

    def __init__(
        self, game: Game[Any], view: Any, side: str | None, events: Sequence[Event], earlier: Sequence[Event] = ()
    ) -> None:
        self._seated = {seat.side for seat in view.seats}
        self._sides = {side: side for side in self._seated} | {p.name: p.side for p in game.pieces(view)}
        self._side = side
        summarise = presenter_for(game).summarise
        before, since = (_lines(summarise(some), self._sides) if some else [] for some in (earlier, events))
        self._lines = [*before, *since]
        for episode in _episodes(self._lines):
            self._place(episode)
        self._mark_result(since)
        if any(line.part is not _Part.REST for line in self._lines):
            for line in self._lines:
                line.is_small = line.part is _Part.REST and not line.is_news

    def _sides_in(self, episode: Sequence[_Line]) -> set[str]:
        return {self._sides[name] for line in episode if line.link is not Link.PACE for name in line.names}

    def _place(self, episode: Sequence[_Line]) -> None:
        sides = self._sides_in(episode)
        # News that names no player's side, such as sirens or a stampede, concerns everyone.
        is_general = not sides & self._seated and any(line.is_news for line in episode)
        if self._side is None or self._side in sides or is_general:
            for line in episode:
                line.part = _Part.REST if len(episode) == 1 and line.link is Link.PACE else _Part.MINE

    def _mark_result(self, since: Sequence[_Line]) -> None:
        """Take the first episodes as the order's result, until time moves on or the story turns to other people."""
        ordered: set[str | None] = set()
        for episode in _episodes(since):
            sides = self._sides_in(episode)
            if not ordered:
                is_readers_order = self._side is not None and since[0] is self._lines[0]
                # An order can be for a figure of no seat's side, such as the hired gun whom a gang defends.
                ordered = {self._side, *(sides - self._seated)} if is_readers_order else set(sides)
            if episode[0].link is Link.PACE or (sides and not sides & ordered):
                return
            for line in episode:
                line.part = _Part.RESULT

    def told(self, room: int, room_for_news: int = 0, rest_in: str = "Details") -> list[str]:
        """Return the lines that fit `room` pixels. The result and the news of the side's people may take more.

        A line is told only with its causes.
        """
        kept: set[_Line] = set()
        used = 0
        for line, is_vital in self._by_importance:
            added = [one for one in _with_causes(line) if one not in kept]
            height = heights.of_text(one.text for one in added)
            if not kept or _is_setback(line) or used + height <= (max(room, room_for_news) if is_vital else room):
                kept.update(added)
                used += height
        told = [line.text for line in sorted(self._lines, key=lambda line: line.part is _Part.REST) if line in kept]
        if left_out := sum(line not in kept and line.link is not Link.PACE for line in self._lines):
            told.append(small(f"{count(left_out, 'more line')} in {rest_in}"))
        return told

    @cached_property
    def _by_importance(self) -> list[tuple[_Line, bool]]:
        """List the lines in the order in which they get room, each with whether it may take more than its share."""
        newest_first = self._lines[::-1]
        result = [line for line in self._lines if line.part is _Part.RESULT]
        vital = [
            *result[:1],
            *(line for line in newest_first if _is_setback(line)),
            *(line for line in result if line.is_news),
            *(line for line in newest_first if line.is_news and line.part is not _Part.REST),
            *(line for line in result if line.link is Link.ACT),
        ]
        others = sorted(newest_first, key=lambda line: (not line.is_news, line.link is Link.PACE, line.part))
        # Of the lines that only mark time, the latest of each kind is enough.
        latest = {type(line.event): line for line in self._lines if line.link is Link.PACE}
        others = [line for line in others if line.link is not Link.PACE or latest[type(line.event)] is line]
        ranked = dict.fromkeys(vital, True)
        return list((ranked | {line: False for line in others if line not in ranked}).items())[:_MOST_TRIED]


def _lines(events: Sequence[Event], known: Mapping[str, str]) -> list[_Line]:
    lines: list[_Line] = []
    for event in events:
        if event.weight > Weight.DETAIL:
            line = _Line(event, _parts(event)[0].link, known.keys() & _words(event))
            if line.link is Link.EFFECT and lines:
                line.causes = _causes(line, lines[: -_FURTHEST_CAUSE - 1 : -1])
            lines.append(line)
    return lines


def _parts(event: Event) -> Sequence[Event]:
    return event.parts if isinstance(event, Folded) and event.parts else [event]


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct):
        yield from _words([getattr(value, name) for name in value.__struct_fields__ if name != "only"])
    elif isinstance(value, list | tuple) and not isinstance(value, Point):
        for item in value:
            yield from _words(item)


def _causes(effect: _Line, newest_first: Sequence[_Line]) -> list[_Line]:
    """Find the last act, and the last hit, that named each figure of an effect. Failing those, take the last act."""
    acts = []
    for line in newest_first:
        if line.link is not Link.EFFECT:
            acts.append(line)
        if line.link is Link.PACE:
            break
    hits = [line for line in acts if any(isinstance(part, Attack) and part.hit for part in _parts(line.event))]
    found = [next((one for one in some if name in one.names), None) for name in effect.names for some in (acts, hits)]
    causes = [line for line in found if line] or acts[:1]
    # A small effect, such as a test of nerve, may follow from the effect before it.
    return causes if effect.is_news else [*causes, newest_first[0]]


def _with_causes(line: _Line) -> list[_Line]:
    found = [line]
    for one in found:
        found += [cause for cause in dict.fromkeys(one.causes) if cause not in found]
    return found


def _episodes(lines: Sequence[_Line]) -> list[Sequence[_Line]]:
    """Cut the lines into runs, so that no effect is parted from its causes."""
    places = {line: place for place, line in enumerate(lines)}
    starts: list[int] = []
    for place, line in enumerate(lines):
        start = min((places[cause] for cause in line.causes), default=place)
        while starts and starts[-1] > start:
            starts.pop()
        if start == place:
            starts.append(place)
    return [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)]


def _is_setback(line: _Line) -> bool:
    return line.part is not _Part.REST and isinstance(line.event, Setback | Diverted)
