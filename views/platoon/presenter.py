"""Rifles & Racket on the panel, and a commander's record."""

from collections.abc import Sequence

from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.core.geometry import compass
from rules.platoon import ground, situation, values
from rules.platoon.artillery import CallMission
from rules.platoon.career import Commander
from rules.platoon.fire_phases import PickTarget, PlanFire
from rules.platoon.forces import ADJECTIVES
from rules.platoon.movement import OrderPlatoon, OrderStand
from rules.platoon.own_force import PickForce
from rules.platoon.scenario import SpecialRule
from rules.platoon.state import Battle, Unit
from rules.platoon.words import ALLIES, SIDES, Phase, other
from views.map.scene import Scene
from views.platoon import labels, summary, table, terms
from views.presenter import Label, ScenarioPresenter, SheetPresenter
from views.text import capital, count, listed, signed

_MENUS = {
    "fire-second": "Let the enemy fire first…",
    "advance": "Advance to…",
    "assault": "Assault…",
    "stand": "Order a single stand…",
    "platoon": "Move another unit first…",
    "shell": "Shell…",
    "concentrate": "Concentrate fire on…",
    "retarget": "Change a target, or hold fire…",
    "other": "Buildings and other orders…",
    "force": "Field instead…",
    "target": "Aim at…",
}
_STANCES = {
    "fire": Label("When charged: fire", "Shoot at the chargers, and stand"),
    "withdraw": Label("When charged: withdraw", "Give up the ground, and avoid the melee"),
    "ask": Label("Fire plans: ask me", "Show each fire plan and barrage first"),
    "accept": Label("Fire plans: accept them", "Fewer clicks, for a game played over days"),
}


class PlatoonPresenter(ScenarioPresenter[Battle]):
    kind = "platoon"

    def heading(self, view: Battle) -> str:
        phase = "" if view.outcome else f" · {terms.phase_name(view.phase)}"
        return f"{view.title} · turn {view.turn} of {view.last_turn}{phase}"

    def status(self, view: Battle) -> list[str]:
        lines = [_standing(view, side) for side in SIDES]
        if view.has_rule(SpecialRule.TAKE_AND_HOLD) and not view.outcome:
            lines.append(f"The Allies have {_held_for(view)}.")
        if view.melees and not view.outcome:
            pairs = (" with ".join(terms.short(view.units[unit].tag) for unit in pair) for pair in view.melees)
            lines.append(f"Locked in melee: {', '.join(pairs)}")
        if silent := [terms.short(unit.tag) for unit in view.on_table() if unit.holds_fire and not view.outcome]:
            lines.append(f"Holding fire until told: {listed(silent)}")
        for mission in view.missions:
            lines.append(
                f"Called: {ADJECTIVES[mission.side]} {terms.BATTERIES[mission.battery]} on {mission.aim.square}"
            )
        if isinstance(step := view.step, PlanFire):
            if view.targets:
                lines.append(f"{ADJECTIVES[other(step.seat)]} targets are picked.")
        elif isinstance(step, OrderPlatoon) and (view.turn > 1 or not step.plan(view)):
            lines += _to_move(view, step)
        return lines

    def tips(self, view: Battle) -> list[str]:
        if isinstance(step := view.step, PlanFire):
            return labels.fire_plan(view, step)
        planned = step.plan(view) if isinstance(step, OrderPlatoon) else None
        return [labels.march_plan(view, planned)] if planned else []

    def prompt(self, view: Battle, decision: Decision) -> str:
        match step := view.step:
            case OrderPlatoon():
                return _orders_prompt(view, step)
            case OrderStand():
                cost = labels.cost_of_moving(view, step.units(view))
                return f"orders for {view.units[step.unit].name} alone? {cost}".rstrip()
            case CallMission():
                battery = view.units[step.battery].battery
                return f"where should your {terms.BATTERIES[battery] if battery else 'guns'} fire? Shells can scatter."
            case PickForce():
                force, quality = view.musters[step.seat]
                return f"you have a {force} force of {terms.troops(quality)}. You can change it once."
            case PickTarget():
                return f"pick a target for {view.units[step.unit].name}."
            case PlanFire() if view.phase is Phase.MOVING_FIRE:
                return f"the units that moved fire now, at {signed(values.MOVING_FIRE().modifier)}."
            case PlanFire():
                return "the units that stayed still fire now. Both sides' shots land together."
        return "you have the initiative. Moving first takes the ground; moving second lets you see their move."

    def label(self, view: Battle, option: Option) -> Label:
        return labels.label(view, option)

    def scene(self, view: Battle) -> Scene:
        return table.scene(view)

    def result(self, view: Battle) -> list[str]:
        objective = view.battlefield.objective.name
        if view.outcome and view.outcome.winners:
            winner = view.outcome.winners[0]
            why = _why_won(view, winner)
            verdict = f"{capital(terms.does(winner, 'win'))}: {why}."
        elif view.withdrawn:
            verdict = "A draw: both sides withdraw."
        elif view.turn < view.last_turn:
            verdict = "A draw: neither side would fight."
        else:
            verdict = f"A draw: {_count_at(view, SIDES[0], objective)}."
        losses = (f"{terms.SIDES[side]} {view.lost(side)} of {view.strength(side)}" for side in SIDES)
        return [verdict, f"Stands lost: {', '.join(losses)}."]

    def roster(self, view: Battle) -> list[str]:
        return [_roster_line(view, unit) for unit in view.units if unit.figures]

    def menu(self, name: str) -> str:
        return _MENUS.get(name) or super().menu(name)

    def stance(self, name: str, choice: str) -> Label:
        return _STANCES[choice]

    def summarise(self, events: Sequence[Event]) -> list[Event]:
        return summary.summarise(events)


