"""When the bot leaves a server: its games wait, and its data is deleted unless the bot is back or used in time."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import select, update

from models.campaigns import CampaignRow
from referee.campaigns import hidden
from referee.games import slow_games
from referee.referee import Referee
from referee.shards import Shards

KEPT_FOR = timedelta(days=30)
_USE_NOTED_EVERY = timedelta(minutes=10)

IsIn = Callable[[int], bool]
"""Tells whether the bot is in a server at this moment."""


async def note(referee: Referee, guild_id: int, is_in: IsIn) -> None:
    """Record that the bot has left, or is back."""
    async with referee.write(guild_id) as session:
        campaigns = select(CampaignRow).filter_by(guild_id=guild_id)
        if not is_in(guild_id):
            first_seen = update(CampaignRow).filter_by(guild_id=guild_id, removed_at=None)
            await session.execute(first_seen.values(removed_at=referee.now()))
            return
        for campaign in list(await session.scalars(campaigns.where(CampaignRow.removed_at.is_not(None)))):
            campaign.removed_at = None
            await slow_games.restart_clocks(referee, session, campaign)


async def note_use(referee: Referee, guild_id: int, is_in: IsIn) -> None:
    """Start the days that a server's data is kept afresh, since it uses the commands without the bot user."""
    now = referee.now()
    not_noted = CampaignRow.removed_at.is_(None) | (CampaignRow.removed_at < now - _USE_NOTED_EVERY)
    async with referee.read() as session:
        if not await session.scalar(select(CampaignRow.id).filter_by(guild_id=guild_id).where(not_noted).limit(1)):
            return
    async with referee.write(guild_id) as session:
        if not is_in(guild_id):
            await session.execute(update(CampaignRow).filter_by(guild_id=guild_id).values(removed_at=now))


async def catch_up(referee: Referee, shards: Shards, is_in: IsIn) -> None:
    """Record the removals and returns that happened while the bot was down, since Discord tells of none."""
    async with referee.read() as session:
        query = select(CampaignRow.guild_id, CampaignRow.removed_at.is_(None)).where(shards.campaigns()).distinct()
        known = (await session.execute(query)).all()
    for guild_id in {guild_id for guild_id, was_in in known if was_in != is_in(guild_id)}:
        await note(referee, guild_id, is_in)


async def purge(referee: Referee, shards: Shards, is_in: IsIn) -> None:
    expired = CampaignRow.removed_at <= referee.now() - KEPT_FOR
    async with referee.read() as session:
        guilds = set(await session.scalars(select(CampaignRow.guild_id).where(expired, shards.campaigns())))
    for guild_id in guilds:
        await note(referee, guild_id, is_in)
        async with referee.write(guild_id) as session:
            for campaign in list(
                await session.scalars(select(CampaignRow).filter_by(guild_id=guild_id).where(expired))
            ):
                hidden.discard(campaign)
        await hidden.delete_discarded(referee, guild_id)
