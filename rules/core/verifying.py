"""Rolls a finished game's dice again from its secret, and measures each side's luck."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil, floor, sqrt
from statistics import NormalDist
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from rules.core.dice import MOST_SIDES, Roll, VerifiableDice, commitment
from rules.core.errors import Unreadable
from rules.core.files import decode_text
from rules.core.notation import Pool
from rules.core.odds import odds_of
from rules.core.rulebook import in_plain_words

LARGEST_RECORD = 10_000_000
_NORMAL_SHARE = Fraction(19, 20)
_FORMAT = "notorious-dice"
_VERSION = 1
_MOST_DICE = 500_000
_EXACT_UP_TO = 300

_Hex = Annotated[str, Meta(pattern=r"^\s*[0-9a-fA-F]{64}\s*$")]


class _Heading(Struct):
    format: str = ""
    version: int = 0


class SecretRolls(Struct):
    """The rolls that one secret gave, those of undone and rewound moves too."""

    commitment: _Hex
    secret: _Hex | None
    """None if the game came from an export that left it out."""
    counter: Annotated[int, Meta(ge=0, le=2**53)]
    """Where the dice's counter stood after them, which shows a roll missing from the end of the list."""
    rolls: list[Roll]

    @property
    def dice(self) -> int:
        return sum(len(roll.faces) for roll in self.rolls)


class DiceRecord(Struct, kw_only=True):
    """A game has one secret, and one more each time that it went on after its secret was shown or left behind."""

    format: str = _FORMAT
    version: int = _VERSION
    game: int
    scenario: str
    seeded: bool = False
    secrets: Annotated[list[SecretRolls], Meta(min_length=1)]

    @property
    def rolls(self) -> list[Roll]:
        return [roll for run in self.secrets for roll in run.rolls]

    def saved(self) -> bytes:
        """Encode the record with one roll on each line, so that a person can read it too."""
        return re.sub(rb'\{"(?=rule"|commitment")', rb"\n\g<0>", msgspec.json.encode(self)) + b"\n"


class Luck(NamedTuple):
    """One side's d6s. The range is of their total, and holds at least 19 games in 20."""

    side: str
    tally: Counter[int]
    low: int
    high: int

    @property
    def dice(self) -> int:
        return self.tally.total()

    @property
    def total(self) -> int:
        return sum(face * times for face, times in self.tally.items())


class Verdict(NamedTuple):
    record: DiceRecord
    fault: str
    """Empty when every check holds."""
    luck: list[Luck]

    @property
    def unchecked(self) -> int:
        """Count the dice that have no secret to check them by."""
        return sum(run.dice for run in self.record.secrets if run.secret is None)


def read_record(data: bytes) -> DiceRecord:
    if len(data) > LARGEST_RECORD:
        raise Unreadable(f"That file is too big for a dice record. The limit is {LARGEST_RECORD // 10**6} MB.")
    text = decode_text(data).strip().removeprefix("```json").strip("`")
    try:
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.format != _FORMAT:
            raise Unreadable("That is not a dice record. /game verify gives one for a finished game.")
        if heading.version > _VERSION:
            raise Unreadable("That dice record is from a newer release of Notorious. Upgrade to check it.")
        record = msgspec.json.decode(text, type=DiceRecord, strict=False)
    except msgspec.ValidationError as error:
        raise Unreadable(f"That is not a whole dice record: {in_plain_words(error)}") from None
    except (msgspec.DecodeError, RecursionError):
        raise Unreadable("That file is cut short, or is not a dice record. /game verify gives one.") from None
    if sum(len(roll.faces) for roll in record.rolls) > _MOST_DICE:
        raise Unreadable(f"That record has too many dice. The limit is {_MOST_DICE:,}.")
    if wrong := [n for n, roll in enumerate(record.rolls, 1) if not 1 <= roll.sides <= MOST_SIDES]:
        raise Unreadable(f"Roll {wrong[0]:,} of that record has an impossible number of sides.")
    return record


def verify(record: DiceRecord, shown: str | None = None) -> Verdict:
    """Check a game's dice. `shown` is the commitment, or its start, as a player noted it when the game began."""
    return Verdict(record, _fault(record, shown), _luck(record.rolls))


def _fault(record: DiceRecord, shown: str | None) -> str:
    if shown is not None and not any(
        run.commitment.strip().lower().startswith(_read_commitment(shown)) for run in record.secrets
    ):
        return "No secret of this game has the commitment that you gave."
    counter, number = 0, 1
    for run in record.secrets:
        if run.secret and (fault := _replay(run, bytes.fromhex(run.secret.strip()), counter, number)):
            return fault
        counter, number = run.counter, number + len(run.rolls)
    return ""


def _replay(run: SecretRolls, secret: bytes, counter: int, first: int) -> str:
    if commitment(secret) != run.commitment.strip().lower():
        return "The secret does not match the game's commitment."
    dice = VerifiableDice(secret, counter)
    for number, roll in enumerate(run.rolls, first):
        if (faces := dice.roll(len(roll.faces), sides=roll.sides, rule=roll.rule)) != roll.faces:
            recorded, true = (", ".join(map(str, some[:20])) for some in (roll.faces, faces))
            return f"Roll {number:,} ({roll.rule[:60]}) is recorded as {recorded}, but the secret gives {true}."
    if dice.counter != run.counter:
        return f"The game drew {run.counter - counter:,} dice from its secret, but the record has {run.dice:,}."
    return ""


def _read_commitment(shown: str) -> str:
    digits = "".join(shown.lower().split()).strip("`.…")
    if not 8 <= len(digits) <= 64 or digits.strip("0123456789abcdef"):
        raise Unreadable("A commitment is 64 digits and letters from a to f. Give all of it, or at least the first 8.")
    return digits


def _luck(rolls: list[Roll]) -> list[Luck]:
    # Other dice pick targets, directions and cards, where no face is better than another.
    tallies: dict[str, Counter[int]] = defaultdict(Counter)
    for roll in rolls:
        if roll.sides == 6 and roll.faces:
            tallies[roll.by].update(roll.faces)
    sides = sorted(tallies, key=lambda side: (not side, side))
    return [Luck(side, tallies[side], *normal_range(tallies[side].total())) for side in sides]


def normal_range(dice: int) -> tuple[int, int]:
    """Return the normal range for the total of this many d6s.

    For many dice the bell curve gives it, to within a pip.
    """
    if dice <= _EXACT_UP_TO:
        return odds_of(Pool(dice, 6)).middle(_NORMAL_SHARE)
    reach = NormalDist().inv_cdf(float(1 + _NORMAL_SHARE) / 2) * sqrt(dice * 35 / 12)
    return floor(3.5 * dice - reach + 0.5), ceil(3.5 * dice + reach - 0.5)
