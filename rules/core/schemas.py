"""Fits what a GM typed to the type that a rule reads it as, or says in plain words why it does not fit."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, get_args

from msgspec import inspect as types
from rapidfuzz import fuzz, process

from rules.core.dice import Amount
from rules.core.errors import Ambiguous, Refusal, Unreadable

_LARGEST = 1_000_000
_LONGEST_TEXT = 300
_LONGEST_LIST = 100
AMOUNT_PATTERN = get_args(Amount)[1].pattern
_SWITCHES = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(["false", "no", "off", "0"], False)
_NUMBER = re.compile(r"[-+]?\$?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?")
_PLAIN_MARKS = str.maketrans("‘’“”−–—", "''\"\"---")
_RECORDS = (types.StructType, types.DataclassType, types.TypedDictType)

Schema = types.Type
_Number = types.IntType | types.FloatType


@cache
def schema_of(kind: Any) -> Schema:
    return types.type_info(kind)


def _spelling(word: str) -> str:
    """Reduce a word to what stays the same however it is typed."""
    word = unicodedata.normalize("NFKC", word).translate(_PLAIN_MARKS).casefold()
    return re.sub(r"(?<=[a-z])[-_](?=[a-z])|[\s_]+", " ", word).strip().removesuffix(".")


def same_word(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that this is, but for letter case, spacing or a full stop."""
    known = list(known)
    return word if word in known else next((one for one in known if _spelling(one) == _spelling(word)), None)


def known_key(key: str, known: Iterable[str], place: str, what: str = "key") -> str:
    known = list(known)
    if (found := same_word(key, known)) is not None:
        return found
    advice = f"It has {', '.join(known[:12])}{'…' if known[12:] else '.'}" if known else "It has nothing to change."
    raise Unreadable(f"{place}: unknown {what} “{key[:40]}”. {did_you_mean(key, known) or advice}")


def did_you_mean(word: str, known: list[str]) -> str:
    close = process.extractOne(word[:60], known, scorer=fuzz.ratio, processor=_spelling, score_cutoff=65)
    return f"Did you mean “{close[0]}”?" if close else ""


def unannotated(schema: Schema) -> Schema:
    return schema.type if isinstance(schema, types.Metadata) else schema


def choices_of(schema: Schema) -> list[Any]:
    if isinstance(schema, types.EnumType):
        return [member.value for member in schema.cls]
    return list(schema.values) if isinstance(schema, types.LiteralType) else []


def _members(schema: types.UnionType) -> list[Schema]:
    return [member for member in schema.types if not isinstance(member, types.NoneType)]


def _range(schema: _Number) -> str:
    low = schema.ge if schema.ge is not None else schema.gt if schema.gt is not None else -_LARGEST
    high = schema.le if schema.le is not None else schema.lt if schema.lt is not None else _LARGEST
    start, end = "from" if schema.gt is None else "over", "to" if schema.lt is None else "to under"
    steps = f", in steps of {schema.multiple_of}" if schema.multiple_of else ""
    return f"{start} {low:,.10g} {end} {high:,.10g}{steps}"


def _lengths(schema: types.CollectionType) -> range:
    return range(schema.min_length or 0, (schema.max_length or _LONGEST_LIST) + 1)


def expected(schema: Schema) -> str:
    """Say what may be written: `a whole number from 1 to 48`."""
    schema = unannotated(schema)
    if choices := choices_of(schema):
        return f"one of: {', '.join(str(choice) or 'empty' for choice in choices)}"
    match schema:
        case types.IntType() | types.FloatType():
            return f"a {'whole number' if isinstance(schema, types.IntType) else 'number'} {_range(schema)}"
        case types.BoolType():
            return "true or false"
        case types.StrType(pattern=pattern) if pattern == AMOUNT_PATTERN:
            return 'a number or dice, like "4" or "1 + ½d6"'
        case types.StrType():
            like = ", written like the standard one" if schema.pattern else ""
            return f"text of up to {schema.max_length or _LONGEST_TEXT} characters{like}"
        case types.UnionType():
            return ", or ".join(map(expected, _members(schema)))
        case types.CollectionType():
            lengths = _lengths(schema)
            size = f"{lengths[0]}" if len(lengths) == 1 else f"{lengths[0]} to {lengths[-1]}"
            return f"a [list] of {size}, each {expected(schema.item_type)}"
        case types.TupleType() | types.NamedTupleType():
            return f"a [list] of: {'; '.join(map(expected, _item_types(schema)))}"
    return f"{{ {', '.join(f'{name} = …' for name in parts(schema, {}) or ['key'])} }}"


def _item_types(schema: types.TupleType | types.NamedTupleType) -> list[Schema]:
    return list(schema.item_types) if isinstance(schema, types.TupleType) else [field.type for field in schema.fields]


def parts(schema: Schema, standard: Mapping[str, Any]) -> dict[str, Schema]:
    """Return the keys of a group of values, with their types.

    A mapping has only the standard keys, which a game may rely on.
    """
    schema = unannotated(schema)
    if isinstance(schema, _RECORDS):
        return {field.encode_name: field.type for field in schema.fields}
    if isinstance(schema, types.DictType):
        return dict.fromkeys([*standard, *map(str, choices_of(schema.key_type))], schema.value_type)
    if isinstance(schema, types.UnionType):
        return {name: part for member in _members(schema) for name, part in parts(member, standard).items()}
    return {}


