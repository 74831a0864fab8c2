"""What a move would be like, worked out from a seat's view with no dice. A game need not offer this."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from rules.core.decisions import Order
from rules.core.geometry import Point
from rules.core.routes import Route


class Journey(NamedTuple):
    """One figure's way to where an order sends it."""

    name: str
    side: str
    way: Route | None
    """None if it cannot get there."""
    turns: int = 0


class Onlooker(NamedTuple):
    name: str
    at: Point


class Preview(ABC):
    """Answers for the figures that the waiting choice is about."""

    pace: str
    """Says how they move, and so what their turns are counted by."""

    @abstractmethod
    def is_move(self, order: Order) -> bool:
        """Say whether an order is a move to a square or a place."""

    @abstractmethod
    def journeys(self, order: Order) -> list[Journey]:
        """Find each figure's way, with the functions that carry the order out. The view is left as it was."""

    @abstractmethod
    def enemies(self) -> Sequence[Onlooker]: ...

    @abstractmethod
    def sees(self, enemy: Point, at: Point) -> bool: ...

    @abstractmethod
    def is_covered(self, at: Point, enemy: Point) -> bool: ...


@singledispatch
def preview_of(step: object, view: object) -> Preview | None:
    """Return the preview for a choice, if its game has registered one."""
    return None


def turns_for(way: Route | None, first: float, later: float) -> int:
    """Count the moves that a way takes, given the inches of the first move and of each later one."""
    if way is None or not way.cost:
        return 0
    return 1 + max(0, math.ceil((way.cost - first - 1e-6) / max(later, 0.5)))
