"""Writes a campaign as one file, all read at the same moment."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from msgspec import Raw, json
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import undefer

from models.campaigns import AuditRow, CampaignRow, CharacterRow, HistoryRow, MemberRow
from models.games import GameRow, JournalRow
from referee import progress
from referee.callers import Caller
from referee.campaigns import access
from referee.campaigns.characters import sheet_of
from referee.campaigns.records import campaign_meant
from referee.games.snapshots import GamePace, Threads
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from referee.slices import fetch_all, in_slices, in_thread
from referee.transfer import files, numbers
from referee.transfer.format import FORMAT, VERSION, Act, Campaign, Character, Line, Member, Numbers, as_text
from referee.transfer.game_export import write_game
from referee.transfer.own_works import write_works
from referee.transfer.seasons import write_seasons
from referee.transfer.tables import write_tables
from rules.core import saves
from rules.core.events import Deed
from rules.core.rulebook import Rulebook

IMPORTED = "imported the campaign"
_EXPORTED = "exported the campaign, with what is hidden in its games"
"""These two are about one copy of a campaign, so they stay in its audit log and out of its file."""
_KEPT_FOR_RULEBOOKS = 0.1

_Row = TypeVar("_Row", CharacterRow, HistoryRow, AuditRow)


@dataclass
class Export:
    campaign: Campaign
    rulebook: Rulebook
    is_gm: bool
    hidden: list[str] = field(default_factory=list)
    """The scenarios of games that were left out, since he may not see all of them."""
    too_old: int = 0
    """How many finished games were left out to make it fit."""
    has_secrets: bool = False


class _SpaceLeft:
    """What is left of each limit, so that whatever is exported can be sent and imported."""

    def __init__(self) -> None:
        limits = (files.LARGEST_UNZIPPED, files.LARGEST_DOWNLOAD, files.MOST_OF_STATES)
        self._left = [limit * (1 - _KEPT_FOR_RULEBOOKS) for limit in limits]

    def take(self, record: object, states_size: int = 0) -> bool:
        data = json.encode(record)
        sizes = (len(data), len(zlib.compress(data)), states_size)
        self._left = [left - size for left, size in zip(self._left, sizes, strict=True)]
        return min(self._left) >= 0


async def export(referee: Referee, caller: Caller, name: str | None) -> Export:
    """Gather a campaign for its file. Hold the server's turn at `long_work` until the file has been packed."""
    async with referee.read() as session:
        row = await campaign_meant(session, caller, name)
        await access.require_member(session, row, caller, "export it")
        is_gm = await access.is_gm(session, row, caller)
        members = await fetch_all(session, select(MemberRow).filter_by(campaign_id=row.id).order_by("user_id"))
        rulebook = await load_rulebook(session, row.house_rules)
        found = Export(_outline(row, rulebook), rulebook, is_gm)
        found.campaign.members = [
            Member(
                player=str(m.user_id),
                gm=m.is_gm,
                banned=m.banned,
                muted=m.muted,
                misses=m.misses,
                missed_at=m.missed_at,
                away_until=m.away_until,
                stand_in=as_text(m.stand_in_id),
            )
            for m in members
            if is_gm or not m.banned
        ]
        found.campaign.works = await write_works(session, row.id)
        found.campaign.seasons, found.has_secrets = await write_seasons(session, row.id, caller.user_id, is_gm)
        characters, history = await _rows_of(session, CharacterRow, row), await _rows_of(session, HistoryRow, row)
        audit = await _rows_of(session, AuditRow, row) if is_gm else []
        numbered = {character.id: number for number, character in enumerate(characters, 1)}
        with rulebook.in_force():
            await in_thread(partial(_add_records, found.campaign, characters, history, audit, numbered))
        found.campaign.tables = await write_tables(session, row.id, numbered)
        await _add_games(session, caller, row, found, numbered)
    if found.hidden:
        # Another GM's secret acts may say where he put a hidden figure.
        found.campaign.audit = [act for act in found.campaign.audit if not act.secret]
    if found.has_secrets:
        async with referee.write(caller.guild_id) as session:
            row = await campaign_meant(session, caller, row.id)
            access.audit(referee, session, row, caller, access.AuditEntry(_EXPORTED))
    return found


