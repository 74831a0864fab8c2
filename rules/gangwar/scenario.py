"""What a gang war's scenario file can say, and the options that a game is started with."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.core.dice import Amount
from rules.core.errors import Illegal
from rules.core.maps import Need
from rules.core.options import GameOptions
from rules.core.scenarios import Scenario
from rules.gangwar.values import Word

SEATS = ("red", "blue", "orange", "green", "purple", "brown")


class SpecialRule(StrEnum):
    HUNTED_GUN = "hunted-gun"
    ALLIED_DEFENCE = "allied-defence"
    RUNAWAY = "runaway"
    SETTLEMENT = "settlement"
    CIVILIANS = "civilians"
    LIGHT_WEAPONS = "light-weapons"
    MIDDLE_START = "middle-start"


_NEED_THE_MIDDLE = (SpecialRule.HUNTED_GUN, SpecialRule.ALLIED_DEFENCE, SpecialRule.RUNAWAY, SpecialRule.MIDDLE_START)


class WarScenario(Scenario, frozen=True, kw_only=True):
    """With no special rule, it is a fight until one gang is left."""

    special_rules: tuple[SpecialRule, ...] = ()
    place: Word = "the field"
    """What the gangs fight over, as the result names it."""
    runaway: Word = "the runaway"
    prize: Amount = "0"
    """The credits that each winning gang gets, on top of what the special rules pay."""

    def __post_init__(self) -> None:
        if len(rivals := [rule for rule in _NEED_THE_MIDDLE if self.has(rule)]) > 1:
            raise ValueError(f"“{rivals[0]}” and “{rivals[1]}” both need the middle of the table, so list only one")

    def has(self, rule: SpecialRule) -> bool:
        return rule in self.special_rules

    def needs(self) -> Iterator[Need]:
        yield from (Need("start", least=len(SEATS)), Need("middle"), Need("cover", is_area=True))
        if self.has(SpecialRule.CIVILIANS):
            yield Need("civilians", is_area=True)

    def check_gangs(self, gangs: int) -> None:
        fewest = 3 if self.has(SpecialRule.ALLIED_DEFENCE) else 2
        if not fewest <= gangs <= len(SEATS):
            raise Illegal(f"This scenario is for {fewest} to {len(SEATS)} gangs, not {gangs}.")


class WarOptions(GameOptions, frozen=True, kw_only=True):
    gangs: Annotated[
        int, Meta(ge=2, le=len(SEATS), description="How many gangs in all. The bot plays those that nobody takes")
    ] = 3
    split: Annotated[bool | None, Meta(description="Whether each gang fights as a quick and a slow half")] = None
