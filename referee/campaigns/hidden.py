"""Campaigns that no command can see, because they are being imported or deleted.

Either takes many short commits, and must be all or nothing to whoever looks. So the rows belong to a campaign whose
`guild_id` is negated, and one commit shows or hides them all. What a killed bot leaves hidden is deleted at its start.
"""

import secrets
from contextlib import suppress

from sqlalchemy import ColumnElement, Table, delete, select, tuple_
from sqlalchemy.ext.asyncio import AsyncSession

from models import Base
from models.campaigns import CampaignRow, RulebookRow
from models.games import GameRow, JournalRow
from referee import progress
from referee.errors import Stale, Unavailable
from referee.referee import Referee
from referee.shards import Shards
from referee.slices import ROWS_AT_ONCE
from rules.core.rulebook import standard_rulebook

_IMPORTING = "importing "
_DELETING = "deleting "
_GAMES_AT_ONCE = 20


def hide_for_import(campaign: CampaignRow) -> None:
    campaign.guild_id, campaign.name = -campaign.guild_id, _IMPORTING + secrets.token_hex()


async def show(session: AsyncSession, campaign_id: int, name: str) -> CampaignRow:
    """Give a campaign that has been imported whole to its server. Raises `Stale` if it is being deleted."""
    campaign = await session.get(CampaignRow, campaign_id)
    if campaign is None or not campaign.name.startswith(_IMPORTING):
        raise Stale("The bot restarted during the import, so nothing was changed. Use the command again.")
    campaign.guild_id, campaign.name = -campaign.guild_id, name
    return campaign


def discard(campaign: CampaignRow) -> None:
    """Hide a campaign for good. `delete_discarded` then deletes its rows."""
    campaign.guild_id, campaign.name = -abs(campaign.guild_id), _DELETING + secrets.token_hex()


async def delete_unfinished_imports(referee: Referee, guild_id: int) -> None:
    """Delete all that is hidden on a server. Hold its `long_work` lock, so that no import is under way."""
    with suppress(Unavailable):
        async with referee.write(guild_id) as session:
            for campaign in list(await session.scalars(select(CampaignRow).filter_by(guild_id=-guild_id))):
                discard(campaign)
    await delete_discarded(referee, guild_id)


async def sweep(referee: Referee, shards: Shards) -> None:
    """Delete what a fault or a kill has left hidden."""
    async with referee.read() as session:
        hidden = set(await session.scalars(select(CampaignRow.guild_id).where(CampaignRow.guild_id < 0)))
    for guild_id in filter(shards.has, map(abs, hidden)):
        async with referee.long_work(guild_id):
            await delete_unfinished_imports(referee, guild_id)


async def delete_discarded(referee: Referee, guild_id: int) -> None:
    """Delete a server's discarded campaigns, a few rows to a commit. If the database fails, `sweep` does the rest."""
    with suppress(Unavailable):
        async with referee.read() as session:
            query = select(CampaignRow).filter_by(guild_id=-guild_id).where(CampaignRow.name.startswith(_DELETING))
            discarded = list(await session.scalars(query))
        for campaign in discarded:
            await _delete_campaign(referee, guild_id, campaign)


async def _delete_campaign(referee: Referee, guild_id: int, campaign: CampaignRow) -> None:
    async with referee.read() as session:
        games = list(await session.scalars(select(GameRow.id).filter_by(campaign_id=campaign.id)))
    for start in range(0, len(games), _GAMES_AT_ONCE):
        progress.report(f"Deleting game {start + 1:,} of {len(games):,}")
        some = games[start : start + _GAMES_AT_ONCE]
        await delete_rows(referee, guild_id, Base.metadata.tables["journal"], JournalRow.game_id.in_(some))
        async with referee.write(guild_id) as session:
            used = await session.scalars(delete(GameRow).where(GameRow.id.in_(some)).returning(GameRow.rulebook))
            await _delete_unused_rulebooks(session, set(used))
    for table in reversed(Base.metadata.sorted_tables):
        if "campaign_id" in table.c:
            progress.report(f"Deleting the {table.name}")
            await delete_rows(referee, guild_id, table, table.c.campaign_id == campaign.id)
    async with referee.write(guild_id) as session:
        await session.execute(delete(CampaignRow).filter_by(id=campaign.id))
        await _delete_unused_rulebooks(session, {campaign.house_rules})


async def delete_rows(referee: Referee, guild_id: int, table: Table, where: ColumnElement[bool]) -> None:
    """Delete rows a few to a commit."""
    some = select(*table.primary_key).where(where).limit(ROWS_AT_ONCE).correlate(None)
    statement = delete(table).where(tuple_(*table.primary_key).in_(some)).returning(*table.primary_key)
    while True:
        async with referee.write(guild_id) as session:
            if len((await session.execute(statement)).all()) < ROWS_AT_ONCE:
                return


async def _delete_unused_rulebooks(session: AsyncSession, fingerprints: set[str | None]) -> None:
    if house_rules := fingerprints - {None, standard_rulebook().fingerprint}:
        await session.execute(
            delete(RulebookRow).where(
                RulebookRow.fingerprint.in_(house_rules),
                ~select(GameRow.id).where(GameRow.rulebook == RulebookRow.fingerprint).exists(),
                ~select(CampaignRow.id).where(CampaignRow.house_rules == RulebookRow.fingerprint).exists(),
            )
        )
