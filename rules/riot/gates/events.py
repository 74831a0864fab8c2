"""What happens at the gates."""

from enum import StrEnum

from msgspec import Struct

from rules.core.events import Event, Link, Weight
from rules.core.typed import TypedName
from rules.riot.values import Mood


class _GateNews(Event):
    weight = Weight.NEWS


class Gathering(Struct, frozen=True):
    letter: str
    size: int
    gate: str


class WaveCame(_GateNews):
    rule = "riot.waves"

    number: int
    waves: int
    mood: Mood
    crowds: list[Gathering]
    avenging: bool
    """Whether it is angrier because the police have killed."""


class Probed(_GateNews):
    rule = "riot.probing"

    crowd: str
    left: str
    gate: str


class Reeled(Event):
    """A crowd has lost its move to gas."""

    rule = "riot.crowd-control"

    crowd: str


class Pushed(_GateNews):
    rule = "riot.push"

    crowds: list[str]
    gate: str
    officers: list[TypedName]
    faces: tuple[tuple[int, ...], tuple[int, ...]]
    successes: tuple[int, int]
    """The crowds' and then the line's, as are `faces`."""
    through: int


class PouredThrough(_GateNews):
    rule = "riot.push"

    crowds: list[str]
    gate: str
    through: int


class Hailed(Event):
    rule = "riot.crowd-control"

    officer: TypedName
    crowd: str
    faces: tuple[int, ...]
    heeded: int


class Snatched(Event):
    rule = "riot.crowd-control"

    officer: TypedName
    ringleader: TypedName
    faces: tuple[tuple[int, ...], tuple[int, ...]]
    successes: tuple[int, int]


class Cause(StrEnum):
    GAS = "gas"
    BLOWS = "blows"
    KILLING = "killing"
    LEADERLESS = "leaderless"
    TOO_FEW = "too few"


class WentHome(_GateNews):
    rule = "riot.crowd-control"
    link = Link.EFFECT

    crowd: str
    count: int
    left: int
    cause: Cause


class NightEnded(_GateNews):
    rule = "riot.waves"

    is_dawn: bool
