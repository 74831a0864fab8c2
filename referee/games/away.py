"""Lets a player say that he is away until a date, and that he is back."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, MemberRow
from models.games import GameRow, SeatRow
from referee import mentions
from referee.callers import Caller
from referee.campaigns import access
from referee.dates import read_return
from referee.games import absence
from referee.games.snapshots import Status
from referee.referee import Referee
from rules.core.errors import Illegal


class Notice(NamedTuple):
    user_id: int
    until: datetime | None
    """None if he is back."""
    stand_in_id: int | None
    campaign_ids: Sequence[int]
    game_ids: Sequence[int]
    """His games under way, in which a seat may now change hands or the bot may move."""


async def _memberships(session: AsyncSession, guild_id: int, user_id: int) -> list[MemberRow]:
    his = select(MemberRow).filter_by(user_id=user_id, banned=False)
    return list(await session.scalars(his.join(CampaignRow).filter_by(guild_id=guild_id, archived=False)))


async def _concerned(
    referee: Referee, session: AsyncSession, caller: Caller, user_id: int, act: str
) -> list[MemberRow]:
    """List a player's own memberships of the server's campaigns. A GM may act for another, in his campaign alone."""
    members = await _memberships(session, caller.guild_id, user_id)
    if user_id == caller.user_id:
        if not members:
            raise Illegal("You are in no campaign here, so nothing waits for you.")
        return members
    campaign = await access.campaign_for_gm(session, caller)
    if campaign is None or not (members := [member for member in members if member.campaign_id == campaign.id]):
        raise Illegal("That player is not in this campaign.")
    access.audit(referee, session, campaign, caller, access.AuditEntry(f"marked {mentions.user(user_id)} as {act}"))
    return members


async def _notice(referee: Referee, session: AsyncSession, members: Sequence[MemberRow]) -> Notice:
    """Describe the change, and give him his whole time again in the games that wait for him."""
    first, campaign_ids = members[0], [member.campaign_id for member in members]
    his = select(SeatRow.game_id).where((SeatRow.user_id == first.user_id) | (SeatRow.owner_id == first.user_id))
    going = select(GameRow).where(GameRow.id.in_(his), GameRow.campaign_id.in_(campaign_ids))
    games = (await session.scalars(going.filter_by(status=Status.PLAYING).order_by(GameRow.id))).unique().all()
    for game in games:
        if game.waiting_for == first.user_id and game.waiting_since:
            game.waiting_since = referee.now()
    return Notice(first.user_id, first.away_until, first.stand_in_id, campaign_ids, [game.id for game in games])


async def go_away(referee: Referee, caller: Caller, user_id: int, typed: str, stand_in_id: int | None) -> Notice:
    until = read_return(typed, referee.now())
    if stand_in_id == user_id:
        raise Illegal("A player cannot stand in for himself. Name a friend, or leave it out and the bot plays.")
    async with referee.write(caller.guild_id) as session:
        members = await _concerned(referee, session, caller, user_id, "away")
        if stand_in_id:
            friends = {member.campaign_id for member in await _memberships(session, caller.guild_id, stand_in_id)}
            if not any(member.campaign_id in friends for member in members):
                raise Illegal("That friend is not in the campaign. He can come in with /campaign join.")
        for member in members:
            member.away_until, member.stand_in_id, member.misses = until, stand_in_id, 0
        return await _notice(referee, session, members)


async def come_back(referee: Referee, caller: Caller, user_id: int) -> Notice:
    async with referee.write(caller.guild_id) as session:
        members, now = await _concerned(referee, session, caller, user_id, "back"), referee.now()
        # Otherwise this would be a way to put off a deadline for ever.
        if not any([await absence.is_absent(session, member.campaign_id, user_id, now) for member in members]):
            whom = "you" if user_id == caller.user_id else "that player"
            raise Illegal(f"Nobody is playing for {whom}, so nothing was changed. /game list shows what is waiting.")
        for member in members:
            member.away_until, member.stand_in_id, member.misses = None, None, 0
        return await _notice(referee, session, members)


async def is_absent_here(referee: Referee, caller: Caller) -> bool:
    """Tell whether the bot or a stand-in is playing for the caller in any of the server's campaigns."""
    async with referee.read() as session:
        for member in await _memberships(session, caller.guild_id, caller.user_id):
            if await absence.is_absent(session, member.campaign_id, caller.user_id, referee.now()):
                return True
    return False
