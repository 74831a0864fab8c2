"""The commands that found, show, split, rename and retire a gang."""

from functools import partial
from typing import TypeAlias

import discord
from discord.app_commands import Choice, Range, autocomplete, choices, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, names_containing, suggesting
from cogs.gangwar.typed_gangs import KIND, gang_of
from cogs.replies import Interaction, context
from cogs.sheets import Name, clicked, create_character, show_sheet
from referee.campaigns.characters import Character
from referee.ledger import Ledger, amending, reading
from referee.names import clean_name, find_name
from rules.core.errors import Illegal
from rules.gangwar import trade
from rules.gangwar.founding import STYLES, leader_alone, ready_made
from rules.gangwar.gang import LONGEST_NAME, Gang, Member, choose_quick
from views.card import Button, Card
from views.gangwar.shop import split_card
from views.narration import narrate
from views.panel.asides import are_you_sure

FighterName: TypeAlias = Range[str, 1, LONGEST_NAME]
_BY_HAND = "by-hand"
_STYLES = [
    *(Choice(name=f"Ready-made: {style}", value=style) for style in STYLES),
    Choice(name="By hand: a leader, and credits to spend", value=_BY_HAND),
]


async def own_gang(ledger: Ledger) -> Character:
    character = await ledger.latest(KIND)
    if character is None or character.sheet.fate:
        raise Illegal("You have no gang in this campaign. /gang create makes one in a single step.")
    return character


def _member_named(sheet: Gang, typed: str) -> Member:
    name = find_name(typed, (member.name for member in sheet.fighters), "fighter")
    return next(member for member in sheet.fighters if member.name == name)


@suggesting
async def _suggest_fighters(interaction: Interaction, typed: str) -> Offers:
    async with reading(*context(interaction)) as ledger:
        character = await ledger.latest(KIND)
    names = [member.name for member in gang_of(character).fighters] if character else []
    return names_containing(typed, names)


class Founding:
    @slash.command(description="Found a gang: ready to fight, or to build by hand at the trading post")
    @describe(name="Leave it out for a ready-made name", style="Leave it out for any ready-made gang")
    @choices(style=_STYLES)
    async def create(self, interaction: Interaction, name: Name | None = None, style: str | None = None) -> None:
        build = leader_alone if style == _BY_HAND else partial(ready_made, style=style)
        await create_character(interaction, KIND, name, build)

    @slash.command(description="Show a gang's fighters, rating, credits and territory")
    async def sheet(self, interaction: Interaction, player: discord.Member | None = None) -> None:
        await show_sheet(interaction, KIND, player)

    @slash.command(description="See or change who is in your quick half and your slow half")
    @describe(quick="The fighters of the quick half, with commas between. Leave it out to pick from a list")
    async def split(self, interaction: Interaction, quick: Range[str, 1, 700] | None = None) -> None:
        async with (amending if quick else reading)(*context(interaction)) as ledger:
            character = await own_gang(ledger)
            if quick:
                names = [name for name in quick.replace(";", ",").split(",") if name.strip()]
                choose_quick(gang_of(character), [_member_named(gang_of(character), name).name for name in names])
            await ledger.store()
            card = split_card(character, gang_of(character))
        await replies.send(interaction, card, private=True)

    @action("gang.split")
    async def open_split(self, interaction: Interaction) -> None:
        async with reading(*context(interaction)) as ledger:
            character = await own_gang(ledger)
            card = split_card(character, gang_of(character))
        await replies.aside(interaction, card)

    @action("gang.quick")
    async def pick_quick_half(self, interaction: Interaction, character_id: int, revision: int, *picked: int) -> None:
        async with amending(*context(interaction)) as ledger:
            character = await clicked(ledger, KIND, character_id, revision)
            choose_quick(gang_of(character), [gang_of(character).fighters[index].name for index in picked])
            await ledger.store()
            card = split_card(character, gang_of(character))
        await replies.edit(interaction, card)

    @slash.command(description="Give one of your fighters another name")
    @describe(fighter="Who", name="The new name")
    @autocomplete(fighter=_suggest_fighters)
    async def rename(self, interaction: Interaction, fighter: FighterName, name: FighterName) -> None:
        async with amending(*context(interaction)) as ledger:
            await ledger.require_idle(character := await own_gang(ledger))
            deed = trade.rename(gang_of(character), _member_named(gang_of(character), fighter), clean_name(name))
            character.deeds.append(deed)
        await replies.send(interaction, Card([narrate(deed)]), private=True)

    @slash.command(description="Break up your gang for good, so that you can found another")
    async def retire(self, interaction: Interaction) -> None:
        async with reading(*context(interaction)) as ledger:
            await ledger.require_idle(character := await own_gang(ledger))
        yes = Button("Break it up", "gang.retire", (character.id, character.revision))
        card = are_you_sure(f"Break up {character.sheet.name}?", "Its history stays, and it never fights again.", yes)
        await replies.send(interaction, card, private=True)

    @action("gang.retire")
    async def confirm_retiring(self, interaction: Interaction, character_id: int, revision: int) -> None:
        async with amending(*context(interaction)) as ledger:
            await ledger.require_idle(character := await clicked(ledger, KIND, character_id, revision))
            character.sheet.fate = "retired"
            character.deeds.append(trade.Traded(deal="retired"))
        await replies.edit(interaction, Card([f"{character.sheet.name} is no more.", "/gang create founds another."]))
