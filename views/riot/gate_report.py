"""How things stand at the gates, in words and on the map."""

from rules.core.geometry import footprint
from rules.riot.gates import lines
from rules.riot.scenario import SpecialRule
from rules.riot.siege import Crowd
from rules.riot.state import Riot
from rules.riot.street import Gate
from rules.riot.values import WAVES
from views.map.scene import Trail, Zone
from views.riot.wording import MOOD_NAMES
from views.text import capital, count, listed, percent


def goal(view: Riot) -> list[str]:
    setting = view.setting
    costs = "Each who gets through costs patience"
    if setting.has(SpecialRule.FORCE_COUNTS):
        costs += ", and so do gas, injuries and above all deaths"
    waves = count(len(setting.waves), "wave")
    return [
        f"Hold the gates against {waves} until dawn, before the city’s {setting.patience} patience runs out. {costs}.",
        *filter(None, [view.map.briefing]),
    ]


def status(view: Riot) -> list[str]:
    """Give the patience that is left, and a line for each gate that a crowd is making for."""
    coming = next((f"next wave on turn {wave.turn}" for wave in view.setting.waves if wave.turn > view.turn), "")
    gas = f"{count(view.rounds, 'round')} of gas" if view.rounds else "no gas"
    facts = [f"Patience {view.patience_left} of {view.setting.patience}", gas, coming or "last wave"]
    return [" · ".join(facts), *(_gate_line(view, gate) for gate in view.street.gates if lines.bound_for(view, gate))]


def _gate_line(view: Riot, gate: Gate) -> str:
    due, is_held = lines.due_at(view, gate), bool(lines.guards(view, gate))
    later = [crowd for crowd in lines.bound_for(view, gate) if crowd not in due]
    facts = [f"{_crowds(view, crowds)} {when}" for crowds, when in ((due, "due now"), (later, "due later")) if crowds]
    if not is_held:
        facts.append("OPEN")
    elif due:
        facts.append(f"{percent(lines.forecast(view, gate, due).holds)} to hold")
    return f"{capital(gate.name)}: {', '.join(facts)}"


def _crowds(view: Riot, crowds: list[Crowd]) -> str:
    def told(crowd: Crowd) -> str:
        led = "led" if lines.ringleader_of(view, crowd) else ""
        facts = [str(len(lines.members_of(view, crowd))), led, MOOD_NAMES[crowd.mood] if crowd.anger else ""]
        return f"{crowd.letter} ({', '.join(filter(None, facts))})"

    return listed(map(told, crowds))


def reckoning(view: Riot) -> list[str]:
    assert view.siege is not None
    blame = view.blame()
    costs = {"those who got through": blame.through, "gas": blame.gas, "injuries": blame.injuries}
    spent = [f"{cost} for {what}" for what, cost in (costs | {"killings": blame.killings}).items() if cost]
    left = f"Patience left: {view.patience_left} of {view.setting.patience}"
    return [
        f"{left}, after {listed(spent)}." if spent else f"{left}.",
        f"Got through: {len(view.siege.through) or 'nobody'} · went home: {view.siege.went_home or 'nobody'}",
    ]


def gate_zones(view: Riot) -> list[Zone]:
    """Outline each gate, as a danger while a crowd is making for it and nobody holds it."""
    return [
        Zone(
            "danger" if lines.bound_for(view, gate) and not lines.guards(view, gate) else "goal",
            footprint(gate.at, gate.outward + 90, gate.width, 1),
            label=capital(gate.name.removeprefix("the ")),
        )
        for gate in view.street.gates
    ]


def next_moves(view: Riot) -> list[Trail]:
    """Draw the way that each crowd will walk this turn."""
    trails = []
    for crowd in lines.crowds_of(view):
        way = lines.way_to_gate(view, crowd, view.street.gates[crowd.gate])
        if way and way.cost > 2 and not lines.is_reeling(view, crowd):
            trails.append(Trail(way.walk(WAVES().move)))
    return trails
