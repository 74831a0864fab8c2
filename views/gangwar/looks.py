"""How each side looks, on the map and in a line of text."""

import re
from typing import NamedTuple

from rules.gangwar.gang import Half
from rules.gangwar.state import CIVILIAN, GUN, RUNAWAY, Band, Who
from views.map.scene import Colour, Shape

_SHORT_NAME = 28
_KEPT_END = 7


class Look(NamedTuple):
    colour: Colour
    shape: Shape
    emoji: str


LOOKS = {
    "red": Look("red", "circle", "🔴"),
    "blue": Look("blue", "square", "🟦"),
    "orange": Look("orange", "diamond", "🔶"),
    "green": Look("green", "hexagon", "🟢"),
    "purple": Look("purple", "shield", "💜"),
    "brown": Look("brown", "pentagon", "🟤"),
    GUN: Look("white", "triangle", "⭐"),
    RUNAWAY: Look("white", "triangle", "💰"),
    CIVILIAN: Look("grey", "circle", ""),
}


def short(name: str, limit: int = _SHORT_NAME) -> str:
    """Shorten a long name. It keeps its end, which is often where two names differ."""
    if len(name) <= limit:
        return name
    return f"{name[: limit - _KEPT_END - 1].rstrip()}…{name[-_KEPT_END:].lstrip()}"


def named(who: Who | Band) -> str:
    """Return a name with its side's emoji in front."""
    name, side = (who.gang.name, who.id) if isinstance(who, Band) else (who.name, who.side)
    return f"{LOOKS[side].emoji} {short(name)}".strip()


def with_half(name: str, half: Half) -> str:
    return name if half == "whole" else f"{name} ({half})"


def the(place: str) -> str:
    """Word a square or a named place for the middle of a sentence."""
    return place if re.fullmatch(r"[A-Z]+\d+", place) else f"the {place.lower().removeprefix('the ')}"
