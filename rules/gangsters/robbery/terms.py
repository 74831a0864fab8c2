"""The ways in which one job can differ from the printed robbery. A season or a scenario file sets them."""

from collections.abc import Container
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, structs

from rules.core.dice import Amount
from rules.core.options import GameOptions
from rules.core.rulebook import Values
from rules.core.values import RuleValues, UpToSix
from rules.gangsters.goods import Good

Totals = Annotated[list[Annotated[int, Meta(ge=2, le=12)]], Meta(max_length=11)]


class Station(StrEnum):
    """How far away the police are."""

    NEAR = "near"
    USUAL = "usual"
    FAR = "far"


class Getaway(StrEnum):
    SEDAN = "sedan"
    FAST = "fast"
    TRUCK = "truck"


class Terms(GameOptions, frozen=True, kw_only=True):
    """With every default, the job is the printed robbery."""

    tellers: Annotated[int, Meta(ge=0, le=6, description="The bank’s size in tellers, or 0 to roll for it")] = 0
    wealth: Annotated[int, Meta(ge=10, le=500, description="The loot, as a percentage of the usual")] = 100
    extra_guards: Annotated[int, Meta(ge=0, le=4, description="How many guards there are besides the first")] = 0
    station: Annotated[Station, Meta(description="How far away the police are")] = Station.USUAL
    alarm: Annotated[bool, Meta(description="The alarm is on from the start")] = False
    stakeout: Annotated[bool, Meta(description="Federal agents are waiting nearby")] = False
    inside_man: Annotated[bool, Meta(description="The gang rolls a die more at the hold-up")] = False
    getaway: Annotated[Getaway, Meta(description="What the gang drives")] = Getaway.SEDAN

    def alone(self) -> "Terms":
        """Return the terms without any other options that came with them."""
        return Terms(**{field.name: getattr(self, field.name) for field in structs.fields(Terms)})

    def with_goods(self, goods: Container[Good]) -> "Terms":
        """Add what the gang has bought for the job."""
        getaway = Getaway.FAST if Good.FAST_CAR in goods else Getaway.TRUCK if Good.TRUCK in goods else self.getaway
        return structs.replace(self, inside_man=self.inside_man or Good.INSIDE_MAN in goods, getaway=getaway)

    def scaled(self, dollars: int) -> int:
        return dollars * self.wealth // 100


class Calls(RuleValues, frozen=True):
    """The totals of the activation dice that bring the police."""

    totals: Totals
    alarm_totals: Totals


class _Stations(RuleValues, frozen=True):
    near: Calls
    far: Calls


class _Stakeout(RuleValues, frozen=True):
    agents: Amount
    wait: Amount


class _InsideMan(RuleValues, frozen=True):
    dice: UpToSix


STATIONS = Values("gangsters.station", _Stations)
STAKEOUT = Values("gangsters.stakeout", _Stakeout)
INSIDE_MAN = Values("gangsters.inside-man", _InsideMan)
