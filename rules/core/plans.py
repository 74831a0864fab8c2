"""The orders that a player has given in advance. They are saved in the state, and shown to nobody but him."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from rules.core.geometry import Point
from rules.core.typed import Sentence

REPEATS = (1, 3, 6)
"""How many times a player can have each order carried out before he is asked again."""


class Stop(StrEnum):
    """A reason to ask the player again, in place of carrying his order out."""

    NEW_ENEMY = "new-enemy"
    MAN_DOWN = "man-down"
    TARGET_GONE = "target-gone"


Hitch = Stop | Literal["not possible"]


class Subject(Struct, frozen=True):
    """What a choice is about. It lets an order that was given earlier find its moment."""

    kind: str
    """A few plain words, such as `the initiative`."""
    figures: tuple[int, ...] = ()

    def covers(self, other: "Subject") -> bool:
        """Say whether an order about this is one about the other too, as a group's order is for any part of it."""
        return self.kind == other.kind and set(other.figures) <= set(self.figures)

    def overlaps(self, other: "Subject") -> bool:
        return self == other or (self.kind == other.kind and not set(self.figures).isdisjoint(other.figures))


SET_UP = Subject("set-up")


class Sighting(Struct, frozen=True):
    """Who was still in the fight, as far as one seat knew, at the moment of an order."""

    friends: tuple[int, ...]
    enemies: tuple[int, ...]
    in_sight: tuple[int, ...]


class Given(Struct, frozen=True):
    """One answer to one choice."""

    subject: Subject
    key: str
    at: Point | None
    words: Sentence
    """The label that the player picked."""
    target: int | None = None


class PlannedOrder(Struct, omit_defaults=True):
    """An order for one group, or a seat's whole set-up. It takes several answers if one choice leads to another."""

    subject: Subject
    answers: list[Given]
    sighting: Sighting
    repeats: bool = False
    is_own: bool = False
    """Whether the player picked it, and did not just accept a proposal."""
    answered: int = 0
    """How many of the answers have been used, while it is part of the way through."""
    runs: list[Subject] = []
    has_stopped: bool = False
    """Whether its moment has come and its player is being asked instead. His answer takes its place."""

    def place_for(self, subject: Subject) -> int | None:
        """Find the answer that is due to a choice about this. Set-up passes over the choices that never came."""
        last = len(self.answers) if self.subject == SET_UP else self.answered + 1
        return next((at for at in range(self.answered, last) if self.answers[at].subject.covers(subject)), None)

    def times_run(self, subject: Subject) -> int:
        """Count the times that it has been carried out by whichever of these figures has done so most."""
        if not subject.figures:
            return len(self.runs)
        return max(sum(figure in run.figures for run in self.runs) for figure in subject.figures)


class Plan(Struct):
    stops: tuple[Stop, ...]
    orders: list[PlannedOrder] = []
    times: int = REPEATS[1]

    def order_for(self, subject: Subject) -> PlannedOrder | None:
        """Find the order that is to answer a choice about this, if there is one."""
        for order in sorted(self.orders, key=lambda order: not order.answered):
            if order.place_for(subject) is not None and (order.answered or self.runs_left(order, subject)):
                return order
        return None

    def runs_left(self, order: PlannedOrder, subject: Subject) -> int:
        return max(0, self.times - order.times_run(subject)) if order.repeats else int(not order.runs)

    def put(self, order: PlannedOrder) -> None:
        """Add an order, in place of any other for one of its figures."""
        self.orders = [order, *(other for other in self.orders if not order.subject.overlaps(other.subject))]
