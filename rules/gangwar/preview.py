"""The preview of a half's move, or one fighter's."""

from rules.core import saves
from rules.core.decisions import Order
from rules.core.dice import scripted
from rules.core.geometry import Point
from rules.core.orders import GoTo, GoToSquare
from rules.core.play import Play
from rules.core.previews import Journey, Onlooker, Preview, preview_of, turns_for
from rules.gangwar.movement import find_route, pace
from rules.gangwar.orders import Command
from rules.gangwar.state import War


class _HalfPreview(Preview):
    pace = "at a run"

    def __init__(self, step: Command, war: War) -> None:
        self._step, self._war = step, war

    def is_move(self, order: Order) -> bool:
        return isinstance(order, GoTo | GoToSquare)

    def journeys(self, order: Order) -> list[Journey]:
        war, found = saves.copy(self._war), []
        self._step.instruct(Play(war, scripted()), order)
        for one in self._step.group(war):
            way = find_route(war, one.at, one.intent.goal) if one.intent and one.intent.goal else None
            found.append(Journey(one.card.name, one.side, way, turns_for(way, 2 * pace(one), 2 * pace(one))))
        return found

    def enemies(self) -> list[Onlooker]:
        return [Onlooker(enemy.card.name, enemy.at) for enemy in self._war.enemies_of(self._step.side)]

    def sees(self, enemy: Point, at: Point) -> bool:
        return self._war.board.sees(enemy, at)

    def is_covered(self, at: Point, enemy: Point) -> bool:
        return bool(self._war.board.cover(at, enemy))


preview_of.register(Command, _HalfPreview)
