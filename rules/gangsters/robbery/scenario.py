"""What a robbery's scenario file and its options can say."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.core.maps import Need
from rules.core.scenarios import Scenario
from rules.gangsters.robbery import street
from rules.gangsters.robbery.terms import Terms

MOST_STARS = 4
_BankName = Annotated[str, Meta(min_length=1, max_length=60)]


class SpecialRule(StrEnum):
    STREET_EITHER_SIDE = "street-either-side"
    GETAWAY_CARS = "getaway-cars"


class RobberyScenario(Scenario, frozen=True, kw_only=True):
    banks: Annotated[tuple[_BankName, ...], Meta(min_length=1, max_length=20)]
    """The names that the bank may have."""
    special_rules: tuple[SpecialRule, ...] = ()

    def needs(self) -> Iterable[Need]:
        return street.NEEDS


class Tactic(StrEnum):
    CAREFUL = "careful"
    USUAL = "usual"
    GREEDY = "greedy"


class RobberyOptions(Terms, frozen=True, kw_only=True):
    stars: Annotated[int, Meta(ge=1, le=MOST_STARS, description="How many players’ gangsters the gang may have")] = 1
    tactic: Annotated[Tactic | None, Meta(description="How long the bot’s gang stays in the bank")] = None
    bank_name: Annotated[str, Meta(max_length=60, description="The bank’s name, if it is not to be rolled")] = ""
    guided: Annotated[bool, Meta(description="Add a tip for a newcomer to each panel")] = False
    gman: Annotated[bool, Meta(description="Whoever runs the police plays as his G-Man, and scores")] = False
