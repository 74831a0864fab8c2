"""What happened, as typed facts. The wording is in `views`."""

from enum import Enum, IntEnum, auto
from typing import ClassVar, Literal, NamedTuple

from rules.core.geometry import Point
from rules.core.saves import Named
from rules.core.typed import TypedName, TypedText


class Weight(IntEnum):
    DETAIL = 0
    """Shown only in Details and the full log."""
    ROUTINE = 1
    """Shown on the panel while there is room."""
    NEWS = 2
    """Kept on the panel before anything routine, and stops Auto-play."""


class Link(Enum):
    """How an event hangs together with those before it, so that the panel never tells an effect without its cause."""

    ACT = auto()
    """It can be told by itself."""
    EFFECT = auto()
    """It follows from the last act that named its figures, or else from the last act."""
    PACE = auto()
    """It only marks the passing of time, as a roll for the initiative does."""


class Event(Named, kw_only=True, omit_defaults=True):
    """An event holds the names and numbers that its wording needs, since the log is read long after."""

    rule: ClassVar[str] = ""
    weight: ClassVar[Weight] = Weight.ROUTINE
    reveals: ClassVar[bool] = False
    """Whether it shows a secret, such as a card, so that the move cannot be undone."""

    only: tuple[str, ...] = ()
    """The sides that may know of it before the game is over. Empty means everyone."""

    @property
    def link(self) -> Link:
        return Link.ACT

    def is_known_to(self, side: str | None) -> bool:
        return not self.only or side in self.only


class TurnBegan(Event):
    weight = Weight.DETAIL

    turn: int


class Moved(Event):
    """A figure has moved along a path, which the map draws."""

    weight = Weight.DETAIL

    name: TypedName
    side: str
    path: tuple[Point, ...]


class Parties(NamedTuple):
    shooter: str
    target: str
    side: str = ""
    """The shooter's side, if the event has it."""


class Attack(Event):
    """A base for each game's shots, which the map draws."""

    start: Point
    end: Point
    hit: bool

    @property
    def parties(self) -> Parties | None:
        """Name who fired and at whom, for a season's newspaper. It is None if either has no name."""
        return None


class Lull(Event):
    """Nothing has happened for so long that a draw is near."""

    weight = Weight.NEWS

    turns_left: int


class TurnLimitNear(Event):
    """The game has gone on for so long that it will soon be called a draw."""

    weight = Weight.NEWS

    last_turn: int


class Stalemate(Event):
    """The game is stopped, because nothing is happening or because it has reached the turn limit."""

    weight = Weight.NEWS

    why: Literal["lull", "turn limit"]
    turns: int


class Deed(Event, kw_only=True):
    """A base for the lines of a character's history. `points` is what it adds to his score."""

    points: float = 0
    own_scenario: TypedText = ""
    """On a game's first line, the title of its scenario if that is a GM's own."""
