"""Keeps row numbers from being given out twice. Buttons carry them, and outlive a copy or a restore."""

from datetime import UTC, datetime

from sqlalchemy import Table, column, delete, func, insert, select, table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from models import Base
from models.campaigns import CampaignRow
from models.games import GameRow

_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))
_LEAST_GAP = 1000


def _numbered_tables() -> list[Table]:
    return [each for each in Base.metadata.sorted_tables if each.autoincrement_column is not None]


async def last_numbers(connection: AsyncConnection) -> dict[str, int]:
    """Find the highest number that each table has given out, even if that row has since been deleted."""
    found = {}
    for numbered in _numbered_tables():
        if connection.dialect.name == "sqlite":
            counter = await connection.scalar(select(_SQLITE_COUNTERS.c.seq).filter_by(name=numbered.name))
        else:
            sequence = await _sequence_of(connection, numbered)
            counter = await connection.scalar(
                select(column("last_value")).select_from(text(sequence)).where(column("is_called"))
            )
        highest_row = await connection.scalar(select(func.max(numbered.autoincrement_column)))
        found[numbered.name] = max(counter or 0, highest_row or 0)
    return found


async def continue_after(connection: AsyncConnection, numbers: dict[str, int]) -> None:
    """Make each table's next number higher than the one given for it. No counter is ever wound back."""
    present = await last_numbers(connection)
    for numbered in _numbered_tables():
        if not (last := max(present[numbered.name], numbers.get(numbered.name, 0))):
            continue
        if connection.dialect.name == "sqlite":
            await connection.execute(delete(_SQLITE_COUNTERS).filter_by(name=numbered.name))
            await connection.execute(insert(_SQLITE_COUNTERS).values(name=numbered.name, seq=last))
        else:
            await connection.execute(select(func.setval(await _sequence_of(connection, numbered), last)))


async def skip_ahead(backup: AsyncConnection) -> None:
    """Move a backup's counters past the numbers that may have been given out since it was made.

    The database that gave them out may be lost, so this allows one for each second since the backup's newest game.
    """
    now = datetime.now(UTC)
    made = [await backup.scalar(select(func.max(row.created_at))) for row in (CampaignRow, GameRow)]
    newest = max(filter(None, made), default=now)
    gap = _LEAST_GAP + max(0, int((now - newest).total_seconds()))
    await continue_after(backup, {name: last + gap for name, last in (await last_numbers(backup)).items()})


async def _sequence_of(connection: AsyncConnection, numbered: Table) -> str:
    assert numbered.autoincrement_column is not None
    name = await connection.scalar(
        select(func.pg_get_serial_sequence(numbered.name, numbered.autoincrement_column.name))
    )
    return str(name)
