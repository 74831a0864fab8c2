import contextlib
import random
import re
from pathlib import Path

import pytest

from rules.core.dice import seeded, typed
from rules.core.errors import Refusal
from rules.core.notation import Expression
from rules.core.odds import odds_of
from rules.core.roll_lines import doubt_about, read_line, roll_line

TEN = "1 2 3 4 5 6 4 4 1 2"


def totals(written, faces):
    dice = typed(faces)
    rolled = roll_line(read_line(written), dice)
    dice.finish()
    return ", ".join(str(one.total) for one in rolled)


@pytest.mark.parametrize(
    ("spellings", "faces", "expected"),
    [
        ("10d6 4+|10d6>=4+|10D6 t4|10d6 4++|10d6 on 4+|10d6 hitting on 4s|10d6 vs 4+|10d6 @4+", TEN, "5"),
        ("10d6 4+ to hit|10d6 to hit 4+|10d6 4 or more|10d6 4+ damage|/roll 10d6 4+|hits: 10d6 4+", TEN, "5"),
        ("10d6+1 4+|10d6 4+ +1|10d6 2+ -1", TEN, "6"),
        ("2d6r1|2d6 rr1|2d6ro1|2d6 reroll 1s|2d6, re-roll ones|2d6r<2|2d6 reroll 1s and 2s", "1 4 5", "9"),
        ("2d6r1", "1 4 1", "5"),
        ("3d6 4+ r1|3d6r1 4+|3d6>=4 rr1|3d6 4+, reroll 1s|3d6>=4+ r1", "1 2 6 5", "2"),
        ("4d6d1|4d6 d1|4d6 drop lowest|4d6 drop 1|4d6 keep highest 3|4d6 keep the 3 highest", "1 2 3 4", "9"),
        ("2d6;1d6|2d6, 1d6|2d6 and d6|2d6 to hit; d6 to wound;|2d6;d6 # a;b", "3 4 5", "7, 5"),
        ("2#2d6|2 2d6|2 # 2d6 # morale|2 times 2d6|2#2d6 morale", "1 2 6 6", "3, 12"),
        ("2d6 kills|2d6 damage|2d6 at guard 2|2d6 # 2d6|2d6 against the door|2 d6", "3 4", "7"),
        ("artillery|Artillery die", "6", "Misfire"),
        ("scatter", "5", "Hit"),
        ("scatter artillery|scatter + artillery|scatter, artillery", "2 3 4", "3 o'clock, 8"),
        ("scatter 2d6|scatter + 2d6", "6 3 4", "Hit, 7"),
        ("2d6 vs 3+1|2d6 vs 3 + 1", "4 5", "1"),
    ],
)
def test_dice_as_wargamers_type_them(spellings, faces, expected):
    for written in spellings.split("|"):
        assert totals(written, faces) == expected, written


@pytest.mark.parametrize(
    ("written", "faces", "ours", "more", "theirs"),
    [
        ("2x 2d6", "3 4", "14", "1 1", ["7, 2"]),
        ("10d6+1>=4", "1 1 1 3 3 3 5 5 6 6", "1", "", ["7"]),
        ("5d6>=4+1", "4 4 4 5 6", "2", "", ["6"]),
        ("3d6!>4", "5 5 1", "2", "2 3", ["16"]),
        ("2d6 vs 8", "6 6", "2", "", ["1", "0"]),
        ("3d6>4", "4 5 1", "1", "", ["2"]),
    ],
)
def test_released_totals_stand_and_the_other_reading_is_offered(written, faces, ours, more, theirs):
    assert totals(written, faces) == ours
    assert [totals(other, f"{faces} {more}") for other in doubt_about(read_line(written)).others.values()] == theirs


def test_a_plain_roll_raises_no_doubt():
    assert not any(doubt_about(read_line(one)) for one in ("2d6 vs 4", "2d6 x 100", "3d6>=4", "2d6+1>=9", "10d6 4+"))


@pytest.mark.parametrize(
    ("spellings", "cause"),
    [
        ("2d6 plus one|2d6 damage +1|d20 adv|3d6 d3|2d6 x|10d6 4+ then wound on 3+|2d6 f1|4d6 kh3x", "can't read|ends"),
        ("21#d6|0#d6|11#d6;10#d6", "1 to 20 rolls"),
        ("20 times a: " * 16 + "d6", "1 to 20 rolls"),
        ("2#501d6|600d6;600d6", "too many dice"),
        ("2d6r7", "rerolls nothing"),
        ("2d6r1!|2d6 9+ r1", "can be rerolled"),
        ("2d6e1", "explode from 2"),
        ("artillery x2", "rolled as it is"),
        (";|# note", "no dice"),
    ],
)
def test_what_might_be_misread_is_refused(spellings, cause):
    for written in spellings.split("|"):
        with pytest.raises(Refusal, match=cause):
            read_line(written)


def test_any_line_is_refused_or_rolls_a_total_that_its_odds_allow():
    pieces = [
        *"0126 +-x()#;,:!²٣",
        " 4+",
        "r1",
        " rf",
        "e5",
        "d1",
        "kh",
        ">=",
        ">",
        " vs ",
        " to hit",
        "scatter",
        "2d6",
    ]
    chance, compared = random.Random(1), 0
    for _ in range(1500):
        written = chance.choice(["", "2d6", "3d4"]) + "".join(chance.choices(pieces, k=chance.randint(1, 4)))
        try:
            line = read_line(written)
            results = roll_line(line, seeded(written))
        except Refusal:
            continue
        for other in doubt.others.values() if (doubt := doubt_about(line)) else ():
            read_line(other)
        if isinstance(first := line.rolls[0], Expression) and compared < 150:
            with contextlib.suppress(Refusal):
                assert results[0].total in odds_of(first.root).ways, written
                compared += 1
    assert compared == 150


def test_the_examples_in_the_docs():
    page = (Path(__file__).parents[3] / "docs/dice.md").read_text("utf-8")
    examples = re.findall(r"^\| `(.+?)` \|.*\| ([\d ]+) \| (.+) \|$", page, re.MULTILINE)
    assert len(examples) == 22
    assert [totals(written, faces) for written, faces, _ in examples] == [found for *_, found in examples]
