"""Before a side's first order, each of its hired hands can spend his own stake on other weapons."""

from itertools import combinations_with_replacement

from rules.core.decisions import Option, Order
from rules.core.orders import Back
from rules.core.state import Choice
from rules.western.arms import BUDGET, Gun, Weapon, has_room
from rules.western.career import is_on_sale
from rules.western.events import Armed
from rules.western.figures import Figure
from rules.western.orders import Buy, PickHand
from rules.western.state import West, WestPlay

_MOST_KITS = 50


def kit_of(hand: Figure) -> list[Weapon]:
    """List the weapons that he has paid for."""
    return [gun.kind for gun in hand.guns if not gun.lent] + [Weapon.DYNAMITE] * hand.sticks


def cost(kit: list[Weapon]) -> int:
    return sum(weapon.price for weapon in kit)


def hands_to_arm(state: West, seat: str) -> list[Figure]:
    """List the hands who can still choose. One whom the scenario arms beyond his stake keeps what it gives him."""
    if seat not in state.arming:
        return []
    return [man for man in state.standing(seat) if not man.leader and cost(kit_of(man)) <= BUDGET().stake]


def kits() -> list[Buy]:
    """List what a stake buys: any two weapons, or one that leaves too little for another. The dearest come first."""
    stake = BUDGET().stake
    on_sale = [weapon for weapon in (*Weapon.added(), *Weapon) if is_on_sale(weapon) and weapon.price <= stake]
    # The gun that he holds comes first.
    on_sale.sort(key=lambda weapon: (weapon is Weapon.DYNAMITE, -weapon.price))
    pairs = [
        (first, second)
        for first, second in combinations_with_replacement(on_sale, 2)
        if first.price + second.price <= stake and has_room([first], second)
    ]
    alone = [Buy(weapon) for weapon in on_sale if not any(weapon in pair for pair in pairs)]
    return [*alone, *(Buy(*pair) for pair in pairs)][:_MOST_KITS]


class Outfit(Choice[West]):
    """Asks which hand to arm, or with a `hand` what he buys."""

    hand: int | None = None

    def options(self, state: West) -> list[Option]:
        hands = hands_to_arm(state, self.seat)
        if self.hand is None:
            return [Option(Back()), *(Option(PickHand(man.id), menu="hand") for man in hands)]
        has = [sorted(kit_of(man)) for man in hands if man.id == self.hand]
        others = [kit for kit in kits() if has and sorted(kit.weapons) != has[0]]
        return [Option(Back()), *(Option(kit, menu="buy") for kit in others)]

    def resolve(self, play: WestPlay, order: Order) -> None:
        if isinstance(order, PickHand):
            play.then(Outfit(self.seat, order.target))
        elif self.hand is not None:
            if isinstance(order, Buy):
                _arm(play, play.state.figure(self.hand), order.weapons)
            play.then(Outfit(self.seat))


def _arm(play: WestPlay, hand: Figure, kit: list[Weapon]) -> None:
    lent = [gun for gun in hand.guns if gun.lent]
    hand.guns = lent + [Gun(weapon) for weapon in kit if weapon is not Weapon.DYNAMITE]
    hand.sticks = kit.count(Weapon.DYNAMITE)
    play.tell(Armed(hand.title, tuple(kit), cost(kit)))
