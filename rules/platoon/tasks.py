"""Orders become a task for each unit, and tasks become moves, turn after turn until they are done."""

from collections.abc import Mapping, Sequence

from rules.core.decisions import Order
from rules.core.geometry import Point
from rules.core.orders import Hold, TakeCover
from rules.core.play import Play
from rules.core.setbacks import CameToNothing, Obstacle, tell_if_diverted
from rules.platoon import artillery, entering, ground, marching, melee, values
from rules.platoon.battlefield import OBJECTIVE
from rules.platoon.events import FoundNoRoom, Marched
from rules.platoon.orders import Advance, AdvanceToSquare, Assault, AssaultAll, Board, Enter, Face, HoldAndShell
from rules.platoon.state import Battle, Platoon, Task, Unit
from rules.platoon.words import other

PLATOON_SPREAD = 3
_STAND_SPREAD = 1.3
_ARRIVED = 0.3
_NEAR_ENOUGH = 2.5


def assign(play: Play[Battle], units: Sequence[Unit], order: Order) -> None:
    """Give each unit the task that an order calls for. An order that is not a move changes nothing."""
    if not units:
        return
    state = play.state
    able = [unit for unit in units if state.can_move(unit)]
    match order:
        case Advance(place):
            spread = values.SCENARIOS().objective_radius - 0.2 if place == OBJECTIVE else PLATOON_SPREAD
            _send(play, units, *state.battlefield.destinations[place], spread)
        case AdvanceToSquare(at=Point() as at):
            _send(play, units, at.square, at, PLATOON_SPREAD if units[1:] else _STAND_SPREAD)
        case TakeCover():
            spots = ground.cover_within_reach(state, able)
            for unit in units:
                unit.task = Task("cover", spots[unit.id]) if unit.id in spots else None
        case AssaultAll():
            _share_targets(units, melee.share_out(state, able))
        case HoldAndShell(at=Point() as at):
            units[0].aim, units[0].task = artillery.mission_on(state, units[0], at).aim, None
        case Assault() | Face() | Board() | Enter() | Hold():
            for unit in units:
                unit.task = _own_task(state, unit, order)


def _own_task(state: Battle, unit: Unit, order: Order) -> Task | None:
    """Make the task for an order that each unit follows without regard to the others."""
    match order:
        case Assault(target) | Face(target):
            enemy = state.units[target]
            return Task("assault" if isinstance(order, Assault) else "face", enemy.at, enemy.name, target)
        case Board(vehicle):
            return Task("board", state.units[vehicle].at, state.units[vehicle].name, vehicle)
        case Enter(id):
            building = state.battlefield.buildings[id]
            return Task("enter", entering.way_in(unit, building), building.name, building=id)
    return None


def _share_targets(units: Sequence[Unit], targets: Mapping[int, Unit]) -> None:
    """Send each stand against its own target. One that has none goes for the nearest of the others'."""
    for unit in units:
        if enemy := targets.get(unit.id) or ground.nearest(unit.at, targets.values()):
            unit.task = Task("assault", enemy.at, enemy.name, enemy.id)


def _send(play: Play[Battle], units: Sequence[Unit], goal: str, centre: Point, spread: float) -> None:
    """Send units to a square or a named place, and say so if none of them can have it."""
    state, is_square = play.state, goal == centre.square
    if not units[0].is_vehicle:
        places = ground.spread(state, units, centre, spread, is_exact=is_square)
    elif units[0].at.square == centre.square:
        # To shuffle about inside the square would cost it its stationary fire.
        places = {unit.id: unit.at for unit in units}
    else:
        places = {unit.id: ground.room_near(state, unit, centre, ahead=True) for unit in units}
    if able := [unit for unit in units if state.can_move(unit)]:
        lead = min(able, key=lambda unit: (places[unit.id].square != centre.square, places[unit.id].distance(centre)))
        if is_square or places[lead.id].distance(centre) > spread:
            why: Obstacle = "taken" if ground.can_stop_at(state, lead, centre) else "no room"
            tell_if_diverted(play, lead.side, lead.name, centre, places[lead.id], why)
            goal = places[lead.id].square
    for unit in units:
        unit.task = Task("advance", places[unit.id], goal)


