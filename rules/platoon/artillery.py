"""Barrages: both sides call their missions, and then the shells fall."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.decisions import Option, Order
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.plans import Subject
from rules.core.play import Play
from rules.core.state import Step
from rules.platoon import ground, odds, rolls, values
from rules.platoon.casualties import wound
from rules.platoon.events import HeldFire, MissionFell, MissionLost, Shelled
from rules.platoon.orders import NoBarrage, Shell, ShellSquare
from rules.platoon.stances import FIRE_PLANS
from rules.platoon.state import Barrage, Battle, BattleChoice, Mission, Unit
from rules.platoon.words import Battery, Exposure, Kind, other

_EXPOSURES = {Kind.TRUCK: Exposure.TRUCK, Kind.HALF_TRACK: Exposure.HALF_TRACK}
_VEHICLE_WORTH = 5
"""In figures."""
_OWN_WORTH = 2
"""Enemy figures that a barrage must cost for each of one's own, before it is proposed."""


class Forecast(NamedTuple):
    """What a mission on one enemy is likely to do."""

    target: Unit
    mission: Mission
    on_enemy: float
    """The chance that the template covers an enemy."""
    on_friend: float
    gain: float
    """The enemy's expected losses less the worth of one's own, in figures."""


def vehicle_exposure(vehicle: Unit) -> Exposure:
    return _EXPOSURES.get(vehicle.kind, Exposure.TANK)


def exposure(state: Battle, unit: Unit) -> Exposure:
    if unit.is_vehicle:
        return vehicle_exposure(unit)
    return Exposure.COVER if unit.inside or state.battlefield.is_sheltered(unit.at) else Exposure.OPEN


def observers(state: Battle, battery: Unit) -> list[Unit]:
    """List the observers who can call this battery now. An observer's field guns answer only to him."""
    if not state.is_free(battery) or battery.moved:
        return []
    if battery.kind is Kind.OBSERVER:
        return [battery]
    return [unit for unit in state.on_table(battery.side) if unit.kind is Kind.OBSERVER and observers(state, unit)]


def _reaches(battery: Unit, aim: Point) -> bool:
    limits, inches = values.BARRAGE(), ground.range_to(battery.at, aim)
    return battery.kind is not Kind.MORTAR or limits.mortar_nearest <= inches <= limits.mortar_furthest


def _mission(battery: Unit, observer: Unit, aim: Point) -> Mission:
    return Mission(battery.side, battery.battery or Battery.FIELD_GUN, aim, ground.range_to(observer.at, aim))


def _sees_square(state: Battle, observer: Unit, aim: Point) -> bool:
    """Say whether an observer can see a place, or a wall of the building that stands there."""
    walls = [post.window for each in state.battlefield.buildings.values() if each.holds(aim) for post in each.posts]
    return any(state.board.sees(observer.eyes, at) for at in (aim, *walls))


def _observer_of(state: Battle, battery: Unit, aim: Point) -> Unit | None:
    return ground.nearest(aim, [each for each in observers(state, battery) if _sees_square(state, each, aim)])


def mission_on(state: Battle, battery: Unit, aim: Point) -> Mission:
    """Make a mission on a square. Raises `Illegal` if no observer sees it, or it is out of the battery's reach."""
    if (observer := _observer_of(state, battery, aim)) is None:
        raise Illegal(f"Your observer cannot see {aim.square}. Pick a square in his sight.")
    if not _reaches(battery, aim):
        limits = values.BARRAGE()
        raise Illegal(
            f'{aim.square} is {ground.range_to(battery.at, aim):g}" from the mortar, which reaches from '
            f'{limits.mortar_nearest:g}" to {limits.mortar_furthest:g}".'
        )
    return _mission(battery, observer, aim)


def call_planned_missions(play: Play[Battle]) -> list[int]:
    """Call the missions that were ordered in the movement phase, and return the ids of their batteries."""
    state, called = play.state, []
    for battery in state.units:
        if aim := battery.aim:
            battery.aim = None
            if _reaches(battery, aim) and (observer := _observer_of(state, battery, aim)):
                state.missions.append(_mission(battery, observer, aim))
                called.append(battery.id)
            else:
                play.tell(MissionLost(battery.side, battery.name, aim))
    return called


