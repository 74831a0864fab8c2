"""The special rule `armoured-truck`: the money is on the move, and the gang must stop it before the hold-up.

The road rolls. The truck keeps its place on the table, and each move that it makes puts everything else further back.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.values import Inches, RuleValues, UpToSix
from rules.gangsters.job import GANG
from rules.gangsters.robbery import events, holdup
from rules.gangsters.robbery.state import POLICE, STAFF, Bank, Payroll
from rules.gangsters.vehicles import driving
from rules.gangsters.vehicles.motion import driver_of, seat_riders
from rules.gangsters.vehicles.values import model
from rules.reaction.arrest import can_be_taken, take_prisoners
from rules.reaction.figures import Exit, Figure, Vehicle
from rules.reaction.movement import dismount, leave, place
from rules.reaction.values import Rep

_BUMPER = 2.5
_ROOM_TO_FALL_INTO = tuple((ahead, across) for ahead in (0, 5, 10, 15) for across in (0, 3, -3, 6, -6))


class _Truck(RuleValues, frozen=True):
    moves: Annotated[int, Meta(ge=1, le=30)]
    driver: Rep
    ports: Inches


class _Forcing(RuleValues, frozen=True):
    weight: UpToSix
    flat: UpToSix


class _Tyres(RuleValues, frozen=True):
    within: Inches
    flats: Annotated[int, Meta(ge=1, le=6)]


TRUCK = Values("gangsters.armoured-truck", _Truck)
FORCING = Values("gangsters.force-over", _Forcing)
TYRES = Values("gangsters.tyres", _Tyres)


def load_truck(bank: Bank) -> None:
    """Put the truck on the road, with the guards aboard and the keeper of the keys at the wheel."""
    at, driver = bank.map.at("truck"), bank.figure(bank.president)
    truck = bank.park(Vehicle(name="the armoured truck", at=at, bearing=bank.lane.ahead, truck=True, side=POLICE))
    truck.driver, truck.running, truck.speed = driver.id, True, model(truck).speed
    driver.side, driver.seat, driver.rep, driver.title = POLICE, POLICE, TRUCK().driver, "Driver"
    for rider in (driver, *bank.guards()):
        rider.vehicle = truck.id
    seat_riders(bank, truck)
    bank.payroll = Payroll(truck.id, TRUCK().moves)


def give_chase(play: Play[Bank], crew: Sequence[Figure]) -> None:
    """Seat a crew in the gang's cars, which enter at speed."""
    bank, waiting = play.state, sorted(crew, key=lambda one: (not one.drives, not one.star, -one.rep))
    for car in (car for car in bank.vehicles if car.side == GANG):
        seats = driving.room_in(bank, car)[0]
        riders, waiting = waiting[:seats], waiting[seats:]
        if riders:
            set_off(bank, car, riders)
    bank.started = True


def set_off(bank: Bank, car: Vehicle, riders: Sequence[Figure]) -> None:
    """Put men aboard a vehicle that is following the truck. The first drives, unless someone already does."""
    for rider in riders:
        rider.vehicle = car.id
    car.driver = riders[0].id if car.driver is None else car.driver
    car.bearing, car.running, car.speed = bank.lane.ahead, True, model(bank.truck()).speed
    seat_riders(bank, car)


def roll_road(play: Play[Bank]) -> None:
    """Make one move of the truck's, which may be the last that it needs."""
    bank, truck = play.state, play.state.truck()
    assert bank.payroll is not None
    bank.payroll.moves -= 1
    play.progress()
    play.tell(events.DroveOn(bank.payroll.moves))
    if bank.payroll.moves <= 0:
        truck.gone = True
        for rider in bank.aboard(truck):
            rider.exit = Exit.LEFT
        bank.stir()
        return
    inches = model(truck).speed
    for car in bank.vehicles:
        if car is not truck and not car.gone:
            _drop_back(play, car, car.at.step(truck.bearing, -inches))
    carried, behind = {one.carrying for one in bank.figures}, list[Figure]()
    for figure in bank.figures:
        if figure.on_table and figure.vehicle is None and figure.id not in carried:
            if bank.board().contains(at := figure.at.step(truck.bearing, -inches)):
                place(bank, figure, bank.free_spot(at, figure))
            else:
                behind.append(figure)
    _leave_behind(play, behind)


def _drop_back(play: Play[Bank], car: Vehicle, at: Point) -> None:
    """Move a vehicle back. One that is being driven stays in sight at the table's edge, and any other is left."""
    bank, board = play.state, play.state.board()
    if not board.contains(at) and not (car.speed > 0 and driver_of(bank, car)):
        for rider in (riders := bank.aboard(car)):
            dismount(bank, rider)
        _leave_behind(play, riders)
        car.gone = True
        return
    others = [board.blocked, *(other.prop.shape for other in bank.vehicles if other is not car and not other.gone)]
    for ahead, across in _ROOM_TO_FALL_INTO:
        spot = board.clamp(at, _BUMPER).step(bank.lane.ahead, ahead).step(bank.lane.ahead + 90, across)
        car.at = board.clamp(spot, _BUMPER)
        if not any(map(car.prop.shape.intersects, others)):
            break
    seat_riders(bank, car)


def _leave_behind(play: Play[Bank], figures: Sequence[Figure]) -> None:
    for figure in figures:
        if figure.side == GANG and can_be_taken(play.state, figure):
            take_prisoners(play, [figure])
    free = [one for one in figures if one.side == GANG and one.is_target]
    others = [one for one in figures if one not in free]
    leave(play, free, Exit.LEFT)
    leave(play, others, Exit.REMOVED)


def stop_truck(play: Play[Bank]) -> None:
    truck = play.state.truck()
    truck.speed, truck.running = 0, False
    play.state.stir()
    play.tell(events.TruckStopped())


def watch_truck(play: Play[Bank]) -> None:
    """Start the hold-up once the truck is standing and a gangster has come up to it on foot."""
    bank = play.state
    if not bank.payroll or bank.payroll.is_opened or bank.is_chase or bank.truck().gone:
        return
    near = [one for one in bank.fighters(GANG) if one.is_ready and one.vehicle is None and bank.is_inside(one)]
    if not near:
        return
    bank.payroll.is_opened, driver, posts = True, bank.figure(bank.president), bank.map.points("guard")
    driver.side, driver.seat = STAFF, ""
    for number, rider in enumerate(bank.aboard(bank.truck())):
        dismount(bank, rider)
        post = bank.map.at("president") if rider is driver else posts[number % len(posts)]
        place(bank, rider, bank.free_spot(post, rider))
    with play.dice.rolled_by(GANG):
        holdup.hold_up(play, max(near, key=lambda one: (one.star, one.rep)))
