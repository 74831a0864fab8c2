"""Starts a campaign's season."""

from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow
from models.seasons import SeasonRow
from referee.referee import Referee
from referee.seasons import steps
from referee.seasons.stored import SeasonTransaction, latest_season, season_of
from rules.core import saves
from rules.core.errors import Illegal
from rules.season.state import VERSION, Season
from rules.season.values import ROUNDS


async def start_season(
    referee: Referee,
    session: AsyncSession,
    campaign: CampaignRow,
    channel_id: int,
    game: str,
    rounds: int | None,
    days: int | None,
) -> SeasonTransaction:
    """Open the first round, with every member in it. A player keeps the career that he had in the last season."""
    last = await latest_season(session, campaign.id)
    if last and not season_of(last).is_over:
        raise Illegal("This campaign has a season under way. /season show gives it, and /season end calls it off.")
    season = Season(game=game, number=season_of(last).number + 1 if last else 1, length=0)
    now = referee.now()
    row = SeasonRow(
        campaign_id=campaign.id,
        channel_id=channel_id,
        saved=saves.save(season).decode(),
        version=VERSION,
        secret=referee.new_secret("season", campaign.id, season.number),
        days=0,
        choices_due=now,
        closes_at=now,
        notices="[]",
        contenders=[],
        fixtures=[],
    )
    session.add(row)
    transaction = await SeasonTransaction.open(referee, session, row)
    with transaction.rulebook.in_force():
        transaction.season.length, row.days = rounds or ROUNDS().rounds, days or ROUNDS().days
        await steps.follow_membership(transaction)
        for before in last.contenders if last else ():
            career = season_of(last).contender(before.number).career if last else ""
            if career in transaction.running.kind.careers and (his := transaction.contender_of(before.user_id)):
                his.career = career
        await steps.open_round(transaction)
        await transaction.save()
    return transaction
