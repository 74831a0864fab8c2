"""Rolls on the rulebook's tables, and the controls that lead to them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from rules.core.dice import Dice
from rules.core.house_rules import flattened, rule_changes
from rules.core.rulebook import Rulebook, printed_rules, printed_tables, rule_of, standard_rulebook, tables_of
from rules.core.schemas import AMOUNT_PATTERN
from rules.core.table_rolls import (
    Ask,
    TableRoll,
    chain_of,
    dice_for,
    is_one_roll,
    leads_to,
    needs_value,
    roll_tables,
    rolls_on_to,
    table_due,
    value_needed,
)
from views.card import Button, Card, Item, Menu
from views.dice.rolls import working
from views.markup import small
from views.render import MOST_ITEMS
from views.rules.rule_words import (
    CHANGED,
    changed_rows,
    dice_words,
    grade_note,
    name_words,
    result_words,
    row_details,
    table_name,
    title_of,
    value_lines,
)
from views.text import capital, count, faces, signed

_VALUES_OFFERED = range(13)
_MOST_FACES_KEPT = 8
WHOLE_ROLL_COMMANDS = {
    "gangsters.robbery-table": "robbery table",
    "gangsters.trial": "gangster trial",
    "platoon.artillery": "platoon scatter",
    "platoon.barrage": "platoon shell",
    "platoon.small-arms": "platoon fire",
    "platoon.vehicles": "platoon gun",
    "reaction.damage": "reaction damage",
    "riot.mob-rep": "riot rep",
    "western.dynamite": "gunfight dynamite",
    "western.fumble": "gunfight shoot",
    "western.on-foot": "stampede roll",
}
"""For a rule that has more to it than its tables, the command that makes the whole roll."""


class Purpose(NamedTuple):
    """What a picked table or amount is for: the actions that take them, and whether a roll is for the asker alone."""

    verb: str
    action: str
    private: bool = False


ODDS = Purpose("Odds of", "odds")


def rolling(private: bool = False) -> Purpose:
    return Purpose("Roll", "roll", private)


def ask_words(table_id: str, ask: Ask) -> str:
    """Word a roll's value and modifier, as in `Rep 4 +1`. A table that takes no value shows only the modifier."""
    table = printed_tables()[table_id]
    name = "a pool of" if table.roll == "successes" else table.against or "against"
    value = f"{name} {ask.value}" if needs_value(table_id) else ""
    return f"{value} {signed(ask.modifier) if ask.modifier else ''}".strip()


def table_menus(what: str, purpose: Purpose, table_ids: Iterable[str], ask: Ask) -> list[Menu]:
    items = [Item(table_id, table_name(table_id), dice_words(table_id)) for table_id in table_ids]
    args = (int(purpose.private), "" if ask.value is None else ask.value, ask.modifier)
    return [Menu(f"{purpose.verb} {what}…", f"{purpose.action}.table", args, items[:MOST_ITEMS])] if items else []


def amount_menus(what: str, purpose: Purpose, values: Mapping[str, Any]) -> list[Menu]:
    """Offer the dice among some values in a drop-down, each with its name as a note."""
    amounts = {
        capital(name_words(key)): value
        for key, value in flattened(values).items()
        if isinstance(value, str) and "d" in value and re.match(AMOUNT_PATTERN, value)
    }
    items = [Item(f"{dice} # {name}"[:100], f"{name}: {dice}") for name, dice in amounts.items()][:MOST_ITEMS]
    return [Menu(f"{purpose.verb} {what}…", f"{purpose.action}.dice", (int(purpose.private),), items)] if items else []


def value_menu(purpose: Purpose, id: str, table_id: str, modifier: int) -> Menu:
    items = [Item(str(value), capital(ask_words(table_id, Ask(value)))) for value in _VALUES_OFFERED]
    placeholder = f"{capital(printed_tables()[table_id].against or 'value')}…"
    return Menu(placeholder, f"{purpose.action}.value", (int(purpose.private), id, modifier), items)


def value_card(purpose: Purpose, id: str, table_id: str, modifier: int) -> Card:
    lines = [value_needed(table_id), "Pick one, or give it to /table as its value."]
    return Card(lines, menus=[value_menu(purpose, id, table_id, modifier)])


def _footer(rule_id: str, rulebook: Rulebook) -> list[str]:
    command = WHOLE_ROLL_COMMANDS.get(rule_id)
    whole = [small(f"/{command} makes all of this rule’s rolls, with its modifiers.")] if command else []
    return [*whole, small(grade_note(rule_id, rulebook))]


