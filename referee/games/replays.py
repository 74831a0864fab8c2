"""Finds how the table stood as each turn of a finished game ended.

The journal holds the state before each entry, but a turn usually ends in the middle of one, and one entry can hold
most of a game. So an entry in which a turn begins is played again, with the dice that it recorded. The result is
trusted only while its rolls, moves and attacks are the journal's. They are not if the rules have changed since, or a
GM handled a figure, and then the turn comes with the nearest stored state instead.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.games import GameRow, JournalRow
from referee import progress
from referee.callers import Caller
from referee.errors import Stale
from referee.games import moves
from referee.games.snapshots import Snapshot
from referee.referee import Referee
from referee.slices import ROWS_AT_ONCE, give_way, giving_way, in_slices
from rules.core import saves
from rules.core.decisions import Answer
from rules.core.dice import Roll, TypedDice
from rules.core.errors import Illegal, Refusal
from rules.core.events import Attack, Event, Moved, TurnBegan
from rules.core.geometry import read_square
from rules.core.play import Play
from rules.core.records import RanByPlan


class Turn(NamedTuple):
    """One turn of a game, with nothing hidden. Turn 0 is the set-up."""

    number: int
    events: Sequence[Event]
    state: Any
    is_exact: bool = True
    """Whether `state` is from the end of this turn. If not, only the moves tell where the figures stood."""
    earlier: Sequence[Event] = ()
    later: Sequence[Event] = ()
    """With `earlier`, the events on each side of the turn's end, in the entry that `state` was stored with."""


class _Entry(NamedTuple):
    number: int
    act: str
    detail: str
    events: str
    rolls: str
    before: bytes | None
    version: int


async def finished_game(referee: Referee, caller: Caller, game_id: int | None) -> Snapshot:
    """Return a game of the caller's server. Raises `Illegal` unless it was played and has ended."""
    game = await moves.look(referee, caller, game_id)
    if not game.has_ended:
        raise Illegal("This game is not over, and a replay would show what is hidden. Ask again when it ends.")
    if game.state is None:
        raise Illegal("That game never started, so there is nothing to replay.")
    return game


async def replay(referee: Referee, game: Snapshot, show: Callable[[Turn], None]) -> None:
    """Pass each turn of a finished game to `show`, in slices and with the game's rules in force.

    Only a batch of the journal is in memory at a time. Raises `Stale` if a GM has reopened the game meanwhile.
    """
    turns, last_read = _Turns(game, show), 0
    with game.rulebook.in_force():
        while True:
            async with referee.read() as session:
                entries = await _entries_after(session, game.id, last_read)
            if not entries:
                break
            await in_slices(partial(turns.read, entries))
            last_read = entries[-1].number
        await in_slices(turns.finish)
    async with referee.read() as session:
        is_same = select(GameRow.id).filter_by(id=game.id, open_in=None, decision=game.number)
        if await session.scalar(is_same) is None:
            raise Stale("A GM has just reopened or deleted that game, so there is no replay.")


async def _entries_after(session: AsyncSession, game_id: int, number: int) -> list[_Entry]:
    """Read the next entries that still stand, each with the state that its events follow from."""
    later = (JournalRow.game_id == game_id, JournalRow.number > number)
    columns = (getattr(JournalRow, name) for name in _Entry._fields)
    # An undo only puts a state back. A rewind may do more, since the bot then plays on for anyone who has left.
    standing = select(*columns).where(*later, ~JournalRow.undone, JournalRow.act != "undo")
    rows = await session.execute(standing.order_by(JournalRow.number).limit(ROWS_AT_ONCE))
    entries = [_Entry(*row) for row in rows]
    for index, entry in enumerate(entries):
        if entry.act == "rewind":
            entries[index] = await _rewind(session, game_id, entry)
        elif entry.before is None:
            entries[index] = await _with_state_of(session, game_id, entry, entry.number + 1)
    return entries


async def _rewind(session: AsyncSession, game_id: int, entry: _Entry) -> _Entry:
    """Give a rewind the state that it went back to, or no events if a later rewind went back past it."""
    query = select(JournalRow.detail).filter_by(game_id=game_id, act="rewind").where(JournalRow.number > entry.number)
    if any(_target(detail) <= entry.number for detail in await session.scalars(query)):
        return entry._replace(events="[]")
    return await _with_state_of(session, game_id, entry, _target(entry.detail))


