"""What a group can be told to do, besides the core's orders. A `GroupOrder` carries itself out."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rules.core.decisions import Order
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.setbacks import CameToNothing
from rules.reaction.advance import advance, covering_fire
from rules.reaction.aiming import Aim, can_shoot, share_out, targets_of
from rules.reaction.arrest import can_be_taken, is_within_reach, lift, surrender, take_prisoners
from rules.reaction.fight import F, Fight, tell_of
from rules.reaction.figures import Figure, nearest
from rules.reaction.melee import can_reach, charge
from rules.reaction.movement import allowance, beside, leave, shelter, way_out, way_to
from rules.reaction.reports import tell_of_swap, tell_task
from rules.reaction.shooting import exchange, is_loaded
from rules.reaction.sight import in_cover, threat_to

Crew = Sequence[Figure]
"""The members of an active group who take one player's order."""


class GroupOrder(Order, frozen=True):
    task: ClassVar[str] = ""
    """What the crew is said to do. It is empty if the order's own events always tell that."""

    def announce(self, play: Play[Any], crew: Crew) -> None:
        """Report the order when it is given. This is not called in later turns, while it carries on by itself."""
        if self.task:
            tell_task(play, crew, self.task)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raise NotImplementedError


def head_for(play: Play[F], goals: Sequence[tuple[Figure, Point]], plan: str, fast: bool | None = None) -> list[Figure]:
    """Move, and return who arrived. The rest follow `plan`, an order's key, when they are next active."""
    for figure, goal in goals:
        figure.plan, figure.goal = plan, goal
    starts = [figure.at for figure, _ in goals]
    arrived = [play.state.figure(id) for id in advance(play, goals, fast)]
    for figure in arrived:
        figure.plan, figure.goal = "", None
    if goals and not arrived and starts == [figure.at for figure, _ in goals if figure.is_ready]:
        _give_up(play, goals)
    return arrived


def _give_up(play: Play[F], goals: Sequence[tuple[Figure, Point]]) -> None:
    """Say why nobody could move, and ask for a new order next time."""
    lead, goal = goals[0]
    has_way = way_to(play.state, lead, goal) is not None
    tell_of(play, lead, CameToNothing(lead.side, lead.name, "hemmed in" if has_way else "no way", goal.square))
    for figure, _ in goals:
        figure.plan = ""


def free_hands(crew: Crew) -> list[Figure]:
    return [figure for figure in crew if figure.carrying is None]


def reload(play: Play[F], crew: Crew) -> None:
    for figure in filter(can_shoot, crew):
        is_loaded(play, figure)


class Wait(GroupOrder, frozen=True):
    """A base for the orders to stay put and reload, turn after turn, until something new happens."""

    task = "wait"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        for figure in crew:
            figure.plan, figure.goal = self.key, None
        reload(play, crew)


class Proceed(GroupOrder, frozen=True):
    """Go on to where they were sent before."""

    def goal(self, crew: Crew) -> Point:
        return next(figure.goal for figure in crew if figure.goal)

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, crew, "head for", self.goal(crew).square)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        # Friends who got there a turn sooner are no obstacle worth a line.
        _travel(play, crew, self.goal(crew), party=play.state.fighters(crew[0].side))


def no_way_to(at: Point) -> Illegal:
    return Illegal(f"There is no way to {at.square} from there. Pick another square.")


def go_to(play: Play[F], crew: Crew, at: Point, name: str = "") -> None:
    """Send a crew to a spot, which the report calls by its name or else by its square."""
    fight, lead = play.state, crew[0]
    goal = fight.board().free_spot(at, (), fight.props())
    if way_to(fight, lead, goal) is None:
        raise no_way_to(at)
    tell_task(play, crew, "head for", name or at.square)
    tell_of_swap(play, lead, at, goal, "no room")
    _travel(play, crew, goal, party=crew)


def _travel(play: Play[F], crew: Crew, goal: Point, party: Crew) -> None:
    """Move toward a goal and fire. On arrival, say so if none of `party` could stand in its square."""
    arrived = head_for(play, [(figure, goal) for figure in crew], Proceed().key)
    if arrived and all(one.at.square != goal.square for one in party):
        first = nearest(goal, arrived)
        tell_of_swap(play, first, goal, first.at, "taken")
    covering_fire(play, crew)


