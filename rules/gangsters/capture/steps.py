"""The course of a raid: the cordon, the turns, and each group's orders."""

from collections.abc import Hashable, Mapping, Sequence

from rules.core.decisions import Option, Order, SquareOrder
from rules.core.geometry import Point
from rules.core.orders import Hold
from rules.core.play import Play
from rules.core.state import Choice, Step
from rules.gangsters.arming import Arm, weapon_options
from rules.gangsters.capture import ambush, house, orders, setup
from rules.gangsters.capture.ending import finish
from rules.gangsters.capture.quarry import QuarryActs
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GMEN, SafeHouse
from rules.gangsters.command import JobActivate, JobCommand
from rules.gangsters.job import GANG
from rules.gangsters.vehicle_orders import GetIn
from rules.reaction.activation import roll_activation
from rules.reaction.figures import Figure
from rules.reaction.orders import Crew, Leave
from rules.reaction.reports import tell_of_swap, tell_task

_CORDON_TASKS = {"ring": "surround the house", "doors": "cover both doors", "cars": "cover the cars"}


class OpenFire(Order, frozen=True):
    pass


class Deploy(Order, frozen=True):
    cordon: house.Cordon


class Post(SquareOrder, frozen=True):
    """Put one man at the wood's edge, as near a square as he can get."""

    agent: int


class PlanRaid(Choice[SafeHouse]):
    """The G-Man places his men and picks his weapon."""

    private = True

    cordon: house.Cordon | None = "ring"
    """None once he has placed someone by hand."""

    def options(self, state: SafeHouse) -> list[Option]:
        return [
            Option(OpenFire()),
            *(Option(Deploy(cordon)) for cordon in house.CORDON_POSTS if cordon != self.cordon),
            *(Option(Post(agent.id), menu="post") for agent in state.fighters(GMEN)),
            *weapon_options(state.star(self.seat)),
        ]

    def resolve(self, play: Play[SafeHouse], order: Order) -> None:
        raid, cordon = play.state, self.cordon
        match order:
            case OpenFire():
                ambush.open_fire(play)
                return
            case Arm():
                star = raid.star(self.seat)
                star.weapon, star.second = order.guns
            case Deploy():
                setup.throw_cordon(raid, cordon := order.cordon)
                tell_task(play, raid.fighters(GMEN), _CORDON_TASKS[order.cordon])
            case Post(agent=id, at=Point() as at):
                _post(play, raid.figure(id), at)
                cordon = None
        play.then(PlanRaid(self.seat, cordon))


def _post(play: Play[SafeHouse], agent: Figure, wanted: Point) -> None:
    raid = play.state
    agent.at = raid.post_near(wanted, agent)
    is_allowed = any(spot.square == wanted.square for spot in raid.house.tree_line)
    tell_of_swap(play, agent, wanted, agent.at, "taken" if is_allowed else "out of bounds")
    if agent.at.square == wanted.square:
        tell_task(play, [agent], "take post at", wanted.square)


class RaidTurn(Step[SafeHouse]):
    def run(self, play: Play[SafeHouse]) -> None:
        if play.state.turn:
            ambush.lose_patience(play)
        if not play.begin_turn():
            finish(play, drawn=True)
            return
        rolled = roll_activation(play, (GANG, GMEN))
        play.then(*(RaidActivate(side, rolled.dice[side]) for side in rolled.order), self)


class RaidActivate(JobActivate[SafeHouse]):
    def command(self, fight: SafeHouse, crew: Sequence[Figure]) -> Step[SafeHouse]:
        members = tuple(figure.id for figure in crew)
        if self._is_by_dice(fight, crew[0]):
            return QuarryActs(members)
        return (CovertCommand if any(one.hidden for one in crew) else RaidCommand)(crew[0].seat, members)

    def errand(self, fight: SafeHouse, figure: Figure) -> Hashable:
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
            return [option for option in options if not isinstance(option.order, GetIn | Leave)]
        return options

    def on_foot(self, job: SafeHouse, crew: Crew) -> list[Option]:
        if crew[0].side == GMEN:
            return [Option(orders.LieInWait()), *([Option(orders.MoveIn())] if job.enemies(crew[0]) else [])]
        if not (inside := [figure for figure in crew if job.house.is_inside(figure.at)]):
            return []
        is_back = any(not job.board().opening_at(figure.at) for figure in inside)
        shooting = [Option(orders.ShowAtWindows())] if is_back else []
        if len(inside) < len(crew):
            return shooting
        return [
            *(Option(orders.BreakOut(door)) for door in house.DOORS),
            *shooting,
            *(Option(orders.BreakOut(window), menu="window") for window in job.house.windows),
        ]

    def resolve(self, play: Play[SafeHouse], order: Order) -> None:
        raid, crew = play.state, self.crew(play.state)
        taken = [raid.ways[one.id] for one in crew if one.id in raid.ways and not raid.house.is_inside(one.at)]
        if taken and isinstance(order, GetIn | Leave):
            # Whoever is still inside follows the others out, and does not try an opening of his own.
            raid.ways |= {one.id: taken[0] for one in crew if raid.house.is_inside(one.at)}
        super().resolve(play, order)


class CovertCommand(RaidCommand):
    """Asks in private for the orders of G-Men who are still hidden."""

    private = True
