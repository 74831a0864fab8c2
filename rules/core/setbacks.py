"""Events that say why an order was not carried out as it was given."""

from typing import Any, Literal

from rules.core.events import Event
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.typed import TypedName

Obstacle = Literal["taken", "no room", "out of bounds", "out of reach"]


class Setback(Event):
    """A base for the news that an order came to nothing. A game with reasons of its own makes a subclass."""

    side: str
    name: TypedName
    """The figure or group that had the order."""


class CameToNothing(Setback):
    why: Literal["there already", "no way", "hemmed in", "no cover", "unable", "gone", "out of sight", "out of reach"]
    target: TypedName = ""
    """The figure, place or square that the order named. It may be left out."""


class Diverted(Event):
    """A figure was sent to one square, and goes to another."""

    side: str
    name: TypedName
    wanted: Point
    instead: Point
    why: Obstacle


def tell_if_diverted(play: Play[Any], side: str, name: str, wanted: Point, instead: Point, why: Obstacle) -> None:
    """Say where a figure goes instead, unless that is in the square that it was sent to."""
    if instead.square != wanted.square:
        play.tell(Diverted(side, name, wanted, instead, why))
