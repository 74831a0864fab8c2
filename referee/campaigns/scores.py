"""Brings a campaign's stored scores up to date with its rules, a few characters at a time."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow
from referee import progress
from referee.campaigns import characters
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from rules.core.rulebook import Rulebook

_AT_A_TIME = 10


async def _rules_not_scored_by(session: AsyncSession, campaign_id: int) -> Rulebook | None:
    """Return the campaign's rules, unless every score is known to follow them already."""
    if (campaign := await session.get(CampaignRow, campaign_id)) is None:
        return None
    rulebook = await load_rulebook(session, campaign.house_rules)
    return None if campaign.scored_by == rulebook.fingerprint else rulebook


async def rescore_campaign(referee: Referee, guild_id: int, campaign_id: int) -> None:
    """Rescore every character whose score the campaign's present rules change.

    Each batch is a transaction of its own, so other servers write in between. The campaign is marked only after the
    last, so if the bot is stopped part way, the next call finishes the work.
    """
    async with referee.read() as session:
        if (rulebook := await _rules_not_scored_by(session, campaign_id)) is None:
            return
        ids = sorted(await session.scalars(select(CharacterRow.id).filter_by(campaign_id=campaign_id)))
    for start in range(0, len(ids) + 1, _AT_A_TIME):
        batch = ids[start : start + _AT_A_TIME]
        async with referee.write(guild_id) as session:
            present = await _rules_not_scored_by(session, campaign_id)
            if present is None or present.fingerprint != rulebook.fingerprint:
                # Another call has finished the work, or has begun it again under newer rules.
                return
            with rulebook.in_force():
                for row in (await session.scalars(select(CharacterRow).where(CharacterRow.id.in_(batch)))).all():
                    characters.rescore(referee, session, row)
            if len(batch) < _AT_A_TIME:
                (await session.get_one(CampaignRow, campaign_id)).scored_by = rulebook.fingerprint
                return
        progress.report(f"Rescored {start + len(batch):,} of {len(ids):,} characters")
