"""What a game offers to the referee, the panel, the simulator and the fuzzer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, cast

from msgspec import Struct, json

from rules.core import released, saves
from rules.core.board import Board
from rules.core.careers import Career, Sheet
from rules.core.decisions import Answer, Decision
from rules.core.dice import Dice
from rules.core.errors import Illegal, Unreadable
from rules.core.events import Deed, Event
from rules.core.geometry import Point
from rules.core.options import Options as Options
from rules.core.parts import Fortune, Part
from rules.core.planner import Planner
from rules.core.play import Play
from rules.core.players import Player, Players
from rules.core.rulebook import Rulebook
from rules.core.state import Outcome, S, Seat, State


def Role(seat: str, side: str, title: str, career: str = "", optional: bool = False) -> Seat:
    """Make a `Seat`, by the name and the arguments that it was released with."""
    return Seat(seat, side, title, career, optional)


class Entrant(Struct, frozen=True):
    """Whoever takes a seat in a new game."""

    seat: Seat
    is_person: bool = False
    sheet: Sheet | None = None
    """A copy of the person's character. For the bot, the game makes its own."""

    role = released.old_name_of("seat")


class Setup(Struct, frozen=True):
    entrants: Sequence[Entrant]
    options: Options = {}
    cast: Sequence[Part] | None = None
    """Those of the campaign's cast whom the scenario names. With None, ordinary figures stand in for all of them."""


class Stance(NamedTuple):
    """A standing order, so that play never waits on a reaction. The first choice is the usual one."""

    name: str
    choices: tuple[str, ...]

    def of(self, state: State, seat: str) -> str:
        return state.stances.get(seat, {}).get(self.name, self.choices[0])


class Piece(NamedTuple):
    """A figure, stand or vehicle, as a GM picks it out."""

    id: int
    name: str
    side: str
    at: Point | None
    """None once it is off the table."""
    is_up: bool = True
    """Whether it can fight, and so reach or hold a scenario's objective."""


