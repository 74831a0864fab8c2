"""A scenario is a TOML file that says how one of the games is played this time, and on which maps."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules.core.bundled import our_map, scenario_files
from rules.core.dice import Dice
from rules.core.errors import Unreadable
from rules.core.files import decode_text
from rules.core.loose_toml import read_toml
from rules.core.maps import Map, Need
from rules.core.rulebook import Kept, current_rulebook, in_plain_words
from rules.core.schemas import fit, schema_of
from rules.core.state import State

_Options = dict[str, str | int | bool]


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What every scenario has. Each game adds its forces, its objectives and its list of `special_rules`."""

    name: str
    """The name of its file."""
    game: str
    title: Annotated[str, Meta(min_length=1, max_length=60)]
    briefing: str
    """A sentence or two on what it is about, and who wins."""
    maps: Annotated[tuple[str, ...], Meta(min_length=1, max_length=10)]
    """A game is played on one of these, which `pick_map` chooses."""
    command: str = ""
    """What starts it, if it has a command of its own."""
    position: int = 100
    """Where it stands in a list of its game's scenarios."""
    options: _Options = {}
    """The values of the game's options when nobody gives them."""
    variants: dict[str, _Options] = {}
    """Named sets of options, which `notorious simulate` compares."""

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
        # What the file has under a known key stands as the standard, since a variant can have any name.
        standard = {key: value for key, value in written.items() if key in cls.__struct_fields__}
        try:
            return msgspec.convert(fit(written, schema, place, standard), cls)
        except msgspec.ValidationError as error:
            raise Unreadable(f"{place}: {in_plain_words(error)}") from None

    @classmethod
    def named(cls, name: str) -> Self:
        """Return the scenario that the game in hand began with, or else ours of that name."""
        kept = current_rulebook().kept
        found: Self = _kept(cls, kept.scenario) if kept and kept.name == name else _ours(cls, name)
        return found

    def kept(self) -> Kept:
        return Kept(self.name, msgspec.json.encode(self).decode(), tuple(map(map_named, self.maps)))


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


class ScenarioState(State, kw_only=True):
    """The state of a game that is played from a scenario file. It holds only the names of the scenario and map."""

    scenario: str = ""
    map_name: str = ""

    @property
    def map(self) -> Map:
        return map_named(self.map_name)
