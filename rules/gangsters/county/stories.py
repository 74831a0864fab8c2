"""What the county's newspaper can tell of."""

from rules.core.typed import TypedName
from rules.gangsters.job import Fate
from rules.gangsters.trial import Ruling
from rules.season.state import Story


class BankRobbed(Story):
    names: list[TypedName]
    town: str
    haul: int
    dead: int
    gman: TypedName = ""
    """The G-Man who was waiting, if one was."""


class RobberyFoiled(Story):
    name: TypedName
    town: str
    fate: Fate
    gman: TypedName = ""


class HouseRaided(Story):
    name: TypedName
    fate: Fate
    gman: TypedName = ""


class JailStormed(Story):
    rescuer: TypedName
    prisoner: TypedName
    is_sprung: bool


class Sentenced(Story):
    name: TypedName
    ruling: Ruling
    years: int


class TrackedDown(Story):
    name: TypedName
    gman: TypedName = ""
    """The G-Man whose case helped, if one did."""


class RecordHaul(Story):
    name: TypedName
    town: str
    haul: int
    old: int


class RobbedTwice(Story):
    first: TypedName
    second: TypedName
    town: str


class Betrayal(Story):
    """A gangster was asked in on a job, and went to that bank by himself."""

    traitor: TypedName
    victim: TypedName
    town: str


class EmptyStakeOut(Story):
    gman: TypedName
    town: str


class LayLow(Story):
    name: TypedName


class Executed(Story):
    name: TypedName
