"""Small stored records that buttons work on: a real table's turn, or a change that waits to be confirmed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, delete, select

from models.campaigns import TrackerRow
from referee.errors import Stale
from referee.ledger import Ledger
from rules.core import saves
from rules.core.saves import Named

T = TypeVar("T", bound=Named)

NO_CHANNEL = 0
"""The channel of a tracker that was imported, until one of its players calls for it."""
_KEPT_FOR = timedelta(days=180)


@dataclass
class Tracker(Generic[T]):
    id: int
    revision: int
    """Buttons carry the id and this, so that a double click counts once."""
    owner_id: int
    data: T
    finished: bool = False
    """Set it to delete the tracker."""


async def add_tracker(ledger: Ledger, data: T) -> Tracker[T]:
    now, caller = ledger.referee.now(), ledger.caller
    await ledger.session.execute(
        delete(TrackerRow).where(TrackerRow.campaign_id == ledger.campaign.id, TrackerRow.touched_at < now - _KEPT_FOR)
    )
    row = TrackerRow(
        campaign_id=ledger.campaign.id,
        channel_id=caller.channel_id,
        owner_id=caller.user_id,
        kind=saves.name_of(type(data)),
        saved=saves.save(data).decode(),
        touched_at=now,
    )
    ledger.session.add(row)
    await ledger.session.flush()
    return Tracker(row.id, row.revision, row.owner_id, data)


async def channel_trackers(ledger: Ledger, kind: type[T], most: int = 10) -> list[Tracker[T]]:
    """List the newest of a kind in the caller's channel, the newest first."""
    return await _newest(ledger, kind, most, TrackerRow.channel_id == ledger.caller.channel_id)


async def his_trackers(ledger: Ledger, kind: type[T], *, imported: bool, most: int = 10) -> list[Tracker[T]]:
    """List the newest of a kind that name the caller: those that were imported, or else those of any channel."""
    user_id = ledger.caller.user_id
    is_his = (TrackerRow.owner_id == user_id) | TrackerRow.saved.contains(str(user_id))
    return await _newest(ledger, kind, most, is_his & (TrackerRow.channel_id == NO_CHANNEL) if imported else is_his)


async def bring_here(ledger: Ledger, tracker: Tracker[T]) -> Tracker[T]:
    """Move a tracker to the caller's channel."""
    row = await ledger.session.get_one(TrackerRow, tracker.id)
    row.channel_id = ledger.caller.channel_id
    await ledger.session.flush()
    return Tracker(row.id, row.revision, row.owner_id, tracker.data)


async def _newest(ledger: Ledger, kind: type[T], most: int, wanted: ColumnElement[bool]) -> list[Tracker[T]]:
    rows = await ledger.session.scalars(
        select(TrackerRow)
        .filter_by(campaign_id=ledger.campaign.id, kind=saves.name_of(kind))
        .where(wanted)
        .order_by(TrackerRow.id.desc())
        .limit(most)
    )
    return [Tracker(row.id, row.revision, row.owner_id, saves.load(row.saved, kind)) for row in rows]


async def latest_tracker(ledger: Ledger, kind: type[T]) -> Tracker[T] | None:
    return next(iter(await channel_trackers(ledger, kind, 1)), None)


@asynccontextmanager
async def tracking(ledger: Ledger, kind: type[T], tracker_id: int, revision: int | None) -> AsyncIterator[Tracker[T]]:
    """Change a tracker's `data`, unless the button is stale. Check who may with `Ledger.require_player`."""
    row = await ledger.session.get(TrackerRow, tracker_id)
    if row is None or row.campaign_id != ledger.campaign.id or row.kind != saves.name_of(kind):
        raise Stale("That is finished, or belongs to a campaign that you are not in. Nothing was changed.")
    if revision not in (None, row.revision):
        raise Stale("That button was for an earlier moment, so nothing was changed. Use the newest message.")
    tracker = Tracker(row.id, row.revision, row.owner_id, saves.load(row.saved, kind))
    yield tracker
    if tracker.finished:
        await ledger.session.delete(row)
    elif (saved := saves.save(tracker.data).decode()) != row.saved:
        row.saved, row.touched_at = saved, ledger.referee.now()
    await ledger.session.flush()
    tracker.revision = row.revision


async def replace_data(ledger: Ledger, tracker_id: int, data: T) -> Tracker[T]:
    """Give a tracker data of another kind. It keeps its id, its channel and its owner."""
    row = await ledger.session.get_one(TrackerRow, tracker_id)
    row.kind, row.saved = saves.name_of(type(data)), saves.save(data).decode()
    await ledger.session.flush()
    return Tracker(row.id, row.revision, row.owner_id, data)
