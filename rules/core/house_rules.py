"""A GM's changes to the rulebook: reading them from a file, and the difference that they make."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from rules.core.errors import Ambiguous, Refusal, Unreadable
from rules.core.files import decode_text
from rules.core.gear import gear_lists
from rules.core.loose_toml import read_toml
from rules.core.rulebook import (
    Rulebook,
    Values,
    handles,
    laid_over,
    printed_rules,
    printed_tables,
    rule_of,
    standard_rulebook,
    tables_of,
)
from rules.core.schemas import Schema, did_you_mean, fit, known_key, parts, same_word, schema_of
from rules.core.tables import Table, row_keys, rows_by_roll, span_of

LARGEST_FILE = 512_000
_MOST_PROBLEMS = 5


class Change(NamedTuple):
    id: str
    """The id of the rule or, for a row, of its table."""
    key: str
    """A value's dotted path, or the rolls of a row."""
    before: Any
    after: Any
    is_row: bool = False
    gear: str = ""
    """`weapon` or `vehicle`, if a whole one is added or removed. The key is then its name."""


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Unreadable(f"That file is too big for house rules. The limit is {LARGEST_FILE // 1000} kB.")


def value_schemas(rule_id: str) -> list[dict[str, Schema]]:
    """List the keys of a rule's values and their types, for each handle that reads them."""
    readers = [handle for handle in handles() if isinstance(handle, Values) and handle.id == rule_id]
    return [parts(schema_of(handle.schema), printed_rules()[rule_id].values) for handle in readers]


def row_schemas(table_id: str) -> list[Schema]:
    return [schema_of(handle.schema) for handle in handles() if isinstance(handle, Table) and handle.id == table_id]


def read_house_rules(data: bytes, current: Rulebook) -> Rulebook:
    """Lay a file over a rulebook. Values go in one by one and tables whole; the rest stays as it is."""
    check_size(len(data))
    sections = list(_sections(read_toml(decode_text(data))))
    if not sections:
        raise Unreadable("That file has no rules in it. Start from the one that /gm rules download gives.")
    return read_sections(sections, current)


def read_sections(sections: Iterable[tuple[str, Any]], current: Rulebook) -> Rulebook:
    """Lay sections over a rulebook. Each is a rule's id, with its `values`, `table` or `tables`."""
    values, rows, problems, seen = dict(current.values), dict(current.rows), [], set()
    for heading, section in sections:
        try:
            rule_id = known_key(heading, printed_rules(), "The file", "rule")
            if rule_id in seen:
                raise Ambiguous(f"{rule_id} is given twice, spelled in two ways.")
            seen.add(rule_id)
            _read_rule(rule_id, section, values, rows)
        except Refusal as problem:
            problems.append(str(problem))
        if len(problems) == _MOST_PROBLEMS:
            break
    if problems:
        raise Unreadable("\n".join(problems))
    rulebook = Rulebook(values, rows)
    rulebook.validate()
    return rulebook


