import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.dice import seeded, typed
from rules.core.errors import Refusal
from rules.core.notation import parse
from rules.core.rolling import roll


def total(expression, faces):
    dice = typed(faces)
    rolled = roll(parse(expression), dice)
    dice.finish()
    return rolled.total


@pytest.mark.parametrize(
    ("expression", "faces", "expected"),
    [
        ("2d6", "3 4", 7),
        ("2D6", "3 4", 7),
        (" 2 d6 + 1 ", "3 4", 8),
        ("d6", "5", 5),
        ("1/2d6", "5", 3),
        ("½d6", "2", 1),
        ("1+1/2d6", "4", 3),
        ("d3", "2", 2),
        ("d66", "3 5", 35),
        ("2d6 x 100", "3 4", 700),
        ("2d6×$100", "3 4", 700),
        ("2d6*10", "1 2", 30),
        ("2d6−1", "3 4", 6),
        ("1d20 -5", "11", 6),
        ("1d20+-5", "11", 6),
        ("25 - 3d6", "1 2 3", 19),
        ("2+1d6*10", "3", 32),
        ("(1d6+1)*10", "3", 40),
        ("2d6 vs 4", "4 5", 1),
        ("5d6<=3", "1 3 4 6 2", 3),
        ("3d6>=4", "4 6 1", 2),
        ("6d6kh3", "1 6 2 5 3 4", 15),
        ("2d6 # at the guard", "3 4", 7),
        ("0d6", "", 0),
        ("$2,000 × 1d6", "3", 6000),
        ('6 + 2d6"', "1 2", 9),
        ("\uff12\uff44\uff16", "3 4", 7),
        ("`2d6`", "3 4", 7),
        ("21/2d6", "3 4", 3),
        ("1d6/2", "5", 2),
        ("10-2-1d6", "3", 5),
        ("d%", "100", 100),
        ("2d66", "1 2 3 4", 46),
        ("(1+2)d6", "1 2 3", 6),
        ("2d20kl", "17 4", 4),
        ("4d6dl1", "1 6 2 5", 13),
        ("4d6dh1", "1 6 2 5", 8),
        ("2d6!", "6 2 6 1", 15),
        ("4d6=6", "6 6 1 2", 2),
        ("3d6≤2", "1 2 3", 2),
        ("2d6 vs 7", "6 6", 2),
        ("2d6 vs 4+1", "5 6", 1),
        ("3d6kl2 vs 4", "1 2 3", 2),
        ("(5d6<=3)+1", "1 3 4 6 2", 4),
        ("(2d6)>=7", "3 4", 1),
        ("1d6+4 > 1d6+3", "2 3", 0),
    ],
)
def test_totals(expression, faces, expected):
    assert total(expression, faces) == expected


@pytest.mark.parametrize(
    ("expression", "faces", "cause"),
    [
        ("1d0", "", "at least 1 side"),
        ("(-3)d6", "", "negative"),
        ("9999999d999999999", "", "at most 1,000 sides"),
        ("2d6 +", "", "ends too soon"),
        ("1d6/0", "3", "divides by zero"),
        ("2d6", "3 7", "cannot show 7"),
        ("2d6", "3", "Too few dice"),
        ("2d6", "3 4 5", "Too many dice"),
        ("6/(1d6-1)", "1", "divides by zero"),
        ("", "", "no dice"),
        ("2d", "", "number of sides"),
        ("2d6 3", "", "from “3”"),
        ("1½d6", "", "from “½d6”"),
        ("2d6 ?", "", "note after a #"),
        ("2d6*1.5", "", "whole numbers"),
        ("(2d6", "", "do not match"),
        ("2d6kh3", "", "needs more dice"),
        ("(1d4)d6", "", "Roll it first"),
        ("d1!", "", "two or more sides"),
        ("2d6>=7", "", "in brackets"),
        ("1d20+5 vs 15", "", "To test a total"),
    ],
)
def test_a_refusal_names_its_cause(expression, faces, cause):
    with pytest.raises(Refusal, match=cause):
        total(expression, faces)


@pytest.mark.parametrize(
    ("at_the_limit", "past_it", "cause"),
    [
        ("1000d6", "1001d6", "1,000"),
        ("500d6+250d66", "501d6+250d66", "1,000"),
        ("d1000", "d1001", "1,000 sides"),
        ("-" * 198 + "d6", "-" * 199 + "d6", "limit is 200"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "limit is 20"),
        ("100d2!", "1000d2!", "exploded past"),
    ],
)
def test_limits(at_the_limit, past_it, cause):
    assert roll(parse(at_the_limit), seeded(1)).total > 0
    with pytest.raises(Refusal, match=cause):
        roll(parse(past_it), seeded(1))


PIECES = [*"0126d+-*/()!%$,.# ½x=<²٣", "d6", "d66", "kh", "dl", "vs", ">=", "1/2"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_rolled_or_refused(text):
    with contextlib.suppress(Refusal):
        assert type(roll(parse(text), seeded(text)).total) is int