class Leave(GroupOrder, frozen=True):
    """Make for the nearest edge on foot, and off it."""

    task = "run for the edge of the table"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        fight: Fight = play.state
        enemies = fight.enemies(crew[0])
        goal = way_out(fight, crew[0], nearest(crew[0].at, enemies).at if enemies else None)
        leave(play, head_for(play, [(figure, goal) for figure in crew], self.key))
        covering_fire(play, crew)


class Shoot(GroupOrder, frozen=True):
    """All who can fire at the target do, and the rest hold their fire. With no target, each picks his own."""

    target: int | None = None

    def aims(self, fight: Fight, crew: Crew) -> list[Aim]:
        enemies = [enemy for enemy in fight.enemies(crew[0]) if self.target in (None, enemy.id)]
        return share_out([(figure, targets_of(fight, figure, enemies)) for figure in crew])

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        aims = self.aims(play.state, crew)
        reload(play, [figure for figure in crew if all(aim.shooter is not figure for aim in aims)])
        exchange(play, aims)


def take_cover(play: Play[F], crew: Crew) -> None:
    """Fire, then get behind something that they can shoot from. Whoever finds nothing goes prone."""
    fight = play.state
    covering_fire(play, crew)
    goals: list[tuple[Figure, Point]] = []
    exposed = []
    for figure in crew:
        if not figure.is_ready or not (foe := threat_to(fight, figure)):
            continue
        threat, far, taken = foe.at, allowance(fight, figure), [at for _, at in goals]
        if figure.vehicle is None and in_cover(fight, figure, threat):
            continue
        spot = shelter(fight, figure, threat, far, firing=True, taken=taken)
        if spot := spot or shelter(fight, figure, threat, far, taken=taken):
            goals.append((figure, spot))
        else:
            figure.prone = figure.vehicle is None
            exposed.append(figure)
    tell_task(play, [figure for figure, _ in goals], "take cover")
    tell_task(play, exposed, "keep low, with no cover in reach")
    if not goals and not exposed:
        tell_task(play, [figure for figure in crew if figure.is_ready], "stay put, with nobody to hide from")
    advance(play, goals, fast=False)


class Charge(GroupOrder, frozen=True):
    target: int

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, self._chargers(play.state, crew), "go for", play.state.figure(self.target).name)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        charge(play, self._chargers(play.state, crew), play.state.figure(self.target))

    def _chargers(self, fight: Fight, crew: Crew) -> list[Figure]:
        """List those who can reach the target, nearest first, since the odds on offer are the nearest one's."""
        target = fight.figure(self.target)
        able = [one for one in free_hands(crew) if can_reach(fight, one, target)]
        return sorted(able, key=lambda one: one.at.distance(target.at))


class Arrest(GroupOrder, frozen=True):
    """The nearest figure goes to take a prisoner, and the others cover him."""

    target: int

    def announce(self, play: Play[Any], crew: Crew) -> None:
        target = play.state.figure(self.target)
        tell_task(play, [nearest(target.at, crew)], "go to seize", target.name)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        target = play.state.figure(self.target)
        officer = nearest(target.at, crew)
        if head_for(play, [(officer, beside(officer, target))], self.key) and can_be_taken(play.state, target):
            take_prisoners(play, [target], officer)
        covering_fire(play, [figure for figure in crew if figure is not officer])


class Carry(GroupOrder, frozen=True):
    """The nearest with free hands fetches a fallen friend, and the others cover him."""

    target: int

    def announce(self, play: Play[Any], crew: Crew) -> None:
        casualty = play.state.figure(self.target)
        tell_task(play, [nearest(casualty.at, free_hands(crew))], "go to fetch", casualty.name)

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        casualty = play.state.figure(self.target)
        carrier = nearest(casualty.at, free_hands(crew))
        carrier.fetching = True
        if head_for(play, [(carrier, beside(carrier, casualty))], self.key) and is_within_reach(play.state, casualty):
            lift(play, carrier, casualty)
        covering_fire(play, [figure for figure in crew if figure is not carrier])


def set_down(play: Play[F], crew: Crew) -> None:
    for figure in crew:
        if figure.carrying is not None:
            tell_task(play, [figure], "put down", play.state.figure(figure.carrying).name)
            figure.carrying = None


class Surrender(GroupOrder, frozen=True):
    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        surrender(play, crew)


class SetDown(Order, frozen=True):
    """Put casualties down, which costs nothing."""


class SplitUp(Order, frozen=True):
    pass


class Detach(Order, frozen=True):
    """One figure takes an order of its own. With none, the group stays together after all."""

    figure: int | None = None
