"""`/roll` and `/table` roll any dice or table, and `/odds` gives their exact chances."""

import re
from typing import TypeAlias

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.aids import Faces, roll_aid
from cogs.autocomplete import Offers, suggesting
from cogs.replies import Interaction
from cogs.rules import Words, campaign_rulebook, signed_by, still_known, suggestions
from referee.slices import in_thread, off_loop
from rules.core.dice import Dice
from rules.core.errors import Unreadable
from rules.core.notation import Expression, parse
from rules.core.odds import odds_of
from rules.core.rolling import roll
from rules.core.rule_search import table_meant
from rules.core.rulebook import current_rulebook, printed_tables, rule_of
from rules.core.table_rolls import Ask, needs_value, tables_meant, tables_named
from views.card import Card
from views.dice.rolls import roll_card
from views.rules import odds, tables

# Longer than the notation allows, so that the bot can say what the limit is.
_Written: TypeAlias = Range[str, 1, 1000]
_Modifier: TypeAlias = Range[int, -1000, 1000]

_LOOKS_LIKE_DICE = re.compile(r"(?:^|[\W\d])d *[\d%]|\d *d\b|^[\W\d]*$", re.IGNORECASE)
_MODIFIER_HELP = "Added to the roll or, if the table takes a value, to that"


@suggesting
async def _suggest_tables(interaction: Interaction, typed: str) -> Offers:
    if typed.strip() and _LOOKS_LIKE_DICE.search(typed):
        return []
    return suggestions(typed, dict.fromkeys(id for table in printed_tables() for id in (rule_of(table), table)))


def _ask(value: str, modifier: int) -> Ask:
    return Ask(int(value) if value else None, modifier)


async def _roll_expression(interaction: Interaction, written: str, faces: str | None, private: bool) -> None:
    expression = parse(written)
    await roll_aid(
        interaction,
        faces,
        lambda dice: signed_by(interaction, roll_card(roll(expression, dice))),
        private=private,
        strict=True,
    )


async def _roll_table(interaction: Interaction, id: str, ask: Ask, faces: str | None, private: bool) -> None:
    def work(dice: Dice) -> Card:
        return signed_by(interaction, tables.roll_card(purpose, id, current_rulebook(), ask, dice))

    purpose, meant = tables.rolling(private), tables_meant(id)
    if faces is not None and not tables_named(id):
        raise Unreadable(f"{id} has no table, so your dice were not used. /rules explains it, and /roll adds dice up.")
    if faces is None and not meant:
        await replies.aside(interaction, tables.choice_card(purpose, id, await campaign_rulebook(interaction), ask))
    elif faces is None and ask.value is None and needs_value(meant[0]):
        await replies.aside(interaction, tables.value_card(purpose, id, meant[0], ask.modifier))
    else:
        await roll_aid(interaction, faces, work, private=private)


async def _dice_odds(expression: Expression, target: int | None) -> Card:
    found = await in_thread(lambda: odds_of(expression.root))
    return await off_loop(lambda: odds.expression_card(expression, found, target))


async def _table_odds(interaction: Interaction, id: str, ask: Ask) -> Card:
    rulebook = await campaign_rulebook(interaction)
    if not (meant := tables_meant(still_known(id))):
        return tables.choice_card(tables.ODDS, id, rulebook, ask)
    return await off_loop(lambda: odds.tables_card(id, meant, rulebook, ask))


class DiceRolls(commands.Cog):
    @slash.command(name="roll", description="Roll dice, such as 2d6+1, ½d6, d66, 2d6 vs 4 or 4d6kh3")
    @describe(expression="The dice, with any note after a #")
    async def roll_dice(
        self, interaction: Interaction, expression: _Written, private: bool = False, dice: Faces | None = None
    ) -> None:
        await _roll_expression(interaction, expression, dice, private)

    @action("roll.dice")
    async def dice_picked(self, interaction: Interaction, private: int, written: str) -> None:
        await _roll_expression(interaction, written, None, bool(private))

    @slash.command(name="table", description="Roll on any table of any game")
    @describe(
        name="The table, or its rule",
        value="The number rolled against, such as Rep, or the dice in a pool",
        modifier=_MODIFIER_HELP,
    )
    @autocomplete(name=_suggest_tables)
    async def roll_table(
        self,
        interaction: Interaction,
        name: Words,
        value: Range[int, 0, 1000] | None = None,
        modifier: _Modifier = 0,
        dice: Faces | None = None,
        private: bool = False,
    ) -> None:
        await _roll_table(interaction, table_meant(name), Ask(value, modifier), dice, private)

    @action("roll.table")
    async def table_picked(
        self, interaction: Interaction, private: int, value: str, modifier: int, table_id: str
    ) -> None:
        await _roll_table(interaction, still_known(table_id), _ask(value, modifier), None, bool(private))

    @action("roll.value")
    async def value_picked(self, interaction: Interaction, private: int, id: str, modifier: int, value: int) -> None:
        await _roll_table(interaction, still_known(id), Ask(value, modifier), None, bool(private))

    @slash.command(name="odds", description="Exact chances for any dice or any table, with a chart")
    @describe(
        expression="Dice, such as 2d6+1 or 5d6<=3, or the name of a table",
        value="For a table, the number rolled against. For dice, a total to reach",
        modifier=_MODIFIER_HELP,
    )
    @autocomplete(expression=_suggest_tables)
    async def show_odds(
        self,
        interaction: Interaction,
        expression: _Written,
        value: int | None = None,
        modifier: _Modifier = 0,
        private: bool = False,
    ) -> None:
        if _LOOKS_LIKE_DICE.search(expression.partition(" · ")[0]):
            card = await _dice_odds(parse(expression).plus(modifier), value)
        else:
            card = await _table_odds(interaction, table_meant(expression), Ask(value, modifier))
        await replies.send(interaction, card, private=private or card.picture is None)

    @action("odds.rule")
    async def rule_odds(self, interaction: Interaction, rule_id: str) -> None:
        await replies.send(interaction, await _table_odds(interaction, rule_id, Ask()), private=True)

    @action("odds.table")
    async def odds_table_picked(
        self, interaction: Interaction, private: int, value: str, modifier: int, table_id: str
    ) -> None:
        await replies.aside(interaction, await _table_odds(interaction, table_id, _ask(value, modifier)))

    @action("odds.value")
    async def odds_value_picked(
        self, interaction: Interaction, private: int, id: str, modifier: int, value: int
    ) -> None:
        await replies.aside(interaction, await _table_odds(interaction, id, Ask(value, modifier)))

    @action("odds.dice")
    async def odds_dice_picked(self, interaction: Interaction, private: int, written: str) -> None:
        await replies.aside(interaction, await _dice_odds(parse(written), None))
