"""The people and vehicles on the table."""

from collections.abc import Container, Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import count

from msgspec import Struct

from rules.core.geometry import Point, footprint
from rules.core.terrain import Feature, obstacle
from rules.core.typed import Initials, TypedName


class Kind(StrEnum):
    """Which results of a reaction test a figure takes."""

    CIVILIAN = "civilian"
    LAWMAN = "lawman"
    GANGER = "ganger"
    ZOMBIE = "zombie"


class Status(StrEnum):
    READY = "ready"
    DUCKED = "ducked back"
    HUNKERED = "hunkered down"
    STUNNED = "stunned"
    RETIRING = "running away"
    SURRENDERED = "surrendered"
    OUT = "out of the fight"
    DEAD = "obviously dead"


class Exit(StrEnum):
    """How a figure left the table."""

    LEFT = "left"
    RAN = "ran"
    CHEATED = "cheated death"
    REMOVED = "removed"
    """A GM or a rule took it away."""
    HOME = "at home"
    """Its player did not bring it."""


_FIGHTING = frozenset({Status.READY, Status.DUCKED, Status.HUNKERED, Status.STUNNED})
_DOWN = frozenset({Status.OUT, Status.DEAD})


class Figure(Struct, kw_only=True, omit_defaults=True):
    id: int = -1
    name: TypedName
    side: str
    rep: int
    at: Point
    label: Initials = ""
    """The letters on its token."""
    kind: Kind = Kind.CIVILIAN
    title: str = ""
    """What the rulebook calls this kind of figure: `Rookie`, `Teller`."""
    seat: str = ""
    """The seat that gives it orders. It is empty if only the rules move it."""
    star: bool = False
    weapon: str = ""
    second: str = ""
    """A second gun, fired along with the first."""
    melee: int = 0
    """Melee Impact."""
    armour: bool = False
    shield: bool = False

    status: Status = Status.READY
    exit: Exit | None = None
    captive: bool = False
    hidden: bool = False
    """A hidden figure is unknown to the enemy until it fires or is found."""
    prone: bool = False
    empty: bool = False
    fast: bool = False
    charging: bool = False
    fetching: bool = False
    locked: int | None = None
    """Its opponent in a melee that was level."""
    carrying: int | None = None
    vehicle: int | None = None
    running_board: bool = False
    drives: bool = False
    """Whether its player has named it to take the wheel."""
    loot: int = 0

    plan: str = ""
    """The key of an order that it keeps following until something new happens."""
    goal: Point | None = None

    @property
    def on_table(self) -> bool:
        return self.exit is None

    @property
    def is_down(self) -> bool:
        return self.status in _DOWN

    @property
    def in_fight(self) -> bool:
        """Say whether it could still act, now or later."""
        return self.exit is None and not self.captive and self.status in _FIGHTING

    @property
    def is_ready(self) -> bool:
        return self.status is Status.READY and self.exit is None and not self.captive

    @property
    def is_target(self) -> bool:
        return self.in_fight or (self.status is Status.RETIRING and self.exit is None and not self.captive)


class Vehicle(Struct, kw_only=True, omit_defaults=True):
    """A vehicle, which is only cover here. Each game has its own rules for driving."""

    id: int = -1
    name: str
    at: Point
    bearing: float
    truck: bool = False
    tuned: bool = False
    """Whether it is faster than others of its kind."""
    model: str = ""
    """Its name in the house rules, if it is a GM's own kind of vehicle."""
    side: str = ""
    speed: float = 0
    """How far it went when last active. Negative in reverse."""
    running: bool = False
    driver: int | None = None
    wrecked: bool = False
    gone: bool = False

    @property
    def size(self) -> tuple[float, float]:
        return (5.0, 2.2) if self.truck else (4.0, 2.0)

    @property
    def prop(self) -> Feature:
        return _prop(self.at, self.bearing, self.size)


@lru_cache(maxsize=1024)
def _prop(at: Point, bearing: float, size: tuple[float, float]) -> Feature:
    return obstacle(footprint(at, bearing, *size))


class Harm(Struct, frozen=True):
    """Someone left Out of the Fight or Obviously Dead."""

    victim: int
    by: int | None
    result: Status
    turn: int
    provoked: bool
    """Whether the victim's side had attacked before the other did."""


class Gunfire(Struct, frozen=True):
    at: Point
    shots: int
    turn: int


def leader_of(group: Iterable[Figure]) -> Figure:
    return max(group, key=lambda one: (one.status not in (Status.STUNNED, Status.HUNKERED), one.star, one.rep, -one.id))


def nearest(at: Point, figures: Iterable[Figure]) -> Figure:
    return min(figures, key=lambda figure: at.distance(figure.at))


def label_for(name: str, taken: Container[str]) -> str:
    """Pick a token's letters from a name: `Officer Doyle` is Do, and `Bugs` is Bu."""
    words = ["".join(c for c in word if c.isascii() and c.isalnum()) for word in name.split()]
    word = next((word for word in reversed(words) if word), "X")
    tries = [word[0].upper() + letter.lower() for letter in word[1:]]
    return next((label for label in tries if label not in taken), None) or next(
        label for number in count(1) if (label := f"{word[0].upper()}{number}") not in taken
    )
