"""Orders for getting into a vehicle, for driving it, and for shooting at one."""

from typing import Any

from rules.core.decisions import SquareOrder
from rules.core.geometry import Point, angle_between
from rules.core.play import Play
from rules.gangsters.job import Job
from rules.gangsters.vehicles import driving
from rules.gangsters.vehicles.gunfire import gunners, shoot_vehicle
from rules.gangsters.vehicles.steering import Line, clear_runs, is_risky, steer
from rules.gangsters.vehicles.values import FLOORING, model
from rules.reaction.advance import advance, covering_fire
from rules.reaction.figures import Figure, Vehicle
from rules.reaction.orders import Crew, GroupOrder, reload, take_cover
from rules.reaction.reports import tell_of_swap, tell_task

_BUMPER = 2.0


def ride_of(job: Job, crew: Crew) -> Vehicle | None:
    return None if crew[0].vehicle is None else job.vehicle(crew[0].vehicle)


def is_open_to(job: Job, vehicle: Vehicle, figure: Figure) -> bool:
    """Say whether a vehicle is standing, sound and not full, and has no enemy aboard who could object."""
    if vehicle.gone or vehicle.wrecked or vehicle.speed or sum(driving.room_in(job, vehicle)) <= 0:
        return False
    return not any(rider.side != figure.side and rider.in_fight for rider in job.aboard(vehicle))


def _door(job: Job, vehicle: Vehicle, figure: Figure) -> Point:
    """Find the nearest place to stand beside a vehicle."""
    length, width = vehicle.size
    doors = [
        vehicle.at.step(vehicle.bearing, along * length / 4).step(vehicle.bearing + 90, side * (width / 2 + 0.6))
        for along in (0, 1, -1)
        for side in (1, -1)
    ]
    if vehicle.at.distance(figure.at) <= length / 2 + 1:
        return figure.at
    return min(filter(job.board().can_stand, doors), key=figure.at.distance, default=vehicle.at)


class GetIn(GroupOrder, frozen=True):
    """Run to a vehicle and board it. Whoever would not fit makes for the next of his side's."""

    vehicle: int

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, crew, "run for", play.state.vehicle(self.vehicle).name)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        job: Job = play.state
        first = job.vehicle(self.vehicle)
        cars = [first, *(o for o in job.vehicles if o is not first and o.side == crew[0].side)]
        seats = [car for car in cars if is_open_to(job, car, crew[0]) for _ in range(driving.room_in(job, car)[0])]
        rides = [(one, seats[number] if number < len(seats) else first) for number, one in enumerate(crew)]
        for one in crew:
            one.plan, one.goal = self.key, None
        goals = [(one, _door(job, car, one)) for one, car in rides]
        # Getting in takes some of the move too, so all but those right beside it hurry.
        left = advance(play, goals, fast=any(one.at.distance(at) > 1 for one, at in goals))
        for car in cars:
            if arrivals := [(one, left[one.id]) for one, ride in rides if ride is car and one.id in left]:
                driving.board(play, car, arrivals)
        covering_fire(play, [one for one in crew if one.id != first.driver])


class ShootVehicle(GroupOrder, frozen=True):
    vehicle: int

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        vehicle = play.state.vehicle(self.vehicle)
        shoot_vehicle(play, gunners(play.state, crew, vehicle), vehicle)


class WaitForOthers(GroupOrder, frozen=True):
    """Sit with the engine running, and cover them."""

    task = "wait with the engine running"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        for figure in crew:
            figure.plan = self.key
        Brake().carry_out(play, crew)


class Brake(GroupOrder, frozen=True):
    task = "pull up"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        if (vehicle := ride_of(play.state, crew)) and any(figure.id == vehicle.driver for figure in crew):
            vehicle.speed, vehicle.running = 0, True
        covering_fire(play, crew)


class GetOut(GroupOrder, frozen=True):
    task = "get out"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        advance(play, [(figure, figure.at) for figure in crew], fast=False)
        take_cover(play, [figure for figure in crew if figure.is_ready])


class DrivingOrder(GroupOrder, frozen=True):
    """The driver drives, and then everyone aboard may fire."""

    def announce(self, play: Play[Any], crew: Crew) -> None:
        if self.task and (vehicle := ride_of(play.state, crew)):
            tell_task(play, [one for one in crew if one.id == vehicle.driver], self.task)

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        raise NotImplementedError

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        vehicle = ride_of(play.state, crew)
        assert vehicle is not None and vehicle.driver is not None
        self.drive(play, vehicle, play.state.figure(vehicle.driver))
        covering_fire(play, crew)


