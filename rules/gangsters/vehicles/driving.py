"""What a driver does with his activation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.core.dice import Dice, passed
from rules.core.geometry import Point, angle_between
from rules.core.play import Play
from rules.gangsters.places import Road
from rules.gangsters.vehicles.events import Boarded, Drove, Rammed, RanAt, SpunRound, Started
from rules.gangsters.vehicles.motion import batter, crash, driver_of, lose_control, seat_riders, slide, travel
from rules.gangsters.vehicles.steering import Line, clear_runs, is_risky, steer
from rules.gangsters.vehicles.values import DRIVING, FLOORING, RAM, Grip, model
from rules.reaction.aiming import can_shoot
from rules.reaction.damage import casualties, note_attack
from rules.reaction.fight import F, Fight
from rules.reaction.figures import Figure, Vehicle
from rules.reaction.melee import chance_of_more
from rules.reaction.shooting import in_sight
from rules.reaction.sight import sees
from rules.reaction.values import DICE, MOVE, successes


def room_in(fight: Fight, vehicle: Vehicle) -> tuple[int, int]:
    """Count a vehicle's free seats and its free running boards."""
    riders = [rider for rider in fight.aboard(vehicle) if not rider.is_down]
    outside = sum(rider.running_board for rider in riders)
    return model(vehicle).seats - len(riders) + outside, model(vehicle).boards - outside


def board(play: Play[F], vehicle: Vehicle, arrivals: Sequence[tuple[Figure, float]]) -> None:
    """Take aboard those who have reached a vehicle, each with the inches he has left. A new driver starts it."""
    fight = play.state
    boarded = []
    for figure, left in sorted(arrivals, key=lambda pair: (not pair[0].drives, not pair[0].star, -pair[0].rep)):
        seats, boards = room_in(fight, vehicle)
        gets_in = seats > 0 and left >= MOVE().opening
        if gets_in or (boards > 0 and figure.carrying is None):
            figure.vehicle, figure.running_board, figure.plan, figure.goal = vehicle.id, not gets_in, "", None
            if figure.carrying is not None:
                fight.figure(figure.carrying).vehicle, figure.carrying = vehicle.id, None
            boarded.append(figure)
    if not boarded:
        return
    vehicle.side = boarded[0].side
    inside = [figure for figure in boarded if not figure.running_board]
    play.tell(Boarded(vehicle.name, [one.name for one in inside], [one.name for one in boarded if one.running_board]))
    if inside and driver_of(fight, vehicle) is None:
        take_wheel(play, vehicle, inside)
    seat_riders(fight, vehicle)


def climb_in(fight: Fight, vehicle: Vehicle, crew: Sequence[Figure]) -> None:
    """Move active riders from the running boards to any seats that are free."""
    for rider in [one for one in crew if one.running_board][: max(0, room_in(fight, vehicle)[0])]:
        rider.running_board = False
    seat_riders(fight, vehicle)


def take_wheel(play: Play[F], vehicle: Vehicle, riders: Sequence[Figure]) -> None:
    driver = max(riders, key=lambda one: (one.drives, one.rep, not one.running_board, one.star))
    if driver.running_board and room_in(play.state, vehicle)[0] <= 0:
        next(one for one in play.state.aboard(vehicle) if not (one.running_board or one.is_down)).running_board = True
    vehicle.driver, vehicle.running, vehicle.speed, driver.running_board = driver.id, True, 0, False
    seat_riders(play.state, vehicle)
    play.tell(Started(driver.name))


def full_move(vehicle: Vehicle) -> float:
    """Return how far a vehicle can go in one activation. It is halved if the engine must be started first."""
    return model(vehicle).speed / (1 if vehicle.running else 2)


@contextmanager
def _watched(play: Play[F], vehicle: Vehicle, driver: Figure) -> Iterator[None]:
    """Give an In Sight test to the enemies who see the vehicle only after the move made in this block."""
    fight = play.state
    enemies = [one for one in fight.figures if fight.is_hostile(one, driver) and can_shoot(one)]
    blind = [one for one in enemies if not sees(fight, vehicle.at, one.at)]
    yield
    riders = fight.aboard(vehicle)
    in_sight(play, blind, [rider for rider in riders if rider.is_target])
    fight.after_move(play, riders)


def _follow(play: Play[F], vehicle: Vehicle, line: Line) -> None:
    corner = vehicle.at.step(vehicle.bearing, line.first)
    vehicle.running, vehicle.speed = True, round(line.inches, 2)
    if is_risky(vehicle, line):
        travel(play, vehicle, [corner], vehicle.bearing)
        if lose_control(play, vehicle) is not Grip.CARRIES_ON:
            return
    travel(play, vehicle, [corner, line.end], vehicle.bearing + line.turn)


def drive(play: Play[F], vehicle: Vehicle, driver: Figure, goal: Point, *, flooring: bool = False) -> None:
    """Head for a goal. A driver who gets there in half a move pulls up and switches off."""
    speed, was_running = full_move(vehicle), vehicle.running
    faces = play.dice.roll(2 if flooring and vehicle.running else 0, rule=FLOORING.rule)
    line = steer(play.state, vehicle, goal, speed * (FLOORING[passed(faces, driver.rep)] if faces else 1))
    play.tell(Drove(driver.name, line.inches, faces, driver.rep))
    with _watched(play, vehicle, driver):
        _follow(play, vehicle, line)
        if was_running and line.inches <= speed / 2 and vehicle.at.distance(goal) <= 1:
            vehicle.speed, vehicle.running = 0, False


