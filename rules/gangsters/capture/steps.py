"""The course of a raid: the turns, and each group's orders."""

from collections.abc import Hashable, Mapping, Sequence

from rules.core.decisions import Option, Order
from rules.core.geometry import Point
from rules.core.orders import Hold
from rules.core.play import Play
from rules.core.state import Step
from rules.gangsters.arming import Arm, NameDriver
from rules.gangsters.capture import ambush, house, orders, watch
from rules.gangsters.capture.ending import finish
from rules.gangsters.capture.planning import kit_options, kit_out
from rules.gangsters.capture.quarry import QuarryActs
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GMEN, SafeHouse
from rules.gangsters.command import JobActivate, JobCommand
from rules.gangsters.job import GANG
from rules.gangsters.vehicle_orders import GetIn
from rules.reaction.activation import roll_activation
from rules.reaction.figures import Figure
from rules.reaction.orders import Crew, Leave


class RaidTurn(Step[SafeHouse]):
    def run(self, play: Play[SafeHouse]) -> None:
        if play.state.turn:
            ambush.lose_patience(play)
        if not play.begin_turn():
            finish(play, drawn=True)
            return
        watch.answer_gunfire(play)
        watch.close_the_gap(play)
        rolled = roll_activation(play, (GANG, GMEN))
        play.then(*(RaidActivate(side, rolled.dice[side]) for side in rolled.order), self)


class RaidActivate(JobActivate[SafeHouse]):
    def command(self, fight: SafeHouse, crew: Sequence[Figure]) -> Step[SafeHouse]:
        members = tuple(figure.id for figure in crew)
        if self._is_by_dice(fight, crew[0]):
            return QuarryActs(members)
        return (CovertCommand if any(one.hidden for one in crew) else RaidCommand)(crew[0].seat, members)

    def errand(self, fight: SafeHouse, figure: Figure) -> Hashable:
        is_bots = fight.played is Played.GANGSTER and figure.side == GMEN
        if is_bots and figure.id in fight.lookouts:
            return fight.house.nearest_way(figure.at), figure.hidden, figure.plan
        if is_bots and figure.goal and not figure.plan:
            # A party that is on its way to the shooting does not bring the others along.
            return figure.goal
        return None if self._is_by_dice(fight, figure) else super().errand(fight, figure)

    def is_one_body(self, fight: SafeHouse) -> bool:
        return True

    def _is_by_dice(self, raid: SafeHouse, figure: Figure) -> bool:
        return raid.played is Played.GMAN and figure.side == GANG and figure.vehicle is None


class RaidCommand(JobCommand[SafeHouse]):
    def places(self, fight: SafeHouse, crew: Crew) -> Mapping[str, Point]:
        doors = {f"the {door}": fight.house.openings[door].out(1.2) for door in house.DOORS}
        return doors if crew[0].side == GMEN else {"the middle of the house": fight.house.middle}

    def offer(self, fight: SafeHouse, crew: Crew) -> list[Option]:
        options = super().offer(fight, crew)
        if crew[0].side == GMEN and crew[0].vehicle is None:
            return [option for option in options if not isinstance(option.order, Hold)]
        if not crew[0].plan and all(fight.house.is_inside(one.at) for one in crew):
            options = [option for option in options if not isinstance(option.order, GetIn | Leave)]
        return [*options, *kit_options(fight, self.seat)] if fight.may_rearm and crew[0].side == GANG else options

    def on_foot(self, job: SafeHouse, crew: Crew) -> list[Option]:
        return _raiding(job, crew) if crew[0].side == GMEN else _fleeing(job, crew)

    def resolve(self, play: Play[SafeHouse], order: Order) -> None:
        raid, crew = play.state, self.crew(play.state)
        if isinstance(order, Arm | NameDriver):
            kit_out(play, self.seat, order)
            play.then(self)
            return
        is_gang = raid.side_of(self.seat) == GANG
        raid.may_rearm &= not is_gang
        taken = [raid.ways[one.id] for one in crew if one.id in raid.ways and not raid.house.is_inside(one.at)]
        if taken and isinstance(order, GetIn | Leave | orders.RunFor):
            # Whoever is still inside follows the others out, and does not try an opening of his own.
            raid.ways |= {one.id: taken[0] for one in crew if raid.house.is_inside(one.at)}
        super().resolve(play, order)
        if isinstance(order, orders.BreakOut):
            # What they meet outside may change their minds, so they are asked again.
            for figure in crew:
                figure.plan, figure.goal = "", None


def _raiding(raid: SafeHouse, crew: Crew) -> list[Option]:
    boss, is_inside = raid.wanted, raid.house.is_inside(raid.wanted.at)
    useful = {
        orders.LieInWait(): True,
        orders.GoIn(): boss.is_target and is_inside and bool(orders.GoIn().party(raid, crew)),
        orders.Hunt(): boss.is_target and not is_inside,
        orders.MoveIn(): bool(raid.enemies(crew[0])),
    }
    return [Option(order) for order, is_useful in useful.items() if is_useful]


def _fleeing(raid: SafeHouse, crew: Crew) -> list[Option]:
    inside, ways = [one for one in crew if raid.house.is_inside(one.at)], range(len(raid.house.ways_out))
    shooting = [Option(orders.ShowAtWindows())] if any(not raid.house.opening_at(one.at) for one in inside) else []
    if len(inside) < len(crew):
        return [*(Option(orders.RunFor(way)) for way in ways), *shooting]
    can_scout = bool(raid.noises)
    scouts = [watch.Scout(way) for way in ways if can_scout and way not in raid.scouted]
    return [
        *(Option(orders.BreakOut(door)) for door in house.DOORS),
        *shooting,
        *(Option(scout, scout.odds(crew), menu="scout") for scout in scouts),
        *(Option(orders.ClearTheWay(opening), menu="clear") for opening in raid.house.openings),
        *(Option(orders.BreakOut(window), menu="window") for window in raid.house.windows),
    ]


class CovertCommand(RaidCommand):
    """Asks in private for the orders of G-Men who are still hidden."""

    private = True
