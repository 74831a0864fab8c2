"""Any table of the rulebook, rolled or worked out from its id alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple

from rules.core.dice import Dice, TypedDice
from rules.core.errors import Unreadable
from rules.core.notation import Expression, parse, pools
from rules.core.odds import odds_of
from rules.core.rolling import Rolled, roll
from rules.core.rulebook import Rulebook, printed_rules, printed_tables, rule_of, tables_of
from rules.core.tables import LARGEST_POOL, nearest, row_keys

_MOST_TOGETHER = 3


class Ask(NamedTuple):
    """`value` is the number to pass against, or the size of a pool. A `modifier` goes on it, else on the roll."""

    value: int | None = None
    modifier: int = 0


class TableRoll(NamedTuple):
    table: str
    rolled: Rolled
    key: str
    row: Any
    ask: Ask


class Chain(NamedTuple):
    """A table with a row that rolls again, followed to its end by the game's own code, under the rulebook in force."""

    roll: Callable[[Dice], str]
    chances: Callable[[], dict[str, Fraction]]


def chain_of(table_id: str, ask: Ask) -> Chain | None:
    """Return the chain that a game lists under `CHAINED` for a table. A roll with a modifier has none."""
    found = getattr(import_module(f"rules.{table_id.split('.')[0]}"), "CHAINED", {}).get(table_id)
    return Chain(*found) if found and not ask.modifier else None


def is_one_roll(table_id: str, rulebook: Rulebook, ask: Ask, dice: Dice) -> bool:
    """Tell whether the player typed just the faces for one roll on this table."""
    return isinstance(dice, TypedDice) and len(dice.left) == dice_for(table_id, rulebook, ask)


def needs_value(table_id: str) -> bool:
    dice = printed_tables()[table_id].roll
    return dice == "successes" or dice.startswith("pass ")


def _success_on(rulebook: Rulebook) -> int:
    """Return the highest face that is a success in a pool."""
    return int(rulebook.values.get("reaction.dice", {}).get("success", 3))


def tables_named(id: str) -> list[str]:
    """List the tables that an id names. A rule's id names all of its tables."""
    return tables_of(id) if id == rule_of(id) else [id]


def tables_meant(id: str) -> list[str]:
    """List the tables whose odds are shown for an id: all of a few, but of many only the rule's own, if it has one."""
    return _few(id, tables_named(id))


def _few(id: str, tables: list[str]) -> list[str]:
    return tables if len(tables) <= _MOST_TOGETHER else [table_id for table_id in tables if table_id == id]


def tables_rolled(id: str, *, is_typed: bool = False) -> list[str]:
    """List the tables that a roll for an id begins with. If there are none, the player must pick one.

    Dice that are already rolled are read across a rule's columns, however many it has.
    """
    if id != rule_of(id):
        return [id]
    rule = printed_rules()[id]
    later = {onward for table_id in tables_of(id) for onward in printed_tables()[table_id].then.values()}
    later |= {f"{id}.{name}" for name in rule.apart}
    tables = [table_id for table_id in tables_of(id) if table_id not in later]
    return tables if rule.columns and is_typed else _few(id, tables)


def has_run_out(dice: Dice) -> bool:
    return isinstance(dice, TypedDice) and not dice.left


def _table_dice(table_id: str, rulebook: Rulebook, ask: Ask) -> Expression:
    table = printed_tables()[table_id]
    if not needs_value(table_id):
        return parse(f"{table.roll}{ask.modifier:+}" if ask.modifier else table.roll)
    if ask.value is None:
        raise Unreadable(value_needed(table_id))
    value = ask.value + ask.modifier
    if table.pool:
        return parse(f"{rulebook.values[rule_of(table_id)][table.pool]}d6 vs {value}")
    if table.roll != "successes":
        return parse(f"{table.roll.removeprefix('pass ')} vs {value}")
    if not 0 <= value <= LARGEST_POOL:
        raise Unreadable(f"{table_id} rolls from 0 to {LARGEST_POOL} dice, and that makes {value}.")
    return parse(f"{value}d6 vs {_success_on(rulebook)}")


