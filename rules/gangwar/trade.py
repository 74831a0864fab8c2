"""The trading post. Each deal changes a gang in place, and returns the line for its history."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Literal

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.purchases import newest
from rules.core.rulebook import current_rulebook
from rules.core.tables import Table
from rules.core.typed import Mark, OwnName
from rules.gangwar import armoury, names
from rules.gangwar.gang import (
    LONGEST_NAME,
    MOST_CREDITS,
    MOST_OFFERS,
    MOST_STASHED,
    Gang,
    Member,
    Offer,
    PostPurchase,
    check_gear,
    check_room,
    famous,
    recruit,
)
from rules.gangwar.values import (
    ARMOURY,
    CHASE,
    FIGHTERS,
    OUTLAND_CHART,
    OUTLAW,
    STANDARD_CHART,
    TRADE,
    Kind,
    Ware,
)

_RULE = "gangwar.trade-charts"


class Traded(Deed, kw_only=True):
    rule = "gangwar.aftermath"

    deal: Literal[
        "retired", "imported", "bought", "sold", "returned", "gave", "stashed", "hired", "dismissed", "fined", "renamed"
    ]
    what: Annotated[str, Mark("own name", when=lambda deed: deed.deal == "renamed")] = ""
    who: OwnName = ""
    credits: int = 0
    """What the gang gained by it."""


def _priced(ware: Ware, dice: Dice) -> Offer:
    return Offer(armoury.id_of(ware.result), min(max(0, dice.amount(ware.price or "0", rule=_RULE)), 10_000))


def roll_offers(is_outlaw: bool, dice: Dice) -> tuple[list[Offer], int]:
    """Roll what the traders have, and the credits that rumours and tips bring in."""
    standard, outland = TRADE().standard_offers, TRADE().outland_offers
    charts = [OUTLAND_CHART if is_outlaw else STANDARD_CHART] * standard + [OUTLAND_CHART] * outland
    offers, tips = [], 0
    for chart in charts:
        ware = chart.roll(dice)
        if ware.price:
            offers.append(_priced(ware, dice))
        else:
            tips += dice.amount(ware.pays, rule=_RULE)
    return offers, tips


def roll_objects(chart: Table[Ware], number: int, dice: Dice) -> list[Offer]:
    """Roll and price objects from a chart. A row that is not an object is rolled again."""
    found: list[Offer] = []
    has_objects = any(ware.price for ware in chart.read(current_rulebook()).values())
    while has_objects and len(found) < number:
        if (ware := chart.roll(dice)).price:
            found.append(_priced(ware, dice))
    return found


def stock(gang: Gang) -> dict[str, int]:
    """Return everything on sale to this gang, with its full price."""
    rare = {offer.gear: offer.price for offer in sorted(gang.offers, key=lambda offer: -offer.price)}
    return {gear: weapon.cost for gear, weapon in ARMOURY().weapons.items()} | rare


def discounted(gang: Gang, price: int) -> int:
    return price - price * CHASE().discount_percent // 100 if gang.discount else price


def returnable(gang: Gang, gear: str) -> PostPurchase | None:
    """Return the purchase that parting with this gear would undo. A valuable that sells for more is simply sold."""
    purchase = newest(gang.purchases, gear)
    return None if purchase and armoury.is_valuable(gear) and purchase.price < _sale_price(gang, gear) else purchase


def resale(gang: Gang, gear: str) -> int:
    """Return what the traders give for gear: all that was paid for it, until the gang's next game."""
    return purchase.price if (purchase := returnable(gang, gear)) else _sale_price(gang, gear)


def refund_for(gang: Gang, member: Member) -> int:
    """Return what comes back if a fighter is dismissed: what he cost, unless the gang has fought since he came."""
    unfought = 0 if gang.games else gang.price_paid(member.kind)
    return next((purchase.price for purchase in gang.purchases if purchase.member == member.id), unfought)


def _sale_price(gang: Gang, gear: str) -> int:
    if not gang.games and gear in ARMOURY().weapons:
        return gang.price_paid(gear)
    worth = min(armoury.worth(gear), gang.price_paid(gear))
    return worth if armoury.is_valuable(gear) else worth // 2


def fine(gang: Gang) -> int:
    return gang.rating * OUTLAW().fine_percent // 100


@contextmanager
def _paying_for(gang: Gang, deed: Traded) -> Iterator[None]:
    if gang.credits + deed.credits < 0:
        raise Illegal(f"That costs {-deed.credits} credits, and {gang.name} has {gang.credits}.")
    before, had = gang.rating, gang.holdings
    yield
    gang.keep_receipts(had)
    gang.credits = min(gang.credits + deed.credits, MOST_CREDITS)
    deed.points = gang.rating - before


def _hand(gang: Gang, gear: Sequence[str], member: Member | None) -> None:
    if member:
        member.gear += gear
        check_gear(member, gear)
    elif len(gang.stash) + len(gear) > MOST_STASHED:
        raise Illegal(f"The stash holds {MOST_STASHED} things. Sell something first.")
    else:
        gang.stash += gear


def _take(gang: Gang, gear: str, member: Member | None) -> None:
    held = member.gear if member else gang.stash
    if gear not in held:
        raise Illegal(f"{member.name if member else 'The stash'} has no {armoury.name_of(gear)}.")
    held.remove(gear)


