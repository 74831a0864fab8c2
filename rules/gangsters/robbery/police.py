"""The police arrive."""

from collections.abc import Callable
from typing import NamedTuple

from rules.core.dice import Amount, Dice
from rules.core.geometry import Point, angle_between
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.gangsters.lists import POLICE_LIST, POLICE_VALUES, Rank, roll_gman, surname
from rules.gangsters.places import Road
from rules.gangsters.robbery.chase import set_off
from rules.gangsters.robbery.events import AgentsCame, Sirens
from rules.gangsters.robbery.state import POLICE, Bank
from rules.gangsters.robbery.terms import STAKEOUT, STATIONS, Calls, Station
from rules.gangsters.vehicles.motion import seat_riders
from rules.reaction.figures import Figure, Kind, Vehicle
from rules.reaction.values import MELEE

_TRUCKLOAD = 5
_LEAVES_A_DRIVER = 3
_MOST_AT_ONCE = 13
_MOST_STANDING = 40
_SLEW = 50
"""The angle at which a police car stops across the street, in degrees."""


class _Police(Calls, frozen=True):
    first: Amount
    later: Amount
    distance: Amount


_POLICE = Values("gangsters.police", _Police)


def calling_totals(bank: Bank) -> list[int]:
    if POLICE in bank.conceded or (bank.is_chase and not bank.alarm):
        return []
    calls = {Station.NEAR: STATIONS().near, Station.FAR: STATIONS().far}.get(bank.terms.station, _POLICE())
    return calls.alarm_totals if bank.alarm else calls.totals


def police_odds(bank: Bank) -> float:
    """Return the chance that a turn brings the police."""
    if bank.police_called:
        return 1
    return sum(6 - abs(total - 7) for total in set(calling_totals(bank))) / 36


def roll_carload(dice: Dice, *, is_first: bool) -> int:
    """Roll how many officers come."""
    amount = _POLICE().first if is_first else _POLICE().later
    dice.explain(f"The police arrive: {amount} officers.")
    return min(dice.amount(amount, rule=_POLICE.id), _MOST_AT_ONCE)


def roll_distance(dice: Dice) -> int:
    dice.explain(f"They pull up {_POLICE().distance} inches from the door. Then each rolls 2d6 for who he is.")
    return dice.amount(_POLICE().distance, rule=_POLICE.id)


def arrive(play: Play[Bank], total: int) -> None:
    bank = play.state
    number = roll_carload(play.dice, is_first=not bank.waves)
    if number < 1 or len(bank.fighters(POLICE)) > _MOST_STANDING:
        return
    carload = _drive_up(play, number, roll_officer)
    bank.waves += 1
    play.tell(Sirens(total, *carload))


def spring_stakeout(play: Play[Bank]) -> None:
    """Bring on the agents of a stake-out, if their turn has come."""
    bank = play.state
    if 0 < bank.agents_due <= bank.turn and POLICE not in bank.conceded:
        bank.agents_due = 0
        with play.dice.rolled_by(POLICE):
            if (number := min(play.dice.amount(STAKEOUT().agents, rule=STAKEOUT.id), _MOST_AT_ONCE)) > 0:
                play.tell(AgentsCame(*_drive_up(play, number, roll_agent)))


def post_gman(play: Play[Bank]) -> None:
    """Stand the G-Man who runs the police by the vault's door, if there is one."""
    if play.state.gman:
        roll_officer(play, play.state.map.at("vault door"))


class _Carload(NamedTuple):
    men: list[tuple[str, int]]
    end: str
    inches: int


def _drive_up(play: Play[Bank], number: int, muster: Callable[[Play[Bank], Point], Figure]) -> _Carload:
    bank, dice, rule = play.state, play.dice, _POLICE.id
    lane, door = bank.lane, bank.map.at("door")
    # In a chase they come up from behind.
    ends = list(lane.roads)[-1:] if bank.is_chase else list(lane.roads)
    inches, end = roll_distance(dice), dice.pick(ends, rule=rule)
    road = lane.roads[end]
    along = max(inches**2 - lane.middle.distance(door) ** 2, 25) ** 0.5
    at = lane.middle.step(road.bearing, min(along, lane.middle.distance(road.edge(bank.map.size)) - 2))
    car = _pull_up(bank, Road(at, road.bearing), number >= _TRUCKLOAD)
    behind = door.toward(car.at, door.distance(car.at) + 1.8) if car else at
    officers = [muster(play, bank.board().clamp(behind)) for _ in range(number)]
    if car and bank.is_chase:
        set_off(bank, car, officers)
    elif car and number >= _LEAVES_A_DRIVER:
        officers[-1].vehicle, car.driver, car.running = car.id, officers[-1].id, True
        seat_riders(bank, car)
    bank.stir()
    return _Carload([(one.name, one.rep) for one in officers], end, inches)


def _pull_up(bank: Bank, road: Road, is_truck: bool) -> Vehicle | None:
    """Stop across the far side of the street, as near the road's start as there is room. Return None with no room."""
    board, toward_bank, inward = bank.board(), bank.lane.toward_bank, road.bearing + 180
    bearing = (inward + (_SLEW if angle_between(inward, toward_bank) > 0 else -_SLEW)) % 360
    name = f"police {'truck' if is_truck else 'car'} {sum(car.name.startswith('police') for car in bank.vehicles) + 1}"
    car = Vehicle(name=name, at=road.start, bearing=bearing, truck=is_truck, side=POLICE)
    obstacles = [board.blocked, *(prop.shape for prop in bank.props())]
    for further in (0, 2, 4, -2, 6, 8, -4, 10):
        for across in (-1.6, 0, 1.6):
            car.at = road.start.step(road.bearing, further).step(toward_bank, across)
            if board.edge_distance(car.at) >= 1.5 and not any(map(car.prop.shape.intersects, obstacles)):
                return bank.park(car)
    return None


def roll_officer(play: Play[Bank], near: Point) -> Figure:
    bank, values = play.state, POLICE_VALUES()
    is_star = bank.police_star and not any(one.star and one.side == POLICE for one in bank.figures)
    rank = Rank("Captain", values.star) if is_star else POLICE_LIST.roll(play.dice)
    name = surname({one.name for one in bank.figures}, "Officer")
    officer = Figure(name=name, side=POLICE, seat=POLICE, kind=Kind.LAWMAN, rep=rank.rep, at=bank.free_spot(near))
    officer.title, officer.star = rank.result, is_star
    officer.weapon, officer.melee = values.weapon.value, MELEE().one_handed
    if is_star and (gman := bank.gman):
        officer.name, officer.title, officer.rep = gman.name, "G-Man", gman.rep
        officer.weapon, officer.second, officer.melee = gman.weapon, gman.second, 0
    return bank.add(officer)


def roll_agent(play: Play[Bank], near: Point) -> Figure:
    bank = play.state
    man = roll_gman(play.dice, {one.name for one in bank.figures})
    agent = Figure(name=man.name, side=POLICE, seat=POLICE, kind=Kind.LAWMAN, rep=man.rep, at=bank.free_spot(near))
    agent.title, agent.weapon = man.title, man.weapon.value
    return bank.add(agent)