class Game(ABC, Generic[S]):
    """One scenario. It keeps nothing itself: state goes in, and state and events come out."""

    name: str
    """The name that `notorious simulate` takes, and that is stored."""
    version: ClassVar[int] = 1
    """The version of the saved state. Raise it, and extend `upgrade`, for any change but a new field with a default."""
    state_type: type[S]
    variants: Mapping[str, Options] = {}
    """Named options, such as tactics, that `notorious simulate --variant` can compare."""
    gm_options: ClassVar[tuple[str, ...]] = ()
    """The options that only a GM may set."""
    planner: Planner[Any] = Planner()
    """Says what a seat can order in advance."""

    @property
    def kind(self) -> str:
        """Say which game's rules this scenario is played by: `gangwar` for the park."""
        return self.name

    @abstractmethod
    def roles(self, options: Options) -> list[Seat]:
        """List the seats for these options. A lone player takes the first."""

    @abstractmethod
    def set_up(self, setup: Setup, dice: Dice) -> Play[S]:
        """Lay the table, and line up the first step."""

    @abstractmethod
    def board(self, state: S) -> Board: ...

    def player(self, setup: Setup, seat: str) -> Player[S]:
        """Return the bot's player for a seat. The entrants of `setup` may have no sheets."""
        return cast(Player[S], released.PolicyPlayer(self.policy))

    def policy(self, view: S, decision: Decision) -> Answer:
        """Pick the usual player's move. A game overrides either this or `player`."""
        return self.player(self.bots_only({}), decision.seat).suggest(view, decision)

    def view(self, state: S, seat: str | None) -> S:
        """Return the state without what a seat cannot know, or for None what everyone knows. Do not change it."""
        return state

    def stances(self, state: S, seat: str) -> Sequence[Stance]:
        return ()

    def concede(self, play: Play[S], seats: Sequence[str]) -> None:
        """Give up for these seats, which are on one side, and end the game if that decides it.

        Unless a game knows better, only the whole of one of two sides can give up. Raises `Illegal` otherwise.
        """
        others = {seat.side for seat in play.state.seats if seat.id not in seats}
        if len(others) > 1 or play.state.side_of(seats[0]) in others:
            raise Illegal("This game cannot go on without your part in it. /game leave gives your seat to the bot.")
        play.end(Outcome("conceded", tuple(others)))

    def settle(self, state: S, seat: str, sheet: Any) -> list[Deed]:
        """Write a finished game onto a character's sheet, and return the lines for his history."""
        return []

    def reward(self, state: S, seat: str, career: Career[Any], sheet: Sheet) -> list[Deed]:
        """Pay a settled sheet what the scenario itself promised, and return the lines for his history."""
        return []

    def guests(self, state: S) -> list[str]:
        """Name the figures that may be the characters of players who have no seat, so that erasure reaches them."""
        return []

    def measures(self, state: S) -> dict[str, float]:
        """Measure a finished game, for `notorious simulate` to average."""
        return {}

    def upgrade(self, saved: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn a state saved at `version` into one of the next version."""
        raise Unreadable(f"This release cannot open version {version} of a {self.name} game.")

    @abstractmethod
    def pieces(self, state: S) -> list[Piece]:
        """List the figures that a GM can move, add to, remove or heal. Each of those acts may raise `Illegal`."""

    @abstractmethod
    def move_piece(self, play: Play[S], piece: int, to: Point) -> None: ...

    @abstractmethod
    def add_piece(self, play: Play[S], like: int, name: str, at: Point) -> None:
        """Add an unhurt, ordinary figure with the side, numbers and weapons of another."""

    @abstractmethod
    def remove_piece(self, play: Play[S], piece: int) -> None: ...

    @abstractmethod
    def heal_piece(self, play: Play[S], piece: int) -> None: ...

    @classmethod
    def weapon_names(cls) -> list[str]:
        """List the weapons that one of a GM's cast can bring to this game."""
        return []

    def fit_part(self, play: Play[S], piece: int, part: Part) -> None:
        """Give a figure that has just been added the skill and the weapon of one of the cast."""
        return

    def fortune_of(self, state: S, piece: int) -> Fortune:
        """Say how the figure of one of the cast came out of a finished game."""
        return Fortune()

    def begin(self, setup: Setup, dice: Dice) -> Play[S]:
        """Do as `set_up` does, and add what any scenario may have, such as a cast."""
        return self.set_up(setup, dice)

    def start(self, setup: Setup, dice: Dice) -> tuple[S, list[Event]]:
        play = self.begin(setup, dice)
        play.advance()
        released.remember_players(play.state, self.players(setup))
        return play.state, play.events

    def decision(self, state: S) -> Decision | None:
        step: Any = state.step
        return None if state.outcome else Decision(step.seat, step.options(state), step.private)

    def apply(self, state: S, answer: Answer, dice: Dice) -> tuple[S, list[Event]]:
        """Give an order. The state passed in is left as it was."""
        play = Play(saves.copy(state), dice)
        play.answer(answer)
        released.remember_players(play.state, released.remembered_players(state))
        return play.state, play.events

    def players(self, setup: Setup) -> Players[S]:
        """Return the bot's players for a game with these entrants and options."""
        return Players(partial(self.player, setup), self.view)

    def suggest(self, state: S, decision: Decision) -> Answer:
        """Pick the move that the bot would make."""
        players: Players[S] = released.remembered_players(state) or self.players(self.bots_only({}))
        return players.suggest(state, decision)

    def rulebook_to_keep(self, rulebook: Rulebook) -> Rulebook:
        """Return what a new game stores, given the campaign's rulebook."""
        return rulebook

    def for_a_group(self) -> str:
        """Name the scenario that two or more players who pick this one are offered first."""
        return self.name

    def options_for(self, players: int) -> Options:
        """Return the options that make room for this many players, as far as the game can."""
        return {}

    def bots_only(self, options: Options) -> Setup:
        return Setup([Entrant(seat) for seat in self.roles(options)], options)

    def load(self, saved: bytes, version: int) -> S:
        if version > self.version:
            raise Unreadable("This game was saved by a newer release of Notorious. Upgrade the bot to open it.")
        for older in range(version, self.version):
            saved = json.encode(self.upgrade(json.decode(saved), older))
        return saves.load(saved, self.state_type)
