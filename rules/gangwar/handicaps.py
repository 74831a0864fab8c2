"""How the ratings of several gangs weigh against one another. Gangs are known by their place in the list."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rules.gangwar.scenario import SpecialRule, WarScenario
from rules.gangwar.values import FIGHTERS, UNDERDOG


class Bonus(NamedTuple):
    win: int
    loss: int
    """`win` and `loss` are the experience that each fighter gains."""
    credits: int


class Pairing(NamedTuple):
    defenders: tuple[int, int]
    defence: int
    attack: int

    @property
    def is_stronger(self) -> bool:
        return self.defence > self.attack


def opposition(ratings: Sequence[int], gang: int, *, defends_alone: bool = False) -> int:
    """Return the rating that a gang is measured against: the others' average, or for a lone defender their sum."""
    others = sum(ratings) - ratings[gang]
    return others if defends_alone else others // max(1, len(ratings) - 1)


def handicap(ratings: Sequence[int], gang: int, *, defends_alone: bool = False) -> int:
    """Return how far a gang's rating falls short. Above zero, it is an underdog."""
    return opposition(ratings, gang, defends_alone=defends_alone) - ratings[gang]


def guns_that_come(scenario: WarScenario | None, ratings: Sequence[int], hired: Sequence[bool]) -> list[bool]:
    """Tell for each gang whether a hired gun fights with it. With light weapons, he comes only to an underdog."""
    all_come = scenario is None or not scenario.has(SpecialRule.LIGHT_WEAPONS)
    return [has_gun and (all_come or handicap(ratings, gang) > 0) for gang, has_gun in enumerate(hired)]


def with_gun(rating: int, brings_gun: bool) -> int:
    """Return a gang's rating for one game, which includes the fee of a hired gun who comes."""
    return rating + FIGHTERS().profiles["hired-gun"].cost if brings_gun else rating


def underdog_bonus(gap: int) -> Bonus:
    step = bisect_right(UNDERDOG().gaps, gap)
    return Bonus(step, step - 1, UNDERDOG().credits[step - 1]) if step else Bonus(0, 0, 0)


def pairing_of(ratings: Sequence[int], defenders: tuple[int, int]) -> Pairing:
    defence = sum(ratings[gang] for gang in defenders)
    return Pairing(defenders, defence, sum(ratings) - defence)


def best_pairing(ratings: Sequence[int]) -> Pairing:
    """Pick the two allied defenders, whose ratings come nearest to all the rest. A tie goes to the first pair."""
    pairings = (pairing_of(ratings, pair) for pair in combinations(range(len(ratings)), 2))
    return min(pairings, key=lambda pairing: abs(pairing.defence - pairing.attack))
