"""The bot's commanders: one who follows the staff's advice, and one who gives random orders."""

from rules.core.decisions import Answer, Decision
from rules.core.dice import seeded
from rules.core.geometry import SQUARE, Point
from rules.core.players import Player
from rules.platoon import staff
from rules.platoon.movement import OrderPlatoon, OrderStand
from rules.platoon.orders import AdvanceToSquare, CarryOn, FollowPlan, HoldAndShell, KeepOrders, Lead, ShellSquare
from rules.platoon.sequence import UseInitiative
from rules.platoon.state import Battle


class StaffPlayer(Player[Battle]):
    def suggest(self, view: Battle, decision: Decision) -> Answer:
        step = view.step
        if isinstance(step, UseInitiative):
            return Answer(Lead("second" if view.turn == view.last_turn else "first", "first").key)
        if not isinstance(step, OrderPlatoon | OrderStand):
            # Fire plans and missions list the proposal first.
            return Answer(decision.options[0].key)
        if not (units := step.units(view)):
            return Answer(KeepOrders().key)
        offered = {option.order for option in decision.options}
        if FollowPlan() in offered:
            return Answer(FollowPlan().key)
        if CarryOn() in offered and staff.is_under_way(view, staff.plan(view, step.seat)):
            return Answer(CarryOn().key)
        order = staff.order_for(view, units)
        if isinstance(order, AdvanceToSquare):
            return Answer(AdvanceToSquare().key, order.at)
        return Answer(order.key)


class RandomPlayer(Player[Battle]):
    """Picks any option but the staff's plan for the side, or a barrage on a square, which could be refused."""

    def __init__(self) -> None:
        self._picks = 0

    def suggest(self, view: Battle, decision: Decision) -> Answer:
        # The count keeps him from going round for ever between two menus that change nothing on the table.
        self._picks += 1
        dice = seeded("random orders", self._picks, view.moves_first, view.units)
        options = [
            one for one in decision.options if not isinstance(one.order, ShellSquare | HoldAndShell | FollowPlan)
        ]
        option = dice.pick(options, rule="")
        if not isinstance(option.order, AdvanceToSquare):
            return Answer(option.key)
        column, row = dice.roll(2, rule="", sides=int(view.board.size // SQUARE))
        return Answer(option.key, Point((column - 0.5) * SQUARE, (row - 0.5) * SQUARE))
