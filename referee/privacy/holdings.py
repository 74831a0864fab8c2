"""Everything that is stored under one person's id, on every server."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, or_, select, union
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import AuditRow, CampaignRow, CharacterRow, HistoryRow, MemberRow, PendingRow, TrackerRow
from models.games import GameRow, JournalRow, SeatRow
from models.seasons import ContenderRow, SeasonRow
from models.workshop import WorkRow
from referee import mentions
from referee.callers import Caller
from referee.campaigns.characters import sheet_of
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from referee.seasons.stored import season_of
from referee.slices import fetch_all, in_thread
from rules.core import saves
from rules.core.careers import Sheet
from rules.core.events import Deed
from rules.core.rulebook import Rulebook


class Summary(NamedTuple):
    campaigns: int
    characters: int
    games: int
    unfinished: int
    owned: int
    """This count and those above it are for the caller's server only."""
    other_servers: int


class Life(NamedTuple):
    kind: str
    sheet: Sheet
    history: Sequence[tuple[datetime, Deed, float]]


class Holding(NamedTuple):
    """What one campaign stores about the person."""

    facts: dict[str, Any]
    rulebook: Rulebook
    characters: Sequence[Life]


def _names_him(user_id: int) -> ColumnElement[bool]:
    texts = (AuditRow.act, AuditRow.before, AuditRow.after, AuditRow.why)
    return or_(*(text.contains(str(user_id)) for text in texts))


def _is_his_tracker(user_id: int) -> ColumnElement[bool]:
    return (TrackerRow.owner_id == user_id) | TrackerRow.saved.contains(str(user_id))


def is_his_game(user_id: int) -> ColumnElement[bool]:
    his = select(CharacterRow.id).filter_by(user_id=user_id, campaign_id=GameRow.campaign_id).correlate(GameRow)
    seated = (SeatRow.user_id == user_id) | (SeatRow.owner_id == user_id) | SeatRow.character_id.in_(his)
    return (GameRow.host_id == user_id) | select(SeatRow.seat).where(SeatRow.game_id == GameRow.id, seated).exists()


async def _his_campaigns(session: AsyncSession, user_id: int) -> list[CampaignRow]:
    """List the campaigns that store anything about him, including any that he has been removed from."""
    # Journals are too long to search, and whoever is in one sat in that game or is in the audit log.
    ids = union(
        select(CampaignRow.id).filter_by(creator_id=user_id),
        select(MemberRow.campaign_id).where((MemberRow.user_id == user_id) | (MemberRow.stand_in_id == user_id)),
        select(CharacterRow.campaign_id).filter_by(user_id=user_id),
        select(GameRow.campaign_id).filter_by(host_id=user_id),
        select(SeasonRow.campaign_id).join(ContenderRow).where(ContenderRow.user_id == user_id),
        select(WorkRow.campaign_id).filter_by(author_id=user_id),
        select(GameRow.campaign_id).join(SeatRow).where(SeatRow.user_id == user_id),
        select(AuditRow.campaign_id).where((AuditRow.user_id == user_id) | _names_him(user_id)),
        select(TrackerRow.campaign_id).where(_is_his_tracker(user_id)),
    )
    shown = select(CampaignRow).where(CampaignRow.id.in_(ids), CampaignRow.guild_id > 0)
    return list(await session.scalars(shown.order_by(CampaignRow.id)))


async def his_servers(referee: Referee, user_id: int) -> set[int]:
    async with referee.read() as session:
        waiting = await session.scalars(select(PendingRow.guild_id).filter_by(user_id=user_id))
        return {*waiting, *(campaign.guild_id for campaign in await _his_campaigns(session, user_id))}


async def summary(referee: Referee, caller: Caller) -> Summary:
    async with referee.read() as session:
        everywhere = await _his_campaigns(session, caller.user_id)
        here = [campaign.id for campaign in everywhere if campaign.guild_id == caller.guild_id]
        his = select(func.count(CharacterRow.id)).filter_by(user_id=caller.user_id)
        characters = await session.scalar(his.where(CharacterRow.campaign_id.in_(here)))
        games = select(GameRow.open_in.is_not(None)).where(GameRow.campaign_id.in_(here), is_his_game(caller.user_id))
        is_open = Counter(await session.scalars(games))
    owned = sum(campaign.creator_id == caller.user_id for campaign in everywhere if campaign.id in here)
    others = {campaign.guild_id for campaign in everywhere} - {caller.guild_id}
    return Summary(len(here), characters or 0, is_open.total(), is_open[True], owned, len(others))