def choice_card(purpose: Purpose, rule_id: str, rulebook: Rulebook, ask: Ask, typed: Sequence[int] = ()) -> Card:
    """Ask what to roll, for a rule that has no one roll. Any `typed` faces go to the table that is picked."""
    rule, values = printed_rules()[rule_id], rulebook.values.get(rule_id, {})
    menus = table_menus("a table", purpose, tables := tables_of(rule_id), ask)
    if typed:
        kept = ".".join(map(str, typed[:_MOST_FACES_KEPT]))
        menus = [menu._replace(action="roll.typed", args=(*menu.args, kept)) for menu in menus]
    if tables:
        how = f"Pick the one that your {faces(typed[:_MOST_FACES_KEPT])} was rolled for." if typed else "Pick one."
        lines = [f"{rule.title} has {count(len(tables), 'table')}, and no one roll. {how}"]
    else:
        lines = [f"{rule.title} has no table to roll on.", rule.text, *value_lines(values, rule.values)]
    return Card(
        lines,
        footer=_footer(rule_id, rulebook),
        buttons=[Button("Read the rule", "rules.page", (rule_id, 0))],
        menus=menus if typed else menus + amount_menus("its dice", purpose, values),
    )


def rule_roll(id: str) -> Callable[[Purpose, Ask, Dice], Card] | None:
    """Return what a game's views list under `RULE_ROLLS` for a rule whose first roll is on no table."""
    return getattr(import_module(f"views.{id.split('.')[0]}"), "RULE_ROLLS", {}).get(id)


def roll_card(purpose: Purpose, id: str, rulebook: Rulebook, ask: Ask, dice: Dice) -> Card:
    """Roll a table, or a rule's tables. The rulebook must be in force."""
    if whole := rule_roll(id):
        return replace(whole(purpose, ask, dice), footer=_footer(id, rulebook))
    chain = chain_of(id, ask)
    if chain is None or is_one_roll(id, rulebook, ask, dice):
        return _rows_card(purpose, id, roll_tables(id, rulebook, ask, dice), rulebook, ask)
    is_changed = bool(rule_changes(rule_of(id), standard_rulebook(), rulebook))
    result = capital(chain.roll(dice)) + (f" {CHANGED}" if is_changed else "")
    rolled = ", then ".join(f"{len(roll.faces)}d{roll.sides}: {faces(roll.faces)}" for roll in dice.rolls)
    return Card([result, f"{title_of(id)} · {rolled}"], footer=[small(grade_note(rule_of(id), rulebook))])


def _rows_card(purpose: Purpose, id: str, rolls: Sequence[TableRoll], rulebook: Rulebook, ask: Ask) -> Card:
    rule_id, due = rule_of(id), table_due(id, rolls)
    is_named = len(rolls) > 1 or (due is not None and id not in printed_tables())
    lines = [" · ".join(_result(rolled, rulebook, named=is_named) for rolled in rolls)]
    columns = [rolled for rolled in rolls[1:] if rolled.rolled is rolls[0].rolled]
    lines += _working(rolls[0], rule_id if columns else rolls[0].table)
    for rolled in rolls[1 + len(columns) :]:
        lines += _working(rolled, rolled.table)
    if due:
        number = dice_for(due, rulebook, Ask(ask.value or 0))
        lines.append(f"{count(number, 'more die is', 'more dice are')} due: {table_name(due)}.")
    if ask.value is not None and not any(needs_value(rolled.table) for rolled in rolls):
        lines.append(small("The value was not used, since this table is rolled against no number. Try modifier."))
    others = [table_id for table_id in tables_of(rule_id) if table_id not in {rolled.table for rolled in rolls}]
    onward = due or leads_to(rolls[-1].table, rolls[-1].row)
    within_rows = {
        f"{table_name(rolled.table)}.{key}" if rolls[1:] else key: part
        for rolled in rolls
        if isinstance(rolled.row, dict)
        for key, part in rolled.row.items()
    }
    return Card(
        lines,
        footer=_footer(rule_id, rulebook),
        buttons=[_onward_button(purpose, onward, rolls[-1], ask)] if onward else [],
        menus=table_menus("another of its tables", purpose, others, Ask(ask.value))
        + amount_menus("the row's dice", purpose, within_rows),
    )


def _onward_button(purpose: Purpose, id: str, last: TableRoll, ask: Ask) -> Button:
    if id not in printed_tables():
        return Button(f"Read: {title_of(id)}", "rules.page", (id, 0))
    is_same_number = needs_value(id) and rolls_on_to(last.table, last.row)
    args = (int(purpose.private), ask.value if is_same_number and ask.value is not None else "", 0, id)
    return Button(f"Roll on: {table_name(id)}", f"{purpose.action}.table", args, "primary")


def _result(rolled: TableRoll, rulebook: Rulebook, named: bool) -> str:
    words = result_words(rolled.row) + (f" {CHANGED}" if rolled.key in changed_rows(rolled.table, rulebook) else "")
    is_bare_number = isinstance(rolled.row, int | float)
    return f"{table_name(rolled.table).partition(':')[0]}: {words}" if named or is_bare_number else words


def _working(rolled: TableRoll, id: str) -> list[str]:
    ask = rolled.ask
    how = ", ".join(filter(None, [title_of(id), ask_words(rolled.table, ask)]))
    modified = f", makes {rolled.rolled.total}" if ask.modifier and not needs_value(rolled.table) else ""
    row = f" · row {rolled.key}" if id == rolled.table else ""
    return [
        f"{how} · {' '.join(working(rolled.rolled))}{modified}{row}",
        *filter(None, [capital(row_details(rolled.row))]),
    ]
