"""A group's orders where there are vehicles about."""

from collections.abc import Hashable, Sequence

from rules.core.decisions import Option, Order
from rules.core.geometry import Point
from rules.core.orders import Hold
from rules.core.play import Play
from rules.gangsters import vehicle_orders as orders
from rules.gangsters.job import GANG, J, Job
from rules.gangsters.lookouts import Recall, recall_options, stay_option
from rules.gangsters.vehicles import driving
from rules.gangsters.vehicles.gunfire import check_drivers, gunners, odds_on_vehicle
from rules.gangsters.vehicles.motion import driver_of
from rules.reaction.activation import Activate
from rules.reaction.command import Command, shots
from rules.reaction.figures import Figure, Status, Vehicle
from rules.reaction.footwork import footwork
from rules.reaction.orders import Crew, Leave, Surrender

_MOST_TARGETS = 6


class JobCommand(Command[J]):
    def on_foot(self, job: J, crew: Crew) -> list[Option]:
        """List the game's own orders for men who are not in a vehicle."""
        return []

    def offer(self, fight: J, crew: Crew) -> list[Option]:
        if vehicle := orders.ride_of(fight, crew):
            return _aboard(fight, crew, vehicle)
        leaving = [Option(Leave(), menu="go-to")] if crew[0].side == GANG else []
        own = [*self.on_foot(fight, crew), *stay_option(fight, crew), *_rides(fight, crew)]
        usual = super().offer(fight, crew)
        extras = [*_vehicle_shots(fight, crew), *leaving, *footwork(crew, usual), *recall_options(fight, crew)]
        return [*own, *usual, *extras]

    def announce(self, play: Play[J], crew: Crew, order: Order) -> None:
        is_passenger = isinstance(order, Hold) and crew[0].vehicle is not None and len(self.options(play.state)) == 1
        if not is_passenger:
            super().announce(play, crew, order)

    def resolve(self, play: Play[J], order: Order) -> None:
        job = play.state
        if isinstance(order, Recall):
            order.carry_out(play)
            play.then(self)
            return
        if isinstance(order, orders.DriveToSquare) and isinstance(order.at, Point):
            order = orders.DriveTo(order.at)
        if (crew := self.crew(play.state)) and (vehicle := orders.ride_of(play.state, crew)):
            driving.climb_in(play.state, vehicle, crew)
        posts = {one.id: one.at for one in crew}
        super().resolve(play, order)
        job.lookouts = [id for id in job.lookouts if id not in posts or posts[id] == job.figure(id).at]
        if not play.state.outcome:
            check_drivers(play)
            play.state.judge(play)


class JobActivate(Activate[J]):
    def errand(self, fight: J, figure: Figure) -> Hashable:
        if figure.vehicle is not None:
            return figure.seat, figure.vehicle
        return figure.id if figure.id in fight.lookouts else super().errand(fight, figure)

    def arrange(self, fight: J, crews: list[list[Figure]]) -> list[list[Figure]]:
        """Put lookouts after the rest, whom they may want to follow, and drivers last, who may wait for them all."""
        return sorted(
            crews, key=lambda crew: (crew[0].vehicle is not None, _drives(fight, crew), crew[0].id in fight.lookouts)
        )


def _drives(job: Job, crew: Crew) -> bool:
    vehicle = orders.ride_of(job, crew)
    return vehicle is not None and any(figure.id == vehicle.driver for figure in crew)


def _rides(job: Job, crew: Crew) -> list[Option]:
    """Offer the side's own nearest vehicle or, to a gang that has none left, the nearest that it can steal."""
    lead = crew[0]
    cars = sorted(job.vehicles, key=lambda car: (car.side != lead.side, car.at.distance(lead.at)))
    car = next((car for car in cars if orders.is_open_to(job, car, lead)), None)
    if car is None or (lead.side != GANG and car.side != lead.side):
        return []
    return [Option(orders.GetIn(car.id), menu="" if lead.side == GANG else "go-to")]


def _hostile_vehicles(job: Job, figure: Figure) -> list[Vehicle]:
    manned = dict.fromkeys(one.vehicle for one in job.enemies(figure) if one.vehicle is not None)
    return [job.vehicle(id) for id in manned][:_MOST_TARGETS]


