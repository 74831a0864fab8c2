"""What the headings and cells of a roster mean, however they are spelled."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.core.errors import Unreadable
from rules.gangwar import armoury
from rules.gangwar.gang import Wish
from rules.gangwar.values import ARMOURY, CHARACTERISTICS, RECRUITS, SKILLS, Kind

T = TypeVar("T")

_HEADINGS = {
    "name": "fighter fightername model member gangmember character",
    "type": "kind role rank class fightertype position",
    "experience": "xp exp experiencepoints totalxp",
    "gear": "weapon weapons equipment kit wargear item items armour armor weaponsgear weaponsequipment",
    "skills": "skill",
    "half": "split",
    "move": "m movement",
    "fight": "f ws weaponskill",
    "shoot": "sh bs ballisticskill",
    "strength": "s str",
    "toughness": "t",
    "wounds": "w",
    "initiative": "i init",
    "attacks": "a",
    "leadership": "ld",
    "injuries": "injury oldwounds",
    "misses": "missesgame missesnextgame",
    "cost": "credits price value points",
}
_FIELDS = {word: field for field, others in _HEADINGS.items() for word in (field, *others.split())}
LISTS = ("gear", "skills", "injuries")
_KINDS: dict[str, Kind] = {
    **{f"{kind}{ending}": kind for kind in RECRUITS for ending in ("", "s")},
    **dict.fromkeys(("boss", "gangleader"), "leader"),
    **dict.fromkeys(("juve", "juves"), "kid"),
    "heavies": "heavy",
}
_WISHES: dict[str, Wish] = {"quick": "quick", "fast": "quick", "slow": "slow", "either": "either"}
_NOTHING = ("", "none", "na", "n/a", "nil", "null")
_YES_NO = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_NUMBER = re.compile(r"'?\+?(\d{1,3}(?:[, '’]\d{3})+|\d{1,9})(?:[.,]0{1,2})? ?(?:[\"”″]|in|xp)?", re.I)
_TIMES = re.compile(r"(\d) ?[x×]? (.+)|(.+?) ?\(?[x×] ?(\d)\)?", re.I)


def key(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def is_blank(text: str) -> bool:
    return text.strip(" -–—.").casefold() in _NOTHING


def field_of(heading: str) -> str | None:
    """Return the field that a heading names. `Weapon 2` and `Move (inches)` count as their first words."""
    return _FIELDS.get(key(re.sub(r"\(.*\)|\band\b", "", heading)).rstrip("0123456789"))


def is_kind(text: str) -> bool:
    return key(text) in _KINDS


def _one_of(text: str, known: Mapping[str, T], what: str, names: Iterable[str]) -> T:
    for spelling in (key(text), key(text).removesuffix("s"), key(text).replace("armor", "armour")):
        if spelling in known:
            return known[spelling]
    spelled = [armoury.name_of(name) for name in names]
    near = process.extractOne(text.casefold(), spelled, scorer=fuzz.ratio, score_cutoff=70)
    advice = (
        f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(spelled[:9])}{'…' if spelled[9:] else '.'}"
    )
    raise Unreadable(f"“{text[:40]}” is not {what}. {advice}" if text else f"this needs {what}. {advice}")


def kind(text: str) -> Kind:
    return _one_of(text, _KINDS, "a type of fighter", RECRUITS)


def half(text: str) -> Wish:
    return _one_of(text, _WISHES, "a half", ("quick", "slow"))


def yes(text: str) -> bool:
    return _one_of(text, _YES_NO, "yes or no", ("yes", "no"))


def number(text: str, lowest: int, highest: int) -> int:
    is_scientific = re.fullmatch(r"\d(?:\.\d{1,15})?[eE]\+?0{0,2}\d", text) and float(text).is_integer()
    match = _NUMBER.fullmatch(str(int(float(text))) if is_scientific else unicodedata.normalize("NFKC", text))
    if not match or not lowest <= (value := int(re.sub(r"\D", "", match[1]))) <= highest:
        raise Unreadable(f"“{text[:40]}” is not a whole number from {lowest} to {highest:,}.")
    return value


def things(text: str, field: str) -> list[str]:
    """Read the ids in a list of gear, skills or injuries. Everyone has a knife, so that is passed over."""
    lists: dict[str, tuple[list[str], str]] = {
        "gear": ([*ARMOURY().weapons, *armoury.objects()], "in the armoury or on a trade chart"),
        "skills": (list(SKILLS), "a skill"),
        "injuries": (list(CHARACTERISTICS), "a characteristic that an injury lowered"),
    }
    ids, what = lists[field]
    known, found = {key(name): str(name) for name in ids}, []
    for piece in map(str.strip, re.split(r"[,;/|+&\n]|\band\b", text, flags=re.I)):
        times = _TIMES.fullmatch(piece)
        name, repeats = (times[2] or times[3], int(times[1] or times[4])) if times else (piece, 1)
        if not is_blank(name) and key(name) not in ("knife", "knives"):
            found += [_one_of(name, known, what, ids)] * repeats
    return found
