"""Tables that dice are rolled on."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

import msgspec

from rules.core.dice import Dice
from rules.core.errors import Unreadable
from rules.core.rulebook import Handle, Rulebook, current_rulebook, in_plain_words, printed_tables, rule_of

R = TypeVar("R")

_ROW = re.compile(r"(\d{1,3})(?: *(?:[-–—−]|to|\.\.) *(\d{1,3})| *(\+|or more))?")
_OPEN_END = 999
LARGEST_POOL = 30


class Span(NamedTuple):
    """The rolls that one row answers to."""

    low: int
    high: int

    def __str__(self) -> str:
        if self.high == _OPEN_END:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def span_of(key: str, table_id: str) -> Span:
    if not (match := _ROW.fullmatch(key.strip())):
        raise Unreadable(f"{table_id}: “{key[:20]}” is not a row. Write it like 2, 3-4 or 3+.")
    span = Span(int(match[1]), _OPEN_END if match[3] else int(match[2] or match[1]))
    if span.low > span.high:
        raise Unreadable(f"{table_id}: row {key} runs backwards.")
    return span


def possible_rolls(roll: str) -> list[int]:
    """List every result that a table's dice can give."""
    if roll == "successes":
        return list(range(LARGEST_POOL + 1))
    if roll == "d66":
        return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    if roll == "½d6":
        return [1, 2, 3]
    count, sides = map(int, roll.removeprefix("pass ").split("d"))
    return list(range(count + 1) if roll.startswith("pass ") else range(count, count * sides + 1))


def row_keys(table_id: str, keys: Iterable[str]) -> dict[int, str]:
    """Find the row for each possible roll, refusing a gap, an overlap or a row that cannot come up."""
    dice = printed_tables()[table_id].roll
    spans = {key: span_of(key, table_id) for key in keys}
    found = {}
    for roll in possible_rolls(dice):
        rows = [key for key, span in spans.items() if span.low <= roll <= span.high]
        if not rows:
            raise Unreadable(f"{table_id} has a gap: no row covers {roll}. Give the whole table.")
        if len(rows) > 1:
            raise Unreadable(f"{table_id} has an overlap: rows {rows[0]} and {rows[1]} both cover {roll}.")
        found[roll] = rows[0]
    if unused := [key for key in spans if key not in found.values()]:
        raise Unreadable(f"{table_id}: row {unused[0]} can never come up on {dice}.")
    return found


def rows_by_roll(table_id: str, rows: Mapping[str, R]) -> dict[int, R]:
    return {roll: rows[key] for roll, key in row_keys(table_id, rows).items()}


def nearest(roll: int, possible: Iterable[int]) -> int:
    return min(possible, key=lambda known: abs(known - roll))


class Table(Handle[dict[int, R]], Generic[R]):
    """`LONG_ARM = Table("gangsters.long-arm", Heat)`, then `LONG_ARM[passed]`.

    A row is a word (read as an enum), a number, or a struct whose `result` says it in plain words.
    If a game could never end without certain results, house rules must keep one of `decisive`.
    """

    def __init__(self, id: str, row: type[R], *, decisive: Sequence[R] = ()) -> None:
        super().__init__(id, row)
        self._decisive = decisive
        self.rule = rule_of(id)

    def __getitem__(self, roll: int) -> R:
        """Return the row for a roll. One that modifiers took past either end reads as that end."""
        rows = self.read(current_rulebook())
        return rows[roll] if roll in rows else rows[nearest(roll, rows)]

    def roll(self, dice: Dice, modifier: int = 0) -> R:
        """Roll the table's own dice. One that passes dice or counts successes is indexed instead."""
        return self[dice.amount(printed_tables()[self.id].roll, rule=self.rule) + modifier]

    def _convert(self, rulebook: Rulebook) -> dict[int, R]:
        rows = {}
        for key, row in rulebook.rows[self.id].items():
            try:
                rows[key] = msgspec.convert(row, self.schema)
            except msgspec.ValidationError as error:
                raise Unreadable(f"{self.id}, row {key}: {in_plain_words(error)}") from None
        if self._decisive and not any(row in self._decisive for row in rows.values()):
            results = " or ".join(f"“{row}”" for row in self._decisive)
            raise Unreadable(f"{self.id}: at least one row must be {results}, or no game could end.")
        return rows_by_roll(self.id, rows)
