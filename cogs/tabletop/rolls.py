"""The buttons that lead from one roll to the next. Nothing is stored, so anyone at the table may press them."""

from discord.ext import commands

from cogs import forms
from cogs.actions import action
from cogs.aids import roll_linked, rolled
from cogs.replies import Interaction
from rules.core.own_dice import DiceDue, OwnDice
from views.tabletop import aids
from views.tabletop.dice import DICE_FIELD


def _faces(packed: str) -> list[int]:
    return [int(face) for face in packed.split(".") if face]


class LinkedRolls(commands.Cog):
    @action(aids.ROLL)
    async def roll(self, interaction: Interaction, name: str, earlier: str, *values: str) -> None:
        await roll_linked(interaction, None, aids.read_aid(name, values, {}), _faces(earlier))

    @action(aids.ASK, opens_form=True)
    async def ask(self, interaction: Interaction, name: str, earlier: str, *values: str) -> None:
        aid, faces, due = aids.read_aid(name, values, {}), _faces(earlier), None
        try:
            await rolled(interaction, OwnDice(faces), aid.card)
        except DiceDue as found:
            due = found
        await forms.show(interaction, aids.aid_form(aid, faces, due))

    @action(aids.TYPED)
    async def typed(self, interaction: Interaction, name: str, earlier: str, *values: str) -> None:
        boxes = forms.typed(interaction)
        await roll_linked(
            interaction, boxes.get(DICE_FIELD) or None, aids.read_aid(name, values, boxes), _faces(earlier)
        )
