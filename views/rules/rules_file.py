"""A rulebook as a TOML file for a GM to edit, with what may be written beside each value."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from rules.core.gear import MOST_NEW, NewGear, gear_lists
from rules.core.house_rules import row_schemas, value_schemas
from rules.core.rulebook import Rulebook, printed_rules, printed_tables, tables_of
from rules.core.schemas import Schema, expected, parts, schema_of
from rules.core.tables import rows_by_roll
from views.rules.rule_words import GRADES, dice_words

_PREFACE = """\
# House rules for Notorious.
#
# Change what you like, save as plain text, and send it back with /gm rules upload.
# You are shown the difference before anything changes. Games under way keep their numbers.
#
# - Whatever you delete from this file stays as it is. /gm rules reset brings back the standard rules.
# - A table is replaced whole. Its rows (2, 3-4 or "5+") must cover every roll exactly once.
# - Lines that start with # are notes. Changing them does nothing.
"""
_WIDTH = 110


def rules_file(rulebook: Rulebook, game: str | None = None) -> bytes:
    """Write out every rule that has something to change, or those of one game."""
    lines = [_PREFACE]
    for rule_id, rule in printed_rules().items():
        if game in (None, rule_id.split(".")[0]) and (rule.values or tables_of(rule_id)):
            lines += ["", *_comment(f"=== {rule.title} === {GRADES[rule.grade]}"), *_comment(rule.text)]
            if rule.values:
                schemas = {key: schema for known in value_schemas(rule_id) for key, schema in known.items()}
                lines += _values(f"{rule_id}.values", rulebook.values[rule_id], rule.values, schemas)
            if gear := gear_lists().get(rule_id):
                lines += _how_to_add(gear)
            for table_id in tables_of(rule_id):
                lines += _table(rule_id, table_id, rulebook.rows[table_id])
    return "\n".join(lines).encode()


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text, _WIDTH)]


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_entry(key, part) for key, part in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return str(tomlkit.item(value).as_string())


def _entry(key: str, value: Any) -> str:
    return f"{tomlkit.key(key).as_string()} = {_written(value)}"


def _values(
    heading: str, values: Mapping[str, Any], standard: Mapping[str, Any], schemas: Mapping[str, Schema]
) -> Iterator[str]:
    groups = {key: value for key, value in values.items() if isinstance(value, dict)}
    if len(groups) < len(values):
        yield f"[{heading}]"
        for key, value in values.items():
            if key not in groups:
                notes = [expected(schemas[key])] if key in schemas else []
                notes += [f"standard: {_written(standard[key])}"] if standard.get(key, value) != value else []
                yield f"{_entry(key, value)}  # {'; '.join(notes)}".removesuffix("  # ")
        yield ""
    for key, group in groups.items():
        usual = standard.get(key, {})
        inner = parts(schemas[key], usual) if key in schemas else {}
        yield from _values(f"{heading}.{tomlkit.key(key).as_string()}", group, usual, inner)


def _how_to_add(gear: NewGear[Any]) -> Iterator[str]:
    yield from _comment(
        f"You can add {MOST_NEW} {gear.noun}s of your own, as in this example. Each takes the numbers of the one that "
        "it is like, but for those that you give. To take one away, put remove = true under its heading."
    )
    for name, entry in gear.example.items():
        heading = ".".join(filter(None, [gear.id, "values", gear.within, tomlkit.key(name).as_string()]))
        yield from (f"# [{heading}]", *(f"# {_entry(key, value)}" for key, value in entry.items()))
    for key, schema in parts(schema_of(gear.schema), {}).items():
        yield from _comment(f"Its {key} is {expected(schema)}.")
    yield ""


def _table(rule_id: str, table_id: str, rows: Mapping[str, Any]) -> Iterator[str]:
    table = printed_tables()[table_id]
    yield f"[{rule_id}.table]" if table_id == rule_id else f"[{rule_id}.tables{table_id.removeprefix(rule_id)}]"
    yield from _comment(f"{table.title or 'Roll'}: {dice_words(table_id)}.")
    for schema in row_schemas(table_id)[:1]:
        for name, part in (parts(schema, {}) or {"Each row": schema}).items():
            yield from _comment(f"{name} is {expected(part)}.")
    if rows_by_roll(table_id, rows) != rows_by_roll(table_id, table.rows):
        yield from (f"# standard: {_entry(key, row)}" for key, row in table.rows.items())
    yield from (_entry(key, row) for key, row in rows.items())
    yield ""
