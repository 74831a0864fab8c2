"""The outbreak's numbers. All are ours."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.rulebook import Values
from rules.core.values import RuleValues, UpToSix
from rules.riot.values import LARGEST_MOB, SMALLEST_MOB

GATES, RIOT, WATCH = "gates", "riot", "watch"
"""The scenarios that the outbreak's fixtures are played as."""
MOST_UNREST = 6
"""The most that one district can have."""
_DISTRICTS = 6
_MAPS = {GATES: ("market-square", "freight-yard", "back-alleys"), RIOT: ("quarantine-line",)}


class District(RuleValues, frozen=True):
    scenario: Literal["gates", "riot"]
    map: str
    unrest: UpToSix
    """What it starts the season with."""
    mob: Annotated[int, Meta(ge=SMALLEST_MOB, le=LARGEST_MOB)]
    """The size of its mob, before its unrest adds to that."""
    quiet: UpToSix
    """The most unrest at which it needs only a watch."""
    angry: Annotated[int, Meta(ge=1, le=MOST_UNREST + 1)]
    """The least unrest at which its mob is Aggressive."""
    danger_pay: Annotated[int, Meta(ge=0, le=20)]
    """The points that beating its mob adds for each point of unrest."""

    def __post_init__(self) -> None:
        if self.map not in _MAPS[self.scenario]:
            raise ValueError(f"The scenario {self.scenario} needs one of these maps: {', '.join(_MAPS[self.scenario])}")


class Effect(RuleValues, frozen=True):
    """What one way of spending the days adds to an officer's points, his mob and his district's unrest."""

    points: Annotated[float, Meta(ge=-20, le=20)] = 0
    heads: Annotated[int, Meta(ge=-12, le=12)] = 0
    unrest: Annotated[int, Meta(ge=-MOST_UNREST, le=MOST_UNREST)] = 0


class _Ambition(RuleValues, frozen=True):
    """What a round-up gains for each officer who is ahead of the one who makes it, for up to so many places."""

    points: UpToSix
    places: Annotated[int, Meta(ge=0, le=7)]


class _March(RuleValues, frozen=True):
    unrest: UpToSix
    """The finale's mob is that of a district with this much more unrest than the city's average."""
    defeat: UpToSix


class _Outbreak(RuleValues, frozen=True):
    limit: Annotated[int, Meta(ge=1, le=_DISTRICTS * MOST_UNREST)]
    limit_per_round: Annotated[float, Meta(ge=0, le=3)]
    """What each round of a season's length adds to its limit."""
    win: UpToSix
    defeat: UpToSix
    left_alone: UpToSix
    death: UpToSix
    unprovoked: UpToSix
    most_for_force: UpToSix
    """The most unrest that one game's deaths and force can add."""
    spare_officers: Annotated[int, Meta(ge=0, le=8)]
    """Each round, trouble flares up once for each officer beyond this many."""
    heads: UpToSix
    """How many more join a mob for each point of unrest."""
    backup: UpToSix
    trust: UpToSix
    most_lost: Annotated[float, Meta(ge=0, le=100)]
    """The most points that one game's force can cost an officer."""
    meeting: Effect
    round_up: Effect
    ambition: _Ambition
    march: _March
    districts: dict[str, District]

    def __post_init__(self) -> None:
        if len(self.districts) != _DISTRICTS:
            raise ValueError(f"The city's map has {_DISTRICTS} districts. You can change them, but not add one")
        if not any(district.scenario == GATES for district in self.districts.values()):
            raise ValueError(f"The finale needs at least one district whose scenario is {GATES}")


OUTBREAK = Values("season.outbreak", _Outbreak)
