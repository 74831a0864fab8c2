"""A scenario is a TOML file that says how one of the games is played this time, and on which maps."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Protocol, Self, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.inspect import CollectionType, DictType

from rules.core.bundled import our_map, scenario_files
from rules.core.cast import MOST_APPEARANCES, Appearance
from rules.core.dice import Dice
from rules.core.errors import Unreadable
from rules.core.files import decode_text
from rules.core.loose_toml import read_toml
from rules.core.maps import Map, Need
from rules.core.objectives import Objective
from rules.core.parts import Part
from rules.core.play import Play
from rules.core.rewards import Reward
from rules.core.rulebook import Kept, current_rulebook, in_plain_words
from rules.core.schemas import Schema, fit, parts, same_word, schema_of, unannotated
from rules.core.state import State
from rules.core.timetable import TimedEvent, Turn

MOST_MAPS = 20
LONGEST_TITLE = 60
LONGEST_BRIEFING = 1000
_Options = dict[str, str | int | bool]


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What every scenario has. Each game adds its forces, its objectives and its list of `special_rules`."""

    name: str
    """The name of its file."""
    game: str
    title: Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)]
    briefing: Annotated[str, Meta(min_length=1, max_length=LONGEST_BRIEFING)]
    """A sentence or two on what it is about, and who wins."""
    maps: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_MAPS)]
    """A game is played on one of these, which `pick_map` chooses."""
    command: str = ""
    """What starts it, if it has a command of its own."""
    position: int = 100
    """Where it stands in a list of its game's scenarios."""
    options: _Options = {}
    """The values of the game's options when nobody gives them."""
    variants: dict[str, _Options] = {}
    """Named sets of options, which `notorious simulate` compares."""
    turn_limit: Turn | None = None
    events: Annotated[tuple[TimedEvent, ...], Meta(max_length=20)] = ()
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=6)] = ()
    cast: Annotated[tuple[Appearance, ...], Meta(max_length=MOST_APPEARANCES)] = ()
    reward: Reward = Reward()
    """What each character of a winning side gets."""

    def needs(self) -> Iterable[Need]:
        """List the places that each of its maps must have."""
        return ()

    def pick_map(self, dice: Dice, *, rule: str, asked: str = "") -> str:
        """Name the map for a new game: the one that was asked for, or else one that is rolled."""
        kept = current_rulebook().kept
        return (kept and kept.chosen_map) or asked or dice.pick(self.maps, rule=rule)

    @classmethod
    def read(cls, name: str, written: Mapping[str, Any]) -> Self:
        """Make a scenario from the keys of its file. Raises `Unreadable`, with the key and the nearest right word."""
        place, schema = f"The scenario {name}", schema_of(cls)
        written = {**written, "name": name}
        try:
            return msgspec.convert(fit(written, schema, place, _free_keys(written, schema)), cls)
        except msgspec.ValidationError as error:
            steps = re.findall(r"\.(\w+)|\[(\d+)\]", str(error).partition(" - at `$")[2])
            path = ", ".join([place, *(key or f"item {int(item) + 1}" for key, item in steps)])
            fault = in_plain_words(msgspec.ValidationError(str(error).partition(" - at `$")[0]))
            raise Unreadable(f"{path}: {fault}") from None

    @classmethod
    def named(cls, name: str) -> Self:
        """Return the scenario that the game in hand began with, or else ours of that name."""
        kept = current_rulebook().kept
        found: Self = _kept(cls, kept.scenario) if kept and kept.name == name else _ours(cls, name)
        return found

    def kept(self, own_maps: Iterable[Map] = ()) -> Kept:
        """Return what a game stores of the scenario. A map that is not among `own_maps` is one of ours."""
        own = {map.name: map for map in own_maps}
        maps = tuple(own.get(name) or map_named(name) for name in self.maps)
        return Kept(self.name, msgspec.json.encode(self).decode(), maps)


def _free_keys(written: Any, schema: Schema) -> Any:
    """Return the parts of a file whose keys its writer chooses, such as the variants. They are their own standard."""
    schema = unannotated(schema)
    if isinstance(schema, DictType):
        return written
    if isinstance(written, list) and isinstance(schema, CollectionType):
        return [_free_keys(item, schema.item_type) for item in written]
    if isinstance(written, dict):
        known = parts(schema, {})
        return {name: _free_keys(written[key], known[name]) for key in written if (name := same_word(key, known))}
    return None


C = TypeVar("C", bound=Scenario)


@cache
def written_scenario(name: str) -> dict[str, Any]:
    """Return the keys of one of our scenario files."""
    return read_toml(decode_text(scenario_files()[name].read_bytes()))


@cache
def _ours(kind: type[C], name: str) -> C:
    return kind.read(name, written_scenario(name))


@lru_cache(maxsize=64)
def _kept(kind: type[C], saved: str) -> C:
    return msgspec.json.decode(saved, type=kind)


def map_named(name: str) -> Map:
    """Return the map that the game in hand began with, or else ours of that name."""
    if kept := current_rulebook().kept:
        for map in kept.maps:
            if map.name == name:
                return map
    return our_map(name)


class _Played(Protocol):
    """What a state asks of the game that it belongs to."""

    @property
    def scenario(self) -> Scenario: ...

    @classmethod
    def named(cls, name: str) -> Self: ...

    def turn_began(self, play: Play[Any]) -> None: ...

    def game_ended(self, play: Play[Any]) -> None: ...


GAME_OF_STATE: dict[type, type[_Played]] = {}
"""Each `ScenarioGame` enters itself here, under the type of its state."""


class ScenarioState(State, kw_only=True):
    """The state of a game that is played from a scenario file. It holds only the names of the scenario and map."""

    scenario: str = ""
    map_name: str = ""
    events_done: list[int] = []
    """The scenario's timed events that have happened, by their places in its list."""
    objectives_met: list[tuple[int, str]] = []
    """Each is an objective's place in the scenario's list, and a side that has met it."""
    cast: list[Part] = []

    @property
    def map(self) -> Map:
        return map_named(self.map_name)

    def _game(self) -> _Played | None:
        """Return the game with its scenario, or None for a position that was laid out with no scenario file."""
        kind, kept = GAME_OF_STATE.get(type(self)), current_rulebook().kept
        is_known = self.scenario in scenario_files() or (kept and kept.name == self.scenario)
        return kind.named(self.scenario) if kind and is_known else None

    @property
    def turn_limit(self) -> int | None:
        return game.scenario.turn_limit if (game := self._game()) else None

    def turn_began(self, play: Play[Any]) -> None:
        if game := self._game():
            game.turn_began(play)

    def game_ended(self, play: Play[Any]) -> None:
        if game := self._game():
            game.game_ended(play)
