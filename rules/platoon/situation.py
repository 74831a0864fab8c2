"""Who is still to move, and what each has in front of it."""

from collections.abc import Sequence

from rules.platoon import artillery, ground, melee, shooting, tasks, values
from rules.platoon.state import STAND, Battle, Platoon, Unit
from rules.platoon.words import Aspect, Kind, other

_MOST_ASSAULTS = 8


def movers(state: Battle, platoon: int) -> list[Unit]:
    return [unit for unit in state.members(platoon) if state.can_move(unit)]


def waiting(state: Battle, side: str) -> list[Platoon]:
    """List the platoons still to move. On the last turn the infantry come last, when they can see where to go."""
    platoons = [each for each in state.platoons if each.side == side and not each.done and movers(state, each.id)]
    return platoons[::-1] if state.turn == state.last_turn else platoons


def is_settled(state: Battle, platoon: Platoon) -> bool:
    """Say whether a platoon can go unasked: an empty truck, or a support weapon that is holding with a target."""
    unit, *others = state.members(platoon.id)
    if others or platoon.shaken or unit.task or state.turn == state.last_turn:
        return False
    if unit.is_vehicle:
        return not unit.gun and not state.passengers(unit)
    return has_target(state, unit) and (bool(unit.battery) or unit.kind is Kind.HMG)


def has_target(state: Battle, unit: Unit) -> bool:
    """Say whether a unit has something to fire at from where it stands."""
    if not unit.battery:
        return not unit.holds_fire and bool(shooting.shots(state, unit))
    enemies = state.on_table(other(unit.side))
    return any(ground.spotted(state, each, enemies) for each in artillery.observers(state, unit))


def assault_targets(state: Battle, units: Sequence[Unit]) -> list[tuple[Unit, Unit]]:
    """Pair each enemy stand within two moves with the nearest of these stands, nearest first."""
    reach, pairs = 2 * values.MOVEMENT().infantry + STAND, []
    for enemy in state.on_table(other(units[0].side)):
        stand = ground.nearest(enemy.at, units)
        if stand and not stand.is_vehicle and not enemy.is_vehicle and stand.at.distance(enemy.at) <= reach:
            pairs.append((stand, enemy))
    return sorted(pairs, key=lambda pair: pair[0].at.distance(pair[1].at))[:_MOST_ASSAULTS]


def can_assault_several(state: Battle, units: Sequence[Unit]) -> bool:
    """Say whether these stands, if they shared out the enemies in reach, would charge more than one."""
    return len(units) > 1 and len({enemy.id for enemy in melee.share_out(state, units).values()}) > 1


def flanker(state: Battle, vehicle: Unit) -> Unit | None:
    """Find the enemy gun that threatens a vehicle's side or rear, if it is the worst threat."""
    enemy = tasks.worst_threat(state, vehicle)
    return enemy if enemy and enemy.gun and shooting.aspect(vehicle, enemy.at) is not Aspect.FRONT else None
