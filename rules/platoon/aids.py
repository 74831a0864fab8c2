"""Makes whole rolls for a real table, where the players do the measuring."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.terrain import Cover
from rules.platoon import rolls
from rules.platoon.words import Arm, Battery, Edge, Exposure, Quality


class Shooting(NamedTuple):
    roll: rolls.BurstRoll
    saves: rolls.Checks | None
    """None for a vehicle."""


class Scattering(NamedTuple):
    inches: float
    scatter: rolls.Scatter


class Shelling(NamedTuple):
    harm: rolls.Harm
    saves: rolls.Checks | None
    """None for a vehicle."""


class Melee(NamedTuple):
    names: tuple[str, str]
    efforts: tuple[rolls.MeleeRoll, rolls.MeleeRoll]


Result = Shooting | rolls.RoundRoll | Scattering | Shelling | rolls.Checks | Melee


def shoot(
    arm: Arm, figures: int, inches: float, cover: Cover, moved: bool, target: Quality | None, dice: Dice
) -> Shooting:
    roll = rolls.fire_burst(rolls.burst(arm, figures, inches, cover, moved), dice)
    return Shooting(roll, rolls.save(target, roll.hits, dice) if target else None)


def scatter(inches: float, dice: Dice) -> Scattering:
    return Scattering(inches, rolls.scatter(inches, dice))


def shell(battery: Battery, exposure: Exposure, figures: int, target: Quality, dice: Dice) -> Shelling:
    harm = rolls.harm(battery, exposure, figures, dice)
    return Shelling(harm, rolls.save(target, harm.hits, dice) if exposure in (Exposure.OPEN, Exposure.COVER) else None)


def check(quality: Quality, dice: Dice) -> rolls.Checks:
    return rolls.check(quality, dice, rule="platoon.morale")


def melee(names: tuple[str, str], one: Iterable[Edge], another: Iterable[Edge], dice: Dice) -> Melee:
    return Melee(names, (rolls.melee_roll(one, dice), rolls.melee_roll(another, dice)))
