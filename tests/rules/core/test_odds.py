from fractions import Fraction

import pytest
from icepool import d, d6

from rules.core.errors import Unreadable
from rules.core.notation import parse
from rules.core.odds import odds_of

HALF = (d6 + 1) // 2
NO_ONES = d6.reroll([1], depth=1)


@pytest.mark.parametrize(
    ("expression", "die"),
    [
        ("2d6", 2 @ d6),
        ("40d6", 40 @ d6),
        ("7d2", 7 @ d(2)),
        ("3d1", 3 @ d(1)),
        ("0d6", 0 @ d6),
        ("3d20 - 1d8", 3 @ d(20) - d(8)),
        ("1+½d6", 1 + HALF),
        ("d66", 10 * d6 + d6),
        ("2d66", 2 @ (10 * d6 + d6)),
        ("2d6×$100", (2 @ d6) * 100),
        ("1d6*1d6", d6 * d6),
        ("(1d6-4)/2", (d6 - 4) // 2),
        ("2d6 vs 4", 2 @ (d6 <= 4)),
        ("2d6 vs 0", 2 @ (d6 <= 0)),
        ("2d6 vs 6", 2 @ (d6 <= 6)),
        ("12d6>=5", 12 @ (d6 >= 5)),
        ("6d6kh3", d6.highest(6, 3)),
        ("5d10kl2", d(10).lowest(5, 2)),
        ("4d6dl1", d6.highest(4, 3)),
        ("3d6kl2 vs 4", (3 @ (d6 <= 4)).clip(0, 2)),
        ("10d6 4+", 10 @ (d6 >= 4)),
        ("10d6-1 4+", 10 @ (d6 - 1 >= 4)),
        ("2d6 8+", (2 @ d6) >= 8),
        ("4d6d1", d6.highest(4, 3)),
        ("5d6r1", 5 @ NO_ONES),
        ("4d6r1kl2", NO_ONES.lowest(4, 2)),
        ("8d6 3+ reroll 1s", 8 @ (NO_ONES >= 3)),
        ("8d6 5+ reroll misses", 8 @ (d6.reroll([1, 2, 3, 4], depth=1) >= 5)),
        # Eleven sixes running are the first that are rarer than 1 in 10^8.
        ("2d6!", 2 @ d6.explode(depth=10)),
        ("2d6e5", 2 @ d6.explode([5, 6], depth=16)),
        ("(2d6)>=7", (2 @ d6) >= 7),
        ("(5d6<=3) > (4d6<=3)", 5 @ (d6 <= 3) > 4 @ (d6 <= 3)),
    ],
)
def test_chances_agree_with_icepool(expression, die):
    odds = odds_of(parse(expression).root)
    expected = {int(total): Fraction(ways, die.denominator()) for total, ways in die.items() if ways}
    assert {total: odds.chance(total) for total in odds.ways} == expected
    assert odds.mean == sum(total * chance for total, chance in expected.items())


def test_a_thousand_dice_are_exact():
    odds = odds_of(parse("1000d6").root)
    assert (odds.all_ways, odds.mean, odds.ways[1001], odds.ways[6000]) == (6**1000, 3500, 1000, 1)


def test_the_middle_leaves_equal_tails():
    # 2 and 12 are 1 in 36 each; 3 and 11 would take the tails past 5% a side.
    assert odds_of(parse("2d6").root).middle(Fraction(9, 10)) == (3, 11)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1000d1000", "too big"),
        ("d1000*d1000*d1000", "too big"),
        ("1000d6kh500", "too big"),
        ("500d6+500d6", "too big"),
        ("1000d6!", "too big"),
        ("d1000e2", "too big"),
        ("1000d6r1", "too big"),
        ("6/(1d6-1)", "divides by zero"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(expression, cause):
    with pytest.raises(Unreadable, match=cause):
        odds_of(parse(expression).root)
