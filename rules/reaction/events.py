"""What happens in reaction combat."""

from enum import StrEnum

from msgspec import Struct

from rules.core.events import Attack, Event, Link, Parties, Weight
from rules.core.typed import TypedName
from rules.reaction.figures import Status


class Test(StrEnum):
    __test__ = False

    IN_SIGHT = "in-sight"
    RECEIVED_FIRE = "received-fire"
    MAN_DOWN = "man-down"
    LEADER_LOST = "leader-lost"
    WANTING_TO_CHARGE = "wanting-to-charge"
    BEING_CHARGED = "being-charged"
    RALLY = "rally"


class Reaction(StrEnum):
    FIRE = "Fire"
    SNAP_FIRE = "Snap fire"
    HOLD_FIRE = "Hold fire"
    CARRY_ON = "Carry on"
    DUCK_BACK = "Duck back"
    HUNKER_DOWN = "Hunker down"
    RETIRE = "Retire"
    CHARGE = "Charge"
    HALT = "Halt"


class Activated(Event):
    rule = "reaction.activation"
    link = Link.PACE

    dice: dict[str, int]
    """Each side's die, the two main sides first."""
    order: tuple[str, ...]
    """The sides that act, first to last. It is empty on doubles."""

    @property
    def total(self) -> int:
        return sum(list(self.dice.values())[:2])


class Stalled(Event):
    rule = "reaction.activation"
    link = Link.EFFECT

    leader: TypedName
    others: int
    rep: int
    die: int


class Began(Event):
    """Some figures set about an order."""

    side: str
    names: list[TypedName]
    task: str
    """What they do, starting with its verb: `take cover`, `head for`."""
    target: TypedName = ""


class Hurried(Event):
    rule = "reaction.move"
    weight = Weight.DETAIL

    faces: tuple[int, ...]
    inches: list[tuple[TypedName, float]]


class Reading(Struct, frozen=True, omit_defaults=True):
    """One figure's result from its group's roll."""

    name: TypedName
    rep: int
    passed: int | None
    """It is None for a Star who followed his standing order."""
    reaction: Reaction
    why: str = ""
    """What stopped it from firing: `outgunned`, `unarmed`."""


class Tested(Event):
    __test__ = False
    rule = "reaction.tests"

    test: Test
    faces: tuple[int, ...]
    readings: list[Reading]

    @property
    def link(self) -> Link:
        return Link.ACT if self.test in (Test.IN_SIGHT, Test.WANTING_TO_CHARGE, Test.RALLY) else Link.EFFECT


class Unshaken(Tested):
    """A test whose result is plain from what follows it."""

    weight = Weight.DETAIL


class Fired(Attack):
    """The dice of one weapon that fell on one target."""

    rule = "reaction.shoot"

    shooter: TypedName
    side: str
    rep: int
    weapon: str
    target: TypedName
    faces: tuple[int, ...]
    needed: int
    hits: int
    hindrances: tuple[str, ...] = ()
    lucky: tuple[int, ...] = ()
    """The second rolls for sixes that missed."""
    thrown: bool = False

    @property
    def parties(self) -> Parties:
        return Parties(self.shooter, self.target, self.side)


class Emptied(Event):
    rule = "reaction.ammo"
    link = Link.EFFECT

    name: TypedName


class Reloaded(Event):
    rule = "reaction.ammo"

    name: TypedName


class Hurt(Event):
    rule = "reaction.damage"
    weight = Weight.NEWS
    link = Link.EFFECT

    name: TypedName
    rep: int
    result: Status
    faces: tuple[int, ...] = ()
    impact: int = 0
    recovery: tuple[int, ...] = ()
    """The dice for being Knocked Down."""
    spared: str = ""
    """Why it was not death: `star`, `prisoner`."""


class CheatedDeath(Event):
    rule = "reaction.stars"
    weight = Weight.NEWS
    link = Link.EFFECT

    name: TypedName
    rep: int


class Brawled(Event):
    rule = "reaction.melee"

    names: tuple[TypedName, TypedName]
    faces: tuple[tuple[int, ...], tuple[int, ...]]
    successes: tuple[int, int]


class Arrested(Event):
    rule = "reaction.arrest"
    weight = Weight.NEWS

    names: list[TypedName]
    by: TypedName = ""


class Surrendered(Event):
    rule = "reaction.arrest"
    weight = Weight.NEWS

    names: list[TypedName]


class Lifted(Event):
    rule = "reaction.move"

    name: TypedName
    casualty: TypedName


class Departed(Event):
    rule = "reaction.move"

    names: list[TypedName]
    ran: bool = False


class Recovered(Event):
    rule = "reaction.recovery"

    name: TypedName
    rep: int
    faces: tuple[int, ...]
    fate: str
    """`back`, `gone` or `dead`."""
