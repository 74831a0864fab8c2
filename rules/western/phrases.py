"""Reads weapons and wounds as a GM types them, which may be just as a gunfighter's sheet shows them."""

import re

from rules.core.errors import Unreadable
from rules.core.schemas import known_key, same_word
from rules.western.arms import WEAPON_NAMES, Weapon
from rules.western.wounds import Location, Severity, Wound

_WEAPON = re.compile(r"(?:an? |(?P<first>\d\d?) )?(?P<name>.*?)(?: ?[x×] ?(?P<last>\d\d?))?", re.I)
_SEVERITIES = {"graze": Severity.GRAZE, "light": Severity.FLESH, "flesh": Severity.FLESH, "serious": Severity.SERIOUS}
_PLACE = re.compile(r"(?:left|right) arm|leg|belly|chest|head")
_WOUND = re.compile(rf"(?:an? |(?P<number>\d\d?) )?(?P<severity>{'|'.join(_SEVERITIES)})s?")
_FILLERS = re.compile(r"\b(?:wounds?|s|in|to|on|the|his|her|a|and)\b|\W")


def read_weapons(typed: str) -> list[Weapon]:
    """Read `a repeating rifle`, `repeater`, `2 pistols` or `pistol ×2`."""
    known = (*Weapon, *Weapon.added())
    names = {name: weapon for weapon in known for name in (WEAPON_NAMES.get(weapon, weapon.value), weapon.value)}
    if whole := same_word(typed, names):
        return [names[whole]]
    match = _WEAPON.fullmatch(" ".join(typed.split()))
    assert match is not None
    name = re.sub(r"s\b", "", match["name"], count=1) if match["first"] else match["name"]
    number = int(match["first"] or match["last"] or 1)
    return [names[known_key(name, names, "weapons", "weapon")]] * number


def read_wounds(typed: str) -> list[Wound]:
    """Read `graze`, `serious wound (legs)`, `light wound in the left arm` or `2 light wounds (head, chest)`."""
    text = " ".join(typed.casefold().split())
    match = _WOUND.search(text)
    if match is None or _FILLERS.sub("", _PLACE.sub(" ", text.replace(match[0], " ", 1))):
        raise Unreadable(
            f"“{typed[:40]}” is not a wound. Write graze, light wound or serious wound, and if you like its place: "
            f"{', '.join(Location)}."
        )
    places: list[Location | None] = [Location(place.replace("leg", "legs")) for place in _PLACE.findall(text)]
    places += [None] * (int(match["number"] or 1) - len(places))
    return [Wound(_SEVERITIES[match["severity"]], place) for place in places]
