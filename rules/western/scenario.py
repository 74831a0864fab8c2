"""What a scenario file of the West holds, and the options that players give."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.maps import Need
from rules.core.options import GameOptions
from rules.core.scenarios import Scenario
from rules.western.arms import Weapon
from rules.western.doctorin import Healer
from rules.western.figures import TOWN

MOST_MEN = 6
FEWEST_CATTLE = 5
MAP_SIDES = ("first side", "second side", "third side", "fourth side")
"""The `side` of a map's places. They go by position, so that one map suits sides of any name."""

_Name = Annotated[str, Meta(min_length=1, max_length=30)]


class WesternOptions(GameOptions, frozen=True, kw_only=True):
    sides: Annotated[int, Meta(ge=2, le=4, description="How many sides in all; the bot plays those with no player")] = 2
    men: (
        Annotated[int, Meta(ge=1, le=MOST_MEN, description="Men on each side, with the leader. 1 is a duel")] | None
    ) = None
    healer: Annotated[Healer, Meta(description="Who treats the wounded")] = "doctor"
    gatling: Annotated[str, Meta(max_length=300, description="Which sides get a Gatling gun")] = ""
    """The sides' names, with spaces between them."""
    extra_hand: Annotated[str, Meta(max_length=300, description="Which sides have a man more")] = ""
    short_handed: Annotated[str, Meta(max_length=300, description="Which sides have a man fewer")] = ""
    cattle: Annotated[int, Meta(ge=FEWEST_CATTLE, le=16, description="How many animals stand for the herd")] | None = (
        None
    )


class SpecialRule(StrEnum):
    CATTLE_PEN = "cattle-pen"
    WAGONS = "wagons"
    STAGECOACH = "stagecoach"
    CATTLE_DRIVE = "cattle-drive"
    STRONGBOX = "strongbox"
    RUNNING_STAGE = "running-stage"


class Man(Struct, frozen=True, forbid_unknown_fields=True):
    rank: Literal["citizen", "gunman", "shootist", "legend"] | None = None
    """With none, he matches the best gunfighter at the table."""
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=6)] = (Weapon.PISTOL,)
    horse: Literal["none", "waiting", "mounted"] = "none"


_Men = Annotated[tuple[Man, ...], Meta(max_length=MOST_MEN)]


class Side(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=20)]
    names: Annotated[tuple[_Name, ...], Meta(min_length=1, max_length=MOST_MEN)]
    """What its men are called, the leader first."""
    men: _Men = ()
    """Its own men, in place of the scenario's."""

    def __post_init__(self) -> None:
        if not (self.name.isalpha() and self.name.islower()) or self.name in (TOWN, "healer"):
            raise ValueError("a side's name must be one word in small letters, and not “town” or “healer”")


class WesternScenario(Scenario, frozen=True, kw_only=True):
    sides: Annotated[tuple[Side, ...], Meta(min_length=2, max_length=len(MAP_SIDES))]
    men: _Men = ()
    """The leader and then the hands of each side, in the order that they are hired."""
    townsfolk: Annotated[tuple[_Name, ...], Meta(max_length=6)] = ()
    doctor: _Name = "Doc Amberly"
    dentist: _Name = "Painless Potts"
    occasion: Annotated[str, Meta(min_length=1, max_length=60)] = "a gunfight"
    """What a gunfighter's history says that he won or lost."""
    special_rules: tuple[SpecialRule, ...] = ()
    rolls_map: bool = True
    """If not, it is played on the first of its maps unless another is picked."""

    def __post_init__(self) -> None:
        if len({side.name[0] for side in self.sides}) < len(self.sides):
            raise ValueError("each side's name must start with a different letter, which marks its men on the map")
        if not all(map(self.men_of, self.sides)):
            raise ValueError("every side needs men: list them for the scenario or for the side")
        if SpecialRule.CATTLE_DRIVE in self.special_rules:
            if SpecialRule.CATTLE_PEN in self.special_rules:
                raise ValueError("a table has one herd of cattle, so list cattle-pen or cattle-drive but not both")
            if self.men_of(self.sides[0])[0].horse != "mounted":
                raise ValueError("in a cattle-drive, the leader of the first side must be mounted")
            if SpecialRule.STRONGBOX in self.special_rules:
                raise ValueError("a game is played for one prize, so list strongbox or cattle-drive but not both")
        if SpecialRule.RUNNING_STAGE in self.special_rules and SpecialRule.STRONGBOX not in self.special_rules:
            raise ValueError("a running-stage carries the strongbox, so list that rule too")

    @property
    def side_names(self) -> list[str]:
        return [side.name for side in self.sides]

    def men_of(self, side: Side) -> tuple[Man, ...]:
        return side.men or self.men

    def needs(self) -> Iterator[Need]:
        map_sides = MAP_SIDES[: len(self.sides)]
        yield from (Need("start", side=side) for side in map_sides)
        yield from (Need("healer"), Need("townsfolk", least=0), Need("landmark", least=0))
        if SpecialRule.CATTLE_PEN in self.special_rules:
            yield Need("pen")
        if SpecialRule.WAGONS in self.special_rules:
            yield Need("wagon")
        if SpecialRule.STAGECOACH in self.special_rules:
            yield Need("coach")
        if SpecialRule.CATTLE_DRIVE in self.special_rules:
            yield Need("chuck wagon", least=0)
            yield from (Need("goal", side=side) for side in map_sides)
        if SpecialRule.STRONGBOX in self.special_rules:
            yield from (Need("home", side=side) for side in map_sides)
            yield Need("stage road" if SpecialRule.RUNNING_STAGE in self.special_rules else "strongbox")
