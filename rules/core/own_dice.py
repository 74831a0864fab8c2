"""A player's own dice at a real table, where he cannot know beforehand how many a rule will want."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rules.core.dice import Dice, Roll, TypedDice, typed
from rules.core.errors import Refusal, Unreadable

T = TypeVar("T")

_SPARE_DICE = 200


class DiceDue(Unreadable):
    """The typed dice ran out before the rule did. `why` and `so_far` are empty unless the rule gave them."""

    def __init__(self, rule: str, count: int, sides: int, rolls: Sequence[Roll], why: str, so_far: str) -> None:
        super().__init__(f"Too few dice: {count} more are due.")
        self.rule = rule
        self.count = count
        self.sides = sides
        self.rolls = rolls
        self.why = why
        self.so_far = so_far
        self.in_all: int | None = None
        """How many more the whole roll takes, if that did not depend on how they fall."""


class OwnDice(TypedDice):
    """Typed faces. When they run out, `rest` goes on rolling, or else `DiceDue` is raised.

    `picker` makes the even choices that no player would roll for, such as a name.
    """

    def __init__(self, faces: Iterable[int], *, rest: Dice | None = None, picker: Dice | None = None) -> None:
        self.given = tuple(faces)
        super().__init__(self.given)
        self.rolled_for_him = 0
        self._rest = rest
        self._picker = picker
        self._why = self._so_far = ""

    def explain(self, why: str, so_far: str = "", *, needs: int = 0) -> None:
        self._why, self._so_far = why, so_far
        if self._rest is None and needs > len(self.left):
            raise DiceDue("", needs - len(self.left), 6, self.rolls, why, so_far)

    def pick(self, choices: Sequence[T], *, rule: str) -> T:
        return self._picker.pick(choices, rule=rule) if self._picker else super().pick(choices, rule=rule)

    def _faces(self, count: int, sides: int, rule: str) -> tuple[int, ...]:
        own = super()._faces(min(count, len(self.left)), sides, rule)
        missing, why, so_far = count - len(own), self._why, self._so_far
        self._why = self._so_far = ""
        if not missing:
            return own
        if self._rest is None:
            raise DiceDue(rule, missing, sides, self.rolls, why, so_far)
        self.rolled_for_him += missing
        return own + self._rest.roll(missing, rule=rule, sides=sides)


def faces_in(text: str) -> list[int]:
    """Read typed faces. Raises `Unreadable` for anything else."""
    return list(typed(text).left)


def own_dice(text: str) -> OwnDice:
    return OwnDice(faces_in(text))


class _AllAlike(Dice):
    """Shows one face every time, for a limited number of dice."""

    def __init__(self, face: int) -> None:
        super().__init__()
        self._face, self._left = face, _SPARE_DICE

    def _faces(self, count: int, sides: int, rule: str) -> tuple[int, ...]:
        self._left -= count
        if self._left < 0:
            raise Unreadable("These dice are rolled again for ever.")
        return (min(self._face, sides),) * count


def dice_to_finish(work: Callable[[Dice], object], faces: Sequence[int]) -> int | None:
    """Count the dice that a roll still takes, if it is the same for all 1s, all 2s and so on. `work` must be pure."""
    counts = set()
    for face in range(1, 7):
        dice = OwnDice(faces, rest=_AllAlike(face))
        try:
            work(dice)
        except Refusal:
            return None
        counts.add(dice.rolled_for_him)
    return counts.pop() if len(counts) == 1 else None
