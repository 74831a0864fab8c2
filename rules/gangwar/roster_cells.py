"""What the headings and cells of a roster mean, however they are spelled."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rapidfuzz import fuzz, process

from rules.core.errors import Unreadable
from rules.gangwar import armoury, other_editions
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
    "injuries": "injury oldwounds lastinginjuries",
    "misses": "missesgame missesnextgame",
    "status": "state condition",
    "dead": "deceased",
    "notes": "keptasnotes",
    "cost": "credits price value points",
}
_FIELDS = {word: field for field, others in _HEADINGS.items() for word in (field, *others.split())}
# A player's own column of notes is not a list of things.
del _FIELDS["notes"]
LISTS = ("gear", "skills", "injuries")
_KINDS: dict[str, Kind] = {
    **{f"{kind}{ending}": kind for kind in RECRUITS for ending in ("", "s")},
    **dict.fromkeys(("boss", "gangleader"), "leader"),
    **dict.fromkeys(("juve", "juves"), "kid"),
    "heavies": "heavy",
}
_WISHES: dict[str, Wish] = {"quick": "quick", "fast": "quick", "slow": "slow", "either": "either"}
_NOT_KNOWN = ("na", "n/a", "n.a", "#n/a", "null", "nan", "?", "unknown")
_NOTHING = ("", "none", "nil", *_NOT_KNOWN)
_GONE = re.compile(r"dead|died|killed|kia|deceased|retired|deleted", re.I)
_LAID_UP = re.compile(r"(?:in)?recover(?:y|ing)|convalesc\w+|captured", re.I)
_KNIFE = re.compile(r"(?:fighting|combat)?kni(?:fe|ves)")
_BETWEEN_THINGS = re.compile(r"\n|(?:[,;|&]|\+(?! *\d)(?<!\d\+)|(?<!\bn)/|\band\b)(?![^()\n]*\))", re.I)
_LONGEST_NOTE = 60
_ALIKE = 75
_HIGHEST = 10
_YES_NO = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_NUMBER = re.compile(r"'?\+?(\d{1,3}(?:[, '’]\d{3})+|\d{1,9})(?:[.,]0{1,2})? ?(?:[\"”″]|in|xp)?", re.I)
_TIMES = re.compile(r"(\d) ?[x×]? (.+)|(.+?) ?\(?[x×] ?(\d)\)?", re.I)


def key(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def is_blank(text: str) -> bool:
    return text.strip(" -–—.").casefold() in _NOTHING


def is_not_known(text: str) -> bool:
    """Tell whether a cell says that its value is missing, as `n/a` does, and not that there is none."""
    return text.strip(" .").casefold() in _NOT_KNOWN


def is_gone(status: str) -> bool:
    return bool(_GONE.match(key(status)))


def is_ticked(text: str) -> bool:
    return is_gone(text) or _YES_NO.get(key(text), False)


def is_laid_up(status: str) -> bool:
    return bool(_LAID_UP.match(key(status)))


def field_of(heading: str) -> str | None:
    """Return the field that a heading names. `Weapon 2` and `Move (inches)` count as their first words."""
    return _FIELDS.get(key(re.sub(r"\(.*\)|\band\b", "", heading)).rstrip("0123456789"))


def is_kind(text: str) -> bool:
    return key(text) in _KINDS


def _spelled(text: str, known: Mapping[str, T]) -> T | None:
    plain = key(text).replace("armor", "armour")
    return next((known[one] for one in (key(text), plain, plain.removesuffix("s")) if one in known), None)


def _nearest(text: str, ids: Iterable[str]) -> str:
    near = process.extractOne(text.casefold(), list(map(armoury.name_of, ids)), scorer=fuzz.ratio, score_cutoff=_ALIKE)
    return near[0] if near else ""


def _one_of(text: str, known: Mapping[str, T], what: str, names: Sequence[str]) -> T:
    if (found := _spelled(text, known)) is not None:
        return found
    advice = f"Did you mean {near}?" if (near := _nearest(text, names)) else f"Use one of: {', '.join(names)}."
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


def characteristic(text: str, field: str, is_newer_edition: bool) -> tuple[int, bool]:
    """Read a characteristic, and tell whether it was converted from a roll to beat, such as `3+`."""
    if other_editions.is_rolled_against(field) and (is_newer_edition or text.endswith("+")):
        needed = number(text.removesuffix("+").strip(), 1, 12)
        return min(max(1, other_editions.converted(field, needed)), _HIGHEST), True
    return number(text, 1, _HIGHEST), False


class Thing(NamedTuple):
    """One entry in a list of gear, skills or injuries."""

    written: str
    id: str = ""
    """It is empty for a thing that our rules lack."""
    is_renamed: bool = False
    perhaps: str = ""
    """What a thing that we lack may be a misspelling of."""


def notes(text: str) -> list[str]:
    return [_note(piece) for piece in re.split("[;\n]", text) if not is_blank(piece)]


def _note(text: str) -> str:
    return text.replace(";", ",").strip()[:_LONGEST_NOTE].strip()


def things(text: str, field: str) -> list[Thing]:
    """Read a list of gear, skills or injuries. Everyone has a knife, so that is passed over."""
    lists: dict[str, Sequence[str]] = {
        "gear": [*ARMOURY().weapons, *armoury.objects()],
        "skills": SKILLS,
        "injuries": CHARACTERISTICS,
    }
    ids, found = lists[field], list[Thing]()
    ours = {key(id): id for id in ids}
    theirs = {key(name): id for name, id in other_editions.OUR_IDS.items() if id in ids}
    for piece in map(str.strip, _BETWEEN_THINGS.split(text)):
        # A house rule's weapon may have a number or a bracket in its own name.
        times = None if _spelled(piece, ours) else _TIMES.fullmatch(piece)
        name, repeats = (times[2] or times[3], int(times[1] or times[4])) if times else (piece, 1)
        bare = name.partition("(")[0]
        if is_blank(name) or _KNIFE.fullmatch(key(bare)):
            continue
        if id := _spelled(name, ours):
            found += [Thing(name, id)] * repeats
        elif id := _spelled(name, theirs) or _spelled(bare, theirs | ours):
            found += [Thing(_note(name), id, is_renamed=True)] * repeats
        else:
            found.append(Thing(_note(piece), perhaps=_nearest(name, ids)))
    return found
