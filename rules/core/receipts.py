"""The prices at which a character came by his things, so that a change of prices is no way to make money."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta

from rules.core.rulebook import standard_rulebook

Receipts = dict[str, list[Annotated[int, Meta(ge=0)]]]
"""For each kind of thing, the listed price of each one held when it came, the newest last."""


def updated(receipts: Receipts, had: Iterable[str], has: Iterable[str], price: Callable[[str], int]) -> Receipts:
    """Return the receipts with one more for each thing that has come, and one less for each that has gone."""
    before, after, kept = Counter(had), Counter(has), {}
    for thing in after:
        prices, gained = receipts.get(thing, []), after[thing] - before[thing]
        if prices := prices[:gained] if gained < 0 else prices + [price(thing)] * gained:
            kept[str(thing)] = prices
    return kept


def price_paid(receipts: Receipts, thing: str, price: Callable[[str], int], nth: int = 0) -> int:
    """Return the price of the newest one held, or of the `nth` before it.

    For one that has no receipt, it is today's price or the standard one, whichever is lower.
    """
    if nth < len(prices := receipts.get(thing, [])):
        return prices[-1 - nth]
    today = price(thing)
    with standard_rulebook().in_force():
        return min(today, price(thing))