def park(play: Play[F], vehicle: Vehicle, driver: Figure) -> None:
    """Go half a move straight ahead, or as far as there is room, and switch off."""
    edge = Road(vehicle.at, vehicle.bearing).edge(play.state.board().size)
    inches = min(full_move(vehicle) / 2, max(0, vehicle.at.distance(edge) - vehicle.size[0] / 2))
    with _watched(play, vehicle, driver):
        play.tell(Drove(driver.name, slide(play, vehicle, inches)))
        vehicle.speed, vehicle.running = 0, False


def reverse(play: Play[F], vehicle: Vehicle, driver: Figure) -> None:
    with _watched(play, vehicle, driver):
        inches = slide(play, vehicle, -full_move(vehicle) * DRIVING().reverse)
        vehicle.running, vehicle.speed = True, -round(inches, 2)
        play.tell(Drove(driver.name, -inches))


def bootlegger(play: Play[F], vehicle: Vehicle, driver: Figure) -> None:
    with _watched(play, vehicle, driver):
        slide(play, vehicle, vehicle.speed / 2)
        if lose_control(play, vehicle) is Grip.CARRIES_ON and not vehicle.gone:
            left, right = clear_runs(play.state, vehicle, [(vehicle.at, vehicle.bearing + side) for side in (-90, 90)])
            slide(play, vehicle, vehicle.size[1], 90 if right > left else -90)
            travel(play, vehicle, [vehicle.at], vehicle.bearing + 180)
            vehicle.speed = 0
            play.tell(SpunRound(driver.name))


def run_at(fight: Fight, vehicle: Vehicle, at: Point, short: float, passing: Vehicle | None = None) -> Line | None:
    """Find the straight run that stops so far `short` of a place, if one move can make it."""
    turn = round(angle_between(vehicle.bearing, vehicle.at.bearing(at)))
    speed = full_move(vehicle) * (1 - DRIVING().turn_cost if turn else 1)
    inches = max(0.0, vehicle.at.distance(at) - short)
    if abs(turn) >= 90 or inches > speed:
        return None
    (room,) = clear_runs(fight, vehicle, [(vehicle.at, vehicle.bearing + turn)], passing)
    return Line(0, turn, inches, vehicle.at.step(vehicle.bearing + turn, inches), speed) if room >= inches else None


def ramming_line(fight: Fight, vehicle: Vehicle, other: Vehicle) -> Line | None:
    touching = (vehicle.size[0] + other.size[0]) / 2
    return run_at(fight, vehicle, other.at, touching, other) or run_at(fight, vehicle, other.at, RAM().within, other)


def ram_odds(vehicle: Vehicle, other: Vehicle) -> float:
    return chance_of_more(model(vehicle).bash, model(other).bash, DICE().success)


def roll_bash(vehicle: Vehicle, other: Vehicle, dice: Dice) -> Rammed:
    pools = model(vehicle).bash, model(other).bash
    dice.explain(
        f"Each rolls its Bash: {pools[0]} for {vehicle.name}, then {pools[1]} for {other.name}.", needs=sum(pools)
    )
    mine = dice.roll(pools[0], rule=RAM.id)
    with dice.rolled_by(other.side):
        theirs = dice.roll(pools[1], rule=RAM.id)
    return Rammed((vehicle.name, other.name), (mine, theirs), (successes(mine), successes(theirs)))


def ram(play: Play[F], vehicle: Vehicle, driver: Figure, other: Vehicle, line: Line) -> None:
    note_attack(play, driver)
    with _watched(play, vehicle, driver):
        _follow(play, vehicle, line)
        play.tell(rammed := roll_bash(vehicle, other, play.dice))
        scores = rammed.successes
        if scores[0] == scores[1]:
            _go_on(play, vehicle, line, other)
            return
        winner, loser = (vehicle, other) if scores[0] > scores[1] else (other, vehicle)
        away = winner.at.bearing(loser.at)
        (room,) = clear_runs(play.state, loser, [(loser.at, away)], winner)
        stop = loser.at.step(away, min(room, max(0, play.dice.amount(RAM().thrown, rule=RAM.id))))
        travel(play, loser, [play.state.board().clamp(stop, 2)], loser.bearing + 30)
        crash(play, loser, RAM.id, driver if loser is other else None)


def _go_on(play: Play[F], vehicle: Vehicle, line: Line, passing: Vehicle | None = None) -> None:
    """Finish the move. Lawmen brake at the table's edge."""
    inches = line.speed - line.inches
    driver = driver_of(play.state, vehicle)
    if driver and play.state.wants_prisoner(driver):
        inches = max(0, min(inches, play.state.board().edge_distance(vehicle.at) - 2))
    vehicle.speed = round(line.inches + slide(play, vehicle, inches, passing=passing), 2)


def run_down_odds(driver: Figure, victim: Figure) -> float:
    return sum(mine + driver.rep > theirs + victim.rep for mine in range(6) for theirs in range(6)) / 36


def drive_at(play: Play[F], driver: Figure, victim: Figure, coming_from: Point) -> None:
    """Roll whether a pedestrian is hit, and what it does to him."""
    rule = "gangsters.run-down"
    play.dice.explain("The driver and then the pedestrian roll a die, and each adds his Rep.", needs=2)
    mine = play.dice.d6(rule=rule) + driver.rep
    with play.dice.rolled_by(victim.side):
        theirs = play.dice.d6(rule=rule) + victim.rep
    play.tell(RanAt(driver.name, victim.name, (mine, theirs)))
    victim.prone = True
    if mine > theirs:
        with casualties(play, [victim], coming_from):
            batter(play, victim, rule, driver)


def run_down(play: Play[F], vehicle: Vehicle, driver: Figure, victim: Figure, line: Line) -> None:
    note_attack(play, driver)
    with _watched(play, vehicle, driver):
        _follow(play, vehicle, line)
        drive_at(play, driver, victim, vehicle.at)
        _go_on(play, vehicle, line)
