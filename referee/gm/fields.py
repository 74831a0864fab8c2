"""Any field of any sheet, found by its name or path, and changed within its type."""

import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, cast

import msgspec
from msgspec import Struct, structs
from msgspec import inspect as types

from referee.names import clean_name, find_name, same_name
from rules.core.careers import Career
from rules.core.errors import Ambiguous, Illegal, Refusal, Unreadable
from rules.core.gear import GearName
from rules.core.schemas import Schema, fit, parts, same_word, schema_of, unannotated

_LARGEST = 1_000_000_000
_NOTHING = ("none", "nothing", "empty", "-", "[]", '""')
_ALIVE = (*_NOTHING, "alive", "active", "living", "free", "going", "revived", "not dead")
_DEAD = ("dead", "died", "death")
_BETWEEN_ITEMS = re.compile(r"[,;](?![^()]*\))")
_AND = re.compile(r"(?:^|\s)(?:and|&)\s(?![^()]*\))")
Path = tuple[Any, ...]


class Field(NamedTuple):
    path: Path
    label: str
    """The path with each member of a list given by name: `crew.Lefty.rep`."""
    schema: Schema
    value: Any
    names: tuple[str, ...] = ()
    """The other ways to name it, in the sheet's words: `Lefty rep`, `Rook xp`."""

    @property
    def key(self) -> str:
        """Return the short, exact path that autocomplete sends: `crew.2.rep`."""
        return ".".join(str(step + 1 if isinstance(step, int) else step) for step in self.path)

    @property
    def member_type(self) -> type[Struct] | None:
        """Return the type of the field's items, if it is a list of records such as a crew."""
        item = unannotated(self.schema.item_type) if isinstance(self.schema, types.CollectionType) else None
        return item.cls if isinstance(item, types.StructType) else None


def _is_hidden(schema: Schema) -> bool:
    return isinstance(schema, types.Metadata) and "hidden" in (schema.extra or {})


def _schema(record: object) -> Schema:
    return schema_of(cast(Any, type(record)))


def fields(sheet: Struct, career: Career[Any] | None = None) -> list[Field]:
    """List the sheet's own fields, then those of its members. With its career, they answer to the sheet's words."""
    worked_out, words = (career.worked_out, career.words) if career else ({}, {})
    found = [
        Field((name,), name, unannotated(schema_of(kind)), getattr(sheet, name)) for name, kind in worked_out.items()
    ]
    found += _fields_inside(Field((), "", _schema(sheet), sheet), words)
    # The prices paid are seldom wanted, and would crowd the rest out of a list.
    return sorted(found, key=lambda field: (field.path[0] in ("paid", "purchases"), len(field.path)))


def _fields_inside(outer: Field, words: Mapping[str, tuple[str, ...]], member: str = "") -> Iterator[Field]:
    value, found = outer.value, list[tuple[Any, str, Schema, Any]]()
    if isinstance(value, Struct):
        schema: Any = _schema(value)
        found = [(one.name, one.name, one.type, getattr(value, one.name)) for one in schema.fields]
    elif isinstance(value, dict):
        found = [(key, str(key), schema, value.get(key)) for key, schema in parts(outer.schema, value).items()]
    elif outer.member_type:
        found = [(n, _member_name(value, n), _schema(one), one) for n, one in enumerate(value)]
    for step, name, schema, part in found:
        if _is_hidden(schema):
            continue
        own_words = (name, *words.get(name, ())) if isinstance(value, Struct) else ()
        names = tuple(f"{member} {word}".strip() for word in own_words)
        field = Field((*outer.path, step), f"{outer.label}.{name}".removeprefix("."), unannotated(schema), part, names)
        if isinstance(field.schema, types.UnionType) or not isinstance(part, Struct | dict):
            yield field
        yield from _fields_inside(field, words, name if outer.member_type else member)


