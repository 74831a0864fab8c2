"""Makes one roll for a real table, with the bot's dice or the player's own."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from discord import app_commands

from cogs import replies
from cogs.replies import Interaction
from referee.campaigns.access import rulebook_for
from referee.referee import Referee
from rules.core.dice import Dice, TypedDice, typed
from views.card import Card
from views.markup import small

Faces: TypeAlias = app_commands.Range[str, 1, 400]


async def roll_aid(
    interaction: Interaction, faces: str | None, work: Callable[[Dice], Card], *, private: bool = False
) -> None:
    """Run `work` under the campaign's house rules, and post its card, whose first line is the outcome."""
    referee = interaction.client.referee
    dice = referee.dice() if faces is None else typed(faces)
    with (await rulebook_for(referee, replies.caller(interaction))).in_force():
        card = work(dice)
    notes = [small(note)] if (note := finish_rolling(referee, dice)) else []
    await replies.send(interaction, replace(card, footer=[*card.footer, *notes]), private=private)


def finish_rolling(referee: Referee, dice: Dice) -> str:
    """Refuse typed faces that were left over, and return what a reader should know of the dice."""
    if isinstance(dice, TypedDice):
        dice.finish()
        return "With your own dice."
    return "" if referee.dice_seed is None else "DICE_SEED is set, so these dice can be foreseen."
