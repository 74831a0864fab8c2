"""Exact chances in words and in a chart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.core.marked_dice import MarkedDie
from rules.core.notation import Expression, pools
from rules.core.odds import RAREST_EXPLOSION, Odds
from rules.core.rulebook import Rulebook, rule_of
from rules.core.table_rolls import Ask, chain_of, last_rows, needs_value, rolls_on_to, row_chances
from views.card import Card, Download
from views.dice.rolls import named
from views.drawing import charts
from views.markup import bold, small
from views.rules.rule_words import CHANGED, changed_rows, dice_words, grade_note, result_words, title_of
from views.rules.tables import ODDS, ask_words, value_menu
from views.text import capital

_MOST_LISTED = 26
_MOST_COLUMNS = 60
_LONGEST_FRACTION = 10**7
_USUAL_VALUE = 4


def _percent(chance: float | Fraction) -> str:
    if 0 < chance < 0.0001:
        return "under 0.01%"
    return "over 99.99%" if 0.9999 < chance < 1 else f"{round(100 * float(chance), 2):g}%"


def _exactly(chance: Fraction) -> str:
    return f"{_percent(chance)} ({chance})" if 1 < chance.denominator < _LONGEST_FRACTION else _percent(chance)


def line_card(found: Sequence[tuple[Expression, Odds] | MarkedDie], target: int | None) -> Card:
    """Show the odds of each different roll in a line. Several are shown in brief."""
    if len(found) == 1 and not isinstance(found[0], MarkedDie):
        return _expression_card(*found[0], target)
    lines: list[str] = []
    drawn = []
    for one in found:
        if isinstance(one, MarkedDie):
            chances = one.chances()
            lines += [f"The {one.text} die", *(f"• {result}: {_exactly(p)}" for result, p in chances.items())]
            drawn.append(charts.bars(one.text, {result: float(p) for result, p in chances.items()}, wording=_percent))
        else:
            lines += _summary(*one, target)
            drawn.append(_chart(one[0].text, one[1], target))
    return Card(lines, charts.together(drawn).picture("odds.png"))


def _summary(expression: Expression, odds: Odds, target: int | None) -> list[str]:
    is_endless = any(pool.explodes_from for pool in pools(expression.root))
    span = "" if is_endless else f", from {odds.lowest:,} to {odds.highest:,}"
    lines = [f"{named(expression.note, expression.text)} · average {round(float(odds.mean), 2):,.12g}{span}"]
    if target is not None:
        lines += [
            bold(f"{target:,} or more: {_exactly(odds.between(target, odds.highest))}"),
            f"Exactly {target:,}: {_exactly(odds.chance(target))}",
            f"{target:,} or less: {_exactly(odds.between(odds.lowest, target))}",
        ]
    if is_endless:
        lines.append(small(f"Explosions are followed until they are rarer than 1 in {RAREST_EXPLOSION:,}."))
    return lines


def _expression_card(expression: Expression, odds: Odds, target: int | None) -> Card:
    lines = _summary(expression, odds, target)
    picture = _chart(expression.text, odds, target).picture("odds.png")
    if len(odds.ways) <= _MOST_LISTED:
        return Card([*lines, *_each_total(odds)], picture)
    for share in (Fraction(1, 2), Fraction(9, 10), Fraction(99, 100)):
        low, high = odds.middle(share)
        lines.append(f"{low:,} to {high:,}: {_exactly(odds.between(low, high))}")
    lines.append(small(f"The file has each of the {len(odds.ways):,} totals."))
    return Card(lines, picture, downloads=[Download(_spreadsheet(odds), "odds.csv")])


def _totals(odds: Odds) -> Iterator[tuple[int, int, int]]:
    """Yield each total, the ways to roll it, and the ways to roll it or more."""
    left = odds.all_ways
    for total, ways in odds.ways.items():
        yield total, ways, left
        left -= ways


def _each_total(odds: Odds) -> Iterator[str]:
    for total, _, at_least in _totals(odds):
        more = (
            f" · or more: {_percent(Fraction(at_least, odds.all_ways))}" if odds.lowest < total < odds.highest else ""
        )
        yield f"• {total:,}: {_exactly(odds.chance(total))}{more}"


def _spreadsheet(odds: Odds) -> bytes:
    rows = (f"{total},{ways / odds.all_ways:.12g},{more / odds.all_ways:.12g}" for total, ways, more in _totals(odds))
    return "\r\n".join(["total,chance,chance of this or more", *rows, ""]).encode()


def _chart(title: str, odds: Odds, target: int | None) -> charts.Chart:
    """Chart the chance of each total. Many totals share columns, and tails too thin to see are left off."""
    low, high = (odds.lowest, odds.highest) if len(odds.ways) <= _MOST_COLUMNS else odds.middle(Fraction(9999, 10000))
    totals = [total for total in odds.ways if low <= total <= high]
    step = 1 if len(totals) <= _MOST_COLUMNS else (high - low) // _MOST_COLUMNS + 1
    ways = Counter[int](dict.fromkeys(range(low, high + 1, step) if high - low <= step * _MOST_COLUMNS else totals, 0))
    for total in totals:
        ways[total - (total - low) % step] += odds.ways[total]
    return charts.columns(
        title,
        {f"{start:,}": found / odds.all_ways for start, found in ways.items()},
        wording=_percent,
        highlight={f"{start:,}" for start in ways if target is not None and start >= target},
        axis="total" if step == 1 else f"total, {step:,} to a column",
    )


def _final_results(table_id: str, rulebook: Rulebook, ask: Ask) -> dict[str, Fraction]:
    """Return the chance of each final result of a table that rolls again. For any other table, return nothing."""
    if chain := chain_of(table_id, ask):
        with rulebook.in_force():
            return chain.chances()
    ends = defaultdict[str, Fraction](Fraction)
    if any(rolls_on_to(table_id, row) for row in rulebook.rows[table_id].values()):
        for row, chance in last_rows(table_id, rulebook, ask):
            ends[result_words(row)] += chance
    return ends


def tables_card(id: str, table_ids: Sequence[str], rulebook: Rulebook, ask: Ask) -> Card:
    """Show the odds of some tables.

    With no value, one that needs it is shown for a usual value, beside a list of others.
    """
    ask = ask._replace(value=_USUAL_VALUE) if ask.value is None else ask
    lines: list[str] = []
    drawn = []
    for table_id in table_ids:
        chances, rows = row_chances(table_id, rulebook, ask), rulebook.rows[table_id]
        title = ", ".join(filter(None, [title_of(table_id), ask_words(table_id, ask)]))
        marks = dict.fromkeys(changed_rows(table_id, rulebook), f" {CHANGED}")
        lines.append(bold(f"{title} · {dice_words(table_id, rulebook)}"))
        lines += (
            f"• {key}: {result_words(rows[key])}{marks.get(key, '')} · {_exactly(p)}" for key, p in chances.items()
        )
        bars = {f"{key}: {result_words(rows[key])}": float(chance) for key, chance in chances.items()}
        if ends := _final_results(table_id, rulebook, ask):
            lines += [
                bold("In the end, after rolling again"),
                *(f"• {capital(end)} · {_exactly(p)}" for end, p in ends.items()),
            ]
            bars = {capital(end): float(chance) for end, chance in ends.items()}
        drawn.append(charts.bars(title, bars, wording=_percent))
    return Card(
        lines,
        charts.together(drawn).picture("odds.png"),
        footer=[small(grade_note(rule_of(id), rulebook))],
        menus=[value_menu(ODDS, id, t, ask.modifier) for t in table_ids if needs_value(t)][:1],
    )
