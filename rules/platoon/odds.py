"""Exact chances, for the options' labels and the bot's plans."""

from functools import cache

from rules.platoon import values
from rules.platoon.rolls import Burst, Round
from rules.platoon.words import Battery, Exposure, Quality


@cache
def totals(count: int) -> dict[int, float]:
    """Return the chance of each total on so many d6."""
    if not count:
        return {0: 1.0}
    fewer = totals(count - 1)
    return {total: sum(fewer.get(total - face, 0) for face in range(1, 7)) / 6 for total in range(count, 6 * count + 1)}


@cache
def at_least(needed: int, count: int = 1) -> float:
    return min(1.0, sum(chance for total, chance in totals(count).items() if total >= needed))


def passes(quality: Quality) -> float:
    return at_least(values.SAVES[quality].needed())


def die_hits(burst: Burst) -> float:
    return at_least(burst.needed) if burst.needed <= 6 else at_least(values.LONG_SHOT.needed()) / 6


def destroys(aimed: Round) -> float:
    pierces = at_least(aimed.defence + 1 - aimed.strike, 2) if aimed.defence else 1
    return at_least(aimed.needed, 2) * pierces


def harms(battery: Battery, exposure: Exposure) -> float:
    return at_least(values.TO_HARM[battery, exposure].needed(), 2)


def wins_melee(advantage: int) -> float:
    """Return the chance of the higher melee roll. The difference of two 2d6 rolls is spread as 4d6 − 14."""
    return at_least(15 - advantage, 4)
