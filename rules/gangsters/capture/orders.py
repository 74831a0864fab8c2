"""The orders that only a raid has."""

from typing import Any

from rules.core.geometry import Point, angle_between
from rules.core.play import Play
from rules.core.spots import vacant
from rules.gangsters.capture import house
from rules.gangsters.capture.events import BrokeOut, Manned
from rules.gangsters.capture.state import SafeHouse
from rules.gangsters.job import GANG
from rules.gangsters.vehicle_orders import GetIn, is_open_to
from rules.reaction.advance import advance, covering_fire
from rules.reaction.aiming import targets_of
from rules.reaction.figures import Figure, Vehicle, nearest
from rules.reaction.movement import leave
from rules.reaction.orders import Crew, GroupOrder, Leave, Shoot, Wait, head_for
from rules.reaction.reports import tell_task
from rules.reaction.shooting import fire_at_will


def _run_off(play: Play[SafeHouse], crew: Crew, edge: Point, plan: str) -> None:
    leave(play, head_for(play, [(figure, edge) for figure in crew], plan, fast=True))
    covering_fire(play, crew)


class BreakOut(GroupOrder, frozen=True):
    """Leave by one door or window, and run to the cars if it faces them, or else for the nearest way out."""

    opening: str

    def car(self, raid: SafeHouse, lead: Figure) -> Vehicle | None:
        openings = raid.house.openings
        if abs(angle_between(openings[self.opening].bearing, openings[house.FRONT].bearing)) > 45:
            return None
        return next((car for car in raid.vehicles if car.side == GANG and is_open_to(raid, car, lead)), None)

    def way(self, raid: SafeHouse) -> int | None:
        return raid.house.nearest_way(raid.house.openings[self.opening].out(1))

    def claim(self, play: Play[SafeHouse], crew: Crew) -> None:
        """Give the men this opening, and tell of those who are still inside."""
        raid = play.state
        raid.ways |= {figure.id: self.opening for figure in crew}
        if inside := [figure.name for figure in crew if raid.house.is_inside(figure.at)]:
            play.tell(BrokeOut(inside, self.opening))

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        self.claim(play, crew)
        if car := self.car(raid, crew[0]):
            GetIn(car.id).carry_out(play, crew)
        elif (way := self.way(raid)) is not None:
            RunFor(way).carry_out(play, crew)
        else:
            _run_off(play, crew, raid.board().clamp(raid.house.openings[self.opening].out(raid.map.size)), Leave().key)


class RunFor(GroupOrder, frozen=True):
    """Run for one of the map's ways out, and off the table."""

    way: int

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, crew, "run for", play.state.house.ways_out[self.way].name)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        _run_off(play, crew, play.state.house.ways_out[self.way].at, "")


def take_posts(play: Play[SafeHouse], crew: Crew) -> None:
    """Move each man up to his own door or window."""
    raid = play.state
    if movers := [one for one in crew if not raid.house.opening_at(one.at)]:
        play.tell(Manned([one.name for one in movers]))
        advance(play, [(one, raid.house.openings[raid.ways[one.id]].out(-0.7)) for one in movers])


class ShowAtWindows(GroupOrder, frozen=True):
    """Each man goes to the nearest window, and shoots from its cover."""

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        inside = [figure for figure in crew if raid.house.is_inside(figure.at)]
        raid.ways |= {one.id: raid.house.nearest_opening(one.at, raid.house.windows) for one in inside}
        take_posts(play, inside)
        covering_fire(play, crew)


class ClearTheWay(GroupOrder, frozen=True):
    """Creep to one door or window. As many as fit shoot from it, the best first, and the rest wait behind them."""

    opening: str

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, crew, "gather to shoot from", house.the(self.opening))

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        opening = raid.house.openings[self.opening]
        movers = [one for one in crew if raid.house.opening_at(one.at) != self.opening]
        taken = [one.at for one in raid.figures if one.on_table and one not in movers]
        behind = raid.house.spots_behind(self.opening)
        goals = []
        # The Star comes last, since the game is lost with him.
        for man in sorted(movers, key=lambda one: (one.star, -one.rep)):
            raid.ways[man.id] = self.opening
            if at := next(vacant([*filter(raid.board().can_stand, opening.posts), *behind], taken), None):
                taken.append(at)
                goals += [(man, at)] if at.distance(man.at) > 0.3 else []
        advance(play, goals, fast=False)
        fire_at_will(play, crew)


class LieInWait(Wait, frozen=True):
    """Hold fire until something happens."""

    task = "lie in wait"


class MoveIn(GroupOrder, frozen=True):
    """Whoever has nobody to shoot at goes after the nearest gangster, into the house if need be."""

    task = "move in"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        goals = [(one, nearest(one.at, raid.enemies(one))) for one in crew if not targets_of(raid, one)]
        advance(play, [(agent, _up_to(raid, agent, quarry)) for agent, quarry in goals])
        covering_fire(play, crew)


def _up_to(raid: SafeHouse, agent: Figure, quarry: Figure) -> Point:
    at = quarry.at if raid.house.is_inside(quarry.at) else quarry.at.toward(agent.at, 2)
    return raid.board().free_spot(at, (), raid.props())


class GoIn(GroupOrder, frozen=True):
    """The entry party rushes its door and makes for the wanted man, while the cordon fires."""

    def party(self, raid: SafeHouse, crew: Crew) -> list[Figure]:
        return [one for one in crew if one.id in raid.entry_party]

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, self.party(play.state, crew), "go in after", play.state.wanted.name)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        party = self.party(raid, crew)
        fire_at_will(play, [one for one in crew if one not in party])
        if raid.wanted.on_table:
            advance(play, [(one, _up_to(raid, one, raid.wanted)) for one in party if one.is_ready])
        fire_at_will(play, party)


class Hunt(GroupOrder, frozen=True):
    """Whoever can see the wanted man fires at him. The rest run to get him in sight, and fire if they do."""

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, crew, "go after", play.state.wanted.name)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        boss = raid.wanted
        advance(play, [(one, _up_to(raid, one, boss)) for one in crew if not targets_of(raid, one, [boss])])
        on_him = [one for one in crew if boss.is_target and targets_of(raid, one, [boss])]
        if on_him:
            Shoot(boss.id).carry_out(play, on_him)
        covering_fire(play, [one for one in crew if one not in on_him])