def move_platoon(play: Play[Battle], platoon: Platoon) -> None:
    """Have each unit that can move carry out its task, those in front first so as to make room."""
    state, first_event = play.state, len(play.events)
    platoon.done = True
    members = state.members(platoon.id)
    if carrier := carrier_to_board(state, members):
        entering.board(play, platoon.id, carrier)
        return
    able = [unit for unit in members if state.can_move(unit)]
    done: dict[tuple[str, str], list[Unit]] = {}
    holding = [unit for unit in able if not unit.task]
    busy = [(unit, unit.task) for unit in able if unit.task]
    for unit, task in sorted(busy, key=lambda pair: pair[0].at.distance(pair[1].to)):
        if _carry_out(play, unit, task):
            verb: str = "approach" if task.verb == "enter" and not unit.inside else task.verb
            done.setdefault((verb, task.goal), []).append(unit)
    for unit in holding:
        done.setdefault(("shell", unit.aim.square) if unit.aim else ("hold", ""), []).append(unit)
    told = []
    for (verb, goal), units in done.items():
        stands = () if len(units) == len(members) else tuple(unit.label for unit in members if unit in units)
        if verb == "advance" and not any(unit.task for unit in units):
            verb = "reach" if any(unit.moved for unit in units) else "stay"
        told.append(Marched(platoon.side, platoon.name, verb, goal, stands))
    play.events[first_event:first_event] = told


def carrier_to_board(state: Battle, members: Sequence[Unit]) -> Unit | None:
    """Find the vehicle that a whole platoon has been told to board, if every stand can reach it now."""
    wanted = {unit.task.target if unit.task and unit.task.verb == "board" else None for unit in members}
    for carrier in entering.empty_carriers(state, members[0].side) if members else ():
        if wanted == {carrier.id} and all(entering.can_reach(state, unit, carrier) for unit in members):
            return carrier
    return None


def _close_on_carrier(play: Play[Battle], unit: Unit, carrier: Unit) -> bool:
    """Bring a stand up to a vehicle, where it waits for the rest of its platoon. Say whether it still means to."""
    if carrier not in entering.empty_carriers(play.state, unit.side):
        unit.task = None
        play.tell(FoundNoRoom(unit.side, unit.name, carrier.name))
    elif entering.can_reach(play.state, unit, carrier) or marching.march(play, unit, carrier.at):
        return True
    else:
        _tell_stuck(play, unit, carrier.at, carrier.name)
    return False


def _enter(play: Play[Battle], unit: Unit, id: int) -> bool:
    """Take a stand into a building, or toward it. Say whether it is inside or on its way."""
    state, building = play.state, play.state.battlefield.buildings[id]
    if entering.is_well_posted(state, unit, building) or entering.go_in(play, unit, building):
        if entering.is_well_posted(state, unit, building):
            unit.task = None
        return True
    if free := entering.free_posts(state, unit, building):
        window = min((post.window for post in free), key=unit.at.distance)
        if marching.march(play, unit, window):
            return True
        _tell_stuck(play, unit, window, building.name)
    else:
        unit.task = None
        play.tell(FoundNoRoom(unit.side, unit.name, building.name))
    return False


def _carry_out(play: Play[Battle], unit: Unit, task: Task) -> bool:
    """Carry out a unit's task. False means that it charged or fell short, and has told of that itself."""
    state = play.state
    if task.building is not None:
        return _enter(play, unit, task.building)
    if task.target is not None:
        target = state.units[task.target]
        if task.verb == "board":
            return _close_on_carrier(play, unit, target)
        if task.verb == "assault":
            return _assault(play, unit, target)
        unit.facing, unit.moved, unit.task = round(unit.at.bearing(target.at), 0), True, None
        return True
    has_marched = marching.march(play, unit, task.to)
    left = unit.at.distance(task.to)
    is_blocked = left <= _NEAR_ENOUGH and not ground.has_room(task.to, ground.taken_places(state, unit))
    if left > _ARRIVED and not is_blocked:
        if not has_marched:
            _tell_stuck(play, unit, task.to, task.goal or "cover")
        return has_marched
    unit.task = None
    if is_short := task.goal == task.to.square != unit.at.square:
        tell_if_diverted(play, unit.side, unit.name, task.to, unit.at, "taken")
    if unit.is_vehicle:
        if has_marched and (enemy := worst_threat(state, unit)):
            unit.facing = round(unit.at.bearing(enemy.at), 0)
        dismount(play, unit)
    return not is_short


def _tell_stuck(play: Play[Battle], unit: Unit, goal: Point, name: str) -> None:
    """Say why a unit got no nearer. One that is only hemmed in keeps its task, and tries again next turn."""
    if marching.find_route(play.state, unit, goal):
        play.tell(CameToNothing(unit.side, unit.name, "hemmed in", name))
    else:
        unit.task = None
        play.tell(CameToNothing(unit.side, unit.name, "no way", name))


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
    """Charge the target, or else close in on him. Say whether the unit closed in."""
    if not target.figures:
        unit.task = None
        play.tell(CameToNothing(unit.side, unit.name, "gone", target.name))
    elif path := melee.charge_path(play.state, unit, target):
        melee.charge(play, unit, target, path)
        if unit.moved:
            unit.task = None
    elif marching.march(play, unit, target.eyes):
        return True
    else:
        _tell_stuck(play, unit, target.eyes, target.name)
    return False
