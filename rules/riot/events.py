"""What happens in a riot, and on the watch."""

from enum import StrEnum

from rules.core import released
from rules.core.events import Attack, Event, Link, Weight
from rules.core.geometry import Point
from rules.core.typed import TypedName
from rules.riot.temper import MoveRoll, RepRoll
from rules.riot.values import Mood


class _News(Event):
    weight = Weight.NEWS


class Posted(Event):
    """Officers have been set up at a place, one by himself or several in a line."""

    rule = "riot.table"

    names: list[TypedName]
    at: Point


class Parked(Event):
    rule = "riot.table"

    cruiser: str
    place: str


class Swapped(Event):
    rule = "riot.gear"

    name: TypedName
    item: str
    takes: bool


class Deployed(Event):
    rule = "riot.table"

    names: list[TypedName]


class GasIssued(Event):
    rule = "riot.police"

    gunner: TypedName
    rounds: int


class ShotgunTaken(Event):
    rule = "riot.police"

    name: TypedName


class BackupDrawn(Event):
    rule = "riot.police"

    names: list[TypedName]


class MobArrived(_News):
    rule = "riot.table"

    size: int
    protesters: int
    entry: str
    """The way that it came, in words: `down the avenue`."""


class MoodSet(_News):
    rule = "riot.moods"

    mood: Mood
    agitators: int
    arms: dict[str, int]
    """How many have each kind of weapon."""
    sniper: bool


class RiotBegan(_News):
    rule = "riot.mob-rep"

    by: str


class MobStirred(_News):
    rule = "riot.mob-move"

    impulse: MoveRoll


class MobCharged(_News):
    rule = "riot.mob-move"

    count: int


class MobTested(_News):
    rule = "riot.mob-rep"

    reckoning: RepRoll


class AgitatorsLost(Event):
    rule = "riot.agitators"
    link = Link.EFFECT

    faces: tuple[int, ...]
    lost: int
    left: int


class MobBroke(_News):
    rule = "riot.victory"
    link = Link.EFFECT

    outnumbered: bool = False


class MobGotOut(_News):
    rule = "riot.victory"

    count: int
    where: str = released.RIOT_EXIT


class Sniped(Attack):
    rule = "riot.sniper"
    weight = Weight.NEWS

    target: TypedName
    face: int
    needed: int


class GasFired(_News):
    rule = "riot.tear-gas"

    gunner: TypedName
    at: Point
    members: int
    officers: list[TypedName]
    left: int


class Choked(Event):
    rule = "riot.tear-gas"
    link = Link.EFFECT

    names: list[TypedName]


class ZombiesDrawn(_News):
    rule = "riot.zombies"

    faces: tuple[int, ...]
    count: int


class DriverCame(_News):
    rule = "riot.driver"

    at: Point


class DriverFaced(_News):
    rule = "riot.driver"

    officer: TypedName
    faces: tuple[tuple[int, ...], tuple[int, ...]]
    successes: tuple[int, int]


class DroveOff(Event):
    rule = "riot.driver"

    name: TypedName


class LightsChanged(_News):
    rule = "riot.lights"

    sight: float | None


class BrokeOut(_News):
    rule = "riot.outbreak"


class NoOutbreak(Event):
    rule = "riot.outbreak"


class RunnersCame(_News):
    rule = "riot.runners"

    count: int
    building: str


class StreetPersonCame(_News):
    rule = "riot.street-person"

    place: str
    """The building that she came out of, if any."""
    street: str = released.RIOT_STREET


class Dashed(Event):
    rule = "riot.street-person"

    name: TypedName
    faces: tuple[int, ...]
    inches: float


class ZombiesCame(_News):
    rule = "riot.few-zombies"

    count: int
    building: str


class HordeCame(_News):
    rule = "riot.horde"

    count: int
    street: str = released.RIOT_STREET


class FireBrokeOut(_News):
    rule = "riot.watch"

    building: str
    firemen: int


class Reply(StrEnum):
    STOPS = "stops"
    ARGUES = "argues"
    CHARGES = "charges"


class Challenged(Event):
    rule = "riot.watch"

    officer: TypedName
    name: TypedName
    faces: tuple[tuple[int, ...], tuple[int, ...]]
    successes: tuple[int, int]
    reply: Reply


class Tackled(_News):
    rule = "riot.watch"

    officer: TypedName
    name: TypedName
    faces: tuple[tuple[int, ...], tuple[int, ...]]
    successes: tuple[int, int]


class OutOfEarshot(Event):
    rule = "riot.watch"

    officer: TypedName
    name: TypedName


class TurnedBack(Event):
    rule = "riot.watch"

    name: TypedName


class GotPast(_News):
    rule = "riot.watch"

    names: list[TypedName]


class ShiftEnded(_News):
    rule = "riot.watch"
