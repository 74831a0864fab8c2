"""The card that walks a real table through the turn."""

from referee.trackers import Tracker
from rules.core.terrain import Cover
from rules.platoon import aids, values
from rules.platoon.tracker import MANY_AT_ONCE, NO_EDGE, ROLLS, TableTurn
from rules.platoon.words import VEHICLES, Arm, Battery, Edge, Exposure, Gun, Kind, Phase, Quality
from views.card import Button, Card, Item, Menu
from views.markup import bold, small
from views.platoon import terms
from views.platoon.aids import lines
from views.platoon.terms import phase_name, tenths
from views.text import capital, count, listed, signed

_ROLL_NAMES = {"scatter": "Roll scatter", "shell": "Roll to harm", "fire": "Fire", "melee": "Fight"}
_CHECK_NAMES = {Phase.MOVEMENT: "Charge or react", Phase.RECOVERY: "Roll to recover"}


def tracker_card(tracker: Tracker[TableTurn], result: aids.Result | None, is_seeded: bool) -> Card:
    turn, args = tracker.data, (tracker.id, tracker.revision)
    phases = list(Phase)
    text = [f"Turn {turn.turn} · {phase_name(turn.phase)}", *_guidance(turn)]
    if result is not None:
        outcome, *working = lines(result)
        text += [bold(f"Roll {turn.rolls_made}: {outcome}"), *working]
    following = (
        "Next turn" if turn.phase is Phase.MELEE else f"Next: {phase_name(phases[phases.index(turn.phase) + 1])}"
    )
    buttons = [Button(following, "platoon.step", (*args, 1), "primary")]
    for roll in ROLLS[turn.phase]:
        name = _ROLL_NAMES.get(roll) or _CHECK_NAMES.get(turn.phase, "Morale check")
        buttons.append(Button(name, "platoon.roll", (*args, roll), "success"))
    if (turn.turn, turn.phase) != (1, Phase.INITIATIVE):
        buttons.append(Button("Back", "platoon.step", (*args, -1)))
    buttons.append(Button("End the game", "platoon.end", (*args, 0), "danger"))
    menus = []
    for name, allowed in turn.settings().items():
        chosen = turn.chosen(name)
        items = [Item(value, _setting(turn, name, value), chosen=value in chosen) for value in allowed]
        most = len(items) if name in MANY_AT_ONCE else 1
        menus.append(Menu(capital(name.replace("-", " ")), "platoon.set", (*args, name), items, most))
    track = " → ".join(phase_name(phase).upper() if phase is turn.phase else phase_name(phase) for phase in phases)
    notes = [track, *(["DICE_SEED is set, so these dice can be foreseen."] if is_seeded else [])]
    return Card(text, footer=[small(note) for note in notes], buttons=buttons, menus=menus)


def ending_card(tracker: Tracker[TableTurn]) -> Card:
    args = (tracker.id, tracker.revision)
    return Card(
        ["End this game?", f"The tracker, now at turn {tracker.data.turn}, will be deleted."],
        buttons=[
            Button("End it", "platoon.end", (*args, 1), "danger"),
            Button("No, go back", "platoon.step", (*args, 0)),
        ],
    )


def ended_card(turn: TableTurn) -> Card:
    return Card([f"{listed(turn.sides)} stopped in turn {turn.turn}.", "/platoon turn new starts another game."])


def _guidance(turn: TableTurn) -> list[str]:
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


def _setting(turn: TableTurn, name: str, value: str) -> str:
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
