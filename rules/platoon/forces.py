"""Musters a side from its order of battle, and sets it on the table."""

from collections.abc import Sequence
from itertools import chain, count, cycle

from rules.core.geometry import Point
from rules.platoon import ground, values
from rules.platoon.companies import Roll, present
from rules.platoon.state import Battle, Platoon, Unit
from rules.platoon.words import ALLIES, AXIS, VEHICLES, Kind, Quality

ADJECTIVES = {ALLIES: "Allied", AXIS: "Axis"}
_NAMES = {
    Kind.COMMAND: ("command", "HQ"),
    Kind.RIFLES: ("rifles", "RIF"),
    Kind.LMG: ("LMG", "LMG"),
    Kind.HMG: ("HMG", "HMG"),
    Kind.ROCKETS: ("rocket team", "RKT"),
    Kind.MORTAR: ("mortar", "MOR"),
    Kind.OBSERVER: ("observer", "OBS"),
    Kind.TRUCK: ("truck", "TRK"),
    Kind.HALF_TRACK: ("half-track", "HT"),
    Kind.MEDIUM_TANK: ("tank", "TNK"),
    Kind.HEAVY_TANK: ("heavy tank", "TNK"),
}
_LETTERS = {Kind.COMMAND: "HQ", Kind.LMG: "MG", Kind.ROCKETS: "AT"}
_POSTS = {Kind.OBSERVER: "observer", Kind.MORTAR: "mortar", **dict.fromkeys(VEHICLES, "vehicle")}
"""The place on the map where a unit that is by itself starts."""
_FORMATION = ((0, 1), (-2, -0.6), (2, -0.6), (0, -1), (-2, 1.4), (2, 1.4))
"""Inches to the right of and behind a platoon's starting point."""


def noun_for(kind: Kind) -> str:
    return _NAMES[kind][0]


def muster(state: Battle, side: str, force: Sequence[Sequence[Kind]], quality: Quality) -> None:
    """Set a side's force on the table. Its platoons take numbers that the enemy's have not, so that labels differ."""
    field, facing = state.battlefield, state.battlefield.facing(side)
    in_use = {state.platoons[unit.platoon].name for unit in state.units if not unit.replaced}
    numbering = (number for number in count(1) if f"{number} Platoon" not in in_use)
    on_foot, on_wheels = cycle(field.starts("start", side)), cycle(field.starts("carrier", side))
    for kinds in force:
        if len(kinds) == 1:
            noun, label, model = _next_of(state, side, kinds[0])
            platoon = new_platoon(state, side, noun)
            at = field.starts(_POSTS.get(kinds[0], "support"), side)[0]
            enlist(state, platoon, kinds[0], label, f"{ADJECTIVES[side]} {noun}", quality, at).model = model
            continue
        number, letters, centre = next(numbering), iter("ABCDEF"), next(on_foot)
        platoon, carrier = new_platoon(state, side, f"{number} Platoon"), None
        for kind in (kind for kind in kinds if kind in VEHICLES):
            noun, label, model = _next_of(state, side, kind)
            carrier = enlist(state, platoon, kind, label, f"{ADJECTIVES[side]} {noun}", quality, next(on_wheels))
            carrier.model = model
        for kind, (right, behind) in zip((kind for kind in kinds if kind not in VEHICLES), _FORMATION, strict=False):
            at = centre.step(facing + 90, right).step(facing + 180, behind)
            label = f"{number}{_LETTERS.get(kind) or next(letters)}"[:3]
            stand = enlist(state, platoon, kind, label, f"{ADJECTIVES[side]} {_NAMES[kind][0]} {label}", quality, at)
            if carrier:
                stand.aboard, stand.at = carrier.id, carrier.at


def muster_company(state: Battle, side: str, roll: Roll) -> None:
    """Set a company on the table, each stand as it is listed. Its units follow the order of the roll."""
    platoons, first = present(roll), len(state.units)
    muster(state, side, [[stand.kind for stand in platoon] for platoon in platoons], Quality.REGULAR)
    for unit, stand in zip(state.units[first:], chain(*platoons), strict=True):
        unit.figures, unit.quality = min(unit.figures, stand.figures), stand.quality


def _next_of(state: Battle, side: str, kind: Kind) -> tuple[str, str, str]:
    """Return the noun, label and model of a side's next unit. Each of a GM's vehicles stands in for one of its kind."""
    fielded = {unit.model for unit in state.units if unit.side == side and not unit.replaced}
    for name, new in values.NEW_VEHICLES().items():
        if new.like.replace("_", "-") == kind and new.army in ("both", side) and name not in fielded:
            return name, "".join(filter(str.isalnum, name)).upper()[:3], name
    return *_NAMES[kind], ""


def replace(state: Battle, side: str, force: Sequence[Sequence[Kind]], quality: Quality) -> None:
    """Take a side's force off the table, and set out another. The stands that a GM's cast lead stay."""
    for unit in state.units:
        if unit.side == side and all(part.piece != unit.id for part in state.cast):
            unit.figures, unit.aboard, unit.task, unit.replaced = 0, None, None, True
    muster(state, side, force, quality)


def new_platoon(state: Battle, side: str, name: str) -> Platoon:
    state.platoons.append(Platoon(len(state.platoons), side, name))
    return state.platoons[-1]


def enlist(state: Battle, platoon: Platoon, kind: Kind, label: str, name: str, quality: Quality, at: Point) -> Unit:
    side = platoon.side
    taken = {unit.label for unit in state.units if unit.side == side and not unit.replaced}
    if label in taken:
        label = next(spare for number in count(2) if (spare := f"{label[0]}{number}") not in taken)
        name = f"{name} ({label})"
    unit = Unit(len(state.units), side, platoon.id, kind, label, name, quality, at, values.full_strength(kind))
    unit.facing = state.battlefield.facing(side)
    unit.at = ground.room_near(state, unit, at)
    state.units.append(unit)
    return unit
