"""What happens in a raid."""

from rules.core.events import Event, Weight
from rules.core.typed import TypedName


class Surrounded(Event):
    rule = "gangsters.safe-house"

    gangster: TypedName
    men: int
    sedans: int


class OpeningShots(Event):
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
