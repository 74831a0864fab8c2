"""Brings a campaign's stored scores up to date with its rules, a few characters at a time."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow
from referee import characters, progress
from referee.desk import Referee
from referee.rulebooks import load_rulebook
from rules.core.rulebook import Rulebook

_AT_A_TIME = 50


async def _rules_not_scored_by(session: AsyncSession, campaign_id: int) -> Rulebook | None:
    """Return the campaign's rules, unless every score is known to follow them already."""
    if (campaign := await session.get(CampaignRow, campaign_id)) is None:
        return None
    rulebook = await load_rulebook(session, campaign.house_rules)
    return None if campaign.scored_by == rulebook.fingerprint else rulebook


async def rescore_campaign(referee: Referee, guild_id: int, campaign_id: int) -> None:
    """Rescore every character whose score the campaign's present rules change.

    Each batch is a transaction of its own, so other servers write in between. The campaign is marked only with the
    last, so if the bot is stopped part way, the next call finishes the work.
    """
    async with referee.read() as session:
        if await _rules_not_scored_by(session, campaign_id) is None:
            return
        total = await session.scalar(select(func.count()).select_from(CharacterRow).filter_by(campaign_id=campaign_id))
    scored_by, last_id, done = "", 0, 0
    while True:
        async with referee.write(guild_id) as session:
            if (rulebook := await _rules_not_scored_by(session, campaign_id)) is None:
                return
            if rulebook.fingerprint != scored_by:
                scored_by, last_id, done = rulebook.fingerprint, 0, 0
            later = select(CharacterRow).filter_by(campaign_id=campaign_id).where(CharacterRow.id > last_id)
            rows = (await session.scalars(later.order_by(CharacterRow.id).limit(_AT_A_TIME))).all()
            with rulebook.in_force():
                for row in rows:
                    characters.rescore(referee, session, row)
            if len(rows) < _AT_A_TIME:
                (await session.get_one(CampaignRow, campaign_id)).scored_by = scored_by
                return
            last_id, done = rows[-1].id, done + len(rows)
        progress.report(f"Rescored {done:,} of {total:,} characters")
