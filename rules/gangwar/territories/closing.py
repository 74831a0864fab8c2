"""The end of a round in the slum: ground changes hands, and every gang scores what it holds."""

from collections.abc import Iterator

from rules.gangwar.territories import stories
from rules.gangwar.territories.results import prize, slum_after
from rules.gangwar.territories.world import Slum, SlumRound, territories
from rules.season.kind import Closing
from rules.season.state import Fixture, Story


def close(situation: SlumRound) -> Closing:
    after = slum_after(situation)
    closing = Closing({id: after.points_of(id) for id in situation.round.names})
    for fixture, result in situation.round.results:
        if situation.is_finale and result.winners:
            winner = result.winners[0]
            named = prize(situation, fixture, winner)
            won = named if after.holders[named] == winner else ""
            told: Story = stories.LastBattleWon(_name(situation, winner), fixture.place, won, interest=88)
        # A fight that was called off has nothing to tell.
        elif not situation.is_finale and (result.winners or result.haul or result.is_ruling):
            told = _story_of_fight(situation, fixture, after)
        else:
            continue
        told.fixture = fixture.id
        closing.stories.append(told)
    closing.stories += _driven_out(situation, after)
    situation.world.holders = after.holders
    return closing


def _name(situation: SlumRound, contender: int) -> str:
    return situation.round.names.get(contender) or situation.season.contender(contender).name


def _story_of_fight(situation: SlumRound, fixture: Fixture, after: Slum) -> Story:
    place, before = fixture.place, situation.world
    was, now = before.holders.get(place, 0), after.holders.get(place, 0)
    # A house rule may have taken the territory off the map since.
    points = territories()[place].points if place in territories() else 0
    beaten = [_name(situation, id) for id in fixture.contenders if id not in (was, now)]
    if not now:
        return stories.LocalsHeld(beaten, place, interest=26 + 8 * len(beaten))
    gang = _name(situation, now)
    if now == was and now in fixture.contenders:
        return stories.TerritoryHeld(gang, place, beaten, interest=min(82, 54 + 5 * points))
    if now == was:
        return stories.WatchmenHeld(gang, place, beaten, interest=58)
    if not before.ground_of(now):
        return stories.GangCameBack(gang, place, interest=84)
    if not was:
        return stories.TerritoryTaken(gang, place, beaten, interest=min(82, 46 + 7 * points + 6 * len(beaten)))
    kind = stories.TerritorySeized if was in fixture.contenders else stories.WatchmenOverrun
    return kind(gang, place, _name(situation, was), interest=min(86, 62 + 6 * points))


def _driven_out(situation: SlumRound, after: Slum) -> Iterator[Story]:
    for id, name in situation.round.names.items():
        if (lost := list(situation.world.ground_of(id))) and not after.ground_of(id) and not situation.is_finale:
            yield stories.GangDrivenOut(name, lost[0], _name(situation, after.holders[lost[0]]), interest=76)
