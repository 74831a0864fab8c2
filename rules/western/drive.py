"""Driving a herd, losing it, and getting it back."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.dice import Amount
from rules.core.events import Moved
from rules.core.geometry import Point, angle_between, compass
from rules.core.rulebook import Values
from rules.core.state import Outcome
from rules.core.values import RuleValues, UpToSix
from rules.western import caught, run, spooking, stampede
from rules.western.events import HerdChanged, HerdMoved, MadeNoise
from rules.western.figures import Figure
from rules.western.herds import Herd, back_along, last_part
from rules.western.movement import note_progress
from rules.western.state import West, WestPlay
from rules.western.values import DiceCount


class _Drive(RuleValues, frozen=True):
    move: Amount
    within: Annotated[float, Meta(ge=2, le=24)]


class _Loose(RuleValues, frozen=True):
    move: Amount


class _Regain(RuleValues, frozen=True):
    figures: DiceCount
    works_on: UpToSix


_DRIVE = Values("western.drive", _Drive)
_LOOSE = Values("western.loose-herd", _Loose)
REGAIN = Values("western.regain", _Regain)
_KEEPERS = 2
_JOINING_RANGE = 6
"""How near the herd a rider must be to join its drovers."""


def drovers(state: West, herd: Herd) -> list[Figure]:
    return [state.figure(id) for id in herd.drovers]


def spare_drovers(state: West, herd: Herd) -> list[Figure]:
    """List the drovers who can leave to fight. Two stay, riders if possible, so that the herd is hard to rustle."""
    return sorted(drovers(state, herd), key=lambda man: man.mounted)[:-_KEEPERS]


def can_be_driven(herd: Herd) -> bool:
    return herd.mood in ("calm", "loose", "driven") and len(herd.animals) >= stampede.HERD().least


def is_in_hand(state: West, herd: Herd) -> bool:
    """Say whether a mounted drover is close enough to the leader to move the herd."""
    near = _DRIVE().within
    return any(man.mounted and man.at.distance(herd.leader.at) <= near for man in drovers(state, herd))


def can_join(state: West, figure: Figure) -> bool:
    herd = state.cattle
    is_ours = herd is not None and herd.mood == "driven" and herd.side == figure.side
    return bool(herd and is_ours and figure.mounted and herd.distance(figure.at) <= _JOINING_RANGE)


def fall_in(play: WestPlay, herd: Herd) -> None:
    """Put the drovers on the herd's flanks, with a rider at the leader's shoulder."""
    state = play.state
    for index, man in enumerate(sorted(drovers(state, herd), key=lambda man: not man.mounted)):
        centre, bearing = back_along(herd.trail, index // 2 * 3.5) or (herd.trail[0], herd.bearing)
        out = herd.half_width + 0.9
        if index < 2:
            centre, out = herd.leader.at, min(2.2, _DRIVE().within * 0.75)
        start, man.at = man.at, state.free_spot(centre.step(bearing + (-90 if index % 2 else 90), out), man)
        man.facing, man.plan, man.aim = bearing, None, None
        if start != man.at:
            play.tell(Moved(man.title, man.side, (start, man.at)))


def _move(play: WestPlay, herd: Herd, amount: Amount, rule: str, most: float = 1000) -> run.Run:
    before = len(play.dice.rolls)
    inches = play.dice.amount(amount, rule=rule)
    faces = tuple(face for roll in play.dice.rolls[before:] for face in roll.faces)
    moved = run.advance(play, herd, min(inches, most))
    way, to = compass(herd.bearing).capitalize(), play.state.board.clamp(herd.leader.at)
    mood: Literal["driven", "loose"] = "driven" if herd.drovers else "loose"
    play.tell(HerdMoved(herd.name, mood, int(moved.inches), faces, way, to, moved.halt, side=herd.side))
    return moved


def drive(play: WestPlay, herd: Herd, goal: Point | None) -> None:
    """Drive toward a place, or with none toward the drovers' own edge."""
    state = play.state
    bearing = round(herd.leader.at.bearing(goal), 0) if goal else state.edges[herd.side]
    if abs(angle_between(herd.bearing, bearing)) > 100:
        spooking.point_herd(herd, bearing)
    herd.bearing = bearing
    moved = _move(play, herd, _DRIVE().move, "western.drive", int(herd.leader.at.distance(goal)) if goal else 1000)
    _bring_chuck_wagon(state, herd, moved.inches)
    fall_in(play, herd)
    note_progress(play, f"{herd.side} herd", to_edge(state, herd, herd.side))
    if moved.halt == "edge":
        play.end(Outcome(f"{herd.side} drive it off", (herd.side,)))


def distances_to_edges(state: West, at: Point) -> dict[float, float]:
    """Return how far a place is from each edge of the table, by that edge's bearing."""
    size = state.map.size
    return {0.0: at.y, 90.0: size - at.x, 180.0: size - at.y, 270.0: at.x}


def to_edge(state: West, herd: Herd, side: str) -> float:
    return max(0.0, distances_to_edges(state, herd.leader.at)[state.edges[side]])


def _bring_chuck_wagon(state: West, herd: Herd, inches: float) -> None:
    for team in state.live_herds:
        if team.is_team and team.mood == "calm" and team.side == herd.side:
            start, tail = team.leader.at, herd.trail[0]
            end = start.toward(tail, max(0, min(inches + 1, start.distance(tail) - 2)))
            if start != end and state.route_board.is_clear(start, end):
                team.bearing = round(start.bearing(end), 0)
                run.line_up(state, team, last_part([*team.trail, end], team.length + 1))


def drift(play: WestPlay, herd: Herd) -> None:
    moved = _move(play, herd, _LOOSE().move, "western.loose-herd")
    if moved.halt == "edge":
        caught.leave(play, herd)
    elif moved.halt:
        herd.mood = "calm"
        play.tell(HerdChanged(herd.name, "settled"))


def count_drovers(play: WestPlay, herd: Herd) -> None:
    """Drop those who can no longer keep up, and let the herd loose if that leaves none."""
    herd.drovers = [man.id for man in drovers(play.state, herd) if man.is_standing and not (man.prone or man.cowed)]
    if not can_be_driven(herd):
        herd.drovers = []
    if herd.mood == "driven" and not herd.drovers:
        herd.mood, herd.side = "loose", ""
        play.tell(HerdChanged(herd.name, "loose"))


def men_needed(herd: Herd) -> int:
    """Return how many men must be in front of a herd to take it."""
    return max(REGAIN().figures, len(herd.drovers) + 1)


def noisemakers(state: West, figure: Figure) -> list[Figure]:
    """List this figure and his friends in front of a herd that they could take, or nobody if they are too few."""
    herd = state.cattle
    if not (state.edges and herd and can_be_driven(herd) and herd.side != figure.side):
        return []
    able = [man for man in state.standing(figure.side) if not (man.shaken or man.prone or man.delay or man.cowed)]
    there = [man for man in able if caught.is_at_front(herd, man.at)]
    return there if figure in there and len(there) >= men_needed(herd) else []


def make_noise(play: WestPlay, figure: Figure, herd: Herd) -> None:
    men = noisemakers(play.state, figure)
    helpers = [man for man in men if man is not figure]
    face = play.dice.d6(rule="western.regain")
    noise = MadeNoise(figure.title, face, REGAIN().works_on, tuple(man.title for man in helpers), herd.side)
    play.tell(noise)
    if noise.worked:
        herd.mood, herd.side, herd.drovers, herd.drives = "driven", figure.side, [man.id for man in men], 0
        play.state.count_happening("rustle")
        fall_in(play, herd)
    else:
        for man in helpers:
            man.delay += 1
