"""The rulebook's own terms."""

from enum import StrEnum
from typing import Literal, get_args

ALLIES, AXIS = SIDES = ("allies", "axis")
ForceName = Literal["standard", "motorised", "heavy"]
FORCES: tuple[ForceName, ...] = get_args(ForceName)


def other(side: str) -> str:
    return AXIS if side == ALLIES else ALLIES


class Phase(StrEnum):
    INITIATIVE = "initiative"
    MOVEMENT = "movement"
    ARTILLERY = "artillery"
    STATIONARY_FIRE = "stationary-fire"
    MOVING_FIRE = "moving-fire"
    RECOVERY = "recovery"
    MELEE = "melee"


class Quality(StrEnum):
    ELITE = "elite"
    VETERAN = "veteran"
    REGULAR = "regular"
    SECOND_RATE = "second-rate"
    CONSCRIPT = "conscript"


class Kind(StrEnum):
    COMMAND = "command"
    RIFLES = "rifles"
    LMG = "lmg"
    HMG = "hmg"
    ROCKETS = "rockets"
    MORTAR = "mortar"
    OBSERVER = "observer"
    TRUCK = "truck"
    HALF_TRACK = "half-track"
    MEDIUM_TANK = "medium-tank"
    HEAVY_TANK = "heavy-tank"


CARRIERS = (Kind.TRUCK, Kind.HALF_TRACK)
VEHICLES = (*CARRIERS, Kind.MEDIUM_TANK, Kind.HEAVY_TANK)


class Arm(StrEnum):
    """A line of the small-arms table."""

    SMG = "smg"
    RIFLE = "rifle"
    LMG = "lmg"
    HMG = "hmg"


class Gun(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    ROCKET = "rocket"


class Aspect(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


class Battery(StrEnum):
    MORTAR = "mortar"
    FIELD_GUN = "field-gun"


class Exposure(StrEnum):
    """What a shell falls on."""

    OPEN = "open"
    COVER = "cover"
    TRUCK = "truck"
    HALF_TRACK = "half-track"
    TANK = "tank"


class Edge(StrEnum):
    """Something that modifies a melee roll."""

    COMMAND_IN_SIGHT = "command-in-sight"
    COMMAND_NEAR = "command-near"
    PINNED = "pinned"
    CUT_OFF = "cut-off"
    SEASONED = "seasoned"
    CONSCRIPT = "conscript"
