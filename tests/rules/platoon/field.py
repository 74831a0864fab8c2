"""A bare table on which a test sets out only the units that it needs."""

from rules.core.decisions import Answer
from rules.core.dice import scripted
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Seat
from rules.platoon import values
from rules.platoon.sequence import BeginPhase, UseInitiative
from rules.platoon.state import Battle, Platoon, Unit
from rules.platoon.words import ALLIES, AXIS, Kind, Quality

# A die of a regular's check, a rifle's shot at up to 3", and a regular's save.
# Each is the least that succeeds, or one short of it.
PASSES, FAILS = 3, 2
HITS, MISSES = 4, 3
SAVED, UNSAVED = 3, 2


class Field:
    """The crossroads table. Its top left corner, from (0, 0) to (19, 4), and its whole top edge are open ground."""

    def __init__(self):
        seats = [Seat(side, side, side) for side in (ALLIES, AXIS)]
        self.state = Battle(seats=seats, scenario="platoon", map_name="crossroads", turn=1)
        self.play = None

    def add(self, side, kind, x, y=1, *, platoon=None, quality="regular", **fields):
        state = self.state
        if platoon is None:
            platoon = len(state.platoons)
            state.platoons.append(Platoon(platoon, side, f"{platoon + 1} Platoon"))
        number = len(state.units)
        fields.setdefault("figures", values.full_strength(Kind(kind)))
        unit = Unit(
            number, side, platoon, Kind(kind), f"{number}X", f"{kind} {number}", Quality(quality), Point(x, y), **fields
        )
        state.units.append(unit)
        return unit

    def reserves(self):
        """Stands that are out of everything, so that a loss does not break a side."""
        for x in (2, 4, 6):
            self.add(ALLIES, "rifles", x, 47)
            self.add(AXIS, "rifles", 48 - x, 47)
        for platoon in self.state.platoons[-6:]:
            platoon.done = True

    def run(self, *phases, dice=()):
        """Play these phases until someone has to decide. After the last of them the game waits."""
        self.play = Play(self.state, scripted(*dice))
        self.state.steps.items.clear()
        self.play.then(*map(BeginPhase, phases), UseInitiative(ALLIES))
        return self.play.advance()

    def order(self, order, at=None):
        return self.play.answer(Answer(order.key, at))

    def told(self, kind):
        return [event for event in self.play.events if isinstance(event, kind)]

    def finish(self):
        """The phases are over, and they used exactly the dice that the test gave."""
        assert self.state.outcome or isinstance(self.state.step, UseInitiative)
        self.play.dice.finish()
