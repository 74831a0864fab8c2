"""Characters that last from game to game."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.typed import OwnName

Verdict = Literal["acquitted", "imprisoned", "executed"]


class Unready(Illegal):
    """The asker's character of that `kind` has something else to do first."""

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message)
        self.kind = kind


class Sheet(Struct, kw_only=True):
    """All that is kept of a character, saved as JSON. A new field needs a default."""

    name: OwnName
    fate: str = ""
    """Empty while the career goes on; then how it ended: `killed`, `imprisoned`, `retired`."""


C = TypeVar("C", bound=Sheet)


class Career(ABC, Generic[C]):
    """A kind of character: a gangster, a gunfighter, a whole gang. A player has one at a time in a campaign."""

    kind: ClassVar[str]
    """Also its command, and its name in a sentence: `gangster`."""
    noun: ClassVar[str] = ""
    """Its name in a sentence, where that differs: `G-Man`."""
    score_name: ClassVar[str]
    """What the leaderboard ranks by: `notoriety`."""
    sheet_type: type[C]

    @abstractmethod
    def stock_names(self) -> list[str]:
        """Names for a character whose player gave none."""

    @abstractmethod
    def create(self, name: str, dice: Dice) -> C:
        """A ready-made character."""

    @abstractmethod
    def score(self, sheet: C) -> float: ...

    def obstacle(self, sheet: C, game: str) -> str | None:
        """Why this character cannot start that game yet, and what to do first."""
        return None

    def overrule(self, sheet: C, verdict: Verdict) -> None:
        """Write a GM's verdict in place of the court's."""
        raise Illegal(f"A {self.noun or self.kind} never stands trial, so {sheet.name} has no verdict to correct.")

    def follow_verdict(self, sheet: C, accused: Sheet, overruled: Sheet) -> None:
        """Rescore one who was in the accused's last game. The two sheets are from before a GM's verdict and after."""
        return
