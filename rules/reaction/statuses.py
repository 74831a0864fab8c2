"""Ducking back, hunkering down and retiring."""

from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.events import Reaction
from rules.reaction.fight import F
from rules.reaction.figures import Exit, Figure, Status, nearest
from rules.reaction.movement import allowance, leave, shelter, unlock, walk, way_out, way_to
from rules.reaction.sight import is_covered, sees
from rules.reaction.values import FAST_MOVE, STATUSES


def duck_back(play: Play[F], figure: Figure, threat: Point | None) -> None:
    fight = play.state
    if figure.status is Status.READY:
        figure.status = Status.DUCKED
    figure.fast = figure.charging = False
    if figure.vehicle is not None or figure.locked is not None or threat is None:
        return
    if is_covered(fight, figure.at, threat) or not sees(fight, threat, figure.at):
        return
    if spot := shelter(fight, figure, threat, STATUSES().duck):
        walk(play, figure, spot, STATUSES().duck)
    else:
        figure.prone = True


def _hunker_down(play: Play[F], figure: Figure, threat: Point | None) -> None:
    duck_back(play, figure, threat)
    figure.status = Status.HUNKERED


def retire(play: Play[F], figure: Figure, threat: Point | None) -> None:
    fight = play.state
    if figure.vehicle is not None:
        _hunker_down(play, figure, threat)
        return
    give_way(play, figure, Status.RETIRING)
    if fight.is_bystander(figure):
        figure.exit = Exit.RAN
    else:
        figure.goal = way_out(fight, figure, threat)
        run_on(play, figure, allowance(fight, figure))


def run_on(play: Play[F], figure: Figure, inches: float | None = None) -> None:
    """Take a retiring figure toward the edge, and off it."""
    goal = figure.goal or way_out(play.state, figure)
    figure.fast = True
    if way_to(play.state, figure, goal) is None or walk(play, figure, goal, FAST_MOVE[2] if inches is None else inches):
        leave(play, [figure], Exit.RAN)


def give_way(play: Play[F], figure: Figure, status: Status) -> None:
    """Give a figure a new status, and stop whatever it was doing."""
    figure.status = status
    figure.fast = figure.charging = figure.fetching = False
    figure.carrying, figure.plan, figure.goal = None, "", None
    unlock(play.state, figure)
    if status is not Status.STUNNED:
        play.state.let_go(play, figure)


def flinch(play: Play[F], figure: Figure, reaction: Reaction, threat: Point | None = None) -> None:
    """Duck back, hunker down or retire, if that is the reaction. The threat is the nearest enemy unless given."""
    act = {Reaction.DUCK_BACK: duck_back, Reaction.HUNKER_DOWN: _hunker_down, Reaction.RETIRE: retire}.get(reaction)
    if act:
        if threat is None and (enemies := play.state.enemies(figure)):
            threat = nearest(figure.at, enemies).at
        act(play, figure, threat)
