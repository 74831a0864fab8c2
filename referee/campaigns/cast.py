"""Finds a campaign's cast for a game, and writes that game on their sheets or takes it back."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CharacterRow, HistoryRow
from models.games import GameRow
from referee.campaigns import characters
from referee.referee import Referee
from rules.cast import career
from rules.cast.career import CAST, Appeared, CastMember, Result
from rules.core import saves
from rules.core.events import Deed
from rules.core.game import Game
from rules.core.parts import Part
from rules.core.rulings import Rewound
from rules.core.scenario_game import ScenarioGame


async def cast_of(session: AsyncSession, campaign_id: int | None) -> list[tuple[CharacterRow, CastMember]]:
    """List a campaign's cast, the oldest first, with those whose careers have ended."""
    query = select(CharacterRow).filter_by(campaign_id=campaign_id, kind=CAST).order_by(CharacterRow.id)
    return [(row, saves.load(row.sheet, CastMember)) for row in await session.scalars(query)]


async def members_of(session: AsyncSession, campaign_id: int | None) -> list[CastMember]:
    return [member for _, member in await cast_of(session, campaign_id)]


async def parts_in(session: AsyncSession, campaign_id: int, game: Game[Any]) -> list[Part]:
    if not (isinstance(game, ScenarioGame) and game.scenario.cast):
        return []
    return career.parts_for(game.scenario.cast, await members_of(session, campaign_id))


async def settle(referee: Referee, session: AsyncSession, row: GameRow, game: Game[Any], state: Any) -> None:
    """Write a finished game on the sheet of each of the cast who came on, and whose career still goes on."""
    if not (isinstance(game, ScenarioGame) and state.cast):
        return
    parts, winners = {part.member: part for part in state.cast if part.piece is not None}, state.outcome.winners
    for character, sheet in await cast_of(session, row.campaign_id):
        if not sheet.fate and (part := parts.get(sheet.id)):
            side = game.scenario.cast[part.appearance].side
            result: Result = "won" if side in map(str.casefold, winners) else "lost" if winners else "drew"
            deed = career.record_game(sheet, game.scenario.title, result, game.fortune_of(state, part.piece))
            characters.store_character(referee, session, character, sheet, [deed], row.id)


async def take_back(referee: Referee, session: AsyncSession, game_id: int, why: str) -> None:
    """Take a game off the sheets of its cast.

    Their later games stand, since one recurring character would otherwise tie every player's games together.
    """
    lines = select(HistoryRow.deed, CharacterRow).join(CharacterRow).where(CharacterRow.kind == CAST)
    for saved, character in (await session.execute(lines.where(HistoryRow.game_id == game_id))).all():
        sheet, (deed,) = saves.load(character.sheet, CastMember), saves.load_all(saved, Deed)
        if not isinstance(deed, Appeared):
            continue
        career.take_back(sheet, deed)
        await characters.require_place(session, character, sheet)
        characters.store_character(referee, session, character, sheet, [Rewound("", why, deed.title)])
