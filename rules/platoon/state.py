"""A battle as it is saved."""

import math
from typing import Literal

from msgspec import Struct

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.scenarios import ScenarioState
from rules.core.state import Choice
from rules.core.typed import TypedName
from rules.platoon import values
from rules.platoon.battlefield import Battlefield, battlefield_of
from rules.platoon.buildings import Post
from rules.platoon.scenario import PlatoonScenario, SpecialRule
from rules.platoon.words import ALLIES, VEHICLES, Arm, Battery, ForceName, Gun, Kind, Phase, Quality, other

STAND = 1.5
"""The width of a stand. Two that are this far apart are in contact."""

_ARMS = {Kind.COMMAND: Arm.SMG, Kind.RIFLES: Arm.RIFLE, Kind.LMG: Arm.LMG, Kind.HMG: Arm.HMG}
_BATTERIES = {Kind.OBSERVER: Battery.FIELD_GUN, Kind.MORTAR: Battery.MORTAR}


class Task(Struct, frozen=True, omit_defaults=True):
    """A unit's standing order. With none it holds."""

    verb: Literal["advance", "cover", "assault", "face", "enter", "board"]
    to: Point
    goal: str = ""
    """The place, square or enemy, as the panel names it."""
    target: int | None = None
    building: int | None = None


class Tag(Struct, frozen=True, array_like=True):
    """A unit, as an event remembers it."""

    side: str
    label: str
    name: TypedName


class Unit(Struct, omit_defaults=True):
    id: int
    side: str
    platoon: int
    kind: Kind
    label: str
    name: TypedName
    quality: Quality
    at: Point
    figures: int
    facing: float = 0.0
    task: Task | None = None
    aboard: int | None = None
    pinned: bool = False
    moved: bool = False
    reacted: bool = False
    """It has answered a charge this turn."""
    fired: bool = False
    holds_to_fire: bool = False
    """It was told to hold and fire this turn, so the panel must say if it gets no shot."""
    doomed: int = 0
    """Figures that come off when the phase ends."""
    holds_fire: bool = False
    """It has a standing order not to fire, except at chargers."""
    post: Post | None = None
    """The last place that it took up in a building."""
    hidden: bool = False
    """It is in a building, and has not given itself away."""
    aim: Point | None = None
    """The square that this battery was told to shell this turn."""
    replaced: bool = False
    """Its commander fielded another force, so it never took part. It stays in the list so that no id changes."""
    model: str = ""
    """Its name in the house rules, if it is a GM's own kind of vehicle."""

    @property
    def inside(self) -> Post | None:
        """Its place in a building, if it is in one now."""
        return self.post if self.post and self.post.at == self.at else None

    @property
    def eyes(self) -> Point:
        """Where it sees, is seen and sets out from: its window if it is in a building."""
        return post.window if (post := self.inside) else self.at

    @property
    def tag(self) -> Tag:
        return Tag(self.side, self.label, self.name)

    @property
    def is_vehicle(self) -> bool:
        return self.kind in VEHICLES

    @property
    def gun(self) -> Gun | None:
        if self.is_vehicle:
            gun = values.vehicle(self.kind, self.model).gun
            return None if gun == "none" else Gun(gun)
        return Gun.ROCKET if self.kind is Kind.ROCKETS else None

    @property
    def arm(self) -> Arm | None:
        return Arm.HMG if self.is_vehicle and self.gun else _ARMS.get(self.kind)

    @property
    def battery(self) -> Battery | None:
        return _BATTERIES.get(self.kind)


class Platoon(Struct, omit_defaults=True):
    """Units that move together. A lone vehicle or support stand is one too."""

    id: int
    side: str
    name: TypedName
    done: bool = False
    """It has had its move this turn."""
    shaken: bool = False
    """It has lost a figure since its last order."""


class Mission(Struct, frozen=True):
    side: str
    battery: Battery
    aim: Point
    inches: float
    """The range from the observer to the aim point."""


class Barrage(Struct, frozen=True):
    side: str
    aim: Point
    fell: Point
    size: float