class TakeWheel(GroupOrder, frozen=True):
    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        vehicle = ride_of(play.state, crew)
        assert vehicle is not None
        driving.take_wheel(play, vehicle, crew)
        reload(play, crew)


class HandOver(GroupOrder, frozen=True):
    """Another rider takes the wheel of a standing vehicle, which is all that it does in this activation."""

    figure: int

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        vehicle = ride_of(play.state, crew)
        assert vehicle is not None
        driving.take_wheel(play, vehicle, [play.state.figure(self.figure)])
        covering_fire(play, [one for one in crew if one.id != self.figure])


class Park(DrivingOrder, frozen=True):
    task = "pull over to switch off"

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        driving.park(play, vehicle, driver)


class FloorIt(DrivingOrder, frozen=True):
    road: str

    def line(self, job: Job, vehicle: Vehicle, passed: int = 2) -> Line:
        boost = FLOORING[passed] if vehicle.running else 1
        return steer(job, vehicle, job.roads()[self.road], driving.full_move(vehicle) * boost)

    def odds(self, job: Job, vehicle: Vehicle, driver: Figure) -> float:
        """Return the chance that the vehicle leaves the table by this road, in control, in this activation."""
        each = min(driver.rep, 6) / 6
        chances, total = {2: each**2, 1: 2 * each * (1 - each), 0: (1 - each) ** 2}, 0.0
        for passed, chance in chances.items():
            if not (line := self.line(job, vehicle, passed)).leaves:
                break
            total += chance * (chances[2] if is_risky(vehicle, line) else 1)
        return round(total, 6)

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        driving.drive(play, vehicle, driver, play.state.roads()[self.road], flooring=True)


def has_way_out(job: Job, vehicle: Vehicle) -> bool:
    """Say whether a vehicle could be off the table in two moves, as things stand."""
    # The road ahead first: it is usually open, and looking for a way round to the one behind is slow.
    roads = sorted(job.roads().values(), key=lambda goal: abs(angle_between(vehicle.bearing, vehicle.at.bearing(goal))))
    lines = (steer(job, vehicle, goal, 2 * model(vehicle).speed) for goal in roads)
    return any(line.leaves or line.lines_up for line in lines)


class DriveToSquare(SquareOrder, frozen=True):
    pass


class DriveTo(DrivingOrder, frozen=True):
    """What `DriveToSquare` becomes once it has its square."""

    at: Point

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        driving.drive(play, vehicle, driver, self.at)
        if not vehicle.gone:
            tell_of_swap(play, driver, self.at, vehicle.at, "out of reach")


class HeadOff(DrivingOrder, frozen=True):
    """Block a standing vehicle's way, or chase one that is moving."""

    task = "go after the gang’s car"

    vehicle: int

    def goal(self, job: Job) -> Point:
        other = job.vehicle(self.vehicle)
        return job.board().clamp(other.at.step(other.bearing, 0 if other.speed else 7), _BUMPER)

    def gain(self, job: Job, vehicle: Vehicle) -> float:
        """Return how many inches nearer to its goal one move would bring the vehicle."""
        goal = self.goal(job)
        return vehicle.at.distance(goal) - steer(job, vehicle, goal, driving.full_move(vehicle)).end.distance(goal)

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        driving.drive(play, vehicle, driver, self.goal(play.state))


class Reverse(DrivingOrder, frozen=True):
    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        driving.reverse(play, vehicle, driver)


class Bootlegger(DrivingOrder, frozen=True):
    task = "attempt a bootlegger turn"

    def opens_a_road(self, job: Job, vehicle: Vehicle) -> bool:
        """Say whether there is a clear run off the table, back the way that the vehicle came."""
        (room,) = clear_runs(job, vehicle, [(vehicle.at, vehicle.bearing + 180)])
        return room > job.board().size

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        driving.bootlegger(play, vehicle, driver)


class Ram(DrivingOrder, frozen=True):
    vehicle: int

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        other = play.state.vehicle(self.vehicle)
        line = driving.ramming_line(play.state, vehicle, other)
        assert line is not None
        driving.ram(play, vehicle, driver, other, line)


class RunDown(DrivingOrder, frozen=True):
    target: int

    def line(self, job: Job, vehicle: Vehicle) -> Line | None:
        return driving.run_at(job, vehicle, job.figure(self.target).at, _BUMPER + 1)

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        line = self.line(play.state, vehicle)
        assert line is not None
        driving.run_down(play, vehicle, driver, play.state.figure(self.target), line)
