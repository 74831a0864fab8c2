"""Laying out the street, the bank's people and the gang."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from msgspec import structs

from rules.core.dice import Amount, Dice
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import RuleValues
from rules.gangsters.job import GANG
from rules.gangsters.lists import POLICE_VALUES
from rules.gangsters.robbery import street
from rules.gangsters.robbery.events import Cased, Watched
from rules.gangsters.robbery.scenario import SpecialRule
from rules.gangsters.robbery.state import CROWD, POLICE, STAFF, Bank
from rules.gangsters.robbery.terms import Getaway
from rules.gangsters.vehicle_orders import WaitForOthers
from rules.gangsters.vehicles.motion import seat_riders
from rules.gangsters.vehicles.values import NEW_MODELS, model
from rules.reaction.figures import Figure, Kind, Vehicle
from rules.reaction.values import MELEE, Rep

_MOST_PASSERS_BY = 40
_MOST_CUSTOMERS = 36
_GETAWAY_BAYS = (-1, -7, 5, -13, 11)
"""How far ahead of the bank's door each getaway car stands."""
_OFF_THE_LANE = 2.4


class _Street(RuleValues, frozen=True):
    vehicles: Amount
    civilians: Amount


class _People(RuleValues, frozen=True):
    rep: Rep
    guard: Rep
    tellers: Amount
    customers: Amount
    distance: Amount


_Side = Literal["left", "right"]
STREET = Values("gangsters.bank-table", _Street)
STREET_SIDE: Table[_Side] = Table("gangsters.bank-table.street", _Side)  # type: ignore[arg-type]
PARKING: Table[_Side] = Table("gangsters.bank-table.parking", _Side)  # type: ignore[arg-type]
PEOPLE = Values("gangsters.bank-people", _People)


def lay_street(bank: Bank, dice: Dice) -> None:
    """Park the street's cars, and place its passers-by."""
    rule, parked = STREET.id, dice.amount(STREET().vehicles, rule=STREET.id)
    # Mirroring the map swaps its left and right.
    bank.parking = "left" if (PARKING.roll(dice) == "left") != bank.flip else "right"
    bays = [bay for area in bank.map.all("parking", bank.parking) for bay in street.parking_bays(area)]
    for number in range(min(parked, len(bays))):
        bay, is_truck = bays.pop(dice.pick(range(len(bays)), rule=rule)), number == 0
        name = "a parked truck" if is_truck else "a parked car"
        car = bank.park(Vehicle(name=name, at=bay.start, bearing=bay.bearing, truck=is_truck))
        car.at = bank.board().clamp(bay.start.step(bay.bearing, car.size[0] / 2))
    spots = list(street.passer_by_spots(bank.map))
    for _ in range(min(dice.amount(STREET().civilians, rule=rule), _MOST_PASSERS_BY, len(spots))):
        at = spots.pop(dice.pick(range(len(spots)), rule=rule))
        bank.add(Figure(name="a passer-by", side=CROWD, rep=PEOPLE().rep, at=at))