def _orders_prompt(view: Battle, step: OrderPlatoon) -> str:
    units = step.units(view)
    if step.briefed:
        given = "; ".join(labels.by_task(view, [view.units[unit] for unit in step.briefed]).values())
        rest = f"Now orders for {listed(unit.label for unit in units)}, and all move together." if units else "Ready?"
        return f"you have {given}. {rest}"
    name = _platoon_name(view, step.platoon)
    question = f"follow the plan, or give orders for {name}." if step.plan(view) else f"orders for {name}?"
    stuck = [unit.label for unit in view.members(step.platoon) if unit not in units]
    left_behind = f" {listed(stuck)} cannot move this turn." if stuck else ""
    return f"{question}{left_behind} {labels.cost_of_moving(view, units)}".rstrip()


def _held_for(view: Battle) -> str:
    needed = count(values.BRIDGE().turns_to_hold, "turn")
    return f"held {view.battlefield.objective.name} for {view.turns_held} of {needed}"


def _why_won(view: Battle, winner: str) -> str:
    if view.withdrawn:
        return terms.does(other(winner), "withdraw")
    if winner == ALLIES and view.has_rule(SpecialRule.TAKE_AND_HOLD):
        return f"they have {_held_for(view)}"
    if winner != ALLIES and view.has_rule(SpecialRule.DEMOLITION):
        return "the bridge is blown"
    return _count_at(view, winner, view.battlefield.objective.name)


def _count_at(view: Battle, side: str, objective: str) -> str:
    ours, theirs = len(view.holders(side)), len(view.holders(other(side)))
    if not theirs:
        return f"nobody else holds {objective}" if ours else f"nobody holds {objective}"
    return f"{count(ours, 'unpinned stand')} to {theirs} at {objective}"


def _to_move(view: Battle, step: OrderPlatoon) -> list[str]:
    """Describe the orders that the platoons would carry on with."""
    alike: dict[str, list[str]] = {}
    for platoon in situation.waiting(view, step.seat):
        doing = labels.doing(view, view.members(platoon.id)) if view.turn > 1 else "awaiting orders"
        if platoon.id != step.platoon and situation.is_settled(view, platoon):
            doing = "staying put unless picked"
        alike.setdefault(doing, []).append(platoon.name)
    return ["To move: " + "; ".join(f"{listed(names)} {doing}" for doing, names in alike.items())]


def _platoon_name(view: Battle, platoon: int) -> str:
    first, *others = view.members(platoon)
    name = view.platoons[platoon].name
    if view.passengers(first):
        return f"{name}, in its {first.model or first.kind}"
    return name if others or name.endswith("Platoon") else f"the {first.name}"


def _standing(view: Battle, side: str) -> str:
    name = terms.SIDES[side].removeprefix("the ")
    commander = view.seat(side).name
    who = name if commander == f"The {name}" else f"{name} ({commander})"
    pinned = sum(unit.pinned for unit in view.on_table(side))
    parts = [f"{len(view.holders(side))} on the objective", *([f"{pinned} pinned"] if pinned else [])]
    parts.append(f"lost {view.lost(side)} of {view.strength(side)} (withdraws at {view.breaking_point(side)})")
    return f"{who}: {' · '.join(parts)}"


def _roster_line(view: Battle, unit: Unit) -> str:
    weapons = [terms.GUNS[unit.gun]] if unit.gun else []
    weapons += [terms.ARMS[unit.arm]] if unit.arm else []
    weapons += [terms.BATTERIES[unit.battery]] if unit.battery else []
    if unit.is_vehicle:
        armour = values.vehicle(unit.kind, unit.model)
        facts = [f"armour {armour.front}/{armour.side}/{armour.rear}" if armour.front else "no armour"]
        facts.append(f"facing {compass(unit.facing)}")
    else:
        facts = [f"{unit.quality.replace('-', ' ')}, saves on {values.SAVES[unit.quality].needed()}+"]
        facts.append(count(unit.figures, "figure"))
        facts.append(terms.COVERS[ground.cover_now(view, unit)] if unit.aboard is None else "riding")
    states = {"pinned": unit.pinned, "locked in melee": view.is_locked(unit), "moved": unit.moved}
    states |= {"in a building": bool(unit.inside), "hidden": unit.hidden, "holding fire": unit.holds_fire}
    return f"{unit.name} at {unit.at.square}: {', '.join([*weapons, *facts, *filter(states.__getitem__, states)])}"


class CommanderPresenter(SheetPresenter[Commander]):
    career = "commander"

    def lines(self, sheet: Commander) -> list[str]:
        name = f"{sheet.name} ({sheet.fate})" if sheet.fate else sheet.name
        battles = count(sheet.won + sheet.drawn + sheet.lost, "battle")
        return [
            f"{name}: {count(sheet.points, 'victory point')}",
            f"{battles}: won {sheet.won}, drawn {sheet.drawn}, lost {sheet.lost}",
            f"{count(sheet.stands_destroyed, 'enemy stand')} destroyed, for {sheet.stands_lost} lost",
        ]
