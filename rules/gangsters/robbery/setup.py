"""Laying out the street, the bank's people and the gang."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from rules.core.dice import Amount, Dice
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import RuleValues
from rules.gangsters.job import GANG
from rules.gangsters.lists import POLICE_VALUES
from rules.gangsters.robbery import street
from rules.gangsters.robbery.events import Cased
from rules.gangsters.robbery.state import CROWD, POLICE, STAFF, Bank
from rules.gangsters.vehicles.motion import seat_riders
from rules.gangsters.vehicles.numbers import MODELS
from rules.gangsters.vehicles.orders import WaitForOthers
from rules.reaction.figures import Figure, Kind, Vehicle
from rules.reaction.values import MELEE, Rep

BANKS = (
    *("First National Bank", "Farmers & Merchants Bank", "Citizens Trust"),
    *("Prairie Savings Bank", "Union State Bank", "Drovers Bank"),
)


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
_STREET = Values("gangsters.bank-table", _Street)
STREET_SIDE: Table[_Side] = Table("gangsters.bank-table.street", _Side)  # type: ignore[arg-type]
_PARKING: Table[_Side] = Table("gangsters.bank-table.parking", _Side)  # type: ignore[arg-type]
_PEOPLE = Values("gangsters.bank-people", _People)


def lay_street(bank: Bank, dice: Dice) -> None:
    rule = _STREET.id
    parked = min(dice.amount(_STREET().vehicles, rule=rule), len(street.PARKING))
    is_bank_side = (_PARKING.roll(dice) == "left") is not bank.flip
    near, far = street.KERBS
    bank.lane = bank.at(Point(far - 4 if is_bank_side else near + 4, 0)).x
    bays = list(street.PARKING)
    for number in range(parked):
        bay, is_truck = bays.pop(dice.pick(range(len(bays)), rule=rule)), number == 0
        nose = 2.5 if is_truck else 2
        at = bank.at(Point(near + nose if is_bank_side else far - nose, bay))
        name = "a parked truck" if is_truck else "a parked car"
        bank.park(Vehicle(name=name, at=at, bearing=90 if at.x < bank.lane else 270, truck=is_truck))
    spots = list(street.outdoor_spots())
    for _ in range(min(dice.amount(_STREET().civilians, rule=rule), 40)):
        at = bank.at(spots.pop(dice.pick(range(len(spots)), rule=rule)))
        bank.add(Figure(name="a passer-by", side=CROWD, rep=_PEOPLE().rep, at=at))


def fill_bank(play: Play[Bank]) -> None:
    bank, dice, people, rule = play.state, play.dice, _PEOPLE(), _PEOPLE.id
    post = street.GUARD_SPOTS[dice.d6(rule=rule) - 1]
    guard = Figure(name="The guard", side=POLICE, seat=POLICE, kind=Kind.LAWMAN, rep=people.guard, at=bank.at(post))
    guard.title, guard.weapon, guard.melee = "Guard", POLICE_VALUES().weapon.value, MELEE().one_handed
    bank.guard = bank.add(guard).id
    windows = street.TELLERS[: max(1, dice.amount(people.tellers, rule=rule))]
    for number, at in enumerate(windows, 1):
        teller = Figure(name=f"Teller {number}", label="T", side=STAFF, rep=people.rep, at=bank.at(at))
        bank.tellers.append(bank.add(teller).id)
    president = Figure(name="The president", label="P", side=STAFF, rep=people.rep, at=bank.at(street.PRESIDENT))
    bank.president = bank.add(president).id
    spots = [spot for spot in street.lobby_spots() if spot.distance(post) >= 1]
    queues = windows * max(0, min(dice.amount(people.customers, rule=rule), 36 // len(windows)))
    for teller_at in queues:
        inches = dice.amount(people.distance, rule=rule)
        spots.remove(at := min(spots, key=lambda spot: abs(spot.distance(teller_at) - 1 - inches)))
        bank.add(Figure(name="a customer", side=CROWD, rep=people.rep, at=bank.at(at)))
    play.tell(Cased(bank.name, len(windows), len(queues)))


def bring_cars(bank: Bank) -> None:
    """Double-park enough sedans outside the door to seat the gang, pointing north."""
    x = bank.lane + (2.4 if bank.flip else -2.4)
    have = sum(car.side == GANG for car in bank.vehicles)
    for number in range(have, min(ceil(len(bank.gang()) / MODELS().sedan.seats), 5)):
        name = f"getaway car {number + 1}" if number else "the getaway car"
        at = Point(x, 19 + (0, 6, -6, 12, -12)[number])
        bank.park(Vehicle(name=name, at=at, bearing=0, side=GANG))


def take_places(bank: Bank, crew: Sequence[Figure], spot: Point) -> None:
    for figure in crew:
        figure.at = bank.free_spot(bank.at(spot), figure)


def wait_at_wheel(bank: Bank, driver: Figure, car: Vehicle) -> None:
    driver.vehicle, driver.plan = car.id, WaitForOthers().key
    car.driver, car.running = driver.id, True
    seat_riders(bank, car)
