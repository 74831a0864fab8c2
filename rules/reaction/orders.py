"""What a group can be told to do, besides the core's orders. A `GroupOrder` carries itself out."""

from collections.abc import Sequence
from typing import Any

from rules.core.decisions import Order
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.advance import advance, covering_fire
from rules.reaction.aiming import Aim, can_shoot, share_out, targets_of
from rules.reaction.arrest import can_be_taken, is_within_reach, lift, surrender, take_prisoners
from rules.reaction.fight import F, Fight
from rules.reaction.figures import Figure, nearest
from rules.reaction.melee import can_reach, charge
from rules.reaction.movement import allowance, beside, leave, shelter, way_out, way_to
from rules.reaction.shooting import exchange, is_loaded
from rules.reaction.sight import in_cover, threat_to

Crew = Sequence[Figure]
"""The members of an active group who take one player's order."""


class GroupOrder(Order, frozen=True):
    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        raise NotImplementedError


def head_for(play: Play[F], goals: Sequence[tuple[Figure, Point]], plan: str, fast: bool | None = None) -> list[Figure]:
    """Move, and return who arrived. The rest follow `plan`, an order's key, when they are next active."""
    for figure, goal in goals:
        figure.plan, figure.goal = plan, goal
    arrived = [play.state.figure(id) for id in advance(play, goals, fast)]
    for figure in arrived:
        figure.plan, figure.goal = "", None
    return arrived


def reload(play: Play[F], crew: Crew) -> None:
    for figure in filter(can_shoot, crew):
        is_loaded(play, figure)


class Wait(GroupOrder, frozen=True):
    """A base for the orders to stay put and reload, turn after turn, until something new happens."""

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        for figure in crew:
            figure.plan, figure.goal = self.key, None
        reload(play, crew)


class Proceed(GroupOrder, frozen=True):
    """Go on to where they were sent before."""

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        goal = next(figure.goal for figure in crew if figure.goal)
        head_for(play, [(figure, goal) for figure in crew], self.key)
        covering_fire(play, crew)


def go_to(play: Play[F], crew: Crew, at: Point) -> None:
    fight = play.state
    goal = fight.board().free_spot(at, (), fight.props())
    if way_to(fight, crew[0], goal) is None:
        raise Illegal(f"There is no way to {at.square} from there. Pick another square.")
    head_for(play, [(figure, goal) for figure in crew], Proceed().key)
    covering_fire(play, crew)


class Leave(GroupOrder, frozen=True):
    """Make for the nearest edge on foot, and off it."""

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        fight: Fight = play.state
        enemies = fight.enemies(crew[0])
        goal = way_out(fight, crew[0], nearest(crew[0].at, enemies).at if enemies else None)
        leave(play, head_for(play, [(figure, goal) for figure in crew], self.key))
        covering_fire(play, crew)


class Shoot(GroupOrder, frozen=True):
    """All who can fire at the target do. The rest, or everyone if there is no target, pick their own."""

    target: int | None = None

    def aims(self, fight: Fight, crew: Crew) -> list[Aim]:
        enemies = fight.enemies(crew[0])
        sights = [(figure, targets_of(fight, figure, enemies)) for figure in crew]
        return share_out([(one, [t for t in seen if t.id == self.target] or seen) for one, seen in sights])

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        aims = self.aims(play.state, crew)
        reload(play, [figure for figure in crew if all(aim.shooter is not figure for aim in aims)])
        exchange(play, aims)


def take_cover(play: Play[F], crew: Crew) -> None:
    """Fire, then get behind something that they can shoot from. Whoever finds nothing goes prone."""
    fight = play.state
    covering_fire(play, crew)
    goals: list[tuple[Figure, Point]] = []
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
    advance(play, goals, fast=False)


class Charge(GroupOrder, frozen=True):
    target: int

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        fight: Fight = play.state
        target = fight.figure(self.target)
        charge(play, [one for one in crew if one.carrying is None and can_reach(fight, one, target)], target)


class Arrest(GroupOrder, frozen=True):
    """The nearest figure goes to take a prisoner, and the others cover him."""

    target: int

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        target = play.state.figure(self.target)
        officer = nearest(target.at, crew)
        if head_for(play, [(officer, beside(officer, target))], self.key) and can_be_taken(play.state, target):
            take_prisoners(play, [target], officer)
        covering_fire(play, [figure for figure in crew if figure is not officer])


class Carry(GroupOrder, frozen=True):
    """The nearest with free hands fetches a fallen friend, and the others cover him."""

    target: int

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        casualty = play.state.figure(self.target)
        carrier = nearest(casualty.at, [figure for figure in crew if figure.carrying is None])
        carrier.fetching = True
        if head_for(play, [(carrier, beside(carrier, casualty))], self.key) and is_within_reach(play.state, casualty):
            lift(play, carrier, casualty)
        covering_fire(play, [figure for figure in crew if figure is not carrier])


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