def value_needed(table_id: str) -> str:
    table = printed_tables()[table_id]
    what = "how many dice to roll" if table.roll == "successes" else "the number to roll against"
    return f"{table_id} needs a value: {what}{f' ({table.against})' if table.against else ''}."


def _key(table_id: str, rulebook: Rulebook, total: int) -> str:
    keys = row_keys(table_id, rulebook.rows[table_id])
    return keys[nearest(total, keys)]


def _read(table_id: str, rulebook: Rulebook, ask: Ask, rolled: Rolled) -> TableRoll:
    key = _key(table_id, rulebook, rolled.total)
    return TableRoll(table_id, rolled, key, rulebook.rows[table_id][key], ask)


def leads_to(table_id: str, row: Any) -> str | None:
    """Return the table or rule that a row sends the player on to.

    It goes by the result, so it holds under house rules.
    """
    return printed_tables()[table_id].then.get(str(row.get("result") if isinstance(row, dict) else row))


def rolls_on_to(table_id: str, row: Any) -> str | None:
    """Return the table that a row leads to, if it can be rolled without asking for another value."""
    onward = leads_to(table_id, row) or ""
    if onward not in printed_tables():
        return None
    is_same_number = printed_tables()[onward].against == printed_tables()[table_id].against
    return onward if is_same_number or not needs_value(onward) else None


def _roll(table_id: str, rulebook: Rulebook, ask: Ask, dice: Dice) -> TableRoll:
    return _read(table_id, rulebook, ask, roll(_table_dice(table_id, rulebook, ask), dice))


def table_due(id: str, rolls: Sequence[TableRoll]) -> str | None:
    """Return the table to roll next for an id: one that a row leads to, or else the rule's next in turn."""
    onward = [rolls_on_to(rolled.table, rolled.row) for rolled in rolls]
    done = {rolled.table for rolled in rolls}
    return next((table_id for table_id in (*onward, *tables_rolled(id)) if table_id and table_id not in done), None)


def dice_for(table_id: str, rulebook: Rulebook, ask: Ask) -> int:
    return sum(pool.dice for pool in pools(_table_dice(table_id, rulebook, ask).root))


def roll_tables(id: str, rulebook: Rulebook, ask: Ask, dice: Dice) -> list[TableRoll]:
    """Roll a table, or a rule's tables, and those that their rows lead to, as far as typed dice go.

    Only columns share a roll. A modifier is for the first roll alone.
    """
    first, *others = tables_rolled(id, is_typed=True)
    rolls = [_roll(first, rulebook, ask, dice)]
    if printed_rules()[rule_of(id)].columns:
        rolls += [_read(other, rulebook, ask, rolls[0].rolled) for other in others]
    while (due := table_due(id, rolls)) and not has_run_out(dice):
        dice.explain(f"{printed_tables()[due].title or printed_rules()[rule_of(due)].title} is rolled next.")
        rolls.append(_roll(due, rulebook, Ask(ask.value), dice))
    return rolls


def last_rows(table_id: str, rulebook: Rulebook, ask: Ask) -> Iterator[tuple[Any, Fraction]]:
    """Yield each row that a roll can end on, once it has been followed into other tables, with its chance."""
    for key, chance in row_chances(table_id, rulebook, ask).items():
        row = rulebook.rows[table_id][key]
        if onward := rolls_on_to(table_id, row):
            yield from ((last, chance * more) for last, more in last_rows(onward, rulebook, Ask(ask.value)))
        else:
            yield row, chance


def row_chances(table_id: str, rulebook: Rulebook, ask: Ask) -> dict[str, Fraction]:
    """Return the chance of each row, in the table's order."""
    odds, ways = odds_of(_table_dice(table_id, rulebook, ask).root), Counter[str]()
    for total, found in odds.ways.items():
        ways[_key(table_id, rulebook, total)] += found
    return {key: Fraction(ways[key], odds.all_ways) for key in rulebook.rows[table_id]}
