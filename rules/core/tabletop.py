"""A game that is played with miniatures, of which the bot keeps only what people forget."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Self

from msgspec import Struct, field, structs

from rules.core import saves
from rules.core.dice import Dice, Roll, seeded
from rules.core.errors import Illegal, Unreadable
from rules.core.events import Event
from rules.core.game import Setup
from rules.core.own_dice import DiceDue, OwnDice
from rules.core.play import Play
from rules.core.records import TableDeed
from rules.core.saves import Named, NamedList
from rules.core.state import State
from rules.core.typed import Sentence, TypedName

SET_UP, WORK_OUT = "set_up", "work_out"
MOST_STEPS_BACK = 15


class Noted(Event):
    """Something that only a real table is told."""

    text: Sentence


class AtTable(TableDeed, kw_only=True):
    """The first line of a real table's result. A career's subclass types `before` and `after` as its sheet."""

    title: str


class Umpire:
    """What an act has to work with: the dice, and a list of what has happened."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.events: list[Event] = []

    def note(self, text: str) -> None:
        self.events.append(Noted(text))

    def play(self, state: State) -> Play[Any]:
        """Pick up a state for the board's own rules, whose events are then told here."""
        play = Play(state, self.dice)
        play.events = self.events
        return play


class TableGame(Named, kw_only=True):
    """One game's part of a tracker.

    Each act is a method `act_NAME(umpire, *values)`, which is given a copy to change and may raise a `Refusal`.
    It is run again from its start when more dice have been typed. Two acts are the kit's own: `act_set_up` comes
    first, and `act_work_out` turns the result form into the final state.
    """

    game: ClassVar[str]
    """The kind of game, as its scenario files name it: `robbery`."""
    command: ClassVar[str] = ""
    """Its command and its usual scenario, if they are not called the same as its kind."""
    map_option: ClassVar[str] = ""
    """The option that picks its map, if a result names the map."""
    records: ClassVar[Mapping[str, type[AtTable]]]
    """The first line of a result, for each career that plays it."""
    keeps_whole_state: ClassVar[bool] = False
    """Whether its final state is as full as the board's, so that a season can read it."""
    quiet_acts: ClassVar[tuple[str, ...]] = ()
    """The acts that only turn a page of the card, and so are no step for Back."""

    scenario: str

    @classmethod
    def muster(cls, scenario: str, setup: Setup, dice: Dice) -> Self:
        """Bring the entrants' figures. These dice are always the bot's, so the set-up's rolls are not made here."""
        raise NotImplementedError

    def act_set_up(self, umpire: Umpire) -> None:
        raise NotImplementedError

    def open_form(self, *, was_tracked: bool) -> None:
        """Fill in the result form. A game that was not tracked has had no set-up."""

    def keep_from(self, undone: Self) -> None:
        """Take over whatever should outlast a step that Back has just undone."""

    def act_work_out(self, umpire: Umpire) -> None:
        raise NotImplementedError

    def final_state(self) -> State:
        """Return the worked-out game as `Game.settle` takes it, with its seats and its outcome."""
        raise NotImplementedError


class TableSeat(Struct):
    """A seat that a person or a character has."""

    seat: str
    name: TypedName
    player: int | None = None
    character: int | None = None


class Stage(StrEnum):
    SET_UP = "set-up"
    PLAY = "play"
    FORM = "form"
    REVIEW = "review"


class Moment(Struct):
    stage: Stage
    held: NamedList[TableGame]
    """The game alone, in a list so that it is saved with the name of its class."""
    news: NamedList[Event] = field(default_factory=NamedList)


class Waiting(Struct):
    """An act that has had too few dice. It has changed nothing yet."""

    act: str
    values: list[Sentence]
    faces: list[int]
    seed: int
    """It keeps the bot's picks the same each time that the act is run."""


class Attempt(Struct):
    """An act as far as its dice went."""

    game: TableGame
    events: list[Event]
    dice: OwnDice
    due: DiceDue | None

    @property
    def rolls(self) -> list[Roll]:
        return self.dice.rolls


