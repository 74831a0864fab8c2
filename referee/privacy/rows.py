"""Erases one person from one stored row at a time. Nothing here reads the database."""

import re
import zlib
from collections.abc import Collection
from typing import Any

from models.campaigns import AuditRow, CharacterRow, HistoryRow, TrackerRow
from models.games import GameRow, JournalRow
from models.seasons import SeasonRow
from referee.games.snapshots import Holder
from referee.privacy.marked import Found, marked_in
from referee.privacy.renaming import Renamer, own_names
from referee.seasons.stored import season_of
from rules.catalog import careers, game_of
from rules.core import saves
from rules.core.game import Game
from rules.core.saves import NamedList

_NAMES = ("name", "own name")
_QUOTES_FIGURES = ("acted for ", "healed ")
"""The acts whose `before` and `after` are an order's label or a line of the roster."""


def renamer_for_game(renamer: Renamer, row: GameRow, his_characters: Collection[int]) -> Renamer:
    """Fit the campaign's renamer to one game, where names may have been borne by others than today.

    Call this and the next two with the game's rulebook in force.
    """
    if row.state is None:
        return renamer
    game = game_of(row.scenario)
    state = game.load(row.state.encode(), row.version)
    his_seats = [seat for seat in row.seats if seat.character_id in his_characters]
    his = {seat.seat for seat in his_seats} | {seat.side for seat in his_seats}
    names, others = list(renamer.names), {piece.name for piece in game.pieces(state) if piece.side not in his}
    for found in marked_in(state):
        if found.kind in _NAMES and (owner := _owner(found, {seat.seat for seat in row.seats})):
            if owner not in his:
                others.add(found.text)
            elif found.kind == "own name":
                names.append(found.text)
    for seat in his_seats:
        if seat.sheet_before:
            names += own_names(saves.load(seat.sheet_before, careers()[seat.career].sheet_type))
    stock = {name for career in careers().values() for name in career.stock_names()}
    return Renamer(renamer.user_id, names, others.difference(game.guests(state)) | stock, renamer.reasons)


def _owner(found: Found, seats: Collection[str]) -> str | None:
    """Return the seat, or else the side, of the nearest struct round the name that has one."""
    for record in found.within:
        for field in ("seat", "id", "side"):
            owner = getattr(record, field, None)
            if isinstance(owner, str) and (field == "side" or owner in seats):
                return owner
    return None


def erase_from_entry(renamer: Renamer, game: Game[Any], entry: JournalRow) -> None:
    """Erase him from one entry of a game's journal, which was loaded with its `before`."""
    if entry.user_id == renamer.user_id:
        entry.user_id = None
    entry.events = _without_him(renamer, entry.events, NamedList)
    if entry.before and renamer.may_change((before := zlib.decompress(entry.before)).decode()):
        state = renamer.record(game.load(before, entry.version))
        entry.before, entry.version = zlib.compress(saves.save(state), 1), game.version


def erase_from_game(renamer: Renamer, row: GameRow, his_characters: Collection[int]) -> None:
    """Erase him from a game's position and seats. Do its journal first: `renamer_for_game` needs these as they were."""
    game = game_of(row.scenario)
    if row.state and renamer.may_change(row.state):
        state = renamer.record(game.load(row.state.encode(), row.version))
        row.state, row.version = saves.save(state).decode(), game.version
    for seat in row.seats:
        if renamer.user_id in (seat.user_id, seat.owner_id):
            seat.user_id, seat.owner_id = seat.owner_id or seat.user_id, None
        if seat.user_id == renamer.user_id:
            seat.holder, seat.user_id = Holder.BOT, None
        if seat.character_id in his_characters:
            seat.character_id = seat.sheet_before = seat.sheet_after = None
        if seat.sheet_before and seat.sheet_after:
            kind = careers()[seat.career].sheet_type
            seat.sheet_before = _without_him(renamer, seat.sheet_before, kind, keep=["own name"])
            seat.sheet_after = _without_him(renamer, seat.sheet_after, kind, keep=["own name"])


def erase_from_character(renamer: Renamer, row: CharacterRow) -> None:
    """Erase him from another player's sheet."""
    if renamer.may_change(row.sheet):
        sheet = renamer.record(saves.load(row.sheet, careers()[row.kind].sheet_type), keep=["own name"])
        row.sheet, row.name = saves.save(sheet).decode(), sheet.name


def erase_from_history(renamer: Renamer, line: HistoryRow, *, was_there: bool) -> None:
    """Erase him from a line of another player's history. The figures of a game that he was not in are not his."""
    line.deed = _without_him(renamer, line.deed, NamedList, keep=["own name"] if was_there else _NAMES)


def erase_from_tracker(renamer: Renamer, row: TrackerRow) -> None:
    """Erase him from a tracker that another player started."""
    if not renamer.may_change(row.saved):
        return
    data = saves.load(row.saved, saves.kind_named(row.kind))
    named = [found for found in marked_in(data) if found.kind in _NAMES]
    beside_his_id = [found.text for found in named if getattr(found.within[0], "player", None) == renamer.user_id]
    his = [*renamer.names, *beside_his_id]
    # A tracker goes by names, so a stand-in must not be one that it has already.
    others = {found.text for found in named if renamer.name(found.text) == found.text}.difference(his)
    data = Renamer(renamer.user_id, his, renamer.others | others, renamer.reasons).record(data)
    row.saved = re.sub(rf"(?<!\d){renamer.user_id}(?!\d)", "0", saves.save(data).decode())


def erase_from_season(renamer: Renamer, row: SeasonRow) -> None:
    """Erase his names from a season, in which he sits out for good. His points stay, so the others' places do."""
    season = renamer.record(season_of(row))
    for his in (one for one in row.contenders if one.user_id == renamer.user_id):
        season.contender(his.number).sits_out = True
        if season.round.fixtures is None:
            season.round.unseat(his.number)
    row.saved = saves.save(season).decode()


def erase_from_audit(renamer: Renamer, row: AuditRow) -> None:
    """Erase him from a line of the audit log."""
    if row.user_id == renamer.user_id:
        row.user_id, row.why = None, ""
    corrected = [name for name in renamer.names if row.act.startswith(f"corrected {name}'s ")]
    if corrected and renamer.name(name := max(corrected, key=len)) != name:
        # His sheet is gone, and its old values may name crew of whom nothing else tells.
        field = row.act.removeprefix(f"corrected {name}'s ")
        row.act = f"corrected {renamer.name(name)}'s {'sheet' if ' ' in field else field}"
        if field.endswith("name") or any(map(str.isalpha, row.before + row.after)):
            row.before = row.after = ""
    else:
        rewrite = renamer.text if row.act.startswith(_QUOTES_FIGURES) else renamer.sentence
        row.act, row.before, row.after = renamer.sentence(row.act), rewrite(row.before), rewrite(row.after)
    row.why = renamer.text(row.why)


def _without_him(renamer: Renamer, saved: str, kind: type[Any], keep: Collection[str] = ()) -> str:
    if not renamer.may_change(saved):
        return saved
    return saves.save(renamer.record(saves.load(saved, kind), keep=keep)).decode()
