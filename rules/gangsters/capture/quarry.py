"""Rolls for what a gang does when no player runs it."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.state import Step
from rules.core.tables import Table
from rules.core.values import RuleValues, UpToSix
from rules.gangsters.capture.orders import BreakOut, RunFor, take_posts
from rules.gangsters.capture.scenario import SpecialRule
from rules.gangsters.capture.state import SafeHouse
from rules.gangsters.job import GANG
from rules.reaction.arrest import is_within_reach
from rules.reaction.figures import Figure, Status, nearest
from rules.reaction.orders import Carry
from rules.reaction.shooting import fire_at_will
from rules.reaction.sight import in_view, seen_from

_FETCH_WITHIN = 12
_Door = Literal["front door", "back door"]
_Nerve = Literal["shoots", "bolts"]
DOOR: Table[_Door] = Table("gangsters.raiding.door", _Door)  # type: ignore[arg-type]
NERVE: Table[_Nerve] = Table("gangsters.raiding.nerve", _Nerve)  # type: ignore[arg-type]


class _Wily(RuleValues, frozen=True):
    bodyguards: UpToSix
    turn: Annotated[int, Meta(ge=1, le=9)]


WILY = Values("gangsters.wily-quarry", _Wily)


class QuarryActs(Step[SafeHouse]):
    members: tuple[int, ...]

    def run(self, play: Play[SafeHouse]) -> None:
        raid = play.state
        crew = [one for one in map(raid.figure, self.members) if one.is_ready and one.locked is None]
        with play.dice.rolled_by(GANG):
            if raid.has_rule(SpecialRule.WILY_QUARRY):
                crew = _without_those_who_lie_low(raid, crew)
            # The wanted man rolls last, and so more often has company at a door.
            for man in sorted(crew, key=lambda one: one.star):
                if man.id not in raid.ways:
                    _roll_window_and_nerve(play, man)
                elif man.id not in raid.bolting and _has_no_gman_facing(raid, man):
                    raid.bolting.append(man.id)
            shooters = [man for man in crew if man.id not in raid.bolting]
            take_posts(play, shooters)
            fire_at_will(play, shooters)
            bolters = _fetch_boss(play, [man for man in crew if man.is_ready and man.id in raid.bolting])
            for opening in raid.house.openings:
                if runners := [man for man in bolters if man.is_ready and raid.ways[man.id] == opening]:
                    _bolt(play, runners, opening)
        raid.judge(play)


def _without_those_who_lie_low(raid: SafeHouse, crew: list[Figure]) -> list[Figure]:
    """Leave out the wanted man and his bodyguards until their moment comes. Then give them their way out."""
    best = sorted(raid.gang(), key=lambda man: (not man.star, -man.rep))[: 1 + WILY().bodyguards]
    waiting = [man for man in best if man.id not in raid.ways]
    agents = [one for one in raid.enemies(raid.wanted) if one.in_fight]
    if raid.turn < WILY().turn and not any(raid.house.is_inside(one.at) for one in agents):
        return [man for man in crew if man not in waiting]

    def danger(name: str) -> float:
        outside = raid.house.openings[name].out(1)
        seen = sum(1 if one.is_ready else 0.5 for one in seen_from(raid, outside, agents))
        return seen + (BreakOut(name).way(raid) in raid.noises) + outside.distance(raid.wanted.at) / 20

    if waiting:
        raid.ways |= dict.fromkeys((man.id for man in waiting), min(raid.house.openings, key=danger))
        raid.bolting += [man.id for man in waiting]
    return crew


def _fetch_boss(play: Play[SafeHouse], bolters: list[Figure]) -> list[Figure]:
    """Send the nearest of those who bolt to pick up their fallen boss, and return the rest."""
    raid, boss = play.state, play.state.wanted
    near = [man for man in bolters if man.at.distance(boss.at) <= _FETCH_WITHIN]
    if not (near and boss.status is Status.OUT and is_within_reach(raid, boss)):
        return bolters
    Carry(boss.id).carry_out(play, [carrier := nearest(boss.at, near)])
    return [man for man in bolters if man is not carrier]


def _bolt(play: Play[SafeHouse], runners: list[Figure], opening: str) -> None:
    """Run for the cars, or else for the nearest way out at which no noise was heard."""
    raid, order = play.state, BreakOut(opening)
    ways, outside = raid.house.ways_out, raid.house.openings[opening].out(1)
    quiet = [way for way in range(len(ways)) if way not in raid.noises]
    if order.car(raid, runners[0]) or not quiet:
        order.carry_out(play, runners)
    else:
        order.claim(play, runners)
        RunFor(min(quiet, key=lambda way: ways[way].at.distance(outside))).carry_out(play, runners)


def _roll_window_and_nerve(play: Play[SafeHouse], man: Figure) -> None:
    raid = play.state
    window = play.dice.pick(raid.house.windows, rule="gangsters.raiding")
    raid.ways[man.id] = DOOR.roll(play.dice) if window in raid.ways.values() else window
    if NERVE.roll(play.dice) == "bolts":
        raid.bolting.append(man.id)


def _has_no_gman_facing(raid: SafeHouse, man: Figure) -> bool:
    return not any(agent.is_ready for agent in in_view(raid, man.at, raid.enemies(man)))
