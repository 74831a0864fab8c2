"""A gunfight with no map. The players measure, and the board's rules are given what they found."""

import re
from collections.abc import Sequence

from rules.core.board import Board
from rules.core.errors import Illegal, Unreadable
from rules.core.geometry import Point
from rules.western import pools
from rules.western.arms import WEAPON_NAMES
from rules.western.deck import Card
from rules.western.figures import Figure
from rules.western.state import Body, West

LONGEST_RANGE = 200
HERE = Point(0.0, 0.0)
_YES, _NO = ("y", "yes", "true", "1", "c", "cover"), ("n", "no", "false", "0", "-", "open")


class TableWest(West, kw_only=True):
    covered: list[Point] = []
    """The places of the targets who are in cover from the shot in hand."""
    other_cards: list[Card] = []
    """The cards of herds and coaches, which the players move."""

    @property
    def board(self) -> Board:
        """A bare table of its own, since the shapes of our maps belong to the worker that plays on them."""
        return Board(LONGEST_RANGE, ())

    def cover(self, at: Point, against: Point) -> bool:
        return at in self.covered

    def in_sight(self, viewer: Point, bodies: list[Body]) -> list[Body]:
        """Find nobody, since only the players can see who is in the way of a stray shot."""
        return []

    def cards_due(self) -> list[Card]:
        return [*super().cards_due(), *self.other_cards]

    def line_up(
        self, shooter: Figure, targets: Sequence[Figure], ranges: Sequence[float], covers: Sequence[bool]
    ) -> None:
        """Put each target at his range from the shooter. Raises `Illegal` if the gun does not reach one."""
        shooter.at, weapon = HERE, shooter.guns[0].kind
        for place, (target, inches) in enumerate(zip(targets, ranges, strict=True)):
            if pools.base_dice(weapon, inches) is None:
                raise Illegal(f'{inches:g}" is out of range for the {WEAPON_NAMES.get(weapon, weapon)}.')
            # Cover goes by place, so no two targets may share one.
            target.at = Point(float(inches), place * 1e-9)
        self.covered = [target.at for target, is_covered in zip(targets, covers, strict=True) if is_covered]


def _for_each(words: list[str], figures: int, what: str) -> list[str]:
    if len(words) not in (1, figures):
        each = f"one for each of the {figures} figures, or one for all" if figures > 1 else "just one"
        raise Unreadable(f"{what}: give {each}. That is {len(words)}.")
    return words * (figures // len(words))


def ranges_in(typed: str, figures: int) -> list[float]:
    """Read a distance for each figure, or one for them all: `8`, `7.5" 9"`, `4, 6`."""
    text = re.sub(r"inch(?:es)?|in\b|and|[\"”″';/]", " ", typed.lower()).replace("½", ".5")
    words = (text.replace(",", ".") if figures == 1 else text.replace(",", " ")).split()
    if not all(re.fullmatch(r"\d{1,3}\.?|\d{0,3}\.\d{1,3}", word) and float(word) <= LONGEST_RANGE for word in words):
        raise Unreadable(f"“{typed[:30]}” is not a distance. Give inches from 0 to {LONGEST_RANGE}, such as 7.5.")
    return [float(word) for word in _for_each(words, figures, "The distance")]


def covers_in(typed: str, figures: int) -> list[bool]:
    """Read yes or no for each figure, or once for them all. An empty box is no."""
    words = re.findall(r"[^\s,;/.]+", typed.lower()) or ["no"]
    if not all(word in (*_YES, *_NO) for word in words):
        raise Unreadable(f"“{typed[:30]}” does not say who is in cover. Give yes or no.")
    return [word in _YES for word in _for_each(words, figures, "Cover")]
