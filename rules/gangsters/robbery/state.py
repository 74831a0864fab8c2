"""How a robbery stands."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.maps import Map
from rules.core.typed import TypedName
from rules.gangsters.job import GANG, Fate, Job
from rules.gangsters.lists import Recruit
from rules.gangsters.robbery import street
from rules.gangsters.robbery.scenario import RobberyScenario, SpecialRule
from rules.gangsters.robbery.terms import Terms
from rules.reaction.fight import board_for
from rules.reaction.figures import Figure, Vehicle

POLICE, STAFF, CROWD = "police", "staff", "crowd"


class Bag(Struct):
    """Money that was dropped."""

    at: Point
    dollars: int


class Lawman(Struct, frozen=True):
    """The G-Man who runs the police, and comes in their first car."""

    name: TypedName
    rep: int
    weapon: str
    second: str


class Payroll(Struct):
    """An armoured truck that has the money."""

    truck: int
    moves: int
    """How many more moves would bring it to town."""
    flats: int = 0
    is_opened: bool = False
    """Whether its crew has been made to climb out."""


class Nouns(NamedTuple):
    """What this job calls the bank, its vault and its president."""

    bank: str
    vault: str
    president: str


class Bank(Job, kw_only=True):
    name: str
    flip: bool
    """Whether the map is mirrored, which puts the street on the bank's other side."""
    parking: str = "left"
    """The side of the street that cars are parked on, as the map names it."""
    guided: bool = False
    """Whether the panel gives a newcomer tips."""
    police_star: bool = False
    terms: Terms = Terms()
    getaway_model: str = ""
    """The kind of vehicle that the gang has picked, if house rules add any."""
    gman: Lawman | None = None
    quarry: str = ""
    """The seat in which the bot plays that G-Man's own quarry, if it does."""
    at_home: dict[int, Recruit] = {}
    """The records of the men who were not brought, by figure."""
    guard: int = 0
    extra_guards: list[int] = []
    president: int = 0
    tellers: list[int] = []

    started: bool = False
    alarm: bool = False
    refusing: bool = False
    """Whether the staff are waiting to see how the guard's fight goes."""
    successes: int = 0
    """What the hold-up rolled."""
    agents_due: int = 0
    """The turn in which the agents of a stake-out arrive, while they are still to come."""
    counts: dict[int, int] = {}
    """Turns until each teller pays, and until the president opens the vault."""
    paid: int = 0
    vault_open: bool = False
    vault_rounds: int = 0
    """Turns in which anyone has emptied it."""
    in_vault: list[int] = []
    """Who has had a vault turn in this turn."""
    bags: list[Bag] = []
    waves: int = 0

    police_called: bool = False
    """Whether the next turn brings the police, whatever the dice say."""
    burnt: int = 0
    """The percentage of the vault's money that dynamite has destroyed."""
    payroll: Payroll | None = None
    prisoner: int | None = None
    prisoner_fate: Fate | None = None
    """What became of the prisoner. It is filled in when the game ends."""

    haul: int = 0
    shares: dict[int, int] = {}

    @property
    def map(self) -> Map:
        return super().map.mirrored() if self.flip else super().map

    @property
    def lane(self) -> street.Lane:
        return street.lane_of(self.map, self.parking)

    @property
    def nouns(self) -> Nouns:
        if self.has_rule(SpecialRule.ARMOURED_TRUCK):
            return Nouns("truck", "strongbox", "driver")
        if self.has_rule(SpecialRule.PRISONER):
            return Nouns("jail", "cell", "turnkey")
        return Nouns("bank", "vault", "president")

    @property
    def sprung(self) -> bool:
        return self.prisoner_fate is Fate.FREE

    @property
    def is_chase(self) -> bool:
        return self.payroll is not None and not self.truck().gone and self.truck().speed > 0

    @property
    def is_held_up(self) -> bool:
        """Say whether the hold-up has been made. On the road, the robbery starts before that."""
        return self.payroll.is_opened if self.payroll else self.started

    def truck(self) -> Vehicle:
        assert self.payroll is not None
        return self.vehicle(self.payroll.truck)

    def the_prisoner(self) -> Figure | None:
        return None if self.prisoner is None else self.figure(self.prisoner)

    def is_behind_armour(self, figure: Figure) -> bool:
        return self.payroll is not None and not self.payroll.is_opened and figure.vehicle == self.payroll.truck

    def has_rule(self, rule: SpecialRule) -> bool:
        return rule in RobberyScenario.named(self.scenario).special_rules

    def guards(self) -> list[Figure]:
        return [self.figure(id) for id in (self.guard, *self.extra_guards)]

    def haul_of(self, seat: str) -> int:
        """Add up the shares of a seat's Star and his men, once the game is over."""
        return sum(share for id, share in self.shares.items() if self.figure(id).seat == seat)

    def is_inside(self, figure: Figure) -> bool:
        return figure.on_table and self.map.place("bank").holds(figure.at)

    def is_in_vault(self, figure: Figure) -> bool:
        return self.map.place("vault").holds(figure.at)

    def carried(self) -> int:
        """Add up the money in the gang's hands, on the table or off it."""
        return sum(figure.loot for figure in self.gang())

    def board(self) -> Board:
        map = self.map
        return board_for(map.size, map.features if self.vault_open else street.with_vault_shut(map), map.ground)

    def roads(self) -> Mapping[str, Point]:
        return self.lane.ends

    def is_ready_to_go(self) -> bool:
        is_still_to_rob = self.payroll is not None and not self.truck().gone and not self.carried()
        return self.started and not (self.bags or is_still_to_rob) and super().is_ready_to_go()

    def is_vital(self, figure: Figure) -> bool:
        return figure.star or (figure.id == self.prisoner and not figure.captive)

    def ways_out(self, figure: Figure) -> Iterable[Point]:
        # From inside, a back way only looks near, since the door is on the street.
        return self.map.points("way out") + ([] if self.is_inside(figure) else self.map.points("back way"))

    def is_bystander(self, figure: Figure) -> bool:
        return figure.side in (STAFF, CROWD)

    def is_hostile(self, one: Figure, other: Figure) -> bool:
        are_foes = self.started and (one.side, other.side) in ((GANG, POLICE), (POLICE, GANG))
        return are_foes and not self.is_behind_armour(other)
