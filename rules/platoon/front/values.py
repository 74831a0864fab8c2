"""The numbers of the front. All are ours."""

from typing import Annotated

from msgspec import Meta

from rules.core.rulebook import Values
from rules.core.values import Points, RuleValues
from rules.platoon.words import CARRIERS, VEHICLES, Kind, Quality

_Men = Annotated[int, Meta(ge=0, le=100)]
_Platoon = Annotated[list[Kind], Meta(min_length=2, max_length=4)]
_Loan = Annotated[list[Kind], Meta(max_length=3)]
"""Stands that join a company for one battle. These limits keep it within the largest force that a battle takes."""


class _Front(RuleValues, frozen=True):
    platoons: Annotated[list[_Platoon], Meta(min_length=1, max_length=2)]
    support: Annotated[list[Kind], Meta(max_length=4)]
    reserve: _Loan
    assault_party: _Loan
    quality: Quality
    fewest_stands: Annotated[int, Meta(ge=2, le=10)]
    battles_to_rise: Annotated[int, Meta(ge=1, le=12)]
    replacements: _Men
    for_each_stand_lost: _Men
    for_each_field_lost: _Men
    most_saved: _Men
    plunder: _Men
    prices: Annotated[dict[Kind, _Men], Meta(max_length=6)]
    attack_points: Points
    repulse_points: Points
    raid_points: Points
    upset_points: Points
    advance_points: Points
    breakthrough_points: Points

    def __post_init__(self) -> None:
        if any(kind in VEHICLES for platoon in (*self.platoons, self.reserve, self.assault_party) for kind in platoon):
            raise ValueError("platoons, reserve and assault_party can have no vehicles, so list a tank under support")
        if any(kind in CARRIERS for kind in (*self.support, *self.prices)):
            raise ValueError("a company has no trucks or half-tracks")
        if not set(self.support) <= set(self.prices):
            raise ValueError("everything in support needs a price")


FRONT = Values("season.front", _Front)
