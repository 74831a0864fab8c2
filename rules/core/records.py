"""Lines of a game's log or a character's history that belong to no one game."""

from rules.core.events import Deed, Event, Weight
from rules.core.typed import OwnName, TypedName


class Created(Deed):
    name: OwnName
    career: str


class Undone(Event):
    weight = Weight.NEWS

    name: TypedName


class SeatLeft(Event):
    weight = Weight.NEWS

    name: TypedName
