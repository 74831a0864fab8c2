"""A campaign's history and leaderboard. Each reads a page through an index, however long the campaign."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow, HistoryRow
from referee.callers import Caller
from referee.campaigns.access import find_campaign
from referee.campaigns.scores import rescore_campaign
from referee.names import find_name
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from rules.catalog import careers
from rules.core import saves
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.rulebook import Rulebook

_PAGE = 10
_MOST_CHARACTERS = 6


class Standing(NamedTuple):
    name: str
    kind: str
    user_id: int | None
    score: float
    fate: str


class Line(NamedTuple):
    id: int
    at: datetime
    name: str
    kind: str
    deed: Deed
    points: float


class History(NamedTuple):
    campaign_id: int
    campaign: str
    rulebook: Rulebook
    lines: Sequence[Line]
    """The newest comes first."""
    has_older: bool
    has_newer: bool
    totals: Sequence[Standing]
    """These are one player's latest characters, if the history is narrowed to him."""


_STANDING = (CharacterRow.name, CharacterRow.kind, CharacterRow.user_id, CharacterRow.score, CharacterRow.fate)


async def campaign_meant(session: AsyncSession, caller: Caller, which: int | str | None) -> CampaignRow:
    """Find a campaign of the server by its id or name, even if it is archived. With neither, find the caller's."""
    servers = select(CampaignRow).filter_by(guild_id=caller.guild_id)
    if isinstance(which, str):
        named = {row.name: row for row in await session.scalars(servers)}
        return named[find_name(which, named, "campaign")]
    found = await session.scalar(servers.filter_by(id=which)) if which else await find_campaign(session, caller)
    if found is None:
        raise Illegal("This server has no campaign going. Start any game, or use /campaign create.")
    return found


async def _rescored_campaign_id(referee: Referee, caller: Caller, which: int | str | None) -> int:
    """Return the id of the campaign that is meant, once its scores follow its rules."""
    async with referee.read() as session:
        campaign_id = (await campaign_meant(session, caller, which)).id
    await rescore_campaign(referee, caller.guild_id, campaign_id)
    return campaign_id


async def history(
    referee: Referee, caller: Caller, campaign: int | str | None, user_id: int | None, cursor: int = 0
) -> History:
    """Read a page of history. A positive `cursor` gives the lines older than that id, and a negative one the newer."""
    campaign_id = await _rescored_campaign_id(referee, caller, campaign)
    async with referee.read() as session:
        found = await campaign_meant(session, caller, campaign_id)
        query = select(HistoryRow, CharacterRow.name, CharacterRow.kind).join(CharacterRow).limit(_PAGE + 1)
        totals: list[Standing] = []
        if user_id:
            his = select(CharacterRow.id).filter_by(campaign_id=found.id, user_id=user_id)
            query = query.where(HistoryRow.character_id.in_(his))
            latest = his.with_only_columns(*_STANDING).order_by(CharacterRow.id.desc()).limit(_MOST_CHARACTERS)
            totals = [Standing(*row) for row in await session.execute(latest)]
        else:
            query = query.where(HistoryRow.campaign_id == found.id)
        if cursor < 0:
            query = query.where(HistoryRow.id > -cursor).order_by(HistoryRow.id)
        else:
            query = (query.where(HistoryRow.id < cursor) if cursor else query).order_by(HistoryRow.id.desc())
        rows = (await session.execute(query)).all()
        rulebook = await load_rulebook(session, found.house_rules)
    lines = [
        Line(row.id, row.at, name, kind, saves.load_all(row.deed, Deed)[0], row.points)
        for row, name, kind in rows[:_PAGE]
    ]
    more = len(rows) > _PAGE
    if cursor < 0:
        return History(found.id, found.name, rulebook, lines[::-1], True, more, totals)
    return History(found.id, found.name, rulebook, lines, more, cursor > 0, totals)


async def leaderboard(
    referee: Referee, caller: Caller, campaign: str | None, kind: str | None
) -> tuple[str, dict[str, list[Standing]]]:
    """Return the campaign's name, and the best of each kind of character that it has, ended careers included."""
    kinds = [_kind_meant(kind)] if kind else list(careers())
    campaign_id = await _rescored_campaign_id(referee, caller, campaign)
    async with referee.read() as session:
        found = await campaign_meant(session, caller, campaign_id)
        boards = {}
        for each in kinds:
            best = select(*_STANDING).filter_by(campaign_id=found.id, kind=each)
            best = best.order_by(CharacterRow.score.desc(), CharacterRow.id)
            if standings := [Standing(*row) for row in await session.execute(best.limit(25 if kind else 5))]:
                boards[each] = standings
    return found.name, boards


def _kind_meant(typed: str) -> str:
    """Find a kind of character by its command (`gman`) or its noun (`G-Man`)."""
    nouns = {career.noun or kind: kind for kind, career in careers().items()}
    plain = typed.strip().casefold()
    return plain if plain in careers() else nouns[find_name(typed, nouns, "kind of character")]


async def character_names(referee: Referee, caller: Caller, kind: str) -> list[str]:
    """List the names of one kind in the caller's campaign, the newest first, ended careers included."""
    async with referee.read() as session:
        campaign = await find_campaign(session, caller)
        query = select(CharacterRow.name).filter_by(campaign_id=campaign.id if campaign else 0, kind=kind)
        return list(dict.fromkeys(await session.scalars(query.order_by(CharacterRow.id.desc()))))
