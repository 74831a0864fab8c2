"""Guns. Their rules are printed in Gangsters, and the riot borrows them."""

from typing import Annotated, Any

from msgspec import Meta

from rules.core.gear import GearName, NewGear
from rules.core.rulebook import Values
from rules.core.values import RuleValues, UpToSix


class Gun(GearName):
    PISTOL = "pistol"
    BA_PISTOL = "BA pistol"
    SHOTGUN = "shotgun"
    BOLT_ACTION = "bolt-action rifle"
    SEMI_AUTOMATIC = "semi-automatic rifle"
    TOMMY_GUN = "Tommy gun"
    BAR = "BAR"

    @classmethod
    def added(cls) -> list["Gun"]:
        return [cls(name) for name in NEW_WEAPONS()]


class Weapon(RuleValues, frozen=True):
    range: Annotated[float, Meta(ge=1, le=72)]
    targets: Annotated[int, Meta(ge=1, le=6)]
    impact: UpToSix
    dice: Annotated[int, Meta(ge=0, le=12)] = 0
    """How many are rolled, where that is more than are kept."""
    pairs: bool = False
    """Whether it can be fired along with another."""
    thrown: bool = False
    """A missile never runs out, and is not gunfire."""

    @property
    def rolled(self) -> int:
        return max(self.dice, self.targets)


class _Outgunned(RuleValues, frozen=True):
    bar: Annotated[int, Meta(ge=0, le=9)]


WEAPONS = Values("gangsters.weapons", dict[Gun, Weapon])
NEW_WEAPONS = NewGear(
    "gangsters.weapons",
    Weapon,
    "weapon",
    example={"elephant gun": {"like": "bolt-action rifle", "range": 24, "impact": 5}},
    taken=("missile", "club", "unarmed", "none"),
)
_OUTGUNNED = Values("gangsters.outgunned", _Outgunned)


def weapon_named(name: str) -> Weapon:
    """Return a gun's numbers. One that house rules no longer have fires as a pistol."""
    ours: dict[Any, Weapon] = WEAPONS()
    return ours.get(name) or NEW_WEAPONS().get(name) or ours[Gun.PISTOL]


def is_withdrawn(name: str) -> bool:
    """Say whether this is a gun that house rules once added, and no longer have."""
    return bool(name) and name not in WEAPONS() and name not in NEW_WEAPONS()


def rank(name: str, weapon: Weapon) -> int:
    return _OUTGUNNED().bar if name == Gun.BAR else weapon.targets