def _member_name(members: Sequence[Any], index: int) -> str:
    names = [getattr(member, "name", None) for member in members]
    return str(names[index] if names[index] and names.count(names[index]) == 1 else index + 1)


def _words(text: str) -> list[str]:
    """Split a field's name into words, with no letter case, possessive or plural."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", text.casefold()))
    return [word.removesuffix("s") or word for word in words]


def _all_words(field: Field) -> set[str]:
    return set(_words(" ".join((field.label, *field.names))))


def matching(known: Sequence[Field], typed: str) -> list[Field]:
    """List the fields in whose names each typed word begins some word, for autocomplete."""
    wanted = _words(typed)
    return [f for f in known if all(any(word.startswith(one) for word in _all_words(f)) for one in wanted)]


def find(known: Sequence[Field], typed: str) -> Field:
    wanted = _words(typed)
    found = (
        [field for field in known if typed.strip() in (field.key, field.label)]
        or [field for field in known if wanted in (_words(field.key), _words(field.label))]
        or [field for field in known if wanted in map(_words, field.names)]
        or [field for field in known if wanted and set(wanted) <= _all_words(field)]
    )
    if len(found) > 1:
        raise Ambiguous(f"That could be {' or '.join(field.label for field in found[:5])}. Pick one from the list.")
    if not found:
        names = ", ".join(field.label for field in known[:20]) or "none of that kind"
        raise Unreadable(f"That sheet has no “{typed[:40]}” that can be set. It has {names}.")
    return found[0]


def read(field: Field, typed: str, career: Career[Any]) -> Any:
    """Read what was typed as a value of the field's type."""
    text = typed.strip()
    if field.path == ("fate",):
        return _read_fate(field, text, career)
    if isinstance(field.schema, types.CollectionType):
        phrases = [] if text.casefold() in _NOTHING else _BETWEEN_ITEMS.split(text.strip("[]."))
        return [item for phrase in filter(str.strip, phrases) for item in _read_items(field, phrase.strip(), career)]
    return _read(field.schema, text, field.label, may_be_empty=field.path[-1] != "name")


def _read_fate(field: Field, text: str, career: Career[Any]) -> str:
    if same_word(text, _ALIVE):
        return ""
    if not career.fates:
        return str(_read(field.schema, text, field.label))
    if fate := same_word("killed" if same_word(text, _DEAD) else text, career.fates):
        return fate
    raise Unreadable(f"fate: “{text[:40]}” won't do. It must be one of: alive, {', '.join(career.fates)}.")


def _read_items(field: Field, phrase: str, career: Career[Any]) -> list[Any]:
    """Read a phrase from between commas. Unless the list is of free text, it may name two things with `and`."""
    assert isinstance(field.schema, types.CollectionType)
    schema, items = field.schema.item_type, []
    for part in filter(None, map(str.strip, _AND.split(phrase))):
        if (found := career.read_item(str(field.path[-1]), part)) is not None:
            items += found
        elif field.member_type:
            raise Illegal(f"{field.label} is a list. Set a field of one member, or use /gm character add or remove.")
        elif isinstance(unannotated(schema), types.StrType):
            return [_read(schema, phrase, field.label)]
        else:
            items.append(_read(schema, part, field.label))
    return items


def _read(schema: Schema, text: str, place: str, may_be_empty: bool = False) -> Any:
    schema, is_nothing = unannotated(schema), may_be_empty and text.casefold() in _NOTHING
    if isinstance(schema, types.UnionType) and schema.includes_none:
        others = [one for one in schema.types if not isinstance(one, types.NoneType)]
        return None if is_nothing else _read(others[0], text, place) if len(others) == 1 else fit(text, schema, place)
    if isinstance(schema, types.CollectionType):
        items = [] if is_nothing else filter(None, map(str.strip, _BETWEEN_ITEMS.split(text.strip("[]"))))
        return [_read(schema.item_type, item, place) for item in items]
    if isinstance(schema, types.StrType):
        return "" if is_nothing else fit(clean_name(text), schema, place)
    if isinstance(schema, types.EnumType) and issubclass(schema.cls, GearName):
        schema = types.LiteralType(tuple(gear.value for gear in (*schema.cls, *schema.cls.added())))
    if isinstance(schema, types.LiteralType) and is_nothing and "" in schema.values:
        return ""
    if isinstance(schema, types.IntType | types.FloatType):
        low = {"ge": -_LARGEST} if schema.ge is None else {}
        schema = structs.replace(schema, **low, **({"le": _LARGEST} if schema.le is None else {}))
    return fit(text, schema, place)


