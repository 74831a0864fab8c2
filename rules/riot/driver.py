"""The ganger who drives by."""

from collections.abc import Sequence

from rules.core.events import Moved
from rules.core.geometry import middle
from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.activation import Activate
from rules.reaction.aiming import Aim, targets_of
from rules.reaction.figures import Exit, Figure, Kind, Vehicle
from rules.reaction.movement import leave
from rules.reaction.shooting import exchange, fire_at_will
from rules.reaction.statuses import duck_back
from rules.reaction.weapons import Gun
from rules.riot.crossing import face_off
from rules.riot.events import DriverCame, DriverFaced, DroveOff
from rules.riot.sides import GANGER, POLICE
from rules.riot.state import Riot
from rules.riot.values import DRIVER

_PARKING_ROOM = 2.5


def pull_up(play: Play[Riot]) -> None:
    riot = play.state
    taken = [*(car.at for car in riot.vehicles if not car.gone), *(one.at for one in riot.figures if one.on_table)]
    # A kerb is drawn in the direction of travel, and the car stops as far along it as there is room.
    kerbs = [kerb.points for kerb in riot.map.all("kerb")]
    spots = [(at, start.bearing(end)) for start, end in kerbs for at in (end, middle((start, end)), start)]
    free = (spot for spot in spots if all(spot[0].distance(other) > _PARKING_ROOM for other in taken))
    at, bearing = next(free, spots[-1])
    car = riot.park(Vehicle(name="the ganger’s car", at=at, bearing=bearing, side=GANGER))
    number = len(riot.everyone(GANGER)) + 1
    name, label = f"Driver {number}", f"D{number}"
    driver = Figure(name=name, side=GANGER, rep=DRIVER().rep, at=at, label=label, kind=Kind.GANGER, vehicle=car.id)
    car.driver = riot.add(driver).id
    play.tell(DriverCame(at))


def is_idling(figure: Figure) -> bool:
    """Say whether a figure is a driver whom nobody has approached."""
    return figure.side == GANGER and figure.is_ready and not figure.weapon


def approach(play: Play[Riot], officer: Figure, driver: Figure) -> None:
    riot = play.state
    driver.weapon = Gun.BA_PISTOL.value
    # Who attacked first is judged afresh for each driver.
    riot.attackers = [side for side in riot.attackers if side not in (POLICE, GANGER)]
    mine = theirs = 0
    while mine == theirs:
        faces, (mine, theirs) = face_off(play, officer, driver)
    play.tell(DriverFaced(officer.name, faces, (mine, theirs)))
    if mine > theirs:
        duck_back(play, officer, driver.at)
        return
    if targets_of(riot, driver, [officer]):
        exchange(play, [Aim(driver, officer, snap=True)])
    _drive(play, driver, DRIVER().bolt)


def _has_road_ahead(riot: Riot, car: Vehicle, inches: float) -> bool:
    bonnet = car.at.step(car.bearing, inches + car.size[0] / 2)
    return riot.board().contains(bonnet) and riot.board().is_clear(car.at, bonnet)


def _drive(play: Play[Riot], driver: Figure, inches: float) -> None:
    if not driver.is_ready:
        return
    car = None if driver.vehicle is None else play.state.vehicle(driver.vehicle)
    if car is None or not _has_road_ahead(play.state, car, inches):
        leave(play, [driver], Exit.REMOVED)
        play.tell(DroveOff(driver.name))
        if car:
            car.gone = True
        return
    start, end = driver.at, driver.at.step(car.bearing, inches)
    car.at, car.speed, driver.at = end, inches, end
    play.tell(Moved(driver.name, GANGER, (start, end)))


class ActivateDriver(Activate[Riot]):
    def command(self, fight: Riot, crew: Sequence[Figure]) -> Step[Riot]:
        return Drive(tuple(one.id for one in crew))


class Drive(Step[Riot]):
    members: tuple[int, ...]

    def run(self, play: Play[Riot]) -> None:
        for driver in map(play.state.figure, self.members):
            fire_at_will(play, [driver])
            _drive(play, driver, DRIVER().speed if driver.weapon else play.state.map.size)
        play.state.judge(play)
