"""Direct fire: who can hit whom, the plan that a staff officer would propose, and the shots themselves."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import prod
from typing import NamedTuple

from rules.core.geometry import Point, angle_between
from rules.core.play import Play
from rules.core.terrain import Cover
from rules.platoon import ground, odds, rolls, values
from rules.platoon.casualties import wound
from rules.platoon.events import Fired, GunFired
from rules.platoon.state import Battle, Unit
from rules.platoon.words import Aspect, Phase, other

_FRONT_ARC = 45
_WORTH_A_ROUND = 0.08
"""With less chance than this against armour, a tank does more good with its machine guns."""


class Shot(NamedTuple):
    unit: Unit
    target: Unit
    aimed: rolls.Burst | rolls.Round
    chance: float
    """The chance that at least one figure is lost, or that a vehicle is destroyed."""
    expected: float
    """The average number of figures or vehicles that it takes."""


def aspect(vehicle: Unit, shooter: Point) -> Aspect:
    turn = abs(angle_between(vehicle.facing, vehicle.at.bearing(shooter)))
    return Aspect.FRONT if turn <= _FRONT_ARC else Aspect.REAR if turn >= 180 - _FRONT_ARC else Aspect.SIDE


def shots(state: Battle, unit: Unit, among: Iterable[Unit] | None = None) -> list[Shot]:
    """List every shot that could do harm from where a unit stands. Nobody fires into a melee."""
    arm, gun = unit.arm, unit.gun
    arm_reach, gun_reach = values.TO_HIT[arm].longest() if arm else -1, values.gun_reach(gun) if gun else -1
    locked = {each for pair in state.melees for each in pair}
    near = [
        enemy
        for enemy in (state.on_table(other(unit.side)) if among is None else among)
        if enemy.id not in locked
        and ground.range_to(unit.at, enemy.at) <= (gun_reach if gun and enemy.is_vehicle else arm_reach)
    ]
    found = [_shot(state, unit, enemy) for enemy in ground.spotted(state, unit, near)]
    return [shot for shot in found if shot and shot.chance]


def _shot(state: Battle, unit: Unit, target: Unit) -> Shot | None:
    inches = ground.range_to(unit.at, target.at)
    if target.is_vehicle:
        face = aspect(target, unit.at)
        if gun := unit.gun:
            aimed = rolls.gun_round(gun, inches, target.kind, face, unit.moved, (unit.model, target.model))
            return Shot(unit, target, aimed, odds.destroys(aimed), odds.destroys(aimed))
        if getattr(values.vehicle(target.kind, target.model), face):
            return None
    if (arm := unit.arm) is None:
        return None
    cover = Cover.NONE if target.is_vehicle else ground.cover_from(state, target, unit.at)
    burst = rolls.burst(arm, unit.figures, inches, cover, unit.moved)
    each = odds.die_hits(burst) * (1 if target.is_vehicle else 1 - odds.passes(target.quality))
    chance = 1 - (1 - each) ** burst.dice
    return Shot(unit, target, burst, chance, chance if target.is_vehicle else each * burst.dice)


def ready(state: Battle, side: str, among: list[Unit] | None = None) -> dict[int, list[Shot]]:
    """List the possible shots of each unit that fires in this phase, by its id."""
    is_moving, enemies = state.phase is Phase.MOVING_FIRE, among or state.on_table(other(side))
    return {
        unit.id: found
        for unit in state.on_table(side)
        if unit.moved == is_moving
        and not (unit.fired or unit.holds_fire)
        and state.is_free(unit)
        and unit.doomed < unit.figures
        and (found := shots(state, unit, enemies))
    }


def plan(state: Battle, choices: Mapping[int, list[Shot]], wishes: Mapping[int, int | None]) -> list[Shot]:
    """Pick a shot for each unit: at the target that the player asked for if it can, and otherwise its best.

    A unit whose wish is None does not fire.
    """
    planned, losses_planned = [], defaultdict[int, float](float)
    for unit, found in choices.items():
        if unit in wishes and wishes[unit] is None:
            continue
        wished = [shot for shot in found if shot.target.id == wishes.get(unit)]
        best = max(wished or found, key=lambda shot: _worth(state, shot, losses_planned[shot.target.id]))
        losses_planned[best.target.id] += best.expected
        planned.append(best)
    return planned


def _worth(state: Battle, shot: Shot, losses_planned: float) -> tuple[bool, float]:
    """Rank a shot. Guns go for armour first; small arms favour the objective, and stands that are nearly gone."""
    target = shot.target
    worth = shot.expected * (2 if state.is_on_objective(target.at) else 1) * (1 + 1 / target.figures)
    if target.is_vehicle:
        worth *= 0.2 + bool(target.gun) + len(state.passengers(target))
    if losses_planned >= target.figures:
        worth /= 3
    is_armed_or_loaded = isinstance(shot.aimed, rolls.Round) and bool(target.gun or state.passengers(target))
    return is_armed_or_loaded and shot.chance >= _WORTH_A_ROUND, worth


def combined(planned: Iterable[Shot]) -> float:
    """Return the chance that at least one of the shots does harm."""
    return 1 - prod(1 - shot.chance for shot in planned)


def fire(play: Play[Battle], shot: Shot) -> None:
    unit, target, phase = shot.unit, shot.target, play.state.phase
    unit.fired, unit.hidden = True, False
    play.progress()
    with play.dice.rolled_by(unit.side):
        if isinstance(shot.aimed, rolls.Round):
            struck = rolls.fire_round(shot.aimed, play.dice)
            wound(play, target, struck.destroyed)
            play.tell(GunFired(unit.at, target.at, struck.hit, phase, unit.tag, target.tag, struck))
        else:
            rolled = rolls.fire_burst(shot.aimed, play.dice)
            saves = wound(play, target, rolled.hits)
            play.tell(Fired(unit.at, target.at, bool(rolled.hits), phase, unit.tag, target.tag, rolled, saves))