def _sections(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for game, chapter in document.items():
        if not isinstance(chapter, dict):
            raise Unreadable(f"“{game[:40]}” comes before any heading. Put it under one like [game.rule.values].")
        if "." in game:
            yield game, chapter
        else:
            yield from ((f"{game}.{name}", section) for name, section in chapter.items())


def _read_rule(rule_id: str, section: Any, values: dict[str, dict[str, Any]], rows: dict[str, dict[str, Any]]) -> None:
    rule, gear = printed_rules()[rule_id], gear_lists().get(rule_id)
    kinds = [kind for kind in ("values", "table", "tables") if getattr(rule, kind)]
    for key, part in _keys(section, rule_id).items():
        kind = same_word(key, kinds) if isinstance(part, dict) else None
        # A value is often typed straight under its rule's heading.
        if kind is None and gear and gear.split({key: part})[1] and not did_you_mean(key, kinds):
            kind, part = "values", {key: part}
        if kind is None and (name := known_key(key, [*rule.values, *kinds], rule_id)) in rule.values:
            kind, part = "values", {name: part}
        part = _keys(part, f"{rule_id}, {key}")
        if kind == "values":
            part, own_gear = gear.split(part) if gear else (part, {})
            values[rule_id] = laid_over(values[rule_id], _read_values(rule_id, part))
            if gear:
                values[rule_id] = gear.with_entries(values[rule_id], own_gear)
        elif kind == "table":
            rows[rule_id] = _read_rows(rule_id, part, rows[rule_id])
        else:
            for name, table in part.items():
                table_id = f"{rule_id}.{known_key(name, rule.tables, rule_id, 'table')}"
                rows[table_id] = _read_rows(table_id, _keys(table, table_id), rows[table_id])


def _keys(section: Any, place: str) -> dict[str, Any]:
    if not isinstance(section, dict):
        raise Unreadable(f"{place} must be a [heading] with key = value lines under it.")
    return section


def _read_values(rule_id: str, given: dict[str, Any]) -> dict[str, Any]:
    schemas, standard, found = value_schemas(rule_id), printed_rules()[rule_id].values, {}
    for key, value in given.items():
        name = known_key(key, standard, rule_id)
        if name in found:
            raise Ambiguous(f"{rule_id}: {name} is given twice.")
        for schema in [known[name] for known in schemas if name in known]:
            value = fit(value, schema, f"{rule_id}, {name}", standard[name])
        found[name] = value
    return found


def _read_rows(table_id: str, given: dict[str, Any], current: dict[str, Any]) -> dict[str, Any]:
    row_keys(table_id, given)
    standard, found = rows_by_roll(table_id, printed_tables()[table_id].rows), {}
    for key, row in given.items():
        span = span_of(key, table_id)
        replaced = next(known for roll, known in standard.items() if span.low <= roll <= span.high)
        if isinstance(replaced, dict):
            # Any row's keys are known, whichever row this one replaces.
            replaced = {name: part for known in standard.values() for name, part in _fields(known).items()} | replaced
        for schema in row_schemas(table_id):
            row = fit(row, schema, f"{table_id}, row {span}", replaced)
        if isinstance(row, dict):
            always = set.intersection(*(set(_fields(known)) for known in standard.values()))
            if missing := sorted(always - set(row)):
                raise Unreadable(f"{table_id}, row {span}: {missing[0]} is missing.")
        found[str(span)] = row
    return current if rows_by_roll(table_id, found) == rows_by_roll(table_id, current) else found


def _fields(row: Any) -> dict[str, Any]:
    return row if isinstance(row, dict) else {}


def flattened(values: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten nested values into one mapping, keyed by dotted path."""
    flat: dict[str, Any] = {}
    for key, value in values.items():
        inner = flattened(value) if isinstance(value, dict) else {}
        flat |= {f"{key}.{path}": part for path, part in inner.items()} or {key: value}
    return flat


def rule_changes(rule_id: str, before: Rulebook, after: Rulebook) -> list[Change]:
    """List how a rule differs between two rulebooks.

    Tables are compared roll by roll, so splitting a row is no change.
    """
    old, new = (flattened(book.values.get(rule_id, {})) for book in (before, after))
    changes = [Change(rule_id, key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]
    if gear := gear_lists().get(rule_id):
        had, has = (gear.entries(book.values[rule_id]) for book in (before, after))
        for name in [name for name in had | has if (name in had) != (name in has)]:
            its_keys = flattened({gear.within: {name: (had | has)[name]}} if gear.within else {name: (had | has)[name]})
            changes = [change for change in changes if change.key not in its_keys]
            changes.append(Change(rule_id, name, had.get(name), has.get(name), gear=gear.noun))
    for table_id in tables_of(rule_id):
        if before.rows[table_id] != after.rows[table_id]:
            changes += _row_changes(table_id, before.rows[table_id], after.rows[table_id])
    return changes


def _row_changes(table_id: str, before: dict[str, Any], after: dict[str, Any]) -> Iterator[Change]:
    old, new = rows_by_roll(table_id, before), rows_by_roll(table_id, after)
    for (was, now), run in groupby(old, key=lambda roll: (old[roll], new[roll])):
        rolls = list(run)
        key = f"{rolls[0]}-{rolls[-1]}" if rolls[1:] else str(rolls[0])
        if printed_tables()[table_id].roll == "successes" and rolls[-1] == max(old):
            key = f"{rolls[0]}+"
        if was != now:
            yield Change(table_id, key, was, now, is_row=True)


def difference(before: Rulebook, after: Rulebook) -> list[Change]:
    return [change for rule_id in printed_rules() for change in rule_changes(rule_id, before, after)]


def with_standard(rule_id: str, current: Rulebook) -> Rulebook:
    """Return a rulebook with one rule put back as it was."""
    standard = standard_rulebook()
    rulebook = Rulebook(
        {name: (standard if name == rule_id else current).values[name] for name in current.values},
        {name: (standard if rule_of(name) == rule_id else current).rows[name] for name in current.rows},
    )
    rulebook.validate()
    return rulebook
