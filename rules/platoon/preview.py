"""The preview of a platoon's advance, or one stand's."""

from rules.core import saves
from rules.core.decisions import Order
from rules.core.dice import scripted
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.previews import Journey, Onlooker, Preview, preview_of, turns_for
from rules.platoon import marching, tasks
from rules.platoon.movement import OrderPlatoon, OrderStand
from rules.platoon.orders import Advance, AdvanceToSquare
from rules.platoon.state import Battle
from rules.platoon.words import other


class _PlatoonPreview(Preview):
    pace = "at the pace of the first move"

    def __init__(self, step: OrderPlatoon | OrderStand, state: Battle) -> None:
        self._step, self._state = step, state

    def is_move(self, order: Order) -> bool:
        return isinstance(order, Advance | AdvanceToSquare)

    def journeys(self, order: Order) -> list[Journey]:
        state, found = saves.copy(self._state), []
        step = self._step
        units = sent = step.units(state)
        if isinstance(step, OrderPlatoon):
            # Stands that cannot move this turn are given their places too.
            sent = [unit for unit in state.members(step.platoon) if unit.id not in step.briefed]
        tasks.assign(Play(state, scripted()), sent, order)
        for unit in units:
            way = marching.find_route(state, unit, unit.task.to) if unit.task else None
            inches = marching.allowance(state, unit, way) if way else 0
            found.append(Journey(unit.name, unit.side, way, turns_for(way, inches, inches)))
        return found

    def enemies(self) -> list[Onlooker]:
        return [Onlooker(enemy.name, enemy.eyes) for enemy in self._state.on_table(other(self._step.seat))]

    def sees(self, enemy: Point, at: Point) -> bool:
        return self._state.board.sees(enemy, at)

    def is_covered(self, at: Point, enemy: Point) -> bool:
        return bool(self._state.board.cover(at, enemy))


preview_of.register(OrderPlatoon, _PlatoonPreview)
preview_of.register(OrderStand, _PlatoonPreview)
