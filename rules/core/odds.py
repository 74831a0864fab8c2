"""Exact chances, found by counting the ways that dice can fall."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import comb

from rules.core.errors import Unreadable
from rules.core.notation import OPERATORS, Node, Operation, Pool

RAREST_EXPLOSION = 10**8
_MOST_STEPS = 1_000_000
_MOST_TOTALS = 20_000

_Ways = dict[int, int]


class Odds:
    """The number of ways to each total, lowest total first, out of `all_ways`."""

    def __init__(self, ways: _Ways) -> None:
        self.ways = {total: ways[total] for total in sorted(ways) if ways[total]}
        self.all_ways = sum(ways.values())

    def chance(self, total: int) -> Fraction:
        return Fraction(self.ways.get(total, 0), self.all_ways)

    def between(self, low: int, high: int) -> Fraction:
        return Fraction(sum(ways for total, ways in self.ways.items() if low <= total <= high), self.all_ways)

    @property
    def lowest(self) -> int:
        return next(iter(self.ways))

    @property
    def highest(self) -> int:
        return next(reversed(self.ways))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.all_ways)

    def middle(self, share: Fraction) -> tuple[int, int]:
        """Find the range that holds at least this share of rolls, with no more than half the rest on either side."""
        tail = self.all_ways * (1 - share) // 2
        return self._first_total_past(tail, list(self.ways)), self._first_total_past(tail, list(reversed(self.ways)))

    def _first_total_past(self, tail: int, totals: list[int]) -> int:
        for total in totals:
            tail -= self.ways[total]
            if tail < 0:
                break
        return total


def odds_of(node: Node) -> Odds:
    """Work out the exact odds of an expression. Each step is costed first, so what is too big is refused at once."""
    return Odds(_WayCounter().ways(node))


class _WayCounter:
    def __init__(self) -> None:
        self._steps = 0

    def ways(self, node: Node) -> _Ways:
        if isinstance(node, int):
            return {node: 1}
        return self._operation(node) if isinstance(node, Operation) else self._pool(node)

    def _spend(self, steps: int, totals: int = 0) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS or totals > _MOST_TOTALS:
            raise Unreadable("That is too big to work out exactly. Try fewer dice, or dice with fewer sides.")

    def _operation(self, node: Operation) -> _Ways:
        left, right = self.ways(node.left), self.ways(node.right)
        # Long numbers take longer to multiply.
        weight = 1 + (sum(left.values()).bit_length() + 64) * (sum(right.values()).bit_length() + 64) // 200_000
        self._spend(len(left) * len(right) * weight)
        combine = OPERATORS[node.sign]
        found: _Ways = defaultdict(int)
        for a, a_ways in left.items():
            for b, b_ways in right.items():
                found[combine(a, b)] += a_ways * b_ways
            self._spend(0, len(found))
        return found

    def _pool(self, pool: Pool) -> _Ways:
        if pool.explodes_from:
            return self._added(pool.count, self._exploding_die(pool))
        count, values, weights = pool.count, pool.values, _weights(pool)
        keep = count if pool.keep is None else pool.keep
        if keep == 0:
            return {0: 1}
        if keep == count and pool.test:
            self._spend(50 * count + len(values))
            hits = sum(weights[value] for value in values if pool.score(value))
            misses = sum(weights.values()) - hits
            return {n: comb(count, n) * hits**n * misses ** (count - n) for n in range(count + 1)}
        if keep == count and pool.rerolls:
            return self._added(count, weights)
        if keep == count and pool.reading == "plain":
            self._spend(8 * count * pool.sides, count * (pool.sides - 1))
            return _sum_of(count, pool.sides)
        spread = 1 if pool.test else values[-1] - values[0]
        self._spend(len(values) * (keep**3 * spread // 10 + keep**2 * (3 + count // 10)) * (1 + count // 100))
        best_first = sorted(weights, reverse=not pool.keeps_lowest)
        return _best_of(count, keep, [(pool.score(value), weights[value]) for value in best_first])

    def _added(self, count: int, die: _Ways) -> _Ways:
        spread, length = max(die) - min(die), count * sum(die.values()).bit_length()
        self._spend(count * (count * spread // 2 + 1) * len(die) * (1 + length // 2000), count * spread)
        found = {0: 1}
        for _ in range(count):
            following: _Ways = defaultdict(int)
            for total, ways in found.items():
                for score, weight in die.items():
                    following[total + score] += ways * weight
            found = following
        return found

    def _exploding_die(self, pool: Pool) -> _Ways:
        """Follow one die's explosions, until going further is rarer than one in `RAREST_EXPLOSION`."""
        die: _Ways = Counter(map(pool.score, pool.values))
        exploding = sum(map(pool.explodes, pool.values))
        further = Fraction(exploding, pool.sides)
        while further * RAREST_EXPLOSION > 1:
            self._spend(4 * (exploding * len(die) + pool.sides))
            deeper: _Ways = defaultdict(int)
            all_ways = sum(die.values())
            for face in pool.values:
                for more, ways in die.items() if pool.explodes(face) else [(0, all_ways)]:
                    deeper[pool.score(face) + more] += ways
            die, further = deeper, further * exploding / pool.sides
        return die


def _weights(pool: Pool) -> _Ways:
    """Count the ways that one die ends on each value, after any reroll."""
    if not pool.rerolls:
        return Counter(pool.values)
    return {face: len(pool.rerolls) + (0 if face in pool.rerolls else pool.sides) for face in pool.values}


def _sum_of(count: int, sides: int) -> _Ways:
    """Count the ways to each total, as the coefficients of ((1 − xˢ) / (1 − x))ⁿ.

    Its derivative gives each from three before it.
    """
    ways = {0: 1}
    for k in range(1, count * (sides - 1) + 1):
        ways[k] = (
            (count + k - 1) * ways[k - 1]
            + (k - sides - count * sides) * ways.get(k - sides, 0)
            + (count * (sides - 1) - k + sides + 1) * ways.get(k - sides - 1, 0)
        ) // k
    return {count + k: found for k, found in ways.items()}


def _best_of(count: int, keep: int, faces: list[tuple[int, int]]) -> _Ways:
    """Deal the dice out to the faces, best face first, until enough are kept. A face is its score and its weight."""
    found: _Ways = defaultdict(int)
    by_kept: list[_Ways] = [{0: 1}, *({} for _ in range(keep - 1))]
    worse = sum(weight for _, weight in faces)
    for score, weight in faces:
        worse -= weight
        following: list[_Ways] = [defaultdict(int) for _ in range(keep)]
        for kept, totals in enumerate(by_kept):
            left, wanted = count - kept, keep - kept
            picks = [comb(left, n) * weight**n for n in range(wanted)]
            enough = (worse + weight) ** left - sum(pick * worse ** (left - n) for n, pick in enumerate(picks))
            for total, ways in totals.items():
                found[total + wanted * score] += ways * enough
                for n, pick in enumerate(picks):
                    following[kept + n][total + n * score] += ways * pick
        by_kept = following
    return found
