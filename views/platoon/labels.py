"""What each order is called on the panel, and the odds that go with it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rules.core.decisions import Option, Order
from rules.core.orders import Back, Hold, TakeCover
from rules.platoon import (
    artillery,
    entering,
    ground,
    melee,
    odds,
    orders,
    own_force,
    rehearsal,
    rolls,
    shooting,
    situation,
    tasks,
    values,
)
from rules.platoon.artillery import CallMission
from rules.platoon.fire_phases import PickTarget, PlanFire
from rules.platoon.movement import OrderPlatoon, OrderStand
from rules.platoon.shooting import Shot
from rules.platoon.state import Battle, Unit
from rules.platoon.words import Kind
from views.platoon import workings
from views.platoon.terms import BATTERIES, COVERS, short, squads_traded, tenths, troops
from views.presenter import Label
from views.text import capital, count, inches, listed, percent, signed

_MOST_NAMED = 6
_REMINDER_TURNS = 2
_TASKS = {
    "advance": "heading for {}",
    "cover": "taking cover",
    "assault": "assaulting {}",
    "face": "facing {}",
    "enter": "entering {}",
    "board": "boarding the {}",
}
_FORCES = {"standard": "", "motorised": "; transport and rockets", "heavy": "; heavy tank, mortar and rockets"}


def label(view: Battle, option: Option) -> Label:
    step, order = view.step, option.order
    if isinstance(order, orders.Lead):
        return Label(f"Move {order.move}, fire {order.fire}")
    if isinstance(order, Back):
        return Label("Back")
    if isinstance(step, CallMission):
        return _mission(view, step, option)
    if isinstance(step, PlanFire | PickTarget):
        return _fire(view, step, option)
    if isinstance(order, orders.Field):
        assert isinstance(step, own_force.PickForce)
        squads = squads_traded(own_force.squads_gained(view, step.seat, order))
        hint = f"{capital(squads)}; saves on {values.SAVES[order.quality].needed()}+{_FORCES[order.force]}"
        return Label(f"{capital(order.force)} force of {troops(order.quality)}", hint)
    assert isinstance(step, OrderPlatoon | OrderStand)
    units = step.units(view)
    return _move(view, units, option) or _seldom_wanted(view, units, order) or _other_order(view, option)


def doing(view: Battle, units: Sequence[Unit]) -> str:
    """Describe the standing orders of these units. If they differ, say which stands have each, in brackets."""
    alike = by_task(view, units)
    return next(iter(alike)) if len(alike) == 1 else f"({'; '.join(alike.values())})"


def by_task(view: Battle, units: Sequence[Unit]) -> dict[str, str]:
    """Map the words for each standing order to the same words with the stands that have it: `1A and 1B holding`."""
    alike = defaultdict(list)
    for unit in units:
        task = unit.task
        if unit.pinned or view.is_locked(unit):
            alike["pinned" if unit.pinned else "in melee"].append(unit.label)
        elif unit.aim:
            alike[f"holding, to shell {unit.aim.square}"].append(unit.label)
        elif task is None or (task.target is not None and not view.units[task.target].figures):
            alike["hidden" if unit.hidden else "holding"].append(unit.label)
        else:
            goal = task.goal if task.target is None else short(view.units[task.target].tag)
            alike[_TASKS[task.verb].format(goal)].append(unit.label)
    return {words: f"{listed(labels)} {words}" for words, labels in alike.items()}


def _move(view: Battle, units: list[Unit], option: Option) -> Label | None:
    match option.order:
        case orders.Advance(place):
            name, at = view.battlefield.destinations[place]
            away = min(unit.at.distance(at) for unit in units)
            shelter = ", with cover" if view.battlefield.is_sheltered(at) and not units[0].is_vehicle else ""
            hint = f"{at.square}, {inches(away)} away{shelter}" if option.menu else ""
            return Label(f"Advance to {name}", hint)
        case orders.AdvanceToSquare():
            others = f"The nearest stand takes it, and the rest form up within {inches(tasks.PLATOON_SPREAD)}"
            return Label("Advance to a square…", others if units[1:] else "Pick it from the map")
        case Hold():
            if not any(situation.has_target(view, unit) for unit in units):
                return Label("Hold")
            return Label("Hold and call the guns" if units[0].kind is Kind.OBSERVER else "Hold and fire")
        case TakeCover():
            movers = [view.units[unit].label for unit in ground.cover_within_reach(view, units)]
            return Label("Take cover", "" if len(movers) == len(units) else f"Only {listed(movers)}. The rest hold")
        case orders.Dismount():
            return Label("Dismount here")
        case orders.Face(target):
            return Label(f"Turn to face the {view.units[target].name}")
        case orders.Assault(target):
            return _assault(view, units, view.units[target])
        case orders.AssaultAll():
            return _assault_all(view, units)
    return None


def _seldom_wanted(view: Battle, units: list[Unit], order: Order) -> Label | None:
    match order:
        case orders.Enter(id):
            building = view.battlefield.buildings[id]
            away = min(unit.at.distance(entering.way_in(unit, building)) for unit in units)
            shelter = f"Men there are {COVERS[building.cover]}, and hidden until they fire"
            return Label(f"Enter {building.name}", f"{building.at.square}, {inches(away)} away. {shelter}")
        case orders.Board(vehicle):
            carrier = view.units[vehicle]
            is_near = all(entering.can_reach(view, unit, carrier) for unit in units)
            when = "they get in now, and ride from next turn" if is_near else "they get in once all are within a move"
            return Label(f"Board the {carrier.name}", f"{carrier.at.square}: {when}")
        case orders.HoldFire():
            return Label(
                "Hold fire until told", "Costs no move, and keeps men hidden in a building. They still fire at chargers"
            )
        case orders.FireAtWill():
            return Label("Fire at will", "Costs no move, and ends the order to hold fire")
        case orders.HoldAndShell():
            return Label("Hold and shell a square…", "Any that your observer can see, even with nobody in sight there")
        case orders.ChangeForce():
            return Label(
                "Change your force…", "Trade rifle squads for better troops or weapons, before your first move"
            )
    return None


def _assault(view: Battle, units: list[Unit], enemy: Unit) -> Label:
    text = f"Assault {short(enemy.tag)}"
    target = f"{inches(min(unit.at.distance(enemy.at) for unit in units))}, {_condition(enemy)}"
    if not (charges := rehearsal.charges(view, units, orders.Assault(enemy.id))):
        why = "no way in" if any(melee.is_within_charge(unit, enemy) for unit in units) else "too far"
        return Label(text, f"{target}: {why} to charge this turn, so you only close in")
    first, who = charges[0], listed(charge.stand.label for charge in charges)
    nerve, to_win = percent(odds.passes(first.stand.quality)), percent(first.to_win)
    if charges[1:]:
        return Label(text, f"{target}. {who}: {nerve} to charge, each; {first.stand.label} {to_win} to win")
    return Label(text, f"{target}. {who}: {nerve} to charge, then {to_win} to win")


def _assault_all(view: Battle, units: list[Unit]) -> Label:
    targets = dict.fromkeys(short(enemy.tag) for enemy in melee.share_out(view, units).values())
    firsts: dict[int, str] = {}
    for stand, enemy, to_win in rehearsal.charges(view, units, orders.AssaultAll()):
        firsts.setdefault(enemy.id, f"{stand.label} v {enemy.label} {percent(to_win)}")
    nerve = percent(odds.passes(units[0].quality))
    return Label(f"Assault {listed(targets)}", f"{nerve} to charge, each. To win: {', '.join(firsts.values())}")


def _other_order(view: Battle, option: Option) -> Label:
    match option.order:
        case orders.PickStand(unit):
            stand = view.units[unit]
            cover = COVERS[ground.cover_now(view, stand)]
            return Label(stand.name, f"{stand.at.square}, {_condition(stand)}, {cover}, {doing(view, [stand])}")
        case orders.PickPlatoon(platoon):
            return Label(capital(view.platoons[platoon].name), capital(doing(view, view.members(platoon)).strip("()")))
        case orders.FollowPlan():
            assert isinstance(view.step, OrderPlatoon)
            # The status has the plan in full, but on a phone it is far above the button.
            plan = march_plan(view, view.step.plan(view)).removeprefix("Plan: ")
            return Label("All follow the plan", plan.replace("to advance to", "→"))
        case orders.CarryOn():
            return Label("All carry on")
    return Label("Move as ordered")


def _condition(unit: Unit) -> str:
    return count(unit.figures, "figure") + (", pinned" if unit.pinned else "")


def _mission(view: Battle, step: CallMission, option: Option) -> Label:
    if isinstance(option.order, orders.NoBarrage):
        return Label("No barrage")
    if not isinstance(option.order, orders.Shell):
        return Label("Shell a square…", "Any that your observer can see. Shells hit your own men too")
    target = view.units[option.order.target]
    forecast = artillery.forecasts(view, view.units[step.battery], [target])[0]
    friends = f", {percent(forecast.on_friend)} your own" if forecast.on_friend else ""
    return Label(
        f"Shell {short(target.tag)} at {target.at.square}", f"{percent(forecast.on_enemy)} to catch an enemy{friends}"
    )


def _fire(view: Battle, step: PlanFire | PickTarget, option: Option) -> Label:
    chance = percent(option.odds or 0)
    match option.order:
        case orders.Concentrate(target):
            enemy = view.units[target]
            effect = "to destroy it" if enemy.is_vehicle else f"for a casualty ({_condition(enemy)})"
            able = [view.units[unit] for unit in shooting.ready(view, step.seat, [enemy])]
            who = f"All {len(able)} who can" if able[_MOST_NAMED:] else listed(unit.label for unit in able)
            return Label(f"Concentrate on {short(enemy.tag)}", f"{who}: {chance} {effect}")
        case orders.PickStand(unit):
            hidden = ", hidden until it fires" if view.units[unit].hidden else ""
            return Label(view.units[unit].name, f"At {view.units[unit].at.square}{hidden}")
        case orders.HoldFire():
            return Label("Hold its fire" if isinstance(step, PickTarget) else "All hold fire", "For this phase only")
        case orders.AimAt(target) if isinstance(step, PickTarget):
            (shot,) = shooting.shots(view, view.units[step.unit], [view.units[target]])
            return Label(f"Aim at {short(shot.target.tag)}", f"{_range_and_roll(shot)}: {chance} {_effect(shot)}")
    aims = [
        f"{listed(shot.unit.label for shot in shots)} → {short(shots[0].target.tag)}" for shots in _plan(view, step)
    ]
    if not aims:
        return Label("All hold fire, as planned")
    return Label(f"Fire as planned ({chance} to do harm)", "; ".join(aims))


def _effect(shot: Shot) -> str:
    return "to destroy it" if shot.target.is_vehicle else "for a casualty"


def _range_and_roll(shot: Shot) -> str:
    aimed = shot.aimed
    if isinstance(aimed, rolls.Round):
        return f"{tenths(aimed.inches)}, {aimed.aspect} armour, needs {aimed.needed}+"
    return f"{tenths(aimed.inches)}{', in cover' if aimed.cover else ''}, needs {workings.needs(aimed)}"


def _plan(view: Battle, step: PlanFire | PickTarget) -> list[list[Shot]]:
    """List the planned shots, grouped by target."""
    by_target = defaultdict(list)
    for shot in shooting.plan(view, shooting.ready(view, step.seat), step.wishes):
        by_target[shot.target.id].append(shot)
    return list(by_target.values())


def fire_plan(view: Battle, step: PlanFire) -> list[str]:
    """Describe the fire plan, with a line for each target."""
    lines = []
    for shots in _plan(view, step):
        who, detail = listed(shot.unit.label for shot in shots), "" if shots[1:] else f" ({_range_and_roll(shots[0])})"
        chance = percent(shooting.combined(shots))
        lines.append(f"Plan: {who} → {short(shots[0].target.tag)}{detail}: {chance} {_effect(shots[0])}")
    return lines


def march_plan(view: Battle, planned: Mapping[int, Order]) -> str:
    alike = defaultdict(list)
    for platoon, order in planned.items():
        if isinstance(order, orders.AdvanceToSquare) and order.at:
            words = f"Advance to {order.at.square}"
        else:
            words = (_move(view, situation.movers(view, platoon), Option(order)) or Label("Hold")).text
        alike[words[0].lower() + words[1:]].append(view.platoons[platoon].name)
    return "Plan: " + "; ".join(f"{listed(names)} to {words}" for words, names in alike.items())


def cost_of_moving(view: Battle, units: Sequence[Unit]) -> str:
    """Warn of what a move would mean for these units. The usual penalty is given only in the first turns."""
    if units and view.passengers(units[0]):
        return "The men get out when it arrives."
    if len(units) == 1 and units[0].battery:
        return f"If it moves, the {BATTERIES[units[0].battery]} cannot fire this turn."
    if view.turn > _REMINDER_TURNS:
        return ""
    return f"Units that move fire last, at {signed(values.MOVING_FIRE().modifier)}."
