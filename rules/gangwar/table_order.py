"""The order of play at a real table."""

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.saves import Named
from rules.core.typed import TypedName
from rules.gangwar.initiative import Slot, roll_order

_MOST_ROUNDS = 100


class Contender(Struct):
    name: TypedName
    player: int | None = None
    bottled: bool = False


class TableOrder(Named):
    """A real table's order of play. Earlier rounds are kept, so Back and Next never roll a round twice."""

    gangs: list[Contender]
    rounds: list[list[Slot]]
    split: bool = True
    round: int = 0
    place: int = 0

    @property
    def order(self) -> list[Slot]:
        return self.rounds[self.round]

    @property
    def up(self) -> Slot:
        return self.order[self.place]

    @property
    def left(self) -> list[str]:
        return [gang.name for gang in self.gangs if not gang.bottled]

    def gang(self, name: str) -> Contender:
        return next(gang for gang in self.gangs if gang.name == name)

    def next(self, dice: Dice) -> None:
        later = [place for place, slot in enumerate(self.order) if place > self.place and slot.gang in self.left]
        if later:
            self.place = later[0]
        else:
            self.new_round(dice)

    def back(self) -> None:
        earlier = [
            (number, place)
            for number, order in enumerate(self.rounds)
            for place, slot in enumerate(order)
            if (number, place) < (self.round, self.place) and slot.gang in self.left
        ]
        if not earlier:
            raise Illegal("This is the first turn of the game, so there is nothing to go back to.")
        self.round, self.place = earlier[-1]

    def new_round(self, dice: Dice, *, afresh: bool = False) -> None:
        if self.round + 1 >= _MOST_ROUNDS:
            raise Illegal(f"A tracker holds {_MOST_ROUNDS} rounds. Start another with /initiative roll.")
        self.round, self.place = self.round + 1, -1
        if afresh or self.round == len(self.rounds) or not set(self.left) <= {slot.gang for slot in self.order}:
            self.rounds[self.round :] = [roll_order(self.left, dice, split=self.split)]
        self.next(dice)

    def add(self, gang: Contender, dice: Dice) -> None:
        """Roll a late gang into this round.

        It loses ties, and a half whose roll has gone by already acts straight after the one that is up.
        """
        for slot in roll_order([gang.name], dice, split=self.split):
            later = range(self.place + 1, len(self.order))
            self.order.insert(next((at for at in later if self.order[at].roll < slot.roll), len(self.order)), slot)
        self.gangs.append(gang)
        if self.up.gang not in self.left:
            self.next(dice)

    def toggle_bottled(self, index: int, dice: Dice) -> None:
        """Take a gang out of the order, or put back one that was marked by mistake."""
        gang = self.gangs[index]
        if self.left == [gang.name]:
            raise Illegal(f"{gang.name} is the last gang left, and has won.")
        gang.bottled = not gang.bottled
        if len(self.left) > 1 and self.up.gang not in self.left:
            self.next(dice)


def start_order(gangs: list[Contender], dice: Dice, *, split: bool) -> TableOrder:
    return TableOrder(gangs, [roll_order([gang.name for gang in gangs], dice, split=split)], split)
