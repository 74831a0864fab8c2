"""Takes one person's id, and the names that he typed, out of marked strings."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import count
from typing import TypeVar

from msgspec import json

from referee import mentions
from referee.privacy.marked import Found, marked_in, rewritten

T = TypeVar("T")

_STAND_IN = "Stranger"
_WITH_LABEL = re.compile(r"(.+)( \(\w+\))")
_SQUARE_OR_NUMBER = re.compile(r"[A-Z]{1,2}\d{1,2}|[\W\d_]+")
# Where a name stands in the bot's sentences about a GM's acts, which are stored as plain text.
_BEFORE_A_NAME = re.compile(
    r"(corrected|moved|added|removed|healed|Paid|(acted|decided|Approved a roster) for|Had the \w+ treat) "
    r"|Confirmed a result of .+ for (.+(,| and) )?"
)
_AFTER_A_NAME = re.compile(r"$|'s | \(| in the | a reward$|, | and ")


def own_names(record: object) -> list[str]:
    """List the names that a sheet or deed gives to its character and his crew."""
    return [found.text for found in marked_in(record) if found.kind == "own name" and found.text]


class Renamer:
    """Gives each of his `names` a stand-in, unless it is among the names that `others` have.

    `reasons` are those that he typed as a GM.
    """

    def __init__(
        self, user_id: int, names: Iterable[str], others: Collection[str], reasons: Collection[str] = ()
    ) -> None:
        self.user_id = user_id
        self.names = list(dict.fromkeys(names))
        self.others = set(others)
        self.reasons = reasons
        stand_ins = (name for n in count(1) if (name := f"{_STAND_IN} {n}".removesuffix(" 1")) not in self.others)
        self._new = {name: next(stand_ins) for name in self.names if name.strip() and name not in self.others}
        self._in_any_case = {name.casefold(): new for name, new in self._new.items()}
        self._by_surname = {name.split()[-1]: new for name, new in reversed(self._new.items())}
        self._clues = [json.encode(clue).decode()[1:-1].casefold() for clue in (*self._by_surname, *reasons)]

    def may_change(self, saved: str) -> bool:
        """Tell quickly whether this JSON is worth loading."""
        saved = saved.casefold()
        return str(self.user_id) in saved or any(clue in saved for clue in self._clues)

    def record(self, record: T, *, keep: Collection[str] = ()) -> T:
        """Return a copy of a state, list of events, sheet or tracker without him. Names of the kinds in `keep` stay."""

        def rewrite(found: Found) -> str:
            if found.kind == "initials":
                return self._initials(found)
            if found.kind == "text":
                return "" if found.text in self.reasons else self.text(found.text)
            if found.kind == "sentence":
                return self.sentence(found.text)
            return mentions.without(self.user_id, found.text if found.kind in keep else self.name(found.text))

        return rewritten(record, rewrite)

    def name(self, name: str) -> str:
        """Replace a whole name of his, or one that the rules built from it: `Kit (L1)`, `Carson’s Joe`."""
        if name in self.others:
            return name
        if new := self._new.get(name) or self._in_any_case.get(name.casefold()):
            return new
        if labelled := _WITH_LABEL.fullmatch(name):
            return self.name(labelled[1]) + labelled[2]
        boss, _, follower = name.partition("’s ")
        if follower and boss in self._by_surname:
            return f"{self._by_surname[boss]}’s {self._new.get(follower, follower)}"
        return name

    def text(self, text: str) -> str:
        """Replace his id, and his names as whole words in any case, in free text."""
        return self._words.sub(lambda found: self.name(found[0]), mentions.without(self.user_id, text))

    def sentence(self, sentence: str) -> str:
        """Replace his id and names in the bot's own words.

        A name that could be one of those words, a square or a number is replaced only where the bot puts a name.
        """

        def replace(found: re.Match[str]) -> str:
            name, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
            is_verb = not before and _BEFORE_A_NAME.match(found.string)
            is_ordinary = name.islower() or _SQUARE_OR_NUMBER.fullmatch(name) or is_verb
            is_in_place = _BEFORE_A_NAME.fullmatch(before) and _AFTER_A_NAME.match(after)
            return self.name(name) if is_in_place or not is_ordinary else name

        return self._words.sub(replace, mentions.without(self.user_id, sentence))

    def _initials(self, found: Found) -> str:
        figure = found.within[0]
        names = (one.text for one in marked_in(figure) if one.kind in ("name", "own name"))
        return f"?{figure.id + 1}" if any(self.name(name) != name for name in names) else found.text  # type: ignore[attr-defined]

    @cached_property
    def _words(self) -> re.Pattern[str]:
        # The longest name is tried first, so that erasing Dan leaves Dan Smith as he is.
        longer = [other for other in self.others if any(name in other.casefold() for name in self._in_any_case)]
        names = [re.escape(name) for name in sorted([*self._new, *longer], key=len, reverse=True)]
        followers = [rf"{re.escape(surname)}’s \w+" for surname in self._by_surname]
        # The id in another person's mention is not a word.
        return re.compile(rf"(?<!\w)(?<!<[@#])(?:{'|'.join([*followers, *names]) or '(?!)'})(?!\w)", re.IGNORECASE)
