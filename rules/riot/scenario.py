"""What a riot's scenario file can say, and the options that a game is started with."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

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


class RiotScenario(Scenario, frozen=True, kw_only=True):
    cruisers: Annotated[int, Meta(ge=1, le=_MOST_CRUISERS)] = 3
    reinforcements: Annotated[int, Meta(ge=0, lt=_MOST_CRUISERS)] = 0
    """The cruisers that arrive after an outbreak."""
    outbreak_title: Annotated[str, Meta(min_length=1, max_length=60)] = "The riot"
    special_rules: tuple[SpecialRule, ...] = ()

    def __post_init__(self) -> None:
        if self.has(SpecialRule.OUTBREAK) and not self.has(SpecialRule.NIGHT_WATCH):
            raise ValueError("An outbreak happens during a watch, so special_rules must also list night-watch")
        if self.reinforcements and not self.has(SpecialRule.OUTBREAK):
            raise ValueError("Reinforcements come after an outbreak, so special_rules must list outbreak")
        if self.all_cruisers > _MOST_CRUISERS:
            raise ValueError(f"There can be {_MOST_CRUISERS} cruisers at most, counting reinforcements")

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


class RiotOptions(GameOptions, frozen=True, kw_only=True):
    players: Annotated[int, Meta(ge=1, le=2 * _MOST_CRUISERS, description="How many players share the officers")] = 1
    size: Annotated[int, Meta(ge=SMALLEST_MOB, le=LARGEST_MOB, description="GM: how many are in the mob")] | None = None
    mood: Annotated[Mood, Meta(description="GM: the mood that the mob starts in")] = Mood.DEFIANT
    earned: Annotated[Mood, Meta(description="The mood that was earned by breaking a milder mob")] | None = None
    tactic: Annotated[
        Literal["", "hold", "gas", "batons", "gunfire", "arrests"],
        Meta(description="The one means that the bot's officers use"),
    ] = ""
