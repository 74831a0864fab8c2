import hashlib
import hmac
from fractions import Fraction

import pytest
from icepool import d6
from msgspec.structs import replace

from rules.core.dice import Roll, VerifiableDice, commitment
from rules.core.errors import Unreadable
from rules.core.notation import Pool
from rules.core.odds import odds_of
from rules.core.verifying import LARGEST_RECORD, DiceRecord, SecretRolls, normal_range, read_record, verify
from tests.cli.terminal import notorious
from views.dice.verdict import verdict_lines

SECRET = bytes(range(32))
SEAL = commitment(SECRET)


@pytest.fixture
def record():
    dice = VerifiableDice(SECRET)
    with dice.secretly():
        for cards in ("abcd", "abc", "ab"):
            dice.pick(cards, rule="deck")
    for side in ["gang", "police"] * 10:
        with dice.rolled_by(side):
            dice.roll(2, rule="shoot")
    return DiceRecord(game=7, scenario="robbery", secrets=[SecretRolls(SEAL, SECRET.hex(), 43, dice.rolls)])


def altered(record, **changes):
    return replace(record, secrets=[replace(record.secrets[0], **changes), *record.secrets[1:]])


def test_an_honest_record_checks_out_after_a_trip_through_a_file(record):
    assert read_record(record.saved().decode().replace("\n", "\r\n").encode("utf-16")) == record
    assert verify(record).fault == verify(record, SEAL[:8].upper()).fault == ""


def test_the_dice_follow_the_recipe_in_the_docs(record):
    def face(counter, sides):
        digest = hmac.new(SECRET, counter.to_bytes(8, "big"), hashlib.sha256).digest()
        return int.from_bytes(digest[:4], "big") % sides + 1

    assert record.rolls[3].faces == (face(3, 6), face(4, 6))


def test_each_kind_of_tampering_shows(record):
    rolls = record.rolls
    nudged = replace(rolls[5], faces=(rolls[5].faces[0] % 6 + 1, rolls[5].faces[1]))
    assert "Roll 6 (shoot) is recorded as" in verify(altered(record, rolls=[*rolls[:5], nudged, *rolls[6:]])).fault
    assert "is recorded as" in verify(altered(record, rolls=rolls[:5] + rolls[6:])).fault
    assert "drew 43 dice" in verify(altered(record, rolls=rolls[:-1])).fault
    assert "does not match the game's" in verify(altered(record, secret="00" * 32)).fault
    assert "commitment that you gave" in verify(record, "0" * 64).fault


def test_a_later_secret_carries_the_counter_on_and_a_withheld_one_is_not_called_verified(record):
    later = VerifiableDice(bytes(32), 43)
    later.roll(5, rule="shoot")
    record.secrets.append(SecretRolls(commitment(bytes(32)), "00" * 32, 48, later.rolls))
    assert verdict_lines(verify(record))[0] == "Verified: all 48 dice of game 7 follow from its 2 secrets."
    assert verdict_lines(verify(altered(record, secret=None)))[0] == "Only 5 of game 7's 48 dice can be checked."
    assert "Roll 24 " in verify(altered(record, secret=None, counter=40)).fault


def test_luck_is_each_sides_d6s_beside_the_normal_range(record):
    rolls = [Roll("a", (6,) * 10, by="gang"), Roll("a", (3, 4), by="police"), Roll("b", (12,), 12, by="police")]
    verdict = verify(altered(record, rolls=rolls))
    assert [(luck.side, luck.dice, luck.total) for luck in verdict.luck] == [("gang", 10, 60), ("police", 2, 7)]
    lines = "\n".join(verdict_lines(verdict._replace(fault="")))
    assert "Gang: 10 dice, average 6.00, unusually high" in lines
    assert "Police: 2 dice, average 3.50, normal (1.00 to 6.00). 1s to 6s: 0, 0, 1, 1, 0, 0." in lines


@pytest.mark.parametrize("dice", [1, 5, 40])
def test_the_normal_range_leaves_at_most_one_in_forty_on_each_side(dice):
    (low, high), total = normal_range(dice), dice @ d6
    assert total.probability("<", low) <= Fraction(1, 40) < total.probability("<=", low)
    assert low + high == 7 * dice


@pytest.mark.parametrize("dice", [301, 555, 1000])
def test_the_bell_curve_is_within_a_pip_of_the_exact_range(dice):
    assert normal_range(dice) == pytest.approx(odds_of(Pool(dice, 6)).middle(Fraction(19, 20)), abs=1)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-40], "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: b'{"x": ' + b"[" * 100_000, "not a dice record"),
        (lambda data: b'{"format": "other"}', "not a dice record"),
        (lambda data: data.replace(b'"version":1', b'"version":2'), "newer release"),
        (lambda data: data.replace(b'"secret"', b'"s"'), "secret is missing"),
        (lambda data: data.replace(b'"sides":4', b'"sides":0'), "Roll 1 .* impossible"),
        (lambda data: data + b" " * LARGEST_RECORD, "limit is 10 MB"),
    ],
)
def test_a_spoilt_record_is_refused(record, spoil, message):
    with pytest.raises(Unreadable, match=message):
        read_record(spoil(record.saved()))


def test_the_terminal_command_exits_by_the_verdict(record, tmp_path):
    file = tmp_path / "dice.json"
    assert notorious("verify", file).code == 1
    file.write_bytes(record.saved())
    code, out, _ = notorious("verify", file, "--commitment", SEAL)
    assert (code, out.splitlines()[0]) == (0, "Verified: all 43 dice of game 7 follow from its secret.")
    file.write_bytes(altered(record, rolls=record.rolls[1:]).saved())
    code, out, _ = notorious("verify", file)
    assert (code, out.splitlines()[0]) == (1, "The dice of game 7 do not check out.")
