"""The values and tables of the vehicle rules."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, structs

from rules.core.dice import Amount
from rules.core.gear import NewGear
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import Inches, RuleValues, UpToSix
from rules.reaction.figures import Vehicle
from rules.reaction.values import Stride


class Model(RuleValues, frozen=True):
    speed: Stride
    seats: Annotated[int, Meta(ge=3, le=20)]
    bash: Annotated[int, Meta(ge=1, le=30)]
    boards: Annotated[int, Meta(ge=0, le=2)]


class NewModel(Model, frozen=True):
    like: Literal["sedan", "truck"]


class _Models(RuleValues, frozen=True):
    sedan: Model
    truck: Model


class _FastCar(RuleValues, frozen=True):
    faster: Annotated[float, Meta(ge=0, le=18)]


class _Driving(RuleValues, frozen=True):
    reverse: Annotated[float, Meta(ge=0.1, le=1)]
    turn_cost: Annotated[float, Meta(ge=0, le=0.75)]


class _Veer(RuleValues, frozen=True):
    veer: Inches


class _Ram(RuleValues, frozen=True):
    within: Inches
    thrown: Amount


class _Shooting(RuleValues, frozen=True):
    needed: Annotated[int, Meta(ge=2, le=13)]
    impact: UpToSix


class Nerve(StrEnum):
    DRIVES_ON = "Drives on"
    VEERS = "Veers away"
    PANICS = "Veers away, then Lose Control"


class Grip(StrEnum):
    CARRIES_ON = "Carries on"
    SKIDS = "Skids"
    ROLLS_OVER = "Rolls over"


class Damage(StrEnum):
    ROLLS_OVER = "Rolls over"
    SHAKEN = "Rolls over from a BAR; else Lose Control"
    SCRATCHED = "The driver is under fire"


MODELS = Values("gangsters.vehicles", _Models)
NEW_MODELS = NewGear(
    "gangsters.vehicles", NewModel, "vehicle", example={"roadster": {"like": "sedan", "speed": 26, "seats": 3}}
)
FAST_CAR = Values("gangsters.fast-car", _FastCar)
DRIVING = Values("gangsters.driving", _Driving)
FLOORING: Table[float] = Table("gangsters.driving", Annotated[float, Meta(ge=1, le=4)])  # type: ignore[arg-type]
DRIVER_FIRE = Table("gangsters.driver-fire", Nerve)
DRIVER_FIRE_VALUES = Values("gangsters.driver-fire", _Veer)
LOSE_CONTROL = Table("gangsters.lose-control", Grip)
LOSE_CONTROL_VALUES = Values("gangsters.lose-control", _Veer)
RAM = Values("gangsters.ram", _Ram)
VEHICLE_HITS = Table("gangsters.shoot-vehicle", Damage)
SHOOTING = Values("gangsters.shoot-vehicle", _Shooting)


def model(vehicle: Vehicle) -> Model:
    stock = NEW_MODELS().get(vehicle.model) or (MODELS().truck if vehicle.truck else MODELS().sedan)
    return structs.replace(stock, speed=stock.speed + FAST_CAR().faster) if vehicle.tuned else stock
