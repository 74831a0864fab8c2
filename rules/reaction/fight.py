"""The state of any game of reaction combat. A game overrides its methods to bend the rules."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from typing import Any, TypeVar

from rules.core.board import BASE, Board
from rules.core.events import Event
from rules.core.game import Stance
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.scenarios import ScenarioState
from rules.core.terrain import Feature
from rules.reaction.figures import Figure, Gunfire, Harm, Kind, Vehicle, label_for
from rules.reaction.values import MOVE, SIGHT
from rules.reaction.weapons import Weapon, weapon_named

UNDER_FIRE = Stance("under-fire", ("stand-and-fight", "take-cover", "run", "roll"))
CHEAT_DEATH = Stance("cheat-death", ("cheat", "accept"))
FIRE = Stance("fire", ("on-the-move", "when-told"))
FIRST_VEHICLE = 1000
"""Vehicles are numbered apart from figures, so that an id names one piece."""


class Fight(ScenarioState, kw_only=True):
    figures: list[Figure] = []
    """Nobody is ever deleted: one who has gone has an `exit`."""
    vehicles: list[Vehicle] = []
    harms: list[Harm] = []
    attackers: list[str] = []
    """The sides that have fired or charged, in the order that they began."""
    gunfire: list[Gunfire] = []
    """Every firing of the latest turn that had any."""
    sight_limit: float | None = None
    conceded: list[str] = []
    """The sides that have given the game up. No more of their men arrive."""

    def figure(self, id: int) -> Figure:
        if id < len(self.figures) and self.figures[id].id == id:
            return self.figures[id]
        # A seat's view leaves the hidden ones out.
        return next(figure for figure in self.figures if figure.id == id)

    def vehicle(self, id: int) -> Vehicle:
        return self.vehicles[id - FIRST_VEHICLE]

    def add(self, figure: Figure) -> Figure:
        """Put a figure on the table exactly where it says, with an id. A fighter with no label is given one."""
        figure.id = len(self.figures)
        if not figure.label and not self.is_bystander(figure):
            figure.label = label_for(figure.name, {other.label for other in self.figures})
        self.figures.append(figure)
        return figure

    def park(self, vehicle: Vehicle) -> Vehicle:
        vehicle.id = FIRST_VEHICLE + len(self.vehicles)
        self.vehicles.append(vehicle)
        return vehicle

    def fighters(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.side == side and figure.in_fight]

    def enemies(self, of: Figure) -> list[Figure]:
        """List the enemies that a figure knows of and could attack."""
        return [
            o for o in self.figures if o.side != of.side and self.is_hostile(of, o) and o.is_target and not o.hidden
        ]

    def aboard(self, vehicle: Vehicle) -> list[Figure]:
        return [figure for figure in self.figures if figure.vehicle == vehicle.id and figure.on_table]

    def props(self) -> tuple[Feature, ...]:
        return tuple([vehicle.prop for vehicle in self.vehicles if not vehicle.gone])

    def free_spot(self, near: Point, mover: Figure | None = None) -> Point:
        taken = [other.at for other in self.figures if other.exit is None and other is not mover]
        return self.board().free_spot(near, taken, self.props())

    def stir(self) -> None:
        """Cancel every plan, so that each group is asked for orders again. Call it when something new happens."""
        for figure in self.figures:
            figure.plan = ""

    def board(self) -> Board:
        table = self.map
        return board_for(table.size, table.features, table.ground)

    def is_hostile(self, one: Figure, other: Figure) -> bool:
        return one.side != other.side and not self.is_bystander(one) and not self.is_bystander(other)

    def is_bystander(self, figure: Figure) -> bool:
        return False

    def may_fire(self, shooter: Figure, target: Figure) -> bool:
        """Say whether a figure shoots without being told to: in reaction, or on the move."""
        return True

    def has_star_rights(self, figure: Figure) -> bool:
        """Say whether a figure chooses its tests' results, is never outgunned, and is hard to kill."""
        return figure.star

    def takes_tests(self, figure: Figure) -> bool:
        return figure.kind is not Kind.ZOMBIE

    def wants_prisoner(self, figure: Figure) -> bool:
        return figure.kind is Kind.LAWMAN

    def weapon(self, name: str) -> Weapon:
        return weapon_named(name)

    def pace(self, figure: Figure) -> float:
        """Return a figure's normal move in inches. Its fast moves are in proportion."""
        return MOVE().normal

    def melee_dice(self, figure: Figure) -> int:
        return 1 if figure.kind is Kind.ZOMBIE else figure.rep + figure.melee

    def ways_out(self, figure: Figure) -> Iterable[Point]:
        """List the places where a figure may leave the table."""
        return _edges(self.board())

    def detour(self, figure: Figure, goal: Point) -> Sequence[Point]:
        """List the places that a figure must pass on its way to a goal."""
        return ()

    def before_move(self, play: Play[Any], walks: Sequence[tuple[Figure, tuple[Point, ...]]]) -> None:
        """Called with the paths that active figures are about to take, before the enemy gets a look."""

    def after_gunfire(self, play: Play[Any], missed: list[Figure]) -> None:
        """Called once after a whole exchange of fire, with those who were shot at and never hit."""

    def after_move(self, play: Play[Any], movers: list[Figure]) -> None:
        """Called when active figures have moved."""

    def let_go(self, play: Play[Any], figure: Figure) -> None:
        """Called when a figure falls, runs, surrenders or is taken, for it to drop what it holds."""

    def judge(self, play: Play[Any]) -> None:
        """Called after each group has acted, to end the game if it is decided."""


F = TypeVar("F", bound=Fight)


def tell_of(play: Play[F], figure: Figure, event: Event) -> None:
    """Tell what a figure did, to its own side alone while it is hidden."""
    if figure.hidden:
        event.only = (figure.side,)
    play.tell(event)


@contextmanager
def rolling_for(play: Play[F], group: Sequence[Figure]) -> Iterator[None]:
    """Roll a group's dice, in secret while all of it is hidden."""
    is_secret = all(figure.hidden for figure in group)
    with play.dice.rolled_by(group[0].side), play.dice.secretly() if is_secret else nullcontext():
        yield


def board_for(size: float, features: tuple[Feature, ...], ground: str) -> Board:
    """Return a cached board that follows the sight rules in force."""
    sight = SIGHT()
    return _board(size, features, ground, sight.reach, sight.woods)


_board = lru_cache(maxsize=16)(Board)


@lru_cache(maxsize=16)
def _edges(board: Board) -> list[Point]:
    near, far = BASE / 2, board.size - BASE / 2
    along = [float(inches) for inches in range(1, int(board.size), 2)]
    spots = [Point(*xy) for at in along for xy in ((at, near), (at, far), (near, at), (far, at))]
    return [spot for spot in spots if board.can_stand(spot)]
