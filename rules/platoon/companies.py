"""A force whose stands each have their own strength and quality, as a season brings to a battle."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.core.options import BadOption
from rules.platoon import values
from rules.platoon.words import CARRIERS, Kind, Quality


class Listed(Struct, frozen=True, array_like=True):
    """A stand or tank on a company's roll. With no figures it stays out of the battle."""

    kind: Kind
    figures: Annotated[int, Meta(ge=0)]
    quality: Quality
    key: str = ""
    """What a season knows it by."""


Roll = Annotated[list[Annotated[list[Listed], Meta(max_length=values.LARGEST_PLATOON)]], Meta(max_length=16)]
"""A company's platoons, each a list of its stands."""


def write_roll(roll: Roll) -> str:
    return msgspec.json.encode(roll).decode()


def read_roll(written: str) -> Roll:
    """Read the value of the option `allies_company` or `axis_company`. Raises `BadOption`."""
    try:
        roll: Roll = msgspec.json.decode(written, type=Roll)
        kinds = [[stand.kind for stand in platoon] for platoon in present(roll)]
        values.check_force(kinds)
    except (msgspec.DecodeError, ValueError):
        kinds = []
    if not kinds or any(kind in CARRIERS for platoon in kinds for kind in platoon):
        raise BadOption(
            'A company is a list of platoons with no transport, such as [[["command", 4, "regular"], '
            '["rifles", 3, "veteran"]], [["medium-tank", 1, "regular"]]].'
        )
    return roll


def present(roll: Roll) -> Roll:
    """Leave out the stands that have no figures, and the platoons that have no others."""
    return [stands for platoon in roll if (stands := [stand for stand in platoon if stand.figures])]
