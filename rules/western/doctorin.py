"""The doctor's and the dentist's tables, and what their results do to a patient's wounds."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from rules.core.dice import Dice
from rules.core.events import Event, Weight
from rules.core.rulebook import Rulebook, current_rulebook
from rules.core.tables import Table
from rules.core.typed import TypedName
from rules.western.wounds import Severity, Wound, eased

Healer = Literal["doctor", "dentist"]
Prospect = Literal["better", "no change", "worse", "out for the game", "death"]
_PART = r"(?:reduce [1-9]|worsen [1-9]|delay [1-9]|unconscious)"
_Result = Annotated[str, Meta(pattern=rf"(?i)^(?:die|confusion|{_PART}(?:, {_PART}){{0,3}})$")]
_TABLES: dict[Healer, Table[str]] = {
    "doctor": Table("western.doctor", _Result),
    "dentist": Table("western.dentist", _Result),
}
_DICE = {"doctor": 1, "dentist": 2}
_MOST_TEETH = 32
"""This ends the rolling if a house rule makes every row Confusion."""


class Treatment(NamedTuple):
    """A row of either table, read from its words."""

    words: str

    def steps(self, of: Literal["reduce", "worsen", "delay"]) -> int:
        return sum(map(int, re.findall(rf"{of} (\d)", self.words.lower())))

    def says(self, word: Literal["die", "confusion", "unconscious"]) -> bool:
        return word in self.words.lower()

    def prospect(self, *, in_game: bool) -> Prospect:
        """Sum up the result. Being unconscious outweighs any change to his wounds, but only during a game."""
        if self.says("die"):
            return "death"
        if in_game and self.says("unconscious"):
            return "out for the game"
        change = self.steps("reduce") - self.steps("worsen")
        return "better" if change > 0 else "worse" if change < 0 else "no change"

    def applied(self, wounds: Sequence[Wound]) -> list[Wound]:
        left = list(wounds)
        for _ in range(self.steps("reduce")):
            if left:
                worst = max(range(len(left)), key=lambda index: left[index].severity)
                left[worst : worst + 1] = eased(left[worst])
        return left + [Wound(Severity.FLESH)] * self.steps("worsen")


class Treated(Event):
    rule = "western.treatment"
    weight = Weight.NEWS

    name: TypedName
    healer: Healer
    rolls: tuple[tuple[int, ...], ...]
    result: str
    teeth: int
    before: tuple[Wound, ...]
    after: tuple[Wound, ...]

    @property
    def treatment(self) -> Treatment:
        return Treatment(self.result)


def treat(name: str, healer: Healer, wounds: Sequence[Wound], dice: Dice) -> Treated:
    rolls: list[tuple[int, ...]] = []
    teeth = 0
    while True:
        rolls.append(dice.roll(_DICE[healer], rule=f"western.{healer}"))
        result = Treatment(_TABLES[healer][sum(rolls[-1])])
        teeth += result.says("confusion")
        if not result.says("confusion") or teeth == _MOST_TEETH:
            return Treated(name, healer, tuple(rolls), result.words, teeth, (*wounds,), (*result.applied(wounds),))
        dice.explain("After Confusion, the treatment is rolled again.", result.words)


def chances(healer: Healer) -> dict[str, Fraction]:
    """Return the chance of each final result of a treatment, after any rolling again."""
    rows = [_TABLES[healer][sum(faces)] for faces in product(range(1, 7), repeat=_DICE[healer])]
    final = [row for row in rows if not Treatment(row).says("confusion")] or rows
    return {row: Fraction(ways, len(final)) for row, ways in Counter(final).items()}


def prospects(healer: Healer, *, in_game: bool = True) -> dict[Prospect, float]:
    """Return the chance of each way that a patient can end up. They add up to 1."""
    return _prospects(current_rulebook(), healer, in_game)


@lru_cache(maxsize=32)
def _prospects(rulebook: Rulebook, healer: Healer, in_game: bool) -> dict[Prospect, float]:
    ends = [(Treatment(row).prospect(in_game=in_game), chance) for row, chance in chances(healer).items()]
    totals = {prospect: sum(chance for end, chance in ends if end == prospect) for prospect in get_args(Prospect)}
    return {prospect: float(total) for prospect, total in totals.items() if total}
