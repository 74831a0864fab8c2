"""Which campaign a command goes to, and what its caller may do there."""

from msgspec import Struct, structs
from sqlalchemy import and_, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import AuditRow, CampaignRow, MemberRow
from referee.callers import Caller
from referee.errors import Forbidden
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from rules.core.errors import Illegal
from rules.core.rulebook import Rulebook, standard_rulebook

_FIRST_NAME = "The campaign"


class AuditEntry(Struct, frozen=True):
    """A line of the audit log. `act` follows the GM's name."""

    act: str
    before: str = ""
    after: str = ""
    why: str = ""
    secret: bool = False


async def find_campaign(session: AsyncSession, caller: Caller) -> CampaignRow | None:
    """Return the campaign that he last joined, even if it is archived; or else the oldest, preferring one going."""
    is_his = and_(MemberRow.campaign_id == CampaignRow.id, MemberRow.user_id == caller.user_id)
    return await session.scalar(
        select(CampaignRow)
        .outerjoin(MemberRow, is_his)
        .where(CampaignRow.guild_id == caller.guild_id)
        .order_by(func.coalesce(MemberRow.current, False).desc(), CampaignRow.archived, CampaignRow.id)
        .limit(1)
    )


async def enter_campaign(referee: Referee, session: AsyncSession, caller: Caller) -> CampaignRow:
    """Enrol the caller in his campaign and return it. On a server that has none, make the first."""
    campaign = await find_campaign(session, caller) or await add_campaign(referee, session, caller, _FIRST_NAME)
    require_going(campaign)
    await enrol(session, campaign, caller.user_id)
    return campaign


def require_going(campaign: CampaignRow) -> None:
    if campaign.archived:
        raise Illegal(
            f"{campaign.name} is archived, so nothing was changed. Its GM can bring it back with /gm campaign restore, "
            "or you can move to another with /campaign join or /campaign create."
        )


async def add_campaign(referee: Referee, session: AsyncSession, caller: Caller, name: str) -> CampaignRow:
    campaign = CampaignRow(guild_id=caller.guild_id, name=name, creator_id=caller.user_id, created_at=referee.now())
    campaign.scored_by = standard_rulebook().fingerprint
    session.add(campaign)
    await session.flush()
    return campaign


async def enrol(session: AsyncSession, campaign: CampaignRow, user_id: int) -> MemberRow:
    """Make this the campaign that his commands go to, unless he is banned from it."""
    member = await session.get(MemberRow, (campaign.id, user_id))
    if member is None:
        member = MemberRow(campaign_id=campaign.id, user_id=user_id)
        session.add(member)
    if member.banned:
        raise Forbidden(f"You are banned from {campaign.name}. Ask its GM, or join another with /campaign join.")
    if not member.current:
        servers = select(CampaignRow.id).where(CampaignRow.guild_id == campaign.guild_id)
        await session.execute(
            update(MemberRow)
            .where(MemberRow.user_id == user_id, MemberRow.campaign_id.in_(servers))
            .values(current=False)
        )
        member.current = True
    return member


async def is_gm(session: AsyncSession, campaign: CampaignRow, caller: Caller) -> bool:
    if campaign.guild_id != caller.guild_id:
        return False
    if caller.manages_server or caller.user_id == campaign.creator_id:
        return True
    member = await session.get(MemberRow, (campaign.id, caller.user_id))
    if member and member.banned:
        return False
    return campaign.gm_role_id in caller.role_ids or bool(member and member.is_gm)


async def require_gm(session: AsyncSession, campaign: CampaignRow, caller: Caller) -> None:
    if not await is_gm(session, campaign, caller):
        raise Forbidden(
            "Only a GM can do that: the campaign's creator, a GM whom he named, or someone with Manage Server."
        )


async def require_member(session: AsyncSession, campaign: CampaignRow, caller: Caller, doing: str) -> None:
    """Refuse anyone but the campaign's players and GMs. `doing` completes "Only they can"."""
    member = await session.get(MemberRow, (campaign.id, caller.user_id))
    if (member is None or member.banned) and not await is_gm(session, campaign, caller):
        raise Forbidden(f"Only the players and GMs of {campaign.name} can {doing}. /privacy gives your own data.")


async def campaign_for_gm(session: AsyncSession, caller: Caller) -> CampaignRow | None:
    """Return the caller's campaign, and refuse unless he is its GM.

    On a server with no campaign nobody is refused, since whoever makes the first is its GM.
    """
    if campaign := await find_campaign(session, caller):
        await require_gm(session, campaign, caller)
    return campaign


def audit(referee: Referee, session: AsyncSession, campaign: CampaignRow, caller: Caller, entry: AuditEntry) -> None:
    """Log a GM's act, in the transaction that does it."""
    session.add(AuditRow(campaign_id=campaign.id, user_id=caller.user_id, at=referee.now(), **structs.asdict(entry)))


async def rulebook_for(referee: Referee, caller: Caller) -> Rulebook:
    """Return the numbers that the caller's campaign plays by."""
    async with referee.read() as session:
        campaign = await find_campaign(session, caller)
        return await load_rulebook(session, campaign.house_rules if campaign else None)