def put(whole: Any, path: Path, value: Any) -> Any:
    """Return a copy, with that value at that path."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(whole, Struct) and step not in whole.__struct_fields__:
        setattr(changed := copy.copy(whole), step, value)
        return changed
    if isinstance(whole, Struct):
        return structs.replace(whole, **{step: put(getattr(whole, step), rest, value)})
    if isinstance(whole, dict):
        return whole | {step: put(whole.get(step), rest, value)}
    return [put(one, rest, value) if index == step else one for index, one in enumerate(whole)]


def with_member(field: Field, name: str, like: str | None, newcomer: Struct | None) -> list[Any]:
    """Return the list with a new member: a copy of `like`, or the newcomer, or else one of the last one's sort."""
    assert field.member_type is not None
    schema = schema_of(field.member_type)
    assert isinstance(schema, types.StructType)
    if any(same_name(name, member.name) for member in field.value):
        raise Illegal(f"There is already a {name} in {field.label}.")
    if like:
        made = msgspec.to_builtins(field.value[_index(field, like)])
        made |= {one.encode_name: one.default for one in schema.fields if _is_hidden(one.type)}
    elif newcomer is not None:
        made = msgspec.to_builtins(newcomer)
    else:
        last = msgspec.to_builtins(field.value[-1]) if field.value else None
        needed = [one for one in schema.fields if one.required]
        made = {one.encode_name: last[one.encode_name] if last else _default_value(one.type, field) for one in needed}
    return [*field.value, msgspec.convert(made | {"name": name}, field.member_type)]


def _default_value(schema: Schema, field: Field) -> Any:
    match unannotated(schema):
        case types.IntType(ge=least) | types.FloatType(ge=least):
            return least or 0
        case types.LiteralType(values=values):
            return values[0]
        case types.EnumType(cls=kind):
            return next(iter(kind)).value
        case types.StrType():
            return ""
        case types.BoolType():
            return False
    raise Illegal(f"A new member of {field.label} needs one to copy. Name him in the option “like”.")


def without_member(field: Field, name: str, career: Career[Any]) -> list[Any]:
    """Return the list without one thing, named as the sheet words it, by part of its name or by its number."""
    try:
        gone = field.value.index(read(field, name, career)[0])
    except (Refusal, ValueError, IndexError):
        gone = _index(field, name)
    return [member for index, member in enumerate(field.value) if index != gone]


def member_names(field: Field) -> list[str]:
    """Name each thing in a list. Where two members share a name, each has his number after it."""
    names = [shown(item) for item in field.value]
    if not field.member_type:
        return names
    return [name if names.count(name) == 1 else f"{name} #{number}" for number, name in enumerate(names, 1)]


def _index(field: Field, typed: str) -> int:
    names, number = member_names(field), typed.strip().removeprefix("#")
    if typed.strip() not in names and number in map(str, range(1, len(names) + 1)):
        return int(number) - 1
    return names.index(find_name(typed, names, f"member of {field.label}"))


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.12g}"
    if isinstance(value, Struct):
        return getattr(value, "name", None) or shown(msgspec.to_builtins(value))
    if isinstance(value, dict):
        return str(value.get("name") or " ".join(map(shown, value.values())))
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(map(shown, value)) or "none"
    return str(getattr(value, "value", value) or "none")
