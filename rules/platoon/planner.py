"""What a commander can order in advance: the use of the initiative, and each platoon's next move."""

from collections.abc import Sequence

from rules.core.planner import Forces, Planner
from rules.core.state import Choice
from rules.platoon.movement import OrderPlatoon
from rules.platoon.sequence import UseInitiative
from rules.platoon.situation import movers
from rules.platoon.stances import FIRE_PLANS
from rules.platoon.state import Battle
from rules.platoon.words import other


class BattlePlanner(Planner[Battle]):
    def coming(self, view: Battle, seat: str) -> Sequence[Choice[Battle]]:
        for unit in view.units:
            unit.moved = unit.fired = unit.pinned = False
        for platoon in view.platoons:
            # Each is asked about by itself, with no word of an order for the whole side.
            platoon.done = True
        able = [platoon for platoon in view.platoons if platoon.side == seat and movers(view, platoon.id)]
        return [UseInitiative(seat), *(OrderPlatoon(seat, platoon.id) for platoon in able)]

    def forces(self, view: Battle, seat: str) -> Forces:
        ours = {unit.id: unit.at for unit in view.units if unit.figures and unit.side == seat}
        return Forces(ours, {unit.id: unit.at for unit in view.on_table(other(seat))})

    def stances(self, view: Battle, seat: str) -> dict[str, str]:
        return {FIRE_PLANS.name: "accept"}
