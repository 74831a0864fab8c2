"""The watch on the ways out: where it is, what the gang hears of it, and how it is found. These rules are ours."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from rules.core.dice import Amount, passed
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.spots import vacant
from rules.core.values import RuleValues, UpToSix
from rules.gangsters.capture import ambush, events
from rules.gangsters.capture.scenario import Played, SpecialRule
from rules.gangsters.capture.state import GMEN, SafeHouse
from rules.reaction.figures import Figure
from rules.reaction.orders import Crew, GroupOrder, reload

_MOST_IN_A_PARTY = 6


class _Watch(RuleValues, frozen=True):
    men: Amount
    bluff: UpToSix
    closes: Annotated[int, Meta(ge=1, le=99)]


WATCH = Values("gangsters.ways-out", _Watch)


def has_watch(raid: SafeHouse) -> bool:
    return raid.played is Played.GANGSTER and raid.has_rule(SpecialRule.WATCH_THE_WAYS) and len(raid.house.ways_out) > 1


def post_watch(play: Play[SafeHouse]) -> None:
    """Hide a party at every way out but one. One way is quiet, and a bluff makes that a way that is watched."""
    raid, dice = play.state, play.dice
    if not has_watch(raid):
        return
    ways = range(len(raid.house.ways_out))
    with dice.rolled_by(GMEN), dice.secretly():
        raid.gap = quiet = dice.pick(ways, rule=WATCH.id)
        watched = [way for way in ways if way != raid.gap]
        if dice.d6(rule=WATCH.id) <= WATCH().bluff:
            quiet = dice.pick(watched, rule=WATCH.id)
    for way in watched:
        _hide_party(play, way)
    _hear(play, [way for way in ways if way != quiet])


def _hide_party(play: Play[SafeHouse], way: int) -> None:
    raid = play.state
    with play.dice.rolled_by(GMEN), play.dice.secretly():
        for _ in range(min(play.dice.amount(WATCH().men, rule=WATCH.id), _MOST_IN_A_PARTY)):
            taken = [one.at for one in raid.figures if one.on_table]
            if at := next(vacant(raid.house.ways_out[way].hides, taken), None):
                agent = ambush.roll_agent(play, at)
                agent.hidden = True
                raid.lookouts.append(agent.id)


def answer_gunfire(play: Play[SafeHouse]) -> None:
    """Send the nearest party to the first shots that were fired from the house, which leaves its way open."""
    raid = play.state
    shots = [shot.at for shot in raid.gunfire if raid.house.is_inside(shot.at)]
    if raid.has_drawn_off or not shots or not has_watch(raid):
        return
    post = raid.house.facing(raid.house.nearest_opening(shots[0]))
    if watched := [way for way in range(len(raid.house.ways_out)) if watchers_of(raid, way)]:
        way = min(watched, key=lambda way: raid.house.ways_out[way].at.distance(post))
        for agent in watchers_of(raid, way):
            raid.lookouts.remove(agent.id)
            agent.hidden, agent.plan, agent.goal = False, "", raid.post_near(post, agent)
        raid.has_drawn_off, raid.scouted[way] = True, 0
        play.tell(events.DrawnOff(raid.house.ways_out[way].name))


def close_the_gap(play: Play[SafeHouse]) -> None:
    raid = play.state
    if raid.gap is not None and raid.turn >= WATCH().closes:
        _hide_party(play, raid.gap)
        raid.scouted.pop(raid.gap, None)
        raid.gap, raid.noises = None, list(range(len(raid.house.ways_out)))
        raid.stir()
        play.tell(events.GapClosed())


def _hear(play: Play[SafeHouse], ways: Sequence[int]) -> None:
    raid = play.state
    raid.noises = list(ways)
    play.tell(events.NoiseHeard([raid.house.ways_out[way].name for way in ways]))


def watchers_of(raid: SafeHouse, way: int) -> list[Figure]:
    """List the G-Men in the woods who are nearer to this way out than to any other."""
    agents = [one for one in raid.fighters(GMEN) if raid.board().in_woods(one.at)]
    if raid.played is Played.GANGSTER:
        agents = [one for one in agents if one.id in raid.lookouts]
    return [one for one in agents if raid.house.nearest_way(one.at) == way]


def hear_cordon(play: Play[SafeHouse]) -> None:
    """Let the gang hear a player's cordon where it is thickest, or else hear his bluff."""
    raid = play.state
    if ways := range(len(raid.house.ways_out)):
        loudest = max(ways, key=lambda way: len(watchers_of(raid, way)))
        _hear(play, [loudest if raid.bluff is None else raid.bluff])


class Scout(GroupOrder, frozen=True):
    """The best man peers through a shutter at one way out, without showing himself. The rest wait."""

    way: int

    def odds(self, crew: Crew) -> float:
        return (min(max(one.rep for one in crew), 6) / 6) ** 2

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        scout, faces = max(crew, key=lambda one: one.rep), play.dice.roll(2, rule=WATCH.id)
        seen = None
        if passed(faces, scout.rep) == 2:
            agents = watchers_of(raid, self.way)
            seen = raid.scouted[self.way] = len(agents)
            for agent in agents:
                agent.hidden = False
            play.progress()
        play.tell(events.Scouted(scout.name, raid.house.ways_out[self.way].name, faces, scout.rep, seen))
        reload(play, crew)
