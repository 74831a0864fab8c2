"""The county's numbers. All are ours."""

from typing import Annotated

from msgspec import Meta

from rules.core.bundled import map_files
from rules.core.rulebook import Values
from rules.core.values import RuleValues, UpToSix
from rules.gangsters.robbery.terms import Station

_Points = Annotated[float, Meta(ge=0, le=20)]
_Rounds = Annotated[int, Meta(ge=1, le=12)]


class Town(RuleValues, frozen=True):
    map: str
    bank: Annotated[str, Meta(min_length=1, max_length=30)]
    tellers: Annotated[int, Meta(ge=1, le=6)]
    wealth: Annotated[int, Meta(ge=20, le=500)]
    guards: Annotated[int, Meta(ge=0, le=3)]
    """How many guards there are besides the first."""
    station: Station
    fame: UpToSix
    """The notoriety that robbing it gives, besides that of any bank."""

    def __post_init__(self) -> None:
        if self.map not in map_files():
            raise ValueError(f"There is no map called {self.map[:40]}")


class _County(RuleValues, frozen=True):
    robbed_rounds: _Rounds
    robbed_wealth: Annotated[int, Meta(ge=50, le=100)]
    robbed_guards: Annotated[int, Meta(ge=0, le=1)]
    biggest_haul: _Points
    escape: _Points
    murders: Annotated[int, Meta(ge=0, le=100)]
    lying_low: UpToSix
    towns: dict[str, Town]


class _Manhunt(RuleValues, frozen=True):
    case: UpToSix
    bounty: _Points
    stranger: Annotated[float, Meta(ge=0, le=1)]
    met: _Points
    tracked: _Points


class _Prison(RuleValues, frozen=True):
    death_row: _Rounds
    sprung: UpToSix
    rescuer: _Points


COUNTY = Values("season.county", _County)
MANHUNT = Values("season.manhunt", _Manhunt)
PRISON = Values("season.prison", _Prison)
