"""Changes a scenario file one setting at a time, and keeps its comments."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import tomlkit
from msgspec.inspect import BoolType, IntType
from tomlkit.exceptions import TOMLKitError

from rules.core.cast import Appearance
from rules.core.loose_toml import read_toml
from rules.core.options import fields_of
from rules.core.scenario_game import ScenarioGame
from rules.core.schemas import choices_of, same_word, unannotated
from rules.core.timetable import MOST_IN_ONE_ARRIVAL, TimedEvent

_Game = ScenarioGame[Any, Any, Any]
_EXTRA = "extra "
_MOST_CHOICES = 24


class ForceSetting(NamedTuple):
    """Something about the sides' strength that a GM can pick from a list."""

    key: str
    """An option, a key of the file, or `extra` and a side."""
    description: str
    value: str | None
    """None if the file leaves it to the game."""
    choices: list[str]


def with_keys(source: str, **keys: Any) -> str:
    """Return the file with these keys set. One that is given nothing, such as None or an empty list, is taken out."""
    try:
        document = tomlkit.parse(source)
    except TOMLKitError:
        # It is TOML only as `read_toml` mends it.
        document = tomlkit.parse(tomlkit.dumps(read_toml(source)))
    for key, value in keys.items():
        written = same_word(key, document) or key
        if not value or isinstance(value, dict) or key in ("events", "cast"):
            # A table is written anew, since it may have been a [heading] or inline.
            document.pop(written, None)
        if value:
            document[written] = value
    return tomlkit.dumps(document)


def with_maps(source: str, game: _Game, maps: Sequence[str]) -> str:
    """Return the file with other maps, and without the options and variants that name one which has gone."""
    gone = set(game.scenario.maps) - set(maps)
    options = {name: value for name, value in game.scenario.options.items() if value not in gone}
    variants = {name: given for name, given in game.scenario.variants.items() if gone.isdisjoint(given.values())}
    return with_keys(source, maps=list(maps), options=options, variants=variants)


def force_settings(game: _Game) -> list[ForceSetting]:
    scenario, options, settings = game.scenario, fields_of(game.options_type), []
    for key in game.force_settings:
        if key in options:
            (schema, description), value = options[key], scenario.options.get(key)
        else:
            schema, description, value = game.own_keys()[key], "", getattr(scenario, key)
        shown = None if value is None else _spelled(value)
        settings.append(ForceSetting(key, description, shown, _values_of(unannotated(schema))))
    for side in dict.fromkeys(seat.side for seat in game.roles({})):
        count = sum(event.arrive for event in scenario.events if _is_extra(event, side))
        counts = [str(number) for number in range(1, MOST_IN_ONE_ARRIVAL + 1)]
        description = "More figures like the side's last, as soon as it is on the table"
        settings.append(ForceSetting(_EXTRA + side, description, str(count) if count else None, counts))
    return settings


def with_force(source: str, game: _Game, key: str, value: str | None) -> str:
    """Return the file with one of its `force_settings` at one of that setting's choices, or left to the game."""
    typed: Any = int(value) if value and value.isdecimal() else {"yes": True, "no": False}.get(value or "", value)
    if key.startswith(_EXTRA):
        side = key.removeprefix(_EXTRA)
        events = [event for event in game.scenario.events if not _is_extra(event, side)]
        extra = [TimedEvent(turn=1, arrive=typed, side=side)] if typed else []
        return with_keys(source, events=msgspec.to_builtins([*extra, *events]))
    if key in fields_of(game.options_type):
        options = {**game.scenario.options, key: typed}
        return with_keys(source, options={name: given for name, given in options.items() if given is not None})
    return with_keys(source, **{key: typed})


def with_cast_member(source: str, game: _Game, name: str, side: str | None) -> str:
    """Return the file with one of the cast on a side or, with no side, left out."""
    his = [one for one in game.scenario.cast if same_word(one.name, [name])]
    cast = [one for one in game.scenario.cast if one not in his]
    if side:
        cast.append(his[0] if his and his[0].side == side.casefold() else Appearance(name, side))
    return with_keys(source, cast=msgspec.to_builtins(cast))


def _is_extra(event: TimedEvent, side: str) -> bool:
    return bool(event.arrive) and event == TimedEvent(turn=1, arrive=event.arrive, side=side)


def _spelled(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _values_of(schema: Any) -> list[str]:
    """List what a setting can be. A long range of numbers is thinned out to fit a drop-down."""
    if isinstance(schema, BoolType):
        return ["yes", "no"]
    if isinstance(schema, IntType):
        least, most = schema.ge or 0, schema.le or _MOST_CHOICES
        return [str(number) for number in range(least, most + 1, (most - least) // _MOST_CHOICES + 1)]
    return [str(choice) for choice in choices_of(schema)][:_MOST_CHOICES]
