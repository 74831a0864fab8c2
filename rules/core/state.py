"""What every game's state has, and the named steps that say what comes next."""

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, field

from rules.core import released
from rules.core.decisions import Option, Order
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

    seat: str

    def options(self, state: S) -> list[Option]:
        raise NotImplementedError

    def bot_options(self, state: S) -> list[Option]:
        """List the options for a seat that the bot holds. What its player never picks may be left out."""
        return self.options(state)

    def resolve(self, play: Any, order: Order) -> None:
        """Carry the order out. Only a `SquareOrder` may be refused, with `Illegal`."""
        raise NotImplementedError
