"""`/game reminders` keeps a slow game moving, and `/game verify` lets anyone check its dice."""

from typing import Literal

from discord.app_commands import Range, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.replies import Interaction, context
from referee.games import slow_games
from referee.games.dice_records import dice_record
from referee.slices import in_thread, off_loop
from rules.core.verifying import verify
from views.dice.verdict import verdict_card
from views.gm import reminders


class FairPlay:
    @slash.command(name="reminders", description="See the campaign's reminders and deadline, or mute your reminders")
    @describe(turn="Whether you get reminders in this campaign")
    async def set_reminders(self, interaction: Interaction, turn: Literal["on", "off"] | None = None) -> None:
        muted = None if turn is None else turn == "off"
        pace = await slow_games.set_muted(*context(interaction), muted)
        await replies.aside(interaction, reminders.pace_card(pace))

    @action("reminders.mute")
    async def mute_reminders(self, interaction: Interaction, campaign_id: int) -> None:
        pace = await slow_games.set_muted(*context(interaction), True, campaign_id)
        await replies.aside(interaction, reminders.pace_card(pace))

    @slash.command(name="verify", description="Recheck every die of a finished game, and see each side's luck")
    @describe(
        game="The game's number. Leave it out for the last one to end in this channel",
        commitment="The SHA-256 that the panel showed at the start, to check the secret against",
    )
    async def verify_dice(
        self,
        interaction: Interaction,
        game: Range[int, 1, 2**31 - 1] | None = None,
        commitment: Range[str, 1, 100] | None = None,
    ) -> None:
        record = await dice_record(*context(interaction), game)
        verdict = await in_thread(lambda: verify(record, commitment))
        card = await off_loop(lambda: verdict_card(verdict))
        await replies.send(interaction, card)
