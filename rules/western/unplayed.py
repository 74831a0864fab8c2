"""The actions that no player chooses: of townsfolk, and of men who are senseless, frightened or running."""

from rules.core.geometry import Point
from rules.western import actions, caught, errands, orders, surgery
from rules.western.events import Did, Left, Stirred, Woke
from rules.western.figures import TOWN, Figure
from rules.western.movement import can_move, cover_near, go
from rules.western.options import fuse_near
from rules.western.state import WestPlay
from rules.western.wounds import WOUNDS

_ALARM_RANGE = 10
"""How near gunfire must be to send townsfolk for cover."""


def is_free(figure: Figure) -> bool:
    """Say whether his player chooses his next action."""
    return figure.is_standing and figure.side != TOWN and not (figure.delay or figure.cowed)


def take_turn(play: WestPlay, figure: Figure) -> None:
    if figure.out:
        play.dice.explain(f"{figure.title} is knocked out, and comes round on a {WOUNDS().wakes_on}.")
        face = play.dice.d6(rule="western.wounds")
        figure.out = face < WOUNDS().wakes_on
        play.tell((Stirred if figure.out else Woke)(figure.title, face))
    elif figure.delay:
        figure.delay -= 1
        play.tell(Did(figure.title, "delay"))
    elif play.state.is_in_stampede(figure.at):
        figure.cowed = False
    elif figure.fate == "fleeing":
        _flee(play, figure)
    elif figure.cowed:
        _cower(play, figure)
    else:
        _keep_safe(play, figure)


def _cower(play: WestPlay, figure: Figure) -> None:
    state = play.state
    figure.cowed, figure.plan, figure.aim = False, None, None
    gun = state.swept[0] if state.swept else figure.at
    if state.cover(figure.at, gun) and not figure.mounted:
        actions.act(play, figure, orders.DuckBack())
    else:
        errands.take_cover(play, figure, gun)


def _flee(play: WestPlay, figure: Figure) -> None:
    board, (x, y) = play.state.board, figure.at
    if figure.prone and figure.can_walk:
        figure.prone = figure.down = False
        return
    if not can_move(figure):
        figure.fate = "surrendered"
        return
    if not figure.leader and figure.is_wounded and not figure.doctored and (doctor := play.state.doctor):
        # He is out of the fight, but a hired hand has no career to lose by trying the doctor on his way.
        if surgery.is_with_doctor(play.state, figure):
            surgery.operate(play, figure)
        else:
            surgery.walk_to_doctor(play, figure, doctor)
        return
    edges = (Point(0, y), Point(board.size, y), Point(x, 0), Point(x, board.size))
    go(play, figure, min(edges, key=figure.at.distance), "flee")
    if board.edge_distance(figure.at) <= 1:
        figure.fate = "fled"
        play.tell(Left(figure.title))


def _keep_safe(play: WestPlay, figure: Figure) -> None:
    state = play.state
    if figure.shaken:
        figure.shaken = False
    elif figure.prone and figure.can_walk:
        figure.prone = figure.down = False
    elif figure.id == state.healer_id:
        surgery.doctors_turn(play, figure)
    elif not can_move(figure):
        return
    elif fuse_near(state, figure.at) or caught.threat_to(state, figure.at):
        errands.get_clear(play, figure)
    elif (shot := state.last_shot) and shot.distance(figure.at) < _ALARM_RANGE and not state.cover(figure.at, shot):
        away = figure.at.toward(shot, -5)
        go(play, figure, cover_near(state, figure, away, 5, shot) or away)
