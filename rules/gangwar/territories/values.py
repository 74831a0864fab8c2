"""The turf war's numbers. All are ours."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.core.rulebook import Values
from rules.core.values import RuleValues
from rules.gangwar.gang import MOST_FIGHTERS
from rules.gangwar.scenario import SEATS
from rules.gangwar.values import Price, Word

SCENARIOS = ("giant-killer", "alliance", "on-the-lam", "loss-of-grace", "park")
_LONGEST_NAME = 20
_Fighters = Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)]


class Boon(StrEnum):
    ARMOUR = "armour"
    DISCOUNT = "discount"
    DOCTOR = "doctor"
    HIRED_GUN = "hired gun"
    RECRUIT = "recruit"
    TRAINING = "training"
    TUNNELS = "tunnels"


def _check_scenario(name: str) -> None:
    if name not in SCENARIOS:
        raise ValueError(f"the scenario must be one of {', '.join(SCENARIOS)}")


class Territory(RuleValues, frozen=True):
    row: Annotated[int, Meta(ge=0, le=4)]
    column: Annotated[int, Meta(ge=0, le=6)]
    """It counts half-widths, since each row of hexagons is set between those of the last."""
    points: Annotated[int, Meta(ge=0, le=9)]
    scenario: Word
    gangs: Annotated[int, Meta(ge=2, le=len(SEATS))]
    """How many fight for it, at least, while local gangs hold it."""
    income: Price = 0
    boon: Boon | None = None
    home: Annotated[int, Meta(ge=0, le=25)] = 0
    """Its place in the order in which gangs are given their first ground. With 0, it is given last."""

    def __post_init__(self) -> None:
        _check_scenario(self.scenario)

    def touches(self, other: "Territory") -> bool:
        return (abs(self.row - other.row), abs(self.column - other.column)) in ((0, 2), (1, 1))


class _TurfWar(RuleValues, frozen=True):
    watchmen: _Fighters
    training: Annotated[int, Meta(ge=0, le=20)]
    armour: Word
    recruit: Annotated[list[Word], Meta(max_length=4)]
    """The weapons that a recruit brings."""
    full_gang: _Fighters
    """A gang of this size gets no recruit, and the bot's gangs hire no more."""
    finale: Word
    territories: dict[str, Territory]

    def __post_init__(self) -> None:
        _check_scenario(self.finale)
        places = {(one.row, one.column) for one in self.territories.values()}
        if len(places) < len(self.territories) or any((row + column) % 2 for row, column in places):
            raise ValueError("each territory needs a place of its own, whose row and column add up to an even number")
        if not all(0 < len(name) <= _LONGEST_NAME for name in self.territories):
            raise ValueError(f"a territory's name has 1 to {_LONGEST_NAME} characters")


TURF_WAR = Values("season.turf", _TurfWar)
