"""What happens on the table. The stampede's and the doctor's own rolls are beside their rules."""

from typing import Literal

from rules.core.events import Attack, Deed, Event, Link, Moved, Parties, Weight
from rules.core.geometry import Point
from rules.core.setbacks import Setback
from rules.core.typed import TypedName, TypedText
from rules.western.arms import Weapon
from rules.western.deck import Card
from rules.western.figures import Class, Fate
from rules.western.stampede import Check, Heading, SpookCheck
from rules.western.wounds import Hit, Wound

Manner = Literal["fire", "aimed", "blaze", "moving", "sweep", "stray", "chain fire"]
Gait = Literal["run", "ride", "crawl", "shift", "flee", "wagon", "carry"]
Halt = Literal["", "fence", "wall", "piled stone", "dead end", "edge"]
Chore = Literal[
    "recover", "get up", "lie down", "duck", "mount", "dismount", "reload", "part load", "wait", "aim", "rearm",
    "delay", "turn", "hold", "join", "break off", "no shot", "keep card", "wave on", "spook",
]  # fmt: skip


class Drew(Event):
    rule = "western.deck"
    weight = Weight.DETAIL
    reveals = True

    card: Card
    name: TypedName = ""


class Joker(Event):
    rule = "western.deck"
    reveals = True
    link = Link.PACE

    unspent: int


class Claimed(Event):
    rule = "western.deck"
    weight = Weight.DETAIL

    name: TypedName
    cards: tuple[Class, ...]


class Spent(Event):
    rule = "western.deck"
    weight = Weight.DETAIL

    name: TypedName
    card: Class


class Did(Event):
    """An action with no dice."""

    rule = "western.actions"

    name: TypedName
    chore: Chore
    other: TypedName = ""
    weapon: Weapon | None = None
    side: str = ""
    """The side that holds a herd, which is not a figure of its own."""


class Went(Moved):
    rule = "western.actions"
    weight = Weight.ROUTINE

    gait: Gait
    faces: tuple[int, ...]
    in_cover: bool = False
    bound_for: Point | None = None
    """The place that he was sent to, if he has yet to get there."""


class Stopped(Setback):
    """A man did not get where he was going."""

    rule = "western.actions"

    why: Literal["stampede", "danger", "enemy", "short of cover", "short of the front"]


class Fired(Attack):
    rule = "western.shoot"

    name: TypedName
    target: TypedName
    weapon: Weapon
    manner: Manner
    base: int
    modifiers: tuple[tuple[str, int], ...]
    faces: tuple[int, ...]
    hits: int
    hits_on: int
    long_shot: bool

    @property
    def parties(self) -> Parties:
        return Parties(self.name, self.target)


class Swept(Event):
    """A Gatling fires between two points that its gunner picked."""

    rule = "western.gatling"

    name: TypedName
    start: Point
    end: Point
    is_empty: bool


class Armed(Event):
    rule = "western.budget"

    name: TypedName
    weapons: tuple[Weapon, ...]
    dollars: int


class GunStopped(Event):
    rule = "western.shoot"
    link = Link.EFFECT

    name: TypedName
    weapon: Weapon


class Jammed(Event):
    rule = "western.jam"
    weight = Weight.NEWS
    link = Link.EFFECT

    name: TypedName
    ones: int
    sixes: int


class FixedGun(Event):
    rule = "western.actions"

    name: TypedName
    face: int
    result: str


class Fumbled(Event):
    rule = "western.fumble"
    weight = Weight.NEWS

    name: TypedName
    face: int
    result: str
    ignored: bool = False
    chain_fire: bool = False


class Scavenged(Event):
    rule = "western.scavenge"

    name: TypedName
    weapon: Weapon
    left: Weapon | None = None


class Hurt(Event):
    rule = "western.wounds"
    link = Link.EFFECT

    name: TypedName
    hit: Hit


class BadlyHurt(Hurt):
    weight = Weight.NEWS


class Stirred(Event):
    rule = "western.wounds"
    weight = Weight.DETAIL

    name: TypedName
    face: int


class Woke(Stirred):
    weight = Weight.NEWS


class NerveTest(Event):
    rule = "western.nerve"
    link = Link.EFFECT

    name: TypedName
    cause: Literal["wound", "losses", "gatling"]
    faces: tuple[int, ...]


class LostNerve(Event):
    rule = "western.nerve"
    weight = Weight.NEWS
    link = Link.EFFECT

    name: TypedName
    cause: Literal["wound", "losses", "gatling", "choice"]
    fate: Fate
    faces: tuple[int, ...] | None = None
    """This is None if there was no test."""


class Left(Event):
    rule = "western.nerve"
    weight = Weight.DETAIL

    name: TypedName


class Brawled(Attack):
    rule = "western.nerve"

    name: TypedName
    target: TypedName
    faces: tuple[int, ...]
    against: tuple[int, ...]


class Threw(Event):
    rule = "western.dynamite"
    weight = Weight.NEWS

    name: TypedName
    reach: int
    scatter: int
    at: Point


class Exploded(Event):
    rule = "western.dynamite"
    weight = Weight.NEWS

    at: Point


class Blasted(Event):
    rule = "western.dynamite"
    link = Link.EFFECT

    name: TypedName
    faces: tuple[int, ...]
    hits: int


class Damaged(Event):
    rule = "western.dynamite"
    link = Link.EFFECT

    building: str
    cause: Literal["fire", "herd", "lit"]
    lost: int
    left: int


class Stampeded(Event):
    rule = "western.spook"
    weight = Weight.NEWS
    link = Link.EFFECT

    check: SpookCheck
    heading: Heading


class TookTheLead(Event):
    rule = "western.run"

    herd: str
    at: Point


class StayedCalm(Event):
    """A shot that was meant to stampede a herd did not."""

    rule = "western.spook"
    link = Link.EFFECT

    name: str


class HerdMoved(Event):
    rule = "western.run"

    name: str
    mood: Literal["driven", "loose", "stampeding"]
    inches: int
    faces: tuple[int, ...]
    way: str
    to: Point
    halt: Halt
    smashed: tuple[str, ...] = ()
    side: str = ""
    """The side that is driving it, if any."""


class HerdChanged(Event):
    rule = "western.herd"
    weight = Weight.NEWS

    name: str
    change: Literal["stopped", "loose", "ran off", "left", "settled"]


class MadeNoise(Check):
    rule = "western.regain"
    weight = Weight.NEWS

    helpers: tuple[TypedName, ...]
    taken_from: str = ""


class Fought(Deed):
    """The line that a game leaves in a gunfighter's history."""

    game: str
    result: Literal["won", "lost", "drew"]
    fate: Fate
    felled: int
    wages: int
    wounds: tuple[Wound, ...]
    gained: tuple[Weapon, ...] = ()
    lost: tuple[Weapon, ...] = ()
    became_legend: bool = False
    occasion: str = ""
    """What its scenario called the game, such as `a cattle drive`."""


class Traded(Deed):
    weapon: Weapon
    dollars: int
    is_sale: bool = False
    is_refund: bool = False


class Paid(Deed):
    dollars: int
    """The sum is negative for money that he handed over."""
    other: TypedName = ""
    """The other gunfighter's name, which is empty for a GM's reward."""
    reason: TypedText = ""


class Doctored(Deed):
    healer: str
    result: str
    own_dice: bool = False
