"""Making a campaign, and choosing which of a server's campaigns to play in."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import func, select

from models.campaigns import CampaignRow, MemberRow
from referee.callers import Caller
from referee.campaigns import access
from referee.names import clean_name, find_name, same_name
from referee.referee import Referee
from rules.core.errors import Ambiguous, Illegal

_MOST_CAMPAIGNS = 25


class Joined(NamedTuple):
    name: str
    players: int


async def campaign_names(referee: Referee, caller: Caller) -> list[str]:
    async with referee.read() as session:
        going = select(CampaignRow.name).filter_by(guild_id=caller.guild_id, archived=False).order_by(CampaignRow.id)
        return list(await session.scalars(going))


def require_room(others: Iterable[CampaignRow]) -> None:
    if sum(not other.archived for other in others) >= _MOST_CAMPAIGNS:
        raise Illegal(f"A server can have {_MOST_CAMPAIGNS} campaigns going at once. A GM can archive one.")


async def create(referee: Referee, caller: Caller, typed: str) -> str:
    name = clean_name(typed)
    async with referee.write(caller.guild_id) as session:
        others = list(await session.scalars(select(CampaignRow).filter_by(guild_id=caller.guild_id)))
        if same := next((other for other in others if same_name(other.name, name)), None):
            advice = "It is archived; pick another name." if same.archived else "Join it with /campaign join."
            raise Illegal(f"This server already has a campaign called {same.name}. {advice}")
        require_room(others)
        await access.enrol(session, await access.add_campaign(referee, session, caller, name), caller.user_id)
    return name


async def join(referee: Referee, caller: Caller, typed: str | None) -> Joined:
    async with referee.write(caller.guild_id) as session:
        rows = await session.scalars(select(CampaignRow).filter_by(guild_id=caller.guild_id, archived=False))
        going = {row.name: row for row in rows}
        if not going:
            raise Illegal("This server has no campaign going. /campaign create makes one.")
        if typed is None and len(going) > 1:
            raise Ambiguous(f"This server has several campaigns: {', '.join(going)}. Give the name of one.")
        campaign = going[find_name(typed, going, "campaign") if typed else next(iter(going))]
        await access.enrol(session, campaign, caller.user_id)
        players = await session.scalar(
            select(func.count()).select_from(MemberRow).filter_by(campaign_id=campaign.id, banned=False)
        )
    return Joined(campaign.name, players or 0)
