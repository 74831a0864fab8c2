"""Typed handles on the numbers in `rulebook.toml`."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.rulebook import Values
from rules.core.values import Modifier, Points, RuleValues

MOST_WOUNDS = 9
_BY_LEVEL = Meta(min_length=5, max_length=5)


class _Skill(RuleValues, frozen=True):
    rep: Annotated[list[Annotated[int, Meta(ge=1, le=7)]], _BY_LEVEL]
    rank: Annotated[list[Literal["citizen", "gunman", "shootist", "legend"]], _BY_LEVEL]
    bonus: Annotated[list[Modifier], _BY_LEVEL]
    quality: Annotated[list[Literal["conscript", "second-rate", "regular", "veteran", "elite"]], _BY_LEVEL]


class _Record(RuleValues, frozen=True):
    win: Points
    felled: Points
    most_wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)]


SKILL = Values("cast.skill", _Skill)
RECORD = Values("cast.record", _Record)
