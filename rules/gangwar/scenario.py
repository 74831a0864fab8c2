"""What a gang war's scenario file can say, and the options that a game is started with."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.core.dice import Amount
from rules.core.errors import Illegal
from rules.core.maps import Need
from rules.core.options import GameOptions
from rules.core.scenarios import Scenario
from rules.gangwar.values import ARMOURY, Word

SEATS = ("red", "blue", "orange", "green", "purple", "brown")


class SpecialRule(StrEnum):
    HUNTED_GUN = "hunted-gun"
    ALLIED_DEFENCE = "allied-defence"
    RUNAWAY = "runaway"
    SETTLEMENT = "settlement"
    CIVILIANS = "civilians"
    LIGHT_WEAPONS = "light-weapons"
    MIDDLE_START = "middle-start"
    TURF = "turf"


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
        if self.has(SpecialRule.TURF):
            yield Need("turf", least=2)

    @property
    def fewest_gangs(self) -> int:
        return 3 if self.has(SpecialRule.ALLIED_DEFENCE) else 2

    def check_gangs(self, gangs: int) -> None:
        if not self.fewest_gangs <= gangs <= len(SEATS):
            raise Illegal(f"This scenario is for {self.fewest_gangs} to {len(SEATS)} gangs, not {gangs}.")


class WarOptions(GameOptions, frozen=True, kw_only=True):
    gangs: Annotated[
        int, Meta(ge=2, le=len(SEATS), description="How many gangs in all. The bot plays those that nobody takes")
    ] = 3
    split: Annotated[bool | None, Meta(description="Whether each gang fights as a quick and a slow half")] = None
    hired_gun: Annotated[Word | None, Meta(description="Whom the gangs hunt in Giant Killer. Rolled if left out")] = (
        None
    )
    defenders: Annotated[
        Word | None, Meta(description="GM only: the two gangs that defend in an Alliance, in place of the evenest pair")
    ] = None
    on_territory: Annotated[
        bool, Meta(description="Whether the last gang holds the ground, as in a season. It defends in an Alliance")
    ] = False
    watchmen: Annotated[
        int, Meta(ge=0, le=20, description="Cuts the last gang down to so many watchmen, if the bot makes it")
    ] = 0

    @property
    def pair(self) -> tuple[int, ...]:
        """Return the places of an Alliance's defenders in the list of gangs, or none if no lawful pair is given."""
        if self.on_territory and self.defenders is None:
            return self.gangs - 2, self.gangs - 1
        places = {int(number) - 1 for number in re.findall(r"[0-9]+", self.defenders or "")}
        return tuple(sorted(places)) if places <= set(range(self.gangs)) else ()

    def check(self, scenario: WarScenario) -> None:
        """Refuse options that the scenario has no use for, or that name nobody."""
        scenario.check_gangs(self.gangs)
        if self.hired_gun is not None and not scenario.has(SpecialRule.HUNTED_GUN):
            raise Illegal(f"Nobody is hunted in {scenario.title}, so leave hired_gun out.")
        if self.hired_gun is not None and self.hired_gun not in ARMOURY().hired_guns:
            raise Illegal(f"Pick a hired gun: {', '.join(ARMOURY().hired_guns)}.")
        if self.defenders is not None and not scenario.has(SpecialRule.ALLIED_DEFENCE):
            raise Illegal(f"No pair of gangs defends in {scenario.title}, so leave defenders out.")
        if self.defenders is not None and len(self.pair) != 2:
            raise Illegal(f"Give the defenders as two different numbers from 1 to {self.gangs}, such as 1+3.")
