"""Takes the steps between games, such as a trial, for a player who is not there to press the button."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow
from models.games import GameRow
from referee.campaigns.characters import sheet_of, store_character
from referee.games import absence
from referee.games.past_games import others_in_last_game
from referee.games.snapshots import Snapshot
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from rules.catalog import careers
from rules.core.events import Deed


class StepTaken(NamedTuple):
    user_id: int
    name: str
    deed: Deed


async def take_for(referee: Referee, guild_id: int, campaign_id: int, user_id: int) -> list[StepTaken]:
    """Take the step that is due for each of a player's characters, if the dice alone decide it."""
    taken = []
    async with referee.write(guild_id) as session:
        house_rules = await session.scalar(select(CampaignRow.house_rules).filter_by(id=campaign_id))
        his = select(CharacterRow).filter_by(campaign_id=campaign_id, user_id=user_id, fate="")
        with (await load_rulebook(session, house_rules)).in_force():
            for row in list(await session.scalars(his.order_by(CharacterRow.id))):
                if deed := await _take_step(referee, session, row):
                    taken.append(StepTaken(user_id, row.name, deed))
    return taken


async def _take_step(referee: Referee, session: AsyncSession, row: CharacterRow) -> Deed | None:
    sheet = sheet_of(row)
    if (step := careers()[row.kind].take_step(sheet, referee.dice())) is None:
        return None
    store_character(referee, session, row, sheet, [step])
    for other in await others_in_last_game(session, row.id):
        his = sheet_of(other)
        if deed := careers()[other.kind].follow_step(his, sheet, step):
            store_character(referee, session, other, his, [deed])
    return step


async def take_after(referee: Referee, game: Snapshot) -> list[StepTaken]:
    """Take the steps that follow a finished game for those of its players who are absent."""
    async with referee.read() as session:
        campaign_id = await session.scalar(select(GameRow.campaign_id).filter_by(id=game.id))
        if campaign_id is None or game.friendly:
            return []
        absent = [
            user for user in game.player_ids if await absence.is_absent(session, campaign_id, user, referee.now())
        ]
    return [step for user_id in absent for step in await take_for(referee, game.guild_id, campaign_id, user_id)]
