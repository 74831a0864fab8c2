"""Stands the counters on the map, nudged apart so that every label can be read."""

import cmath
from bisect import bisect_left
from collections.abc import Container
from functools import lru_cache
from math import dist
from typing import NamedTuple

from PIL import Image, ImageDraw

from rules.core.geometry import Point
from views.drawing.lettering import stamp
from views.drawing.palette import INK, WHITE
from views.map.art.pen import XY
from views.map.art.props import prop_sprite
from views.map.art.tokens import Look, draw_counter, nose
from views.map.camera import RULER, WIDTH, Camera
from views.map.scene import Faction, Mark, Scene, Token

_ROOM = {"triangle": 1.2, "square": 1.14, "diamond": 1.12}
"""The room that a counter with corners needs, beside a round one."""
_ROUNDS = 12
_SLACK = 2.5
"""The pixels by which two counters' room may overlap."""
_NEIGHBOURLY = 2
"""Counters that start this many widths apart are never checked against each other."""
_GOLDEN_ANGLE = 2.39996


class Figure(NamedTuple):
    token: Token
    look: Look
    at: XY
    """Where it is drawn, in pixels."""


def fallen(token: Token) -> Mark | None:
    return "dead" if "dead" in token.marks else "down" if "down" in token.marks else None


def label_of(token: Token) -> str:
    return "" if "dead" in token.marks else token.label[:3]


@lru_cache(maxsize=256)
def _look(faction: Faction, state: Mark | None, is_active: bool, size: float, scale: float) -> Look:
    radius = (11.5 + min(scale, 44) * 0.25) * min(max(size, 0.5), 4)
    if not is_active:
        radius *= (0.76 if faction.minor else 1) * (0.82 if state else 1)
    return Look(faction.shape, faction.colour, round(radius), faction.minor, is_active, state)


def arrange(scene: Scene, camera: Camera) -> list[Figure]:
    """List the figures in view, in the order that they are drawn."""
    tokens = [token for token in scene.tokens if camera.shows(token.at, 0.3)]
    if not tokens:
        return []
    scale, factions = camera.scale, scene.factions
    looks = [_look(factions[token.side], fallen(token), token.active, token.size, scale) for token in tokens]
    places = _spread([camera.pixel(token.at) for token in tokens], looks)
    figures = [Figure(*figure) for figure in zip(tokens, looks, places, strict=True)]
    return sorted(figures, key=lambda f: (f.look.active, not f.look.fallen, not f.look.minor, -f.at[0]))


def _room(look: Look) -> float:
    ring = 0.28 if look.shape in _ROOM else 0.12
    return look.radius * (_ROOM.get(look.shape, 1.08) + ring * look.active)


def _spread(places: list[XY], looks: list[Look]) -> list[XY]:
    radii = list(map(_room, looks))
    # The fallen and bystanders give way to those who matter.
    give = [3 if look.fallen or look.minor else 1 for look in looks]
    # Complex numbers, as points.
    at = [_in_frame(complex(*place), radius) for place, radius in zip(places, radii, strict=True)]
    neighbours, moved = _neighbours(at, 2 * max(radii) * _NEIGHBOURLY), set(range(len(at)))
    for _ in range(_ROUNDS):
        unsettled, moved = sorted(moved), set()
        for one in unsettled:
            for other in neighbours[one]:
                apart = at[one] - at[other]
                if (overlap := radii[one] + radii[other] - abs(apart)) < _SLACK:
                    continue
                way = apart / abs(apart) if apart else cmath.rect(1, _GOLDEN_ANGLE * (one + other))
                # A little sideways, so that a row squeezed along an edge can buckle.
                push, share = way * (1 + 0.25j) * overlap, give[one] / (give[one] + give[other])
                at[one] = _in_frame(at[one] + push * share, radii[one])
                at[other] = _in_frame(at[other] + push * (share - 1), radii[other])
                moved |= {one, other}
    return [(place.real, place.imag) for place in at]


def _in_frame(at: complex, radius: float) -> complex:
    least, most = RULER + radius, WIDTH - radius
    if least <= at.real <= most and least <= at.imag <= most:
        return at
    return complex(min(max(at.real, least), most), min(max(at.imag, least), most))


def _neighbours(at: list[complex], within: float) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in at]
    southward = sorted((place.imag, index) for index, place in enumerate(at))
    for rank, (y, one) in enumerate(southward, 1):
        for _, other in southward[rank : bisect_left(southward, (y + within,))]:
            if abs(at[one] - at[other]) < within:
                found[one].append(other)
                found[other].append(one)
    return found


def _horse(token: Token, look: Look) -> Image.Image:
    """Draw a horse to the size of its rider's counter, so that its head and tail always show."""
    bearing = 90 if token.facing is None else round(token.facing / 15) % 24 * 15
    return prop_sprite("horse", 2.7, 1.3, bearing, (176, 122, 70), False, False, look.radius * 1.8)


def draw_figures(image: Image.Image, camera: Camera, figures: list[Figure], later: Container[Point] = ()) -> None:
    """Draw the figures. For those who stand at a place in `later`, leave out the counter itself."""
    draw = ImageDraw.Draw(image)
    for token, look, at in figures:
        if dist(true := camera.pixel(token.at), at) > look.radius:
            draw.line([true, at], INK, 2)
            draw.circle(true, 3, WHITE, INK)
        if "mounted" in token.marks:
            stamp(image, _horse(token, look), *at)
        elif token.facing is not None and not look.fallen:
            stamp(image, nose(round(token.facing / 15) % 24 * 15, look.radius), *at)
    draw_counters(image, [figure for figure in figures if figure.token.at not in later])


def draw_counters(image: Image.Image, figures: list[Figure]) -> None:
    for token, look, at in figures:
        marks = tuple(mark for mark in token.marks if mark in ("loot", "captive")) if look.fallen else token.marks
        draw_counter(image, at, look, label_of(token), marks, token.star, token.pips)
