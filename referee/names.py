"""Names that people give to campaigns and characters."""

import unicodedata
from collections.abc import Iterable

from rules.core.errors import Ambiguous, Unreadable

LONGEST_NAME = 100
_JOINERS = "\u200c\u200d"


def clean_name(typed: str) -> str:
    """Return a typed name as one line. The only invisible characters kept are those that join emoji and letters."""
    spaced = unicodedata.normalize("NFC", " ".join(typed.split()))
    name = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if not name.strip(_JOINERS):
        raise Unreadable("A name needs at least one visible character.")
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"That name has {len(name)} characters, and the most is {LONGEST_NAME}.")
    return name


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def find_name(typed: str, names: Iterable[str], what: str) -> str:
    """Find the name that was meant: the same in any letter case, or else the only one that contains it."""
    wanted, known = clean_name(typed), list(dict.fromkeys(names))
    matches = [name for name in known if same_name(name, wanted)]
    matches = matches or [name for name in known if wanted.casefold() in name.casefold()]
    if len(matches) > 1:
        raise Ambiguous(f"“{wanted}” could be {' or '.join(matches[:5])}. Give the whole name.")
    if not matches:
        others = f" There is {', '.join(known[:8])}." if known else ""
        raise Unreadable(f"There is no {what} called “{wanted}”.{others}")
    return matches[0]
