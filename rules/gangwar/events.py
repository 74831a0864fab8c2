"""What happens in a gang war."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.core.events import Attack, Event, Link, Parties, Weight
from rules.core.geometry import Point
from rules.core.setbacks import Setback
from rules.core.terrain import KINDS
from rules.core.typed import ONLY_IDS, Mark, TypedName
from rules.gangwar.gang import Half
from rules.gangwar.initiative import Slot
from rules.gangwar.state import Intent, Who
from rules.gangwar.values import Harm, Panic


class Gathered(Event):
    rule = "gangwar.handicap"
    weight = Weight.DETAIL

    gang: Who
    rating: int
    handicap: int


class SidesDrawn(Event):
    rule = "gangwar.alliance"
    weight = Weight.NEWS

    defenders: list[Who]
    defence: int
    attack: int


class DefenceChosen(Event):
    rule = "gangwar.giant-killer"
    weight = Weight.NEWS

    gun: Who
    defender: Who | None


class Placed(Event):
    rule = "gangwar.setup"
    weight = Weight.DETAIL

    gang: Who
    what: Annotated[str, Mark("name", when=lambda placed: placed.what not in KINDS)]
    """A kind of terrain, or the name of a figure."""
    at: Point


class PlacedByHand(Placed):
    weight = Weight.ROUTINE


class JoinedHunt(Event):
    rule = "gangwar.giant-killer"

    gang: Who


class KeptBack(Event):
    rule = "gangwar.alliance"

    who: Who


class HalvesSwapped(Event):
    rule = "gangwar.initiative"

    quick: Who
    slow: Who


class Brought(Event):
    rule = "gangwar.park"

    who: Who
    weapon: str


class SpotTaken(Event):
    rule = "gangwar.setup"

    gang: Who
    spot: str


class KeptHome(Event):
    rule = "gangwar.park"

    who: Who


class LeftBehind(Event):
    rule = "gangwar.park"
    weight = Weight.DETAIL

    who: Who
    gear: str


class OrderRolled(Event):
    rule = "gangwar.initiative"
    weight = Weight.DETAIL

    order: Annotated[list[Slot], ONLY_IDS]
    names: dict[str, TypedName]


class Manoeuvred(Event):
    """A half, or a fighter with an order of his own, attacked nobody."""

    rule = "gangwar.turn"

    gang: Who
    half: Half
    near: str
    holds: bool = False


class TookPosture(Event):
    """Fighters have gone on overwatch, or into hiding."""

    rule = "gangwar.tactics"

    fighters: list[Who]
    posture: Literal["watching", "hidden"]


class StoodGuard(Event):
    """Fighters who were sent to turf are on it already."""

    rule = "gangwar.turf"

    fighters: list[Who]
    turf: str


class TurfTaken(Event):
    rule = "gangwar.turf"
    weight = Weight.NEWS

    gang: Who
    turf: str
    taken_from: Who | None


class Squeezed(Event):
    """A gang has fallen so far behind in turf that it will soon have to test its nerve."""

    rule = "gangwar.turf"
    weight = Weight.NEWS

    gang: Who
    behind: int
    from_round: int


class Instructed(Event):
    """One fighter has an order of his own, which waits until his half acts."""

    rule = "gangwar.turn"

    who: Who
    intent: Intent
    target: Who | None


class Travelled(Event):
    """Fighters who were sent to a place, or told to fall back, have moved."""

    rule = "gangwar.turn"

    fighters: list[Who]
    place: str
    """It is empty for those who fall back."""
    left: float
    """The inches that the last of them has still to go."""


class LostTarget(Setback):
    """Nobody who was told to shoot or charge a target could do so."""

    rule = "gangwar.turn"

    target: Who
    why: Literal["fallen", "in melee", "blocked", "stopped"]


class Cornered(Setback):
    """A fighter who was told to fall back has no room behind him."""

    rule = "gangwar.turn"


class SatOut(Event):
    """A half gets no order, because those of it who could have followed one are pinned."""

    rule = "gangwar.turn"

    fighters: list[Who]


class Damage(Struct, omit_defaults=True):
    """The dice that were rolled for an attack's hits, and the harm that came of them."""

    need: int = 0
    faces: list[int] = []
    save: int = 0
    save_faces: list[int] = []
    wounds: int = 0
    injury_faces: list[int] = []
    harm: Harm | None = None


class Shot(Attack):
    rule = "gangwar.turn"

    shooter: Who
    target: Who
    gun: str
    need: int
    modifiers: dict[str, int]
    faces: list[tuple[int, ...]]
    damage: Damage
    pinned: bool = False
    ammo_face: int = 0
    ran_dry: bool = False
    from_overwatch: bool = False

    @property
    def parties(self) -> Parties:
        return Parties(self.shooter.name, self.target.name, self.shooter.side)


class TellingShot(Shot):
    """A shot that put its target down or out."""

    weight = Weight.NEWS


class Melee(Event):
    rule = "gangwar.melee"
    weight = Weight.NEWS

    attacker: Who
    defender: Who
    charged: bool
    faces: tuple[tuple[int, ...], tuple[int, ...]]
    scores: tuple[int, int]
    loser: Who | None
    hits: int
    damage: Damage


class FinishedOff(Event):
    rule = "gangwar.melee"
    weight = Weight.NEWS

    attacker: Who
    victim: Who


class Recovery(Event):
    rule = "gangwar.turn"

    who: Who
    face: int
    modifier: int
    harm: Harm


class StillDown(Recovery):
    weight = Weight.DETAIL


class NerveHeld(Event):
    rule = "gangwar.bottle"

    gang: Who
    faces: tuple[int, ...]
    leadership: int
    turf: int = 0
    """What turf added to that Leadership."""


class Bottled(Event):
    rule = "gangwar.bottle"
    weight = Weight.NEWS

    gang: Who
    why: Literal["failed", "chose", "wiped out"]
    faces: tuple[int, ...] = ()
    leadership: int = 0
    turf: int = 0


class BodyHandled(Event):
    rule = "gangwar.on-the-lam"
    weight = Weight.NEWS

    who: Who
    how: Literal["lifted", "dropped", "carried off"]


class Panicked(Event):
    rule = "gangwar.civilians"
    weight = Weight.DETAIL

    who: Who
    panic: Panic


class CiviliansFled(Event):
    rule = "gangwar.civilians"
    link = Link.EFFECT

    number: int
    left: int
