"""What happens in a battle."""

from typing import Literal

from msgspec import field

from rules.core.events import Attack, Deed, Event, Link, Parties, Weight
from rules.core.geometry import Point
from rules.core.setbacks import Setback
from rules.core.typed import TypedName
from rules.platoon.rolls import BurstRoll, Checks, Harm, MeleeRoll, RoundRoll, Scatter
from rules.platoon.state import Tag
from rules.platoon.words import Battery, ForceName, Phase, Quality


class Briefed(Event):
    rule = "platoon.scenarios"

    map_name: str = field(name="scenario")
    objective: str
    radius: float
    turns: int
    outnumber_by: int
    briefing: str = ""
    """If it is empty, the briefing is that of our map."""
    turns_to_hold: int = 0
    """How long the Allies must hold the objective, or 0 if it is judged only at the end."""


class PhaseBegan(Event):
    rule = "platoon.sequence"
    weight = Weight.DETAIL

    phase: Phase


class InitiativeWon(Event):
    rule = "platoon.initiative"
    link = Link.PACE

    turn: int
    side: str
    tries: list[tuple[int, int]]
    """The Allies' die and then the Axis's."""


class OrderOfPlay(Event):
    rule = "platoon.initiative"

    moves_first: str
    fires_first: str
    chosen_by: str = ""
    """The panel tells this side of it as the result of its order."""


class Marched(Event):
    rule = "platoon.movement"

    side: str
    platoon: TypedName
    verb: str
    """The verb of the units' task, or `reach` if they have arrived, `stay` if they were there already, or `hold`."""
    goal: str
    stands: tuple[str, ...] = ()
    """The labels of those who did it, unless the whole platoon did."""


class Dismounted(Event):
    rule = "platoon.vehicles"

    vehicle: Tag
    platoon: TypedName


class Boarded(Event):
    rule = "platoon.vehicles"

    vehicle: Tag
    platoon: TypedName


class Mustered(Event):
    rule = "platoon.own-force"
    weight = Weight.NEWS

    side: str
    force: ForceName
    quality: Quality
    squads_gained: int


class FireOrdered(Event):
    """Units were told to hold their fire, or to fire at will again."""

    rule = "platoon.buildings"

    side: str
    units: list[Tag]
    holds: bool


class FoundNoRoom(Setback):
    rule = "platoon.buildings"

    place: TypedName
    """The building or vehicle."""


class MissionLost(Setback):
    """A battery that was told to shell a square has nobody left who can call the mission."""

    rule = "platoon.artillery"

    aim: Point


class BailedOut(Event):
    rule = "platoon.vehicles"
    link = Link.EFFECT

    unit: Tag
    saves: Checks


class Charged(Event):
    rule = "platoon.charge"

    unit: Tag
    target: Tag
    nerve: Checks
    reaction: Checks | None
    result: Literal["balked", "withdrew", "stopped", "locked"]


class HeldFire(Event):
    rule = "platoon.artillery"

    side: str
    battery: Battery


class MissionFell(Event):
    rule = "platoon.artillery"

    side: str
    battery: Battery
    aim: Point
    fell: Point
    inches: float
    scatter: Scatter
    caught: list[Tag]
    is_harmless: bool = False
    """It caught someone, and did him no harm."""


class Shelled(Event):
    rule = "platoon.barrage"
    weight = Weight.DETAIL

    unit: Tag
    harm: Harm
    saves: Checks | None


class GotNoShot(Setback):
    """A platoon that held in order to fire has nothing to fire at, or cannot fire."""

    rule = "platoon.stationary-fire"

    is_able: bool


class Fired(Attack):
    rule = "platoon.small-arms"

    phase: Phase
    unit: Tag
    target: Tag
    roll: BurstRoll
    saves: Checks | None
    """None for a vehicle."""

    @property
    def parties(self) -> Parties:
        return Parties(self.unit.name, self.target.name, self.unit.side)


class GunFired(Attack):
    rule = "platoon.armour"

    phase: Phase
    unit: Tag
    target: Tag
    roll: RoundRoll

    @property
    def parties(self) -> Parties:
        return Parties(self.unit.name, self.target.name, self.unit.side)


class Suffered(Event):
    rule = "platoon.morale"
    link = Link.EFFECT

    unit: Tag
    lost: int
    left: int
    morale: Checks | None
    """None for a stand that was pinned already."""


class KnockedOut(Event):
    rule = "platoon.sequence"
    weight = Weight.NEWS
    link = Link.EFFECT

    unit: Tag
    is_vehicle: bool


class Rallied(Event):
    rule = "platoon.morale"

    unit: Tag
    check: Checks


class Fought(Event):
    rule = "platoon.melee"

    units: tuple[Tag, Tag]
    efforts: tuple[MeleeRoll, MeleeRoll]
    lost: int
    left: int
    """The loser's figures."""


class Withdrew(Event):
    rule = "platoon.scenarios"
    weight = Weight.NEWS

    side: str
    lost: int
    strength: int


class LastTurn(Event):
    rule = "platoon.scenarios"
    weight = Weight.NEWS

    objective: str
    outnumber_by: int


class HeldObjective(Event):
    rule = "platoon.bridge"
    weight = Weight.NEWS

    objective: str
    turns: int
    needed: int


class Demolished(Event):
    rule = "platoon.bridge"
    weight = Weight.NEWS


class Commanded(Deed):
    rule = "platoon.scenarios"

    map_name: str = field(name="scenario")
    side: str
    opponent: TypedName
    result: Literal["won", "drew", "lost"]
    turn: int
    stands_lost: int
    stands_destroyed: int
    title: str = ""
    """If it is empty, the title is that of our map."""
