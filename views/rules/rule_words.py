"""The rulebook's grades, values and rows in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.core.house_rules import Change, rule_changes
from rules.core.rulebook import Rulebook, printed_rules, printed_tables, rule_of, standard_rulebook
from rules.core.tables import row_keys, rows_by_roll
from views.text import capital

GRADES = {
    "printed": "A printed rule, in our own words.",
    "house": "A house rule: our own stand-in, not the publisher's.",
}
CHANGED = "✎"


def name_words(key: str) -> str:
    return key.replace("_", " ").replace(".", " · ")


def _value_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return (
            ", ".join(f"({_value_words(v)})" if isinstance(v, list | dict) else _value_words(v) for v in value)
            or "none"
        )
    if isinstance(value, dict):
        return ", ".join(f"{name_words(key)} {_value_words(part)}" for key, part in value.items())
    if isinstance(value, int | float):
        return f"{value:,.10g}"
    return str(value or "none")


def result_words(row: Any) -> str:
    """Return what a row says, without its numbers."""
    return capital(_value_words(row.get("result", row) if isinstance(row, dict) else row))


def row_details(row: Any) -> str:
    if not isinstance(row, dict) or "result" not in row:
        return ""
    return _value_words({key: part for key, part in row.items() if key != "result"})


def _row_words(row: Any) -> str:
    details = row_details(row)
    return f"{result_words(row)} ({details})" if details else result_words(row)


def title_of(id: str) -> str:
    """Return the title of a rule, or of one of its named tables."""
    title = printed_rules()[rule_of(id)].title
    return title if id == rule_of(id) else f"{title}: {table_name(id).partition(':')[0]}"


def table_name(table_id: str) -> str:
    if table_id == rule_of(table_id):
        return printed_tables()[table_id].title or title_of(table_id)
    return capital(printed_tables()[table_id].title or name_words(table_id.split(".", 2)[2]).replace("-", " "))


def dice_words(table_id: str, rulebook: Rulebook | None = None) -> str:
    """Say which dice a table is rolled on. They are the printed ones, unless a rulebook is given."""
    table = printed_tables()[table_id]
    if table.roll == "successes":
        return f"successes in a pool of d6s{f' ({table.against})' if table.against else ''}"
    if table.roll.startswith("pass "):
        dice = table.roll.removeprefix("pass ")
        if table.pool and rulebook:
            dice = f"{rulebook.values[rule_of(table_id)][table.pool]}d6"
        return f"dice passed on {dice} against {table.against or 'a number'}"
    return table.roll


def changed_rows(table_id: str, rulebook: Rulebook) -> set[str]:
    """Find the rows that give some roll another result than the standard table does."""
    rows, standard = rulebook.rows[table_id], rows_by_roll(table_id, standard_rulebook().rows[table_id])
    return {key for roll, key in row_keys(table_id, rows).items() if rows[key] != standard[roll]}


def table_lines(table_id: str, rulebook: Rulebook) -> Iterator[str]:
    changed = changed_rows(table_id, rulebook)
    yield f"{table_name(table_id)} · {dice_words(table_id, rulebook)}"
    for key, row in rulebook.rows[table_id].items():
        yield f"• {key}: {_row_words(row)}{f' {CHANGED}' if key in changed else ''}"


def value_lines(values: Mapping[str, Any], standard: Mapping[str, Any], within: str = "") -> Iterator[str]:
    """Yield a line for each value, and one for each group such as a weapon."""
    for key, value in values.items():
        name, usual = f"{within}{name_words(key)}", standard.get(key)
        if isinstance(value, dict) and any(isinstance(part, dict) for part in value.values()):
            yield from value_lines(value, usual or {}, f"{name} · ")
        else:
            yield f"• {capital(name)}: {_value_words(value)}{f' {CHANGED}' if value != usual else ''}"


def change_words(change: Change, *, show_before: bool = True) -> str:
    if change.gear and change.after is None:
        return f"{change.id}: no more {change.key}"
    if change.gear:
        return f"{change.id}, new {change.gear} {change.key}: {_value_words(change.after)}"
    place, words = (f"row {change.key}", _row_words) if change.is_row else (name_words(change.key), _value_words)
    before = f"{words(change.before)} → " if show_before else ""
    return f"{change.id}, {place}: {before}{words(change.after)}"


def grade_note(rule_id: str, rulebook: Rulebook) -> str:
    """Say whose numbers these are, for the foot of a card."""
    note = f"{rule_id} · {GRADES[printed_rules()[rule_id].grade]}"
    if rule_changes(rule_id, standard_rulebook(), rulebook):
        return f"{note} This campaign has changed it: what is marked {CHANGED} is your GM's."
    return note
