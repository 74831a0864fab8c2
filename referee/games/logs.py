"""Reading a game's journal."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from models.games import GameRow, JournalRow
from referee.callers import Caller
from referee.games.snapshots import Snapshot
from referee.games.transaction import HIS_LAST_ORDER, GameTransaction
from referee.referee import Referee
from referee.slices import fetch_all, in_thread
from rules.core import saves
from rules.core.dice import Roll
from rules.core.errors import Illegal
from rules.core.events import Event

_MOST_ENTRIES_LEFT_BEHIND = 30


class Entry(NamedTuple):
    """A journal entry, with only what its reader may know."""

    events: Sequence[Event]
    rolls: Sequence[Roll]
    undone: bool


class Stretch(NamedTuple):
    """The events of some moves in a row, including the secret ones, and the turn that they led to."""

    events: Sequence[Event]
    turn: int


async def read_log(
    referee: Referee, caller: Caller, game_id: int | None, *, latest_only: bool = False, since_his_order: bool = False
) -> tuple[Snapshot, list[Entry]]:
    """Read the whole journal, or what the panel tells of, or the caller's last order and all that has followed it."""
    async with referee.read() as session:
        transaction = await GameTransaction.open(referee, session, caller, game_id)
        snapshot = await transaction.snapshot()
        if snapshot.state is None:
            raise Illegal("This game has not started, so it has no log.")
        entries = select(JournalRow).filter_by(game_id=snapshot.id).order_by(JournalRow.number)
        if latest_only:
            entries = entries.where(JournalRow.number >= transaction.row.shown_from, ~JournalRow.undone)
        elif since_his_order:
            his_last = await session.scalar(HIS_LAST_ORDER, {"game": snapshot.id, "first": 0, "user": caller.user_id})
            entries = entries.where(JournalRow.number >= (his_last or 0), ~JournalRow.undone)
        rows = await fetch_all(session, entries)
    seat = snapshot.seat_of(caller.user_id) or snapshot.public_seat
    return snapshot, await in_thread(lambda: _entries(snapshot, rows, seat))


def _entries(snapshot: Snapshot, rows: Sequence[JournalRow], seat: str | None) -> list[Entry]:
    return [
        Entry(
            snapshot.known(saves.load_all(row.events, Event), seat),
            [roll for roll in saves.load(row.rolls, list[Roll]) if snapshot.has_ended or not roll.hidden],
            row.undone,
        )
        for row in rows
    ]


async def shown_by_last_panel(referee: Referee, game_id: int) -> Stretch:
    """Read the moves that a game's panel has shown since it was posted. The newest belongs to the next panel."""
    async with referee.read() as session:
        first = select(GameRow.posted_at_entry).filter_by(id=game_id).scalar_subquery()
        found = await session.execute(
            select(JournalRow.events, JournalRow.turn, JournalRow.undone)
            .where(JournalRow.game_id == game_id, JournalRow.number >= first)
            .order_by(JournalRow.number.desc())
            .limit(_MOST_ENTRIES_LEFT_BEHIND)
        )
        entries = found.all()
    told = [saved for saved, _, undone in reversed(entries[1:]) if not undone]
    return Stretch([event for saved in told for event in saves.load_all(saved, Event)], entries[0].turn if told else 0)


async def every_open_game(referee: Referee) -> list[Snapshot]:
    """Return the unfinished games of every server, for a sandbox that has lost its messages."""
    async with referee.read() as session:
        rows = (await session.scalars(select(GameRow).where(GameRow.open_in > 0))).unique().all()
        callers = {row.id: Caller(row.campaign.guild_id, row.channel_id, 0) for row in rows}
        return [
            await (await GameTransaction.open(referee, session, caller, id)).snapshot()
            for id, caller in callers.items()
        ]
