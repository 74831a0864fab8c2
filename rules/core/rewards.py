"""What a scenario pays to a career, on top of what its game's rules do."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.core.careers import Career, Sheet
from rules.core.events import Deed
from rules.core.schemas import parts, schema_of, unannotated
from rules.core.typed import TypedText


class Reward(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    money: Annotated[int, Meta(ge=0, le=100_000)] = 0
    """Dollars or credits, for a career that has a purse."""
    points: Annotated[int, Meta(ge=0, le=100)] = 0
    """Notoriety, renown, merit or victory points."""


class Rewarded(Deed):
    reason: TypedText
    """The scenario's title, or the words of one of its objectives."""
    career: str
    money: int = 0


def pay(reward: Reward, reason: str, career: Career[Any], sheet: Sheet) -> list[Deed]:
    """Add to a sheet the parts of a reward that its career can take, and return the line for its history, if any."""
    money, points = _add(sheet, career.money_field, reward.money), _add(sheet, career.points_field, reward.points)
    return [Rewarded(reason, career.kind, int(money), points=points)] if money or points else []


def _add(sheet: Sheet, field: str, amount: int) -> float:
    """Raise a number on a sheet, as far as its type allows, and return by how much it rose."""
    if not field:
        return 0
    before: float = getattr(sheet, field)
    most = getattr(unannotated(parts(schema_of(type(sheet)), {})[field]), "le", None)
    after: float = min(before + amount, most or before + amount)
    setattr(sheet, field, after)
    return after - before
