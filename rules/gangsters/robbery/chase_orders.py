"""The orders for stopping an armoured truck, and for driving it."""

from typing import Any

from rules.core.decisions import Option
from rules.core.geometry import Point, angle_between
from rules.core.play import Play
from rules.gangsters.robbery import chase, events
from rules.gangsters.robbery.chase import FORCING, TYRES
from rules.gangsters.robbery.state import Bank
from rules.gangsters.vehicle_orders import DrivingOrder, WaitForOthers, ride_of
from rules.gangsters.vehicles import driving
from rules.gangsters.vehicles.gunfire import count_hits, odds_on_bodywork
from rules.gangsters.vehicles.motion import driver_of, lose_control
from rules.gangsters.vehicles.steering import steer
from rules.gangsters.vehicles.values import SHOOTING
from rules.reaction.advance import advance, covering_fire
from rules.reaction.aiming import can_shoot, guns
from rules.reaction.damage import note_attack
from rules.reaction.events import Emptied
from rules.reaction.figures import Figure, Vehicle
from rules.reaction.orders import Crew, GroupOrder
from rules.reaction.shooting import roll_to_hit

_ABREAST = 3
_ALONGSIDE = 5
_A_SHORT_RUN = 12


def _beside_truck(bank: Bank, car: Vehicle) -> Point:
    truck = bank.truck()
    side = 90 if angle_between(truck.bearing, truck.at.bearing(car.at)) >= 0 else -90
    return truck.at.step(truck.bearing + side, _ABREAST)


def gap_after_move(bank: Bank, car: Vehicle) -> float:
    """Return how far from the truck a normal move toward its side would end."""
    return steer(bank, car, _beside_truck(bank, car), driving.full_move(car)).end.distance(bank.truck().at)


def _draw_level(play: Play[Bank], car: Vehicle, driver: Figure, *, short: float = 0, flooring: bool = False) -> bool:
    """Drive to the truck's side, or so far `short` of it, and match its speed. Say whether the car is still going."""
    bank = play.state
    if car.at.distance(beside := _beside_truck(bank, car)) > short + 1:
        driving.drive(play, car, driver, beside.toward(car.at, short), flooring=flooring)
    if car.gone or car.wrecked or driver_of(bank, car) is not driver:
        return False
    if bank.is_chase:
        chase.set_off(bank, car, [driver])
    return True


class DriveOn(GroupOrder, frozen=True):
    """The truck makes for town if it still can, and its guards fire from the ports."""

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        covering_fire(play, crew)
        if play.state.is_chase:
            chase.roll_road(play)


class CatchUp(DrivingOrder, frozen=True):
    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        _draw_level(play, vehicle, driver, flooring=True)


class ForceOver(DrivingOrder, frozen=True):
    """Draw level with the truck, and crowd it off the road."""

    task = "draw level with the truck"

    def bonuses(self, bank: Bank, car: Vehicle, driver: Figure) -> tuple[int, int]:
        """Return what the gang's driver adds to his die, and what the truck's adds to his."""
        assert bank.payroll is not None
        weight = 0 if car.truck else FORCING().weight
        return driver.rep + FORCING().flat * bank.payroll.flats, bank.figure(bank.president).rep + weight

    def odds(self, bank: Bank, car: Vehicle, driver: Figure) -> float:
        mine, theirs = self.bonuses(bank, car, driver)
        return sum(one + mine > other + theirs for one in range(6) for other in range(6)) / 36

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        if _draw_level(play, vehicle, driver):
            self.crowd(play, vehicle, driver)

    def crowd(self, play: Play[Bank], car: Vehicle, driver: Figure) -> None:
        bank = play.state
        mine, theirs = self.bonuses(bank, car, driver)
        note_attack(play, driver)
        mine += play.dice.d6(rule=FORCING.id)
        with play.dice.rolled_by(bank.truck().side):
            theirs += play.dice.d6(rule=FORCING.id)
        play.tell(events.Crowded(driver.name, (mine, theirs)))
        if mine > theirs:
            chase.stop_truck(play)
        elif mine < theirs:
            lose_control(play, car)


class ShootTyres(DrivingOrder, frozen=True):
    """Come just within range, and have the best shot aboard fire at the truck's tyres."""

    task = "tail the truck"

    def gunner(self, bank: Bank, car: Vehicle) -> Figure | None:
        """Pick the man aboard who is likeliest to hit."""
        able = [one for one in bank.aboard(car) if can_shoot(one) and not one.empty]
        return max(able, key=lambda one: odds_on_bodywork(bank, one), default=None)

    def drive(self, play: Play[Any], vehicle: Vehicle, driver: Figure) -> None:
        short = max(0, TYRES().within - _ABREAST)
        if _draw_level(play, vehicle, driver, short=short) and (gunner := self.gunner(play.state, vehicle)):
            self.fire(play, gunner)

    def fire(self, play: Play[Bank], gunner: Figure) -> None:
        bank, rolled, is_hit = play.state, [], False
        assert bank.payroll is not None
        for _, weapon in guns(bank, gunner):
            faces, is_emptied = roll_to_hit(play, gunner, weapon)
            rolled += faces
            is_hit |= count_hits(play, gunner, faces) > 0
            gunner.empty |= is_emptied
        bank.alarm = True
        bank.payroll.flats += is_hit
        shot = gunner.name, gunner.rep, tuple(rolled), SHOOTING().needed
        play.tell(events.ShotAtTyres(gunner.at, bank.truck().at, is_hit, *shot))
        if gunner.empty:
            play.tell(Emptied(gunner.name))
        if bank.payroll.flats >= TYRES().flats:
            chase.stop_truck(play)


class PullUp(GroupOrder, frozen=True):
    """Stop by the truck and jump out, with or without the driver."""

    task = "pull up by the truck"

    wheelman: bool

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        bank: Bank = play.state
        car = ride_of(bank, crew)
        assert car is not None and car.driver is not None
        driver = bank.figure(car.driver)
        if not _draw_level(play, car, driver):
            return
        car.speed, car.running = 0, True
        if self.wheelman:
            driver.plan = WaitForOthers().key
        men = [one for one in crew if one.is_ready and not (self.wheelman and one is driver)]
        advance(play, [(one, bank.map.at("lobby")) for one in men])


def chase_options(bank: Bank, crew: Crew, car: Vehicle) -> list[Option]:
    """List what the driver of one of the gang's vehicles can do about the truck, while it has its money."""
    driver = driver_of(bank, car)
    if driver is None or driver not in crew or bank.truck().gone:
        return []
    gap = gap_after_move(bank, car)
    if not bank.is_chase:
        if bank.carried() or (bank.is_held_up and not car.speed):
            return []
        stops = [PullUp(False), *([PullUp(True)] if len(crew) > 1 else [])]
        return [Option(order) for order in (stops if gap <= _A_SHORT_RUN else [CatchUp()])]
    options = [Option(ForceOver(), ForceOver().odds(bank, car, driver))] if gap <= _ALONGSIDE else []
    if gap <= TYRES().within and (gunner := ShootTyres().gunner(bank, car)):
        options.append(Option(ShootTyres(), odds_on_bodywork(bank, gunner)))
    return options if gap <= _ALONGSIDE else [*options, Option(CatchUp())]