def fit(value: Any, schema: Schema, place: str, standard: Any = None) -> Any:
    """Return the value as the rulebook would spell it. `standard` is what the rulebook has in its place."""
    schema = unannotated(schema)
    if isinstance(schema, types.UnionType):
        return _fit_union(value, schema, place, standard)
    fitted: Any = None
    if isinstance(value, dict) and isinstance(schema, (*_RECORDS, types.DictType)):
        fitted = _fit_group(value, schema, place, standard if isinstance(standard, dict) else {})
    elif isinstance(value, list):
        fitted = _fit_list(value, schema, place, standard if isinstance(standard, list) else [])
    elif isinstance(value, str | int | float):
        fitted = _fit_single(value, schema, place, standard)
    if fitted is None:
        raise _misfit(value, schema, place)
    return fitted


def _misfit(value: Any, schema: Schema, place: str) -> Unreadable:
    given = f"“{str(value)[:40]}”" if value != "" else "an empty value"
    if isinstance(value, list | dict):
        given = f"a list of {len(value)}" if isinstance(value, list) else "a group of keys"
    hint = did_you_mean(value, list(map(str, choices_of(schema)))) if isinstance(value, str) else ""
    return Unreadable(f"{place}: {given} won't do. It must be {expected(schema)}. {hint}".strip())


def _fit_union(value: Any, schema: types.UnionType, place: str, standard: Any) -> Any:
    members = _members(schema)
    if isinstance(value, dict) and (groups := [member for member in members if parts(member, standard or {})]):
        members = groups
    if len(members) == 1:
        return fit(value, members[0], place, standard)
    # A number typed as text is tried as a number first, unless the standard one is text too.
    numbers_first = not (isinstance(value, str) and isinstance(standard, str))
    for member in sorted(members, key=lambda member: isinstance(unannotated(member), types.StrType) == numbers_first):
        with suppress(Refusal):
            return fit(value, member, place, standard)
    raise _misfit(value, schema, place)


def _fit_group(value: dict[str, Any], schema: Schema, place: str, standard: dict[str, Any]) -> dict[str, Any]:
    known, fitted = parts(schema, standard), {}
    # A key that the code never reads, such as a row's plain words, is still the GM's to keep.
    known |= {name: types.type_info(type(part)) for name, part in standard.items() if name not in known}
    for key, part in value.items():
        name = known_key(key, known, place)
        if name in fitted:
            raise Ambiguous(f"{place}: {name} is given twice.")
        fitted[name] = fit(part, known[name], f"{place}, {name}", standard.get(name))
    return fitted


def _fit_list(value: list[Any], schema: Schema, place: str, standard: list[Any]) -> list[Any] | None:
    if isinstance(schema, types.CollectionType) and len(value) in _lengths(schema):
        schemas = [schema.item_type] * len(value)
    elif isinstance(schema, types.TupleType | types.NamedTupleType) and len(value) == len(_item_types(schema)):
        schemas = _item_types(schema)
    else:
        return None
    return [
        fit(item, schemas[n], f"{place}, item {n + 1}", standard[min(n, len(standard) - 1)] if standard else None)
        for n, item in enumerate(value)
    ]


def _fit_single(value: str | float, schema: Schema, place: str, standard: Any) -> Any:
    text = " ".join(unicodedata.normalize("NFC", str(value)).split())
    if choices := {str(choice): choice for choice in choices_of(schema)}:
        name = same_word(text.removesuffix(".0"), choices)
        return None if name is None else choices[name]
    if isinstance(schema, types.BoolType):
        return _SWITCHES.get(_spelling(text))
    if isinstance(schema, types.IntType | types.FloatType) and not isinstance(value, bool):
        return _fit_number(_read_number(text, place) if isinstance(value, str) else value, schema)
    if isinstance(schema, types.StrType) and not isinstance(value, bool):
        return (
            standard if isinstance(standard, str) and same_word(text, [standard]) else _fit_text(text, schema, standard)
        )
    return value if isinstance(schema, types.AnyType) else None


def _read_number(text: str, place: str) -> float:
    text = _spelling(text).removesuffix('"')
    if re.fullmatch(r"-?\d+,\d\d?", text):
        raise Ambiguous(f"{place}: “{text[:40]}” could be one number or two. For a fraction use a point, as in 1.5.")
    return float(re.sub("[$,]", "", text)) if _NUMBER.fullmatch(text) else math.nan


def _fit_number(number: float, schema: _Number) -> float | None:
    fits = (
        (schema.ge if schema.ge is not None else -_LARGEST)
        <= number
        <= (schema.le if schema.le is not None else _LARGEST)
        and (schema.gt is None or number > schema.gt)
        and (schema.lt is None or number < schema.lt)
        and not (schema.multiple_of and number % schema.multiple_of)
    )
    if fits and number == int(number):
        return int(number)
    return number if fits and isinstance(schema, types.FloatType) else None


def _fit_text(text: str, schema: types.StrType, standard: Any) -> str | None:
    if schema.pattern == AMOUNT_PATTERN:
        text = re.sub(r'[$"]|(?<=\d),(?=\d{3}\b)|\.0?$', "", text.lower().replace("–", "-"))
        text = "".join(c if c == "½" else unicodedata.normalize("NFKC", c) for c in text)
    shortest = schema.min_length or (1 if standard else 0)
    fits = shortest <= len(text) <= (schema.max_length or _LONGEST_TEXT) and re.search(schema.pattern or "", text)
    return text if fits else None
