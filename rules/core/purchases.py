"""What a character has bought since his last game. Every shop takes it back at the price that he paid."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from rules.core.crews import MemberId


class Purchase(Struct, frozen=True, omit_defaults=True):
    thing: Annotated[str, Meta(max_length=40)]
    """The shop's id for what was bought."""
    price: Annotated[int, Meta(ge=0)]
    member: MemberId = 0
    """The man whom it brought into the crew, if it was a hiring or bail."""


P = TypeVar("P", bound=Purchase)


def newest(purchases: Sequence[P], thing: str) -> P | None:
    """Return the last purchase of a thing, which is the one that is undone first."""
    return next((purchase for purchase in reversed(purchases) if purchase.thing == thing), None)


def still_held(purchases: Sequence[P], things: Iterable[str], members: Iterable[int] = ()) -> list[P]:
    """Drop the purchases whose thing or man has gone. Of several alike, the newest are kept."""
    left, kept = Counter[str | int]([*things, *members]), []
    for purchase in reversed(purchases):
        if left[held := purchase.member or purchase.thing] > 0:
            left[held] -= 1
            kept.append(purchase)
    return kept[::-1]
