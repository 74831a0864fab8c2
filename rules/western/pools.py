"""How many dice a shot has, and its chance of hitting."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import shapely

from rules.core.geometry import Point
from rules.core.rulebook import Rulebook, Values, current_rulebook
from rules.core.values import Face, Modifier, RuleValues
from rules.western.arms import BUDGET, Weapon
from rules.western.events import Manner
from rules.western.figures import Class, Figure
from rules.western.movement import PRONE
from rules.western.stampede import HORSES
from rules.western.state import Body, West
from rules.western.values import Bands, Count, DiceByBand, DiceCount, Inches, by_band, check_rising
from rules.western.wounds import ARMS, Severity, Wound, count_wounds


class _Shoot(RuleValues, frozen=True):
    bands: Bands
    handgun: DiceByBand
    rifle: DiceByBand
    shotgun: DiceByBand
    strip: Inches
    aimed: Count
    long_shot_dice: DiceCount
    long_shot_sixes: DiceCount
    shotgun_blazing: Count
    muzzle_loading: DiceCount

    def __post_init__(self) -> None:
        check_rising(self.bands)


class _Modifiers(RuleValues, frozen=True):
    cover: Modifier
    moved: Modifier
    arm_wound: Modifier
    serious_wound: Modifier
    citizen: Modifier
    shootist: Modifier
    target_down: Modifier


class _Gatling(RuleValues, frozen=True):
    bands: Bands
    dice: DiceByBand
    hits_on: Face
    sweep: Inches
    long_sweep: Inches
    long_past: Inches
    modifiers: _Modifiers

    def __post_init__(self) -> None:
        check_rising(self.bands)


SHOOT = Values("western.shoot", _Shoot)
GATLING = Values("western.gatling", _Gatling)


class Pool(NamedTuple):
    base: int
    modifiers: tuple[tuple[str, int], ...] = ()
    hits_on: int = 6

    @property
    def size(self) -> int:
        return self.base + sum(change for _, change in self.modifiers)

    @property
    def is_long_shot(self) -> bool:
        return self.size <= 0

    @property
    def dice(self) -> int:
        return SHOOT().long_shot_dice if self.is_long_shot else self.size

    @property
    def working(self) -> str:
        """Say how the dice add up, and what they need, for a player who rolls his own."""
        parts = [f"{self.base}d6", *(f"{change:+} {why}".replace("-", "−", 1) for why, change in self.modifiers)]
        if self.is_long_shot:
            return f"{', '.join(parts)}, so it is a long shot: {SHOOT().long_shot_sixes} sixes on {self.dice} dice"
        return f"{', '.join(parts)}, hitting on {self.hits_on}{'+' if self.hits_on < 6 else ''}"

    def hits(self, faces: tuple[int, ...]) -> int:
        if self.is_long_shot:
            return int(faces.count(6) >= SHOOT().long_shot_sixes)
        return sum(face >= self.hits_on for face in faces)

    def chance(self, each: float = 1) -> float:
        """Return the chance that at least one hit counts, where `each` is the chance that any one hit does."""
        dice = self.dice
        if self.is_long_shot:
            enough = range(SHOOT().long_shot_sixes, dice + 1)
            return each * sum(comb(dice, sixes) * (5 / 6) ** dice / 5.0**sixes for sixes in enough)
        return 1 - (1 - each * (7 - self.hits_on) / 6) ** dice


class _Shooter(NamedTuple):
    weapon: Weapon
    rank: Class
    wounds: tuple[Wound, ...]
    mounted: bool
    prone: bool


def base_dice(weapon: Weapon, distance: float) -> int | None:
    """Return a weapon's dice at this range before modifiers, or None if it is out of range."""
    shoot = SHOOT()
    if weapon is Weapon.GATLING:
        return by_band(distance, GATLING().bands, GATLING().dice)
    dice = shoot.shotgun if weapon.scatters else shoot.handgun if weapon.sort == "handgun" else shoot.rifle
    return by_band(distance, shoot.bands, dice)


def blazing_bonus(weapon: Weapon, *, prone: bool = False) -> int | None:
    """Return the extra dice for blazing away, or None for a gun that cannot."""
    bonus = BUDGET().blazing
    if weapon.sort == "handgun":
        return PRONE().pistol_blazing if prone else bonus.pistol
    rifles = {Weapon.BREECH_LOADER: bonus.breech_loader, Weapon.REPEATER: bonus.repeater}
    if weapon.like in rifles:
        return PRONE().rifle_blazing if prone else rifles[weapon.like]
    return SHOOT().shotgun_blazing if weapon.like is Weapon.SHOTGUN else None


