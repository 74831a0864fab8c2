"""The end of a round on the trail: the herd's losses, the shares, the bounties, and the sale at the railhead."""

from rules.season.kind import Closing
from rules.season.state import Fixture, Result
from rules.western.trail import results, stories
from rules.western.trail.values import TRAIL
from rules.western.trail.world import Rustle, TrailRound, head_for_a_share, is_showdown, points_for_delivering


def close(situation: TrailRound) -> Closing:
    trail, season = situation.world, situation.season
    place, bunch, lost = trail.place(season), trail.bunch(season), 0
    for id in situation.round.names:
        trail.riders[id].is_short_handed = trail.riders[id].was_hunted = False
    for fixture, result in situation.round.results:
        if is_showdown(fixture):
            _settle_bounties(situation, fixture, result)
        else:
            lost += _settle_bunch(situation, result, result.facts.get(results.BUNCH, bunch))
        _count_the_dead(situation, fixture, result)
    trail.losses[place] = trail.losses.get(place, 0) + min(lost, trail.head(season))
    trail.rounds_done += 1
    return _sell_the_herd(situation) if situation.is_finale else Closing()


def _settle_bounties(situation: TrailRound, fixture: Fixture, result: Result) -> None:
    riders = situation.world.riders
    for id in fixture.contenders:
        riders[id].was_hunted = bool(results.hunters_of(situation, fixture, id))
        if id in result.winners and (quarry := results.quarry_taken(situation, fixture, id)):
            riders[quarry].bounty = 0


def _settle_bunch(situation: TrailRound, result: Result, head: int) -> int:
    """Give the winner his share or his stolen cattle, and return the head that the herd loses."""
    if not result.winners:
        return result.facts.get(results.LOST, 0)
    rider = situation.world.riders[result.winners[0]]
    if not situation.round.pick(result.winners[0], Rustle):
        rider.shares += 1
        return 0
    rider.stolen += head
    rider.bounty += TRAIL().bounty_for_a_theft
    return head


def _count_the_dead(situation: TrailRound, fixture: Fixture, result: Result) -> None:
    for id in fixture.contenders:
        rider = situation.world.riders[id]
        rider.is_short_handed = bool(result.facts.get(results.hands_killed(id)))
        if results.killed(id) in result.facts:
            rider.bounty = 0


def _sell_the_herd(situation: TrailRound) -> Closing:
    trail, season, names = situation.world, situation.season, situation.round.names
    closing, head = Closing(), trail.head(season)
    each = head_for_a_share(head, trail.shares)
    for id, rider in trail.riders.items():
        if rider.shares:
            closing.award(id, points_for_delivering(each * rider.shares))
    most = max((trail.riders[id].shares for id in names), default=0)
    drovers = [name for id, name in names.items() if trail.riders[id].shares == most > 0]
    lost = trail.whole_herd(season) - head
    closing.stories.append(stories.HerdDelivered(head, lost, drovers, each * most, interest=88))
    return closing
