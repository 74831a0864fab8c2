"""The preview of one man's move."""

from rules.core.decisions import Order
from rules.core.dice import TypedDice
from rules.core.geometry import Point
from rules.core.previews import Journey, Onlooker, Preview, preview_of
from rules.core.routes import Route, route
from rules.western import movement
from rules.western.orders import GoToSquare, Visit
from rules.western.state import West
from rules.western.turns import Act

_AVERAGE_DIE = 3.5
_MOST_MOVES = 200


class _ManPreview(Preview):
    pace = "on average dice, at one move a turn"

    def __init__(self, step: Act, state: West) -> None:
        self._state, self._figure = state, state.figure(step.figure)

    def is_move(self, order: Order) -> bool:
        return isinstance(order, GoToSquare | Visit)

    def journeys(self, order: Order) -> list[Journey]:
        assert isinstance(order, GoToSquare | Visit)
        state, figure = self._state, self._figure
        at = state.map.points("landmark")[order.place] if isinstance(order, Visit) else order.at
        assert at is not None
        way = route(state.route_board, figure.at, state.free_spot(at, figure))
        return [Journey(figure.title, figure.side, way, self._moves(way) if way else 0)]

    def _legs(self) -> list[float]:
        """List the inches that each die of an average move gives."""
        if movement.is_upright(self._figure):
            return [_AVERAGE_DIE] * movement.move_dice(self._figure)
        crawl = movement.crawl(self._figure) or "0"
        return [sum(TypedDice([face] * 99).amount(crawl, rule="western.prone") for face in (3, 4)) / 2]

    def _moves(self, way: Route) -> int:
        """Walk the way move by move, since each sharp turn needs a new die."""
        ahead, legs = list(way.points), self._legs()
        for moves in range(_MOST_MOVES):
            if len(set(ahead)) == 1:
                return moves
            path, _ = movement.walk(ahead, legs)
            ahead = [path[-1], *(at for at in ahead if at not in path)]
        return _MOST_MOVES

    def enemies(self) -> list[Onlooker]:
        return [Onlooker(enemy.title, enemy.at) for enemy in self._state.enemies(self._figure)]

    def sees(self, enemy: Point, at: Point) -> bool:
        return self._state.board.sees(enemy, at)

    def is_covered(self, at: Point, enemy: Point) -> bool:
        return self._state.cover(at, enemy)


preview_of.register(Act, _ManPreview)
