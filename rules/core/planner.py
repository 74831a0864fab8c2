"""What a game says about itself so that its players can give orders in advance."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from rules.core.decisions import Decision, Order
from rules.core.geometry import Point
from rules.core.plans import Stop
from rules.core.state import Choice, S


class Forces(NamedTuple):
    """Where the figures that are still in the fight stand, by their ids."""

    friends: dict[int, Point]
    enemies: dict[int, Point]


class Routine(Order, frozen=True):
    """An order that is only given in advance. Its label states the rule by which it picks one of the real orders."""

    def pick(self, view: Any, decision: Decision) -> Order | None:
        """Return the order that the rule calls for, or None if the player must be asked."""
        raise NotImplementedError

    def stands_for(self, view: Any, order: Order) -> bool:
        """Say whether to propose this in place of a suggested order."""
        return False


class Planner(Generic[S]):
    """With this base alone, a player can plan the choices that are already among the game's steps."""

    stops: tuple[Stop, ...] = tuple(Stop)
    """What stops a plan until its player says otherwise."""

    def coming(self, view: S, seat: str) -> Sequence[Choice[S]]:
        """List the choices that the seat is asked turn after turn, for its figures as they now stand.

        `view` is a copy. Change it to how it will be when they are asked, for instance with nobody yet moved.
        """
        return ()

    def routines(self, choice: Choice[S]) -> Sequence[Routine]:
        """List the routines for a choice whose own orders seldom last until it is asked."""
        return ()

    def forces(self, view: S, seat: str) -> Forces:
        """Find the seat's own figures and their enemies, which a plan watches to know when to stop."""
        return Forces({}, {})

    def stances(self, view: S, seat: str) -> dict[str, str]:
        """Return the standing orders to propose with a plan, for the choices that cannot be foreseen."""
        return {}
