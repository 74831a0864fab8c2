"""Orders to move, including those that carry on from card to card."""

from rules.core.geometry import Point
from rules.core.setbacks import CameToNothing
from rules.western import caught, drive, surgery
from rules.western.events import Did, Stopped
from rules.western.figures import Figure, Plan
from rules.western.movement import can_move, cover_near, go, move_dice, note_progress, room_at, short_of
from rules.western.options import fuse_near, idle_friends, is_idle
from rules.western.state import West, WestPlay

_THREAT_RANGE = 12
"""An enemy who comes this near calls off a standing order."""
_KEEP_OFF = 5
_COVER_RANGE = 12
"""How far off a man looks for cover."""


def _threats(state: West, figure: Figure) -> int:
    return sum(figure.at.distance(enemy.at) <= _THREAT_RANGE for enemy in state.enemies(figure))


def begin(play: WestPlay, figure: Figure, plan: Plan) -> None:
    plan.threats = _threats(play.state, figure)
    figure.plan = plan
    _step(play, figure, plan)


def carry_on(play: WestPlay, figure: Figure) -> bool:
    """Spend his action on his standing order. Return False if he has none, or if it is called off."""
    state, plan = play.state, figure.plan
    if plan is None:
        return False
    if caught.threat_to(state, figure.at) or fuse_near(state, figure.at) or state.is_in_stampede(figure.at):
        play.tell(Stopped(figure.side, figure.title, "danger"))
    elif plan.errand not in ("advance", "head off") and _threats(state, figure) > plan.threats:
        play.tell(Stopped(figure.side, figure.title, "enemy"))
    elif _is_possible(state, figure, plan):
        _step(play, figure, plan)
        return True
    figure.plan = None
    return False


def _is_possible(state: West, figure: Figure, plan: Plan) -> bool:
    if plan.errand == "place":
        return can_move(figure)
    if plan.errand == "advance":
        return state.figure(plan.other).is_standing and is_idle(state, figure)
    if plan.errand == "head off":
        return can_move(figure) and _is_chasing(state, figure)
    patient = state.figure(plan.other) if plan.errand == "carry" else figure
    if state.doctor is None or surgery.is_with_doctor(state, patient):
        return False
    if plan.errand == "carry":
        return surgery.can_carry(figure, patient)
    if plan.errand == "wagon":
        return surgery.team_for(state, figure, state.wagon(plan.other)) is not None
    return can_move(figure)


def _is_chasing(state: West, figure: Figure) -> bool:
    """Say whether he has yet to get in front of a herd that his side could take, and no enemy is close."""
    herd = state.cattle
    if herd is None or herd.side == figure.side or not drive.can_be_driven(herd):
        return False
    is_pressed = any(figure.at.distance(enemy.at) <= _KEEP_OFF for enemy in state.enemies(figure))
    return not (is_pressed or caught.is_at_front(herd, figure.at))


def _step(play: WestPlay, figure: Figure, plan: Plan) -> None:
    state, doctor, start = play.state, play.state.doctor, figure.at
    arrived = False
    if plan.at:
        plan.at = room_at(play, figure, plan.at)
        arrived = go(play, figure, plan.at)
    elif plan.errand == "advance":
        _approach(play, figure, state.figure(plan.other))
    elif plan.errand == "head off":
        _head_off(play, figure)
    elif doctor and plan.errand == "carry":
        surgery.carry(play, figure, state.figure(plan.other), doctor)
    elif doctor and (team := surgery.team_for(state, figure, state.wagon(plan.other))):
        surgery.ride_wagon(play, figure, team, doctor)
    elif doctor:
        surgery.walk_to_doctor(play, figure, doctor)
    if arrived or (figure.at == start and not figure.prone):
        figure.plan = None


def _head_off(play: WestPlay, figure: Figure) -> None:
    if herd := play.state.cattle:
        go(play, figure, caught.front_of(play.state, herd, figure))
        figure.face(herd.leader.at)
        note_progress(play, f"{figure.side} front", herd.distance(figure.at))


def advance_all(play: WestPlay, figure: Figure) -> None:
    state = play.state
    friends = [*idle_friends(state, figure)]
    for man in friends:
        man.plan = Plan("advance", other=state.enemies(man)[0].id)
    play.tell(Did(figure.title, "wave on", ", ".join(man.label for man in friends)))
    begin(play, figure, Plan("advance", other=state.enemies(figure)[0].id))


def _approach(play: WestPlay, figure: Figure, enemy: Figure) -> None:
    """Close the range, stopping behind cover if there is some on the way."""
    state, gap = play.state, figure.at.distance(enemy.at)
    stride = min(max(1, move_dice(figure)) * 3, gap - _KEEP_OFF)
    spot = None if figure.mounted else cover_near(state, figure, figure.at.toward(enemy.at, stride), 5, enemy.at)
    if spot is None or not 3 <= spot.distance(enemy.at) <= gap - 3:
        in_sight = state.board.sees(figure.at, enemy.at)
        spot = short_of(figure, enemy.at, min(_KEEP_OFF, gap / 2) if in_sight else 1.5)
    go(play, figure, spot)
    note_progress(play, f"{figure.side} enemy", figure.at.distance(enemy.at))


def take_cover(play: WestPlay, figure: Figure, threat: Point) -> None:
    """Run for the nearest cover, or with none in reach lie flat or ride away."""
    spot = cover_near(play.state, figure, figure.at, _COVER_RANGE, threat) if can_move(figure) else None
    if spot:
        go(play, figure, spot)
        if not play.state.cover(figure.at, threat):
            play.tell(Stopped(figure.side, figure.title, "short of cover"))
        return
    play.tell(CameToNothing(figure.side, figure.title, "no cover"))
    if figure.mounted:
        go(play, figure, figure.at.toward(threat, -12))
    else:
        figure.prone = True
        play.tell(Did(figure.title, "lie down"))


def get_clear(play: WestPlay, figure: Figure) -> None:
    """Leave a stampede's path by its nearer side, or run from a lit fuse."""
    state = play.state
    if stick := fuse_near(state, figure.at):
        away = stick.at.bearing(figure.at)
        ways = [figure.at.step(away + turn, 7) for turn in (0, 60, -60, 120, -120)]
    elif herd := caught.threat_to(state, figure.at):
        right = herd.offset(figure.at)[1]
        sides = (1, -1) if right >= 0 else (-1, 1)
        ways = [figure.at.step(herd.bearing + 90, side * (herd.half_width + 2) - right) for side in sides]
    else:
        return
    go(play, figure, next((way for way in ways if state.route_board.can_stand(way)), ways[0]))
