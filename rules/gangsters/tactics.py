"""Sound moves that are the same in a robbery and a raid."""

from collections.abc import Iterator

from rules.core.decisions import Answer, Decision, Order
from rules.core.orders import Hold
from rules.gangsters import vehicle_orders as cars
from rules.gangsters.command import stragglers
from rules.gangsters.job import GANG, Job
from rules.gangsters.vehicles.motion import driver_of
from rules.reaction.arrest import is_within_reach
from rules.reaction.figures import Figure, Status, Vehicle
from rules.reaction.game import offered
from rules.reaction.movement import way_out
from rules.reaction.orders import Arrest, Carry, Charge, Crew, Detach, Leave, Shoot

Wishes = Iterator[Order]
"""Orders from best to worst, whether or not they are on offer."""


def first_offered(decision: Decision, wishes: Wishes) -> Answer:
    keys = {option.key for option in decision.options}
    for fallbacks in (wishes, (Detach(), Hold(), cars.Brake(), cars.WaitForOthers())):
        if order := next((order for order in fallbacks if order.key in keys), None):
            return Answer(order.key)
    return Answer(decision.options[0].key)


def shot_odds(decision: Decision) -> float:
    return next((option.odds or 0 for order, option in offered(decision, Shoot) if order.target is None), 0)


def rescue(job: Job, decision: Decision) -> Wishes:
    """Suggest carrying a fallen Star, or anyone else whom the gang cannot leave."""
    return (order for order, _ in offered(decision, Carry) if job.is_vital(job.figure(order.target)))


def get_away(job: Job, decision: Decision, crew: Crew) -> Wishes:
    """Suggest leaving by car, unless it is boxed in or the table's edge is nearer."""
    lead = crew[0]
    edge = way_out(job, lead).distance(lead.at)
    for order, _ in offered(decision, cars.GetIn):
        car = job.vehicle(order.vehicle)
        if car.side == GANG and car.at.distance(lead.at) < edge and cars.has_way_out(job, car):
            yield order
    yield Leave()


def aboard(job: Job, decision: Decision, crew: Crew) -> Wishes:
    return (_at_the_wheel if crew[0].side == GANG else _in_pursuit)(job, decision, crew)


def _at_the_wheel(job: Job, decision: Decision, crew: Crew) -> Wishes:
    """Suggest orders for gangsters in a vehicle."""
    vehicle = cars.ride_of(job, crew)
    assert vehicle is not None
    yield cars.TakeWheel()
    threats = [one for one in job.enemies(crew[0]) if one.is_ready and one.at.distance(vehicle.at) < 14]
    coming = [one for one in stragglers(job, GANG) if one.plan != Leave().key and one.status is not Status.HUNKERED]
    is_worth_it = any(job.is_vital(one) or one.loot or one.carrying is not None or not threats for one in coming)
    if is_worth_it and not vehicle.speed and job.quiet_turns < 7:
        yield cars.WaitForOthers()
    fallen = [one for one in job.gang() if job.is_vital(one) and one.status is Status.OUT and is_within_reach(job, one)]
    if any(one.vehicle is None and one.at.distance(vehicle.at) < 8 for one in fallen) and not threats:
        yield cars.GetOut()
    if driver := driver_of(job, vehicle):
        yield from _drive_off(job, decision, vehicle, driver) if driver in crew else (Shoot(), Hold())
    if len(threats) > len(crew) or any(rider.is_down for rider in job.aboard(vehicle)):
        yield from (order for order, option in offered(decision, cars.Ram) if (option.odds or 0) > 0.3)
    yield from (cars.GetOut(), cars.Brake(), Shoot())


def _drive_off(job: Job, decision: Decision, vehicle: Vehicle, driver: Figure) -> Wishes:
    """Suggest driving straight out, or else round the roadblock, or else back the other way."""
    lines = {way: way.line(job, vehicle) for way, _ in offered(decision, cars.FloorIt)}
    yield from sorted((way for way in lines if lines[way].leaves), key=lambda way: -way.odds(job, vehicle, driver))
    yield from (way for way, line in lines.items() if line.lines_up and abs(line.turn) < 60)
    yield from (spin for spin, _ in offered(decision, cars.Bootlegger) if spin.opens_a_road(job, vehicle))
    yield from (way for way, line in lines.items() if line.lines_up)
    for way, line in lines.items():
        goal = job.roads()[way.road]
        if vehicle.at.distance(goal) - line.end.distance(goal) > 10:
            yield way


def _in_pursuit(job: Job, decision: Decision, crew: Crew) -> Wishes:
    """Suggest that lawmen in a vehicle ram the gang's car, or else block or chase it."""
    vehicle = cars.ride_of(job, crew)
    assert vehicle is not None
    for ram, _ in offered(decision, cars.Ram):
        if any(rider.in_fight for rider in job.aboard(job.vehicle(ram.vehicle))):
            yield ram
    yield from (order for order, _ in offered(decision, cars.HeadOff) if order.gain(job, vehicle) > 3)
    yield from (Shoot(), cars.GetOut())


def arrest(job: Job, decision: Decision, crew: Crew) -> Wishes:
    """Arrest a man who might otherwise get up or be carried off, if he is close and nobody guards him."""
    for order, _ in offered(decision, Arrest):
        target = job.figure(order.target)
        guards = [one for one in job.fighters(target.side) if one.is_ready and one.at.distance(target.at) < 6]
        if not guards and min(one.at.distance(target.at) for one in crew) < 10:
            yield order


def open_fire(job: Job, decision: Decision) -> Wishes:
    """Suggest that lawmen shoot at a car that is leaving, or else at the men."""
    yield from (order for order, _ in offered(decision, cars.ShootVehicle) if job.vehicle(order.vehicle).speed)
    yield Shoot()


def charge(decision: Decision) -> Wishes:
    return (order for order, option in offered(decision, Charge) if (option.odds or 0) > 0.4)
