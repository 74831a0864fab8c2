"""What a robbery's scenario file and its options can say."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.core.maps import Need
from rules.core.scenarios import Scenario
from rules.core.typed import TypedName
from rules.gangsters.robbery import street
from rules.gangsters.robbery.terms import Terms

MOST_STARS = 4
_BankName = Annotated[str, Meta(min_length=1, max_length=60)]


class SpecialRule(StrEnum):
    STREET_EITHER_SIDE = "street-either-side"
    GETAWAY_CARS = "getaway-cars"
    NO_TILLS = "no-tills"
    PRISONER = "prisoner"
    DYNAMITE = "dynamite"
    GMAN_ON_GUARD = "gman-on-guard"
    ARMOURED_TRUCK = "armoured-truck"


class RobberyScenario(Scenario, frozen=True, kw_only=True):
    banks: Annotated[tuple[_BankName, ...], Meta(min_length=1, max_length=20)]
    """The names that the bank may have."""
    special_rules: tuple[SpecialRule, ...] = ()

    def needs(self) -> Iterable[Need]:
        yield from street.NEEDS
        yield from () if SpecialRule.NO_TILLS in self.special_rules else street.NEEDS_FOR_TILLS
        yield from (
            street.NEEDS_ON_THE_ROAD if SpecialRule.ARMOURED_TRUCK in self.special_rules else street.NEEDS_IN_TOWN
        )


class Tactic(StrEnum):
    CAREFUL = "careful"
    USUAL = "usual"
    GREEDY = "greedy"


class Approach(StrEnum):
    FORCE = "force"
    TYRES = "tyres"


class RobberyOptions(Terms, frozen=True, kw_only=True):
    stars: Annotated[int, Meta(ge=1, le=MOST_STARS, description="How many players’ gangsters the gang may have")] = 1
    tactic: Annotated[Tactic | None, Meta(description="How long the bot’s gang stays in the bank")] = None
    bank_name: Annotated[str, Meta(max_length=60, description="The bank’s name, if it is not to be rolled")] = ""
    guided: Annotated[bool, Meta(description="Add a tip for a newcomer to each panel")] = False
    gman: Annotated[bool, Meta(description="Whoever runs the police plays as his G-Man, and scores")] = False
    approach: Annotated[Approach | None, Meta(description="How the bot’s gang stops an armoured truck")] = None
    prisoner: Annotated[TypedName, Meta(min_length=1, max_length=60, description="Who is in the cell")] = "Johnny Vance"
    prisoner_rep: Annotated[int, Meta(ge=1, le=7, description="The prisoner’s Rep")] = 4
