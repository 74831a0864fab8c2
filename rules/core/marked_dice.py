"""The scatter and artillery dice, whose faces are not plain numbers, rolled on ordinary dice."""

from collections import Counter
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.core.dice import Dice

_ASKED_BY = "this roll"
_HITS_FROM = 5
_HOURS = 12
_ARTILLERY = ("2", "4", "6", "8", "10", "Misfire")


class MarkedDie(NamedTuple):
    text: Literal["scatter", "artillery"]
    note: str = ""

    def roll(self, dice: Dice) -> "Marked":
        face = dice.d6(rule=_ASKED_BY)
        if self.text == "artillery":
            return Marked(self, face, None, _ARTILLERY[face - 1])
        if face >= _HITS_FROM:
            return Marked(self, face, None, "Hit")
        (hour,) = dice.roll(1, sides=_HOURS, rule=_ASKED_BY)
        return Marked(self, face, hour, _direction(hour))

    def chances(self) -> dict[str, Fraction]:
        if self.text == "artillery":
            return {result: Fraction(faces, 6) for result, faces in Counter(_ARTILLERY).items()}
        scatters = Fraction(_HITS_FROM - 1, 6)
        return {"Hit": 1 - scatters} | {_direction(hour): scatters / _HOURS for hour in range(1, _HOURS + 1)}


class Marked(NamedTuple):
    """A marked die as it fell. `hour` is the d12 that gave a direction, if one was rolled."""

    expression: MarkedDie
    face: int
    hour: int | None
    total: str


def _direction(hour: int) -> str:
    return f"{hour} o'clock"
