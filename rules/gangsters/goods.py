"""What the underworld sells, and its numbers. All are ours."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.core.events import Event
from rules.core.rulebook import Values
from rules.core.typed import TypedName
from rules.core.values import RuleValues, UpToSix
from rules.reaction.values import Rep


class Good(StrEnum):
    LAWYER = "lawyer"
    BRIBE = "bribe"
    TIP = "tip"
    INSIDE_MAN = "inside man"
    FAST_CAR = "fast car"
    TRUCK = "truck"
    DOCTOR = "doctor"
    BAIL = "bail"


FOR_ONE_JOB = (Good.INSIDE_MAN, Good.FAST_CAR, Good.TRUCK)


class DoctorCalled(Event):
    rule = "season.underworld"

    name: TypedName


class _Underworld(RuleValues, frozen=True):
    always_open: bool
    lawyer: UpToSix
    jobs: Annotated[int, Meta(ge=1, le=100)]
    best_rep: Rep
    prices: dict[Good, Annotated[int, Meta(ge=0, le=10**6)]]


UNDERWORLD = Values("season.underworld", _Underworld)
