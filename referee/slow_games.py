"""Reminders and deadlines. Each is claimed in a transaction before it is sent, so it is never sent twice."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Select, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import MOST_REMINDERS, CampaignRow, MemberRow
from models.games import GameRow
from referee import campaigns
from referee.desk import Caller, Referee
from referee.shards import Shards
from referee.sitting import Sitting, change_games
from referee.snapshots import Snapshot, Status
from rules.core.errors import Illegal
from rules.core.play import Play
from rules.core.rulings import TimedOut

SHORTEST_WAIT = timedelta(hours=1)
"""No clock is ever set for less, so a look this often misses nothing."""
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
    """The deadline passed, and the bot has moved for him."""

    user_id: int
    hours: int
    is_muted: bool
    snapshot: Snapshot


def _due_soon(now: datetime, shards: Shards) -> Select[int, int, int, Any]:
    return (
        select(GameRow.id, CampaignRow.guild_id, GameRow.channel_id, GameRow.due_at)
        .join(CampaignRow)
        .where(GameRow.due_at <= now + SHORTEST_WAIT, shards.campaigns())
        .order_by(GameRow.due_at)
        .limit(_BATCH)
    )


async def coming(referee: Referee, shards: Shards) -> list[Due]:
    """The earliest clocks that have run out, or will within the hour."""
    async with referee.read() as session:
        return [Due(*row) for row in await session.execute(_due_soon(referee.now(), shards))]


async def claim(referee: Referee, due: Due) -> Reminder | Lapse | None:
    """None if there is nothing to say: he has moved or is muted, or another process was first."""

    async def make(session: AsyncSession) -> Reminder | Lapse | None:
        now = referee.now()
        if not await session.scalar(select(GameRow.id).where(GameRow.id == due.game_id, GameRow.due_at <= now)):
            return None
        sitting = await Sitting.open(referee, session, Caller(due.guild_id, due.channel_id, 0), due.game_id)
        row, campaign = sitting.row, sitting.row.campaign
        user_id, since, row.due_at = row.waiting_for, row.waiting_since, None
        if row.status != Status.PLAYING or not (user_id and since and row.channel_id) or campaign.removed_at:
            return None
        member = await session.get(MemberRow, (campaign.id, user_id))
        is_muted, deadline = bool(member and member.muted), campaign.deadline(since)
        if campaign.deadline_hours and deadline and deadline <= now:
            await _move_for(sitting, user_id, campaign.deadline_hours)
            return Lapse(user_id, campaign.deadline_hours, is_muted, await sitting.snapshot())
        if campaign.remind_hours:
            # Reminders that fell due while the bot was down count as one.
            row.reminded = min(MOST_REMINDERS, (now - since) // timedelta(hours=campaign.remind_hours))
        row.due_at = campaign.next_due(since, row.reminded)
        if is_muted:
            return None
        return Reminder(user_id, campaign.id, row.scenario, row.message_id, since, deadline, row.due_at == deadline)

    return await change_games(referee, due.guild_id, make)


async def _move_for(sitting: Sitting, user_id: int, hours: int) -> None:
    """All of his decisions in a row within this turn, so that the others wait one deadline and not several."""

    def play_on(play: Play[Any]) -> None:
        decision, turn = play.advance(), play.state.turn
        assert decision is not None
        play.tell(TimedOut(play.state.seat(decision.seat).name, hours))
        for _ in range(_MOST_MOVES):
            play.answer(sitting.suggest(play.state, decision))
            decision = play.play_bots(sitting.people, sitting.suggest)
            if decision is None or sitting.people[decision.seat] != user_id or play.state.turn != turn:
                return

    await sitting.change("deadline", None, play_on)


async def put_off(referee: Referee, due: Due) -> None:
    """After a fault, so that one broken game cannot hold up the rest."""
    async with referee.write(due.guild_id) as session:
        still_due = update(GameRow).where(GameRow.id == due.game_id, GameRow.due_at <= referee.now())
        await session.execute(still_due.values(due_at=referee.now() + SHORTEST_WAIT))


async def stop_clock(referee: Referee, snapshot: Snapshot) -> None:
    """A game whose players cannot be told of the bot's moves waits for them instead."""
    async with referee.write(snapshot.guild_id) as session:
        await session.execute(update(GameRow).filter_by(id=snapshot.id, decision=snapshot.number).values(due_at=None))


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
    """In that campaign, or this channel's game's, or his own. None changes nothing."""
    async with referee.write(caller.guild_id) as session:
        here = select(GameRow.campaign_id).filter_by(open_in=caller.channel_id).scalar_subquery()
        campaign = await session.scalar(select(CampaignRow).filter_by(guild_id=caller.guild_id, id=campaign_id or here))
        if campaign is None and campaign_id is None:
            campaign = await campaigns.find_campaign(session, caller)
        member = await session.get(MemberRow, (campaign.id, caller.user_id)) if campaign else None
        if campaign is None or member is None:
            raise Illegal("You are not in this campaign, so it sends you no reminders.")
        if muted is not None:
            member.muted = muted
        return Pace(campaign.name, campaign.remind_hours, campaign.deadline_hours, member.muted)
