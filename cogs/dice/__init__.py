"""`/roll` and `/table` roll any dice or table, and `/odds` gives their exact chances."""

import re
from dataclasses import replace
from typing import TypeAlias

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.aids import Faces, finish_rolling, roll_aid
from cogs.autocomplete import Offers, suggesting
from cogs.replies import Interaction
from cogs.rules import Words, campaign_rulebook, signed_by, still_known, suggestions
from referee.slices import in_thread, off_loop
from rules.core.dice import Dice
from rules.core.errors import Unreadable
from rules.core.marked_dice import MarkedDie
from rules.core.odds import odds_of
from rules.core.own_dice import OwnDice, faces_in
from rules.core.roll_lines import read_line, roll_line
from rules.core.rule_search import table_meant
from rules.core.rulebook import current_rulebook, printed_tables, rule_of
from rules.core.table_rolls import Ask, needs_value, tables_meant, tables_named, tables_rolled
from views.card import Card
from views.dice.rolls import other_readings, reading_of, roll_card
from views.markup import small
from views.rules import odds, tables

# Longer than the notation allows, so that the bot can say what the limit is.
_Written: TypeAlias = Range[str, 1, 1000]
_Modifier: TypeAlias = Range[int, -1000, 1000]

_MOST_CHARTED = 4
_MARKED_DICE = re.compile(r"(?:[\d\s#;,+]|scatter|artillery|dic?e|and)+", re.IGNORECASE)
_LOOKS_LIKE_DICE = re.compile(r"(?:^|[\W\d½])d *[\d%]|\d *d\b|^[\W\d]*$", re.IGNORECASE)
_MODIFIER_HELP = "Added to the roll or, if the table takes a value, to that"


@suggesting
async def _suggest_tables(interaction: Interaction, typed: str) -> Offers:
    if typed.strip() and _LOOKS_LIKE_DICE.search(typed):
        return []
    return suggestions(typed, dict.fromkeys(id for table in printed_tables() for id in (rule_of(table), table)))


def _ask(value: str, modifier: int) -> Ask:
    return Ask(int(value) if value else None, modifier)


async def _roll_expression(interaction: Interaction, written: str, faces: str | None, private: bool) -> None:
    def work(dice: Dice) -> Card:
        card = roll_card(roll_line(line, dice), line)
        buttons = other_readings(line, "roll.reread", private, [face for roll in dice.rolls for face in roll.faces])
        return signed_by(interaction, replace(card, buttons=buttons))

    line = read_line(written)
    await roll_aid(interaction, faces, work, private=private, strict=True)


async def _reread(interaction: Interaction, written: str, faces: list[int], private: bool) -> None:
    """Read a roll's dice in another way, so that asking for it is no second chance."""
    line, referee = read_line(written), interaction.client.referee
    dice = OwnDice(faces, rest=(bots := referee.dice()))
    card = roll_card(roll_line(line, dice), line)
    notes = [f"The same dice, and {dice.rolled_for_him} more." if dice.rolled_for_him else "The same dice."]
    notes += filter(None, [finish_rolling(referee, bots) if dice.rolled_for_him else ""])
    await replies.send(interaction, signed_by(interaction, replace(card, footer=[*map(small, notes)])), private=private)


async def _roll_table(interaction: Interaction, id: str, ask: Ask, faces: str | None, private: bool) -> None:
    def work(dice: Dice) -> Card:
        return signed_by(interaction, tables.roll_card(purpose, id, current_rulebook(), ask, dice))

    purpose, meant = tables.rolling(private), tables_rolled(id, is_typed=faces is not None)
    if faces is not None and not tables_named(id):
        raise Unreadable(f"{id} has no table, so your dice were not used. /rules explains it, and /roll adds dice up.")
    if not (meant or tables.rule_roll(id)):
        rulebook = await campaign_rulebook(interaction)
        await replies.aside(interaction, tables.choice_card(purpose, id, rulebook, ask, faces_in(faces or "")))
    elif meant and faces is None and ask.value is None and needs_value(meant[0]):
        await replies.aside(interaction, tables.value_card(purpose, id, meant[0], ask.modifier))
    else:
        await roll_aid(interaction, faces, work, private=private)


async def _dice_odds(written: str, target: int | None = None, modifier: int = 0) -> Card:
    line = read_line(written)
    if len(rolls := list(dict.fromkeys(line.rolls))) > _MOST_CHARTED:
        raise Unreadable(f"/odds takes up to {_MOST_CHARTED} different rolls at once.")
    rolls = [one if isinstance(one, MarkedDie) else one.plus(modifier) for one in rolls]
    found = await in_thread(lambda: [one if isinstance(one, MarkedDie) else (one, odds_of(one.root)) for one in rolls])
    card = await off_loop(lambda: odds.line_card(found, target))
    remarks = ["These are the odds of each roll by itself."] if len(line.rolls) > 1 else reading_of(line)
    heading, *rest = card.lines
    return replace(card, lines=[heading, *remarks, *rest], buttons=other_readings(line, "odds.dice", private=True))


async def _table_odds(interaction: Interaction, id: str, ask: Ask) -> Card:
    rulebook = await campaign_rulebook(interaction)
    if not (meant := tables_meant(still_known(id))):
        return tables.choice_card(tables.ODDS, id, rulebook, ask)
    return await off_loop(lambda: odds.tables_card(id, meant, rulebook, ask))


class DiceRolls(commands.Cog):
    @slash.command(name="roll", description="Roll dice, such as 2d6+1, 10d6 4+, 2d6 vs 4, 4d6kh3, 3#2d6 or scatter")
    @describe(expression="The dice, then any words about them. Put ; between several rolls")
    async def roll_dice(
        self, interaction: Interaction, expression: _Written, private: bool = False, dice: Faces | None = None
    ) -> None:
        await _roll_expression(interaction, expression, dice, private)

    @action("roll.dice")
    async def dice_picked(self, interaction: Interaction, private: int, written: str) -> None:
        await _roll_expression(interaction, written, None, bool(private))

    @action("roll.reread")
    async def reading_picked(self, interaction: Interaction, private: int, written: str, faces: str) -> None:
        if faces:
            await _reread(interaction, written, [int(face) for face in faces.split(".")], bool(private))
        else:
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

    @action("roll.typed")
    async def table_picked_for_dice(
        self, interaction: Interaction, private: int, value: str, modifier: int, faces: str, table_id: str
    ) -> None:
        typed = faces.replace(".", " ")
        await _roll_table(interaction, still_known(table_id), _ask(value, modifier), typed, bool(private))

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
        if _LOOKS_LIKE_DICE.search(expression.partition(" · ")[0]) or _MARKED_DICE.fullmatch(expression):
            card = await _dice_odds(expression, value, modifier)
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
        await replies.aside(interaction, await _dice_odds(written))
