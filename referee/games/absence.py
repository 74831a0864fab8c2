"""Keeps games moving for a player who is away, or who has missed his deadlines."""

from collections.abc import Awaitable, Callable, Collection
from datetime import datetime
from functools import partial
from typing import Any, Literal

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import MemberRow
from models.games import GameRow, JournalRow, SeatRow
from referee.callers import Caller
from referee.games.snapshots import Snapshot, Status
from referee.games.transaction import GameTransaction, change_game
from referee.referee import Referee
from rules.core import planning
from rules.core.play import Play
from rules.core.records import SeatCovered

_MOST_MOVES = 2000
MOST_MISSES = 2
"""After this many missed deadlines in a row, the bot no longer waits for a player."""


def is_away(member: MemberRow | None, now: datetime) -> bool:
    return bool(member and member.away_until and member.away_until > now)


async def misses_of(session: AsyncSession, member: MemberRow | None) -> int:
    """Count the deadlines that he has missed since he last did anything in one of the campaign's games."""
    if member is None or not member.misses:
        return 0
    his_games = select(SeatRow.game_id).filter_by(user_id=member.user_id)
    sign_of_life = (
        select(JournalRow.number)
        .join(GameRow)
        .where(GameRow.id.in_(his_games), GameRow.campaign_id == member.campaign_id)
        .where(JournalRow.user_id == member.user_id, JournalRow.at >= member.missed_at)
        .limit(1)
    )
    return 0 if member.missed_at and await session.scalar(sign_of_life) else member.misses


async def forgive(session: AsyncSession, campaign_id: int, user_id: int) -> None:
    """Forget the deadlines that a player has missed, since he has turned up."""
    if member := await session.get(MemberRow, (campaign_id, user_id)):
        member.misses = 0


async def is_absent(session: AsyncSession, campaign_id: int, user_id: int, now: datetime) -> bool:
    member = await session.get(MemberRow, (campaign_id, user_id))
    return is_away(member, now) or await misses_of(session, member) >= MOST_MISSES


async def cover(referee: Referee, game: Snapshot) -> Snapshot:
    """Settle who plays for any absent player whom a game waits for, and return the game as it then stands.

    His stand-in does, or else the bot. If nobody is present, nobody is kept waiting, and the game stays as it is.
    """
    caller = Caller(game.guild_id, game.channel_id, 0)

    async def make(transaction: GameTransaction) -> None:
        if remedy := await remedy_for(transaction):
            await remedy()

    # Each seat may go back to its player and on to a stand-in, and then the bot may play.
    for _ in range(2 * len(game.seats) + 1):
        async with referee.read() as session:
            if await remedy_for(await GameTransaction.open(referee, session, caller, game.id)) is None:
                break
        game = await change_game(referee, caller, game.id, make)
    return game


async def remedy_for(transaction: GameTransaction) -> Callable[[], Awaitable[None]] | None:
    """Return the next change that an absence calls for in a game, if any does."""
    row, session, now = transaction.row, transaction.session, transaction.referee.now()
    if row.status != Status.PLAYING or row.waiting_for is None:
        return None
    for seat in row.seats:
        if seat.owner_id and await _stand_in_of(transaction, seat.owner_id) != seat.user_id:
            return partial(_hand_over, transaction, seat, seat.owner_id, "player")
    if not await is_absent(session, row.campaign_id, row.waiting_for, now):
        return None
    friend = await _stand_in_of(transaction, row.waiting_for)
    # A friend with a part in this game would be playing both sides.
    if friend and not any(friend in (seat.user_id, seat.owner_id) for seat in row.seats):
        return partial(_hand_over, transaction, transaction.seats_of(row.waiting_for)[0], friend, "stand-in")
    people = transaction.people.items()
    present = {seat: user for seat, user in people if not await is_absent(session, row.campaign_id, user, now)}
    return partial(_play_for_absent, transaction, present) if present else None


async def _stand_in_of(transaction: GameTransaction, user_id: int) -> int | None:
    """Return the friend who plays for a player who is away, unless that friend cannot."""
    session, campaign_id, now = transaction.session, transaction.row.campaign_id, transaction.referee.now()
    member = await session.get(MemberRow, (campaign_id, user_id))
    if not (member and member.stand_in_id and is_away(member, now)):
        return None
    friend = await session.get(MemberRow, (campaign_id, member.stand_in_id))
    if friend is None or friend.banned or await is_absent(session, campaign_id, friend.user_id, now):
        return None
    return friend.user_id


async def _hand_over(
    transaction: GameTransaction, seat: SeatRow, user_id: int, to: Literal["stand-in", "player"]
) -> None:
    seat.user_id, seat.owner_id = user_id, seat.user_id if to == "stand-in" else None
    seat_id = seat.seat
    await transaction.change("stand-in", None, lambda play: play.tell(SeatCovered(play.state.seat(seat_id).name, to)))


async def _play_for_absent(transaction: GameTransaction, present: Collection[str]) -> None:
    row = transaction.row
    last_mover = await transaction.session.scalar(
        select(JournalRow.user_id).filter_by(game_id=row.id, number=row.revision)
    )

    def play_on(play: Play[Any]) -> None:
        decision = play.advance()
        assert decision is not None
        play.tell(SeatCovered(play.state.seat(decision.seat).name, "bot"))
        # One move at a time, so that any plan which he left is followed first.
        for _ in range(_MOST_MOVES):
            play.answer(transaction.suggest(play.state, decision))
            decision = planning.play_on(transaction.game, play, transaction.people, transaction.suggest)
            if decision is None or decision.seat in present:
                return

    await transaction.change("absent", None, play_on, " ".join(present))
    # No panel has shown the move before this one, and whoever made it wants its result.
    if last_mover and row.waiting_for in (last_mover, None):
        row.shown_from = row.revision - 1


async def take_back_seats(transaction: GameTransaction, user_id: int) -> bool:
    """End any standing in, by him or for him, in a game that he is leaving. Return True if he was a stand-in there."""
    was_stand_in = False
    for seat in transaction.row.seats:
        if seat.owner_id and user_id in (seat.owner_id, seat.user_id):
            was_stand_in = seat.user_id == user_id
            owner = await transaction.session.get(MemberRow, (transaction.row.campaign_id, seat.owner_id))
            if owner and was_stand_in:
                owner.stand_in_id = None
            seat.user_id, seat.owner_id = seat.owner_id, None
    return was_stand_in
