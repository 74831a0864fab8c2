"""What the front's newspaper can tell of. A commander's name is empty if a garrison stood in his place."""

from rules.core.typed import TypedName
from rules.season.state import Story


class FieldWon(Story):
    winner: TypedName
    loser: TypedName
    place: str
    destroyed: int
    lost: int


class AttackRepulsed(Story):
    defender: TypedName
    attacker: TypedName
    place: str


class FieldDisputed(Story):
    allied: TypedName
    axis: TypedName
    place: str
    lost: int
    """The stands of both sides."""


class SuppliesRaided(Story):
    raider: TypedName
    victim: TypedName


class FrontMoved(Story):
    side: str
    names: list[TypedName]
    left: str
    reached: str


class BrokeThrough(Story):
    side: str
    names: list[TypedName]
    place: str


class StandsHardened(Story):
    name: TypedName
    stands: int


class MenSent(Story):
    giver: TypedName
    taker: TypedName
    men: int
