"""Writes a finished game into its characters' careers, in the transaction that ends it."""

from itertools import groupby
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow, HistoryRow
from models.games import GameRow
from referee.campaigns import cast
from referee.campaigns.characters import sheet_of, store_character
from referee.games.snapshots import CareerChange
from referee.referee import Referee
from referee.rulebooks import load_rulebook, own_title
from rules.catalog import careers, game_of
from rules.core import saves
from rules.core.careers import Career, Sheet
from rules.core.events import Deed
from rules.core.game import Game

_LINES = (
    select(CharacterRow.id, CharacterRow.name, CharacterRow.kind, HistoryRow.deed, HistoryRow.points)
    .join(HistoryRow)
    .where(HistoryRow.game_id == bindparam("game"))
    .order_by(HistoryRow.id)
)


def write_game(game: Game[Any], state: Any, seat: str, career: Career[Any], sheet: Sheet) -> list[Deed]:
    """Write a finished game on one sheet, whether it was played on our board or at a real table."""
    return game.settle(state, seat, sheet) + game.reward(state, seat, career, sheet)


async def settle(referee: Referee, session: AsyncSession, game: GameRow, state: Any) -> None:
    """Write a game into its characters' sheets.

    Its own rules say what each earned, and the campaign's present ones score it.
    """
    for seat in game.seats:
        # What follows the game is for its own players, and not for their stand-ins.
        seat.user_id, seat.owner_id = seat.owner_id or seat.user_id, None
    if game.friendly:
        return
    house_rules = await session.scalar(select(CampaignRow.house_rules).filter_by(id=game.campaign_id))
    rulebook = await load_rulebook(session, house_rules)
    for seat in game.seats:
        if seat.character_id is None:
            continue
        # Read afresh, since a GM may have corrected him during the game.
        character = await session.get_one(CharacterRow, seat.character_id)
        sheet = sheet_of(character)
        deeds = write_game(game_of(game.scenario), state, seat.seat, careers()[character.kind], sheet)
        if deeds:
            deeds[0].own_scenario = await own_title(session, game.scenario, game.rulebook)
        seat.sheet_before = character.sheet
        with rulebook.in_force():
            store_character(referee, session, character, sheet, deeds, game.id)
        seat.sheet_after = character.sheet
    await cast.settle(referee, session, game, game_of(game.scenario), state)


async def changes(session: AsyncSession, game: GameRow) -> list[CareerChange]:
    found = []
    for (_, name, kind), his in groupby(await session.execute(_LINES, {"game": game.id}), key=lambda line: line[:3]):
        lines = [line[3:] for line in his]
        deeds = [deed for saved, _ in lines for deed in saves.load_all(saved, Deed)]
        found.append(CareerChange(name, kind, deeds, sum(points for _, points in lines)))
    return found
