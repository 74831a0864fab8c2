"""Lines of a game's log or a character's history that belong to no one game."""

from typing import Literal

from rules.core.careers import Sheet
from rules.core.events import Deed, Event, Weight
from rules.core.geometry import Point
from rules.core.plans import Stop
from rules.core.typed import OwnName, Sentence, TypedName


class Created(Deed):
    name: OwnName
    career: str


class Rescored(Deed):
    """The rules have changed, and the same sheet now has another score."""


class TableDeed(Deed, kw_only=True):
    """A base for a game's line that may come from a real table. If it does, it holds what takes the result back."""

    table_result: str = ""
    """The same for every character at that table. It is cleared, with the sheets, when the result is taken back."""
    before: Sheet | None = None
    after: Sheet | None = None


class Undone(Event):
    weight = Weight.NEWS

    name: TypedName


class Conceded(Event):
    weight = Weight.NEWS

    name: TypedName


class SeatCovered(Event):
    """Who plays a seat has changed, because its player is absent or has come back."""

    weight = Weight.NEWS

    name: TypedName
    by: Literal["bot", "stand-in", "player"]


class SeatLeft(Event):
    weight = Weight.NEWS

    name: TypedName


class RanByPlan(Event):
    weight = Weight.DETAIL

    seat: str
    name: TypedName
    order: Sentence
    key: str
    at: Point | None


class PlanStopped(Event):
    weight = Weight.DETAIL

    seat: str
    name: TypedName
    why: Stop | None
    """None if the order could not be given any more."""
