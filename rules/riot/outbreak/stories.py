"""What the city's newspaper can tell of."""

from rules.core.typed import TypedName
from rules.season.state import Story


class Night(Story):
    """A base for the stories of one game."""

    names: list[TypedName]
    district: str


class LineHeld(Night):
    size: int
    is_angry: bool


class LineLost(Night):
    size: int


class WatchStood(Night):
    is_won: bool


class Bloodshed(Night):
    """The police have killed. Its names are of those who answer for it."""

    killed: int


class HeavyHand(Night):
    """The police have hurt people who had not attacked them."""

    hurt: int


class OfficerFell(Night):
    pass


class NeverCame(Story):
    """An officer left the roster, and nobody else covered his district."""

    name: TypedName
    district: str
    went_to: str


class LeftToItself(Story):
    district: str
    unrest: int


class DoorsKickedIn(Story):
    names: list[TypedName]
    district: str


class NeighboursMet(Story):
    names: list[TypedName]
    district: str


class OnTheBrink(Story):
    unrest: int
    limit: int
    worst: str
