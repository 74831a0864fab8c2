"""The bounds within which a GM may change the values of the West's rules."""

from bisect import bisect_left
from typing import Annotated

from msgspec import Meta

DiceCount = Annotated[int, Meta(ge=1, le=12)]
Count = Annotated[int, Meta(ge=0, le=12)]
Inches = Annotated[float, Meta(ge=0.5, le=48)]
Dollars = Annotated[int, Meta(ge=0, le=100_000)]
Bands = Annotated[tuple[Inches, ...], Meta(min_length=1, max_length=8)]
DiceByBand = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=9)]


def check_rising(bands: Bands) -> None:
    if list(bands) != sorted(set(bands)):
        raise ValueError("each distance must be longer than the one before")


def by_band(distance: float, bands: Bands, dice: DiceByBand) -> int | None:
    """Return the dice for a range, or None past the last entry. Each band is given by its upper end."""
    band = bisect_left(bands, distance - 1e-6)
    return dice[band] if band < len(dice) else None
