"""Shooting at vehicles, and what being shot at does to their drivers."""

from collections.abc import Sequence
from math import prod

from rules.core.dice import passed
from rules.core.geometry import Point, angle_between
from rules.core.play import Play
from rules.gangsters.vehicles.events import Coasted, Riddled, Swerved
from rules.gangsters.vehicles.motion import driver_of, lose_control, slide, travel, wreck
from rules.gangsters.vehicles.steering import clear_runs
from rules.gangsters.vehicles.values import (
    DRIVER_FIRE,
    DRIVER_FIRE_VALUES,
    SHOOTING,
    VEHICLE_HITS,
    Damage,
    Nerve,
    model,
)
from rules.reaction.aiming import can_shoot, chance_of_hit, guns
from rules.reaction.damage import Hit, casualties, wound
from rules.reaction.events import Emptied
from rules.reaction.fight import UNDER_FIRE, F, Fight
from rules.reaction.figures import Figure, Vehicle
from rules.reaction.shooting import exchange, is_loaded, received_fire, roll_to_hit, score
from rules.reaction.sight import seen_from
from rules.reaction.values import SHOOT
from rules.reaction.weapons import Gun, Weapon

_SWERVES = (0, 15, -15, 30, -30, 45, -45)


def gunners(fight: Fight, crew: Sequence[Figure], vehicle: Vehicle) -> list[Figure]:
    """List those of a crew who have a vehicle in sight and in range."""
    able = [one for one in crew if can_shoot(one) and guns(fight, one, one.at.distance(vehicle.at))]
    return seen_from(fight, vehicle.at, able)


def odds_on_vehicle(fight: Fight, shooters: Sequence[Figure], vehicle: Vehicle) -> float:
    return 1 - prod(1 - odds_on_bodywork(fight, one, one.at.distance(vehicle.at)) for one in shooters if not one.empty)


def odds_on_bodywork(fight: Fight, shooter: Figure, inches: float = 0) -> float:
    """Return one man's chance of hitting a vehicle at that range."""
    return 1 - prod(
        1 - chance_of_hit(shooter.rep, SHOOTING().needed, weapon.rolled, weapon.targets, SHOOT().lucky_rep)
        for _, weapon in guns(fight, shooter, inches)
    )


def count_hits(play: Play[F], shooter: Figure, faces: Sequence[int]) -> int:
    """Count the dice that hit a vehicle. A green shooter's sixes get their second chance."""
    return score(faces, shooter.rep, SHOOTING().needed, play.dice)[0]


def shoot_vehicle(play: Play[F], shooters: Sequence[Figure], vehicle: Vehicle) -> None:
    fight = play.state
    if not (shooters := [one for one in shooters if is_loaded(play, one)]):
        return
    hits = [
        (shooter, name, result)
        for shooter in shooters
        for name, weapon in guns(fight, shooter, shooter.at.distance(vehicle.at))
        for result in _fire(play, shooter, weapon, vehicle)
    ]
    for shooter, name, result in hits:
        if vehicle.wrecked or vehicle.gone:
            break
        if result is Damage.ROLLS_OVER or (result is Damage.SHAKEN and name == Gun.BAR):
            riders = wreck(play, vehicle)
            with casualties(play, riders, shooter.at):
                for rider in riders:
                    wound(play, rider, [Hit(shooter, SHOOTING().impact)])
        elif result is Damage.SHAKEN:
            lose_control(play, vehicle, shooter)
    if not hits or any(result is Damage.SCRATCHED for _, _, result in hits):
        driver_under_fire(play, vehicle, shooters[0].at)
        if not (vehicle.speed or vehicle.gone) and (driver := driver_of(fight, vehicle)):
            # He has nowhere to swerve to, and takes it like a man on foot.
            exchange(play, received_fire(play, {driver.id: shooters[0]}))
    fight.after_gunfire(play, [])


def _fire(play: Play[F], shooter: Figure, weapon: Weapon, vehicle: Vehicle) -> list[Damage]:
    needed = SHOOTING().needed
    faces, is_emptied = roll_to_hit(play, shooter, weapon)
    with play.dice.rolled_by(shooter.side):
        hits = count_hits(play, shooter, faces)
        results = [VEHICLE_HITS[play.dice.passes(2, against=weapon.impact, rule=SHOOTING.id)] for _ in range(hits)]
    play.tell(
        Riddled(
            shooter.at, vehicle.at, hits > 0, shooter.name, shooter.rep, vehicle.name, tuple(faces), needed, results
        )
    )
    if is_emptied:
        shooter.empty = True
        play.tell(Emptied(shooter.name))
    return results


def drivers_under_fire(play: Play[F], missed: Sequence[Figure]) -> None:
    """Test the driver of each vehicle whose riders were shot at."""
    fight = play.state
    for id, rider in {one.vehicle: one for one in missed if one.vehicle is not None}.items():
        if enemies := fight.enemies(rider):
            driver_under_fire(play, fight.vehicle(id), min((one.at for one in enemies), key=rider.at.distance))


def driver_under_fire(play: Play[F], vehicle: Vehicle, threat: Point) -> None:
    fight = play.state
    if not vehicle.speed or vehicle.gone or (driver := driver_of(fight, vehicle)) is None:
        return
    chooses = fight.has_star_rights(driver) and UNDER_FIRE.of(fight, driver.seat) != "roll"
    with play.dice.rolled_by(driver.side):
        faces = play.dice.roll(0 if chooses else 2, rule=DRIVER_FIRE.rule)
    result = Nerve.DRIVES_ON if chooses else DRIVER_FIRE[passed(faces, driver.rep)]
    play.tell(Swerved(driver.name, driver.rep, faces, result))
    if result is Nerve.DRIVES_ON:
        if (half := vehicle.speed / 2) > 0:
            runs = clear_runs(fight, vehicle, [(vehicle.at, vehicle.bearing + turn) for turn in _SWERVES])
            run, turn = max(zip((min(run, half) for run in runs), _SWERVES, strict=True), key=lambda pair: pair[0])
            travel(play, vehicle, [vehicle.at.step(vehicle.bearing + turn, run)], vehicle.bearing + turn)
        return
    away = -90 if angle_between(vehicle.bearing, vehicle.at.bearing(threat)) > 0 else 90
    slide(play, vehicle, vehicle.speed / 2)
    slide(play, vehicle, DRIVER_FIRE_VALUES().veer, away)
    if result is Nerve.PANICS:
        lose_control(play, vehicle)


def check_drivers(play: Play[F]) -> None:
    """Let any moving vehicle that has lost its driver run on and stop."""
    for vehicle in play.state.vehicles:
        if vehicle.speed and not vehicle.gone and driver_of(play.state, vehicle) is None:
            play.tell(Coasted(vehicle.name))
            top = model(vehicle).speed
            slide(play, vehicle, top if vehicle.speed > 0 else vehicle.speed)
            vehicle.speed, vehicle.running, vehicle.driver = 0, False, None