def buy(gang: Gang, basket: Sequence[str], member: Member | None) -> Traded:
    """Make one purchase, for a fighter or the stash. It uses up the discount."""
    price, purchases = 0, []
    for gear in basket:
        if gear not in (prices := stock(gang)):
            raise Illegal(f"The traders have no {armoury.name_of(gear)} for you now. Rare stock changes every game.")
        # The shares of a discount are rounded so that they add up to it.
        share = discounted(gang, price + prices[gear]) - discounted(gang, price)
        price += prices[gear]
        if is_rare := Offer(gear, prices[gear]) in gang.offers:
            gang.offers.remove(Offer(gear, prices[gear]))
        purchases.append(
            PostPurchase(gear, share, offered_at=prices[gear] if is_rare else None, used_discount=gang.discount)
        )
    what = ", ".join(map(armoury.name_of, basket))
    deed = Traded(deal="bought", what=what, who=member.name if member else "", credits=-discounted(gang, price))
    with _paying_for(gang, deed):
        _hand(gang, basket, member)
        gang.purchases += purchases
        gang.discount = False
    return deed


def sell(gang: Gang, gear: str, member: Member | None) -> Traded:
    """Sell gear, or give it back if it was bought since the last game."""
    purchase = returnable(gang, gear)
    deed = Traded(deal="returned" if purchase else "sold", what=armoury.name_of(gear), credits=resale(gang, gear))
    with _paying_for(gang, deed):
        _take(gang, gear, member)
        if purchase:
            _undo(gang, purchase)
    return deed


def _undo(gang: Gang, purchase: PostPurchase) -> None:
    """Put a rare object back on offer, and restore the discount once all that it bought has gone back."""
    gang.purchases.remove(purchase)
    if purchase.offered_at is not None:
        gang.offers = [*gang.offers, Offer(purchase.thing, purchase.offered_at)][:MOST_OFFERS]
    if purchase.used_discount and not any(other.used_discount for other in gang.purchases):
        gang.discount = True


def give(gang: Gang, gear: str, member: Member) -> Traded:
    deed = Traded(deal="gave", what=armoury.name_of(gear), who=member.name)
    with _paying_for(gang, deed):
        _take(gang, gear, None)
        _hand(gang, [gear], member)
    return deed


def stow(gang: Gang, gear: str, member: Member) -> Traded:
    deed = Traded(deal="stashed", what=armoury.name_of(gear), who=member.name)
    with _paying_for(gang, deed):
        _take(gang, gear, member)
        _hand(gang, [gear], None)
    return deed


def _check_name(gang: Gang, name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise Illegal(f"A fighter's name has 1 to {LONGEST_NAME} characters.")
    if name.casefold() in (member.name.casefold() for member in gang.fighters):
        raise Illegal(f"{gang.name} already has a fighter called {name}. Pick another name.")


def hire(gang: Gang, kind: Kind, name: str | None, dice: Dice) -> Traded:
    if name is None:
        first = dice.pick(range(len(names.FIGHTERS)), rule="gangwar.fighters")
        name = next(names.unused(names.FIGHTERS, (member.name for member in gang.fighters), first))
    _check_name(gang, name)
    member = recruit(name, kind, (), dice)
    check_room(gang.fighters, kind)
    deed = Traded(deal="hired", what=kind, who=name, credits=-member.cost)
    with _paying_for(gang, deed):
        gang.take_on(member)
        gang.purchases.append(PostPurchase(kind, member.cost, member.id))
    return deed


def hire_gun(gang: Gang, gun: str) -> Traded:
    if gang.hired_gun:
        raise Illegal(f"{famous(gang.hired_gun).name} is already coming to your next game, and works alone.")
    deed = Traded(deal="hired", what="hired-gun", who=famous(gun).name, credits=-FIGHTERS().profiles["hired-gun"].cost)
    with _paying_for(gang, deed):
        gang.hired_gun = gun
        gang.purchases.append(PostPurchase(gun, -deed.credits))
    return deed


def dismiss_gun(gang: Gang) -> Traded:
    """Send away a hired gun who was paid for since the last game, and get his fee back."""
    if (purchase := newest(gang.purchases, gang.hired_gun)) is None:
        raise Illegal(f"{gang.name} has paid no hired gun since its last game.")
    deed = Traded(deal="dismissed", who=famous(gang.hired_gun).name, credits=purchase.price)
    with _paying_for(gang, deed):
        gang.hired_gun = ""
    return deed


def dismiss(gang: Gang, member: Member) -> Traded:
    """Dismiss a fighter, and stash his gear."""
    if member.kind == "leader":
        raise Illegal("A gang cannot dismiss its leader. To start again, use /gang retire.")
    deed = Traded(deal="dismissed", who=member.name, credits=refund_for(gang, member))
    with _paying_for(gang, deed):
        _hand(gang, member.gear, None)
        gang.fighters.remove(member)
    return deed


def rename(gang: Gang, member: Member, name: str) -> Traded:
    if name.casefold() != member.name.casefold():
        _check_name(gang, name)
    deed = Traded(deal="renamed", what=name, who=member.name)
    member.name = name
    return deed


def pay_fine(gang: Gang) -> Traded:
    if not gang.outlawed:
        raise Illegal(f"{gang.name} is not outlawed, so there is no fine to pay.")
    deed = Traded(deal="fined", credits=-fine(gang))
    with _paying_for(gang, deed):
        gang.outlawed = False
    return deed
