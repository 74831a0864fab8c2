"""Stores what a campaign's GMs have made, each under its kind and name."""

import re
import unicodedata
from typing import Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import undefer

from models.workshop import WorkRow
from referee.names import find_name, same_name
from rules.core.errors import Illegal, Unreadable

Kind = Literal["map", "scenario"]
LONGEST_WORK_NAME = 32
"""Short enough for a button to carry it."""


class Limit(NamedTuple):
    most: int
    """How many a campaign can have."""
    largest_file: int


LIMITS: dict[Kind, Limit] = {"map": Limit(50, 500_000), "scenario": Limit(100, 50_000)}
_MOST_IN_ALL = 8_000_000
"""The characters of all of a campaign's files, which must leave its export small enough to send."""


class Work(Struct, frozen=True):
    """A map or a scenario that has been read and checked. The fields are those of `WorkRow`."""

    kind: Kind
    name: str
    game: str
    title: str
    source: str
    saved: str
    made_for: str = ""


def check_size(kind: Kind, size: int) -> None:
    if size > (largest := LIMITS[kind].largest_file):
        raise Illegal(f"That file has {-(-size // 1000):,} kB, and the limit for a {kind} is {largest // 1000} kB.")


def name_from(typed: str) -> str:
    """Turn any words into a name such as `first-national`. It is empty if they have no letter or digit."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFKC", typed).casefold()))
    return "-".join(words)[:LONGEST_WORK_NAME].strip("-")


def required_name(typed: str) -> str:
    if not (name := name_from(typed)):
        raise Unreadable("A name needs at least one letter or digit.")
    return name


async def works_of(session: AsyncSession, campaign_id: int | None, kind: Kind, **columns: str) -> list[WorkRow]:
    """List a campaign's works of one kind, the newest first, without their sources."""
    query = select(WorkRow).filter_by(campaign_id=campaign_id, kind=kind, **columns)
    return list(await session.scalars(query.order_by(WorkRow.id.desc())))


async def work_named(session: AsyncSession, campaign_id: int | None, kind: Kind, name: str) -> WorkRow | None:
    query = select(WorkRow).options(undefer(WorkRow.source))
    return await session.scalar(query.filter_by(campaign_id=campaign_id, kind=kind, name=name))


async def find_work(session: AsyncSession, campaign_id: int | None, kind: Kind, typed: str) -> WorkRow:
    """Find a campaign's work by its name or title, as it was typed. Raises a `Refusal` that lists the names."""
    rows = {row.name: row for row in await works_of(session, campaign_id, kind)}
    titled = [row for row in rows.values() if same_name(row.title, typed.strip())]
    if titled and name_from(typed) not in rows:
        return titled[0]
    return rows[find_name(required_name(typed), rows, f"{kind} of your campaign's")]


async def require_room(session: AsyncSession, campaign_id: int | None, kind: Kind, name: str, source: str) -> None:
    """Refuse a work that would take the campaign past a limit. One that it replaces does not count."""
    query = select(WorkRow.kind, func.length(WorkRow.source)).filter_by(campaign_id=campaign_id)
    others = (await session.execute(query.where((WorkRow.kind != kind) | (WorkRow.name != name)))).all()
    if sum(other == kind for other, _ in others) >= (most := LIMITS[kind].most):
        raise Illegal(f"A campaign can have {most} {kind}s of its own. Make room with /gm {kind} remove.")
    if sum(size for _, size in others) + len(source) > _MOST_IN_ALL:
        raise Illegal(f"A campaign's own files can take {_MOST_IN_ALL // 10**6} MB. Make room with /gm map remove.")
