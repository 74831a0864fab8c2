"""Conceding a game, and leaving a campaign."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, MemberRow
from models.games import GameRow, SeatRow
from referee.callers import Caller
from referee.campaigns import access
from referee.errors import Forbidden, Stale
from referee.games import moves
from referee.games.snapshots import Holder, Snapshot
from referee.games.transaction import GameTransaction, change_game, change_games
from referee.referee import Referee
from rules.core.errors import Illegal
from rules.core.play import Play
from rules.core.records import Conceded


class Membership(NamedTuple):
    campaign_id: int
    campaign: str
    game_ids: Sequence[int]
    """The unfinished games in which he has a seat or an invitation."""


def _seats_to_concede(transaction: GameTransaction, user_id: int) -> list[SeatRow]:
    """List his seats, and with them those of the bot's allies if he is the last person on his side."""
    his = transaction.seats_of(user_id)
    transaction.require_playing()
    if his[0].owner_id:
        raise Forbidden("A stand-in cannot concede his friend's game. /game leave hands the seat back.")
    allies = [seat for seat in transaction.row.seats if seat.side == his[0].side and seat not in his]
    return his if any(seat.holder == Holder.PERSON for seat in allies) else [*his, *allies]


async def game_to_concede(referee: Referee, caller: Caller) -> Snapshot:
    async with referee.read() as session:
        transaction = await GameTransaction.open(referee, session, caller, None)
        _seats_to_concede(transaction, caller.user_id)
        return await transaction.snapshot()


async def concede(referee: Referee, caller: Caller, game_id: int) -> Snapshot:
    """Give the game up. If it goes on, the bot does whatever is left for his seat to do."""

    async def make(transaction: GameTransaction) -> None:
        seats = _seats_to_concede(transaction, caller.user_id)
        for seat in seats:
            seat.holder = Holder.BOT
        ids = [seat.seat for seat in seats]

        def give_up(play: Play[Any]) -> None:
            play.tell(Conceded(play.state.seat(ids[0]).name))
            transaction.game.concede(play, ids)

        await transaction.change("concede", caller.user_id, give_up)

    return await change_game(referee, caller, game_id, make)


async def _membership(session: AsyncSession, campaign: CampaignRow | None, user_id: int) -> Membership:
    member = await session.get(MemberRow, (campaign.id, user_id)) if campaign else None
    if campaign is None or member is None or member.banned:
        raise Illegal("You are not in this campaign, so there is nothing to leave.")
    if campaign.creator_id == user_id and not campaign.archived:
        raise Illegal(
            f"You own {campaign.name}. First give it to another with /gm staff handover, "
            "or close it with /gm campaign archive."
        )
    his = select(SeatRow.game_id).where(
        ((SeatRow.user_id == user_id) & (SeatRow.holder != Holder.BOT)) | (SeatRow.owner_id == user_id)
    )
    games = select(GameRow.id).where(GameRow.campaign_id == campaign.id, GameRow.open_in.is_not(None))
    ids = await session.scalars(games.where(GameRow.id.in_(his)).order_by(GameRow.id))
    return Membership(campaign.id, campaign.name, list(ids))


async def campaign_to_leave(referee: Referee, caller: Caller) -> Membership:
    async with referee.read() as session:
        return await _membership(session, await access.find_campaign(session, caller), caller.user_id)


async def leave_campaign(referee: Referee, caller: Caller, campaign_id: int, games: int) -> Membership:
    """Take the caller out of a campaign and its games, if he is still in as many as he was told. His records stay."""

    async def make(session: AsyncSession) -> Membership:
        campaign = await session.scalar(select(CampaignRow).filter_by(id=campaign_id, guild_id=caller.guild_id))
        membership = await _membership(session, campaign, caller.user_id)
        if len(membership.game_ids) > games:
            raise Stale("You have joined a game since you were asked, so nothing was changed. Use the command again.")
        for game_id in membership.game_ids:
            transaction = await GameTransaction.open(referee, session, caller, game_id)
            await moves.unseat(transaction, caller.user_id, "leave", caller.user_id)
        relying = update(MemberRow).filter_by(campaign_id=campaign_id, stand_in_id=caller.user_id)
        await session.execute(relying.values(stand_in_id=None))
        await session.delete(await session.get_one(MemberRow, (campaign_id, caller.user_id)))
        return membership

    return await change_games(referee, caller.guild_id, make, writes_first=True)