def _vehicle_shots(job: Job, crew: Crew) -> list[Option]:
    return [
        Option(orders.ShootVehicle(car.id), odds_on_vehicle(job, shooters, car), menu="shoot")
        for car in _hostile_vehicles(job, crew[0])
        if (shooters := [one for one in gunners(job, crew, car) if not one.empty])
    ]


def stragglers(job: Job, side: str) -> list[Figure]:
    """List those of a side who are still fighting on foot."""
    return [figure for figure in job.fighters(side) if figure.vehicle is None]


def _aboard(job: Job, crew: Crew, vehicle: Vehicle) -> list[Option]:
    driver = driver_of(job, vehicle)
    fire = [*shots(job, crew), *_vehicle_shots(job, crew)]
    stay: list[Option] = []
    if driver and any(figure is driver for figure in crew):
        is_awaited = driver.side == GANG and any(one.status is not Status.HUNKERED for one in stragglers(job, GANG))
        if driver.side == GANG and job.is_ready_to_go() and (way := _sure_way(job, vehicle, driver)):
            return [Option(way)]
        others = [] if vehicle.speed else [one for one in crew if one is not driver][:_MOST_TARGETS]
        options = [*_at_the_wheel(job, vehicle, driver), *(Option(orders.HandOver(o.id), menu="drive") for o in others)]
        stay = [Option(orders.WaitForOthers() if is_awaited else orders.Brake() if vehicle.speed else Hold())]
    elif driver and driver.is_ready:
        if not shots(job, crew):
            # A passenger with nobody to shoot at has nothing to decide.
            return [Option(Hold())]
        options, stay = [], [Option(Hold())]
    else:
        options, stay = [Option(orders.TakeWheel())], [Option(Hold())]
    out = [] if vehicle.speed else [Option(orders.GetOut())]
    return [*options, *fire, *stay, *out, Option(Surrender(), danger=True)]


def _sure_way(job: Job, vehicle: Vehicle, driver: Figure) -> orders.FloorIt | None:
    return next((way for way in map(orders.FloorIt, job.roads()) if way.odds(job, vehicle, driver) == 1), None)


def _at_the_wheel(job: Job, vehicle: Vehicle, driver: Figure) -> list[Option]:
    if driver.side == GANG:
        ways = [orders.FloorIt(road) for road in job.roads()]
        chances = {way: way.odds(job, vehicle, driver) for way in ways}
        options = [
            Option(way, odds if 0 < odds < 1 else None, menu="drive" if any(chances.values()) and not odds else "")
            for way, odds in chances.items()
            if odds or (line := way.line(job, vehicle)).lines_up or line.inches >= 1
        ]
    else:
        quarry = [car for car in job.vehicles if car.side == GANG and not (car.gone or car.wrecked)]
        options = [Option(orders.HeadOff(car.id), menu="drive") for car in quarry[:_MOST_TARGETS]]
    parking = [Option(orders.Park(), menu="drive")] if vehicle.running and vehicle.speed >= 0 else []
    return [*options, *_stunts(job, vehicle, driver), Option(orders.DriveToSquare(), menu="drive"), *parking]


def _stunts(job: Job, vehicle: Vehicle, driver: Figure) -> Sequence[Option]:
    rivals = [car for car in job.vehicles if car.side not in ("", driver.side) and not (car.gone or car.wrecked)]
    ways = map(orders.FloorIt, job.roads())
    is_blocked = driver.side == GANG and not any(way.line(job, vehicle).leaves for way in ways)
    menu = "" if is_blocked else "drive"
    rams = [
        Option(orders.Ram(car.id), driving.ram_odds(vehicle, car), menu=menu)
        for car in rivals
        if driving.ramming_line(job, vehicle, car)
    ]
    runs = [
        Option(orders.RunDown(one.id), driving.run_down_odds(driver, one), menu="drive")
        for one in job.enemies(driver)
        if one.vehicle is None and orders.RunDown(one.id).line(job, vehicle)
    ]
    options = [*rams[:_MOST_TARGETS], *runs[:_MOST_TARGETS]]
    if vehicle.speed > 0 and not vehicle.truck:
        options.append(Option(orders.Bootlegger(), (min(driver.rep, 6) / 6) ** 2, menu=menu))
    return [*options, Option(orders.Reverse(), menu="drive")] if vehicle.speed <= 0 else options
