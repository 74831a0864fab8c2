"""The names and numbers of the published game, as ours."""

import re

from rules.gangwar.values import Kind

_GEAR = {
    "revolver": "stub gun, stub pistol, stubber, laspistol",
    "machine-pistol": "autopistol, reclaimed autopistol",
    "assault-rifle": "autogun, reclaimed autogun",
    "shotgun": "combat shotgun, sawn-off shotgun, sawnoff",
    "laser-rifle": "lasgun, las carbine, las rifle",
    "plasma-rifle": "plasma gun",
    "machine-gun": "heavy stubber",
    "sword": "chainsword, power sword, stiletto sword",
    "maul": "club, maul club, club maul or bludgeon, bludgeon, power maul",
    "flak-vest": "flak, flak armour, armour flak",
    "mesh-armour": "mesh, armour mesh",
    "plate-armour": "carapace, carapace armour, armour carapace, light carapace, heavy carapace",
    "red-dot-sight": "red-dot laser sight",
    "medical-kit": "medi-pack, medicae kit",
    "hot-loads": "hotshot las pack, hotshot laser power pack",
}
_SKILLS = {"iron-nerve": "nerves of steel", "gunsmith": "weaponsmith, munitioneer", "low-profile": "lie low"}
OUR_IDS = {name: ours for ours, names in (_GEAR | _SKILLS).items() for name in names.split(", ")}
"""Our gear or skill for each name that the published game has for it, or for something very like it."""

_RANKS: dict[Kind, str] = {
    "leader": "leader tyrant queen captain prime master keeper",
    "heavy": "heavy champion specialist brute boss matriarch sergeant augmek phantom firebrand",
    "kid": "kid juve prospect greenhorn bully little subtek bonepicker",
    "ganger": "ganger gunner bruiser sister tek brethren scum scummer hunter hired scout hanger",
}
_ROLLED_AGAINST = {"fight": 7, "shoot": 7, "initiative": 7, "leadership": 14}
"""For each test that the newer edition passes by rolling high, the sum of its dice's lowest and highest rolls."""
_NEWER_HEADINGS = {"cl", "cool", "wil", "wp", "will", "willpower", "intelligence"}


def nearest_kind(title: str) -> Kind | None:
    """Return our type for a title such as `Champion` or `Road Captain`, if a word in it gives the rank."""
    words = set(re.findall(r"[a-z]+", title.casefold()))
    return next((kind for kind, titles in _RANKS.items() if words & set(titles.split())), None)


def is_newer_heading(heading_key: str) -> bool:
    return heading_key in _NEWER_HEADINGS


def is_rolled_against(characteristic: str) -> bool:
    return characteristic in _ROLLED_AGAINST


def converted(characteristic: str, needed: int) -> int:
    """Turn the roll that the newer edition needs, such as 3+, into our number for the same chance."""
    return _ROLLED_AGAINST[characteristic] - needed
