"""What a raid's scenario file and its options can say."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.core.maps import Need
from rules.core.options import GameOptions
from rules.core.scenarios import Scenario
from rules.gangsters.capture import house


class SpecialRule(StrEnum):
    GETAWAY_CARS = "getaway-cars"
    STORM_THE_DOORS = "storm-the-doors"
    WILY_QUARRY = "wily-quarry"
    WATCH_THE_WAYS = "watch-the-ways"


class CaptureScenario(Scenario, frozen=True, kw_only=True):
    special_rules: tuple[SpecialRule, ...] = ()

    def needs(self) -> Iterable[Need]:
        return house.NEEDS


class Played(StrEnum):
    """The side that a raid is played from. Each has its own set-up."""

    GANGSTER = "gangster"
    GMAN = "gman"
    BOTH = "both"


class CaptureOptions(GameOptions, frozen=True, kw_only=True):
    side: Annotated[Played, Meta(description="Whom you play. The gangster, unless you say")] = Played.GANGSTER
    """It decides whose seat comes first, and whose set-up is used when the bot plays both sides."""
