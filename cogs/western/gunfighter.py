"""`/gunfighter` looks after a gunfighter between games: his sheet, his weapons and his money."""

from typing import TypeAlias

import discord
from discord.app_commands import Choice, Range, choices, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.replies import Interaction, context
from cogs.sheets import Name, clicked, create_character, show_sheet
from referee.campaigns.characters import Character
from referee.ledger import amending, reading
from rules.core.errors import Illegal
from rules.core.rulebook import current_rulebook
from rules.western import career
from rules.western.arms import Weapon
from rules.western.career import MOST_MONEY, Gunfighter
from views.card import Card
from views.narration import narrate
from views.text import capital, money, one_line
from views.western import words
from views.western.gunfighter import store_card, surgery_card

KIND = "gunfighter"
_Dollars: TypeAlias = Range[int, 1, MOST_MONEY]
_WEAPONS = [Choice(name=capital(words.weapon(weapon)), value=weapon.value) for weapon in Weapon]


def sheet_of(character: Character) -> Gunfighter:
    assert isinstance(character.sheet, Gunfighter)
    return character.sheet


async def _trade(
    interaction: Interaction, buy: str | None, sell: str | None, control: tuple[int, int] | None = None
) -> Card:
    opening = amending if buy or sell else reading
    async with opening(*context(interaction)) as ledger:
        character = await (clicked(ledger, KIND, *control) if control else ledger.active(KIND))
        if sell:
            # What he carries is on the table until his game ends.
            await ledger.require_idle(character)
            character.deeds.append(career.sell(sheet_of(character), Weapon(sell)))
        if buy:
            character.deeds.append(career.buy(sheet_of(character), Weapon(buy)))
        news, rulebook = " ".join(map(narrate, character.deeds)), current_rulebook()
    with rulebook.in_force():
        return store_card(character, sheet_of(character), news)


def _purse(character: Character) -> str:
    return f"{character.sheet.name} now has {money(sheet_of(character).cash)}."


class Gunfighters(commands.GroupCog, name="gunfighter", description="Your gunfighter's career in the Old West"):
    @slash.command(description="Make a gunfighter, with a stake to spend at the store")
    @describe(name="Leave it out for a ready-made name")
    async def create(self, interaction: Interaction, name: Name | None = None) -> None:
        await create_character(interaction, KIND, name)

    @slash.command(description="Show a gunfighter's money, guns, wounds and renown")
    async def sheet(self, interaction: Interaction, player: discord.Member | None = None) -> None:
        await show_sheet(interaction, KIND, player)

    @slash.command(description="Buy and sell weapons. With no options, look round the store")
    @describe(buy="A weapon to buy", sell="A weapon to sell first")
    @choices(buy=_WEAPONS, sell=_WEAPONS)
    async def shop(self, interaction: Interaction, buy: str | None = None, sell: str | None = None) -> None:
        await replies.send(interaction, await _trade(interaction, buy, sell), private=not (buy or sell))

    @action("gunfighter.store")
    async def open_store(self, interaction: Interaction) -> None:
        await replies.aside(interaction, await _trade(interaction, None, None))

    @action("gunfighter.buy")
    async def buy(self, interaction: Interaction, character_id: int, revision: int, weapon: str) -> None:
        await replies.edit(interaction, await _trade(interaction, weapon, None, (character_id, revision)))

    @action("gunfighter.sell")
    async def sell(self, interaction: Interaction, character_id: int, revision: int, weapon: str) -> None:
        await replies.edit(interaction, await _trade(interaction, None, weapon, (character_id, revision)))

    @slash.command(description="Pool money: hand some of yours to another player's gunfighter")
    @describe(player="Who gets it", dollars="How much")
    async def pool(self, interaction: Interaction, player: discord.Member, dollars: _Dollars) -> None:
        if player.id == interaction.user.id:
            raise Illegal("That money is yours already. Name the player who should get it.")
        async with amending(*context(interaction)) as ledger:
            giver, taker = await ledger.active(KIND), await ledger.active(KIND, player.id)
            gave, got = career.pool_money(sheet_of(giver), sheet_of(taker), dollars)
            giver.deeds.append(gave)
            taker.deeds.append(got)
        heading = f"{giver.sheet.name} hands {money(dollars)} to {taker.sheet.name}"
        await replies.send(interaction, Card([heading, _purse(giver), _purse(taker)]))

    @slash.command(description="GM: pay a gunfighter a reward")
    @describe(player="Who gets it", dollars="How much", reason="What it is for")
    async def reward(
        self,
        interaction: Interaction,
        player: discord.Member,
        dollars: _Dollars,
        reason: Range[str, 1, 200] | None = None,
    ) -> None:
        why = one_line(reason or "")
        async with amending(*context(interaction)) as ledger:
            await ledger.require_gm()
            character = await ledger.active(KIND, player.id)
            before = sheet_of(character).cash
            character.deeds.append(career.reward(sheet_of(character), dollars, why))
            act = f"Paid {character.sheet.name} a reward"
            ledger.audit(act, before=money(before), after=money(before + dollars), why=why)
        heading = f"A reward of {money(dollars)} for {character.sheet.name}"
        await replies.send(interaction, Card([heading, *filter(None, [why]), _purse(character)]))

    @action("gunfighter.surgery")
    async def open_surgery(self, interaction: Interaction) -> None:
        async with reading(*context(interaction)) as ledger:
            character = await ledger.active(KIND)
            if not sheet_of(character).wounds:
                raise Illegal(f"{character.sheet.name} has no wounds to treat.")
            card = surgery_card(character, sheet_of(character))
        await replies.aside(interaction, card)
