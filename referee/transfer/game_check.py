"""Checks an uploaded game by loading it, wording it and, if it is unfinished, playing on in it."""

import zlib
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import Any, NamedTuple

from msgspec import Raw, structs

from referee.games.snapshots import Holder, Status
from referee.probe import Probe
from referee.slices import giving_way
from referee.transfer import files
from referee.transfer.faults import NEWER, require
from referee.transfer.format import Character, Entry, Game
from rules.catalog import careers, game_of, games
from rules.core import saves
from rules.core.dice import MOST_SIDES, Roll, commitment, seeded
from rules.core.events import Event
from rules.core.rulebook import current_rulebook
from rules.core.scenario_game import ScenarioGame
from rules.core.schemas import same_word

_MISMATCH = "Its earlier positions do not match its journal."
_TRIAL_MOVES = 3
_LARGEST_GAME = 100_000_000
_LARGEST_STATE = 1_000_000


class CheckedGame(NamedTuple):
    record: Game
    befores: list[bytes | None]
    """The state before each entry of the journal, as the database keeps it."""
    states_size: int
    waiting_for: str | None
    outcome: str | None


def check_game(record: Game, characters: Mapping[int, Character], probe: Probe, room: int) -> CheckedGame:
    """Check a game, and resave its state and events as this release would. Its earlier states may take `room` bytes."""
    kept = current_rulebook().kept
    is_known = record.scenario == kept.name if kept else record.scenario in games()
    require(is_known, f"This release has no game called “{record.scenario}”. {NEWER}")
    game = game_of(record.scenario)
    require((record.ended is None) == record.is_open, f"It is {record.status}, and the time that it ended disagrees.")
    _check_seats(record, characters)
    _check_seals(record)
    _check_journal(record, probe)
    befores, size = _earlier_states(record, min(room, _LARGEST_GAME))
    waiting_for = outcome = None
    if record.state is None:
        _check_lobby(record)
    else:
        _require_small(record.state)
        state = game.load(record.state.encode(), record.version)
        waiting_for, outcome = _check_state(record, state, probe), state.outcome and state.outcome.name
        record.state = saves.save(state).decode()
    record.version = game.version
    return CheckedGame(record, befores, size, waiting_for, outcome)


def _check_seats(record: Game, characters: Mapping[int, Character]) -> None:
    require(
        0 < len({seat.seat for seat in record.seats}) == len(record.seats), "It has no seats, or one of them twice."
    )
    for seat in record.seats:
        require(seat.player or seat.holder in (Holder.BOT, Holder.OPEN), f"Its seat {seat.seat} has no player.")
        require(not seat.career or seat.career in careers(), f"This release has no “{seat.career}”. {NEWER}")
        if seat.character is not None:
            require(seat.character in characters, f"The file has no character {seat.character}, who sits in it.")
            require(characters[seat.character].kind == seat.career, f"Character {seat.character} is no {seat.career}.")
        for sheet in filter(None, (seat.sheet_before, seat.sheet_after)):
            saves.load(sheet, careers()[seat.career].sheet_type)


def _check_seals(record: Game) -> None:
    for seal in record.seals:
        is_true = seal.secret is None or commitment(bytes.fromhex(seal.secret)) == seal.commitment
        require(is_true, "A dice secret does not match its commitment.")
        require(seal.entry <= len(record.journal), "Its dice were sealed after the end of its journal.")
    in_order = all(a.counter <= b.counter and a.entry <= b.entry for a, b in pairwise(record.seals))
    require(in_order, "Its dice secrets are out of order.")
    require(record.is_open or (record.seals and record.seals[-1].secret), "It has ended, and has no dice secret.")
    sealed_to = record.seals[-1].entry if record.seals else 0
    require(not any(map(_rolls, record.journal[sealed_to:])), "It has dice that no secret accounts for.")


def _rolls(entry: Entry) -> list[Roll]:
    return saves.load(bytes(entry.rolls), list[Roll])


