"""The people on the table."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from rules.core.geometry import Point, angle_between
from rules.core.typed import TypedName
from rules.western.arms import Gun
from rules.western.wounds import ARMS, Location, Severity, Wound, count_wounds

TOWN = "town"
"""The side of the townsfolk, whom nobody plays."""
Fate = Literal["", "fleeing", "fled", "surrendered", "unconscious", "dead", "removed"]


class Class(IntEnum):
    CITIZEN = 0
    GUNMAN = 1
    SHOOTIST = 2
    LEGEND = 3


class Plan(Struct, omit_defaults=True):
    """An order that carries on from card to card."""

    errand: Literal["place", "advance", "head off", "doctor", "carry", "wagon"]
    at: Point | None = None
    other: int = 0
    """The enemy who is advanced on, the friend who is carried, or the wagon that is ridden."""
    threats: int = 0
    """How many enemies were close when it was given. One more calls it off."""


class Figure(Struct, kw_only=True, omit_defaults=True):
    id: int
    name: TypedName
    label: str
    side: str
    rank: Class
    at: Point
    facing: float = 0.0
    leader: bool = False
    guns: list[Gun] = []
    """The first is the one in his hand, unless he is `empty_handed`."""
    empty_handed: bool = False
    sticks: int = 0
    wounds: list[Wound] = []
    fate: Fate = ""
    mounted: bool = False
    prone: bool = False
    down: bool = False
    """Whether he is prone because he was knocked down."""
    out: bool = False
    shaken: bool = False
    """He must recover before he does anything else."""
    ducked: bool = False
    cowed: bool = False
    """A Gatling has frightened him into spending his next action on cover."""
    delay: int = 0
    aim: int | None = None
    plan: Plan | None = None
    felled: int = 0
    """Enemies whom he has put out of the fight."""
    is_felled: bool = False
    doctored: bool = False
    teeth_pulled: int = 0
    has_box: bool = False

    @property
    def title(self) -> str:
        """His name, with the label on his token."""
        return self.name if self.side == TOWN else f"{self.name} ({self.label})"

    @property
    def on_table(self) -> bool:
        return self.fate not in ("fled", "removed")

    @property
    def is_standing(self) -> bool:
        """Whether he is still in the fight, though he may be lying down."""
        return not self.fate and not self.out

    @property
    def can_be_hurt(self) -> bool:
        """Whether he can be hit. A patient who is left unconscious cannot, since the rule says that he lives."""
        return self.fate in ("", "fleeing", "surrendered")

    @property
    def gun(self) -> Gun | None:
        return self.guns[0] if self.guns and not self.empty_handed else None

    @property
    def can_walk(self) -> bool:
        return not count_wounds(self.wounds, Severity.SERIOUS, Location.LEGS, Location.BELLY)

    @property
    def good_arms(self) -> int:
        return sum(not count_wounds(self.wounds, Severity.SERIOUS, arm) for arm in ARMS)

    @property
    def is_wounded(self) -> bool:
        return any(wound.severity > Severity.GRAZE for wound in self.wounds)

    @property
    def is_agile(self) -> bool:
        return self.rank is Class.LEGEND

    def can_use(self, gun: Gun) -> bool:
        if gun.kind.sort == "gatling" and self.mounted:
            return False
        return self.good_arms >= (2 if gun.kind.sort == "long gun" else 1)

    def faces(self, at: Point) -> bool:
        return abs(angle_between(self.facing, self.at.bearing(at))) <= 90.5

    def face(self, at: Point) -> None:
        if at != self.at:
            self.facing = round(self.at.bearing(at), 1)
