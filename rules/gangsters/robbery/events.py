"""What happens in a robbery."""

from rules.core.events import Event, Link, Weight
from rules.core.typed import TypedName


class Cased(Event):
    rule = "gangsters.bank-people"

    bank: str
    tellers: int
    customers: int
    guards: int = 1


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


class Paid(Event):
    rule = "gangsters.loot"

    dollars: list[int]


class VaultOpened(Event):
    rule = "gangsters.vault"
    weight = Weight.NEWS


class Bagged(Event):
    rule = "gangsters.loot"

    names: list[TypedName]
    dollars: int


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
