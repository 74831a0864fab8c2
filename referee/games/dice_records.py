"""A finished game's dice, with the secret that they came from."""

from sqlalchemy import select

from models.campaigns import CampaignRow
from models.games import GameRow
from referee.callers import Caller
from referee.games.seals import runs
from referee.games.transaction import GameTransaction
from referee.referee import Referee
from rules.core.dice import commitment
from rules.core.errors import Illegal
from rules.core.verifying import DiceRecord, SecretRolls


async def dice_record(referee: Referee, caller: Caller, game_id: int | None) -> DiceRecord:
    """Return the dice of a finished game. With no id, it is the last to end in the caller's channel."""
    async with referee.read() as session:
        game_id = game_id or await session.scalar(
            select(GameRow.id)
            .join(CampaignRow)
            .where(CampaignRow.guild_id == caller.guild_id, GameRow.channel_id == caller.channel_id)
            .where(GameRow.open_in.is_(None), GameRow.state.is_not(None))
            .order_by(GameRow.id.desc())
            .limit(1)
        )
        row = (await GameTransaction.open(referee, session, caller, game_id)).row
        if row.open_in is not None:
            raise Illegal(
                "This game is not over, and its secret would give away the dice to come. Check it when it ends, "
                f"against this commitment: {commitment(row.secret)}"
            )
        if row.state is None:
            raise Illegal("That game never started, so it has no dice to check.")
        secrets = [SecretRolls(run.commitment, run.secret, run.end, run.rolls) for run in await runs(session, row)]
        return DiceRecord(game=row.id, scenario=row.scenario, seeded=row.seeded, secrets=secrets)
