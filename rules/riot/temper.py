"""The mob's roll to move and its Rep test, with their exact odds. A real table's aids use them too."""

from collections.abc import Callable
from math import comb

from msgspec import Struct

from rules.core.dice import Dice, passed
from rules.core.tables import Table
from rules.riot.values import DEADLY_TURN, GASSED_TURN, MOB_REP, MOODS, MOVES, ORDINARY_TURN, Mood, Move, Swing

MOST_AGITATORS = 20


def mood_of(rep: int) -> Mood:
    return next((mood for mood in reversed(Mood) if rep >= MOODS().of(mood).rep), Mood.DEFIANT)


def highest_rep() -> int:
    return MOODS().out_of_control.rep


class MoveRoll(Struct, frozen=True):
    """An active mob's roll."""

    rep: int
    mood: Mood
    faces: tuple[int, ...]
    move: Move


def _move(rep: int, passes: int) -> Move:
    return Move.read(MOVES[mood_of(rep)][passes])


def roll_move(rep: int, dice: Dice) -> MoveRoll:
    dice.explain(f"The active mob passes 2d6 against Mob Rep {rep}.")
    faces = dice.roll(2, rule="riot.mob-move")
    return MoveRoll(rep, mood_of(rep), faces, _move(rep, passed(faces, rep)))


class Pressure(Struct, frozen=True, omit_defaults=True):
    """All that bears on the test at a turn's end."""

    rep: int
    agitators: int = 0
    caused: int = 0
    suffered: int = 0
    gassed: bool = False
    first_death: bool = False

    @property
    def dice_lost(self) -> int:
        return self.suffered if MOB_REP().each_casualty else min(1, self.suffered)

    @property
    def pool(self) -> int:
        return max(0, MOB_REP().dice + self.agitators + self.caused - self.dice_lost)

    @property
    def table(self) -> Table[Swing]:
        return DEADLY_TURN if self.first_death else GASSED_TURN if self.gassed else ORDINARY_TURN

    def rep_after(self, passes: int) -> int:
        """Return the mob's Rep after passing so many dice. A broken mob has Rep 0."""
        swing = self.table[passes]
        change = {Swing.SWELLS: 1, Swing.RISES: 1, Swing.HOLDS: 0, Swing.FALLS: -1, Swing.BREAKS: -self.rep}[swing]
        return min(highest_rep(), self.rep + change)

    def chance(self, of_rep: Callable[[int], bool]) -> float:
        return _chance(self.pool, self.rep, lambda passes: of_rep(self.rep_after(passes)))


class RepRoll(Struct, frozen=True):
    """The dice and the result of one Rep test."""

    pressure: Pressure
    faces: tuple[int, ...]
    dice_lost: int
    rep: int
    mood: Mood
    new_agitator: bool


def roll_rep(pressure: Pressure, dice: Dice) -> RepRoll:
    changes = {
        "agitators": pressure.agitators,
        "those it felled": pressure.caused,
        "its own fallen": -pressure.dice_lost,
    }
    told = "".join(f", {number:+} for {what}" for what, number in changes.items() if number)
    dice.explain(f"The Mob Rep test passes {MOB_REP().dice} dice against Rep {pressure.rep}{told}.")
    faces = dice.roll(pressure.pool, rule="riot.mob-rep")
    passes = passed(faces, pressure.rep)
    rep, swells = pressure.rep_after(passes), pressure.table[passes] is Swing.SWELLS
    return RepRoll(pressure, faces, pressure.dice_lost, rep, mood_of(rep), swells and rep == pressure.rep)


def chance_of_breaking_when_active(rep: int) -> float:
    """Work out the chance that a mob's roll to move breaks it."""
    return _chance(2, rep, lambda passes: _move(rep, passes).breaks)


def _chance(pool: int, rep: int, counts: Callable[[int], bool]) -> float:
    each = rep / 6
    return sum(comb(pool, n) * each**n * (1 - each) ** (pool - n) for n in range(pool + 1) if counts(n))
