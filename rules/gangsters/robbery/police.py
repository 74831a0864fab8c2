"""The police arrive."""

from typing import Annotated

from msgspec import Meta

from rules.core.dice import Amount
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.values import RuleValues
from rules.gangsters.lists import POLICE_LIST, POLICE_VALUES, Rank, surname
from rules.gangsters.robbery import street
from rules.gangsters.robbery.events import Sirens
from rules.gangsters.robbery.state import POLICE, Bank
from rules.gangsters.vehicles.motion import seat_riders
from rules.reaction.figures import Figure, Kind, Vehicle
from rules.reaction.values import MELEE

_Totals = Annotated[list[Annotated[int, Meta(ge=2, le=12)]], Meta(max_length=11)]
_TRUCKLOAD = 5
_LEAVES_A_DRIVER = 3
_MOST_AT_ONCE = 13
_MOST_STANDING = 40


class _Police(RuleValues, frozen=True):
    totals: _Totals
    alarm_totals: _Totals
    first: Amount
    later: Amount
    distance: Amount


_POLICE = Values("gangsters.police", _Police)


def calling_totals(bank: Bank) -> list[int]:
    return _POLICE().alarm_totals if bank.alarm else _POLICE().totals


def police_odds(bank: Bank) -> float:
    """That a turn brings them."""
    return sum(6 - abs(total - 7) for total in set(calling_totals(bank))) / 36


def arrive(play: Play[Bank], total: int) -> None:
    bank, dice, values, rule = play.state, play.dice, _POLICE(), _POLICE.id
    number = min(dice.amount(values.later if bank.waves else values.first, rule=rule), _MOST_AT_ONCE)
    if number < 1 or len(bank.fighters(POLICE)) > _MOST_STANDING:
        return
    inches, end = dice.amount(values.distance, rule=rule), dice.pick(("north", "south"), rule=rule)
    away, door = -1 if end == "north" else 1, bank.at(street.DOOR)
    along = max(inches**2 - (bank.lane - door.x) ** 2, 25) ** 0.5
    at = Point(bank.lane, round(min(max(door.y + away * along, 2), street.SIZE - 2), 2))
    car = _pull_up(bank, at, away, number >= _TRUCKLOAD)
    behind = door.toward(car.at, door.distance(car.at) + 1.8) if car else at
    officers = [_officer(play, bank.board().clamp(behind)) for _ in range(number)]
    if car and number >= _LEAVES_A_DRIVER:
        officers[-1].vehicle, car.driver, car.running = car.id, officers[-1].id, True
        seat_riders(bank, car)
    bank.waves += 1
    bank.stir()
    play.tell(Sirens(total, [(one.name, one.rep) for one in officers], end, inches))


def _pull_up(bank: Bank, at: Point, away: int, is_truck: bool) -> Vehicle | None:
    """Slew across the far side of the street, as near that place as there is room. With none, they come on foot."""
    name = f"police {'truck' if is_truck else 'car'} {sum(car.name.startswith('police') for car in bank.vehicles) + 1}"
    car = Vehicle(name=name, at=at, bearing=(50 if bank.flip else 310) if away > 0 else (130 if bank.flip else 230))
    car.truck, car.side = is_truck, POLICE
    for further in (0, 2, 4, -2, 6, 8, -4, 10):
        for across in (-1.6, 0, 1.6) if bank.flip else (1.6, 0, -1.6):
            car.at = Point(round(at.x + across, 2), round(at.y + away * further, 2))
            if 1.5 <= car.at.y <= street.SIZE - 1.5 and not any(
                car.prop.shape.intersects(p.shape) for p in bank.props()
            ):
                return bank.park(car)
    return None


def _officer(play: Play[Bank], near: Point) -> Figure:
    bank, values = play.state, POLICE_VALUES()
    is_star = bank.police_star and not any(one.star and one.side == POLICE for one in bank.figures)
    rank = Rank("Captain", values.star) if is_star else POLICE_LIST.roll(play.dice)
    name = surname({one.name for one in bank.figures}, "Officer")
    officer = Figure(name=name, side=POLICE, seat=POLICE, kind=Kind.LAWMAN, rep=rank.rep, at=bank.free_spot(near))
    officer.title, officer.star = rank.result, is_star
    officer.weapon, officer.melee = values.weapon.value, MELEE().one_handed
    return bank.add(officer)