def _check_journal(record: Game, probe: Probe) -> None:
    journal = record.journal
    require(bool(journal) == (record.state is not None), "It has a position with no journal, or the reverse.")
    require([e.entry for e in journal] == list(range(1, len(journal) + 1)), "An entry of its journal is missing.")
    require(not journal or (journal[0].act == "start" and not journal[0].undone), "Its journal has no start.")
    sides = {"", *(seat.side for seat in record.seats)}
    for entry in giving_way(journal):
        rolls = [
            roll if roll.by in sides else structs.replace(roll, by=same_word(roll.by, sides) or roll.by)
            for roll in _rolls(entry)
        ]
        entry.rolls = Raw(saves.save(rolls))
        events = saves.load_all(bytes(entry.events), Event)
        for event in giving_way(events):
            probe.event(event)
        entry.events = Raw(saves.save_all(events))
        can_fall = all(1 <= face <= roll.sides <= MOST_SIDES for roll in rolls for face in (1, *roll.faces))
        require(can_fall, f"Entry {entry.entry} has a face that its die cannot show.")


def _earlier_states(record: Game, room: int) -> tuple[list[bytes | None], int]:
    game, lines, size = game_of(record.scenario), _lines(record.earlier_states), 0
    befores: list[bytes | None] = []
    for entry, saved in zip(giving_way(record.journal), lines, strict=False):
        size += len(saved) + bool(befores)
        require(size <= room, f"Earlier positions are too big. The limit is {files.MOST_OF_STATES // 10**6} MB in all.")
        require(saved or not entry.undoable, f"Entry {entry.entry} can be undone, and has no position to go back to.")
        befores.append(zlib.compress(saves.save(game.load(saved, record.version)), 1) if saved else None)
    # With no journal there is still one line, which is empty.
    left_over = list(islice(lines, 2))
    require(len(befores) == len(record.journal) and left_over == ([] if befores else [b""]), _MISMATCH)
    return befores, size


def _lines(packed: bytes) -> Iterator[bytes]:
    """Unpack a little at a time, since a small file may hold a hundred megabytes."""
    unpacker, rest = zlib.decompressobj(), b""
    while not unpacker.eof:
        more = unpacker.decompress(packed, _LARGEST_STATE)
        require(more or unpacker.eof, _MISMATCH)
        packed, (*lines, rest) = unpacker.unconsumed_tail, (rest + more).split(b"\n")
        _require_small(max(*lines, rest, b"", key=len))
        yield from lines
    yield rest


def _require_small(state: str | bytes) -> None:
    require(len(state) <= _LARGEST_STATE, f"A position is too big. The limit is {_LARGEST_STATE // 10**6} MB.")


def _check_lobby(record: Game) -> None:
    require(record.status in (Status.LOBBY, Status.ABANDONED), "It has started, and has no position.")
    if record.is_open:
        game = game_of(record.scenario)
        seats = [(seat.id, seat.side, seat.career) for seat in game.roles(record.options)]
        require(seats == [(s.seat, s.side, s.career) for s in record.seats], "Its seats do not match its options.")
        game.start(game.bots_only(record.options), seeded("trial"))


def _check_cast(game: ScenarioGame[Any, Any, Any], state: Any) -> None:
    pieces = {None, *(piece.id for piece in game.pieces(state))}
    for part in state.cast:
        require(part.appearance < len(game.scenario.cast) and part.piece in pieces, "Its cast is not its scenario's.")


def _check_state(record: Game, state: Any, probe: Probe) -> str | None:
    """Check that the position can be shown and played on, and return the player whom it waits for."""
    game, seats = game_of(record.scenario), {seat.seat: seat for seat in record.seats}
    require(record.status != Status.LOBBY, "It is waiting for players, and has started.")
    require(set(seats) <= {seat.id for seat in state.seats}, "Its seats do not match its position.")
    if isinstance(game, ScenarioGame):
        _check_cast(game, state)
    is_over = record.status == Status.OVER
    require(is_over == (state.outcome is not None), f"It is {record.status}, and its position disagrees.")
    decision = game.decision(state) if record.is_open else None
    probe.game(game, state, decision)
    if decision is None:
        return None
    seat, dice = seats[decision.seat], seeded("trial")
    require(seat.holder == Holder.PERSON, "It waits for a seat that no person holds.")
    for _ in giving_way(range(_TRIAL_MOVES)):
        if decision is not None:
            state, _events = game.apply(state, game.suggest(state, decision), dice)
            decision = game.decision(state)
    return seat.player
