"""The side that starts a stampede may pick the animal that leads it, until it first runs."""

from rules.core.decisions import Option, Order
from rules.core.orders import Back
from rules.core.state import Choice
from rules.western.events import TookTheLead
from rules.western.herds import Animal, Herd
from rules.western.orders import Lead
from rules.western.state import West, WestPlay

_LEAST_SHIFT = 1
"""An animal that is fewer inches than this from the leader's line would lead the herd over the same ground."""


def candidates(state: West, seat: str) -> list[Animal]:
    """List the animals on the herd's two flanks, if this seat may pick one in place of the foremost."""
    herd = state.cattle
    if herd is None or herd.mood != "stampeding" or herd.started_by != seat:
        return []
    across = sorted(herd.animals, key=lambda animal: herd.offset(animal.at)[1])
    return [animal for animal in (across[0], across[-1]) if abs(herd.offset(animal.at)[1]) >= _LEAST_SHIFT]


def options(state: West, seat: str, menu: str = "") -> list[Option]:
    return [Option(Lead(animal.id), menu=menu) for animal in candidates(state, seat)]


def put_in_front(play: WestPlay, herd: Herd, animal: Animal) -> None:
    herd.animals.remove(animal)
    herd.animals.insert(0, animal)
    herd.trail, herd.started_by = [animal.at.step(herd.bearing, -1), animal.at], ""
    play.tell(TookTheLead(herd.name, animal.at))


class PickLeader(Choice[West]):
    """Follows a shot that was meant to start a stampede, and did."""

    def options(self, state: West) -> list[Option]:
        return [Option(Back()), *options(state, self.seat)]

    def resolve(self, play: WestPlay, order: Order) -> None:
        if herd := play.state.cattle:
            if isinstance(order, Lead):
                put_in_front(play, herd, next(animal for animal in herd.animals if animal.id == order.target))
            elif herd.started_by == self.seat:
                herd.started_by = ""
