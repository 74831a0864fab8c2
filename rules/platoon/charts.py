"""Dice tables read as a wargamer reads a chart: for the number that is needed."""

import re
from itertools import pairwise
from weakref import WeakKeyDictionary

from rules.core.errors import Unreadable
from rules.core.rulebook import Rulebook, current_rulebook
from rules.core.tables import Table

_INCHES = re.compile(r"\d+(?:\.\d+)?")


class Threshold(Table[str]):
    """A table of two results, with the successes at the top."""

    def __init__(self, id: str, failure: str, success: str) -> None:
        super().__init__(id, str)
        self._words = (failure, success)

    def needed(self) -> int:
        """Return the lowest roll that succeeds, or one more than the dice can show if none does."""
        rows = self.read(current_rulebook())
        return next((roll for roll, row in rows.items() if row == self._words[1]), max(rows) + 1)

    def _convert(self, rulebook: Rulebook) -> dict[int, str]:
        rows = {roll: row.strip().capitalize() for roll, row in super()._convert(rulebook).items()}
        failure, success = self._words
        if wrong := [row for row in rows.values() if row not in self._words]:
            raise Unreadable(f"{self.id}: “{wrong[0][:30]}” is not a result here. Write {failure} or {success}.")
        if (success, failure) in pairwise(rows.values()):
            raise Unreadable(f"{self.id}: every “{success}” must come on a higher roll than every “{failure}”.")
        return rows


class Reach(Table[str]):
    """A table of how far each roll hits, read as range bands."""

    def __init__(self, id: str) -> None:
        super().__init__(id, str)
        self._bands: WeakKeyDictionary[Rulebook, list[tuple[float, int]]] = WeakKeyDictionary()

    def bands(self) -> list[tuple[float, int]]:
        """List each range in inches with the roll that it needs, nearest first."""
        self.read(rulebook := current_rulebook())
        return self._bands[rulebook]

    def needed(self, inches: float) -> int | None:
        """Return the roll that hits at this range, or None if it is out of range."""
        for reach, roll in self.bands():
            if inches <= reach:
                return roll
        return None

    def longest(self) -> float:
        return self.bands()[-1][0]

    def _convert(self, rulebook: Rulebook) -> dict[int, str]:
        rows, bands = super()._convert(rulebook), list[tuple[float, int]]()
        for roll, row in rows.items():
            found = _INCHES.search(row)
            if not found and not row.strip().lower().startswith("miss"):
                raise Unreadable(f'{self.id}: “{row[:30]}” is not a result here. Write Misses, or Hits up to 6".')
            reach, so_far = float(found[0]) if found else 0, bands[-1][0] if bands else 0
            if reach < so_far:
                raise Unreadable(f"{self.id}: a roll of {roll} must reach at least as far as a lower roll.")
            if reach > so_far:
                bands.append((reach, roll))
        if not bands:
            raise Unreadable(f"{self.id}: at least one row must hit.")
        self._bands[rulebook] = bands
        return rows
