"""Orders become a task for each unit, and tasks become moves, turn after turn until they are done."""

from collections import Counter
from collections.abc import Sequence

from rules.core.decisions import Order
from rules.core.geometry import Point
from rules.core.orders import Hold, TakeCover
from rules.core.play import Play
from rules.platoon import ground, marching, melee, values
from rules.platoon.battlefield import OBJECTIVE
from rules.platoon.events import Marched
from rules.platoon.orders import Advance, AdvanceToSquare, Assault, Face
from rules.platoon.state import Battle, Platoon, Task, Unit
from rules.platoon.words import other

_PLATOON_SPREAD = 3
_STAND_SPREAD = 1.3
_ARRIVED = 0.3
_NEAR_ENOUGH = 2.5


def assign(state: Battle, units: Sequence[Unit], order: Order) -> None:
    """Give each unit the task that an order calls for. An order that is not a move changes nothing."""
    if not units:
        return
    match order:
        case Advance(place):
            spread = values.SCENARIOS().objective_radius - 0.2 if place == OBJECTIVE else None
            _send(state, units, *state.battlefield.destinations[place], spread)
        case AdvanceToSquare(at=Point() as at):
            _send(state, units, at.square, at, None)
        case TakeCover():
            spots = ground.cover_within_reach(state, units)
            for unit in units:
                unit.task = Task("cover", spots[unit.id]) if unit.id in spots else None
        case Assault(target) | Face(target):
            enemy = state.units[target]
            for unit in units:
                unit.task = Task("assault" if isinstance(order, Assault) else "face", enemy.at, enemy.name, target)
        case Hold():
            for unit in units:
                unit.task = None


def _send(state: Battle, units: Sequence[Unit], goal: str, centre: Point, spread: float | None) -> None:
    if units[0].is_vehicle:
        places = {unit.id: ground.room_near(state, unit, centre, ahead=True) for unit in units}
    else:
        places = ground.spread(state, units, centre, spread or (_PLATOON_SPREAD if units[1:] else _STAND_SPREAD))
    for unit in units:
        unit.task = Task("advance", places[unit.id], goal)


def move_platoon(play: Play[Battle], platoon: Platoon) -> None:
    """Have each unit that can move carry out its task, those in front first so as to make room."""
    state, first_event = play.state, len(play.events)
    platoon.done = True
    done = Counter[tuple[str, str]]()
    busy = [(unit, unit.task) for unit in state.members(platoon.id) if unit.task]
    for unit, task in sorted(busy, key=lambda pair: pair[0].at.distance(pair[1].to)):
        if state.can_move(unit) and _carry_out(play, unit, task):
            done[task.verb, task.goal] += 1
    if done:
        play.events.insert(first_event, Marched(platoon.side, platoon.name, *done.most_common(1)[0][0]))
    elif first_event == len(play.events):
        play.tell(Marched(platoon.side, platoon.name, "hold", ""))


def _carry_out(play: Play[Battle], unit: Unit, task: Task) -> bool:
    """Carry out a unit's task, and say whether it marched. A charge is not a march, and has its own event."""
    state = play.state
    if task.target is not None:
        target = state.units[task.target]
        if task.verb == "assault":
            return _assault(play, unit, target)
        unit.facing, unit.moved, unit.task = round(unit.at.bearing(target.at), 0), True, None
        return True
    has_marched = marching.march(play, unit, task.to)
    left = unit.at.distance(task.to)
    is_blocked = left <= _NEAR_ENOUGH and not ground.has_room(task.to, ground.taken_places(state, unit))
    if left <= _ARRIVED or is_blocked:
        unit.task = None
        if unit.is_vehicle:
            if has_marched and (enemy := worst_threat(state, unit)):
                unit.facing = round(unit.at.bearing(enemy.at), 0)
            dismount(play, unit)
    return has_marched


def dismount(play: Play[Battle], vehicle: Unit) -> None:
    """Unload a vehicle. Getting out uses up the passengers' move."""
    for stand in marching.unload(play, vehicle):
        stand.moved = True


def worst_threat(state: Battle, vehicle: Unit) -> Unit | None:
    """Find the nearest enemy gun that has the range, or failing that the nearest enemy."""
    enemies = state.on_table(other(vehicle.side))
    guns = [e for e in enemies if (gun := e.gun) and e.at.distance(vehicle.at) <= values.gun_reach(gun)]
    return ground.nearest(vehicle.at, guns or enemies)


def _assault(play: Play[Battle], unit: Unit, target: Unit) -> bool:
    """Charge the target, or a neighbour of his if he is taken or out of reach; failing that, close in."""
    state = play.state
    near = [enemy for enemy in state.on_table(target.side) if melee.is_within_charge(unit, enemy)]
    is_for_objective = state.is_on_objective(target.at)
    near.sort(
        key=lambda enemy: (
            is_for_objective and not state.is_on_objective(enemy.at),
            sum(enemy.id in pair for pair in state.melees),
            enemy.at.distance(target.at),
        )
    )
    for enemy in near:
        if path := melee.charge_path(state, unit, enemy):
            melee.charge(play, unit, enemy, path)
            if unit.moved:
                unit.task = None
            return False
    if not target.figures:
        unit.task = None
        return False
    return marching.march(play, unit, target.at)
