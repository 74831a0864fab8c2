"""What a platoon scenario file holds, and the options that players give."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.maps import Map, Need
from rules.core.options import GameOptions
from rules.core.scenarios import Scenario
from rules.platoon.values import Force, Turns, check_force
from rules.platoon.words import SIDES, ForceName, Quality

_Side = Literal["allies", "axis"]
_Roll = Annotated[str, Meta(max_length=2000)]
_OPTIONAL_PLACES = ("vehicle", "carrier", "support", "observer", "mortar", "landmark", "drop-off", "lookout")


class PlatoonOptions(GameOptions, frozen=True, kw_only=True):
    scenario: Annotated[str, Meta(description="The battlefield: a race for the crossroads unless you say")] = ""
    """The name of one of the scenario's maps."""
    side: Annotated[
        _Side, Meta(description="Your side. The Allies attack the village, and defend the forest and the airfield")
    ] = "allies"
    allies_quality: Annotated[Quality, Meta(description="The Allies' quality: regular unless you say")] = (
        Quality.REGULAR
    )
    axis_quality: Annotated[Quality, Meta(description="The Axis's quality: regular unless you say")] = Quality.REGULAR
    forces: Annotated[
        ForceName,
        Meta(description="Motorised adds trucks, half-tracks and rockets; heavy adds heavy tanks, mortars and rockets"),
    ] = "standard"
    allies_forces: Annotated[ForceName, Meta(description="The Allies' force, if it differs")] | None = None
    axis_forces: Annotated[ForceName, Meta(description="The Axis's force, if it differs")] | None = None
    allies_company: Annotated[_Roll, Meta(description="The Allies' stands one by one, as a season gives them")] = ""
    axis_company: Annotated[_Roll, Meta(description="The Axis's stands one by one, as a season gives them")] = ""
    random_side: Annotated[_Side, Meta(description="The side for which the bot gives random orders")] | None = None


class SpecialRule(StrEnum):
    NO_WITHDRAWAL = "no-withdrawal"
    TAKE_AND_HOLD = "take-and-hold"
    DEMOLITION = "demolition"


class PlatoonScenario(Scenario, frozen=True, kw_only=True):
    """The rulebook gives the turns and the forces that a scenario leaves out."""

    special_rules: tuple[SpecialRule, ...] = ()
    turns: Turns | None = None
    allied_force: Force | None = None
    axis_force: Force | None = None

    def __post_init__(self) -> None:
        for force in (self.allied_force, self.axis_force):
            check_force(force or [])

    def needs(self) -> Iterator[Need]:
        yield Need("objective")
        yield from (Need("start", side=side) for side in SIDES)
        yield from (Need(name, least=0) for name in _OPTIONAL_PLACES)

    def title_on(self, map: Map) -> str:
        """Return the battle's title: the map's own if there is a choice of maps, and otherwise the scenario's."""
        return map.title if map.title and len(self.maps) > 1 else self.title

    def briefing_on(self, map: Map) -> str:
        return map.briefing if map.briefing and len(self.maps) > 1 else self.briefing
