"""Finished games, for the steps of a campaign that follow from one."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CharacterRow, HistoryRow
from models.games import GameRow, SeatRow
from referee.campaigns.characters import Character
from referee.errors import Stale
from referee.games.snapshots import Status
from referee.ledger import Ledger
from referee.rulebooks import load_rulebook
from rules.catalog import game_of
from rules.core import saves
from rules.core.records import TableDeed

_MOST_LOOKED_AT = 20


class PastGame(NamedTuple):
    id: int
    players: int
    characters: dict[str, Character]
    """The keys are the seats' ids."""


async def past_game(ledger: Ledger, game_id: int) -> PastGame:
    row = await ledger.session.get(GameRow, game_id)
    if row is None:
        raise Stale("That game has been deleted, so nothing was changed.")
    if row.campaign_id != ledger.campaign.id:
        raise Stale("That game is from an archived campaign, or another one. See /campaign join.")
    if row.status != Status.OVER:
        raise Stale("A GM has reopened that game, so nothing was changed.")
    characters = {seat.seat: await ledger.by_id(seat.character_id) for seat in row.seats if seat.character_id}
    return PastGame(row.id, sum(seat.user_id is not None for seat in row.seats), characters)


def last_finished(character_id: int) -> Select[int]:
    return (
        select(GameRow.id)
        .join(SeatRow)
        .where(SeatRow.character_id == character_id, GameRow.status == Status.OVER, ~GameRow.friendly)
        .order_by(GameRow.ended_at.desc(), GameRow.id.desc())
        .limit(1)
    )


def is_from_table(key: str | None = None) -> ColumnElement[bool]:
    """Match the history lines of that real table's result, or of any that has not been taken back."""
    return HistoryRow.deed.contains('"table_result":"' + ("" if key is None else f'{key}"'), autoescape=True)


def table_deed(line: HistoryRow) -> TableDeed:
    return saves.load_all(line.deed, TableDeed)[0]


async def last_table_result(session: AsyncSession, character_id: int) -> str | None:
    """Return the key of the real table's result that was a character's last game, if his last was not on our board."""
    his = select(HistoryRow).filter_by(character_id=character_id).order_by(HistoryRow.id.desc()).limit(1)
    line = await session.scalar(his.where(or_(HistoryRow.game_id.is_not(None), is_from_table())))
    return table_deed(line).table_result if line and line.game_id is None else None


async def others_in_last_game(session: AsyncSession, character_id: int) -> list[CharacterRow]:
    """List the other characters in the last game that he finished, on our board or at a real table."""
    if key := await last_table_result(session, character_id):
        campaign_id = select(CharacterRow.campaign_id).filter_by(id=character_id).scalar_subquery()
        there = select(HistoryRow.character_id).where(HistoryRow.campaign_id == campaign_id, is_from_table(key))
        is_there = CharacterRow.id.in_(list(await session.scalars(there)))
    else:
        seated = select(SeatRow.character_id).filter_by(game_id=await session.scalar(last_finished(character_id)))
        is_there = CharacterRow.id.in_(seated)
    return list(await session.scalars(select(CharacterRow).where(is_there, CharacterRow.id != character_id)))


async def last_game(ledger: Ledger, character: Character, kind: str | None = None) -> PastGame | None:
    """Find the last game that a character finished. With a `kind`, only that game's scenarios count."""
    query = last_finished(character.id)
    if kind:
        query = query.limit(_MOST_LOOKED_AT)
    for game_id, name, fingerprint in await ledger.session.execute(
        query.add_columns(GameRow.scenario, GameRow.rulebook)
    ):
        # Only the game's own rulebook knows the scenario, if that is a campaign's.
        with (await load_rulebook(ledger.session, fingerprint)).in_force():
            is_wanted = kind is None or game_of(name).kind == kind
        if is_wanted:
            return await past_game(ledger, game_id)
    return None
