"""What happens to vehicles."""

from rules.core.events import Attack, Event, Link, Weight
from rules.core.typed import TypedName
from rules.gangsters.vehicles.values import Damage, Grip, Nerve


class Boarded(Event):
    rule = "gangsters.vehicles"

    vehicle: str
    inside: list[TypedName]
    outside: list[TypedName]
    """Those who took the running boards."""


class Started(Event):
    rule = "gangsters.driving"

    driver: TypedName


class Drove(Event):
    rule = "gangsters.driving"

    driver: TypedName
    inches: float
    """Negative in reverse."""
    faces: tuple[int, ...] = ()
    """The dice that were rolled to floor it."""
    rep: int = 0


class Swerved(Event):
    rule = "gangsters.driver-fire"
    link = Link.EFFECT

    driver: TypedName
    rep: int
    faces: tuple[int, ...]
    result: Nerve


class Wrestled(Event):
    rule = "gangsters.lose-control"
    link = Link.EFFECT

    driver: TypedName
    rep: int
    faces: tuple[int, ...]
    result: Grip


class SpunRound(Event):
    rule = "gangsters.bootlegger"
    link = Link.EFFECT

    driver: TypedName


class Wrecked(Event):
    rule = "gangsters.lose-control"
    weight = Weight.NEWS
    link = Link.EFFECT

    vehicle: str


class Rammed(Event):
    rule = "gangsters.ram"
    weight = Weight.NEWS

    vehicles: tuple[str, str]
    faces: tuple[tuple[int, ...], tuple[int, ...]]
    successes: tuple[int, int]


class RanAt(Event):
    rule = "gangsters.run-down"

    driver: TypedName
    victim: TypedName
    totals: tuple[int, int]


class Riddled(Attack):
    """One weapon fired at a vehicle."""

    rule = "gangsters.shoot-vehicle"

    shooter: TypedName
    rep: int
    vehicle: str
    faces: tuple[int, ...]
    needed: int
    results: list[Damage]


class Coasted(Event):
    rule = "gangsters.driver-down"

    vehicle: str
