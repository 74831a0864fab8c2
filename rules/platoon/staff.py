"""The order that a staff officer would propose for each platoon. The bot follows it."""

from collections.abc import Sequence

from rules.core.decisions import Order
from rules.core.orders import Hold, TakeCover
from rules.platoon import ground, melee, situation, values
from rules.platoon.battlefield import OBJECTIVE
from rules.platoon.orders import Advance, AdvanceToSquare, Assault, AssaultAll, Dismount, Face
from rules.platoon.state import Battle, Unit
from rules.platoon.words import Kind, other

_FAIR_FIGHT = 0.4
_CLOSE = 3
_GARRISON = 3
_STALKING = 3
_TOO_CLOSE_TO_RIDE = 12


def plan(state: Battle, side: str) -> dict[int, Order]:
    """Propose an order for each platoon that is still to move, by its id."""
    return {each.id: order_for(state, situation.movers(state, each.id)) for each in situation.waiting(state, side)}


def is_routine(state: Battle, planned: dict[int, Order]) -> bool:
    """Say whether a plan can be ordered all at once. Assaults and the last turn depend on each enemy move."""
    is_urgent = any(isinstance(each, Assault | AssaultAll | Dismount) for each in planned.values())
    return state.turn < state.last_turn and not is_urgent


def is_under_way(state: Battle, planned: dict[int, Order]) -> bool:
    return all(_changes_nothing(state, situation.movers(state, each), order) for each, order in planned.items())


def _changes_nothing(state: Battle, units: Sequence[Unit], order: Order) -> bool:
    if isinstance(order, Advance):
        return all(unit.task and unit.task.goal == state.battlefield.destinations[order.place].name for unit in units)
    return isinstance(order, Hold) and not any(unit.task for unit in units)


def order_for(state: Battle, units: Sequence[Unit]) -> Order:
    if units[0].is_vehicle:
        return _drive(state, units[0])
    if len(units) == 1 and units[0].kind is Kind.ROCKETS and (order := _hunt_armour(state, units[0])):
        return order
    if len(units) == 1 and units[0].kind in (Kind.HMG, Kind.MORTAR, Kind.OBSERVER):
        return _support(state, units[0])
    return _fight_for_objective(state, units)


def _outside_objective(state: Battle, unit: Unit) -> float:
    """Return how many inches outside the objective a unit is."""
    return unit.at.distance(state.battlefield.objective.at) - values.SCENARIOS().objective_radius


def _stay(state: Battle, stands: Sequence[Unit]) -> Order:
    return TakeCover() if ground.cover_within_reach(state, stands) else Hold()


def _fight_for_objective(state: Battle, stands: Sequence[Unit]) -> Order:
    turns_left = state.last_turn - state.turn
    fights = [
        (melee.chance_to_win(state, stand, enemy) - 0.02 * _outside_objective(state, enemy), enemy.id)
        for stand, enemy in situation.assault_targets(state, stands)
        if melee.is_within_charge(stand, enemy) and _is_worth_charging(state, enemy)
    ]
    if fights and (max(fights)[0] >= _FAIR_FIGHT or turns_left <= 1):
        return AssaultAll() if situation.can_assault_several(state, stands) else Assault(max(fights)[1])
    if turns_left <= 1 and (holders := state.holders(other(stands[0].side))):
        in_reach = [enemy for _, enemy in situation.assault_targets(state, stands) if enemy in holders]
        if in_reach:
            return Assault(in_reach[0].id)
    gaps = [_outside_objective(state, stand) for stand in stands]
    is_held = len(state.holders(stands[0].side)) >= _GARRISON
    if max(gaps) > (_CLOSE if is_held and turns_left else 0):
        return Advance(OBJECTIVE)
    return _stay(state, stands)


def _is_worth_charging(state: Battle, enemy: Unit) -> bool:
    if state.turn == state.last_turn:
        return _outside_objective(state, enemy) <= 0
    return _outside_objective(state, enemy) <= _CLOSE and not state.is_locked(enemy)


def _support(state: Battle, stand: Unit) -> Order:
    beyond, lookout = _outside_objective(state, stand), state.battlefield.destination_id("lookout", stand.side)
    moves_left = state.last_turn - state.turn + 1
    is_needed = moves_left <= 2 and not state.holders(stand.side)
    if is_needed and 0 < beyond < moves_left * values.MOVEMENT().infantry:
        return Advance(OBJECTIVE)
    if not stand.battery:
        if beyond > _CLOSE:
            return Advance(OBJECTIVE)
        return Hold() if situation.has_target(state, stand) else _stay(state, [stand])
    if stand.kind is Kind.MORTAR or beyond <= 0 or _is_at(state, stand, lookout):
        return Hold()
    is_placed = situation.has_target(state, stand) or state.board.sees(stand.eyes, state.battlefield.objective.at)
    return Hold() if is_placed else Advance(lookout)


def _hunt_armour(state: Battle, team: Unit) -> Order | None:
    """Send a rocket team after the nearest armed vehicle, if there is one."""
    prey = ground.nearest(team.at, [unit for unit in state.on_table(other(team.side)) if unit.is_vehicle and unit.gun])
    if prey is None:
        return None
    if situation.has_target(state, team):
        return Hold()
    return AdvanceToSquare(at=ground.room_near(state, team, prey.at.toward(team.at, _STALKING), ahead=True))


def _drive(state: Battle, vehicle: Unit) -> Order:
    if state.passengers(vehicle):
        drop_off = state.battlefield.destination_id("drop-off", vehicle.side)
        enemy = ground.nearest(vehicle.at, state.on_table(other(vehicle.side)))
        is_exposed = enemy and enemy.at.distance(vehicle.at) <= _TOO_CLOSE_TO_RIDE
        return Dismount() if is_exposed or _is_at(state, vehicle, drop_off) else Advance(drop_off)
    if not vehicle.gun:
        return Hold()
    if _outside_objective(state, vehicle) > _CLOSE:
        return Advance(OBJECTIVE)
    return Face(enemy.id) if (enemy := situation.flanker(state, vehicle)) else Hold()


def _is_at(state: Battle, unit: Unit, place: str) -> bool:
    return unit.at.distance(state.battlefield.destinations[place].at) <= _CLOSE
