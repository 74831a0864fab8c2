"""Characters that last from game to game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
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


class Fault(NamedTuple):
    """Something on a sheet that the rules forbid."""

    key: str
    """The same for the same fault before a correction and after it."""
    message: str
    size: int = 1
    """How far the sheet is from keeping the rule. A correction may leave this as it was, or lower it."""


def more_than(number: int, most: int, things: str, limit: str) -> Iterator[Fault]:
    """Yield a fault if a number is over its limit, worded like "That makes 5 wins, and the games played are 0"."""
    if number > most:
        yield Fault(things, f"That makes {number:,} {things}, and {limit} {most:,}.", number - most)


class Career(ABC, Generic[C]):
    """A kind of character: a gangster, a gunfighter, a whole gang. A player has one at a time in a campaign."""

    kind: ClassVar[str]
    """The career's id, which is also its command and its name in a sentence: `gangster`."""
    noun: ClassVar[str] = ""
    """Its name in a sentence, where that differs: `G-Man`."""
    is_for_players: ClassVar[bool] = True
    """False for a kind that only a GM makes."""
    score_name: ClassVar[str]
    """What the leaderboard ranks by: `notoriety`."""
    sheet_type: type[C]
    money_field: ClassVar[str] = ""
    """The field of the sheet that takes the money of a scenario's reward, if it has one."""
    money_wording: ClassVar[str] = "${:,}"
    points_field: ClassVar[str] = ""
    """The field that takes the points of a reward. The score must rise with it, point for point."""
    fates: ClassVar[tuple[str, ...]] = ()
    """The ways in which the career can end. With none listed, a GM may write any."""
    words: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a field of the sheet or of a member, the other words that the sheet shows it under."""
    worked_out: ClassVar[Mapping[str, Any]] = {}
    """The sheet's properties that a GM can set, each with its type."""

    @abstractmethod
    def stock_names(self) -> list[str]:
        """List names for a character whose player gave none."""

    @abstractmethod
    def create(self, name: str, dice: Dice) -> C:
        """Make a ready-made character."""

    @abstractmethod
    def score(self, sheet: C) -> float: ...

    def obstacle(self, sheet: C, game: str) -> str | None:
        """Say why this character cannot start that game yet, and what to do first."""
        return None

    def take_step(self, sheet: C, dice: Dice) -> Deed | None:
        """Take the step that is due between games for a player who is absent, if the dice alone decide it."""
        return None

    def follow_step(self, sheet: C, other: Sheet, step: Deed) -> Deed | None:
        """Score one who was in another character's last game for the step that `take_step` took for that other."""
        return None

    def faults(self, sheet: C) -> Iterable[Fault]:
        """List what the rules forbid on this sheet, beyond what its types do."""
        return ()

    def read_item(self, field: str, typed: str) -> list[Any] | None:
        """Read one phrase that a GM typed for a list, in the sheet's own words. None leaves it to the field's type."""
        return None

    def newcomer(self, sheet: C, name: str, dice: Dice) -> Struct | None:
        """Make a new member for a GM to add to the crew."""
        return None

    def follow_correction(self, before: C, sheet: C) -> str:
        """Change whatever must change with a GM's correction, and return anything that he should be told of it."""
        return ""

    def overrule(self, sheet: C, verdict: Verdict) -> None:
        """Write a GM's verdict in place of the court's."""
        raise Illegal(f"A {self.noun or self.kind} never stands trial, so {sheet.name} has no verdict to correct.")

    def follow_verdict(self, sheet: C, accused: Sheet, overruled: Sheet) -> None:
        """Rescore one who was in the accused's last game. The two sheets are from before a GM's verdict and after."""
        return
