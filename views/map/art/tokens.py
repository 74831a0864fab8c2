"""A figure's counter: its side's shape and colour, its label, and its state."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import shapely
from PIL import Image

from views.drawing.image_cache import sprites
from views.drawing.lettering import letter, stamp
from views.drawing.palette import BLOOD, GOLD, INK, RGB, SIDES, WHITE, ink_on, mix, shade
from views.map.art import badges
from views.map.art.pen import XY, finished, sprite_pen, trimmed
from views.map.art.slabs import rings
from views.map.scene import Colour, Mark, Shape


def _regular(sides: int, radius: float, turn: float = 0, drop: float = 0) -> list[XY]:
    angles = [(corner + turn) * math.tau / sides for corner in range(sides)]
    return [(radius * math.sin(angle), drop - radius * math.cos(angle)) for angle in angles]


_OUTLINES: dict[Shape, list[XY]] = {
    "circle": _regular(32, 1),
    "square": _regular(4, 1.3, 0.5),
    "diamond": _regular(4, 1.3),
    "hexagon": _regular(6, 1.13, 0.5),
    "triangle": [(0, -1.5), (1.42, 0.82), (-1.42, 0.82)],
    "shield": [(-0.98, -0.92), (0.98, -0.92), (0.98, 0.2), (0.66, 0.76), (0, 1.24), (-0.66, 0.76), (-0.98, 0.2)],
    "pentagon": _regular(5, 1.18, drop=0.02),
}
_BADGE_SLOTS = ((0.88, -0.95), (0.95, 0.95), (-0.95, 0.95))


class Look(NamedTuple):
    shape: Shape
    colour: Colour
    radius: int
    minor: bool = False
    active: bool = False
    fallen: Mark | None = None
    """`down` or `dead`."""


@cache
def _outline(shape: Shape, grown: float) -> list[XY]:
    return rings(shapely.Polygon(_OUTLINES[shape]).buffer(-0.16).buffer(0.16 + grown, quad_segs=4))[0]


def _fill(look: Look) -> RGB:
    colour = SIDES[look.colour]
    if look.fallen:
        return mix(colour, (58, 56, 58), 0.72 if look.fallen == "dead" else 0.5)
    return colour


@sprites
def blank(look: Look) -> Image.Image:
    """Draw the counter with nothing written on it."""
    pen = sprite_pen(1.9 if look.active or look.shape == "triangle" else 1.6, look.radius)
    colour = _fill(look)
    if look.active:
        pen.shape(_outline(look.shape, 0.42), INK)
        pen.shape(_outline(look.shape, 0.34), GOLD)
    pen.shape(_outline(look.shape, 0.08), shade(colour, -0.6) if look.minor else INK)
    if not (look.minor or look.fallen or look.active):
        pen.shape(_outline(look.shape, 0), WHITE)
    pen.shape(_outline(look.shape, -0.04 if look.minor or look.fallen or look.active else -0.08), colour)
    for slant in {None: (), "down": (1,), "dead": (1, -1)}[look.fallen]:
        stroke = [(-0.95, 0.95 * slant), (0.95, -0.95 * slant)]
        pen.line(stroke, INK, 0.42)
        pen.line(stroke, BLOOD if look.fallen == "down" else (226, 222, 214), 0.26)
    return finished(pen, shadow=0 if look.fallen else look.radius * 0.13)


def caption(image: Image.Image, at: XY, look: Look, label: str, edged: bool = False) -> None:
    """Write a label of up to three characters."""
    letter(image, at, label, *_caption_style(look, len(label), edged), round(look.radius * 2.3))


@lru_cache(maxsize=256)
def _caption_style(look: Look, letters: int, edged: bool) -> tuple[int, RGB, RGB | None]:
    """Choose a label's size and ink, and an edge for it if it would spill over its counter."""
    colour = _fill(look)
    ink = WHITE if look.fallen else ink_on(colour)
    edged = edged or bool(look.fallen) or letters > (1 if look.shape in ("triangle", "diamond") else 2)
    edge = INK if look.fallen else shade(colour, -0.3 if ink == WHITE else 0)
    return round(look.radius * (1.5, 1.32, 1.12)[letters - 1]), ink, edge if edged else None


@sprites
def _unlabelled(look: Look) -> Image.Image:
    """Draw a counter with no label, leaving room for the widest."""
    return trimmed(blank(look), keep=round(look.radius * 2.4))


@sprites
def _labelled(look: Look, label: str) -> Image.Image:
    sprite = _unlabelled(look).copy()
    if label:
        caption(sprite, (sprite.width / 2, sprite.height / 2), look, label)
    return sprite


def draw_counter(
    image: Image.Image, at: XY, look: Look, label: str, marks: Sequence[Mark], star: bool, pips: int
) -> None:
    stamp(image, _labelled(look, label), *at)
    if not (marks or star or pips):
        return
    (x, y), radius = at, look.radius
    small = max(8, round(radius * 0.48))
    shown = [mark for mark in badges.BADGES if mark in marks]
    for mark, (across, down) in zip(shown, _BADGE_SLOTS, strict=False):
        stamp(image, badges.badge(mark, small), x + across * radius, y + down * radius)
    if star:
        stamp(image, badges.star(small), x - radius * 0.85, y - radius * 0.95)
    if pips:
        stamp(image, badges.pips(pips, small), x, y + radius * 1.05)


@sprites
def nose(bearing: int, radius: int) -> Image.Image:
    """Draw the point that sticks out from under a counter to show which way the figure faces."""
    pen = sprite_pen(1.7, radius, bearing)
    pen.shape([(0.8, -0.55), (1.62, 0), (0.8, 0.55)], WHITE, INK, 0.09)
    return trimmed(finished(pen))
