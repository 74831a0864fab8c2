"""Finds the strings in a state, event, sheet or tracker that `rules.core.typed` marks, and rewrites them."""

from collections.abc import Callable, Iterator
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from rules.core.saves import NamedList, descendants
from rules.core.typed import Mark

T = TypeVar("T")


class Found(NamedTuple):
    text: str
    kind: str
    """The `kind` of the string's `Mark`."""
    within: tuple[Struct, ...]
    """The structs that hold it, the innermost first."""


def rewritten(record: T, rewrite: Callable[[Found], str]) -> T:
    """Return a copy of the record in which each marked string is what `rewrite` makes of it."""
    copy: T = _walk(record, Any, None, (), rewrite)
    return copy


def marked_in(record: object) -> list[Found]:
    """List the record's marked strings."""
    every: list[Found] = []

    def note(found: Found) -> str:
        every.append(found)
        return found.text

    rewritten(record, note)
    return every


def _walk(value: Any, hint: Any, kind: str | None, within: tuple[Struct, ...], rewrite: Callable[[Found], str]) -> Any:
    if isinstance(value, Struct):
        return _walk_struct(value, (value, *within), rewrite)
    if isinstance(value, NamedList):
        return NamedList(_walk(item, Any, None, within, rewrite) for item in value.items)
    if get_origin(hint) is Annotated:
        hint, *extras = get_args(hint)
        for mark in extras:
            if isinstance(mark, Mark) and (mark.when is None or mark.when(within[0])):
                kind = mark.kind
        return value if kind == "ids" else _walk(value, hint, kind, within, rewrite)
    inner = [part for part in get_args(hint) if part is not ...]
    if value is not None and len(inner) == 2 and type(None) in inner and get_origin(hint) not in (dict, tuple):
        return _walk(value, inner[1 - inner.index(type(None))], kind, within, rewrite)
    if isinstance(value, dict):
        keys, values = inner if len(inner) == 2 else (Any, Any)
        return {
            _walk(key, keys, kind, within, rewrite): _walk(part, values, kind, within, rewrite)
            for key, part in value.items()
        }
    if type(value) in (list, tuple, set, frozenset):
        hints = inner if len(inner) == len(value) else (inner[:1] or [Any]) * len(value)
        return type(value)(_walk(*pair, kind, within, rewrite) for pair in zip(value, hints, strict=True))
    if hint is not str or not isinstance(value, str) or kind is None:
        return value
    # A game's own ids are in lower case, so in an unmarked field only other text can be taken for a name.
    if kind == "unmarked":
        return value if value.islower() else rewrite(Found(value, "name", within))
    return rewrite(Found(value, kind, within))


def _walk_struct(record: Struct, within: tuple[Struct, ...], rewrite: Callable[[Found], str]) -> Struct:
    changes = {}
    for field, hint, kind in _fields_to_walk(type(record)):
        old = getattr(record, field)
        if (new := _walk(old, hint, kind, within, rewrite)) != old:
            changes[field] = new
    return structs.replace(record, **changes) if changes else record


@cache
def _fields_to_walk(struct: type[Struct]) -> list[tuple[str, Any, str | None]]:
    """List the fields that may hold a marked string, each with its type and the kind to presume for it.

    A game that was written before there were marks has none, so any plain string of its own may be a name.
    """
    hints = get_type_hints(struct, include_extras=True)
    fields: list[tuple[str, Any, str | None]] = []
    for field in struct.__struct_fields__:
        declared_by = next(base for base in struct.__mro__ if field in get_annotations(base))
        if not _uses_marks(_package(declared_by)):
            fields.append((field, hints[field], "name" if field in ("name", "names") else "unmarked"))
        elif any(map(_may_hold_marks, _parts(hints[field]))):
            fields.append((field, hints[field], None))
    return fields


def _may_hold_marks(part: Any) -> bool:
    part = get_origin(part) or part
    is_record = isinstance(part, type) and issubclass(part, Struct | NamedList)
    return is_record or isinstance(part, Mark | TypeVar) or part is Any


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for part in get_args(hint):
        yield from _parts(part)


def _package(struct: type) -> str:
    return struct.__module__.removeprefix("rules.").split(".")[0]


@cache
def _uses_marks(package: str) -> bool:
    return any(
        isinstance(part, Mark)
        for struct in descendants(cast(Any, Struct))
        if _package(struct) == package
        for hint in get_annotations(struct).values()
        for part in _parts(hint)
    )