def fill_bank(play: Play[Bank]) -> None:
    """Place the guard, the tellers, the president and the customers."""
    bank, dice, people, rule = play.state, play.dice, PEOPLE(), PEOPLE.id
    posts = _post_guards(bank, dice)
    if bank.has_rule(SpecialRule.NO_TILLS):
        _seat_president(bank)
        play.tell(Watched(bank.name, len(posts), bank.nouns.president))
        return
    windows = bank.map.points("teller")[: bank.terms.tellers or max(1, dice.amount(people.tellers, rule=rule))]
    for number, at in enumerate(windows, 1):
        teller = Figure(name=f"Teller {number}", label="T", side=STAFF, rep=people.rep, at=at)
        bank.tellers.append(bank.add(teller).id)
    _seat_president(bank)
    spots = [spot for spot in street.customer_spots(bank.map) if min(map(spot.distance, posts)) >= 1]
    queues = windows * max(
        0, min(dice.amount(people.customers, rule=rule), min(_MOST_CUSTOMERS, len(spots)) // len(windows))
    )
    for teller_at in queues:
        inches = dice.amount(people.distance, rule=rule)
        spots.remove(at := min(spots, key=lambda spot: abs(spot.distance(teller_at) - 1 - inches)))
        bank.add(Figure(name="a customer", side=CROWD, rep=people.rep, at=at))
    play.tell(Cased(bank.name, len(windows), len(queues), len(posts)))


def _seat_president(bank: Bank) -> None:
    title, at = bank.nouns.president, bank.map.at("president")
    president = Figure(name=f"The {title}", label=title[0].upper(), side=STAFF, rep=PEOPLE().rep, at=at)
    bank.president = bank.add(president).id


def _post_guards(bank: Bank, dice: Dice) -> list[Point]:
    """Roll a post for each guard, and return where they stand."""
    free, guards = bank.map.points("guard"), []
    for number in range(1, bank.terms.extra_guards + 2):
        if free:
            free.remove(post := dice.pick(free, rule=PEOPLE.id))
        else:
            post = bank.free_spot(bank.map.at("guard"))
        name = f"Guard {number}" if bank.terms.extra_guards else "The guard"
        guard = Figure(name=name, side=POLICE, seat=POLICE, kind=Kind.LAWMAN, rep=PEOPLE().guard, at=post)
        guard.title, guard.weapon, guard.melee = "Guard", POLICE_VALUES().weapon.value, MELEE().one_handed
        guard.label = f"G{number}" if bank.terms.extra_guards else ""
        guards.append(bank.add(guard))
    bank.guard, *bank.extra_guards = (guard.id for guard in guards)
    return [guard.at for guard in guards]


def bring_cars(bank: Bank) -> None:
    """Double-park enough vehicles outside the door to seat the gang."""
    if not bank.has_rule(SpecialRule.GETAWAY_CARS):
        return
    lane, bearing = bank.lane, bank.lane.ahead
    beside_lane = bank.map.at("start") if bank.payroll else lane.middle.step(lane.toward_bank, _OFF_THE_LANE)
    bays = list(filter(bank.board().can_stand, (beside_lane.step(bearing, ahead) for ahead in _GETAWAY_BAYS)))
    have = sum(car.side == GANG for car in bank.vehicles)
    seats = model(_getaway(bank, 0, beside_lane)).seats
    for number in range(have, min(ceil(len(bank.fighters(GANG)) / seats), len(bays))):
        bank.park(_getaway(bank, number, bays[number]))


def _getaway(bank: Bank, number: int, at: Point) -> Vehicle:
    own, usual = NEW_MODELS().get(bank.getaway_model), bank.terms.getaway
    is_truck = own.like == "truck" if own else usual is Getaway.TRUCK
    kind = bank.getaway_model or ("truck" if is_truck else "car")
    name = f"getaway {kind} {number + 1}" if number else f"the getaway {kind}"
    car = Vehicle(name=name, at=at, bearing=bank.lane.ahead, side=GANG, truck=is_truck, model=bank.getaway_model)
    car.tuned = usual is Getaway.FAST and not own
    return car


def change_cars(bank: Bank, model_name: str) -> None:
    """Swap the gang's vehicles for a kind that house rules add or, with no name, for the usual kind."""
    bank.getaway_model = model_name
    for number, car in enumerate([car for car in bank.vehicles if car.side == GANG]):
        bank.vehicles[bank.vehicles.index(car)] = structs.replace(_getaway(bank, number, car.at), id=car.id)
    bring_cars(bank)


def take_places(bank: Bank, crew: Sequence[Figure], spot: Point) -> None:
    for figure in crew:
        figure.at = bank.free_spot(spot, figure)


def wait_at_wheel(bank: Bank, driver: Figure, car: Vehicle) -> None:
    driver.vehicle, driver.plan = car.id, WaitForOthers().key
    car.driver, car.running = driver.id, True
    seat_riders(bank, car)