def hits_on(weapon: Weapon) -> int:
    return {Weapon.GATLING: GATLING().hits_on, Weapon.BUFFALO_GUN: BUDGET().buffalo_hits_on}.get(weapon.like, 6)


def location_shift(weapon: Weapon) -> int:
    return BUDGET().sharpshooter_location if weapon.like is Weapon.SHARPSHOOTER else 0


def pool(state: West, shooter: Figure, target: Body, manner: Manner, at: Point | None = None) -> Pool | None:
    """Work out the dice for the gun in his hand, fired from `at` or where he stands. None means out of range."""
    weapon, at = shooter.guns[0].kind, at or shooter.at
    base = base_dice(weapon, at.distance(target.at))
    if base is None:
        return None
    return _pool(
        current_rulebook(),
        _Shooter(weapon, shooter.rank, tuple(shooter.wounds), shooter.mounted, shooter.prone),
        base,
        manner,
        isinstance(target, Figure) and state.cover(target.at, at),
        isinstance(target, Figure) and (target.down or target.out),
    )


@lru_cache(maxsize=1024)
def _pool(rulebook: Rulebook, shooter: _Shooter, base: int, manner: Manner, in_cover: bool, is_down: bool) -> Pool:
    """Apply the modifiers of the rulebook in force. It is cached because every option quotes a pool."""
    each, weapon = GATLING.read(rulebook).modifiers, shooter.weapon
    applies = (
        ("aimed", SHOOT().aimed, manner == "aimed"),
        ("blazing away", blazing_bonus(weapon, prone=shooter.prone) or 0, manner == "blaze"),
        ("sharpshooter rifle", BUDGET().sharpshooter_dice, weapon.like is Weapon.SHARPSHOOTER),
        (weapon.value, weapon.extra_dice, True),
        ("cover", each.cover, in_cover),
        ("moved", each.moved, manner == "moving"),
        ("arm wound", each.arm_wound, count_wounds(shooter.wounds, Severity.FLESH, *ARMS)),
        ("serious wound", each.serious_wound, count_wounds(shooter.wounds, Severity.SERIOUS)),
        ("Citizen", each.citizen, shooter.rank is Class.CITIZEN),
        (shooter.rank.name.title(), each.shootist, shooter.rank >= Class.SHOOTIST),
        ("target down", each.target_down, is_down),
        ("mounted", HORSES().firing, shooter.mounted),
        ("prone", PRONE().firing, shooter.prone),
    )
    return Pool(base, tuple((why, change) for why, change, holds in applies if holds and change), hits_on(weapon))


def sweep_width(distance: float) -> float:
    """Return the inches between a Gatling's two points at this range."""
    return GATLING().long_sweep if distance > GATLING().long_past else GATLING().sweep


def swept_ground(gun: Point, target: Point) -> tuple[Point, ...]:
    """Outline the ground from the muzzle to two points either side of the target, and a base's width beyond."""
    bearing, half = gun.bearing(target), sweep_width(gun.distance(target)) / 2
    left, right = target.step(bearing - 90, half), target.step(bearing + 90, half)
    return gun, left, left.step(bearing, 1), right.step(bearing, 1), right


def in_the_way(state: West, shooter: Figure, target: Body, at: Point | None = None) -> list[Body]:
    """List whom a shot is rolled against: the target, then anyone else in a Gatling's sweep or a shotgun's strip."""
    weapon, at = shooter.guns[0].kind, at or shooter.at
    if weapon is Weapon.GATLING:
        ground = shapely.Polygon(swept_ground(at, target.at))
    elif weapon.scatters:
        shoot = SHOOT()
        reach = shoot.bands[min(len(shoot.shotgun), len(shoot.bands)) - 1]
        line = shapely.LineString([at, at.toward(target.at, reach)])
        ground = line.buffer(shoot.strip / 2, cap_style="flat")
    else:
        return [target]
    return [target, *(body for body in standing_on(state, shooter, ground, at) if body is not target)]


def standing_on(state: West, shooter: Figure, ground: shapely.Geometry, at: Point) -> list[Body]:
    """List the bodies on a piece of ground that a shooter can see from a place."""
    others = [body for body in state.bodies() if body is not shooter]
    inside = shapely.intersects_xy(ground, [body.at.x for body in others], [body.at.y for body in others])
    return state.in_sight(at, [body for body, is_in in zip(others, inside, strict=True) if is_in])
