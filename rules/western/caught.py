"""The Stampede card: the run, whoever is caught in it, and trying to turn it."""

import shapely

from rules.core.events import Moved
from rules.core.geometry import Point, angle_between, compass
from rules.western import gunfire, harm, run, spooking, stampede
from rules.western.events import HerdChanged, HerdMoved
from rules.western.figures import TOWN, Figure
from rules.western.herds import Herd, back_along
from rules.western.state import West, WestPlay


def stampede_on(play: WestPlay, herd: Herd) -> None:
    state = play.state
    faces = stampede.run_dice(play.dice, hurried=herd.hurried)
    herd.hurried, herd.started_by = False, ""
    ran = run.advance(play, herd, sum(faces))
    way, to = compass(herd.bearing).capitalize(), state.board.clamp(herd.leader.at)
    play.tell(HerdMoved(herd.name, "stampeding", int(ran.inches), faces, way, to, ran.halt, tuple(ran.smashed)))
    if ran.inches:
        play.tell(Moved(herd.name, TOWN, tuple(ran.path[-int(ran.inches) - 1 :])))
    run.upset_wagons(play, herd, ran.path)
    for figure in state.figures:
        if figure.can_be_hurt and (depth := herd.depth(figure.at, ran.path)) is not None:
            with play.dice.rolled_by(figure.side):
                _catch(play, herd, ran.path, figure, depth)
    if ran.halt == "edge":
        leave(play, herd)
    elif ran.halt == "wall" or (ran.against is not None and not run.batter(play, ran.against)):
        herd.mood = "calm"
        play.tell(HerdChanged(herd.name, "settled"))


def leave(play: WestPlay, herd: Herd) -> None:
    herd.mood, herd.drovers = "gone", []
    play.state.wagons = [wagon for wagon in play.state.wagons if wagon.id != herd.wagon]
    play.tell(HerdChanged(herd.name, "left"))


def _catch(play: WestPlay, herd: Herd, path: list[Point], figure: Figure, depth: float) -> None:
    figure.plan = figure.aim = None
    was_riding = figure.mounted
    if was_riding and harm.keeps_seat(play, figure, in_stampede=True):
        escape = stampede.ride_out(figure.title, depth, play.dice)
        play.tell(escape)
        carried_to = back_along(path, herd.length / 2) or (path[-1], 0)
        _put(play, figure, _way_out(herd, path, figure.at) if escape.worked else carried_to[0])
    elif depth <= stampede.ON_FOOT().edge and _is_afoot(figure) and not was_riding:
        dodge = stampede.dodge(figure.title, play.dice, agile=figure.is_agile)
        play.tell(dodge)
        if dodge.worked:
            _put(play, figure, _way_out(herd, path, figure.at))
        else:
            _keep_feet_or_fall(play, figure)
    else:
        _keep_feet_or_fall(play, figure)


def _is_afoot(figure: Figure) -> bool:
    return not (figure.prone or figure.out)


def _keep_feet_or_fall(play: WestPlay, figure: Figure) -> None:
    if _is_afoot(figure):
        footing = stampede.keep_feet(figure.title, play.dice, agile=figure.is_agile)
        play.tell(footing)
        if footing.worked:
            return
    trample(play, figure)


def trample(play: WestPlay, figure: Figure) -> None:
    harm.knock_down(play.state, figure)
    trampled = stampede.trample(figure.title, play.dice)
    play.tell(trampled)
    play.state.count_happening("trample")
    for hit in trampled.hits:
        if figure.can_be_hurt:
            harm.suffer(play, figure, hit)


def _way_out(herd: Herd, path: list[Point], at: Point) -> Point:
    line = shapely.LineString(path)
    centre = Point(*line.interpolate(line.project(shapely.Point(at))).coords[0])
    bearing = centre.bearing(at)
    if centre.distance(at) < 0.1 or min(abs(angle_between(bearing, herd.bearing + way)) for way in (0, 180)) < 30:
        bearing = herd.bearing + 90
    return centre.step(bearing, herd.half_width + 0.6)


def _put(play: WestPlay, figure: Figure, at: Point) -> None:
    start, figure.at = figure.at, play.state.free_spot(at, figure)
    play.tell(Moved(figure.title, figure.side, (start, figure.at)))


def is_at_front(herd: Herd, at: Point) -> bool:
    return herd.leader.at.distance(at) <= stampede.STOP().front and herd.offset(at)[0] >= -1


def front_of(state: West, herd: Herd, figure: Figure) -> Point:
    """Return a place beside the leader, on this figure's side and out of the herd's way."""
    right = herd.half_width + 0.8 if herd.offset(figure.at)[1] >= 0 else -herd.half_width - 0.8
    return state.board.clamp(herd.leader.at.step(herd.bearing, 2).step(herd.bearing + 90, right))


def turn(play: WestPlay, figure: Figure, herd: Herd, degrees: int) -> None:
    """Try to turn a stampede by firing across the leader's nose."""
    if figure.mounted and not harm.keeps_seat(play, figure, in_stampede=True):
        _put(play, figure, herd.leader.at.step(herd.bearing, -1))
        _keep_feet_or_fall(play, figure)
        return
    bearing = (herd.bearing + degrees) % 360
    attempt = stampede.turn_herd(figure.title, play.dice, mounted=figure.mounted, way=compass(bearing).capitalize())
    play.tell(attempt)
    gunfire.discharge(figure.guns[0])
    if attempt.worked:
        herd.bearing, herd.held, herd.leader.bearing = bearing, 0, bearing
        play.state.count_happening("turn")
    spooking.hear_shot(play, figure.at, by=figure.side)


def threat_to(state: West, at: Point) -> Herd | None:
    """Find a stampede whose next run could pass over this place."""
    for herd in state.herds:
        if herd.mood == "stampeding":
            ahead, right = herd.offset(at)
            if -herd.length <= ahead <= 18 and abs(right) <= herd.half_width + 0.4:
                return herd
    return None
