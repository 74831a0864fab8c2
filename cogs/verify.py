"""`/game verify`: anyone can check a finished game's dice."""

from discord import app_commands

from cogs import groups, replies
from cogs.replies import Interaction
from referee.desk import off_loop
from referee.dice_records import dice_record
from referee.slices import in_thread
from rules.core.verifying import verify
from views.verdict import verdict_card


@groups.game.command(name="verify", description="Recheck every die of a finished game, and see each side's luck")
@app_commands.describe(
    game="The game's number. Leave it out for the last one to end in this channel",
    commitment="The SHA-256 that the panel showed at the start, to check the secret against",
)
async def _verify(
    interaction: Interaction,
    game: app_commands.Range[int, 1, 2**31 - 1] | None = None,
    commitment: app_commands.Range[str, 1, 100] | None = None,
) -> None:
    record = await dice_record(interaction.client.referee, replies.caller(interaction), game)
    verdict = await in_thread(lambda: verify(record, commitment))
    card = await off_loop(lambda: verdict_card(verdict))
    await replies.send(interaction, card)
