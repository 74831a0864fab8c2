"""What a hit, a blow or a hoof does to whoever takes it."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from functools import lru_cache

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.rulebook import Rulebook, Values, current_rulebook
from rules.core.tables import Table
from rules.core.values import Face, RuleValues


class Location(StrEnum):
    RIGHT_ARM = "right arm"
    LEFT_ARM = "left arm"
    LEGS = "legs"
    BELLY = "belly"
    CHEST = "chest"
    HEAD = "head"


ARMS = (Location.RIGHT_ARM, Location.LEFT_ARM)


class Severity(IntEnum):
    GRAZE = 1
    FLESH = 2
    SERIOUS = 3


SEVERITY_NAMES = {Severity.SERIOUS: "serious wound", Severity.FLESH: "light wound", Severity.GRAZE: "graze"}


class Wound(Struct, frozen=True, array_like=True):
    severity: Severity
    location: Location | None = None

    @property
    def name(self) -> str:
        return SEVERITY_NAMES[self.severity] + (f" ({self.location})" if self.location else "")


class Effect(StrEnum):
    NOTHING = "nothing"
    DOWN = "knocked down"
    OUT = "knocked out"
    GRAZE = "graze"
    GRAZE_DOWN = "graze, knocked down"
    GRAZE_OUT = "graze, knocked out"
    FLESH = "flesh wound"
    FLESH_DOWN = "flesh wound, knocked down"
    FLESH_OUT = "flesh wound, knocked out"
    SERIOUS = "serious wound"
    SERIOUS_DOWN = "serious wound, knocked down"
    SERIOUS_OUT = "serious wound, knocked out"
    DEAD = "dead"

    @property
    def severity(self) -> Severity | None:
        return Severity.__members__.get(self.name.split("_")[0])

    @property
    def knocks_out(self) -> bool:
        return self.name.endswith("OUT")

    @property
    def fells(self) -> bool:
        return self.name.endswith(("DOWN", "OUT", "DEAD"))


class Hit(Struct, frozen=True):
    effect: Effect
    faces: tuple[int, ...]
    location: Location | None = None


class _Wounds(RuleValues, frozen=True):
    wakes_on: Face


WOUNDS = Values("western.wounds", _Wounds)
_LOCATION = Table("western.wounds", Location)
BLOW = Table("western.wounds.blow", Effect)
TRAMPLE = Table("western.wounds.trample", Effect)
_ARM = Table("western.wounds.arm", Effect)
_EFFECTS = dict.fromkeys(ARMS, _ARM) | {
    location: Table(f"western.wounds.{location}", Effect) for location in Location if location not in ARMS
}


def roll_hit(dice: Dice, *, at: Location | None = None, location: int = 0, effect: int = 0) -> Hit:
    """Roll for location, unless `at` gives it, and then for effect, each with its modifier."""
    dice.explain(
        "A hit rolls one die for its effect." if at else "A hit rolls one die for where, and one for how badly."
    )
    faces = dice.roll(1 if at else 2, rule="western.wounds")
    at = at or _LOCATION[faces[0] + location]
    return Hit(_EFFECTS[at][faces[-1] + effect], faces, at)


def roll_knock(dice: Dice, table: Table[Effect]) -> Hit:
    """Roll the effect of a blow or a trampling, which has no location."""
    dice.explain("Each blow or trampling rolls one die for its effect.")
    face = dice.d6(rule="western.wounds")
    return Hit(table[face], (face,))


def felling_chance(location: int = 0) -> float:
    """Return the chance that one hit knocks its target down, or worse."""
    return _felling_chance(current_rulebook(), location)


@lru_cache(maxsize=64)
def _felling_chance(rulebook: Rulebook, location: int) -> float:
    return sum(_EFFECTS[_LOCATION[at + location]][face].fells for at in range(1, 7) for face in range(1, 7)) / 36


def count_wounds(wounds: Sequence[Wound], severity: Severity, *locations: Location) -> int:
    """Count the wounds of one severity, in any of these places or else anywhere."""
    if not wounds:
        return 0
    return sum(wound.severity is severity and (not locations or wound.location in locations) for wound in wounds)


def eased(wound: Wound, steps: int = 1) -> list[Wound]:
    """Return a list of the wound made some steps better, which is empty if it has healed away."""
    return [Wound(Severity(wound.severity - steps), wound.location)] if wound.severity > steps else []
