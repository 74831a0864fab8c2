"""Who holds what in the slum, and what can be picked there."""

from typing import TypeAlias

from msgspec import Struct

from rules.gangwar.territories.values import TURF_WAR, Boon, Territory
from rules.season.kind import Situation
from rules.season.state import Pick


def territories() -> dict[str, Territory]:
    return TURF_WAR().territories


class Slum(Struct):
    holders: dict[str, int] = {}
    """The contender who holds each territory. Local gangs hold those that are not listed."""
    settled: list[int] = []
    """The contenders who have been given their first ground."""

    def ground_of(self, contender: int) -> dict[str, Territory]:
        return {name: one for name, one in territories().items() if self.holders.get(name) == contender}

    def points_of(self, contender: int) -> int:
        return sum(one.points for one in self.ground_of(contender).values())

    def reach(self, contender: int) -> list[str]:
        """List what a gang can attack, the richest first. Tunnels, or having nothing next door, open the whole map."""
        own = self.ground_of(contender)
        others = sorted((name for name in territories() if name not in own), key=lambda n: -territories()[n].points)
        if any(one.boon is Boon.TUNNELS for one in own.values()):
            return others
        return [name for name in others if any(map(territories()[name].touches, own.values()))] or others

    def settle(self, contender: int) -> None:
        """Give a newcomer the home that goes with his number, or else the next that no contender holds."""
        homes = sorted((name for name, one in territories().items() if one.home), key=lambda n: territories()[n].home)
        poorest_first = sorted(territories(), key=lambda name: territories()[name].points)
        free = (name for name in (*homes[contender - 1 :], *homes, *poorest_first) if name not in self.holders)
        if home := next(free, None):
            self.holders[home] = contender
        self.settled.append(contender)


SlumRound: TypeAlias = Situation[Slum]


class AttackTerritory(Pick):
    question = "attack"

    territory: str


class IfAttacked(Pick):
    question = "defence"


class TurnBack(IfAttacked):
    pass


class LeaveWatchmen(IfAttacked):
    pass


def exposed(situation: SlumRound, contender: int) -> list[str]:
    """List a gang's territories that a rival can attack this round."""
    slum = situation.world
    within_reach = {name for id in situation.round.names if id != contender for name in slum.reach(id)}
    return [name for name in slum.ground_of(contender) if name in within_reach]