class Tabletop(Named, kw_only=True):
    """A real table's tracker and result form: who plays, the game as it stands, and the steps that Back undoes."""

    seats: list[TableSeat]
    guests: list[int] = []
    """Others who may press its buttons."""
    moments: list[Moment]
    is_friendly: bool = False
    season: int = 0
    fixture: int = 0
    """The fixture of that season which this game is, if it is one."""
    own_dice: bool = False
    """Whether a button that rolls asks for the players' dice."""
    waiting: Waiting | None = None
    agreed: list[int] = []
    times_worked_out: int = 0

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def game(self) -> TableGame:
        return self.now.held.items[0]

    @property
    def players(self) -> list[int]:
        """List the people who must agree to the result."""
        return list(dict.fromkeys(seat.player for seat in self.seats if seat.player))

    def attempt(self, waiting: Waiting, rest: Dice | None = None) -> Attempt:
        """Run an act on a copy of the game."""
        game, dice = self._copy(), OwnDice(waiting.faces, rest=rest, picker=seeded(waiting.seed))
        umpire = Umpire(dice)
        if (act := getattr(game, f"act_{waiting.act}", None)) is None:
            raise Illegal("That button is from another release of the bot. Use the command again.")
        try:
            act(umpire, *waiting.values)
        except DiceDue as due:
            return Attempt(game, umpire.events, dice, due)
        return Attempt(game, umpire.events, dice, None)

    def do(self, act: str, values: Sequence[str], faces: Iterable[int] | None, bots: Dice) -> Attempt:
        """Do an act with those faces, or with None for the bot's dice. With too few, it waits for more."""
        self.waiting = Waiting(act, list(values), [], bots.roll(1, rule="table", sides=2**30)[0])
        return self.go_on(faces, bots)

    def go_on(self, faces: Iterable[int] | None, bots: Dice) -> Attempt:
        """Give the waiting act more faces, or with None have the bot roll the rest."""
        if (waiting := self.waiting) is None:
            raise Illegal("No roll is waiting for dice.")
        waiting.faces += faces or ()
        attempt = self.attempt(waiting, bots if faces is None else None)
        if attempt.due is None:
            stage = {SET_UP: Stage.PLAY, WORK_OUT: Stage.REVIEW}.get(waiting.act, self.now.stage)
            self.times_worked_out += stage is Stage.REVIEW
            if waiting.act in self.game.quiet_acts:
                self.now.held, self.waiting = NamedList([attempt.game]), None
            else:
                self._step(Moment(stage, NamedList([attempt.game]), NamedList(attempt.events)))
        return attempt

    def open_form(self) -> None:
        if self.now.stage in (Stage.SET_UP, Stage.PLAY):
            game = self._copy()
            game.open_form(was_tracked=self.now.stage is Stage.PLAY)
            self._step(Moment(Stage.FORM, NamedList([game])))

    @property
    def can_go_back(self) -> bool:
        return self.waiting is not None or len(self.moments) > 1

    def back(self) -> None:
        """Drop the roll that is waiting, or else undo the last act."""
        if not self.can_go_back:
            raise Illegal(f"There is nothing to go back to. A tracker keeps its last {MOST_STEPS_BACK} steps.")
        if self.waiting is None:
            undone = self.moments.pop().held.items[0]
            self.game.keep_from(undone)
        self.waiting, self.agreed = None, []

    def _copy(self) -> TableGame:
        return saves.copy(structs.replace(self.now, news=NamedList())).held.items[0]

    def _step(self, moment: Moment) -> None:
        self.moments = [*self.moments[-MOST_STEPS_BACK:], moment]
        self.waiting, self.agreed = None, []


def number_in(typed: Any, what: str, least: int, most: int) -> int:
    """Read a whole number from a form, as people type it: `$1,200`, `12"`. An empty box is the least."""
    digits = "".join(c for c in str(typed) if c not in '$,"”″ \u00a0').removesuffix(".00") or str(least)
    if not (digits.isdecimal() and len(digits) < 16 and least <= int(digits) <= most):
        raise Unreadable(f"{what} must be a whole number from {least:,} to {most:,}, and “{str(typed)[:20]}” is not.")
    return int(digits)
