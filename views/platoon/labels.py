"""What each order is called on the panel, and the odds that go with it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rules.core.decisions import Option, Order
from rules.core.orders import Back, Hold, TakeCover
from rules.platoon import artillery, ground, melee, odds, orders, rolls, shooting, situation, values
from rules.platoon.artillery import CallMission
from rules.platoon.fire_phases import PickTarget, PlanFire
from rules.platoon.movement import OrderPlatoon, OrderStand
from rules.platoon.shooting import Shot
from rules.platoon.state import Battle, Unit
from rules.platoon.words import Kind
from views.platoon import workings
from views.platoon.terms import COVERS, short, tenths
from views.presenter import Label
from views.text import capital, count, inches, listed, percent, signed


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
    assert isinstance(step, OrderPlatoon | OrderStand)
    return _move(view, step.units(view), option) or _other_order(view, option)


def doing(view: Battle, units: Sequence[Unit]) -> str:
    """Describe the standing order of the first of these units that has one."""
    task = next((unit.task for unit in units if unit.task), None)
    if task is None:
        return "holding"
    if task.verb == "assault" and task.target is not None and not view.units[task.target].figures:
        return "assaulting any enemy in reach"
    return {"advance": "heading for {}", "cover": "taking cover", "assault": "assaulting {}", "face": "facing {}"}[
        task.verb
    ].format(task.goal)


def _move(view: Battle, units: list[Unit], option: Option) -> Label | None:
    match option.order:
        case orders.Advance(place):
            name, at = view.battlefield.destinations[place]
            away = min(unit.at.distance(at) for unit in units)
            shelter = ", with cover" if view.battlefield.is_sheltered(at) and not units[0].is_vehicle else ""
            hint = f"{at.square}, {inches(away)} away{shelter}" if option.menu else ""
            return Label(f"Advance to {name}", hint)
        case orders.AdvanceToSquare():
            return Label("Advance to a square…", "Pick it from the map")
        case Hold():
            if not any(situation.has_target(view, unit) for unit in units):
                return Label("Hold")
            return Label("Hold and call the guns" if units[0].kind is Kind.OBSERVER else "Hold and fire")
        case TakeCover():
            return Label("Take cover")
        case orders.Dismount():
            return Label("Dismount here")
        case orders.Face(target):
            return Label(f"Turn to face the {view.units[target].name}")
        case orders.Assault(target):
            return _assault(view, units, view.units[target], option.odds or 0)
    return None


def _assault(view: Battle, units: list[Unit], enemy: Unit, chance: float) -> Label:
    stand = ground.nearest(enemy.at, units) or units[0]
    away = stand.at.distance(enemy.at)
    reach = (
        f"{percent(odds.passes(stand.quality))} to charge" if melee.is_within_charge(stand, enemy) else "two moves off"
    )
    return Label(
        f"Assault {short(enemy.tag)}", f"{inches(away)}, {_condition(enemy)}: {reach}, {percent(chance)} to win"
    )


def _other_order(view: Battle, option: Option) -> Label:
    match option.order:
        case orders.PickStand(unit):
            stand = view.units[unit]
            cover = COVERS[ground.cover_now(view, stand)]
            return Label(stand.name, f"{stand.at.square}, {_condition(stand)}, {cover}, {doing(view, [stand])}")
        case orders.PickPlatoon(platoon):
            return Label(capital(view.platoons[platoon].name), capital(doing(view, view.members(platoon))))
        case orders.FollowPlan():
            return Label("All follow the plan")
        case orders.CarryOn():
            return Label("All carry on")
    return Label("Move as ordered")


def _condition(unit: Unit) -> str:
    return count(unit.figures, "figure") + (", pinned" if unit.pinned else "")


def _mission(view: Battle, step: CallMission, option: Option) -> Label:
    if isinstance(option.order, orders.NoBarrage):
        return Label("No barrage")
    if not isinstance(option.order, orders.Shell):
        return Label("Shell a square…", "Any that your observer can see")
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
            return Label(f"Concentrate on {short(enemy.tag)}", f"All who can, at once: {chance} {effect}")
        case orders.PickStand(unit):
            return Label(view.units[unit].name, f"At {view.units[unit].at.square}")
        case orders.AimAt(target) if isinstance(step, PickTarget):
            (shot,) = shooting.shots(view, view.units[step.unit], [view.units[target]])
            return Label(f"Aim at {short(shot.target.tag)}", f"{_range_and_roll(shot)}: {chance} {_effect(shot)}")
    return Label("Fire as planned", f"{chance} to do harm")


def _effect(shot: Shot) -> str:
    return "to destroy it" if shot.target.is_vehicle else "for a casualty"


def _range_and_roll(shot: Shot) -> str:
    aimed = shot.aimed
    if isinstance(aimed, rolls.Round):
        return f"{tenths(aimed.inches)}, {aimed.aspect} armour, needs {aimed.needed}+"
    return f"{tenths(aimed.inches)}{', in cover' if aimed.cover else ''}, needs {workings.needs(aimed)}"


def fire_plan(view: Battle, step: PlanFire) -> list[str]:
    """Describe the fire plan, with a line for each target."""
    by_target = defaultdict(list)
    for shot in shooting.plan(view, shooting.ready(view, step.seat), step.wishes):
        by_target[shot.target.id].append(shot)
    lines = []
    for shots in by_target.values():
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


def cost_of_moving() -> str:
    return f"Units that move fire last, at {signed(values.MOVING_FIRE().modifier)}."
