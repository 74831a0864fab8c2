"""A base for the games whose scenarios are files."""

from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec.inspect import IntType

from rules.core import released
from rules.core.game import Game
from rules.core.options import O, Options, fields_of, read_options
from rules.core.rulebook import Rulebook
from rules.core.scenarios import C, ScenarioState, map_named
from rules.core.schemas import known_key

S = TypeVar("S", bound=ScenarioState)


class ScenarioGame(Game[S], Generic[S, C, O]):
    """The class holds the rules of a game. Each of its scenarios is an instance."""

    game: ClassVar[str]
    """The `game` of its scenario files."""
    scenario_type: type[C]
    options_type: type[O]
    seats_option: ClassVar[str] = ""
    """The option that says how many players there are seats for, if that can vary."""

    def __init__(self, scenario: C) -> None:
        self.scenario = scenario
        self.name = scenario.name
        self.variants = scenario.variants

    @classmethod
    def named(cls, name: str) -> Self:
        """Return the game of one scenario. Raises a `Refusal` if its file is at fault."""
        unbound: Any = cls
        return cls(unbound.scenario_type.named(name))

    @property
    def kind(self) -> str:
        return self.game

    def check(self) -> None:
        """Check the scenario's maps, and the options that it and its variants give. Raises a `Refusal`."""
        for name in self.scenario.maps:
            map_named(name).check(self.scenario.needs())
        for options in (self.scenario.options, *self.variants.values()):
            for name in options:
                known_key(name, fields_of(self.options_type), f"The scenario {self.name}", "option")
            self.roles(options)

    def options(self, given: Options) -> O:
        """Lay the options that were given over the scenario's own, and check them."""
        return read_options(self.options_type, {**self.scenario.options, **given})

    def options_for(self, players: int) -> Options:
        if not self.seats_option or players <= getattr(self.options({}), self.seats_option):
            return {}
        schema = fields_of(self.options_type)[self.seats_option].schema
        most = schema.le if isinstance(schema, IntType) else None
        return {self.seats_option: min(players, most or players)}

    def rulebook_to_keep(self, rulebook: Rulebook) -> Rulebook:
        return Rulebook(rulebook.values, rulebook.rows, self.scenario.kept())

    def load(self, saved: bytes, version: int) -> S:
        state = super().load(saved, version)
        if not state.map_name:
            state.map_name, state.scenario = released.map_of(self.name, state.scenario), self.name
        return state
