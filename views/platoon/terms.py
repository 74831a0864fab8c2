"""The game's terms in plain words."""

from rules.platoon.state import Tag
from rules.platoon.words import ALLIES, AXIS, Arm, Battery, Edge, Exposure, Gun, Phase, Quality
from views.text import count

SIDES = {ALLIES: "the Allies", AXIS: "the Axis"}
ARMS = {Arm.SMG: "SMG", Arm.RIFLE: "rifle", Arm.LMG: "LMG", Arm.HMG: "HMG"}
GUNS = {Gun.LIGHT: "light gun", Gun.MEDIUM: "medium gun", Gun.HEAVY: "heavy gun", Gun.ROCKET: "rocket launcher"}
BATTERIES = {Battery.MORTAR: "mortar", Battery.FIELD_GUN: "field guns"}
EXPOSURES = {
    Exposure.OPEN: "infantry in the open",
    Exposure.COVER: "infantry in cover",
    Exposure.TRUCK: "a truck",
    Exposure.HALF_TRACK: "a half-track",
    Exposure.TANK: "a tank",
}
EDGES = {
    Edge.COMMAND_IN_SIGHT: "command stand in sight",
    Edge.COMMAND_NEAR: "command stand within a move",
    Edge.PINNED: "pinned",
    Edge.CUT_OFF: "cut off",
    Edge.SEASONED: "veteran or elite",
    Edge.CONSCRIPT: "conscript",
}
COVERS = ("in the open", "in soft cover", "in hard cover")


def phase_name(phase: Phase) -> str:
    return "morale recovery" if phase is Phase.RECOVERY else phase.replace("-", " ")


def does(side: str, verb: str) -> str:
    """Make a verb agree with a side: `the Allies win`, `the Axis wins`."""
    return f"{SIDES[side]} {verb}{'' if side == ALLIES else 's'}"


def short(tag: Tag) -> str:
    """Name a unit by its label if it is in a platoon, where labels are unique, and otherwise in full."""
    return tag.label if tag.label[0].isdigit() else tag.name


def tenths(distance: float) -> str:
    """Write a range to a tenth of an inch, since that much can change the number needed."""
    return f'{round(distance, 1):g}"'


def troops(quality: Quality) -> str:
    return f"{quality} troops" if quality in (Quality.ELITE, Quality.SECOND_RATE) else f"{quality}s"


def squads_traded(gained: int) -> str:
    if not gained:
        return "the same rifle squads"
    return f"{count(abs(gained), 'rifle squad')} {'more' if gained > 0 else 'fewer'}"
