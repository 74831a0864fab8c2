"""The orders that several games offer. Each game says how they are carried out."""

from rules.core.decisions import Order, SquareOrder


class GoTo(Order, frozen=True):
    """Go to one of the places that the game lists."""

    place: str


class GoToSquare(SquareOrder, frozen=True):
    """Go to a square that the player picks."""


class Hold(Order, frozen=True):
    """Stay put."""


class TakeCover(Order, frozen=True):
    """Get behind something nearby."""


class Back(Order, frozen=True):
    """Return from one figure's orders to those of its group."""
