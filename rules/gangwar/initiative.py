"""Who acts when, for the bot's board and for a real table alike."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.typed import TypedName
from rules.gangwar.gang import Half

_RULE = "gangwar.initiative"


class Slot(Struct, frozen=True, omit_defaults=True):
    """One half's place in a round."""

    gang: TypedName
    half: Half
    roll: int
    roll_off: tuple[int, ...] = ()


def roll_order(gangs: Sequence[str], dice: Dice, *, split: bool = True) -> list[Slot]:
    """Roll two dice for each gang. Then settle ties from the highest down, with a die for each tied gang."""
    halves: tuple[Half, ...] = ("quick", "slow") if split else ("whole",)
    rolled: dict[str, list[int]] = {}
    dice.explain("Each gang rolls in turn, in the order given.", needs=len(halves) * len(gangs))
    for gang in gangs:
        with dice.rolled_by(gang):
            rolled[gang] = sorted(dice.roll(len(halves), rule=_RULE), reverse=True)
    return [
        Slot(gang, half, roll, roll_off)
        for face in range(6, 0, -1)
        for gang, roll_off in _rolled_off([gang for gang in gangs if face in rolled[gang]], (), dice)
        for half, roll in zip(halves, rolled[gang], strict=True)
        if roll == face
    ]


def _rolled_off(tied: list[str], so_far: tuple[int, ...], dice: Dice) -> list[tuple[str, tuple[int, ...]]]:
    if len(tied) < 2:
        return [(gang, so_far) for gang in tied]
    faces = {}
    dice.explain(f"Gangs that tie roll off, with one die each: {', '.join(tied)}.", "a tie", needs=len(tied))
    for gang in tied:
        with dice.rolled_by(gang):
            faces[gang] = dice.d6(rule=_RULE)
    return [
        placed
        for face in range(6, 0, -1)
        for placed in _rolled_off([gang for gang in tied if faces[gang] == face], (*so_far, face), dice)
    ]
