"""Dice are passed in: scripted by a test, typed by a player, or drawn from a secret that can be checked later."""

import hashlib
import hmac
import re
import struct
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from rules.core.errors import Unreadable

T = TypeVar("T")

_TERM = r"(?:\d{1,6}|(?:\d{0,2}|½|1/2)[dD][1-9]\d{0,2})"
_PRODUCT = rf"{_TERM}(?: *[x×*] *{_TERM})?"
Amount = Annotated[str, Meta(pattern=rf"^{_PRODUCT}(?: *[-+−] *{_PRODUCT}){{0,3}}$")]
"""A number as the rulebook gives it: `4`, `1 + ½d6`, `2d6 × 100`."""
MOST_SIDES = 2**32
"""The most sides that a verifiable die can have, since its face is read from 32 bits."""


class Roll(Struct, frozen=True, omit_defaults=True):
    """A handful of dice as they fell, and the rule that asked for them."""

    rule: str
    faces: tuple[int, ...]
    sides: int = 6
    by: str = ""
    hidden: bool = False


def passed(faces: Iterable[int], against: int) -> int:
    """Count the dice at or under a number."""
    return sum(face <= against for face in faces)


def halved(face: int) -> int:
    """Read a d6 as ½d6."""
    return (face + 1) // 2


@lru_cache(maxsize=256)
def _products(amount: Amount) -> list[tuple[int, list[str]]]:
    """Split a sum into its parts, each with its sign and the terms that are multiplied."""
    parts = re.findall(r"([-+−]?)([^-+−]+)", amount.replace(" ", "").lower())
    return [(1 if sign in ("", "+") else -1, re.split("[x×*]", product)) for sign, product in parts]


def dice_in(amount: Amount) -> int:
    """Count the dice that an `Amount` takes."""
    terms = [term.partition("d") for _, product in _products(amount) for term in product if "d" in term]
    return sum(
        int(count) if count.isdecimal() else 2 if (count, sides) == ("", "66") else 1 for count, _, sides in terms
    )


class Dice(ABC):
    """A source of rolls, which keeps a record of them. Set `by` to the side that is rolling."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self.by = ""
        self._hidden = False

    @abstractmethod
    def _faces(self, count: int, sides: int, rule: str) -> tuple[int, ...]: ...

    def roll(self, count: int, *, rule: str, sides: int = 6) -> tuple[int, ...]:
        if count <= 0:
            return ()
        faces = self._faces(count, sides, rule)
        self.rolls.append(Roll(rule, faces, sides, self.by, self._hidden))
        return faces

    def explain(self, why: str, so_far: str = "", *, needs: int = 0) -> None:
        """Say why the next roll is made, and the result so far, for a player whose typed dice run out there.

        `needs` is the number of d6 in a run of rolls that he should be asked for all at once.
        """
        return

    def d6(self, *, rule: str) -> int:
        return self.roll(1, rule=rule)[0]

    def total(self, count: int, *, rule: str) -> int:
        return sum(self.roll(count, rule=rule))

    def passes(self, count: int, *, against: int, rule: str) -> int:
        return passed(self.roll(count, rule=rule), against)

    def amount(self, amount: Amount, *, rule: str) -> int:
        """Roll an `Amount`, left to right."""
        total = 0
        for value, terms in _products(amount):
            for term in terms:
                value *= self._term(term, rule)
            total += value
        return total

    def _term(self, term: str, rule: str) -> int:
        count, is_dice, sides = term.partition("d")
        if not is_dice:
            return int(term)
        if count in ("½", "1/2"):
            return halved(self.roll(1, rule=rule, sides=int(sides))[0])
        if not count and sides == "66":
            tens, units = self.roll(2, rule=rule)
            return 10 * tens + units
        return sum(self.roll(int(count or 1), rule=rule, sides=int(sides)))

    def bearing(self, *, rule: str) -> float:
        """Roll a direction, on a d12 that is read as a clock's face with 12 to the north."""
        return self.roll(1, rule=rule, sides=12)[0] % 12 * 30.0

    def pick(self, choices: Sequence[T], *, rule: str) -> T:
        """Choose evenly, on a die with a side for each choice. A single choice needs no die."""
        if len(choices) == 1:
            return choices[0]
        return choices[self.roll(1, rule=rule, sides=len(choices))[0] - 1]

    @contextmanager
    def secretly(self) -> Iterator[None]:
        """Keep the rolls made inside from the players until the game is over."""
        was, self._hidden = self._hidden, True
        try:
            yield
        finally:
            self._hidden = was

    @contextmanager
    def rolled_by(self, side: str) -> Iterator[None]:
        """Credit the rolls made inside to a side."""
        was, self.by = self.by, side
        try:
            yield
        finally:
            self.by = was


class TypedDice(Dice):
    """Faces that are given in advance, in the order that the rule uses them."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.left = deque(faces)
        self._given = len(self.left)

    def _faces(self, count: int, sides: int, rule: str) -> tuple[int, ...]:
        if count > len(self.left):
            raise Unreadable(
                f"Too few dice: you gave {self._given}, and {rule} needs at least {count - len(self.left)} more "
                f"(its next roll is {count}d{sides})."
            )
        faces = tuple(self.left.popleft() for _ in range(count))
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise Unreadable(
                f"A d{sides} cannot show {wrong[0]}. Give each die's face, from 1 to {sides}, with spaces between."
            )
        return faces

    def finish(self) -> None:
        """Refuse faces that the rule never asked for."""
        if self.left:
            raise Unreadable(
                f"Too many dice: you gave {self._given}, and this roll needs {self._given - len(self.left)}."
            )


def scripted(*faces: int) -> TypedDice:
    """Make dice that show these faces, in order."""
    return TypedDice(faces)


def typed(text: str) -> TypedDice:
    """Read the faces that a player rolled at a real table, such as `3 5` or `3,5`."""
    words = [word for word in re.split(r"(?:[\s,;+/|&()\[\]，]|and)+", text.lower().rstrip(". ")) if word]  # noqa: RUF001
    if wrong := [word for word in words if not (word.isdecimal() and len(word) <= 4)]:
        raise Unreadable(f"“{wrong[0][:20]}” is not a die's face. Give the numbers that you rolled, such as 3 5.")
    return TypedDice(map(int, words))


class VerifiableDice(Dice):
    """Each face is HMAC-SHA256 of a counter under a secret, so the secret lets anyone roll the game again."""

    def __init__(self, secret: bytes, counter: int = 0) -> None:
        super().__init__()
        self._keyed = hmac.new(secret, digestmod="sha256")
        self.counter = counter

    def _faces(self, count: int, sides: int, rule: str) -> tuple[int, ...]:
        return tuple([self._face(sides) for _ in range(count)])

    def _face(self, sides: int) -> int:
        # Words past the last whole multiple of `sides` would favour the low faces.
        fair = 2**32 - 2**32 % sides
        while True:
            mac = self._keyed.copy()
            mac.update(self.counter.to_bytes(8, "big"))
            self.counter += 1
            for word in struct.unpack(">8I", mac.digest()):
                if word < fair:
                    return int(word % sides) + 1


def seeded(*seed: object) -> VerifiableDice:
    """Make repeatable dice, for simulations."""
    return VerifiableDice(secret_from(*seed))


def secret_from(*seed: object) -> bytes:
    return hashlib.sha256("/".join(map(str, seed)).encode()).digest()


def commitment(secret: bytes) -> str:
    """Return the hash that is shown at the start of a game, to pin its secret down without giving it away."""
    return hashlib.sha256(secret).hexdigest()