async def holdings(referee: Referee, user_id: int) -> list[Holding]:
    async with referee.read() as session:
        return [await _holding(session, campaign, user_id) for campaign in await _his_campaigns(session, user_id)]


async def _holding(session: AsyncSession, campaign: CampaignRow, user_id: int) -> Holding:
    member = await session.get(MemberRow, (campaign.id, user_id))
    trackers = select(TrackerRow).filter_by(campaign_id=campaign.id).where(_is_his_tracker(user_id))
    works = select(WorkRow.kind, WorkRow.name).filter_by(campaign_id=campaign.id, author_id=user_id)
    facts = {
        "server": str(campaign.guild_id),
        "campaign": campaign.name,
        "owner": campaign.creator_id == user_id,
        "member": member and {"gm": member.is_gm, "banned": member.banned, "reminders_muted": member.muted},
        "absence": member
        and {
            "missed_deadlines": member.misses,
            "away_until": member.away_until and member.away_until.isoformat(),
            "stand_in": member.stand_in_id and str(member.stand_in_id),
        },
        "games": await _games(session, campaign, user_id),
        "audit": await _audit(session, campaign, user_id),
        "seasons": await _seasons(session, campaign, user_id),
        "works": [{"kind": kind, "name": name} for kind, name in await session.execute(works)],
        "trackers": [{"kind": t.kind, "channel": str(t.channel_id)} for t in await session.scalars(trackers)],
    }
    rulebook, lives = await load_rulebook(session, campaign.house_rules), []
    his = select(CharacterRow).filter_by(campaign_id=campaign.id, user_id=user_id).order_by(CharacterRow.id)
    for row in list(await session.scalars(his)):
        lines = await fetch_all(session, select(HistoryRow).filter_by(character_id=row.id).order_by(HistoryRow.id))
        lives.append(await in_thread(partial(_life, row, lines)))
    return Holding(facts, rulebook, lives)


def _life(row: CharacterRow, lines: Sequence[HistoryRow]) -> Life:
    return Life(row.kind, sheet_of(row), [(line.at, saves.load_all(line.deed, Deed)[0], line.points) for line in lines])


async def _games(session: AsyncSession, campaign: CampaignRow, user_id: int) -> list[dict[str, Any]]:
    """List his games with his own orders, but nothing of the position or the dice."""
    orders: dict[int, list[dict[str, Any]]] = {}
    for game_id, at, act, detail in await session.execute(
        select(JournalRow.game_id, JournalRow.at, JournalRow.act, JournalRow.detail)
        .join(GameRow)
        .where(GameRow.campaign_id == campaign.id, JournalRow.user_id == user_id)
        .order_by(JournalRow.game_id, JournalRow.number)
    ):
        orders.setdefault(game_id, []).append({"at": at, "act": act, "detail": detail})
    query = select(GameRow).filter_by(campaign_id=campaign.id).where(is_his_game(user_id) | GameRow.id.in_(orders))
    return [
        {
            "scenario": game.scenario,
            "status": game.status,
            "started": game.created_at,
            "outcome": game.outcome,
            "host": game.host_id == user_id,
            "seats": [seat.title for seat in game.seats if seat.user_id == user_id],
            "orders": orders.get(game.id, []),
        }
        for game in (await session.scalars(query.order_by(GameRow.id))).unique()
    ]


async def _seasons(session: AsyncSession, campaign: CampaignRow, user_id: int) -> list[dict[str, Any]]:
    """List his choices and his points in each round of each season."""
    his = select(SeasonRow, ContenderRow.number).join(ContenderRow).where(ContenderRow.user_id == user_id)
    rows = await session.execute(his.where(SeasonRow.campaign_id == campaign.id).order_by(SeasonRow.id))
    seasons = [(season_of(row), id) for row, id in rows]
    return [
        {
            "season": season.number,
            "round": round.number,
            "choices": [pick.key for pick in round.picks[id].items] if id in round.picks else [],
            "points": round.gain(id),
        }
        for season, id in seasons
        for round in season.rounds
        if id in round.names
    ]


async def _audit(session: AsyncSession, campaign: CampaignRow, user_id: int) -> list[dict[str, Any]]:
    """List what he did as a GM, and what a GM did about him in public."""
    about_him = (AuditRow.user_id == user_id) | (_names_him(user_id) & ~AuditRow.secret)
    rows = await session.scalars(select(AuditRow).filter_by(campaign_id=campaign.id).where(about_him).order_by("id"))
    return [
        {"at": row.at, "by_you": row.user_id == user_id}
        | {part: mentions.MENTION.sub(r"\1", getattr(row, part)) for part in ("act", "before", "after", "why")}
        for row in rows
    ]
