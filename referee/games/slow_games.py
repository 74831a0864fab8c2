"""Reminders and deadlines. Each is claimed in a transaction before it is sent, so it is never sent twice."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Select, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import MOST_REMINDERS, CampaignRow, MemberRow
from models.games import GameRow
from referee.callers import Caller
from referee.campaigns import access
from referee.games.snapshots import Snapshot, Status
from referee.games.transaction import GameTransaction, change_games
from referee.referee import Referee
from referee.shards import Shards
from rules.core.errors import Illegal
from rules.core.play import Play
from rules.core.rulings import TimedOut

SHORTEST_WAIT = timedelta(hours=1)
"""No clock is ever set for less, so checking this often misses nothing."""
_BATCH = 50
_MOST_MOVES = 12


class Due(NamedTuple):
    game_id: int
    guild_id: int
    channel_id: int
    at: datetime


class Reminder(NamedTuple):
    user_id: int
    campaign_id: int
    scenario: str
    message_id: int | None
    since: datetime
    deadline: datetime | None
    is_last: bool


class Lapse(NamedTuple):
    """A deadline has passed. The bot moves for the player only once he has been told."""

    user_id: int
    hours: int
    is_muted: bool
    was_pinged: bool
    """Whether a panel ever told him that it was his turn."""
    revision: int


def _due_soon(now: datetime, shards: Shards) -> Select[int, int, int, Any]:
    return (
        select(GameRow.id, CampaignRow.guild_id, GameRow.channel_id, GameRow.due_at)
        .join(CampaignRow)
        .where(GameRow.due_at <= now + SHORTEST_WAIT, shards.campaigns())
        .order_by(GameRow.due_at)
        .limit(_BATCH)
    )


async def coming(referee: Referee, shards: Shards) -> list[Due]:
    """List the earliest clocks that have run out, or will within the hour."""
    async with referee.read() as session:
        return [Due(*row) for row in await session.execute(_due_soon(referee.now(), shards))]


async def claim(referee: Referee, due: Due) -> Reminder | Lapse | None:
    """Claim a clock that has run out. Return None if the player has moved or is muted, or another process was first."""
    async with referee.write(due.guild_id) as session:
        now = referee.now()
        if not await session.scalar(select(GameRow.id).where(GameRow.id == due.game_id, GameRow.due_at <= now)):
            return None
        transaction = await GameTransaction.open(referee, session, Caller(due.guild_id, due.channel_id, 0), due.game_id)
        row, campaign = transaction.row, transaction.row.campaign
        user_id, since, row.due_at = row.waiting_for, row.waiting_since, None
        if row.status != Status.PLAYING or not (user_id and since and row.channel_id) or campaign.removed_at:
            return None
        member = await session.get(MemberRow, (campaign.id, user_id))
        is_muted, deadline = bool(member and member.muted), campaign.deadline(since)
        if campaign.deadline_hours and deadline and deadline <= now:
            # If he cannot be told, or the bot stops before it has moved, this is when it tries again.
            row.due_at = now + SHORTEST_WAIT
            return Lapse(user_id, campaign.deadline_hours, is_muted, row.pinged_id == user_id, row.revision)
        if campaign.remind_hours:
            # Reminders that fell due while the bot was down count as one.
            row.reminded = min(MOST_REMINDERS, (now - since) // timedelta(hours=campaign.remind_hours))
        row.due_at = campaign.next_due(since, row.reminded)
        if is_muted:
            return None
        return Reminder(user_id, campaign.id, row.scenario, row.message_id, since, deadline, row.due_at == deadline)


async def enforce(referee: Referee, due: Due, lapse: Lapse) -> Snapshot | None:
    """Move for a player who has been told that his time is up. Returns None if the game has changed since."""

    async def make(session: AsyncSession) -> Snapshot | None:
        transaction = await GameTransaction.open(referee, session, Caller(due.guild_id, due.channel_id, 0), due.game_id)
        row = transaction.row
        deadline = row.waiting_since and row.campaign.deadline(row.waiting_since)
        if row.revision != lapse.revision or row.status != Status.PLAYING or not deadline or deadline > referee.now():
            return None
        await _move_for(transaction, lapse.user_id, lapse.hours)
        return await transaction.snapshot()

    return await change_games(referee, due.guild_id, make)


async def _move_for(transaction: GameTransaction, user_id: int, hours: int) -> None:
    """Make the player's decisions in a row within this turn, so that the others wait one deadline and not several."""

    def play_on(play: Play[Any]) -> None:
        decision, turn = play.advance(), play.state.turn
        assert decision is not None
        play.tell(TimedOut(play.state.seat(decision.seat).name, hours))
        for _ in range(_MOST_MOVES):
            play.answer(transaction.suggest(play.state, decision))
            decision = play.play_bots(transaction.people, transaction.suggest)
            if decision is None or transaction.people[decision.seat] != user_id or play.state.turn != turn:
                return

    await transaction.change("deadline", None, play_on)


async def put_off(referee: Referee, due: Due, wait: timedelta) -> None:
    """Leave a game alone for a while after a fault, so that one broken game cannot hold up the rest."""
    async with referee.write(due.guild_id) as session:
        ticking = update(GameRow).where(GameRow.id == due.game_id, GameRow.due_at <= referee.now() + SHORTEST_WAIT)
        await session.execute(ticking.values(due_at=referee.now() + wait))


async def restart_clock(referee: Referee, due: Due) -> None:
    """Give the player whom a game waits for his whole time again."""
    async with referee.write(due.guild_id) as session:
        if (row := await session.get(GameRow, due.game_id)) and row.status == Status.PLAYING:
            row.waiting_since = referee.now()


async def is_timed(referee: Referee, caller: Caller) -> bool:
    """Tell whether the game in the caller's channel has a reminder or a deadline to come."""
    async with referee.read() as session:
        return await session.scalar(select(GameRow.due_at).filter_by(open_in=caller.channel_id)) is not None


async def restart_clocks(referee: Referee, session: AsyncSession, campaign: CampaignRow) -> None:
    now = referee.now()
    await session.execute(
        update(GameRow)
        .filter_by(campaign_id=campaign.id, status=Status.PLAYING)
        .values(waiting_since=now, reminded=0, due_at=campaign.next_due(now, 0))
    )


class Pace(NamedTuple):
    campaign: str
    remind_hours: int | None
    deadline_hours: int | None
    is_muted: bool


async def set_muted(referee: Referee, caller: Caller, muted: bool | None, campaign_id: int | None = None) -> Pace:
    """Mute or unmute the caller's reminders in that campaign, this channel's game's, or his own.

    None changes nothing.
    """
    async with referee.write(caller.guild_id) as session:
        here = select(GameRow.campaign_id).filter_by(open_in=caller.channel_id).scalar_subquery()
        campaign = await session.scalar(select(CampaignRow).filter_by(guild_id=caller.guild_id, id=campaign_id or here))
        if campaign is None and campaign_id is None:
            campaign = await access.find_campaign(session, caller)
        member = await session.get(MemberRow, (campaign.id, caller.user_id)) if campaign else None
        if campaign is None or member is None:
            raise Illegal("You are not in this campaign, so it sends you no reminders.")
        if muted is not None:
            member.muted = muted
        return Pace(campaign.name, campaign.remind_hours, campaign.deadline_hours, member.muted)
