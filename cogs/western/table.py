"""Stampedes and doctorin' at a real table, one roll at a time."""

from functools import partial
from typing import TypeAlias

from discord import app_commands

from cogs import replies, slash
from cogs.actions import action
from cogs.aids import DICE_HELP, Faces, roll_aid
from cogs.replies import Interaction
from cogs.sheets import Name, clicked
from cogs.western.games import stampede
from cogs.western.gunfighter import KIND, sheet_of
from referee.characters import Character
from referee.ledger import Ledger, amending, reading
from rules.core.dice import Dice, TypedDice, typed
from rules.core.errors import Ambiguous
from rules.western import career
from rules.western.doctorin import Healer, treat
from rules.western.stampede import spook_check
from rules.western.wounds import Severity, Wound
from views.card import Card
from views.markup import small
from views.western import words
from views.western.table_aids import AIDS, aid_card, check_card, doctorin_card

_Wounds: TypeAlias = app_commands.Range[int, 0, 20]


@stampede.command(description="At a real table: does the gunfire start a stampede?")
@app_commands.describe(
    distance="Inches from the gunfire to the nearest animal",
    animals="How many there are. Leave it out for a herd",
    team="Whether they are the team of a wagon or coach",
    dynamite="Whether it was dynamite",
    dice=DICE_HELP,
)
async def check(
    interaction: Interaction,
    distance: app_commands.Range[float, 0.0, 1000.0],
    animals: app_commands.Range[int, 1, 10_000] | None = None,
    team: bool = False,
    dynamite: bool = False,
    dice: Faces | None = None,
) -> None:
    roll = partial(spook_check, "the herd", distance, animals=animals, team=team, dynamite=dynamite)
    await roll_aid(interaction, dice, lambda rolling: check_card(roll(rolling)))


@stampede.command(description="At a real table: which way does the herd run?")
@app_commands.describe(dice=DICE_HELP)
async def direction(interaction: Interaction, dice: Faces | None = None) -> None:
    await roll_aid(interaction, dice, partial(aid_card, "direction"))


@stampede.command(description="At a real table: run, dodge, trample, ride out, turn or stop")
@app_commands.describe(what="The roll to make", dice=DICE_HELP)
@app_commands.choices(what=[app_commands.Choice(name=aid.name, value=key) for key, aid in AIDS.items()])
async def roll(interaction: Interaction, what: str, dice: Faces | None = None) -> None:
    await roll_aid(interaction, dice, partial(aid_card, what))


@action("stampede.roll")
async def _roll_next(interaction: Interaction, what: str) -> None:
    """Nothing is stored, so anyone at the table may roll."""
    await roll_aid(interaction, None, partial(aid_card, what))


@action("stampede.roll-from")
async def _roll_picked(interaction: Interaction, _menu: int, what: str) -> None:
    await _roll_next(interaction, what)


@slash.command(description="Have the doctor or the dentist treat a gunfighter, or wounds that you type in")
@app_commands.describe(
    healer="The doctor heals more, and kills one patient in six",
    patient="A gunfighter of this campaign, whose sheet is changed",
    serious="Or, for anyone else: how many serious wounds",
    light="How many light (flesh) wounds",
    grazes="How many grazes",
    dice=DICE_HELP,
)
async def doctorin(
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
        await roll_aid(interaction, dice, lambda rolling: doctorin_card(treat("The patient", healer, wounds, rolling)))
        return
    if any(number is not None for number in counts.values()):
        raise Ambiguous("Give a patient or his wounds, not both. A gunfighter's wounds are on his sheet.")
    async with amending(interaction.client.referee, replies.caller(interaction)) as ledger:
        card = await _treat(
            ledger, await ledger.named(KIND, patient), healer, ledger.dice if dice is None else typed(dice)
        )
    await replies.send(interaction, card)


@doctorin.autocomplete("patient")
async def _patients(interaction: Interaction, typing: str) -> list[app_commands.Choice[str]]:
    async with reading(interaction.client.referee, replies.caller(interaction)) as ledger:
        everyone = await ledger.everyone(KIND)
    everyone.sort(key=lambda character: character.user_id != interaction.user.id)
    sheets = [sheet_of(character) for character in everyone if typing.casefold() in character.sheet.name.casefold()]
    return [
        app_commands.Choice(name=f"{sheet.name}: {words.wounds(sheet.wounds)}"[:100], value=sheet.name)
        for sheet in sheets[:25]
    ]


@action("gunfighter.treat")
async def _risk_it(interaction: Interaction, character_id: int, revision: int, who: str) -> None:
    async with amending(interaction.client.referee, replies.caller(interaction)) as ledger:
        character = await clicked(ledger, KIND, character_id, revision)
        card = await _treat(ledger, character, "dentist" if who == "dentist" else "doctor", ledger.dice)
    await replies.edit(interaction, Card([small("The result is in the channel.")]))
    await replies.send(interaction, card)


async def _treat(ledger: Ledger, character: Character, healer: Healer, dice: Dice) -> Card:
    """Only his own player or a GM may put a gunfighter under the knife."""
    is_own = character.user_id == ledger.caller.user_id
    if not is_own:
        await ledger.require_gm()
    await ledger.require_idle(character)
    treated, deed = career.doctor(sheet_of(character), healer, dice)
    if isinstance(dice, TypedDice):
        dice.finish()
        deed.own_dice = True
    character.deeds.append(deed)
    if not is_own:
        before, after = words.wounds(treated.before), character.sheet.fate or words.wounds(treated.after)
        ledger.audit(f"Had the {healer} treat {character.sheet.name}", before=before, after=after)
    card = doctorin_card(treated)
    return Card(card.lines, footer=[small(f"{'With your own dice. ' * deed.own_dice}The sheet is up to date.")])
