"""The contenders' characters, as a season reads and changes them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from rules.core.careers import Career, Sheet
from rules.core.dice import Dice
from rules.core.events import Deed
from rules.season.state import Contender


@dataclass(eq=False)
class Life:
    """One character. Change his `sheet`, and add to his `deeds` what his history should say of it."""

    sheet: Any
    deeds: list[Deed] = field(default_factory=list)


class Club:
    """Every character that each contender has had in his career, the oldest first."""

    def __init__(self, careers: Mapping[str, Career[Any]], taken: Iterable[str] = ()) -> None:
        """`taken` are the names of the campaign's other characters."""
        self.careers = careers
        self.lives: dict[int, list[Life]] = {}
        self.stand_ins: dict[int, Life] = {}
        """For a contender whose characters have been erased, one that is never stored."""
        self._taken = set(taken)

    def active(self, contender: int) -> Life | None:
        return next((life for life in self.lives.get(contender, ()) if not life.sheet.fate), None)

    def life(self, contender: int) -> Life:
        """Return the contender's active character, or else his last."""
        return self.active(contender) or self.stand_ins.get(contender) or self.lives[contender][-1]

    def sheet(self, contender: int) -> Any:
        return self.life(contender).sheet

    def add(self, contender: int, sheet: Sheet) -> Life:
        life = Life(sheet)
        self.lives.setdefault(contender, []).append(life)
        return life

    def free_name(self, wanted: Iterable[str]) -> str:
        """Return the first of these names that no character has, or else the first with a number after it."""
        taken = self._taken | {life.sheet.name for lives in self.lives.values() for life in lives}
        names = list(wanted)
        numbered = (f"{names[0]} {number}" for number in count(2))
        return next((name for name in names if name not in taken), "") or next(n for n in numbered if n not in taken)

    def muster(self, contender: Contender, dice: Dice) -> Life:
        """Return the contender's active character. One is made for him if he has none."""
        if life := self.active(contender.id):
            return life
        career = self.careers[contender.career]
        stock = career.stock_names()
        first = dice.pick(range(len(stock)), rule="name")
        return self.add(contender.id, career.create(self.free_name(stock[first:] + stock[:first]), dice))
