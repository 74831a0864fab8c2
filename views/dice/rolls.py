"""A rolled expression in words."""

from collections import Counter

from rules.core.notation import Pool
from rules.core.rolling import Rolled, Throw
from views.card import Card
from views.text import faces

_MOST_LISTED = 100
_ALWAYS_LISTED = 6
_MOST_POOLS_A_LINE_EACH = 8
_MOST_TALLIED = 20
_TESTS = {"<=": "at or under", ">=": "at or over", "<": "under", ">": "over", "=": "showing"}


def roll_card(rolled: Rolled) -> Card:
    note = f"{rolled.expression.note}: " if rolled.expression.note else ""
    return Card([f"{note}{rolled.expression.text} = {rolled.total}", *working(rolled)])


def working(rolled: Rolled) -> list[str]:
    """Show every die of a roll. If there are too many to read, sum up each pool."""
    throws = rolled.throws
    few = sum(len(throw.faces) for throw in throws) <= _MOST_LISTED
    if len(throws) > _MOST_POOLS_A_LINE_EACH:
        return [" · ".join(_throw(t, f"({faces(t.faces)})" if few else "") for t in throws)]
    return [_throw(t, faces(t.faces) if few or len(t.faces) <= _ALWAYS_LISTED else _summary(t), few) for t in throws]


def _name(pool: Pool) -> str:
    if pool.reading == "half":
        return f"½d{pool.sides}"
    if pool.reading == "d66":
        return "d66" if pool.count == 1 else f"{pool.count}d66"
    return f"{pool.count}d{pool.sides}{'!' if pool.explodes else ''}"


def _throw(throw: Throw, shown: str, list_kept: bool = False) -> str:
    pool = throw.pool
    line = f"{_name(pool)}: {shown}" if shown else _name(pool)
    if pool.keep is not None:
        kept = f" ({faces(throw.kept)})" if list_kept and throw.kept else ""
        line += f", {'lowest' if pool.keeps_lowest else 'highest'} {pool.keep}{kept}"
    if pool.test:
        return f"{line} → {throw.total} {_TESTS[pool.test[0]]} {pool.test[1]}"
    return line if shown == str(throw.total) else f"{line} → {throw.total}"


def _summary(throw: Throw) -> str:
    if throw.pool.sides <= _MOST_TALLIED:
        return ", ".join(f"{face} ×{times}" for face, times in sorted(Counter(throw.faces).items()))
    average = sum(throw.faces) / len(throw.faces)
    return f"lowest {min(throw.faces)}, highest {max(throw.faces)}, average {average:.1f}"
