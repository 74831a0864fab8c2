"""Before his first move, a commander may trade rifle squads for another force or quality."""

from itertools import product

from rules.core.decisions import Option, Order
from rules.core.orders import Back
from rules.core.play import Play
from rules.platoon import forces, values
from rules.platoon.events import Mustered
from rules.platoon.orders import Field
from rules.platoon.state import Battle, BattleChoice
from rules.platoon.words import FORCES, Kind, Quality


def may_change(state: Battle, side: str) -> bool:
    """Say whether a side still has the choice: nothing of it has moved or been in action."""
    is_untouched = all(
        state.can_move(unit) and not unit.reacted and unit.figures == values.full_strength(unit.kind)
        for unit in state.units
        if unit.side == side and unit.aboard is None
    )
    return state.turn == 1 and side in state.musters and side not in state.asked and is_untouched


def squads_gained(state: Battle, side: str, order: Field) -> int:
    """Return the rifle squads that a side gains by the change, which is negative if it gives some up."""
    worth, (force, quality) = values.OWN_FORCE(), state.musters[side]
    had = worth.forces[force] + worth.qualities[quality]
    return had - worth.forces[order.force] - worth.qualities[order.quality]


def order_of_battle(state: Battle, side: str, order: Field) -> list[list[Kind]] | None:
    """List the platoons of the new force, or return None if they cannot spare or take that many squads."""
    force = [list(platoon) for platoon in getattr(values.SCENARIOS().forces, order.force)]
    platoons, gained = [platoon for platoon in force if Kind.RIFLES in platoon], squads_gained(state, side, order)
    for _ in range(gained):
        if not (roomy := [platoon for platoon in platoons if len(platoon) < values.LARGEST_PLATOON]):
            return None
        min(roomy, key=len).append(Kind.RIFLES)
    for _ in range(-gained):
        if not (able := [platoon for platoon in platoons if Kind.RIFLES in platoon and len(platoon) > 1]):
            return None
        max(able, key=lambda platoon: platoon.count(Kind.RIFLES)).remove(Kind.RIFLES)
    return force


class PickForce(BattleChoice):
    def options(self, state: Battle) -> list[Option]:
        if not may_change(state, self.seat):
            return [Option(Back())]
        others = [Field(*pair) for pair in product(FORCES, Quality) if pair != state.musters[self.seat]]
        return [
            Option(Back()),
            *(Option(one, menu="force") for one in others if order_of_battle(state, self.seat, one)),
        ]

    def resolve(self, play: Play[Battle], order: Order) -> None:
        state = play.state
        if isinstance(order, Field) and (force := order_of_battle(state, self.seat, order)):
            play.tell(Mustered(self.seat, order.force, order.quality, squads_gained(state, self.seat, order)))
            del state.musters[self.seat]
            forces.replace(state, self.seat, force, order.quality)
