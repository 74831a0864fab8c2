"""The orders that a commander can give."""

from typing import ClassVar

from rules.core.decisions import Order, SquareOrder
from rules.platoon.words import ForceName, Quality


class Lead(Order, frozen=True):
    """The winner of the initiative says whether his side moves `first` or `second`, and the same for firing."""

    move: str
    fire: str


class Advance(Order, frozen=True):
    place: str


class AdvanceToSquare(SquareOrder, frozen=True):
    pass


class Assault(Order, frozen=True):
    """Every stand goes for this enemy, and for no other."""

    target: int


class AssaultAll(Order, frozen=True):
    """The stands share out the enemies that they can charge."""


class Face(Order, frozen=True):
    target: int


class Dismount(Order, frozen=True):
    pass


class Enter(Order, frozen=True):
    building: int


class Board(Order, frozen=True):
    vehicle: int


class HoldFire(Order, frozen=True):
    """With a move, a standing order not to fire. In a fire phase it is for that phase alone."""


class FireAtWill(Order, frozen=True):
    """Ends a standing order to hold fire."""


class HoldAndShell(SquareOrder, frozen=True):
    """A battery stays still, and shells this square in the artillery phase, whether or not anyone is seen there."""


class ChangeForce(Order, frozen=True):
    """Opens the list of forces."""

    in_advance: ClassVar[bool] = False


class Field(Order, frozen=True):
    force: ForceName
    quality: Quality


class KeepOrders(Order, frozen=True):
    """This platoon does as it was last told."""


class CarryOn(Order, frozen=True):
    """Every platoon that is still to move this turn does as it was last told."""

    in_advance: ClassVar[bool] = False


class FollowPlan(Order, frozen=True):
    """Every platoon that is still to move takes the order proposed for it."""

    in_advance: ClassVar[bool] = False


class PickPlatoon(Order, frozen=True):
    in_advance: ClassVar[bool] = False

    platoon: int


class PickStand(Order, frozen=True):
    unit: int


class Shell(Order, frozen=True):
    target: int


class ShellSquare(SquareOrder, frozen=True):
    pass


class NoBarrage(Order, frozen=True):
    pass


class OpenFire(Order, frozen=True):
    pass


class Concentrate(Order, frozen=True):
    target: int


class AimAt(Order, frozen=True):
    target: int
