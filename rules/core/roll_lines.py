"""A whole line as it is typed to `/roll`: several rolls, repeats, marked dice, and words about them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.dice_spellings import plainly
from rules.core.errors import Unreadable
from rules.core.marked_dice import Marked, MarkedDie
from rules.core.notation import Expression, Ungrammatical, check_dice, check_length, parse, pools
from rules.core.rolling import Rolled, roll

MOST_ROLLS = 20

_MARKED = r"(?:scatter|artillery)\b"
_STARTS_ROLL = rf"(?:\d*d[\d%]|½d|{_MARKED})"
_COMMAND = re.compile(r"^[/!.]?r(?:oll)? +", re.I)
_REPEAT = re.compile(rf"(\d+)(?: *# *(?=\(*{_STARTS_ROLL})| +times +| +(?=\d+d[\d%])| *x? *(?={_MARKED}))(.+)", re.I)
_BETWEEN_ROLLS = re.compile(rf";|(?:,(?!\d{{3}})|,? and |,? then | & ) *(?={_STARTS_ROLL})|\+ *(?={_MARKED})", re.I)
_MARKED_DIE = re.compile(rf"({_MARKED})(?: di[c]?e\b)?[ +]*(.*)", re.I)
_LABEL = re.compile(r"([^\W\d_][^:]*): *(.+)")
_WORD = re.compile(r"(?<= )(?:[^\W\d_]{2,}(?![\w<>=])|[aI] )")
# Words that would change a total must never pass for a note.
_ARITHMETIC = re.compile(
    r"(?:plus|minus|times|twice|half|halved|doubled?|keep|drop|highest|lowest|best|worst|re-?roll\w*|explod\w*"
    r"|k[hl]|d[hl]|r[rof]|(?:with )?(?:dis)?adv(?:antage)?)\b"
    r"|.*(?:(?<![a-z])d[\d%]|\d *\+|(?<![a-z])[-+*x/] *\d|[<>=]|\bre-?roll|\b(?:on|vs|against|need\w*) \d)"
)


class RollLine(NamedTuple):
    rolls: Sequence[Expression | MarkedDie]
    text: str
    """The line as it was typed, without its note."""
    note: str


def read_line(written: str) -> RollLine:
    """Read a line, refusing one that is past a limit before any die is rolled."""
    check_length(written)
    line = _COMMAND.sub("", " ".join(written.split()))
    text, note = _without_note(line)
    rolls = [one for part in _BETWEEN_ROLLS.split(text) if part.strip() for one in _rolls(part.strip())]
    if len(rolls) > MOST_ROLLS:
        raise _too_many_rolls()
    check_dice(sum(pool.dice for one in rolls if isinstance(one, Expression) for pool in pools(one.root)))
    if len(rolls) > 1:
        return RollLine(rolls, text, note)
    only = rolls[0] if rolls else parse("")
    only = only._replace(note=" ".join(filter(None, [only.note, note])))
    return RollLine([only], only.text, only.note)


def roll_line(line: RollLine, dice: Dice) -> list[Rolled | Marked]:
    return [one.roll(dice) if isinstance(one, MarkedDie) else roll(one, dice) for one in line.rolls]


def _too_many_rolls() -> Unreadable:
    return Unreadable(f"One line can make from 1 to {MOST_ROLLS} rolls.")


def _without_note(line: str) -> tuple[str, str]:
    """Cut a line at the first # that is not a repeat's."""
    for mark in re.finditer("#", line):
        before, after = line[: mark.start()], line[mark.end() :]
        count = before.rpartition(";")[2].strip()
        if not (count.isdecimal() and _REPEAT.fullmatch(f"{count}#{after}")):
            return before.strip(), after.strip()
    return line, ""


