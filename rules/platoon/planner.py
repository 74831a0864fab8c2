"""What a commander can order in advance: the use of the initiative, and each platoon's next move."""

from collections.abc import Sequence

from rules.core.planner import Forces, Planner
from rules.core.state import Choice
from rules.platoon.movement import OrderPlatoon
from rules.platoon.sequence import UseInitiative
from rules.platoon.situation import waiting
from rules.platoon.stances import FIRE_PLANS
from rules.platoon.state import Battle
from rules.platoon.words import other


class BattlePlanner(Planner[Battle]):
    def coming(self, view: Battle, seat: str) -> Sequence[Choice[Battle]]:
        for unit in view.units:
            unit.moved = unit.fired = unit.pinned = False
        for platoon in view.platoons:
            platoon.done = False
        return [UseInitiative(seat), *(OrderPlatoon(seat, platoon.id) for platoon in waiting(view, seat))]

    def forces(self, view: Battle, seat: str) -> Forces:
        ours = {unit.id: unit.at for unit in view.units if unit.figures and unit.side == seat}
        return Forces(ours, {unit.id: unit.at for unit in view.on_table(other(seat))})

    def stances(self, view: Battle, seat: str) -> dict[str, str]:
        return {FIRE_PLANS.name: "accept"}
