"""A battle as a scene for the map."""

from rules.core.geometry import Point, rectangle
from rules.platoon import shooting, values
from rules.platoon.artillery import CallMission
from rules.platoon.fire_phases import PickTarget, PlanFire
from rules.platoon.forces import ADJECTIVES
from rules.platoon.movement import OrderPlatoon, OrderStand
from rules.platoon.state import STAND, Barrage, Battle, Unit
from rules.platoon.words import ALLIES, AXIS, Kind, other
from views.map.scene import Faction, Mark, Prop, PropKind, Scene, Token, Trail, Zone

_FACTIONS = {ALLIES: Faction("Allies", "blue", "circle"), AXIS: Faction("Axis", "red", "square")}
_MODELS: dict[Kind, tuple[PropKind, float, float]] = {
    Kind.TRUCK: ("truck", 3, 1.5),
    Kind.HALF_TRACK: ("half-track", 3, 1.6),
    Kind.MEDIUM_TANK: ("tank", 3.2, 1.9),
    Kind.HEAVY_TANK: ("heavy-tank", 3.6, 2.2),
}
_NEAR = 9


def _active(view: Battle) -> list[Unit]:
    match step := view.step:
        case OrderPlatoon() | OrderStand():
            return step.units(view)
        case PlanFire():
            return [view.units[unit] for unit in shooting.ready(view, step.seat)]
        case PickTarget():
            return [view.units[step.unit]]
        case CallMission():
            return [view.units[step.battery]]
    return []


def scene(view: Battle) -> Scene:
    objective, active = view.battlefield.objective.at, _active(view)
    ids = {unit.id for unit in active}
    drawn = Scene(view.board, _FACTIONS, [_token(view, u, u.id in ids) for u in view.on_table() if not u.is_vehicle])
    drawn.props = [_vehicle(view, unit, unit.id in ids) for unit in view.units if unit.is_vehicle and not unit.replaced]
    drawn.zones = [Zone("goal", (objective,), values.SCENARIOS().objective_radius, "Objective")]
    # Templates stay until the player has given his first order of the next turn.
    is_stale = isinstance(view.step, OrderPlatoon | OrderStand | CallMission) and view.step.seat in view.asked
    barrages = [] if is_stale or view.outcome else view.barrages
    for barrage in barrages:
        _add_barrage(drawn, barrage)
    drawn.zones += [_aim(mission.aim) for mission in view.missions]
    if view.turn > 1:
        near = [unit.at for unit in view.on_table() if unit.at.distance(objective) <= _NEAR]
        enemy = view.on_table(other(active[0].side)) if active else []
        nearest = sorted((unit.at for unit in enemy), key=objective.distance)[:4]
        fell = [view.board.clamp(at) for barrage in barrages for at in (barrage.aim, barrage.fell)]
        drawn.focus = [objective, *near, *nearest, *fell, *(unit.at for unit in active)]
    return drawn


def _token(view: Battle, unit: Unit, is_active: bool) -> Token:
    marks: tuple[Mark, ...] = ("pinned",) if unit.pinned else ("moved",) if unit.moved and not view.outcome else ()
    name = f"{unit.name}, locked in melee" if view.is_locked(unit) else unit.name
    if unit.inside:
        name += ", hidden in a building" if unit.hidden else ", in a building"
    return Token(unit.at, unit.side, unit.label, name, marks, unit.kind is Kind.COMMAND, is_active, pips=unit.figures)


def _vehicle(view: Battle, unit: Unit, is_active: bool) -> Prop:
    kind, length, width = _MODELS[unit.kind]
    name = f"{unit.name} carrying {view.platoons[unit.platoon].name}" if view.passengers(unit) else unit.name
    label = unit.label if unit.figures else ""
    return Prop(kind, unit.at, unit.facing, length, width, unit.side, label, name, not unit.figures, is_active)


def _aim(at: Point) -> Zone:
    """Mark an aim point with a ring. It has no label, which would seem to name whoever stood next to it."""
    return Zone("danger", (at,), STAND)


def _add_barrage(drawn: Scene, barrage: Barrage) -> None:
    (x, y), half = barrage.fell, barrage.size / 2
    template = rectangle(x - half, y - half, x + half, y + half)
    drawn.zones.append(Zone("danger", template, label=f"{ADJECTIVES[barrage.side]} shells"))
    if barrage.fell != barrage.aim:
        drawn.zones.append(_aim(barrage.aim))
        drawn.trails.append(Trail((barrage.aim, barrage.fell)))
