"""Writes a checked file into the database as a hidden campaign, a few rows to a commit."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from msgspec import json, structs
from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncSession

from models.base import Base
from models.campaigns import AuditRow, CampaignRow, CharacterRow, HistoryRow, MemberRow, TrackerRow
from models.games import GameRow, JournalRow, SeatRow
from models.workshop import WorkRow
from referee import progress
from referee.campaigns import hidden
from referee.games import seals
from referee.probe import Probe
from referee.referee import Referee
from referee.rulebooks import store_rulebook
from referee.slices import ROWS_AT_ONCE, batches
from referee.transfer.checking import Checked, check_games
from referee.transfer.format import Character, Game, as_number
from referee.transfer.game_check import CheckedGame
from referee.transfer.own_works import work_rows
from referee.transfer.seasons import store_season
from referee.transfer.tables import table_rows
from rules.core import saves
from rules.core.house_rules import difference
from rules.core.rulebook import HouseRules, standard_rulebook


async def store(referee: Referee, guild_id: int, checked: Checked, probe: Probe) -> int:
    """Store a file, checking each game on the way, and return the campaign's id. No game has a channel yet."""
    file, characters, games = checked.campaign, dict[int, int](), dict[int, int]()

    async def insert_all(table: type[Base], rows: Iterable[dict[str, Any]], **shared: int) -> None:
        left = iter(rows)
        while some := list(islice(left, ROWS_AT_ONCE)):
            async with referee.write(guild_id) as session:
                await session.execute(insert(Base.metadata.tables[table.__tablename__]).values(shared), some)

    async with referee.write(guild_id) as session:
        campaign = await _store_campaign(session, guild_id, checked)
    for batch in batches(file.characters):
        async with referee.write(guild_id) as session:
            characters |= await _store_characters(session, campaign, checked, batch)
    async for game in check_games(checked, probe, "Importing game"):
        async with referee.write(guild_id) as session:
            rulebook = await store_rulebook(session, checked.rulebooks[game.record.rulebook])
            row = await _store_game(referee, session, campaign, game, characters, rulebook)
        games[game.record.game] = row.id
        await insert_all(JournalRow, _journal(game), game_id=row.id, version=row.version)
    members = (
        {
            "user_id": int(m.player),
            "is_gm": m.gm,
            "banned": m.banned,
            "muted": m.muted,
            "misses": m.misses,
            "missed_at": m.missed_at,
            "away_until": m.away_until,
            "stand_in_id": as_number(m.stand_in),
        }
        for m in file.members
    )
    history = (
        {
            "character_id": characters[line.character],
            "game_id": None if line.game is None else games[line.game],
            "deed": bytes(line.deed).decode(),
            "points": line.points,
            "at": line.at,
        }
        for line in progress.counting("Importing history, line", file.history)
    )
    audit = (structs.asdict(act) | {"user_id": as_number(act.gm)} for act in file.audit)
    for table, rows in ((MemberRow, members), (HistoryRow, history), (AuditRow, audit)):
        await insert_all(table, rows, campaign_id=campaign.id)
    seasons = []
    for record, season in zip(file.seasons, checked.seasons, strict=True):
        async with referee.write(guild_id) as session:
            seasons.append(await store_season(referee, session, campaign.id, record, season, games))
    for table_row in table_rows(file.tables, checked.tables, characters, seasons):
        await insert_all(TrackerRow, [table_row], campaign_id=campaign.id)
    for work in work_rows(file.works, checked.works):
        # One to a commit, since a map can be large.
        await insert_all(WorkRow, [work], campaign_id=campaign.id)
    return campaign.id


async def _store_campaign(session: AsyncSession, guild_id: int, checked: Checked) -> CampaignRow:
    file, house_rules = checked.campaign, HouseRules(checked.house_rules.values, checked.house_rules.rows)
    campaign = CampaignRow(
        guild_id=guild_id,
        creator_id=as_number(file.owner),
        gm_role_id=as_number(file.gm_role),
        house_rules=await store_rulebook(session, house_rules)
        if difference(standard_rulebook(), house_rules)
        else None,
        archived=file.archived,
        remind_hours=file.remind_hours,
        deadline_hours=file.deadline_hours,
        pace=file.pace,
        threads=file.threads,
        created_at=file.created,
    )
    hidden.hide_for_import(campaign)
    session.add(campaign)
    await session.flush()
    return campaign


async def _store_characters(
    session: AsyncSession, campaign: CampaignRow, checked: Checked, characters: Sequence[Character]
) -> dict[int, int]:
    rows = {}
    for character in characters:
        sheet = checked.sheets[character.character]
        rows[character.character] = CharacterRow(
            campaign_id=campaign.id,
            user_id=as_number(character.player),
            rival=character.rival,
            kind=character.kind,
            sheet=saves.save(sheet).decode(),
            name=sheet.name,
            fate=sheet.fate,
            score=character.score,
            created_at=character.created,
        )
    session.add_all(rows.values())
    await session.flush()
    return {number: row.id for number, row in rows.items()}


async def _store_game(
    referee: Referee,
    session: AsyncSession,
    campaign: CampaignRow,
    checked: CheckedGame,
    characters: Mapping[int, int],
    rulebook: str,
) -> GameRow:
    game = checked.record
    earlier = [seals.Seal(**structs.asdict(seal)) for seal in game.seals]
    counter = earlier[-1].counter if earlier else 0
    shown = "" if game.is_open else earlier.pop().secret or ""
    row = GameRow(
        campaign_id=campaign.id,
        channel_id=0,
        host_id=as_number(game.host),
        scenario=game.scenario,
        options=json.encode(game.options).decode(),
        pace=game.pace,
        friendly=game.friendly,
        rulebook=rulebook,
        status=game.status,
        state=game.state,
        version=game.version,
        revision=len(game.journal),
        # The panel of a first decision shows the dice's commitment, which is new here.
        decision=1 if game.state else 0,
        secret=bytes.fromhex(shown),
        counter=counter,
        earlier_seals=saves.save(earlier).decode(),
        seeded=game.seeded or (game.is_open and referee.dice_seed is not None),
        waiting_for=as_number(checked.waiting_for),
        shown_from=game.shown_from,
        can_undo=game.can_undo,
        outcome=checked.outcome,
        created_at=game.created,
        ended_at=game.ended,
        seats=_seats(game, characters),
    )
    session.add(row)
    await session.flush()
    if game.is_open:
        row.open_in, row.secret = -row.id, referee.new_secret("game", row.id, len(earlier))
    return row


def _seats(game: Game, characters: Mapping[int, int]) -> list[SeatRow]:
    return [
        SeatRow(
            seat=seat.seat,
            position=position,
            side=seat.side,
            title=seat.title,
            career=seat.career,
            optional=seat.optional,
            holder=seat.holder,
            user_id=as_number(seat.player),
            owner_id=as_number(seat.owner),
            character_id=None if seat.character is None else characters[seat.character],
            sheet_before=seat.sheet_before,
            sheet_after=seat.sheet_after,
        )
        for position, seat in enumerate(game.seats)
    ]


def _journal(checked: CheckedGame) -> Iterable[dict[str, Any]]:
    return (
        {
            "number": entry.entry,
            "user_id": as_number(entry.player),
            "act": entry.act,
            "detail": entry.detail,
            "turn": entry.turn,
            "before": before,
            "events": bytes(entry.events).decode(),
            "rolls": bytes(entry.rolls).decode(),
            "undoable": entry.undoable,
            "undone": entry.undone,
            "at": entry.at,
        }
        for entry, before in zip(checked.record.journal, checked.befores, strict=True)
    )
