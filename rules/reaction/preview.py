"""The preview of a group's move on foot."""

from typing import Any

from msgspec import structs

from rules.core.decisions import Order
from rules.core.geometry import Point
from rules.core.orders import GoTo, GoToSquare
from rules.core.previews import Journey, Onlooker, Preview, preview_of, turns_for
from rules.reaction import sight
from rules.reaction.command import Command
from rules.reaction.fight import Fight
from rules.reaction.figures import Figure
from rules.reaction.movement import allowance, way_to


class _GroupPreview(Preview):
    pace = "at a walk. They hurry if it is far, which the dice may make quicker"

    def __init__(self, step: Command[Any], fight: Fight) -> None:
        self._step, self._fight, self._crew = step, fight, step.crew(fight)

    def is_move(self, order: Order) -> bool:
        return isinstance(order, GoTo | GoToSquare)

    def journeys(self, order: Order) -> list[Journey]:
        assert isinstance(order, GoTo | GoToSquare)
        fight = self._fight
        at = self._step.places(fight, self._crew)[order.place] if isinstance(order, GoTo) else order.at
        assert at is not None
        goal = fight.board().free_spot(at, (), fight.props())
        ways = [(one, way_to(fight, one, goal)) for one in self._crew]
        return [
            Journey(one.name, one.side, way, turns_for(way, allowance(fight, one), self._later_move(one)))
            for one, way in ways
        ]

    def _later_move(self, figure: Figure) -> float:
        return allowance(self._fight, structs.replace(figure, prone=False, vehicle=None))

    def enemies(self) -> list[Onlooker]:
        return [Onlooker(one.name, one.at) for one in self._fight.enemies(self._crew[0]) if one.in_fight]

    def sees(self, enemy: Point, at: Point) -> bool:
        return sight.sees(self._fight, enemy, at)

    def is_covered(self, at: Point, enemy: Point) -> bool:
        return sight.is_covered(self._fight, at, enemy)


preview_of.register(Command, _GroupPreview)
