"""The campaign's tables: the Long Arm of the Law, Most Wanted and a G-Man's score."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from rules.core.dice import Amount, Dice, passed
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import RuleValues, UpToSix


class Heat(StrEnum):
    TRACKED_DOWN = "Tracked down"
    CLOSING_IN = "Closing in"
    IN_THE_CLEAR = "In the clear"


class _LongArm(RuleValues, frozen=True):
    closing_in: UpToSix


class _Wanted(RuleValues, frozen=True):
    """Both numbers are added to the G-Man's Rep."""

    result: str
    notoriety: Amount
    rep: Annotated[int, Meta(ge=-3, le=2)]


class _Score(RuleValues, frozen=True):
    share: Annotated[float, Meta(ge=0, le=10)]


class Hunt(Struct, frozen=True):
    """One roll of the Long Arm of the Law."""

    notoriety: int
    faces: tuple[int, ...]
    heat: Heat
    bribed: tuple[int, ...] = ()
    """The roll that a bribe set aside, if one did."""

    @property
    def gain(self) -> int:
        return _LONG_ARM_VALUES().closing_in if self.heat is Heat.CLOSING_IN else 0


class Lead(Struct, frozen=True):
    """One roll of Most Wanted, and the quarry that it turned up."""

    against: int
    faces: tuple[int, ...]
    standing: str
    rep: int
    notoriety: int


_LONG_ARM = Table("gangsters.long-arm", Heat)
_LONG_ARM_VALUES = Values("gangsters.long-arm", _LongArm)
_MOST_WANTED = Table("gangsters.most-wanted", _Wanted)
_SCORE = Values("gangsters.gman-score", _Score)


def long_arm(notoriety: int, dice: Dice) -> Hunt:
    """Find out how close the G-Men have come since the last job."""
    faces = dice.roll(2, rule=_LONG_ARM.rule)
    return Hunt(notoriety, faces, _LONG_ARM[passed(faces, notoriety)])


def chance_of(heat: Heat, notoriety: int) -> float:
    return sum(chance for passes, chance in enumerate(pass_chances(notoriety)) if _LONG_ARM[passes] is heat)


def pass_chances(against: int) -> list[float]:
    """Return the chances of passing none, one and both of two dice."""
    one = min(max(against, 0), 6) / 6
    return [(1 - one) ** 2, 2 * one * (1 - one), one**2]


def most_wanted(rep: int, dice: Dice) -> Lead:
    faces = dice.roll(2, rule=_MOST_WANTED.rule)
    row = _MOST_WANTED[passed(faces, rep)]
    dice.explain(f"His notoriety is the G-Man’s Rep plus {row.notoriety}.", row.result.lower())
    return Lead(rep, faces, row.result, rep + row.rep, rep + dice.amount(row.notoriety, rule=_MOST_WANTED.rule))


def gman_score(notoriety: int) -> float:
    """Return what a G-Man scores for a gangster who is killed or convicted."""
    return notoriety * _SCORE().share
