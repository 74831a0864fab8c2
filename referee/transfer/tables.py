"""A campaign's unfinished games at real tables, in its file. Their channels stay behind."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Raw, structs
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import TrackerRow
from models.seasons import SeasonRow
from referee.probe import Probe
from referee.slices import giving_way, in_thread
from referee.trackers import NO_CHANNEL
from referee.transfer.faults import NEWER, checking, require
from referee.transfer.format import Campaign, SavedTable, as_number, as_text
from rules.catalog import games
from rules.core import saves
from rules.core.tabletop import MOST_STEPS_BACK, Tabletop

_MOST_TABLES = 20


async def write_tables(session: AsyncSession, campaign_id: int, characters: Mapping[int, int]) -> list[SavedTable]:
    """Write the trackers that were used last. `characters` gives the file's number for each character's id."""
    trackers = select(TrackerRow).filter_by(campaign_id=campaign_id, kind=saves.name_of(Tabletop))
    latest = trackers.order_by(TrackerRow.touched_at.desc(), TrackerRow.id.desc()).limit(_MOST_TABLES)
    rows = sorted(await session.scalars(latest), key=lambda row: row.id)
    ids = await session.scalars(select(SeasonRow.id).filter_by(campaign_id=campaign_id).order_by(SeasonRow.id))
    seasons = {id: number for number, id in enumerate(ids, 1)}
    return [await in_thread(partial(_write_table, row, characters, seasons)) for row in rows]


def _write_table(row: TrackerRow, characters: Mapping[int, int], seasons: Mapping[int, int]) -> SavedTable:
    table = saves.load(row.saved, Tabletop)
    seats = [structs.replace(one, player=None, character=characters.get(one.character or 0)) for one in table.seats]
    # The players agree to a result afresh, since it will be saved to another campaign.
    bare = structs.replace(table, seats=seats, guests=[], agreed=[], season=seasons.get(table.season, 0))
    return SavedTable(
        owner=str(row.owner_id),
        at=row.touched_at,
        players=[as_text(seat.player) for seat in table.seats],
        guests=[str(guest) for guest in table.guests if guest],
        table=Raw(saves.save(bare)),
    )


def read_tables(campaign: Campaign, probe: Probe) -> list[Tabletop]:
    with checking("its real tables"):
        require(len(campaign.tables) <= _MOST_TABLES, f"The limit is {_MOST_TABLES} trackers.")
    found, kinds = [], {one.character: one.kind for one in campaign.characters}
    for number, record in enumerate(giving_way(campaign.tables), 1):
        with checking(f"real table {number}"):
            found.append(table := saves.load(bytes(record.table), Tabletop))
            for seat, player in zip(table.seats, record.players, strict=True):
                seat.player = as_number(player)
            table.guests, table.agreed = [int(guest) for guest in record.guests], []
            _check(table, kinds, len(campaign.seasons))
            probe.table(table)
    return found


def _check(table: Tabletop, kinds: Mapping[int, str], seasons: int) -> None:
    require(0 < len(table.moments) <= MOST_STEPS_BACK + 1, f"A tracker keeps 1 to {MOST_STEPS_BACK + 1} steps.")
    require(table.game.scenario in games(), f"This release has no “{table.game.scenario[:40]}”. {NEWER}")
    require(0 <= table.season <= seasons, f"The file has no season {table.season}.")
    for character in (seat.character for seat in table.seats if seat.character is not None):
        require(kinds.get(character) in table.game.records, f"The file has no character {character} of that game.")


def table_rows(
    records: Sequence[SavedTable], tables: Sequence[Tabletop], characters: Mapping[int, int], seasons: Sequence[int]
) -> Iterator[dict[str, Any]]:
    """Give each tracker's row, with the ids that its characters and its season have been stored under."""
    for record, table in zip(records, tables, strict=True):
        for seat in table.seats:
            seat.character = None if seat.character is None else characters[seat.character]
        table.season = table.season and seasons[table.season - 1]
        yield {
            "channel_id": NO_CHANNEL,
            "owner_id": int(record.owner),
            "kind": saves.name_of(Tabletop),
            "saved": saves.save(table).decode(),
            "revision": 1,
            "touched_at": record.at,
        }