class Battle(ScenarioState, kw_only=True):
    """Each side has one seat, whose id is the side's."""

    units: list[Unit] = []
    """Every unit that there has been, indexed by id."""
    platoons: list[Platoon] = []
    phase: Phase = Phase.INITIATIVE
    moves_first: str = ALLIES
    fires_first: str = ALLIES
    asked: list[str] = []
    """Sides that have given an order in this movement phase."""
    carrying_on: list[str] = []
    """Sides whose other platoons keep their orders this turn."""
    melees: list[tuple[int, int]] = []
    """Chargers and their targets."""
    missions: list[Mission] = []
    barrages: list[Barrage] = []
    """The latest to fall, for the map."""
    targets: dict[int, int] = {}
    """Who is to fire on whom in this phase."""
    withdrawn: list[str] = []
    musters: dict[str, tuple[ForceName, Quality]] = {}
    """What each side was dealt, if it may field something else."""
    turns_held: int = 0
    """The turns that have ended with the Allies holding the objective, where they must take and hold it."""

    @property
    def battlefield(self) -> Battlefield:
        return battlefield_of(self.map)

    @property
    def board(self) -> Board:
        return self.battlefield.board

    @property
    def last_turn(self) -> int:
        scenario = PlatoonScenario.named(self.scenario)
        return scenario.turn_limit or scenario.turns or values.SCENARIOS().turns

    @property
    def turn_limit(self) -> None:
        """A battle is judged after its `last_turn`, and is not called a draw."""
        return None

    @property
    def title(self) -> str:
        return PlatoonScenario.named(self.scenario).title_on(self.map)

    def has_rule(self, rule: SpecialRule) -> bool:
        return rule in PlatoonScenario.named(self.scenario).special_rules

    def on_table(self, side: str | None = None) -> list[Unit]:
        return [unit for unit in self.units if unit.figures and unit.aboard is None and side in (None, unit.side)]

    def members(self, platoon: int) -> list[Unit]:
        return [unit for unit in self.units if unit.platoon == platoon and unit.figures and unit.aboard is None]

    def passengers(self, vehicle: Unit) -> list[Unit]:
        return [unit for unit in self.units if unit.aboard == vehicle.id and unit.figures]

    def is_locked(self, unit: Unit) -> bool:
        return any(unit.id in pair for pair in self.melees)

    def unlock(self, unit: Unit) -> None:
        self.melees = [pair for pair in self.melees if unit.id not in pair]

    def is_free(self, unit: Unit) -> bool:
        """Say whether a unit is able to move or fire."""
        return bool(unit.figures) and unit.aboard is None and not unit.pinned and not self.is_locked(unit)

    def can_move(self, unit: Unit) -> bool:
        return self.is_free(unit) and not unit.moved and not unit.fired

    def is_on_objective(self, at: Point) -> bool:
        return at.distance(self.battlefield.objective.at) <= values.SCENARIOS().objective_radius

    def holders(self, side: str) -> list[Unit]:
        """List the unpinned infantry that a side has on the objective."""
        return [u for u in self.on_table(side) if not u.is_vehicle and not u.pinned and self.is_on_objective(u.at)]

    def holds_objective(self, side: str) -> bool:
        needed = values.SCENARIOS().outnumber_by * len(self.holders(other(side)))
        return len(self.holders(side)) >= max(1, needed)

    def strength(self, side: str) -> int:
        return sum(unit.side == side and not unit.replaced for unit in self.units)

    def lost(self, side: str) -> int:
        return sum(unit.side == side and not (unit.figures or unit.replaced) for unit in self.units)

    def breaking_point(self, side: str) -> int:
        """Return the number of lost stands at which a side withdraws."""
        if self.has_rule(SpecialRule.NO_WITHDRAWAL):
            return self.strength(side)
        return math.ceil(self.strength(side) * values.SCENARIOS().withdraw_at_percent / 100)


class BattleChoice(Choice[Battle]):
    """A step of a battle that waits for one side's order."""