async def _rows_of(session: AsyncSession, table: type[_Row], campaign: CampaignRow) -> list[_Row]:
    return await fetch_all(session, select(table).filter_by(campaign_id=campaign.id).order_by(table.id))


def _outline(row: CampaignRow, rulebook: Rulebook) -> Campaign:
    lists: dict[str, Any] = {name: [] for name in ("members", "characters", "history", "audit", "games", "rulebooks")}
    return Campaign(
        format=FORMAT,
        version=VERSION,
        name=row.name,
        owner=as_text(row.creator_id),
        gm_role=as_text(row.gm_role_id),
        created=row.created_at,
        archived=row.archived,
        remind_hours=row.remind_hours,
        deadline_hours=row.deadline_hours,
        pace=GamePace(row.pace),
        threads=Threads(row.threads),
        house_rules=numbers.changes(rulebook) if row.house_rules else None,
        **lists,
    )


def _add_records(
    campaign: Campaign,
    characters: Sequence[CharacterRow],
    history: Sequence[HistoryRow],
    audit: Sequence[AuditRow],
    numbered: Mapping[int, int],
) -> None:
    campaign.characters = [
        Character(
            character=numbered[row.id],
            player=as_text(row.user_id),
            rival=row.rival,
            kind=row.kind,
            score=row.score,
            created=row.created_at,
            sheet=Raw(saves.save(sheet_of(row))),
        )
        for row in characters
    ]
    campaign.history = [
        Line(
            character=numbered[row.character_id],
            game=row.game_id,
            at=row.at,
            points=row.points,
            deed=Raw(saves.save_all(saves.load_all(row.deed, Deed))),
        )
        for row in history
    ]
    campaign.audit = [
        Act(gm=as_text(a.user_id), at=a.at, act=a.act, before=a.before, after=a.after, why=a.why, secret=a.secret)
        for a in audit
        if a.act not in (IMPORTED, _EXPORTED)
    ]


async def _add_games(
    session: AsyncSession, caller: Caller, campaign: CampaignRow, found: Export, characters: Mapping[int, int]
) -> None:
    """Add games to the export while there is room: the unfinished first, and then the newest."""
    room, rulebooks = _SpaceLeft(), {}
    await in_thread(partial(room.take, found.campaign))
    query = select(GameRow.id).filter_by(campaign_id=campaign.id)
    ids = list(await session.scalars(query.order_by(GameRow.open_in.is_(None), GameRow.id.desc())))
    for done, id in enumerate(progress.counting("Exporting game", ids)):
        row = await session.get_one(GameRow, id)
        entries = select(JournalRow).options(undefer(JournalRow.before)).filter_by(game_id=id).order_by("number")
        journal = await fetch_all(session, entries)
        rulebooks[id] = await load_rulebook(session, row.rulebook)
        with rulebooks[id].in_force():
            written = await in_slices(partial(write_game, row, journal, characters, caller.user_id, found.is_gm))
        if written is None:
            found.hidden.append(row.scenario)
        elif await in_thread(partial(room.take, written.game, written.states_size)) or written.game.is_open:
            found.campaign.games.append(written.game)
            found.has_secrets |= written.has_secrets
        else:
            found.too_old = len(ids) - done
            break
    await in_thread(partial(_renumber, found.campaign, rulebooks))


def _renumber(campaign: Campaign, rulebooks: Mapping[int, Rulebook]) -> None:
    campaign.games.sort(key=lambda game: game.game)
    numbered = {game.game: number for number, game in enumerate(campaign.games, 1)}
    written: dict[str, Numbers] = {}
    for game in campaign.games:
        rulebook = rulebooks[game.game]
        whole = written[rulebook.fingerprint] = written.get(rulebook.fingerprint) or numbers.whole(rulebook)
        if whole not in campaign.rulebooks:
            campaign.rulebooks.append(whole)
        game.game, game.rulebook = numbered[game.game], campaign.rulebooks.index(whole) + 1
    for line in campaign.history:
        line.game = numbered.get(line.game or 0)
    for season in campaign.seasons:
        season.games = {fixture: numbered[id] for fixture, id in season.games.items() if id in numbered}
