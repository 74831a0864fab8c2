"""What a riot's scenario file can say, and the options that a game is started with."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.maps import Need
from rules.core.options import GameOptions
from rules.core.scenarios import Scenario
from rules.riot.values import LARGEST_MOB, SMALLEST_MOB, Mood

_MOST_CRUISERS = 4


class SpecialRule(StrEnum):
    NIGHT_WATCH = "night-watch"
    OUTBREAK = "outbreak"
    TEAR_GAS = "tear-gas"
    GUNFIRE_DRAWS_ZOMBIES = "gunfire-draws-zombies"
    WAVES = "waves"
    PROBING = "probing"
    FORCE_COUNTS = "force-counts"


_Turn = Annotated[int, Meta(ge=1, le=24)]


class Wave(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    turn: _Turn
    crowds: Annotated[int, Meta(ge=1, le=5)] = 3
    percent: Annotated[int, Meta(ge=10, le=150)] = 100
    """How many come, as a share of the mob's size."""
    ringleaders: Annotated[int, Meta(ge=0, le=5)] = 0
    angrier: Annotated[int, Meta(ge=0, le=2)] = 0
    """The steps by which its mood is worse than the mob's."""


class RiotScenario(Scenario, frozen=True, kw_only=True):
    cruisers: Annotated[int, Meta(ge=1, le=_MOST_CRUISERS)] = 3
    reinforcements: Annotated[int, Meta(ge=0, lt=_MOST_CRUISERS)] = 0
    """The cruisers that arrive after an outbreak."""
    outbreak_title: Annotated[str, Meta(min_length=1, max_length=60)] = "The riot"
    special_rules: tuple[SpecialRule, ...] = ()
    waves: Annotated[tuple[Wave, ...], Meta(max_length=5)] = ()
    dawn: _Turn = 7
    """The last turn of a riot in waves."""
    patience: Annotated[int, Meta(ge=1, le=200)] = 14
    """What the city will bear of people getting through, and of force, in a riot in waves."""

    def __post_init__(self) -> None:
        self._check_waves()
        if self.has(SpecialRule.OUTBREAK) and not self.has(SpecialRule.NIGHT_WATCH):
            raise ValueError("An outbreak happens during a watch, so special_rules must also list night-watch")
        if self.reinforcements and not self.has(SpecialRule.OUTBREAK):
            raise ValueError("Reinforcements come after an outbreak, so special_rules must list outbreak")
        if self.all_cruisers > _MOST_CRUISERS:
            raise ValueError(f"There can be {_MOST_CRUISERS} cruisers at most, counting reinforcements")

    def _check_waves(self) -> None:
        if self.has(SpecialRule.WAVES) != bool(self.waves):
            raise ValueError("A riot in waves needs both the special rule waves and at least one [[waves]] table")
        for rule in (SpecialRule.PROBING, SpecialRule.FORCE_COUNTS):
            if self.has(rule) and not self.waves:
                raise ValueError(f"{rule} is for a riot in waves, so special_rules must also list waves")
        if self.waves and self.has(SpecialRule.NIGHT_WATCH):
            raise ValueError("special_rules can list waves or night-watch, but not both")
        turns = [wave.turn for wave in self.waves]
        if turns != sorted(set(turns)) or any(turn > self.dawn for turn in turns):
            raise ValueError(
                f"Each wave needs a later turn than the one before, and none after dawn on turn {self.dawn}"
            )

    @property
    def all_cruisers(self) -> int:
        return self.cruisers + self.reinforcements

    def has(self, rule: SpecialRule) -> bool:
        return rule in self.special_rules

    def needs(self) -> Iterator[Need]:
        yield from (Need("street"), Need("side entry"), Need("post"), Need("cruiser", self.all_cruisers))
        yield from (Need("tape", is_line=True), Need("exit", is_line=True), Need("exit street", 0, is_area=True))
        yield Need("roof", on_foot=False)
        if self.has(SpecialRule.NIGHT_WATCH):
            yield from (Need("door"), Need("kerb", is_line=True))
        if self.waves:
            yield from (Need("gate", 2, is_line=True), Need("crowd", max(wave.crowds for wave in self.waves)))


class RiotOptions(GameOptions, frozen=True, kw_only=True):
    players: Annotated[int, Meta(ge=1, le=2 * _MOST_CRUISERS, description="How many players share the officers")] = 1
    size: Annotated[int, Meta(ge=SMALLEST_MOB, le=LARGEST_MOB, description="GM: how many are in the mob")] | None = None
    mood: Annotated[Mood, Meta(description="GM: the mood that the mob starts in")] = Mood.DEFIANT
    earned: Annotated[Mood, Meta(description="The mood that was earned by breaking a milder mob")] | None = None
    tactic: Annotated[
        Literal["", "hold", "gas", "batons", "gunfire", "arrests", "words"],
        Meta(description="The one means that the bot's officers use"),
    ] = ""
