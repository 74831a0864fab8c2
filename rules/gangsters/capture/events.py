"""What happens in a raid."""

from rules.core.events import Event, Link, Weight
from rules.core.typed import TypedName
from rules.gangsters.capture.state import GMEN
from rules.gangsters.job import GANG


class Surrounded(Event):
    rule = "gangsters.safe-house"

    gangster: TypedName
    men: int
    sedans: int


class _ForBothSides(Event, kw_only=True):
    sides: tuple[str, ...] = (GANG, GMEN)
    """A panel tells first what names its side, and this concerns both, whoever is hit."""


class OpeningShots(_ForBothSides):
    rule = "gangsters.raiding"
    weight = Weight.NEWS

    shots: int
    hit: list[TypedName]


class WindowsShot(OpeningShots):
    rule = "gangsters.raided"

    windows: list[str]


class Appeared(Event):
    rule = "gangsters.raided"
    weight = Weight.NEWS
    link = Link.EFFECT

    opening: str
    face: int
    agents: list[tuple[TypedName, int, str]]
    """Each one's name, Rep and weapon."""


class Stormed(Event):
    rule = "gangsters.raided"
    weight = Weight.NEWS

    turns: int


class Spotted(Event):
    rule = "gangsters.raiding"
    reveals = True

    names: list[TypedName]


class BrokeOut(Event):
    rule = "gangsters.raiding"

    names: list[TypedName]
    opening: str


class Manned(Event):
    rule = "gangsters.raiding"

    names: list[TypedName]


class DawnBroke(Event):
    rule = "gangsters.dawn"

    sight: int


class NoiseHeard(Event):
    rule = "gangsters.ways-out"
    weight = Weight.NEWS

    ways: list[str]


class Scouted(Event):
    rule = "gangsters.ways-out"
    weight = Weight.NEWS
    reveals = True

    name: TypedName
    way: str
    faces: tuple[int, ...]
    rep: int
    seen: int | None
    """How many G-Men are there, or None if he could not tell."""


class GapClosed(Event):
    rule = "gangsters.ways-out"
    weight = Weight.NEWS


class DrawnOff(Event):
    rule = "gangsters.ways-out"
    weight = Weight.NEWS

    way: str
