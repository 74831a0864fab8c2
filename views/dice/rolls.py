"""A rolled expression in words."""

from collections import Counter
from collections.abc import Sequence

from rules.core.marked_dice import Marked
from rules.core.notation import Operation, Pool
from rules.core.roll_lines import MOST_ROLLS, RollLine, doubt_about
from rules.core.rolling import Rolled, Throw
from views.card import Button, Card
from views.markup import bullet
from views.render import custom_id_of
from views.text import clip, faces

_MOST_LISTED = 100
_ALWAYS_LISTED = 6
_MOST_POOLS_A_LINE_EACH = 8
_MOST_TALLIED = 20
_LONGEST_ID = 96
_MARKS = {"scatter": "5 or 6 hits", "artillery": "doubled, and a 6 misfires"}
_TESTS = {"<=": "at or under", ">=": "at or over", "<": "under", ">": "over", "=": "showing"}


def roll_card(results: Sequence[Rolled | Marked], line: RollLine) -> Card:
    """Show a line's rolls. The first line ends with their totals."""
    heading = f"{named(line.note, line.text)} = {', '.join(str(one.total) for one in results)}"
    if len(results) == 1:
        return Card([heading, *_shown(results[0]), *reading_of(line)])
    throws = [throw for one in results if isinstance(one, Rolled) for throw in one.throws]
    is_short = len(throws) <= MOST_ROLLS and sum(len(t.faces) + len(t.rerolled) for t in throws) <= _MOST_LISTED
    lines = [heading]
    for one in results:
        detail = f" · {' · '.join(_shown(one))}" if is_short else ""
        lines.append(bullet(f"{named(one.expression.note, clip(one.expression.text, 40))} = {one.total}{detail}"))
    return Card(lines)


def named(note: str, text: str) -> str:
    return f"{note}: {text}" if note else text


def reading_of(line: RollLine) -> list[str]:
    doubt = doubt_about(line)
    return [f"I read that as {doubt.reading}."] if doubt else []


def other_readings(line: RollLine, action: str, private: bool, rolled: Sequence[int] | None = None) -> list[Button]:
    """Offer each other reading of a line. The dice that were `rolled` go with it, if they fit in a button."""
    buttons = []
    for label, other in doubt.others.items() if (doubt := doubt_about(line)) else ():
        choices = [Button(label, action, (int(private), other))]
        if rolled is not None:
            choices = [
                Button(label, action, (int(private), other, ".".join(map(str, rolled)))),
                Button(f"Roll anew: {label}", action, (int(private), other, "")),
            ]
        buttons += [button for button in choices if len(custom_id_of(button)) <= _LONGEST_ID][:1]
    return buttons


def _shown(result: Rolled | Marked) -> list[str]:
    if isinstance(result, Marked):
        direction = f", then d12: {result.hour}" if result.hour else ""
        return [f"d6: {result.face}{direction} ({_MARKS[result.expression.text]})"]
    root = result.expression.root
    is_test = isinstance(root, Operation) and root.sign in _TESTS
    return [*working(result), *([f"A test of the total: {'yes' if result.total else 'no'}"] if is_test else [])]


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
    explosion = {None: "", pool.sides: "!"}.get(pool.explodes_from, f"e{pool.explodes_from}")
    return f"{pool.count}d{pool.sides}{explosion}"


def _throw(throw: Throw, shown: str, list_kept: bool = False) -> str:
    pool = throw.pool
    line = f"{_name(pool)}: {shown}" if shown else _name(pool)
    if throw.rerolled:
        line += f", {len(throw.rerolled)} rerolled once" + (f" ({faces(throw.rerolled)})" if list_kept else "")
    if pool.keep is not None:
        kept = f" ({faces(throw.kept)})" if list_kept and throw.kept else ""
        line += f", {'lowest' if pool.keeps_lowest else 'highest'} {pool.keep}{kept}"
    if pool.test:
        return f"{line} → {throw.total} {_TESTS[pool.test[0]]} {pool.test[1]}"
    return line if shown == str(throw.total) and not throw.rerolled else f"{line} → {throw.total}"


def _summary(throw: Throw) -> str:
    if throw.pool.sides <= _MOST_TALLIED:
        return ", ".join(f"{face} ×{times}" for face, times in sorted(Counter(throw.faces).items()))
    average = sum(throw.faces) / len(throw.faces)
    return f"lowest {min(throw.faces)}, highest {max(throw.faces)}, average {average:.1f}"
