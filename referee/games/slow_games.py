"""Reminders and deadlines. Each is claimed in a transaction before it is sent, so it is never sent twice."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Select, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, MemberRow
from models.games import GameRow
from models.timing import MOST_REMINDERS, Timing
from referee.callers import Caller
from referee.campaigns import access
from referee.games import absence, lobby
from referee.games.snapshots import GamePace, Holder, Snapshot, Status
from referee.games.transaction import GameTransaction, change_games
from referee.referee import Referee
from referee.rulebooks import own_title
from referee.shards import Shards
from rules.core import planning
from rules.core.errors import Illegal
from rules.core.play import Play
from rules.core.rulings import TimedOut

SHORTEST_WAIT = timedelta(hours=1)
"""No clock is ever set for less, so checking this often misses nothing."""
_BATCH = 50
_WHILE_ALL_ARE_AWAY = timedelta(days=1)
"""How often a game whose players are all absent looks to see whether one of them is back."""
_COVERED_FOR = 0.75
"""A reminder stands for the player's other games for this share of the time between reminders."""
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
    is_guest: bool
    own_title: str = ""
    """The scenario's title, if it is a GM's own."""


class Lapse(NamedTuple):
    """A deadline has passed. The bot moves for the player only once he has been told."""

    user_id: int
    hours: int
    is_muted: bool
    was_pinged: bool
    """Whether a panel ever told him that it was his turn."""
    revision: int
    misses: int
    """How many he has missed in a row, counting this one."""
    campaign_id: int


class LapsedLobby(NamedTuple):
    guests: list[int]
    """Those who did not take up their invitations."""
    seated: list[int]


class Uncovered:
    """The game waits for an absent player, for whom somebody else can play."""


Claimed: TypeAlias = list[Reminder] | Lapse | LapsedLobby | Uncovered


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


async def claim(referee: Referee, due: Due) -> Claimed | None:
    """Claim a clock that has run out. Return None if there is nothing to do or say, or another process was first."""
    async with referee.write(due.guild_id) as session:
        now = referee.now()
        if not await session.scalar(select(GameRow.id).where(GameRow.id == due.game_id, GameRow.due_at <= now)):
            return None
        transaction = await GameTransaction.open(referee, session, Caller(due.guild_id, due.channel_id, 0), due.game_id)
        row = transaction.row
        row.due_at = None
        if not (row.waiting_since and row.channel_id) or row.campaign.removed_at:
            return None
        if row.status == Status.LOBBY:
            guests = [seat.user_id for seat in row.seats if seat.holder == Holder.INVITED and seat.user_id]
            if lobby.has_lapsed(row, now):
                return _lapse_invitations(transaction, guests)
            return await _remind(transaction, row.waiting_since, guests)
        if row.status == Status.PLAYING and row.waiting_for:
            return await _claim_turn(transaction, row.waiting_since, row.waiting_for)
        return None


async def _claim_turn(transaction: GameTransaction, since: datetime, user_id: int) -> Claimed | None:
    row, session, now = transaction.row, transaction.session, transaction.referee.now()
    member, hours = await session.get(MemberRow, (row.campaign_id, user_id)), row.timing.deadline_hours
    # If he cannot be told, or the bot stops before it has moved, this is when it tries again.
    retry = now + SHORTEST_WAIT
    if await absence.remedy_for(transaction):
        row.due_at = retry
        return Uncovered()
    if member and absence.is_away(member, now):
        # Nobody who is present waits for him, so his time runs from his return.
        row.waiting_since = member.away_until
        row.due_at = now + _WHILE_ALL_ARE_AWAY
        return None
    if hours and row.deadline and row.deadline <= now:
        row.due_at, is_muted = retry, bool(member and member.muted)
        misses = await absence.misses_of(session, member) + 1
        return Lapse(user_id, hours, is_muted, row.pinged_id == user_id, row.revision, misses, row.campaign_id)
    return await _remind(transaction, since, [user_id])


