"""Words for each phase at a real table, and for the settings of its rolls."""

from rules.core.terrain import Cover
from rules.platoon import values
from rules.platoon.tracker import MANY_AT_ONCE, NO_EDGE, TableTurn
from rules.platoon.words import VEHICLES, Arm, Battery, Edge, Exposure, Gun, Kind, Phase, Quality
from views.platoon import terms
from views.platoon.terms import tenths
from views.text import capital, count, listed, signed

_ROLL_NAMES = {"scatter": "Roll scatter", "shell": "Roll to harm", "fire": "Fire", "melee": "Fight"}
_CHECK_NAMES = {Phase.MOVEMENT: "Charge or react", Phase.RECOVERY: "Roll to recover"}


def roll_name(roll: str, phase: Phase) -> str:
    return _ROLL_NAMES.get(roll) or _CHECK_NAMES.get(phase, "Morale check")


def guidance(turn: TableTurn) -> list[str]:
    moves, fires = (turn.sides[int(side)] for side in turn.lead.split("-"))
    match turn.phase:
        case Phase.INITIATIVE:
            tries = "; ".join(f"{turn.sides[0]} {one}, {turn.sides[1]} {another}" for one, another in turn.tries)
            return [
                f"Initiative: {turn.sides[turn.winner]} ({tries}).",
                "The winner picks who moves and who fires first.",
            ]
        case Phase.MOVEMENT:
            rates = [
                f"{_kind(kind)} {values.vehicle(kind).road:g}/{values.vehicle(kind).country:g}" for kind in VEHICLES
            ]
            return [
                f"First to move: {moves}. Take turns, a platoon at a time.",
                f"Infantry go {tenths(values.MOVEMENT().infantry)}. Road/country: {listed(rates)}.",
                "A charge needs a quality check. A target that passes its own may withdraw or fire.",
            ]
        case Phase.ARTILLERY:
            sizes = [f"{terms.BATTERIES[battery]} {tenths(values.template(battery))}" for battery in Battery]
            return [
                f"First to call: {fires}. The observer must not have moved. Square templates: {listed(sizes)}.",
                "Roll scatter, then to harm for each unit under the template. Casualties and morale come last.",
            ]
        case Phase.STATIONARY_FIRE:
            return [f"First to roll: {fires}. Units that stayed still all fire, even if knocked out in this phase."]
        case Phase.MOVING_FIRE:
            return [f"First to fire: {fires}. Units that moved fire at {signed(values.MOVING_FIRE().modifier)}."]
        case Phase.RECOVERY:
            return ["Every pinned unit of both sides takes a quality check to recover."]
    return ["Tick what applies to each unit, and fight each melee."]


def _kind(kind: str) -> str:
    return kind if kind == Kind.HALF_TRACK else kind.replace("-", " ")


def setting_label(turn: TableTurn, name: str, value: str) -> str:
    """Word one value of a setting. A drop-down shows only its chosen item, so each says what it is for."""
    first, _, second = value.partition("/")
    match name:
        case "lead":
            moves, fires = (turn.sides[int(side)] for side in value.split("-"))
            return f"Moves first: {moves} · fires first: {fires}"
        case "quality":
            whose = "Quality" if turn.phase in _CHECK_NAMES else "Target's quality"
            return f"{whose}: {value.replace('-', ' ')} ({values.SAVES[Quality(value)].needed()}+)"
        case "observer" | "range":
            return f'{"Range" if name == "range" else "Observer to target"}: up to {value}"'
        case "shells":
            return f"{capital(terms.BATTERIES[Battery(first)])} on {terms.EXPOSURES[Exposure(second)]}"
        case "figures":
            return f"Under the template: {count(int(value), 'figure')}"
        case "weapon":
            return f"Firing: {_weapon(first, second)}"
        case "cover":
            return f"Target: {terms.COVERS[Cover[value]]}"
        case "armour":
            return f"Target: {_kind(first)}, {second}"
    side = turn.sides[MANY_AT_ONCE.index(name)]
    return f"{side}: {'no modifiers' if value == NO_EDGE else terms.EDGES[Edge(value)]}"


def _weapon(name: str, figures: str) -> str:
    if not figures:
        return terms.GUNS[Gun(name)]
    if name == Arm.HMG:
        return "HMG, or a tank on infantry"
    per_die = values.SQUADS().figures_per_die
    fewest = (int(figures) - 1) // per_die * per_die + 1
    return f"{terms.ARMS[Arm(name)]} squad of {figures if fewest == int(figures) else f'{fewest}-{figures}'}"
