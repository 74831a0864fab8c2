"""Finding, making and storing characters, inside somebody else's transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CharacterRow, HistoryRow
from models.games import GameRow, SeatRow
from models.seasons import ContenderRow, SeasonRow
from referee.names import clean_name, same_name
from referee.referee import Referee
from rules.catalog import careers
from rules.core import saves
from rules.core.careers import Sheet
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.records import Created, Rescored


class Busy(Illegal):
    """Something is held by a game under way in `channel_id`."""

    def __init__(self, message: str, channel_id: int) -> None:
        super().__init__(message)
        self.channel_id = channel_id


@dataclass
class Character:
    """A character as read from the database."""

    id: int
    user_id: int | None
    kind: str
    sheet: Sheet
    revision: int
    deeds: list[Deed] = field(default_factory=list)
    """Lines that are being added to his history."""

    @classmethod
    def of(cls, row: CharacterRow) -> "Character":
        return cls(row.id, row.user_id, row.kind, sheet_of(row), row.revision)


def sheet_of(row: CharacterRow) -> Sheet:
    sheet: Sheet = saves.load(row.sheet, careers()[row.kind].sheet_type)
    return sheet


async def latest_character(session: AsyncSession, campaign_id: int, user_id: int, kind: str) -> CharacterRow | None:
    """Return a player's active character of that kind, or else the last one that he had."""
    return await session.scalar(
        select(CharacterRow)
        .filter_by(campaign_id=campaign_id, user_id=user_id, kind=kind)
        .order_by(CharacterRow.fate != "", CharacterRow.id.desc())
        .limit(1)
    )


async def free_name(session: AsyncSession, campaign_id: int, kind: str, wanted: str | None, dice: Dice) -> str:
    """Return the wanted name, unless an active character has it. With none wanted, pick an unused stock name."""
    rows = (
        await session.execute(
            select(CharacterRow.name, CharacterRow.fate).filter_by(campaign_id=campaign_id, kind=kind)
        )
    ).all()
    if wanted is not None:
        wanted = clean_name(wanted)
        if any(same_name(name, wanted) and not fate for name, fate in rows):
            raise Illegal(f"This campaign already has {wanted}. Pick another name.")
        return wanted
    taken, stock = {name for name, _ in rows}, careers()[kind].stock_names()
    if unused := [name for name in stock if name not in taken]:
        return dice.pick(unused, rule="name")
    name = dice.pick(stock, rule="name")
    return next(f"{name} {number}" for number in count(2) if f"{name} {number}" not in taken)


async def add_character(
    referee: Referee, session: AsyncSession, campaign_id: int, user_id: int | None, kind: str, sheet: Sheet
) -> CharacterRow:
    row = CharacterRow(campaign_id=campaign_id, user_id=user_id, kind=kind, created_at=referee.now())
    _copy_sheet(row, sheet)
    session.add(row)
    await session.flush()
    _add_history(referee, session, row, [Created(sheet.name, kind)], row.score, None)
    return row


def store_character(
    referee: Referee,
    session: AsyncSession,
    row: CharacterRow,
    sheet: Sheet,
    deeds: Sequence[Deed],
    game_id: int | None = None,
) -> None:
    """Save a sheet and the deeds that changed it. His campaign's present rules must be in force, to score it by."""
    rescore(referee, session, row)
    before = row.score
    _copy_sheet(row, sheet)
    if row.score != before and not deeds:
        raise ValueError(f"the score of {row.kind} {row.id} changed with no deed to say why")
    _add_history(referee, session, row, deeds, row.score - before, game_id)


def rescore(referee: Referee, session: AsyncSession, row: CharacterRow) -> None:
    """Score his stored sheet by the rules in force. A difference gets a line of its own in his history."""
    score = careers()[row.kind].score(sheet_of(row))
    if score != row.score:
        _add_history(referee, session, row, [Rescored()], score - row.score, None)
        row.score = score


def _copy_sheet(row: CharacterRow, sheet: Sheet) -> None:
    row.sheet = saves.save(sheet).decode()
    # Reading it back now keeps a sheet that could never be opened out of the database.
    sheet_of(row)
    row.name, row.fate, row.score = sheet.name, sheet.fate, careers()[row.kind].score(sheet)


def _add_history(
    referee: Referee,
    session: AsyncSession,
    row: CharacterRow,
    deeds: Sequence[Deed],
    change: float,
    game_id: int | None,
) -> None:
    for deed in deeds:
        # The first line, which is the game itself, takes what the others leave, so the history adds up to the score.
        points = change - sum(other.points for other in deeds[1:]) if deed is deeds[0] else deed.points
        session.add(
            HistoryRow(
                campaign_id=row.campaign_id,
                character_id=row.id,
                game_id=game_id,
                deed=saves.save_all([deed]).decode(),
                points=points,
                at=referee.now(),
            )
        )


async def require_idle(session: AsyncSession, row: CharacterRow) -> None:
    channel_id = await session.scalar(
        select(GameRow.open_in)
        .join(SeatRow)
        .where(SeatRow.character_id == row.id, GameRow.open_in.is_not(None), ~GameRow.friendly)
    )
    if channel_id:
        raise Busy(f"{row.name} is in a game that is still going. Finish it first.", channel_id)


async def require_place(session: AsyncSession, row: CharacterRow, sheet: Sheet) -> None:
    """Refuse a new sheet that would give a player two characters of a kind, or the campaign two of one name."""
    if sheet.fate or (not row.fate and same_name(sheet.name, row.name)):
        return
    others = select(CharacterRow.name, CharacterRow.user_id).where(CharacterRow.id != row.id)
    for name, user_id in await session.execute(others.filter_by(campaign_id=row.campaign_id, kind=row.kind, fate="")):
        if row.fate and row.user_id is not None and user_id == row.user_id:
            raise Illegal(
                f"{row.name}'s player has a new {row.kind}, {name}. End that career first, with /gm character death."
            )
        if same_name(name, sheet.name):
            raise Illegal(f"This campaign already has {name}. One of the two needs another name.")


async def is_in_season(session: AsyncSession, campaign_id: int, user_id: int, kind: str) -> bool:
    """Tell whether a player is following that career in a season that is under way."""
    his = select(ContenderRow.number).filter_by(user_id=user_id, career=kind)
    return await session.scalar(his.join(SeasonRow).where(SeasonRow.campaign_id == campaign_id)) is not None