async def _remind(transaction: GameTransaction, since: datetime, user_ids: list[int]) -> list[Reminder] | None:
    """Count a reminder as sent, and list those that really are to be. One covers all that waits for a player."""
    row, timing, now = transaction.row, transaction.row.timing, transaction.referee.now()
    interval, had = timedelta(hours=timing.remind_hours or 0), row.reminded
    if interval:
        # Reminders that fell due while the bot was down count as one.
        row.reminded = max(had, min(MOST_REMINDERS, (now - since) // interval))
    row.due_at = timing.next_due(since, row.reminded)
    reminders = []
    for user_id in user_ids if row.reminded > had else ():
        member = await transaction.session.get(MemberRow, (row.campaign_id, user_id))
        if member:
            was_covered = member.reminded_at and member.reminded_at > max(since, now - interval * _COVERED_FOR)
            if member.muted or was_covered or absence.is_away(member, now):
                continue
            member.reminded_at = now
        is_last, is_guest = row.due_at == row.deadline, row.status == Status.LOBBY
        title = await own_title(transaction.session, row.scenario, row.rulebook)
        reminders.append(
            Reminder(
                user_id, row.campaign_id, row.scenario, row.message_id, since, row.deadline, is_last, is_guest, title
            )
        )
    return reminders or None


def _lapse_invitations(transaction: GameTransaction, guests: list[int]) -> LapsedLobby:
    for seat in transaction.row.seats:
        if seat.holder == Holder.INVITED and seat.owner_id is None:
            lobby.vacate(seat)
    return LapsedLobby(guests, list(transaction.people.values()))


async def enforce(referee: Referee, due: Due, lapse: Lapse) -> Snapshot | None:
    """Move for a player who has been told that his time is up. Returns None if the game has changed since."""

    async def make(session: AsyncSession) -> Snapshot | None:
        transaction = await GameTransaction.open(referee, session, Caller(due.guild_id, due.channel_id, 0), due.game_id)
        row, now = transaction.row, referee.now()
        if row.revision != lapse.revision or row.status != Status.PLAYING or not row.deadline or row.deadline > now:
            return None
        await _move_for(transaction, lapse.user_id, lapse.hours)
        if member := await session.get(MemberRow, (row.campaign_id, lapse.user_id)):
            member.misses, member.missed_at = lapse.misses, now
        if lapse.misses == absence.MOST_MISSES:
            his = update(GameRow).filter_by(campaign_id=row.campaign_id, waiting_for=lapse.user_id)
            await session.execute(his.where(GameRow.status == Status.PLAYING, GameRow.id != row.id).values(due_at=now))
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
            decision = planning.play_on(transaction.game, play, transaction.people, transaction.suggest)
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
        playing = select(GameRow.due_at).filter_by(status=Status.PLAYING)
        return await session.scalar(playing.filter_by(open_in=caller.channel_id)) is not None


async def restart_clocks(referee: Referee, session: AsyncSession, campaign: CampaignRow) -> None:
    """Start every game's clock again after the hours have changed. One that is woken too soon finds its own time."""
    now, going = referee.now(), update(GameRow).filter_by(campaign_id=campaign.id)
    for pace, timing in ((GamePace.LIVE, campaign.timing), (GamePace.DAILY, campaign.timing.daily(is_shared=True))):
        restarted = going.values(waiting_since=now, reminded=0, due_at=timing.next_due(now, 0))
        await session.execute(restarted.filter_by(status=Status.PLAYING, pace=pace))
    await session.execute(going.where(GameRow.status == Status.LOBBY, GameRow.due_at.is_not(None)).values(due_at=now))


class Pace(NamedTuple):
    campaign: str
    remind_hours: int | None
    deadline_hours: int | None
    is_muted: bool
    daily: Timing
    """The hours of a daily game."""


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
        return Pace(
            campaign.name,
            campaign.remind_hours,
            campaign.deadline_hours,
            member.muted,
            campaign.timing.daily(is_shared=True),
        )
