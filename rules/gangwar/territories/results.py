"""What a fight came to: who won, what it cost, and whose the ground is now."""

from collections.abc import Iterator, Sequence

from rules.core.events import Deed
from rules.gangwar.aftermath import Fought, RanksFilled
from rules.gangwar.report import Reckoning
from rules.gangwar.territories import stories
from rules.gangwar.territories.world import AttackTerritory, Slum, SlumRound
from rules.gangwar.values import Injury
from rules.season.kind import Played
from rules.season.state import Fixture, Result, Story


def report(situation: SlumRound, fixture: Fixture, played: Played) -> Result:
    reckonings = {id: deed.reckoning for id, his in played.deeds.items() for deed in his if isinstance(deed, Fought)}
    result = Result(winners=sorted(played.winners, key=lambda id: -_earned_by_wounds(reckonings.get(id))))
    for id, reckoning in reckonings.items():
        result.haul[id] = sum(reckoning.credits.values()) + sum(found.price for found in reckoning.goods)
        result.harm[id] = len(_dead(reckoning))
        result.stories.items += _stories_of(situation.round.names[id], fixture.place, reckoning, played.deeds[id])
    return result


def _earned_by_wounds(reckoning: Reckoning | None) -> int:
    return sum(growth.earned.get("wounds", 0) for growth in reckoning.growth) if reckoning else 0


def _dead(reckoning: Reckoning) -> list[str]:
    return [growth.name for growth in reckoning.growth if growth.injury is Injury.DEAD]


def _stories_of(gang: str, place: str, reckoning: Reckoning, deeds: Sequence[Deed]) -> Iterator[Story]:
    heir = next((deed.name for deed in deeds if isinstance(deed, RanksFilled) and deed.place == "leader"), "")
    if heir:
        yield stories.LeaderFell(gang, place, heir, interest=80)
    elif dead := _dead(reckoning):
        yield stories.FightersBuried(gang, place, dead, interest=min(70, 34 + 12 * len(dead)))
    if reckoning.accusation and reckoning.accusation.outlawed:
        yield stories.GangOutlawed(gang, place, interest=68)


def prize(situation: SlumRound, fixture: Fixture, winner: int) -> str:
    """Name the territory that a fixture's winner takes. In the finale it is the one that he named."""
    named = situation.round.pick(winner, AttackTerritory)
    return named.territory if named and situation.is_finale else fixture.place


def slum_after(situation: SlumRound) -> Slum:
    """Return the slum as the round's results leave it. If two games of a finale give one prize, the first counts."""
    before = situation.world
    holders = dict(before.holders)
    for fixture, result in reversed(situation.round.results):
        if (
            result.winners
            and before.holders.get(name := prize(situation, fixture, result.winners[0])) not in result.winners
        ):
            holders[name] = result.winners[0]
    return Slum(holders, before.settled)
