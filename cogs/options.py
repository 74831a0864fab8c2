"""Draws a start command's options from its game's struct, so that they are written once."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_type_hints

from discord import app_commands
from msgspec.inspect import EnumType, IntType, LiteralType

from rules.core.options import GameOptions, fields_of

_Callback = TypeVar("_Callback", bound=Callable[..., Any])


def game_options(kind: type[GameOptions], *names: str, **labels: Mapping[Any, str]) -> Callable[[_Callback], _Callback]:
    """Give the named parameters of a command the descriptions, ranges and choices of the struct's fields.

    An enum that is named as a keyword offers only the members in that mapping, under those labels.
    """

    def draw(callback: _Callback) -> _Callback:
        for name in (*names, *labels):
            schema, description = fields_of(kind)[name]
            app_commands.describe(**{name: description})(callback)
            if isinstance(schema, IntType):
                callback.__annotations__[name] = app_commands.Range[int, schema.ge, schema.le]
            elif isinstance(schema, LiteralType):
                # The struct's own hint, because msgspec sorts a literal's values.
                callback.__annotations__[name] = get_type_hints(kind)[name]
            elif isinstance(schema, EnumType):
                offered = labels.get(name) or {member: member.value for member in schema.cls}
                choices = [app_commands.Choice(name=label, value=member.value) for member, label in offered.items()]
                app_commands.choices(**{name: choices})(callback)
        return callback

    return draw
