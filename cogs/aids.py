"""Makes one roll for a real table, with the bot's dice or the player's own."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from discord import app_commands

from cogs import replies
from cogs.replies import Interaction
from referee.campaigns import rulebook_for
from rules.core.dice import Dice, TypedDice, typed
from views.card import Card
from views.markup import small

Faces: TypeAlias = app_commands.Range[str, 1, 400]
DICE_HELP = "The faces that you rolled, in the order that the rule uses them. Leave it out and the bot rolls"


async def roll_aid(
    interaction: Interaction, faces: str | None, work: Callable[[Dice], Card], *, private: bool = False
) -> None:
    """Run `work` under the campaign's house rules, and post its card, whose first line is the outcome."""
    referee = interaction.client.referee
    dice = referee.dice() if faces is None else typed(faces)
    with (await rulebook_for(referee, replies.caller(interaction))).in_force():
        card = work(dice)
    notes = []
    if isinstance(dice, TypedDice):
        dice.finish()
        notes.append(small("With your own dice."))
    elif referee.dice_seed is not None:
        notes.append(small("DICE_SEED is set, so these dice can be foreseen."))
    await replies.send(interaction, replace(card, footer=[*card.footer, *notes]), private=private)
