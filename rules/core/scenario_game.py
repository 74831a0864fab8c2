"""A base for the games whose scenarios are files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import structs
from msgspec.inspect import IntType

from rules.core import released
from rules.core.careers import Career, Sheet
from rules.core.cast import bring_on_cast
from rules.core.dice import Dice
from rules.core.errors import Refusal, Unreadable
from rules.core.events import Deed
from rules.core.game import Game, Setup
from rules.core.maps import Map
from rules.core.objectives import announce_objectives, judge_objectives
from rules.core.options import O, Options, fields_of, read_options
from rules.core.parts import Part
from rules.core.play import Play
from rules.core.rewards import pay
from rules.core.rulebook import Rulebook, current_rulebook
from rules.core.scenarios import GAME_OF_STATE, C, Scenario, ScenarioState, map_named
from rules.core.schemas import Schema, known_key, parts, schema_of
from rules.core.timetable import TurnLimitSet, run_events

S = TypeVar("S", bound=ScenarioState)


class ScenarioGame(Game[S], Generic[S, C, O]):
    """The class holds the rules of a game. Each of its scenarios is an instance."""

    game: ClassVar[str]
    """The `game` of its scenario files."""
    scenario_type: type[C]
    options_type: type[O]
    seats_option: ClassVar[str] = ""
    """The option that says how many players there are seats for, if that can vary."""
    force_settings: ClassVar[tuple[str, ...]] = ()
    """The options, and the keys of a scenario, that say how strong the sides are. A GM can pick them from a form."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if state_type := vars(cls).get("state_type"):
            GAME_OF_STATE[state_type] = cls

    def __init__(self, scenario: C, own_maps: Iterable[Map] = ()) -> None:
        self.scenario = scenario
        self.own_maps = tuple(own_maps)
        """Those of the scenario's maps that are a campaign's, and not ours."""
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

    def on_map(self, map: Map) -> Self:
        """Return the same scenario with this map alone, less the options and variants that name another."""
        scenario, others = self.scenario, set(self.scenario.maps) - {map.name}
        options = {name: value for name, value in scenario.options.items() if value not in others}
        return type(self)(structs.replace(scenario, maps=(map.name,), options=options, variants={}), [map])

    def own_keys(self) -> dict[str, Schema]:
        """Return the keys that only this game's scenario files have, with their types."""
        kind: Any = self.scenario_type
        return {key: part for key, part in parts(schema_of(kind), {}).items() if key not in Scenario.__struct_fields__}

    def unseated_sides(self) -> list[str]:
        """List the opponents that no player can have, but that one of a GM's cast may join."""
        return []

    def renamed(self, name: str) -> Self:
        return type(self)(structs.replace(self.scenario, name=name), self.own_maps)

    def check_alone(self) -> None:
        """Do as `check` does, for a scenario or maps that are not among our files."""
        with self.rulebook_to_keep(current_rulebook()).in_force():
            self.check()

    def check(self) -> None:
        """Check the scenario's maps, and the options that it and its variants give. Raises a `Refusal`."""
        for name in self.scenario.maps:
            map_named(name).check(self.scenario.needs())
            self._check_places(map_named(name))
        variants = {f"variants, {name}": options for name, options in self.variants.items()}
        for key, options in {"options": self.scenario.options, **variants}.items():
            for name in options:
                known_key(name, fields_of(self.options_type), f"The scenario {self.name}, {key}", "option")
            with self._blaming(key):
                self.roles(options)

    def _check_places(self, map: Map) -> None:
        for key, arrivals in (("events", self.scenario.events), ("cast", self.scenario.cast)):
            for number, at in enumerate((arrival.at for arrival in arrivals), 1):
                if at:
                    with self._blaming(f"{key}, item {number}, at"):
                        map.find(at)
        for number, objective in enumerate(self.scenario.objectives, 1):
            if objective.place:
                with self._blaming(f"objectives, item {number}, place"):
                    map.find(objective.place)

    @contextmanager
    def _blaming(self, keys: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Unreadable(f"The scenario {self.name}, {keys}: {refusal}") from None

    def begin(self, setup: Setup, dice: Dice) -> Play[S]:
        play, called = self.set_up(setup, dice), self.scenario.cast
        stand_ins = [Part(number, one.name) for number, one in enumerate(called)]
        play.state.cast = stand_ins if setup.cast is None else [structs.replace(part) for part in setup.cast]
        # Some games begin their first turn as they are set up.
        bring_on_cast(self, called, play.state.cast, play)
        return play

    def turn_began(self, play: Play[S]) -> None:
        if play.state.turn == 1:
            if (last_turn := play.state.turn_limit) and last_turn > 1:
                play.tell(TurnLimitSet(last_turn))
            announce_objectives(self.scenario.objectives, play)
        else:
            judge_objectives(self, self.scenario.objectives, play, play.state.turn - 1)
        run_events(self, self.scenario.events, play)
        bring_on_cast(self, self.scenario.cast, play.state.cast, play)

    def game_ended(self, play: Play[S]) -> None:
        judge_objectives(self, self.scenario.objectives, play, play.state.turn)

    def reward(self, state: S, seat: str, career: Career[Any], sheet: Sheet) -> list[Deed]:
        scenario, side = self.scenario, state.side_of(seat)
        met = [one for number, one in enumerate(scenario.objectives) if (number, side) in state.objectives_met]
        earned = [(objective.reward, objective.text) for objective in met]
        if state.outcome and side in state.outcome.winners:
            earned.insert(0, (scenario.reward, f"Won {scenario.title}"))
        return [] if sheet.fate else [deed for reward, reason in earned for deed in pay(reward, reason, career, sheet)]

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
        return Rulebook(rulebook.values, rulebook.rows, self.scenario.kept(self.own_maps))

    def load(self, saved: bytes, version: int) -> S:
        state = super().load(saved, version)
        if not state.map_name:
            state.map_name, state.scenario = released.map_of(self.name, state.scenario), self.name
        return state
