"""The values of reaction combat, as the rulebook in force gives them."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import Inches, RuleValues, UpToSix

Stride = Annotated[float, Meta(ge=4, le=48)]
Rep = Annotated[int, Meta(ge=1, le=7)]
_Share = Annotated[float, Meta(ge=0.25, le=1)]
_Score = Annotated[int, Meta(ge=2, le=12)]


class _Dice(RuleValues, frozen=True):
    success: Annotated[int, Meta(ge=1, le=5)]


class _Groups(RuleValues, frozen=True):
    within: Annotated[float, Meta(ge=1, le=12)]


class _Move(RuleValues, frozen=True):
    normal: Stride
    opening: Annotated[float, Meta(ge=0, le=3)]
    woods: Annotated[float, Meta(ge=1, le=4)]
    carrying: _Share
    standing: Annotated[float, Meta(ge=0, le=1)]


class _Sight(RuleValues, frozen=True):
    reach: Annotated[float, Meta(ge=0.5, le=2)]
    woods: Inches


class _Tests(RuleValues, frozen=True):
    friend_within: Inches


class _Statuses(RuleValues, frozen=True):
    duck: Annotated[float, Meta(ge=0, le=12)]


class _Shoot(RuleValues, frozen=True):
    easy: _Score
    awkward: _Score
    hard: _Score
    spread: Inches
    lucky_rep: UpToSix


class _Ammo(RuleValues, frozen=True):
    ones: Annotated[int, Meta(ge=1, le=13)]


class _Damage(RuleValues, frozen=True):
    dead: UpToSix


class _Melee(RuleValues, frozen=True):
    one_handed: UpToSix


class _Stars(RuleValues, frozen=True):
    cheat_from: Annotated[int, Meta(ge=2, le=8)]
    cheat_cost: UpToSix


DICE = Values("reaction.dice", _Dice)
GROUPS = Values("reaction.groups", _Groups)
MOVE = Values("reaction.move", _Move)
FAST_MOVE: Table[float] = Table("reaction.move", Stride)
SIGHT = Values("reaction.sight", _Sight)
TESTS = Values("reaction.tests", _Tests)
STATUSES = Values("reaction.statuses", _Statuses)
SHOOT = Values("reaction.shoot", _Shoot)
AMMO = Values("reaction.ammo", _Ammo)
DAMAGE = Values("reaction.damage", _Damage)
MELEE = Values("reaction.melee", _Melee)
STARS = Values("reaction.stars", _Stars)


def successes(faces: Iterable[int]) -> int:
    most = DICE().success
    return sum(face <= most for face in faces)
