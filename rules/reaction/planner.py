"""What a player of reaction combat can order in advance: each of his crews' next activation."""

from collections.abc import Callable, Hashable, Sequence

from rules.core.planner import Forces, Planner
from rules.core.state import Choice
from rules.reaction.activation import Activate
from rules.reaction.fight import F
from rules.reaction.figures import Figure, Status


class FightPlanner(Planner[F]):
    def __init__(self, activation: Callable[[str, int], Activate[F]]) -> None:
        self._activation = activation

    def activation(self, view: F, side: str) -> Activate[F]:
        """Return the step that sorts the side into crews and asks for their orders."""
        return self._activation(side, 1)

    def coming(self, view: F, seat: str) -> Sequence[Choice[F]]:
        if not view.turn:
            return ()
        activation = self.activation(view, view.seat(seat).side)
        crews: dict[Hashable, list[Figure]] = {}
        for figure in sorted(_men(view, seat), key=lambda one: (not one.star, -one.rep)):
            figure.plan = ""
            if figure.status in (Status.DUCKED, Status.STUNNED):
                figure.status = Status.READY
            crews.setdefault(activation.errand(view, figure), []).append(figure)
        steps = [activation.command(view, crew) for crew in activation.arrange(view, list(crews.values()))]
        return [step for step in steps if isinstance(step, Choice)]

    def forces(self, view: F, seat: str) -> Forces:
        men = _men(view, seat)
        enemies = view.enemies(men[0]) if men else []
        return Forces({one.id: one.at for one in men}, {one.id: one.at for one in enemies})


def _men(fight: F, seat: str) -> list[Figure]:
    return [figure for figure in fight.fighters(fight.seat(seat).side) if figure.seat == seat]
