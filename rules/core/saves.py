"""Typed data to JSON and back. Steps and events are saved under their names, never as code."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from rules.core import released

T = TypeVar("T")


class Named(Struct):
    """Saved as `package.ClassName`, though it may change file. `released` keeps the name of one that is renamed."""


N = TypeVar("N", bound=Named)


def full_name(kind: type) -> str:
    return f"{kind.__module__.removeprefix('rules.').split('.')[0]}.{kind.__name__}"


def name_of(kind: type[Named]) -> str:
    """Return the name that a step or an event is saved under."""
    name = full_name(kind)
    return released.SAVED_NAMES.get(name, name)


def descendants(kind: type[N]) -> Iterator[type[N]]:
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


@cache
def kind_named(name: str) -> type[Named]:
    kinds = {kind for kind in descendants(Named) if name_of(kind) == name}
    if len(kinds) != 1:
        raise msgspec.ValidationError(f"{len(kinds)} kinds of step or event are named {name[:60]}")
    return kinds.pop()


class NamedList(Generic[N]):
    """A list of steps or events, each of which is saved with the name of its class."""

    def __init__(self, items: Iterable[N] = ()) -> None:
        self.items = list(items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NamedList) and self.items == other.items

    def __repr__(self) -> str:
        return f"NamedList({self.items!r})"


def _list_to_json(value: object) -> object:
    if isinstance(value, NamedList):
        return [(name_of(type(item)), item) for item in value.items]
    raise NotImplementedError(f"cannot save a {type(value).__name__}")


def _list_from_json(_kind: type, saved: object) -> object:
    pairs = msgspec.convert(saved, list[tuple[str, Any]])
    return NamedList(
        msgspec.convert(fields, kind_named(name), str_keys=True, dec_hook=_list_from_json) for name, fields in pairs
    )


_ENCODER = msgspec.json.Encoder(enc_hook=_list_to_json)


@cache
def _decoder(kind: type[T]) -> "msgspec.json.Decoder[T]":
    return msgspec.json.Decoder(kind, dec_hook=_list_from_json)


def save(value: object) -> bytes:
    return _ENCODER.encode(value)


def load(saved: bytes | str, kind: type[T]) -> T:
    loaded: T = _decoder(kind).decode(saved)  # type: ignore[arg-type]
    return loaded


def copy(value: T) -> T:
    return load(save(value), type(value))


def save_all(items: Iterable[Named]) -> bytes:
    return save(NamedList(items))


def load_all(saved: bytes | str, kind: type[N]) -> list[N]:
    items: list[N] = load(saved, NamedList).items
    if not all(isinstance(item, kind) for item in items):
        raise msgspec.ValidationError(f"expected only {kind.__name__} items")
    return items