def _target(detail: str) -> int:
    """Return the number of the entry that a rewind went back to. An imported journal can hold any text there."""
    return int(detail[:9]) if detail.isdecimal() else 0


async def _with_state_of(session: AsyncSession, game_id: int, entry: _Entry, number: int) -> _Entry:
    query = select(JournalRow.before, JournalRow.version).filter_by(game_id=game_id, number=number)
    before, version = (await session.execute(query)).first() or (None, 0)
    return entry._replace(before=before, version=version)


class _Turns:
    """Gathers the journal's events into turns."""

    def __init__(self, game: Snapshot, show: Callable[[Turn], None]) -> None:
        self._game = game
        self._show = show
        self._number = 0
        self._events: list[Event] = []

    def read(self, entries: Sequence[_Entry]) -> None:
        for entry in giving_way(entries):
            events = saves.load_all(entry.events, Event)
            turn_ends = _turn_ends(self._game, entry, events)
            for index, event in enumerate(events):
                if not isinstance(event, TurnBegan):
                    self._events.append(event)
                    continue
                progress.report(f"Drawing turn {event.turn:,} of {self._game.state.turn:,}")
                if state := next(turn_ends, None):
                    self._show(Turn(self._number, self._events, state))
                else:
                    stored = _stored_state(self._game, entry)
                    self._show(Turn(self._number, self._events, stored, False, events[:index], events[index:]))
                self._number, self._events = event.turn, []

    def finish(self) -> None:
        self._show(Turn(self._number, self._events, self._game.state))


def _stored_state(game: Snapshot, entry: _Entry) -> Any:
    return game.game.load(zlib.decompress(entry.before), entry.version) if entry.before else game.state


class _WatchedPlay(Play[Any]):
    """A play that saves its state as each turn begins, for as long as it keeps to the journal."""

    def __init__(self, state: Any, events: Sequence[Event], rolls: Sequence[Roll], people: Sequence[str]) -> None:
        super().__init__(state, TypedDice(face for roll in rolls for face in roll.faces), people)
        self.saved: list[bytes] = []
        self._expected = filter(None, map(_trace, events))
        self._rolls = rolls

    def tell(self, event: Event) -> None:
        super().tell(event)
        give_way()
        if (trace := _trace(event)) and trace != next(self._expected, None):
            raise Illegal("The figures did something else.")
        if isinstance(event, TurnBegan):
            if any(again.rule != first.rule for again, first in zip(self.dice.rolls, self._rolls, strict=False)):
                raise Illegal("The dice were rolled for something else.")
            self.saved.append(saves.save(self.state))


def _trace(event: Event) -> tuple[object, ...]:
    """Return what a replayed event must share with the journal's. It is empty for those that are not compared."""
    if isinstance(event, Moved):
        return event.path
    if isinstance(event, Attack):
        return event.start, event.end, event.hit
    return (event.turn,) if isinstance(event, TurnBegan) else ()


def _follow_plan(play: Play[Any], planned: list[RanByPlan]) -> bool:
    """Give the next of the orders that ran by plan, if its seat can be asked now."""
    for choice in play.state.open_choices():
        if planned and choice.seat == planned[0].seat:
            order = planned.pop(0)
            play.step_in(choice)
            play.answer(Answer(order.key, order.at))
            return True
    return False


def _turn_ends(game: Snapshot, entry: _Entry, events: Sequence[Event]) -> Iterator[Any]:
    """Play an entry again, and yield the state as each of its turns begins. Stop where it leaves the journal."""
    if entry.act == "start" or entry.before is None:
        return
    state = _stored_state(game, entry)
    # Every other decision in an entry was a plan's, the bot's, or the move that the bot suggested.
    planned = [event for event in events if isinstance(event, RanByPlan)]
    key, _, square = entry.detail.partition(" ") if entry.act == "order" else ("", "", "")
    people = [event.seat for event in planned] + ([state.step.seat] if key else [])
    play = _WatchedPlay(state, events, saves.load(entry.rolls, list[Roll]), people)
    is_going = True
    while is_going:
        is_going = False
        with suppress(Refusal):
            if (decision := play.advance()) and not play.saved:
                if key:
                    play.answer(Answer(key, read_square(square, game.game.board(state).size) if square else None))
                elif not _follow_plan(play, planned):
                    play.answer(game.players.suggest(state, decision))
                key = ""
            is_going = decision is not None
        give_way()
        while play.saved:
            yield saves.load(play.saved.pop(0), type(state))
