"""The rolls of a stampede, with no board: a game and a real table both use these."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta

from rules.core import geometry
from rules.core.dice import Dice, scripted
from rules.core.events import Event, Link, Weight
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.typed import TypedName
from rules.core.values import Face, Modifier, RuleValues, UpToSix
from rules.western.values import Count, DiceCount, Inches
from rules.western.wounds import TRAMPLE, Hit, roll_knock

COMPASS = tuple(way.capitalize() for way in geometry.COMPASS)
"""The directions as the printed table, and so each stored event, spells them."""
_Way = Literal["North", "South", "West", "East", "North, and roll again", "South, and roll again"]


class _Herd(RuleValues, frozen=True):
    least: DiceCount


class _Spook(RuleValues, frozen=True):
    far: Inches
    near: Inches
    far_on: UpToSix
    near_on: UpToSix
    team_on: UpToSix


class _Direction(RuleValues, frozen=True):
    coin_north_on: UpToSix


class _Run(RuleValues, frozen=True):
    dice: DiceCount
    hurried_dice: DiceCount


class _OnFoot(RuleValues, frozen=True):
    edge: Inches
    out_on: UpToSix
    agile_out_on: UpToSix
    feet_on: UpToSix
    agile_feet_on: UpToSix


class _OnHorse(RuleValues, frozen=True):
    move_dice: DiceCount
    out_on: UpToSix


class _Horses(RuleValues, frozen=True):
    move_dice: DiceCount
    firing: Modifier
    control: Face
    citizen_control: Face


class _Wreckage(RuleValues, frozen=True):
    fence_turns: Count
    piled_stone_on: UpToSix
    overturn_on: UpToSix


class _Stop(RuleValues, frozen=True):
    rider_on: UpToSix
    on_foot_on: UpToSix
    front: Annotated[float, Meta(ge=4, le=24)]


HERD = Values("western.herd", _Herd)
SPOOK = Values("western.spook", _Spook)
ON_FOOT = Values("western.on-foot", _OnFoot)
HORSES = Values("western.horses", _Horses)
WRECKAGE = Values("western.wreckage", _Wreckage)
STOP = Values("western.stop", _Stop)
_COIN = Values("western.direction", _Direction)
_RUN = Values("western.run", _Run)
_ON_HORSE = Values("western.on-horse", _OnHorse)
_WAYS: Table[str] = Table("western.direction", _Way)  # type: ignore[arg-type]
_TRAMPLE_ROLLS: Table[int] = Table("western.on-foot", Count)


class Check(Event):
    """A base for one die that works at or under a number."""

    name: TypedName
    face: int
    needs: int

    @property
    def worked(self) -> bool:
        return self.face <= self.needs


class SpookCheck(Event):
    rule = "western.spook"
    weight = Weight.DETAIL

    name: str
    cause: Literal["gunfire", "dynamite", "too far", "too few"]
    distance: float
    face: int = 0
    needs: int = 0

    @property
    def stampedes(self) -> bool:
        return self.cause == "dynamite" or (self.cause == "gunfire" and self.face <= self.needs)


class Heading(Event):
    rule = "western.direction"
    weight = Weight.DETAIL

    way: str
    faces: tuple[int, ...]

    @property
    def bearing(self) -> float:
        return COMPASS.index(self.way) * 45.0


class Dodged(Check):
    rule = "western.on-foot"
    link = Link.EFFECT


class KeptFeet(Check):
    rule = "western.on-foot"
    link = Link.EFFECT


class Trampled(Event):
    rule = "western.on-foot"
    weight = Weight.NEWS
    link = Link.EFFECT

    name: TypedName
    face: int
    hits: tuple[Hit, ...]


class Controlled(Event):
    rule = "western.horses"
    link = Link.EFFECT

    name: TypedName
    face: int
    needs: int

    @property
    def worked(self) -> bool:
        return self.face >= self.needs


class RodeOut(Check):
    rule = "western.on-horse"
    link = Link.EFFECT

    moves: tuple[int, ...]
    to_edge: float

    @property
    def worked(self) -> bool:
        return self.face <= self.needs and sum(self.moves) >= self.to_edge


class TurnedHerd(Check):
    rule = "western.stop"
    weight = Weight.NEWS

    way: str = ""


class Overturned(Check):
    rule = "western.wreckage"
    link = Link.EFFECT


class PushedWall(Check):
    rule = "western.wreckage"
    link = Link.EFFECT


def spooks_on(distance: float, *, team: bool = False) -> int:
    """Return the highest face that starts a stampede at this distance from gunfire."""
    spook = SPOOK()
    if distance >= spook.far:
        return 0
    return spook.team_on if team else spook.near_on if distance < spook.near else spook.far_on


def spook_check(
    name: str, distance: float, dice: Dice, *, animals: int | None = None, team: bool = False, dynamite: bool = False
) -> SpookCheck:
    if not team and animals is not None and animals < HERD().least:
        return SpookCheck(name, "too few", distance)
    if dynamite:
        return SpookCheck(name, "dynamite", distance)
    if distance >= SPOOK().far:
        return SpookCheck(name, "too far", distance)
    return SpookCheck(name, "gunfire", distance, dice.d6(rule="western.spook"), spooks_on(distance, team=team))


def direction(dice: Dice) -> Heading:
    faces = [dice.d6(rule="western.direction")]
    way, again, _ = _WAYS[faces[0]].partition(",")
    if again:
        dice.explain("That result is rolled again, to see whether the herd veers.", way)
        faces.append(dice.d6(rule="western.direction"))
        second = _WAYS[faces[1]].partition(",")[0]
        if second in ("West", "East"):
            way += second.lower()
        elif second != way:
            dice.explain("North and south disagree, so one more die decides between them.", "north or south")
            faces.append(dice.d6(rule="western.direction"))
            way = "North" if faces[2] <= _COIN().coin_north_on else "South"
    return Heading(way, tuple(faces))


def run_dice(dice: Dice, *, hurried: bool) -> tuple[int, ...]:
    return dice.roll(_RUN().hurried_dice if hurried else _RUN().dice, rule="western.run")


def dodge(name: str, dice: Dice, *, agile: bool) -> Dodged:
    return Dodged(name, dice.d6(rule="western.on-foot"), ON_FOOT().agile_out_on if agile else ON_FOOT().out_on)


def keep_feet(name: str, dice: Dice, *, agile: bool) -> KeptFeet:
    return KeptFeet(name, dice.d6(rule="western.on-foot"), ON_FOOT().agile_feet_on if agile else ON_FOOT().feet_on)


def trample(name: str, dice: Dice) -> Trampled:
    face = dice.d6(rule="western.on-foot")
    if rolls := _TRAMPLE_ROLLS[face]:
        dice.explain("Each Trample roll takes a die of its own.", f"{rolls} Trample roll{'s' * (rolls != 1)}")
    return Trampled(name, face, tuple(roll_knock(dice, TRAMPLE) for _ in range(rolls)))


def control_needs(*, citizen: bool) -> int:
    return HORSES().citizen_control if citizen else HORSES().control


def control(name: str, dice: Dice, *, citizen: bool) -> Controlled:
    return Controlled(name, dice.d6(rule="western.horses"), control_needs(citizen=citizen))


def ride_out(name: str, to_edge: float, dice: Dice) -> RodeOut:
    moves = dice.roll(_ON_HORSE().move_dice, rule="western.on-horse")
    return RodeOut(name, dice.d6(rule="western.on-horse"), _ON_HORSE().out_on, moves, round(to_edge, 1))


def turns_on(*, mounted: bool) -> int:
    return STOP().rider_on if mounted else STOP().on_foot_on


def turn_herd(name: str, dice: Dice, *, mounted: bool, way: str = "") -> TurnedHerd:
    return TurnedHerd(name, dice.d6(rule="western.stop"), turns_on(mounted=mounted), way)


def overturn(name: str, dice: Dice) -> Overturned:
    return Overturned(name, dice.d6(rule="western.wreckage"), WRECKAGE().overturn_on)


def push_wall(name: str, dice: Dice) -> PushedWall:
    return PushedWall(name, dice.d6(rule="western.wreckage"), WRECKAGE().piled_stone_on)


def direction_chances() -> dict[str, Fraction]:
    """Return the chance of each direction, by trying every way that three dice can fall."""
    ways = Counter(direction(scripted(*faces)).way for faces in product(range(1, 7), repeat=3))
    return {way: Fraction(ways[way], 6**3) for way in COMPASS}
