"""The options of a game, as one struct. Its command, `notorious simulate` and the checks are drawn from it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from rules.core.errors import Illegal, Refusal, Unreadable
from rules.core.rulebook import in_plain_words
from rules.core.schemas import Schema, fit, parts, schema_of

Options = Mapping[str, str | int | bool]
"""Options as they are given and stored."""


class BadOption(Illegal, Unreadable):
    """An option has a value that the game does not take."""


class GameOptions(Struct, frozen=True, kw_only=True):
    """A base for each game's options. Give every field a default, bounds and `Meta(description=…)`."""


O = TypeVar("O", bound=GameOptions)  # noqa: E741


class OptionField(NamedTuple):
    schema: Schema
    """The type of a value that is given, so never None."""
    description: str


def fields_of(kind: type[GameOptions]) -> dict[str, OptionField]:
    return {name: _field(schema) for name, schema in parts(schema_of(kind), {}).items()}


def _field(schema: Schema, description: str = "") -> OptionField:
    if isinstance(schema, types.Metadata):
        return _field(schema.type, description or (schema.extra_json_schema or {}).get("description", ""))
    if isinstance(schema, types.UnionType) and schema.includes_none and len(schema.types) == 2:
        return _field(next(one for one in schema.types if not isinstance(one, types.NoneType)), description)
    return OptionField(schema, description)


def read_options(kind: type[O], given: Options) -> O:
    """Check the options that the game has, and pass over any others. Raises `BadOption`."""
    known = parts(schema_of(kind), {})
    try:
        return msgspec.convert({name: fit(given[name], known[name], name) for name in given if name in known}, kind)
    except Refusal as refusal:
        raise BadOption(str(refusal)) from None
    except msgspec.ValidationError as error:
        raise BadOption(in_plain_words(error)) from None
