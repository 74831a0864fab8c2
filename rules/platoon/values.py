"""Typed handles on every number and table in the rulebook."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.gear import NewGear
from rules.core.rulebook import Values
from rules.core.values import Modifier, Points, RuleValues
from rules.platoon.charts import Reach, Threshold
from rules.platoon.words import CARRIERS, VEHICLES, Arm, Battery, Exposure, ForceName, Gun, Kind, Quality

_Inches = Annotated[float, Meta(ge=1, le=48)]
_Range = Annotated[float, Meta(ge=0, le=120)]
_Count = Annotated[int, Meta(ge=1, le=8)]
_Strength = Annotated[int, Meta(ge=0, le=40)]
_Strikes = Annotated[list[_Strength], Meta(min_length=1, max_length=8)]
Turns = Annotated[int, Meta(ge=1, le=30)]
LARGEST_PLATOON = 6
_Platoon = Annotated[list[Kind], Meta(min_length=1, max_length=LARGEST_PLATOON)]
Force = Annotated[list[_Platoon], Meta(min_length=1, max_length=7)]
_LARGEST_FORCE = 24


class _Movement(RuleValues, frozen=True):
    infantry: _Inches


class _Artillery(RuleValues, frozen=True):
    inches_per_die: Annotated[float, Meta(ge=4, le=72)]


class _MovingFire(RuleValues, frozen=True):
    modifier: Modifier


class _Squads(RuleValues, frozen=True):
    figures: _Count
    figures_per_die: _Count
    hmg_crew: _Count
    mortar_crew: _Count
    rocket_crew: _Count
    observer_crew: _Count


class _Charge(RuleValues, frozen=True):
    withdrawal: _Inches


class _Melee(RuleValues, frozen=True):
    command_in_sight: Modifier
    command_near: Modifier
    pinned: Modifier
    cut_off: Modifier
    seasoned: Modifier
    conscript: Modifier
    cut_off_beyond: _Inches
    rout_margin: Annotated[int, Meta(ge=1, le=24)]
    fall_back: _Inches


class _SmallArms(RuleValues, frozen=True):
    hmg_dice: _Count
    soft_cover: Modifier
    hard_cover: Modifier


class Vehicle(RuleValues, frozen=True):
    front: _Strength
    side: _Strength
    rear: _Strength
    road: _Inches
    country: _Inches
    gun: Literal["none", "light", "medium", "heavy"]


class NewVehicle(Vehicle, frozen=True):
    like: Literal["truck", "half_track", "medium_tank", "heavy_tank"]
    """It takes the place of one of these in a force."""
    army: Literal["both", "allies", "axis"] = "both"
    strike: Modifier = 0
    """What its own gun adds to the strike value at every range."""


class _Vehicles(RuleValues, frozen=True):
    strike_ranges: Annotated[list[_Range], Meta(min_length=1, max_length=8)]
    light_gun: _Strikes
    medium_gun: _Strikes
    heavy_gun: _Strikes
    rocket_reach: _Inches
    rocket_strike: _Strength
    crossing: Annotated[float, Meta(ge=0, le=3)]
    truck: Vehicle
    half_track: Vehicle
    medium_tank: Vehicle
    heavy_tank: Vehicle

    def __post_init__(self) -> None:
        if self.strike_ranges != sorted(set(self.strike_ranges)):
            raise ValueError("strike_ranges must rise from the nearest to the furthest")
        if any(len(gun) != len(self.strike_ranges) for gun in (self.light_gun, self.medium_gun, self.heavy_gun)):
            raise ValueError("each gun needs one strike value for each of strike_ranges")


class _Barrage(RuleValues, frozen=True):
    mortar_template: Annotated[float, Meta(ge=1, le=12)]
    field_gun_template: Annotated[float, Meta(ge=1, le=12)]
    mortar_nearest: _Range
    mortar_furthest: _Range

    def __post_init__(self) -> None:
        if self.mortar_nearest > self.mortar_furthest:
            raise ValueError("mortar_nearest cannot be more than mortar_furthest")


class _Forces(RuleValues, frozen=True):
    standard: Force
    motorised: Force
    heavy: Force

    def __post_init__(self) -> None:
        for force in (self.standard, self.motorised, self.heavy):
            check_force(force)


def check_force(force: list[list[Kind]]) -> None:
    """Raise `ValueError` if a force is too large, or has a vehicle in a platoon that cannot ride in it."""
    if sum(map(len, force)) > _LARGEST_FORCE:
        raise ValueError(f"a force can have at most {_LARGEST_FORCE} stands and vehicles")
    for platoon in force:
        vehicles = [kind for kind in platoon if kind in VEHICLES]
        if vehicles and len(platoon) > 1 and (len(vehicles) > 1 or vehicles[0] not in CARRIERS):
            raise ValueError("list each vehicle by itself, except for one truck or half-track with a platoon")


class _Scenarios(RuleValues, frozen=True):
    turns: Turns
    objective_radius: Annotated[float, Meta(ge=2, le=12)]
    outnumber_by: Annotated[int, Meta(ge=2, le=99)]
    withdraw_at_percent: Annotated[int, Meta(ge=1, le=100)]
    win_points: Points
    draw_points: Points
    forces: _Forces


class _Buildings(RuleValues, frozen=True):
    spotted_within: _Range


class _Bridge(RuleValues, frozen=True):
    turns_to_hold: Turns


class _OwnForce(RuleValues, frozen=True):
    forces: dict[ForceName, Modifier]
    qualities: dict[Quality, Modifier]


MOVEMENT = Values("platoon.movement", _Movement)
ARTILLERY = Values("platoon.artillery", _Artillery)
MOVING_FIRE = Values("platoon.moving-fire", _MovingFire)
SQUADS = Values("platoon.squads", _Squads)
CHARGE = Values("platoon.charge", _Charge)
MELEE = Values("platoon.melee", _Melee)
SMALL_ARMS = Values("platoon.small-arms", _SmallArms)
ARMOUR = Values("platoon.vehicles", _Vehicles)
NEW_VEHICLES = NewGear(
    "platoon.vehicles",
    NewVehicle,
    "vehicle",
    example={"Panther": {"like": "medium_tank", "army": "axis", "front": 16, "strike": 1}},
)
BARRAGE = Values("platoon.barrage", _Barrage)
SCENARIOS = Values("platoon.scenarios", _Scenarios)
BUILDINGS = Values("platoon.buildings", _Buildings)
BRIDGE = Values("platoon.bridge", _Bridge)
OWN_FORCE = Values("platoon.own-force", _OwnForce)

SAVES = {quality: Threshold(f"platoon.saves.{quality}", "Fails", "Passes") for quality in Quality}
TO_HIT = {arm: Reach(f"platoon.small-arms.{arm}") for arm in Arm}
LONG_SHOT = Threshold("platoon.small-arms.long-shot", "Misses", "Hits")
GUN_TO_HIT = Reach("platoon.vehicles")
SCATTER_DIE = Threshold("platoon.artillery", "Scatters", "On target")
TO_HARM = {
    (battery, exposure): Threshold(f"platoon.barrage.{battery}-{exposure}", "Unharmed", "Harmed")
    for battery in Battery
    for exposure in Exposure
}


def vehicle(kind: Kind, model: str = "") -> Vehicle:
    """Return a vehicle's numbers. `model` is its name in the house rules, if it is a GM's own."""
    found: Vehicle = NEW_VEHICLES().get(model) or getattr(ARMOUR(), kind.replace("-", "_"))
    return found


def extra_strike(model: str) -> int:
    return NEW_VEHICLES()[model].strike if model in NEW_VEHICLES() else 0


def full_strength(kind: Kind) -> int:
    """Return the number of figures on a fresh stand. A vehicle counts as one."""
    squads = SQUADS()
    crews = {
        Kind.HMG: squads.hmg_crew,
        Kind.MORTAR: squads.mortar_crew,
        Kind.ROCKETS: squads.rocket_crew,
        Kind.OBSERVER: squads.observer_crew,
    }
    return 1 if kind in VEHICLES else crews.get(kind, squads.figures)


def gun_reach(gun: Gun) -> float:
    return min(GUN_TO_HIT.longest(), ARMOUR().rocket_reach if gun is Gun.ROCKET else ARMOUR().strike_ranges[-1])


def strike_value(gun: Gun, inches: float) -> int:
    """Return a gun's strike value at a range that is within its reach."""
    armour = ARMOUR()
    if gun is Gun.ROCKET:
        return armour.rocket_strike
    strikes: list[int] = getattr(armour, f"{gun}_gun")
    return next(strike for reach, strike in zip(armour.strike_ranges, strikes, strict=True) if inches <= reach)


def template(battery: Battery) -> float:
    return BARRAGE().mortar_template if battery is Battery.MORTAR else BARRAGE().field_gun_template
