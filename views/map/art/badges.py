"""The small signs on a token's rim. Each is drawn within a radius of 1."""

from PIL import Image

from views.drawing.image_cache import sprites
from views.drawing.lettering import write
from views.drawing.palette import BLOOD, GOLD, INK, RGB, WHITE, ink_on
from views.map.art.pen import XY, finished, sprite_pen, trimmed
from views.map.art.props import burst
from views.map.scene import Mark

_AMBER: RGB = (255, 176, 32)
_STROKES: dict[Mark, tuple[RGB, list[list[XY]]]] = {
    "wounded": (BLOOD, [[(-0.6, 0), (0.6, 0)], [(0, -0.6), (0, 0.6)]]),
    "stunned": (GOLD, [[(-0.42, -0.42), (0.42, -0.42), (-0.42, 0.42), (0.42, 0.42)]]),
    "captive": (WHITE, [[(x, -0.62), (x, 0.62)] for x in (-0.46, 0, 0.46)]),
    "pinned": (_AMBER, [[(0, -0.66), (0, 0.16)], [(0, 0.36), (0, 0.66)]]),
    "fleeing": (_AMBER, [[(x, -0.46), (x + 0.4, 0), (x, 0.46)] for x in (-0.5, 0.1)]),
    "hunkered": (INK, [[(-0.48, y), (0, y + 0.4), (0.48, y)] for y in (-0.5, 0.08)]),
    "ducked": (WHITE, [[(-0.54, -0.24), (0, 0.36), (0.54, -0.24)]]),
    "prone": (WHITE, [[(-0.66, 0), (0.66, 0)]]),
    "gassed": ((176, 222, 70), [[(-0.6, y), (-0.2, y - 0.22), (0.2, y), (0.6, y - 0.22)] for y in (-0.16, 0.4)]),
    "empty": (WHITE, [[(-0.62, 0.62), (0.62, -0.62)]]),
    "loot": (GOLD, []),
    "carrying": ((214, 170, 110), [[(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4), (-0.4, -0.4), (0, -0.4)]]),
    "hidden": ((60, 92, 70), []),
    "aiming": (WHITE, [[(x * 0.3, y * 0.3), (x * 0.9, y * 0.9)] for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]),
    "armed": (INK, [[(0.66, -0.24), (-0.3, -0.24), (-0.46, 0.54)]]),
    "moved": ((96, 104, 116), [[(-0.5, 0.02), (-0.14, 0.4), (0.52, -0.4)]]),
}
_LETTERS: dict[Mark, str] = {"loot": "$", "hidden": "?"}
BADGES = tuple(_STROKES)
"""The badges, with the most important first, since a token has room for three."""
WORDS: dict[Mark, str] = {"empty": "no ammo", "loot": "has loot", "ducked": "ducked back"}


@sprites
def badge(mark: Mark, radius: int) -> Image.Image:
    colour, strokes = _STROKES[mark]
    ink = ink_on(colour)
    pen = sprite_pen(1.1, radius)
    pen.disc((0, 0), 1.05, colour, WHITE if ink == WHITE else INK, 0.14)
    for stroke in strokes:
        pen.line(stroke, ink, 0.36 if mark in ("wounded", "prone", "ducked", "armed", "pinned") else 0.25)
    if mark == "empty":
        pen.disc((0, 0), 0.56, None, ink, 0.2)
    if mark in _LETTERS:
        write(pen.image, (pen.image.width / 2,) * 2, _LETTERS[mark], round(pen.scale * 1.8), ink, align="centre")
    return finished(pen)


@sprites
def star(radius: int) -> Image.Image:
    pen = sprite_pen(1.4, radius)
    pen.shape(burst((0, 0), 1.4, 5, 0.55), INK)
    pen.shape(burst((0, 0), 1.04, 5), GOLD)
    return finished(pen)


@sprites
def pips(count: int, radius: int) -> Image.Image:
    """Draw how many figures a stand has left: dots while they can be counted at a glance, and then a number."""
    half = count * 0.4 + 0.15 if count <= 5 else 1.3
    pen = sprite_pen(max(half, 1), radius)
    if count <= 5:
        pen.box((-half, -0.55, half, 0.55), INK, rounded=0.5)
        for pip in range(count):
            pen.disc(((pip - (count - 1) / 2) * 0.8, 0), 0.3, WHITE)
    else:
        pen.box((-half, -0.9, half, 0.9), INK, rounded=0.6)
        write(pen.image, (pen.image.width / 2,) * 2, str(count), round(pen.scale * 1.9), WHITE, align="centre")
    return trimmed(finished(pen))


@sprites
def impact(radius: int) -> Image.Image:
    pen = sprite_pen(1.1, radius)
    pen.shape(burst((0, 0), 1.05, 9, 0.66), BLOOD, INK, 1.2 / radius)
    pen.shape(burst((0, 0), 0.72, 9, 0.6), (255, 236, 150))
    return finished(pen)
