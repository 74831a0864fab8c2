"""Makes one roll for a real table, with the bot's dice or the player's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from discord import app_commands

from cogs import replies
from cogs.replies import Interaction
from referee.campaigns.access import rulebook_for
from referee.referee import Referee
from rules.core.dice import Dice, TypedDice, typed
from rules.core.own_dice import DiceDue, OwnDice, dice_to_finish, faces_in, own_dice
from views.card import Card
from views.markup import small
from views.tabletop.aids import Aid, unfinished_card
from views.tabletop.dice import whose_dice

Faces: TypeAlias = app_commands.Range[str, 1, 400]


async def roll_aid(
    interaction: Interaction,
    faces: str | None,
    work: Callable[[Dice], Card],
    *,
    private: bool = False,
    strict: bool = False,
) -> None:
    """Run `work` under the campaign's house rules, and post its card, whose first line is the outcome.

    `work` may be run several times, to count the dice that are due. A `strict` roll refuses dice that are left over.
    """
    dice = interaction.client.referee.dice() if faces is None else typed(faces) if strict else own_dice(faces)
    await replies.send(interaction, await rolled(interaction, dice, work), private=private)


async def roll_linked(interaction: Interaction, faces: str | None, aid: Aid, earlier: Sequence[int] = ()) -> None:
    """Make a roll that buttons can finish if too few dice were typed. `earlier` are the faces typed before these."""
    given = [*earlier, *faces_in(faces or "")]
    bots = interaction.client.referee.dice()
    try:
        card = await rolled(interaction, OwnDice(given, rest=bots if faces is None else None), aid.card)
    except DiceDue as due:
        card = unfinished_card(aid, given, due)
    # An unfinished roll is replaced, so that it cannot be finished twice.
    await (replies.edit if earlier else replies.send)(interaction, card)


async def rolled(interaction: Interaction, dice: Dice, work: Callable[[Dice], Card]) -> Card:
    """Return `work`'s card, with a note on the dice. Raises `DiceDue` if a player's own are too few."""
    referee = interaction.client.referee
    with (await rulebook_for(referee, replies.caller(interaction))).in_force():
        try:
            card = work(dice)
        except DiceDue as due:
            due.in_all = dice_to_finish(work, dice.given) if isinstance(dice, OwnDice) else None
            raise
    notes = [small(note)] if (note := finish_rolling(referee, dice)) else []
    return replace(card, footer=[*card.footer, *notes])


def finish_rolling(referee: Referee, dice: Dice) -> str:
    """Return what a reader should know of the dice. Strictly typed faces that were left over are refused."""
    if isinstance(dice, TypedDice) and not isinstance(dice, OwnDice):
        dice.finish()
        return "With your own dice."
    return whose_dice(dice, is_seeded=referee.dice_seed is not None)
