"""Guns. Their rules are printed in Gangsters, and the riot borrows them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.core.rulebook import Values
from rules.core.values import RuleValues, UpToSix


class Gun(StrEnum):
    PISTOL = "pistol"
    BA_PISTOL = "BA pistol"
    SHOTGUN = "shotgun"
    BOLT_ACTION = "bolt-action rifle"
    SEMI_AUTOMATIC = "semi-automatic rifle"
    TOMMY_GUN = "Tommy gun"
    BAR = "BAR"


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
_OUTGUNNED = Values("gangsters.outgunned", _Outgunned)


def rank(name: str, weapon: Weapon) -> int:
    return _OUTGUNNED().bar if name == Gun.BAR else weapon.targets
