"""What is saved of a season. A contender is known by his number, and only the referee knows which user that is."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from msgspec import Struct, field, structs

from rules.core.saves import Named, NamedList
from rules.core.typed import TypedName, TypedText

VERSION = 1
"""The version of the saved season. Raise it for any change but a new field with a default."""


class Contender(Struct, kw_only=True):
    """A player, or one of the bot's rivals."""

    id: int
    career: str
    rival: int = 0
    """For one of the bot's, which of the campaign's rivals of that career he is. It is 0 for a person."""
    name: TypedName = ""
    """The name of his present character."""
    head_start: float = 0
    idle_rounds: int = 0
    sits_out: bool = False

    @property
    def is_person(self) -> bool:
        return not self.rival


class Pick(Named):
    """An answer to one of a round's questions. Its fields are short ids, which make up its key."""

    question: ClassVar[str]

    @property
    def key(self) -> str:
        return ":".join([type(self).__name__, *map(str, structs.astuple(self))])


P = TypeVar("P", bound=Pick)


class Story(Named, kw_only=True):
    """Something for the front page. It holds the names and numbers that its wording needs."""

    interest: int
    """From 0 to 100. The highest of a round makes the headline."""
    fixture: int = 0
    """The id of the fixture that it tells of, if any."""


class Result(Struct, kw_only=True):
    """What a fixture came to. A GM's ruling or a game that was called off may leave any field empty."""

    winners: list[int] = []
    points: dict[int, float] = {}
    """Before the finale multiplies them."""
    haul: dict[int, float] = {}
    """What each brought home, for the honour of the biggest haul."""
    harm: dict[int, int] = {}
    """What counts against each, for the honour of the cleanest record."""
    sixes: dict[int, tuple[int, int]] = {}
    """How many sixes each one's side threw, and how many dice."""
    facts: dict[str, int] = {}
    """Whatever else that game's season needs, to change its world by."""
    stories: NamedList[Story] = field(default_factory=NamedList)
    is_ruling: bool = False
    """Whether a GM gave it, so that the game on our board no longer decides it."""
    table_result: str = ""
    """The key of the real table's result that gave it, if one did."""
    is_followed_up: bool = False


class Fixture(Struct, kw_only=True):
    """One game of a round."""

    scenario: str
    seats: dict[str, int]
    """The contender in each seat. The bot plays the others, with figures of its own."""
    place: str
    """Where on the season's map it is played, as players read it."""
    map: str = ""
    """With none, the scenario picks."""
    options: dict[str, str | int | bool] = {}
    names: dict[str, TypedName] = {}
    """More options, which hold a name that a person may have typed."""
    id: int = 0
    result: Result | None = None

    @property
    def contenders(self) -> list[int]:
        return list(dict.fromkeys(self.seats.values()))


class Round(Struct, kw_only=True):
    number: int
    world: str
    """The JSON of that game's world as the round opened, before its newcomers were admitted."""
    names: dict[int, TypedName] = {}
    """Who plays in this round, and his character's name at the time."""
    lives: dict[int, int] = {}
    """Which of each one's characters that is, counted from 0."""
    picks: dict[int, NamedList[Pick]] = {}
    ready: list[int] = []
    """Those whose choices are made."""
    present: list[int] = []
    """The people who did anything in this round."""
    fixtures: list[Fixture] | None = None
    """None while the choices are being made."""
    points: dict[int, float] = {}
    """What the round's close gave, beyond the fixtures' own points."""
    stories: NamedList[Story] = field(default_factory=NamedList)
    times: int = 1
    corrections: dict[int, float] = {}
    items: list[TypedText] = []
    """The GM's news."""
    is_closed: bool = False

    def pick(self, contender: int, kind: type[P]) -> P | None:
        """Return the contender's pick of that class, if he made one."""
        return next((pick for pick in self.picks.get(contender, NamedList()).items if isinstance(pick, kind)), None)

    def all_picks(self, kind: type[P]) -> dict[int, P]:
        """Return every pick of that class, by its contender."""
        return {id: pick for id in self.names if (pick := self.pick(id, kind))}

    def as_they_chose(self, contenders: Iterable[int]) -> list[int]:
        """Put contenders in the order in which they made their choices. Those who made none come last."""
        return sorted(contenders, key=lambda id: self.ready.index(id) if id in self.ready else len(self.ready))

    def unseat(self, contender: int) -> None:
        """Take a contender out of a round whose choices are being made, with his picks."""
        self.names.pop(contender, None)
        self.picks.pop(contender, None)
        self.ready = [id for id in self.ready if id != contender]

    def fixture_of(self, contender: int) -> Fixture | None:
        return next((fixture for fixture in self.fixtures or () if contender in fixture.contenders), None)

    @property
    def results(self) -> list[tuple[Fixture, Result]]:
        return [(fixture, fixture.result) for fixture in self.fixtures or () if fixture.result]

    def gain(self, contender: int) -> float:
        """Add up what a contender has from this round."""
        won = sum(result.points.get(contender, 0) for _, result in self.results) + self.points.get(contender, 0)
        return won * self.times + self.corrections.get(contender, 0)


class Season(Struct, kw_only=True):
    game: str
    number: int
    """Which of its campaign's seasons it is."""
    length: int
    contenders: list[Contender] = []
    rounds: list[Round] = []
    scenarios: dict[int, str] = {}
    """The scenario that a GM has put in a round, by the round's number."""
    world: str = ""
    """The JSON of the world after the last round that was closed."""
    is_over: bool = False
    is_lost: bool = False
    """Whether everyone lost together, so that there is no champion."""
    is_called_off: bool = False

    @property
    def round(self) -> Round:
        """Return the round under way, or the last of a season that is over."""
        return self.rounds[-1]

    def contender(self, id: int) -> Contender:
        return self.contenders[id - 1]

    def fixture(self, id: int) -> tuple[Round, Fixture]:
        return next((round, one) for round in self.rounds for one in round.fixtures or () if one.id == id)

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for round in self.rounds for fixture in round.fixtures or ()]
