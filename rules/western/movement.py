"""Walking, riding and crawling, one die at a time."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from rules.core.dice import Amount
from rules.core.events import Moved
from rules.core.geometry import Point, angle_between
from rules.core.routes import route
from rules.core.rulebook import Values
from rules.core.setbacks import CameToNothing, Obstacle, tell_if_diverted
from rules.core.spots import vacant
from rules.core.values import Modifier, RuleValues
from rules.western.events import Gait, Stopped, Went
from rules.western.figures import TOWN, Class, Figure
from rules.western.stampede import HORSES
from rules.western.state import West, WestPlay
from rules.western.values import Count, DiceCount, Inches
from rules.western.wounds import ARMS, Location, Severity, count_wounds


class _Actions(RuleValues, frozen=True):
    move_dice: DiceCount
    citizen_move_dice: DiceCount
    move_and_fire_dice: DiceCount
    laden_dice: DiceCount
    shift: Inches


class _Prone(RuleValues, frozen=True):
    crawl: Amount
    hurt_crawl: Amount
    crippled_crawl: Amount
    crippled_may_crawl: bool
    firing: Modifier
    pistol_blazing: Count
    rifle_blazing: Count


ACTIONS = Values("western.actions", _Actions)
PRONE = Values("western.prone", _Prone)
REACH = 2.0
"""How near a man must be to lay hands on a horse, a gun or a friend."""
_SHARP_TURN = 60
"""Degrees of turn that need a new movement die."""


def crawl(figure: Figure) -> Amount | None:
    """Return what he rolls to crawl, or None if he cannot."""
    prone = PRONE()
    if not figure.can_walk and figure.down:
        arms_hurt = any(wound.location in ARMS and wound.severity > Severity.GRAZE for wound in figure.wounds)
        return prone.crippled_crawl if prone.crippled_may_crawl and not arms_hurt else None
    is_hurt = count_wounds(figure.wounds, Severity.SERIOUS) or count_wounds(figure.wounds, Severity.FLESH) >= 2
    return prone.hurt_crawl if is_hurt else prone.crawl


def move_dice(figure: Figure, *, firing: bool = False) -> int:
    """Count the movement dice of a man on his feet or in the saddle."""
    dice = _unladen_dice(figure, firing=firing)
    return min(dice, ACTIONS().laden_dice) if figure.has_box else dice


def _unladen_dice(figure: Figure, *, firing: bool) -> int:
    if figure.mounted:
        return max(1, HORSES().move_dice - 1) if firing else HORSES().move_dice
    actions = ACTIONS()
    dice = actions.citizen_move_dice if figure.rank is Class.CITIZEN else actions.move_dice
    if firing:
        dice = min(dice, actions.move_and_fire_dice)
    return max(0, dice - count_wounds(figure.wounds, Severity.FLESH, Location.LEGS))


def is_upright(figure: Figure) -> bool:
    """Say whether he can move faster than a crawl."""
    return not figure.prone and move_dice(figure) > 0


def can_move(figure: Figure) -> bool:
    return is_upright(figure) or crawl(figure) is not None


def walk(points: Sequence[Point], legs: Sequence[float]) -> tuple[list[Point], int]:
    """Follow a route with each die in turn. Returns the path, and how many dice were not needed."""
    path, ahead = [points[0]], [at for at in points[1:] if at != points[0]]
    for used, inches in enumerate(legs):
        if not ahead:
            return path, len(legs) - used
        bearing = path[-1].bearing(ahead[0])
        while ahead and inches > 0 and abs(angle_between(bearing, path[-1].bearing(ahead[0]))) <= _SHARP_TURN:
            gap = path[-1].distance(ahead[0])
            path.append(ahead.pop(0) if gap <= inches else path[-1].toward(ahead[0], inches))
            inches -= gap
    return path, 0


def up_to_stampede(state: West, path: list[Point]) -> list[Point]:
    """Cut a path short where it meets running animals."""
    if any(herd.mood == "stampeding" for herd in state.herds):
        for index, (start, end) in enumerate(pairwise(path)):
            steps = [*(start.toward(end, inches) for inches in range(ceil(start.distance(end)))), end]
            for before, after in pairwise(steps):
                if state.is_in_stampede(after):
                    return path[: index + 1] if before == start else [*path[: index + 1], before]
    return path


def room_at(play: WestPlay, figure: Figure, wanted: Point) -> Point:
    """Find room for him at a place that he was sent to, and say so if that is in another square."""
    state = play.state
    spot = state.free_spot(wanted, figure)
    why: Obstacle = "taken" if state.board.can_stand(wanted, state.props) else "no room"
    tell_if_diverted(play, figure.side, figure.title, wanted, spot, why)
    return spot


def go(play: WestPlay, figure: Figure, goal: Point, gait: Gait | None = None, *, dice: int | None = None) -> bool:
    """Roll his movement and head for a place. Returns whether he got there, or never can."""
    state = play.state
    goal = state.free_spot(goal, figure)
    rolled_before = len(play.dice.rolls)
    legs: Sequence[float]
    if gait == "shift":
        legs = [ACTIONS().shift]
    elif dice or is_upright(figure):
        legs = play.dice.roll(dice or move_dice(figure), rule="western.actions")
        gait = gait or ("ride" if figure.mounted else "run")
    else:
        legs, gait = [max(0, play.dice.amount(crawl(figure) or "0", rule="western.prone"))], "crawl"
        figure.prone = True
    way = route(state.route_board, figure.at, goal)
    walked, spare = walk(way.points if way else [figure.at], legs)
    path = up_to_stampede(state, walked)
    is_barred = path[-1] != walked[-1]
    arrived = path[-1] == goal
    if len(path) > 1:
        path[-1] = figure.at = goal if arrived else state.free_spot(path[-1], figure)
        figure.facing = round(path[-2].bearing(path[-1]), 1)
    if spare or gait == "shift":
        face_enemy(state, figure)
    faces = tuple(face for roll in play.dice.rolls[rolled_before:] for face in roll.faces)
    if figure.side == TOWN:
        play.tell(Moved(figure.title, figure.side, tuple(path)))
    else:
        in_cover = any(state.cover(figure.at, enemy.at) for enemy in state.enemies(figure)[:1])
        is_sent = figure.plan and figure.plan.at and way and figure.at.square != goal.square
        play.tell(Went(figure.title, figure.side, tuple(path), gait, faces, in_cover, goal if is_sent else None))
        if way is None:
            play.tell(CameToNothing(figure.side, figure.title, "no way", goal.square))
        elif is_barred:
            play.tell(Stopped(figure.side, figure.title, "stampede"))
    return arrived or way is None


def face_enemy(state: West, figure: Figure) -> None:
    if figure.side != TOWN and (enemies := state.enemies(figure)):
        figure.face(enemies[0].at)


def cover_near(state: West, figure: Figure, near: Point, within: float, threat: Point) -> Point | None:
    """Find the free place nearest to `near` that gives cover from a threat, and a view of it."""
    taken = [other.at for other in state.figures if other is not figure and other.on_table]
    # The unbroken table's spots are worked out once for every game; those that no longer cover drop out here.
    for spot in vacant(state.map.board().cover_spots(near, within, state.props)[:24], taken):
        if state.cover(spot, threat) and state.board.sees(spot, threat):
            return spot
    return None


def short_of(figure: Figure, at: Point, inches: float) -> Point:
    """Return the place on the straight line to `at` that is so many inches short of it."""
    return at.toward(figure.at, min(inches, at.distance(figure.at)))


def note_progress(play: WestPlay, goal: str, distance: float) -> None:
    if distance < play.state.nearest.get(goal, 1000) - 1:
        play.state.nearest[goal] = round(distance, 1)
        play.progress()