def _rolls(part: str) -> list[Expression | MarkedDie]:
    if label := _LABEL.fullmatch(part):
        return [one._replace(note=f"{label[1]} {one.note}".strip()) for one in _rolls(label[2])]
    if repeat := _REPEAT.fullmatch(part):
        if _REPEAT.fullmatch(repeat[2]):
            raise Unreadable("A repeat cannot itself be repeated. Give one number, as in 6#2d6.")
        rolls, times = _rolls(repeat[2]), int(repeat[1])
        if not 1 <= len(rolls) * times <= MOST_ROLLS:
            raise _too_many_rolls()
        return rolls * times
    if marked := _MARKED_DIE.fullmatch(part):
        die, rest = MarkedDie("scatter" if marked[1].casefold() == "scatter" else "artillery"), marked[2]
        if re.match(_STARTS_ROLL, rest, re.I):
            return [die, *_rolls(rest)]
        if rest and not _is_note(rest):
            raise Unreadable(f"The {die.text} die is rolled as it is, so I can't use “{rest[:20]}”.")
        return [die._replace(note=rest)]
    return [_with_words(part)]


def _is_note(words: str) -> bool:
    return bool(_WORD.match(f" {words}", 1)) and not _ARITHMETIC.match(words.lower().replace("−", "-"))


def _with_words(part: str) -> Expression:
    """Read as much as is dice, and take any words after that as a note."""
    try:
        return parse(part)
    except Ungrammatical as whole:
        for word in reversed(list(_WORD.finditer(part))):
            dice, words = part[: word.start()].rstrip(" ,:"), part[word.start() :]
            try:
                found = parse(dice)
            except Ungrammatical:
                continue
            if _is_note(words) and any(pools(found.root)):
                return found._replace(note=words)
            break
        raise whole from None


class Doubt(NamedTuple):
    """How a line was read, where other rollers read it otherwise."""

    reading: str
    others: dict[str, str]
    """Each other reading in words, with the line that asks for it."""


def doubt_about(line: RollLine) -> Doubt | None:
    text = plainly(line.text).replace(" ", "")
    if found := re.fullmatch(r"(\d+)x(\d*d\d+[^;]*)", text):
        times, dice = found.groups()
        if 1 < int(times) <= MOST_ROLLS and len(line.rolls) == 1:
            return Doubt(f"one roll, multiplied by {times}", {f"{times} separate rolls": f"{times}#{dice}"})
    if not (found := re.fullmatch(r"((\d+)d(\d+))(\D.*)", text)) or int(found[2]) < 2 or len(line.rolls) > 1:
        return None
    return _doubt_about_pool(found[1], int(found[3]), found[4])


def _doubt_about_pool(dice: str, sides: int, rest: str) -> Doubt | None:
    if found := re.fullmatch(r"([-+]\d+)([<>]=?)(\d+)", rest):
        bonus, sign, target = found[1], found[2], int(found[3]) - int(found[1])
        if 0 <= target <= sides:
            reading = f"one test of the total {bonus}, with 1 for yes and 0 for no"
            return Doubt(reading, {f"Count dice, {bonus} on each": f"{dice}{sign}{target}"})
    elif found := re.fullmatch(r"([<>]=?)(\d+)([-+]\d+)", rest):
        sign, number, bonus = found.groups()
        if int(number) <= sides:
            reading = f"counting dice {sign} {int(number) + int(bonus)}"
            return Doubt(reading, {f"Count {sign} {number}, then {bonus}": f"({dice}{sign}{number}){bonus}"})
    elif found := re.fullmatch(r"!>(=?)(\d+)", rest):
        lowest = int(found[2]) + (not found[1])
        if 1 < lowest <= sides:
            reading = f"exploding on {sides} alone, and counting dice of {lowest} or more"
            return Doubt(reading, {f"Explode on {lowest}+, and add up": f"{dice}e{lowest}"})
    elif (found := re.fullmatch(r"(?:vs\.?|against)(\d+)", rest)) and int(found[1]) > sides:
        number = found[1]
        others = {f"Total {number} or more": f"({dice})>={number}", f"Total {number} or less": f"({dice})<={number}"}
        return Doubt(f"counting single dice at or under {number}", others)
    elif (found := re.fullmatch(r"([<>])(\d+)", rest)) and 1 <= int(found[2]) <= sides:
        sign, number = found.groups()
        return Doubt(f"leaving out dice that show {number}", {f"Count each {number} too": f"{dice}{sign}={number}"})
    return None
