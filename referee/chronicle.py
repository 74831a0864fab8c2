"""Reads a campaign's story for its chronicle: the seasons, the careers and the finished games."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CharacterRow, HistoryRow
from models.games import GameRow
from models.seasons import FixtureRow, SeasonRow
from referee import progress
from referee.callers import Caller
from referee.campaigns import access
from referee.campaigns.characters import sheet_of
from referee.campaigns.records import campaign_meant
from referee.campaigns.scores import rescore_campaign
from referee.games.snapshots import Status
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from referee.slices import fetch_all, giving_way, in_slices
from rules.core import saves
from rules.core.careers import Sheet
from rules.core.events import Deed
from rules.core.rulebook import Rulebook

MOST_SEASONS = 10
MOST_CAREERS = 200
MOST_LINES = 5000
MOST_GAMES = 20


class Entry(NamedTuple):
    """A line of a character's history. Later lines have higher ids."""

    id: int
    at: datetime
    deed: Deed
    points: float


class Biography(NamedTuple):
    kind: str
    sheet: Sheet
    score: float
    history: list[Entry]


class Totals(NamedTuple):
    """How many of each the campaign has in all."""

    seasons: int
    careers: int
    lines: int
    games: int


@dataclass
class Annals:
    """The latest of everything in a campaign, the newest first."""

    name: str
    began: datetime
    rulebook: Rulebook
    seasons: list[int]
    careers: list[Biography]
    games: list[tuple[int, datetime | None]]
    """The id and the end of each finished game that was not a fixture."""
    totals: Totals


async def read_annals(referee: Referee, caller: Caller, name: str | None) -> Annals:
    """Read a campaign of the caller's server. Raises `Forbidden` unless he is one of its players or GMs."""
    async with referee.read() as session:
        campaign = await campaign_meant(session, caller, name)
        await access.require_member(session, campaign, caller, "have its chronicle")
    await rescore_campaign(referee, caller.guild_id, campaign.id)
    progress.report("Reading the campaign")
    seasons = select(SeasonRow.id).filter_by(campaign_id=campaign.id)
    characters = select(CharacterRow).filter_by(campaign_id=campaign.id)
    history = select(HistoryRow).filter_by(campaign_id=campaign.id)
    games = select(GameRow.id, GameRow.ended_at).filter_by(campaign_id=campaign.id, status=Status.OVER)
    games = games.where(~select(FixtureRow.game_id).where(FixtureRow.game_id == GameRow.id).exists())
    async with referee.read() as session:
        totals = Totals(*[await _count(session, query) for query in (seasons, characters, history, games)])
        rulebook = await load_rulebook(session, campaign.house_rules)
        season_ids = await fetch_all(session, seasons.order_by(SeasonRow.id.desc()).limit(MOST_SEASONS))
        rows = await fetch_all(session, characters.order_by(CharacterRow.id.desc()).limit(MOST_CAREERS))
        lines = await fetch_all(session, history.order_by(HistoryRow.id.desc()).limit(MOST_LINES))
        ended = [(id, at) for id, at in await session.execute(games.order_by(GameRow.id.desc()).limit(MOST_GAMES))]
    with rulebook.in_force():
        careers = await in_slices(partial(_biographies, rows, lines))
    return Annals(campaign.name, campaign.created_at, rulebook, season_ids, careers, ended, totals)


async def _count(session: AsyncSession, query: Select[*tuple[Any, ...]]) -> int:
    return await session.scalar(select(func.count()).select_from(query.subquery())) or 0


def _biographies(rows: list[CharacterRow], lines: list[HistoryRow]) -> list[Biography]:
    found = {row.id: Biography(row.kind, sheet_of(row), row.score, []) for row in giving_way(rows)}
    for line in giving_way(reversed(lines)):
        if line.character_id in found:
            deed = saves.load_all(line.deed, Deed)[0]
            found[line.character_id].history.append(Entry(line.id, line.at, deed, line.points))
    return list(found.values())
