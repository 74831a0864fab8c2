"""The trial: each crime is a count with its own roll, and the sentences add up."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from rules.core.dice import Amount, Dice, passed
from rules.core.events import Deed
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.typed import TypedName
from rules.core.values import RuleValues, UpToSix
from rules.gangsters.job import Crimes
from rules.gangsters.law import pass_chances


class Crime(StrEnum):
    ASSAULT = "assault"
    ROBBERY = "robbery"
    MURDER = "murder"


class Ruling(StrEnum):
    ACQUITTED = "acquitted"
    IMPRISONED = "imprisoned"
    EXECUTED = "executed"


class _TrialValues(RuleValues, frozen=True):
    months: Amount
    assault: UpToSix
    robbery: UpToSix
    murder: UpToSix
    repeat_offender: UpToSix


class _Sentence(RuleValues, frozen=True):
    result: Literal["Walks free", "Prison", "Executed"]
    years: Amount = "0"


_TRIAL = Values("gangsters.trial", _TrialValues)
_SENTENCES = {crime: Table(f"gangsters.trial.{crime}", _Sentence) for crime in Crime}
_RULINGS = {"Walks free": Ruling.ACQUITTED, "Prison": Ruling.IMPRISONED, "Executed": Ruling.EXECUTED}


class Verdict(Struct, frozen=True):
    """The verdict on one count. For an execution, `years` is how long it may be in coming."""

    crime: Crime
    faces: tuple[int, ...]
    against: int
    ruling: Ruling
    years: int


class TrialEnded(Deed):
    rule = "gangsters.trial"

    ruling: Ruling
    years: int
    guilty: int
    counts: int


class Trial(Struct):
    accused: TypedName
    charges: Crimes
    repeat_offender: bool
    months: int
    verdicts: list[Verdict] = []
    lawyer: int = 0
    """What his lawyer adds to the value of each count."""

    @property
    def counts(self) -> list[Crime]:
        charges = self.charges
        return (
            [Crime.ASSAULT] * charges.assaults + [Crime.ROBBERY] * charges.robberies + [Crime.MURDER] * charges.murders
        )

    @property
    def unheard(self) -> list[Crime]:
        return self.counts[len(self.verdicts) :]

    def against(self, crime: Crime) -> int:
        value: int = getattr(_TRIAL(), crime)
        return self.lawyer + (max(0, value - _TRIAL().repeat_offender) if self.repeat_offender else value)

    def chance(self, crime: Crime, ruling: Ruling) -> float:
        chances = enumerate(pass_chances(self.against(crime)))
        return sum(chance for passes, chance in chances if _RULINGS[_SENTENCES[crime][passes].result] is ruling)

    def hear(self, dice: Dice, counts: int | None = None) -> TrialEnded | None:
        """Hear so many more counts, or all that are left. Return None while there are more to come."""
        for crime in self.unheard[:counts]:
            against, count = self.against(crime), f"count {len(self.verdicts) + 1}, {crime}"
            heard = f"guilty on {self.tally().guilty} of {len(self.verdicts)} counts" if self.verdicts else ""
            dice.explain(f"He passes 2d6 against {against} on {count}.", heard)
            faces = dice.roll(2, rule=_TRIAL.id)
            sentence = _SENTENCES[crime][passed(faces, against)]
            dice.explain(
                f"The sentence is {sentence.result.lower()}, with {sentence.years} years.", f"guilty on {count}"
            )
            years = dice.amount(sentence.years, rule=_TRIAL.id)
            self.verdicts.append(Verdict(crime, faces, against, _RULINGS[sentence.result], years))
        return None if self.unheard else self.tally()

    def tally(self) -> TrialEnded:
        """Work out the sentence on the counts heard so far."""
        years = {ruling: [one.years for one in self.verdicts if one.ruling is ruling] for ruling in Ruling}
        heard = len(self.verdicts)
        guilty = heard - len(years[Ruling.ACQUITTED])
        if years[Ruling.EXECUTED]:
            return TrialEnded(Ruling.EXECUTED, min(years[Ruling.EXECUTED]), guilty, heard)
        ruling = Ruling.IMPRISONED if guilty else Ruling.ACQUITTED
        return TrialEnded(ruling, sum(years[Ruling.IMPRISONED]), guilty, heard)


def open_trial(accused: str, charges: Crimes, repeat_offender: bool, dice: Dice) -> Trial:
    dice.explain(f"The trial comes {_TRIAL().months} months after capture.")
    return Trial(accused, charges, repeat_offender, dice.amount(_TRIAL().months, rule=_TRIAL.id))
