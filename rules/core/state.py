"""What every game's state has, and the named steps that say what comes next."""

import re
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, field

from rules.core import released
from rules.core.decisions import Option, Order
from rules.core.plans import Plan, Subject
from rules.core.saves import Named, NamedList
from rules.core.typed import TypedName


class Seat(Struct, frozen=True, omit_defaults=True):
    """A place at the table, for a person or the bot. Allies share a side."""

    id: str
    side: str
    name: TypedName
    """What the lobby or the panel calls it: `Gangster 2`, `Lefty Malone`, `The police`."""
    career: str = ""
    """The kind of character that a person brings to it, if any."""
    optional: bool = False
    """Whether it is left out, and not given to the bot, when it was open and nobody came."""

    seat = released.old_name_of("id")
    title = released.old_name_of("name")

    def in_play(self, name: str = "") -> "Seat":
        """Return the seat as a state saves it: without what only the lobby needs, and under a new name if given."""
        return Seat(self.id, self.side, name or self.name)


class Outcome(Struct, frozen=True):
    name: str
    """One of a few fixed names, which `notorious simulate` counts."""
    winners: tuple[str, ...] = ()
    """The sides that won."""


DRAW = Outcome("draw")


class State(Struct, kw_only=True, dict=True):
    seats: list[Seat]
    turn: int = 0
    steps: NamedList[Any] = field(default_factory=NamedList)
    """What is still to do, the next step last."""
    stances: dict[str, dict[str, str]] = {}
    """Each seat's standing orders, where they differ from the usual."""
    plans: dict[str, Plan] = {}
    """Each seat's orders in advance, which are its secret."""
    quiet_turns: int = 0
    outcome: Outcome | None = None

    def seat(self, id: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == id)

    @property
    def turn_limit(self) -> int | None:
        """Return the turn after which the game is a draw, if its scenario sets one."""
        return None

    def turn_began(self, play: Any) -> None:
        """Do what the scenario has in store for a new turn."""

    def game_ended(self, play: Any) -> None:
        """Do what the scenario has in store for the end. The outcome is set."""

    def side_of(self, seat: str | None) -> str | None:
        return None if seat is None else self.seat(seat).side

    @property
    def step(self) -> "Step[Any] | None":
        """Return the choice that the game is waiting on."""
        return self.steps.items[-1] if self.steps.items else None

    def open_choices(self) -> "list[Choice[Any]]":
        """List the choice that the game waits on, and the next of each other seat that may be answered before it.

        Allies may act in any order, and so may opponents whose choices are both `simultaneous`.
        """
        found: dict[str, Choice[Any]] = {}
        for step in reversed(self.steps.items):
            if not isinstance(step, Choice):
                break
            rivals = [other for other in found.values() if self.side_of(other.seat) != self.side_of(step.seat)]
            if not all(step.simultaneous and other.simultaneous for other in rivals):
                break
            found.setdefault(step.seat, step)
        return list(found.values())


S = TypeVar("S", bound=State)


class Step(Named, Generic[S]):
    """A small piece of the game that is still to happen. It holds ids, since it is saved.

    A GM may have moved or removed any figure since the step was made.
    """

    def run(self, play: Any) -> None:
        """Do the step. `play` is the `Play[S]` that holds the state and the dice."""
        raise NotImplementedError


class Choice(Step[S]):
    """A step that waits for a seat. With no option it is dropped, and with one it answers itself."""

    private: ClassVar[bool] = False

    simultaneous: ClassVar[bool] = False
    """Whether opponents who are asked this one after the other learn nothing from each other's answer."""

    seat: str

    def subject(self, state: S) -> Subject:
        """Say what this choice is about. A choice that is asked for several groups must tell them apart."""
        return Subject(re.sub(r"(?<!^)(?=[A-Z])", " ", type(self).__name__).lower())

    def title(self, state: S) -> str:
        """Return what a plan calls the subject, if its figures' names will not do."""
        return ""

    def has_new_order(self, state: S) -> bool:
        """Say whether a planned order has yet to be given here, so that an older one must not carry on unasked."""
        if (plan := state.plans.get(self.seat)) is None:
            return False
        order = plan.order_for(subject := self.subject(state))
        return order is not None and not order.times_run(subject)

    def options(self, state: S) -> list[Option]:
        raise NotImplementedError

    def bot_options(self, state: S) -> list[Option]:
        """List the options for a seat that the bot holds. What its player never picks may be left out."""
        return self.options(state)

    def resolve(self, play: Any, order: Order) -> None:
        """Carry the order out. Only a `SquareOrder` may be refused, with `Illegal`."""
        raise NotImplementedError
