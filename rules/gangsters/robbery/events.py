"""What happens in a robbery."""

from rules.core.events import Attack, Event, Link, Weight
from rules.core.typed import TypedName


class Cased(Event):
    rule = "gangsters.bank-people"

    bank: str
    tellers: int
    customers: int
    guards: int = 1


class Watched(Event):
    """Tells who stands between the gang and the vault, where there are no tellers."""

    rule = "gangsters.bank-people"

    bank: str
    guards: int
    keeper: str


class HeldUp(Event):
    rule = "gangsters.robbery-table"
    weight = Weight.NEWS

    name: TypedName
    faces: tuple[int, ...]
    successes: int
    result: str


class GuardDisarmed(Event):
    rule = "gangsters.robbery-table"
    link = Link.EFFECT


class GuardsFaced(Event):
    rule = "gangsters.extra-guards"
    link = Link.EFFECT

    disarmed: int
    drawing: int


class Counting(Event):
    """The staff set to work."""

    rule = "gangsters.robbery-table"
    link = Link.EFFECT

    tellers: list[int]
    vault: int
    noun: str = "vault"


class Paid(Event):
    rule = "gangsters.loot"

    dollars: list[int]


class VaultOpened(Event):
    rule = "gangsters.vault"
    weight = Weight.NEWS

    noun: str = "vault"


class Bagged(Event):
    rule = "gangsters.loot"

    names: list[TypedName]
    dollars: int
    noun: str = "vault"


class Dropped(Event):
    rule = "gangsters.loot"
    link = Link.EFFECT

    name: TypedName
    dollars: int


class Grabbed(Event):
    rule = "gangsters.loot"

    name: TypedName
    dollars: int


class Sirens(Event):
    rule = "gangsters.police"
    weight = Weight.NEWS

    total: int
    """The activation dice, or 0 if it was dynamite that brought them."""
    officers: list[tuple[TypedName, int]]
    end: str
    inches: int


class AgentsCame(Event):
    rule = "gangsters.stakeout"
    weight = Weight.NEWS

    agents: list[tuple[TypedName, int]]
    end: str
    inches: int


class Scattered(Event):
    rule = "gangsters.seagulls"
    link = Link.EFFECT

    ran: int
    ducked: int
    staff: int
    """How many of the staff have stopped work."""


class Cowered(Scattered):
    weight = Weight.DETAIL


class Split(Event):
    rule = "gangsters.share"
    weight = Weight.NEWS

    haul: int
    ways: int


class Parted(Event):
    rule = "gangsters.share"

    rolls: list[tuple[TypedName, int, int]]
    """Each recruit's name, die and Rep."""


class Freed(Event):
    rule = "gangsters.prisoner"
    weight = Weight.NEWS

    name: TypedName
    weapon: str


class Blasted(Event):
    rule = "gangsters.dynamite"
    weight = Weight.NEWS

    name: TypedName
    face: int
    opens: bool
    burnt: int


class DroveOn(Event):
    rule = "gangsters.armoured-truck"

    moves: int
    """How many more it needs."""


class TruckStopped(Event):
    rule = "gangsters.armoured-truck"
    weight = Weight.NEWS


class Crowded(Event):
    rule = "gangsters.force-over"

    driver: TypedName
    totals: tuple[int, int]


class ShotAtTyres(Attack):
    rule = "gangsters.tyres"

    shooter: TypedName
    rep: int
    faces: tuple[int, ...]
    needed: int
