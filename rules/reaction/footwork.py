"""Two choices that a game may add to a group's usual orders: firing before a move, and lying down."""

from collections.abc import Sequence
from typing import Any

from rules.core.decisions import Option, SquareOrder
from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.advance import advance
from rules.reaction.fight import Fight
from rules.reaction.movement import way_to
from rules.reaction.orders import Crew, GroupOrder, Shoot, no_way_to
from rules.reaction.reports import tell_of_swap, tell_task


class FireAndMove(SquareOrder, frozen=True):
    """Fire, and then walk toward a square."""

    def carry_out(self, play: Play[Any], crew: Crew, at: Point) -> None:
        fight: Fight = play.state
        goal = fight.board().free_spot(at, (), fight.props())
        if way_to(fight, crew[0], goal) is None:
            raise no_way_to(at)
        Shoot().carry_out(play, crew)
        if movers := [one for one in crew if one.is_ready]:
            tell_task(play, movers, "head for", at.square)
            tell_of_swap(play, movers[0], at, goal, "no room")
            # They fired at a standing man's odds, so they cannot also move fast.
            advance(play, [(one, goal) for one in movers], fast=False)


class DropProne(GroupOrder, frozen=True):
    """Fire if there is a target, and lie down."""

    task = "drop flat"

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        for figure in crew:
            figure.prone = True
        Shoot().carry_out(play, crew)


def footwork(crew: Crew, usual: Sequence[Option]) -> list[Option]:
    """Offer these to a crew whose `usual` options include a shot."""
    if not any(isinstance(option.order, Shoot) for option in usual):
        return []
    orders = [FireAndMove(), *([] if all(one.prone for one in crew) else [DropProne()])]
    return [Option(order, menu="go-to") for order in orders]
