"""One game as it goes into a campaign's file, without what its reader may not know."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Raw, json, structs

from models.games import GameRow, JournalRow, SeatRow
from referee.games import seals
from referee.games.snapshots import GamePace, Holder, Status
from referee.slices import giving_way
from referee.transfer.format import NO_ROLLS, Entry, Game, Seal, Seat, as_text
from rules.catalog import game_of
from rules.core import saves
from rules.core.dice import Roll
from rules.core.events import Event


class Written(NamedTuple):
    game: Game
    """The game still has the database's id here, and no rulebook."""
    states_size: int
    has_secrets: bool
    """Whether it holds anything that a player may not know yet."""


class _Reader:
    def __init__(self, row: GameRow, user_id: int, is_gm: bool) -> None:
        self._game = game_of(row.scenario)
        # A seat that he has left still counts, since a GM could give it back to himself.
        self._his = next((seat.seat for seat in row.seats if seat.user_id == user_id), None)
        self._side = next((seat.side for seat in row.seats if seat.seat == self._his), None)
        self._is_open = row.open_in is not None
        self._is_umpire = is_gm and self._his is None
        self.saw_secrets = False

    def _may_see(self, is_known: bool) -> bool:
        self.saw_secrets |= self._is_umpire and not is_known
        return is_known or self._is_umpire

    def state(self, state: Any) -> bool:
        return not self._is_open or self._may_see(self._game.view(state, self._his) == state)

    def without_plans(self, state: Any) -> Any:
        """Leave out the orders in advance that are not his to know. Their players are simply asked."""
        if self._is_open:
            state.plans = {seat: plan for seat, plan in state.plans.items() if self._may_see(seat == self._his)}
        return state

    def event(self, event: Event) -> bool:
        return not self._is_open or self._may_see(event.is_known_to(self._side))

    def roll(self, roll: Roll) -> bool:
        return not (self._is_open and roll.hidden) or self._is_umpire


def write_game(
    row: GameRow, journal: Sequence[JournalRow], characters: Mapping[int, int], user_id: int, is_gm: bool
) -> Written | None:
    """Write one game for the file.

    Return None if its position is hidden from the reader, since part of one cannot be played.
    """
    game, reader = game_of(row.scenario), _Reader(row, user_id, is_gm)
    state = game.load(row.state.encode(), row.version) if row.state else None
    if state is not None and not reader.state(state):
        return None
    # What was rolled under a secret that has been shown is known, and is needed to check that secret.
    shown_to = max((seal.entry for seal in seals.earlier_seals(row) if seal.secret), default=0)
    entries: list[Entry] = []
    packer, packed, size = zlib.compressobj(), b"", 0
    for stored in giving_way(journal):
        entry, before = _entry(row, stored, reader, stored.number <= shown_to)
        line = b"\n" + before if entries else before
        packed, size = packed + packer.compress(line), size + len(line)
        entries.append(entry)
    record = Game(
        game=row.id,
        scenario=row.scenario,
        status=Status(row.status),
        host=as_text(row.host_id),
        created=row.created_at,
        ended=row.ended_at,
        options=json.decode(row.options),
        pace=GamePace(row.pace),
        friendly=row.friendly,
        rulebook=0,
        seats=[_seat(seat, characters) for seat in row.seats],
        seals=[Seal(**structs.asdict(seal)) for seal in _seals(row)],
        seeded=row.seeded,
        shown_from=row.shown_from,
        can_undo=row.can_undo and entries[-1].undoable,
        version=game.version,
        state=None if state is None else saves.save(reader.without_plans(state)).decode(),
        earlier_states=packed + packer.flush(),
        journal=entries,
    )
    return Written(record, size, reader.saw_secrets)


def _entry(game: GameRow, row: JournalRow, reader: _Reader, was_shown: bool) -> tuple[Entry, bytes]:
    before = game_of(game.scenario).load(zlib.decompress(row.before), row.version) if row.before else None
    is_hidden = before is not None and not reader.state(before)
    events = saves.load_all(row.events, Event)
    known = [event for event in events if reader.event(event)]
    rolls = [roll for roll in saves.load(row.rolls, list[Roll]) if was_shown or reader.roll(roll)]
    entry = Entry(
        entry=row.number,
        player=as_text(row.user_id),
        at=row.at,
        act=row.act,
        detail="" if is_hidden or known != events else row.detail,
        turn=row.turn,
        undoable=row.undoable and not is_hidden,
        undone=row.undone,
        events=Raw(saves.save_all(known)),
        rolls=Raw(saves.save(rolls)) if rolls else NO_ROLLS,
    )
    return entry, b"" if before is None or is_hidden else saves.save(reader.without_plans(before))


def _seat(seat: SeatRow, characters: Mapping[int, int]) -> Seat:
    return Seat(
        seat=seat.seat,
        side=seat.side,
        title=seat.title,
        career=seat.career,
        optional=seat.optional,
        holder=Holder(seat.holder),
        player=as_text(seat.user_id),
        owner=as_text(seat.owner_id),
        character=characters[seat.character_id] if seat.character_id else None,
        sheet_before=seat.sheet_before,
        sheet_after=seat.sheet_after,
    )


def _seals(row: GameRow) -> list[seals.Seal]:
    """List a game's seals without its live secret, which not even a GM gets: a file can be passed around."""
    earlier, present = seals.earlier_seals(row), seals.present_seal(row)
    if row.open_in is None:
        return [*earlier, present]
    is_unused = present.counter == (earlier[-1].counter if earlier else 0)
    return earlier if is_unused else [*earlier, structs.replace(present, secret=None)]
