"""The orders that only a raid has."""

from typing import Any

from rules.core.geometry import angle_between
from rules.core.play import Play
from rules.gangsters.capture import house
from rules.gangsters.capture.events import BrokeOut, Manned
from rules.gangsters.capture.state import SafeHouse
from rules.gangsters.job import GANG
from rules.gangsters.vehicle_orders import GetIn, is_open_to
from rules.reaction.advance import advance, covering_fire
from rules.reaction.aiming import targets_of
from rules.reaction.figures import Figure, Vehicle, nearest
from rules.reaction.movement import leave
from rules.reaction.orders import Crew, GroupOrder, Leave, Wait, head_for


class BreakOut(GroupOrder, frozen=True):
    """Leave by one door or window, and run to the cars if it faces them, or else into the woods."""

    opening: str

    def car(self, raid: SafeHouse, lead: Figure) -> Vehicle | None:
        openings = raid.house.openings
        if abs(angle_between(openings[self.opening].bearing, openings[house.FRONT].bearing)) > 45:
            return None
        return next((car for car in raid.vehicles if car.side == GANG and is_open_to(raid, car, lead)), None)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        raid.ways |= {figure.id: self.opening for figure in crew}
        if inside := [figure.name for figure in crew if raid.house.is_inside(figure.at)]:
            play.tell(BrokeOut(inside, self.opening))
        if car := self.car(raid, crew[0]):
            GetIn(car.id).carry_out(play, crew)
            return
        edge = raid.board().clamp(raid.house.openings[self.opening].out(raid.map.size))
        leave(play, head_for(play, [(figure, edge) for figure in crew], Leave().key, fast=True))
        covering_fire(play, crew)


def take_posts(play: Play[SafeHouse], crew: Crew) -> None:
    """Move each man up to his own door or window."""
    raid = play.state
    if movers := [one for one in crew if not raid.board().opening_at(one.at)]:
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


class LieInWait(Wait, frozen=True):
    """Hold fire until something happens."""

    task = "lie in wait"


class MoveIn(GroupOrder, frozen=True):
    """Whoever has nobody to shoot at goes after the nearest gangster, into the house if need be."""

    task = "move in"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raid: SafeHouse = play.state
        goals = []
        for agent in (one for one in crew if not targets_of(raid, one)):
            quarry = nearest(agent.at, raid.enemies(agent)).at
            goals.append((agent, quarry if raid.house.is_inside(quarry) else quarry.toward(agent.at, 2)))
        advance(play, [(agent, raid.board().free_spot(at, (), raid.props())) for agent, at in goals])
        covering_fire(play, crew)
