"""What one game's season offers to the frame."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.events import Deed, Event
from rules.season.club import Club
from rules.season.state import Contender, Fixture, Pick, Result, Round, Season, Story
from rules.season.values import ROUNDS

W = TypeVar("W", bound=Struct)
T = TypeVar("T")


@dataclass
class Situation(Generic[W]):
    """A round as it stands, with the world as it was when the round opened."""

    season: Season
    round: Round
    world: W
    club: Club

    @property
    def is_finale(self) -> bool:
        return self.round.number == self.season.length

    @property
    def playing(self) -> list[Contender]:
        return [self.season.contender(id) for id in self.round.names]


class Question(NamedTuple):
    id: str
    """The `question` of its picks."""
    picks: Sequence[Pick]
    """At most 25, to fit a drop-down."""


class Played(NamedTuple):
    """A fixture's game, once it has ended."""

    winners: list[int]
    deeds: Mapping[int, Sequence[Deed]]
    """What the game wrote in each contender's history."""
    state: Any = None
    """The final state. A game at a real table may have none."""
    events: Sequence[Event] = ()


@dataclass
class Closing:
    """What the close of a round gives, beyond its fixtures' own results."""

    points: dict[int, float] = field(default_factory=dict)
    stories: list[Story] = field(default_factory=list)

    def award(self, contender: int, points: float) -> None:
        self.points[contender] = self.points.get(contender, 0) + points


Style = Callable[[Situation[Any], Contender, Question], Pick | None]
"""A fixed way of choosing, for `notorious simulate`. Where it returns None, the sound choice is made."""


class SeasonKind(ABC, Generic[W]):
    """One game's season. Its world is a struct that knows contenders by id, and holds nothing that a person typed."""

    game: ClassVar[str]
    """The `game` of `/season start`."""
    careers: ClassVar[tuple[str, ...]]
    """The careers that a player may follow in it. The first is the usual one."""
    scenarios: ClassVar[tuple[str, ...]]
    """The scenarios that its fixtures are played as."""
    world_type: type[W]
    styles: ClassVar[Mapping[str, Style]] = {}

    def rivals(self, people: Sequence[Contender]) -> list[str]:
        """List the career of each rival whom the bot plays in a round that has these people."""
        return [self.careers[0]] * (ROUNDS().table - len(people))

    @abstractmethod
    def begin(self, dice: Dice) -> W:
        """Make the world of a new season, with nobody in it."""

    def admit(self, world: W, round: Round, dice: Dice) -> None:
        """Give a place in the world to each of `round.names` who has none. It must leave the others as they are."""
        return

    def prepare(self, situation: Situation[W], contender: Contender, dice: Dice) -> None:
        """Take whatever steps of his career must be behind a contender before he chooses."""
        return

    @abstractmethod
    def questions(self, situation: Situation[W], contender: Contender) -> list[Question]:
        """List up to three things that a contender must choose. One with a single pick answers itself."""

    @abstractmethod
    def suggest(self, situation: Situation[W], contender: Contender, question: Question, dice: Dice) -> Pick:
        """Make a sound choice, using the dice so as not to be predictable. The others' picks are hidden from it."""

    @abstractmethod
    def fixtures(self, situation: Situation[W], dice: Dice) -> list[Fixture]:
        """Set the round's games from everyone's picks. Nobody is in two. It may change the club, but not the world."""

    @abstractmethod
    def report(self, situation: Situation[W], fixture: Fixture, played: Played) -> Result:
        """Say what a finished fixture came to. It changes nothing."""

    def follow_up(self, situation: Situation[W], fixture: Fixture, result: Result, dice: Dice) -> None:
        """Take the steps of each career that follow a fixture, and add what comes of them to its result."""
        return

    @abstractmethod
    def close(self, situation: Situation[W], dice: Dice) -> Closing:
        """Change the world by the round's picks and results.

        It is run again, with the same dice, if a GM later changes a result. So the club that it is given is empty.
        """

    def is_lost(self, world: W) -> bool:
        """Tell whether everyone has lost together, which ends the season at once."""
        return False


def tables(contenders: Sequence[T], seats: int) -> list[list[T]]:
    """Deal contenders into as few games as will seat them, as evenly as may be, keeping neighbours together."""
    games = -(-len(contenders) // seats)
    return [list(contenders[len(contenders) * n // games : len(contenders) * (n + 1) // games]) for n in range(games)]


def weighted(weights: Mapping[T, float], dice: Dice) -> T:
    """Pick a key, each as often as its share of the weights."""
    mark = (dice.roll(1, rule="season.rounds", sides=1000)[0] - 0.5) / 1000 * sum(weights.values())
    return next(key for key, total in zip(weights, accumulate(weights.values()), strict=True) if total >= mark)
