"""Plain words. Wording is written with no markup, and made safe once, as it goes into a message."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_MARKUP = re.compile(r"[\\*_~|`\[\]<>]")
_BLOCK = re.compile(r"^(\s*\d*)([#+-](?!\d)|[.)](?=\s|$))")
_LINKISH = re.compile(r"(?<=@)(?=\S)|(?<=:)(?=//)|(?<=\w\.)(?=[a-z]{2,}/)|(?<=www)(?=\.)", re.IGNORECASE)
_TURNS_TEXT_ROUND = re.compile("[\u202a-\u202e\u2066-\u2069\u200e\u200f\u061c]")
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}]+(?: [{_RIGHT_TO_LEFT}]+)*")


def one_line(text: str) -> str:
    """Return text with no line breaks, control characters or marks that reverse what follows."""
    if text.isprintable():
        return " ".join(text.split())
    text = " ".join(_TURNS_TEXT_ROUND.sub("", text).split())
    return text if text.isprintable() else "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))


@lru_cache(maxsize=128)
def escape(text: str) -> str:
    """Return one line that Discord shows as written: no markup, link or mention."""
    text = _MARKUP.sub(r"\\\g<0>", one_line(text))
    if "@" in text or "/" in text or "www" in text.lower():
        text = _LINKISH.sub("\u200b", text)
    return _RIGHT_TO_LEFT_RUN.sub("\u2068\\g<0>\u2069", _BLOCK.sub(r"\1\\\2", text))


def width(text: str) -> int:
    """Measure length in UTF-16 units, the stricter of the ways that a limit may be counted."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore").rstrip("\\ ") + "…"


def count(number: float, one: str, many: str = "") -> str:
    return f"{number:,g} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def faces(rolled: Iterable[int]) -> str:
    return ", ".join(map(str, rolled))


def inches(distance: float) -> str:
    return f'{distance:.0f}"'


def money(dollars: int) -> str:
    return f"−${-dollars:,}" if dollars < 0 else f"${dollars:,}"


def percent(chance: float) -> str:
    """Write a chance as a percentage, never rounding a real chance to nothing or a risk to a certainty."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"


def signed(number: float) -> str:
    return f"{number:+,g}".replace("-", "−")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
