"""Keeps an act or an upload between the question and the answer."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import PendingRow
from referee.callers import Caller
from referee.errors import Stale
from referee.referee import Referee

KEPT_FOR = timedelta(hours=1)
ERASURE = "erasure"
"""The kind of row that records an erasure until it is finished. It never lapses."""


async def keep(referee: Referee, caller: Caller, kind: str, saved: bytes) -> int:
    """Store something until the caller answers. It replaces his last of that kind, which bounds what he can store."""
    his = {"guild_id": caller.guild_id, "user_id": caller.user_id, "kind": kind}
    async with referee.write(caller.guild_id) as session:
        await session.execute(delete(PendingRow).filter_by(**his))
        row = PendingRow(**his, saved=saved, at=referee.now())
        session.add(row)
    return row.id


async def find(referee: Referee, session: AsyncSession, caller: Caller, kind: str, id: int) -> PendingRow | None:
    return await session.scalar(
        select(PendingRow)
        .filter_by(id=id, guild_id=caller.guild_id, user_id=caller.user_id, kind=kind)
        .where(PendingRow.at > referee.now() - KEPT_FOR)
    )


def lapsed() -> Stale:
    return Stale("That question has been answered, replaced or left for over an hour. Use the command again.")


async def sweep(referee: Referee) -> None:
    old = (PendingRow.at <= referee.now() - KEPT_FOR) & (PendingRow.kind != ERASURE)
    async with referee.read() as session:
        guilds = set(await session.scalars(select(PendingRow.guild_id).where(old)))
    for guild_id in guilds:
        async with referee.write(guild_id) as session:
            await session.execute(delete(PendingRow).where(old, PendingRow.guild_id == guild_id))
