"""The trail's numbers. All are ours."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.rulebook import Values
from rules.core.values import RuleValues
from rules.western.values import Dollars

_Points = Annotated[int, Meta(ge=0, le=20)]
_Head = Annotated[int, Meta(ge=10, le=2000)]


class Stop(RuleValues, frozen=True):
    bunch: _Head
    """The head at stake in each of its games, while the herd is whole."""
    drive_map: Literal["open-range", "devils-gap", "salt-flats", "whistle-stop"]
    showdown_map: Literal["main-street", "devils-gap", "salt-flats", "whistle-stop"]

    @property
    def is_town(self) -> bool:
        return self.showdown_map in ("main-street", "whistle-stop")


class _Trail(RuleValues, frozen=True):
    herd: _Head
    """The head that the herd starts with, for each player and each round."""
    stolen_for_a_point: _Head
    delivered_for_a_point: _Head
    largest_share: _Head
    scattered_percent: Annotated[int, Meta(ge=0, le=100)]
    railhead_bunch: _Head
    bounty_for_a_theft: _Points
    bounty_on_the_leader: _Points
    highest_bounty: _Points
    stand_off: _Points
    hire: Dollars
    stops: Annotated[dict[str, Stop], Meta(min_length=1)]


TRAIL = Values("season.trail", _Trail)
