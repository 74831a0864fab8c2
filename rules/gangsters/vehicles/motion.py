"""Moving a vehicle with all who are aboard, and what happens when it gets away from its driver."""

from collections.abc import Sequence

from rules.core.dice import passed
from rules.core.events import Moved
from rules.core.geometry import Point
from rules.core.play import Play
from rules.gangsters.vehicles.events import Wrecked, Wrestled
from rules.gangsters.vehicles.steering import clear_runs
from rules.gangsters.vehicles.values import LOSE_CONTROL, LOSE_CONTROL_VALUES, Grip
from rules.reaction.damage import casualties, knock_down, put_out
from rules.reaction.fight import F, Fight
from rules.reaction.figures import Figure, Status, Vehicle
from rules.reaction.movement import dismount, leave, place


def driver_of(fight: Fight, vehicle: Vehicle) -> Figure | None:
    """Return whoever is at the wheel, if he is fit to hold it."""
    driver = None if vehicle.driver is None else fight.figure(vehicle.driver)
    return driver if driver and driver.in_fight and driver.status not in (Status.STUNNED, Status.HUNKERED) else None


def seat_riders(fight: Fight, vehicle: Vehicle) -> None:
    """Give everyone aboard his place: the driver in front, pairs behind him, and the running boards."""
    riders = sorted(fight.aboard(vehicle), key=lambda one: (one.id != vehicle.driver, one.is_down))
    length, width = vehicle.size
    inside = [rider for rider in riders if not rider.running_board]
    gap = min(1.05, (length - 1) / max(1, (len(inside) + 1) // 2 - 1))
    offsets = [(rider, length / 4 - gap * (seat // 2), 0.45 * (seat % 2 * 2 - 1)) for seat, rider in enumerate(inside)]
    outside = [rider for rider in riders if rider.running_board]
    offsets += [(rider, 0, (width / 2 + 0.3) * (side % 2 * 2 - 1)) for side, rider in enumerate(outside)]
    for rider, forward, right in offsets:
        at = vehicle.at.step(vehicle.bearing, forward).step(vehicle.bearing + 90, right)
        place(fight, rider, fight.board().clamp(at))


def travel(play: Play[F], vehicle: Vehicle, path: Sequence[Point], bearing: float) -> None:
    """Take a vehicle along a path that is known to be clear. One that ends off the table is gone."""
    fight, board = play.state, play.state.board()
    if vehicle.gone:
        return
    if path[-1] != vehicle.at:
        play.tell(Moved(vehicle.name, vehicle.side, (vehicle.at, *(board.clamp(at, 0) for at in path))))
    vehicle.at, vehicle.bearing = board.clamp(path[-1], 0), bearing % 360
    seat_riders(fight, vehicle)
    if not board.contains(path[-1]):
        vehicle.gone = True
        leave(play, fight.aboard(vehicle))
        return
    for figure in fight.figures:
        is_near = figure.on_table and figure.vehicle is None and figure.at.distance(vehicle.at) < 3
        if is_near and not board.can_stand(figure.at, [vehicle.prop]):
            place(fight, figure, fight.free_spot(figure.at, figure))


def slide(play: Play[F], vehicle: Vehicle, inches: float, turn: float = 0, passing: Vehicle | None = None) -> float:
    """Go as far as there is room, at an angle to the heading and without changing it. Returns how far that was."""
    direction = vehicle.bearing + turn + (180 if inches < 0 else 0)
    (room,) = clear_runs(play.state, vehicle, [(vehicle.at, direction)], passing)
    travel(play, vehicle, [vehicle.at.step(direction, min(abs(inches), room))], vehicle.bearing)
    return min(abs(inches), room)


def lose_control(play: Play[F], vehicle: Vehicle, by: Figure | None = None) -> Grip:
    if vehicle.gone or vehicle.wrecked or (driver := driver_of(play.state, vehicle)) is None:
        return Grip.CARRIES_ON
    with play.dice.rolled_by(driver.side):
        faces = play.dice.roll(2, rule=LOSE_CONTROL.rule)
        result = LOSE_CONTROL[passed(faces, driver.rep)]
        play.tell(Wrestled(driver.name, driver.rep, faces, result))
        if result is Grip.SKIDS and vehicle.speed:
            slide(play, vehicle, vehicle.speed / 2)
            slide(play, vehicle, LOSE_CONTROL_VALUES().veer, play.dice.pick((-90, 90), rule=LOSE_CONTROL.rule))
    if result is Grip.ROLLS_OVER:
        crash(play, vehicle, LOSE_CONTROL.rule, by, boards_are_worse=True)
    return result


def wreck(play: Play[F], vehicle: Vehicle) -> list[Figure]:
    """Disable a vehicle and spill everyone out of it. Returns those of them who are alive."""
    fight = play.state
    riders = fight.aboard(vehicle)
    vehicle.wrecked, vehicle.speed = True, 0
    play.tell(Wrecked(vehicle.name))
    fight.stir()
    for rider in riders:
        dismount(fight, rider)
        place(fight, rider, fight.free_spot(rider.at, rider))
    return [rider for rider in riders if rider.status is not Status.DEAD]


def crash(play: Play[F], vehicle: Vehicle, rule: str, by: Figure | None, *, boards_are_worse: bool = False) -> None:
    outside = {rider.id for rider in play.state.aboard(vehicle) if rider.running_board and boards_are_worse}
    riders = [rider for rider in wreck(play, vehicle) if not rider.is_down]
    with casualties(play, riders, None):
        for rider in riders:
            batter(play, rider, rule, by, 2 if rider.id in outside else 1)


def batter(play: Play[F], victim: Figure, rule: str, by: Figure | None, dice: int = 1) -> None:
    """Roll for a crash's victim. He is Knocked Down at or under his Rep, and otherwise Out of the Fight."""
    play.dice.explain(f"{victim.name} is Knocked Down on {victim.rep} or less, and otherwise Out of the Fight.")
    with play.dice.rolled_by(victim.side):
        total = play.dice.total(dice, rule=rule)
    (knock_down if total <= victim.rep else put_out)(play, victim, by)