@cache
def _landings(count: int, needed: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return every offset from the aim point at which a barrage can fall, and the chance of each."""
    on_target = odds.at_least(needed)
    offsets, chances = [Point(0, 0)], [on_target]
    for inches, chance in odds.totals(count).items():
        offsets += [Point(0, 0).step(30 * hour, inches) for hour in range(12)]
        chances += [(1 - on_target) * chance / 12] * 12
    return np.array(offsets, dtype=float), np.array(chances)


def forecasts(state: Battle, battery: Unit, among: list[Unit] | None = None) -> list[Forecast]:
    """Forecast a mission on each enemy that can be shelled, the best first."""
    missions: dict[int, Mission] = {}
    enemies = [enemy for enemy in among or state.on_table(other(battery.side)) if _reaches(battery, enemy.at)]
    for observer in observers(state, battery):
        for enemy in ground.spotted(state, observer, enemies):
            mission = _mission(battery, observer, enemy.at)
            if enemy.id not in missions or mission.inches < missions[enemy.id].inches:
                missions[enemy.id] = mission
    if not missions or not (kind := battery.battery):
        return []
    units = state.on_table()
    places = np.array([unit.at for unit in units], dtype=float)
    is_friend = np.array([unit.side == battery.side for unit in units])
    gains = np.array([_expected_loss(state, kind, unit) for unit in units]) * np.where(is_friend, -_OWN_WORTH, 1)
    found = []
    for target, mission in missions.items():
        offsets, chances = _landings(rolls.scatter_dice(mission.inches), values.SCATTER_DIE.needed())
        fell, half = offsets + mission.aim, values.template(kind) / 2 + 1e-6
        under = (abs(fell[:, :1] - places[:, 0]) <= half) & (abs(fell[:, 1:] - places[:, 1]) <= half)
        on_enemy, on_friend = (float(chances @ (under @ side)) for side in (~is_friend, is_friend))
        found.append(Forecast(state.units[target], mission, on_enemy, on_friend, float(chances @ under @ gains)))
    return sorted(found, key=lambda forecast: -round(forecast.gain, 6))


def _expected_loss(state: Battle, battery: Battery, unit: Unit) -> float:
    harmed = odds.harms(battery, exposure(state, unit))
    return harmed * (_VEHICLE_WORTH if unit.is_vehicle else unit.figures * (1 - odds.passes(unit.quality)))


class CallMission(BattleChoice):
    battery: int

    def subject(self, state: Battle) -> Subject:
        return Subject("mission", (self.battery,))

    def options(self, state: Battle) -> list[Option]:
        """List the missions that the battery can fire, with the proposed order first."""
        found = forecasts(state, state.units[self.battery])[:24]
        if not found:
            return []
        options = [Option(Shell(forecast.target.id), forecast.on_enemy, "shell") for forecast in found]
        options.insert(0 if found[0].gain <= 0 else len(options), Option(NoBarrage()))
        return (
            options[:1]
            if FIRE_PLANS.of(state, self.seat) == "accept"
            else [*options, Option(ShellSquare(), menu="shell")]
        )

    def resolve(self, play: Play[Battle], order: Order) -> None:
        state, battery = play.state, play.state.units[self.battery]
        battery.holds_to_fire = False
        if isinstance(order, Shell):
            state.missions.append(forecasts(state, battery, [state.units[order.target]])[0].mission)
        elif isinstance(order, ShellSquare) and (aim := order.at):
            state.missions.append(mission_on(state, battery, aim))
        elif battery.battery:
            play.tell(HeldFire(self.seat, battery.battery))


class ShellsFall(Step[Battle]):
    def run(self, play: Play[Battle]) -> None:
        state = play.state
        missions, state.missions, state.barrages = state.missions, [], []
        for mission in missions:
            with play.dice.rolled_by(mission.side):
                _land(play, mission)


def _land(play: Play[Battle], mission: Mission) -> None:
    state, size = play.state, values.template(mission.battery)
    scatter = rolls.scatter(mission.inches, play.dice)
    fell = mission.aim.step(scatter.bearing, sum(scatter.drift))
    caught = [u for u in state.on_table() if max(abs(u.at.x - fell.x), abs(u.at.y - fell.y)) <= size / 2 + 1e-6]
    state.barrages.append(Barrage(mission.side, mission.aim, fell, size))
    play.progress()
    harmed = []
    for unit in caught:
        harm = rolls.harm(mission.battery, exposure(state, unit), unit.figures, play.dice)
        harmed.append(Shelled(unit.tag, harm, wound(play, unit, harm.hits)))
    tags = [unit.tag for unit in caught]
    is_harmless = bool(caught) and not any(one.saves.failed if one.saves else one.harm.hits for one in harmed)
    play.tell(MissionFell(mission.side, mission.battery, mission.aim, fell, mission.inches, scatter, tags, is_harmless))
    play.events += harmed
