"""Finds the line of a scenario file that a complaint is about."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.errors import Refusal, Unreadable

_COMPLAINT = re.compile(r"The scenario [^,:]+(?P<path>(?:, [^,:]+)*): (?P<fault>.*)", re.DOTALL)
_QUOTED = re.compile("“([^”]+)”")


@contextmanager
def naming_the_line(text: str) -> Iterator[None]:
    """Put the line's number before any refusal of the block that has the form `The scenario x, key, item 2: …`."""
    try:
        yield
    except Refusal as refusal:
        if not (complaint := _COMPLAINT.fullmatch(str(refusal))):
            raise
        path = complaint["path"].split(", ")[1:]
        if (number := _line_of(text, path, _QUOTED.findall(complaint["fault"])[:1])) is None:
            raise
        raise Unreadable(f"{', '.join([f'Line {number}', *path])}: {complaint['fault']}") from None


def without_the_line(complaint: str) -> str:
    """Take the line's number off again, for someone who never sees the file."""
    return re.sub(r"^Line \d+[,:] ", "", complaint)


def _line_of(text: str, path: list[str], quoted: list[str]) -> int | None:
    """Follow the keys down the file, and then look on from there for the word that the complaint quotes."""
    # Comments are blanked, since a downloaded file has examples in them.
    lines = [re.sub(r"""("(?:[^"\\]|\\.)*"|'[^']*')|#.*""", r"\1", line) for line in text.split("\n")]
    at, above = None, ""
    for step in path:
        if step.startswith("item "):
            item = int(step.removeprefix("item "))
            headings = _lines_with(lines, rf"^\s*\[\[\s*{above}\s*\]\]", 0)
            items = headings or _lines_with(lines, r"^\s*\{", at or 0)
            at = items[item - 1] if item <= len(items) and (headings or items[0] == (at or 0) + 1) else at
        else:
            above = _any_spelling(step)
            at = next(iter(_lines_with(lines, rf"""(^|[\[{{,.])\s*["']?{above}["']?\s*[=:.\]]""", at or 0)), at)
    for word in quoted:
        at = next(iter(_lines_with(lines, rf"(?<![\w-]){_any_spelling(word)}(?![\w-])", at or 0)), at)
    return None if at is None else at + 1


def _any_spelling(word: str) -> str:
    return "[-_ ]".join(map(re.escape, re.split("[-_ ]", word)))


def _lines_with(lines: list[str], pattern: str, start: int) -> list[int]:
    return [at for at in range(start, len(lines)) if re.search(pattern, lines[at], re.IGNORECASE)]
