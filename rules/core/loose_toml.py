"""TOML as people type it: with curly quotes, a chat's code fence, `True`, or words left unquoted."""

import json
import re
import tomllib
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from rules.core.errors import Unreadable

_MOST_LINES = 10_000
_MOST_LEVELS = 10
_LONGEST_LINE = 4000

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*""")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_ENTRY = re.compile(r"""\s*("[^"]*"|[^=:#\[\]{}"]+?)\s*[=:]\s*(.*)""")
_CURLY = str.maketrans("“”„", '"""')
_ADVICE = {
    "Cannot overwrite": "this key is given twice",
    "Duplicate": "a key is given twice",
    "Cannot declare": "this [heading] is given twice",
    "Cannot redefine": "this key is given twice",
    "Cannot mutate": "this key is given twice",
    "Expected ']'": "a heading looks like [game.rule.values]",
    "Unclosed": "a bracket is left open, or a comma is missing",
    "Unterminated": "a quote is left open",
    "Illegal character": "a quote is left open",
    "Invalid value": 'a value is missing, or needs "quotes"',
}


def read_toml(text: str) -> dict[str, Any]:
    """Read TOML. If it is not well formed, each faulty line gets one chance to be mended."""
    text = _FENCE.sub("", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    lines = text.split("\n")
    _check_limits(lines)
    if (found := _parsed(text)) is not None:
        return found
    try:
        return tomllib.loads("\n".join(map(_mended, lines)) + "\n")
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(_explained(str(error), lines)) from None


def _check_limits(lines: list[str]) -> None:
    if len(lines) > _MOST_LINES:
        raise Unreadable(f"That file has {len(lines):,} lines, and the limit is {_MOST_LINES:,}.")
    depth = 0
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise Unreadable(f"Line {number} is too long. The limit is {_LONGEST_LINE:,} characters.")
        bare = _STRING_OR_COMMENT.sub("", line)
        depths = list(accumulate((1 if c in "[{" else -1 for c in re.findall(r"[\[\]{}]", bare)), initial=depth))
        dots = max(part.count(".") for part in re.split("[,=]", bare))
        if max(*depths, dots) > _MOST_LEVELS:
            raise Unreadable(f"Line {number} is nested too deep. The limit is {_MOST_LEVELS} levels.")
        depth = max(0, depths[-1])


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None
    except RecursionError:
        # Quotes that span lines can hide brackets from the count above.
        raise Unreadable(f"That file is nested too deep. The limit is {_MOST_LEVELS} levels.") from None


def _mended(line: str) -> str:
    return next((attempt for attempt in _attempts(line) if _parsed(attempt) is not None), line)


def _attempts(line: str) -> Iterator[str]:
    yield line
    yield (line := line.translate(_CURLY))
    if not (entry := _ENTRY.fullmatch(line)):
        return
    key, value = entry[1], entry[2]
    if not re.fullmatch(r'".*"|[\w-]+(\.[\w-]+)*', key, re.ASCII):
        key = json.dumps(key, ensure_ascii=False)
    yield f"{key} = {value}"
    if value.startswith(("[", "{")):
        plain = re.sub(r'"[^"]*"|\b(True|TRUE|False|FALSE)\b|−', _plain_token, value)
        yield f"{key} = {re.sub(r',[ ]*}', '}', plain)}"
    elif (words := re.split(r"(?:^|\s)#", value)[0].strip()) and not words.startswith(('"', "'")):
        # As text, it is read against the type that the rule expects.
        yield f"{key} = {json.dumps(words.strip('‘’'), ensure_ascii=False)}"


def _plain_token(token: re.Match[str]) -> str:
    return token[0] if token[0].startswith('"') else token[0].lower().replace("−", "-")


def _explained(error: str, lines: list[str]) -> str:
    advice = next((words for start, words in _ADVICE.items() if error.startswith(start)), "write it as key = value")
    if not (place := re.search(r"at line (\d+)", error)):
        return "The file ends too soon: a quote or a bracket is left open."
    number = min(int(place[1]), len(lines))
    return f"I can't read line {number}, “{lines[number - 1].strip()[:60]}”: {advice}."
