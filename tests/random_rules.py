"""Makes up house rules for the fuzzer: values at the ends of their ranges, lopsided tables and new gear."""

import random
from contextlib import suppress

from msgspec import inspect as types

from rules.core.errors import Refusal
from rules.core.gear import MOST_NEW, gear_lists
from rules.core.house_rules import read_sections, row_schemas, value_schemas
from rules.core.rulebook import printed_rules, printed_tables, standard_rulebook, tables_of
from rules.core.schemas import AMOUNT_PATTERN, parts, schema_of

AMOUNTS = ["0", "0", "1", "1d6 - 9", "½d6", "d66", "40", "99d999", "999999 × 999999", "0 - 999999 × 999999"]
GEAR_NAMES = ["X", ".45 Smith & Wesson’s", "Königstiger", "三八式", "the longest name of al"]
CHAPTERS = {"gangsters": ("gangsters", "reaction"), "riot": ("riot", "reaction", "gangsters")}


def random_house_rules(game, seed):
    """Return a rulebook that an upload would be allowed to make, with some of this game's rules changed."""
    chance, rulebook = random.Random(f"{game.name} {seed}"), standard_rulebook()
    chapter = type(game).__module__.split(".")[1]
    share = chance.choice([0.15, 0.4, 1])
    for rule_id, rule in printed_rules().items():
        if rule_id.startswith(CHAPTERS.get(chapter, chapter)) and chance.random() < share:
            section = _section(rule_id, rule, chance)
            with suppress(Refusal):
                rulebook = read_sections([(rule_id, section)], rulebook) if section else rulebook
    return with_random_gear(game, chance, rulebook) if chance.random() < 0.5 else rulebook


def with_random_gear(game, chance, rulebook):
    """Add a few weapons and vehicles, or as many as a rule takes. The bot refuses those that make no sense."""
    chapter = type(game).__module__.split(".")[1]
    for rule_id, gear in gear_lists().items():
        if not rule_id.startswith(CHAPTERS.get(chapter, chapter)):
            continue
        keys = parts(schema_of(gear.schema), {})
        for number in range(chance.choice([1, 3, MOST_NEW])):
            (example,) = gear.example.values()
            entry = example | {
                key: _value(schema, None, chance) for key, schema in keys.items() if chance.random() < 0.6
            }
            entries = {f"{chance.choice(GEAR_NAMES)} {number}": entry}
            with suppress(Refusal):
                section = {"values": {gear.within: entries} if gear.within else entries}
                rulebook = read_sections([(rule_id, section)], rulebook)
    return rulebook


def _section(rule_id, rule, chance):
    schemas = {name: schema for known in value_schemas(rule_id) for name, schema in known.items()}
    values = {
        name: _value(schemas.get(name), old, chance) for name, old in rule.values.items() if chance.random() < 0.5
    }
    section = {"values": values} if values else {}
    for table_id in tables_of(rule_id):
        if chance.random() < 0.5:
            continue
        if table_id == rule_id:
            section["table"] = _rows(table_id, chance)
        else:
            section.setdefault("tables", {})[table_id.removeprefix(f"{rule_id}.")] = _rows(table_id, chance)
    return section


def _rows(table_id, chance):
    standard, schema = printed_tables()[table_id].rows, next(iter(row_schemas(table_id)), None)
    results = chance.choices(list(standard.values()), k=chance.choice([1, 2, 6]))
    results = [_value(schema, row, chance) if chance.random() < 0.5 else row for row in results]
    return {key: chance.choice(results) for key in standard}


def _value(schema, old, chance):
    match schema:
        case types.Metadata():
            return _value(schema.type, old, chance)
        case types.UnionType():
            return _value(chance.choice(schema.types), old, chance)
        case types.BoolType():
            return chance.random() < 0.5
        case types.EnumType():
            return chance.choice(list(schema.cls)).value
        case types.LiteralType():
            return chance.choice(schema.values)
        case types.IntType() | types.FloatType():
            return _number(schema, chance)
        case types.StrType(pattern=pattern) if pattern == AMOUNT_PATTERN:
            return chance.choice(AMOUNTS)
        case types.CollectionType() if isinstance(old, list) and old:
            length = chance.choice([schema.min_length or 0, len(old), len(old), schema.max_length or 100])
            items = [_value(schema.item_type, chance.choice(old), chance) for _ in range(length)]
            # Ranges and other steps are accepted only in rising order.
            is_rising = isinstance(old[0], int | float) and old == sorted(set(old))
            return sorted(set(items)) if is_rising else items
        case types.TupleType() if isinstance(old, list):
            return [_value(kind, item, chance) for kind, item in zip(schema.item_types, old, strict=False)]
    if isinstance(old, dict) and schema:
        known, changed = parts(schema, old), [key for key in old if chance.random() < 0.4]
        return old | {key: _value(known.get(key), old[key], chance) for key in changed}
    return old


def _number(schema, chance):
    step = 1 if isinstance(schema, types.IntType) else 0.001
    low = schema.ge if schema.ge is not None else schema.gt + step if schema.gt is not None else -1_000_000
    high = schema.le if schema.le is not None else schema.lt - step if schema.lt is not None else 1_000_000
    between = chance.uniform(low, high)
    return chance.choice([low, low, high, high, round(between) if step == 1 else between])
