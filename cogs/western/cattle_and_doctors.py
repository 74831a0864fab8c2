"""`/stampede` starts the games with cattle or rolls for a real table, and `/doctorin` treats wounds."""

from functools import partial
from typing import TypeAlias

from discord.app_commands import Choice, Range, autocomplete, choices, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.aids import Faces, finish_rolling, roll_aid
from cogs.autocomplete import Offers, suggesting
from cogs.replies import Interaction, context
from cogs.sheets import Name, clicked
from cogs.western.games import start_command
from cogs.western.gunfighter import KIND, sheet_of
from referee.campaigns.characters import Character
from referee.ledger import Ledger, amending, reading
from rules.core.dice import Dice
from rules.core.errors import Ambiguous
from rules.core.own_dice import OwnDice, own_dice
from rules.western import career
from rules.western.doctorin import Healer, treat
from rules.western.stampede import spook_check
from rules.western.wounds import Severity, Wound
from views.card import Card
from views.markup import small
from views.western import words
from views.western.table_aids import AIDS, aid_card, check_card, doctorin_card

_Wounds: TypeAlias = Range[int, 0, 20]


@suggesting
async def _suggest_patients(interaction: Interaction, typed: str) -> Offers:
    async with reading(*context(interaction)) as ledger:
        everyone = await ledger.everyone(KIND)
    everyone.sort(key=lambda character: character.user_id != interaction.user.id)
    sheets = [sheet_of(character) for character in everyone if typed.casefold() in character.sheet.name.casefold()]
    return [(f"{sheet.name}: {words.wounds(sheet.wounds)}", sheet.name) for sheet in sheets]


async def _treat(ledger: Ledger, character: Character, healer: Healer, dice: Dice) -> Card:
    """Treat a gunfighter, which only his own player or a GM may ask for."""
    is_own = character.user_id == ledger.caller.user_id
    if not is_own:
        await ledger.require_gm()
    await ledger.require_idle(character)
    treated, deed = career.doctor(sheet_of(character), healer, dice)
    deed.own_dice = isinstance(dice, OwnDice)
    character.deeds.append(deed)
    if not is_own:
        before, after = words.wounds(treated.before), character.sheet.fate or words.wounds(treated.after)
        ledger.audit(f"Had the {healer} treat {character.sheet.name}", before=before, after=after)
    card = doctorin_card(treated, in_game=False)
    whose_dice = f"{finish_rolling(ledger.referee, dice)} " if deed.own_dice else ""
    return Card(card.lines, footer=[small(f"{whose_dice}The sheet is up to date.")])


class Stampede(commands.GroupCog, name="stampede", description="Stampedes and cattle drives in the Old West"):
    start = start_command("start", "stampede", "A gunfight beside a pen of nervous cattle")
    drive = start_command("drive", "drive", "Drive a herd across the range, or rustle it")

    @slash.command(description="At a real table: does the gunfire start a stampede?")
    @describe(
        distance="Inches from the gunfire to the nearest animal",
        animals="How many there are. Leave it out for a herd",
        team="Whether they are the team of a wagon or coach",
        dynamite="Whether it was dynamite",
    )
    async def check(
        self,
        interaction: Interaction,
        distance: Range[float, 0.0, 1000.0],
        animals: Range[int, 1, 10_000] | None = None,
        team: bool = False,
        dynamite: bool = False,
        dice: Faces | None = None,
    ) -> None:
        roll = partial(spook_check, "the herd", distance, animals=animals, team=team, dynamite=dynamite)
        await roll_aid(interaction, dice, lambda rolling: check_card(roll(rolling)))

    @slash.command(description="At a real table: which way does the herd run?")
    async def direction(self, interaction: Interaction, dice: Faces | None = None) -> None:
        await roll_aid(interaction, dice, partial(aid_card, "direction"))

    @slash.command(description="At a real table: run, dodge, trample, ride out, turn or stop")
    @describe(what="The roll to make")
    @choices(what=[Choice(name=aid.name, value=key) for key, aid in AIDS.items()])
    async def roll(self, interaction: Interaction, what: str, dice: Faces | None = None) -> None:
        await roll_aid(interaction, dice, partial(aid_card, what))

    @action("stampede.roll")
    async def roll_next(self, interaction: Interaction, what: str) -> None:
        """Make the next roll. Nothing is stored, so anyone at the table may ask for it."""
        await roll_aid(interaction, None, partial(aid_card, what))

    @action("stampede.roll-from")
    async def roll_picked(self, interaction: Interaction, _menu: int, what: str) -> None:
        await self.roll_next(interaction, what)


class Doctorin(commands.Cog):
    @slash.command(description="Have the doctor or the dentist treat a gunfighter, or wounds that you type in")
    @describe(
        healer="The doctor heals more, and kills one patient in six",
        patient="A gunfighter of this campaign, whose sheet is changed",
        serious="Or, for anyone else: how many serious wounds",
        light="How many light (flesh) wounds",
        grazes="How many grazes",
    )
    @autocomplete(patient=_suggest_patients)
    async def doctorin(
        self,
        interaction: Interaction,
        healer: Healer,
        patient: Name | None = None,
        serious: _Wounds | None = None,
        light: _Wounds | None = None,
        grazes: _Wounds | None = None,
        dice: Faces | None = None,
    ) -> None:
        counts = {Severity.SERIOUS: serious, Severity.FLESH: light, Severity.GRAZE: grazes}
        if patient is None:
            wounds = [Wound(severity) for severity, number in counts.items() for _ in range(number or 0)]
            await roll_aid(
                interaction, dice, lambda rolling: doctorin_card(treat("The patient", healer, wounds, rolling))
            )
            return
        if any(number is not None for number in counts.values()):
            raise Ambiguous("Give a patient or his wounds, not both. A gunfighter's wounds are on his sheet.")
        async with amending(*context(interaction)) as ledger:
            rolling = ledger.dice if dice is None else own_dice(dice)
            card = await _treat(ledger, await ledger.named(KIND, patient), healer, rolling)
        await replies.send(interaction, card)

    @action("gunfighter.treat")
    async def treat_own_gunfighter(self, interaction: Interaction, character_id: int, revision: int, who: str) -> None:
        async with amending(*context(interaction)) as ledger:
            character = await clicked(ledger, KIND, character_id, revision)
            card = await _treat(ledger, character, "dentist" if who == "dentist" else "doctor", ledger.dice)
        await replies.edit(interaction, Card([small("The result is in the channel.")]))
        await replies.send(interaction, card)
