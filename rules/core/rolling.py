"""Rolls an expression, and keeps every die for the working."""

from typing import NamedTuple

from rules.core.dice import Dice, halved
from rules.core.errors import Unreadable
from rules.core.notation import MOST_DICE, OPERATORS, Expression, Node, Operation, Pool, pools

_ASKED_BY = "this roll"


class Throw(NamedTuple):
    """One pool as it fell."""

    pool: Pool
    faces: tuple[int, ...]
    kept: list[int]
    """The values that count, lowest first if some were dropped."""
    rerolled: tuple[int, ...] = ()
    """The new face of each die that was rolled again, in order."""

    @property
    def total(self) -> int:
        return sum(map(self.pool.score, self.kept))


class Rolled(NamedTuple):
    expression: Expression
    throws: list[Throw]
    total: int


def roll(expression: Expression, dice: Dice) -> Rolled:
    """Roll from left to right."""
    throws: list[Throw] = []
    spare = MOST_DICE - sum(pool.dice for pool in pools(expression.root))

    def total(node: Node) -> int:
        nonlocal spare
        if isinstance(node, int):
            return node
        if isinstance(node, Operation):
            return OPERATORS[node.sign](total(node.left), total(node.right))
        faces = _faces(node, dice, spare)
        spare -= len(faces) - node.dice
        rerolled = dice.roll(sum(face in node.rerolls for face in faces), sides=node.sides, rule=_ASKED_BY)
        again = iter(rerolled)
        standing = tuple(next(again) if face in node.rerolls else face for face in faces)
        throws.append(Throw(node, faces, _kept(node, standing), rerolled))
        return throws[-1].total

    return Rolled(expression, throws, total(expression.root))


def _faces(pool: Pool, dice: Dice, spare: int) -> tuple[int, ...]:
    faces = last = dice.roll(pool.dice, sides=pool.sides, rule=_ASKED_BY)
    while more := sum(map(pool.explodes, last)):
        if len(faces) + more > pool.dice + spare:
            raise Unreadable(f"The dice exploded past the limit of {MOST_DICE:,}. Roll fewer.")
        last = dice.roll(more, sides=pool.sides, rule=_ASKED_BY)
        faces += last
    return faces


def _kept(pool: Pool, faces: tuple[int, ...]) -> list[int]:
    if pool.reading == "d66":
        values = [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]
    else:
        values = [halved(face) for face in faces] if pool.reading == "half" else list(faces)
    if pool.keep is None:
        return values
    return sorted(sorted(values, reverse=not pool.keeps_lowest)[: pool.keep])
