"""Tells what a group sets out to do, and why an order came to nothing."""

from collections.abc import Sequence

from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.setbacks import Diverted, Obstacle
from rules.reaction.events import Began
from rules.reaction.fight import F, tell_of
from rules.reaction.figures import Figure


def tell_task(play: Play[F], figures: Sequence[Figure], task: str, target: str = "") -> None:
    """Say that these figures set about a task, such as `take cover`. Only their own side hears of the hidden ones."""
    for hidden in (False, True):
        if part := [one for one in figures if one.hidden is hidden]:
            tell_of(play, part[0], Began(part[0].side, [one.name for one in part], task, target))


def tell_of_swap(play: Play[F], figure: Figure, wanted: Point, instead: Point, why: Obstacle) -> None:
    """Say where a figure goes instead, unless that is in the square that it was sent to."""
    if instead.square != wanted.square:
        tell_of(play, figure, Diverted(figure.side, figure.name, wanted, instead, why))
