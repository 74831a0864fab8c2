"""A face for each name, in the manner of a woodcut, and the Bureau's shield."""

import hashlib
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from views.drawing.image_cache import sprites
from views.drawing.lettering import write
from views.drawing.palette import RGB, mix, shade

_Spot = tuple[float, float]
_OVERSAMPLING = 2
"""Drawn this many times too big, since Pillow's shapes have no smoothing of their own."""
GILT: RGB = (218, 172, 72)


def _smooth(points: Sequence[_Spot]) -> list[_Spot]:
    """Round a closed outline by cutting its corners."""
    outline = list(points)
    for _ in range(3):
        pairs = zip(outline, [*outline[1:], outline[0]], strict=True)
        outline = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairs for t in (0.25, 0.75)]
    return outline


def _mirrored(half: Sequence[_Spot]) -> list[_Spot]:
    return [*half, *((-x, y) for x, y in reversed(half))]


class _Canvas:
    """A square, 100 units a side, with x measured from its middle."""

    def __init__(self, size: int, ground: tuple[int, int, int, int]) -> None:
        self.image = Image.new("RGBA", (size * _OVERSAMPLING, size * _OVERSAMPLING), ground)
        self._draw, self._unit = ImageDraw.Draw(self.image), size * _OVERSAMPLING / 100

    def _placed(self, points: Sequence[_Spot]) -> list[_Spot]:
        return [((x + 50) * self._unit, y * self._unit) for x, y in points]

    def shape(self, points: Sequence[_Spot], colour: RGB, edge: RGB | None = None) -> None:
        self._draw.polygon(self._placed(points), colour)
        if edge:
            self.stroke([*points, *points[:2]], edge, 0.8)

    def stroke(self, points: Sequence[_Spot], colour: RGB, width: float) -> None:
        self._draw.line(self._placed(points), colour, max(1, round(width * self._unit)), "curve")

    def disc(self, at: _Spot, radius: float, colour: RGB) -> None:
        self._draw.circle(self._placed([at])[0], radius * self._unit, colour)


@sprites
def mugshot(name: str, size: int, paper: RGB, ink: RGB) -> Image.Image:
    """Draw a face. The same name always has the same one."""
    traits = hashlib.sha256(name.encode(errors="replace")).digest()
    jaw, chin, brim, tilt = 11 + traits[0] % 6, 70 + traits[1] % 5, 31 + traits[2] % 7, (traits[3] % 9 - 4) / 40
    wall, skin, coat = mix(paper, ink, 0.2), shade(paper, 0.25), mix(paper, ink, 0.78 + traits[4] % 3 * 0.07)
    canvas = _Canvas(size, (*wall, 255))
    for mark in range(1, 16):
        canvas.stroke([(-50, mark * 6.25), (50, mark * 6.25)], mix(wall, ink, 0.3), 0.25 if mark % 2 else 0.6)
    canvas.shape(_smooth(_mirrored([(10, 68), (20, 78), (43, 83), (49, 130)])), coat, ink)
    canvas.shape(_mirrored([(10, 62), (10.5, 76), (0, 84)]), mix(skin, ink, 0.35), ink)
    canvas.shape(_mirrored([(0, 82), (11, 74), (14, 79), (4, 104)]), skin, ink)
    canvas.shape(_mirrored([(2.8, 82), (1.6, 87), (4, 104)]), ink)
    for side in (-1, 1):
        lapel = [(13, 75), (25, 84), (20, 88), (24, 91), (8, 108), (3, 104)]
        canvas.shape([(side * x, y) for x, y in lapel], mix(coat, paper, 0.14), ink)
        canvas.shape(_smooth([(side * x, y) for x, y in [(16, 43), (22, 40), (21, 53), (16, 56)]]), skin, ink)
    face = _smooth(_mirrored([(17, 22), (18, 48), (jaw + 2, 65), (6, chin + 2)]))
    canvas.shape(face, skin)
    canvas.shape([*((x, y) for x, y in face if x > 0), (5, 66), (11, 56), (10, 30)], mix(skin, ink, 0.2))
    canvas.shape(_mirrored([(17, 28), (17.4, 41), (0, 43)]), mix(skin, ink, 0.42))
    canvas.stroke([*face, face[0]], ink, 0.9)
    _features(canvas, traits, skin, ink)

    def tilted(points: Sequence[_Spot]) -> list[_Spot]:
        return [(x - (y - 30) * tilt, y + x * tilt) for x, y in points]

    felt = mix(paper, ink, (0.5, 0.72, 0.86)[traits[5] % 3])
    canvas.shape(tilted(_smooth(_mirrored([(0, 10), (14, 3), (20, 13), (21.5, 34), (20, 36)]))), felt, ink)
    canvas.shape(tilted(_mirrored([(0, 23.5), (20.3, 22), (21, 32)])), ink)
    canvas.stroke(tilted([(-7, 11), (-9.5, 18)]), ink, 0.7)
    canvas.stroke(tilted([(7, 11), (9.5, 18)]), ink, 0.7)
    canvas.shape(tilted(_smooth(_mirrored([(0, 31), (20, 29), (brim + 5, 26), (brim - 4, 36), (8, 39)]))), felt, ink)
    return canvas.image.reduce(_OVERSAMPLING)


def _features(canvas: _Canvas, traits: bytes, skin: RGB, ink: RGB) -> None:
    nose, sneer, glance = 54 + traits[6] % 3, traits[7] % 3 - 1, traits[8] % 3 - 1
    for side in (-1, 1):
        canvas.stroke([(side * 3, 43.6), (side * 13, 41.4)], ink, 1.7)
        canvas.shape([(side * x, y) for x, y in [(4, 46.4), (12.4, 45.4), (10, 47.8), (6, 48)]], shade(skin, 0.6))
        canvas.disc((side * 8 + glance, 46.6), 1.45, ink)
        canvas.stroke([(side * 3.8, 46.2), (side * 12.6, 45.2)], ink, 0.9)
    canvas.stroke([(1.6, 46), (3.8, nose), (0, nose + 1.6), (-3, nose + 0.4)], ink, 0.8)
    canvas.stroke([(-6, 62.6 + sneer * 0.6), (0, 62), (6, 62.6 - sneer * 0.9)], ink, 1.1)
    canvas.stroke([(-2.4, 65.2), (2.4, 65.2)], mix(skin, ink, 0.55), 0.7)
    if traits[9] % 3 == 0:
        canvas.stroke([(-12.5, 50), (-9, 59)], mix(skin, ink, 0.7), 0.6)
        for y in (52, 54.5, 57):
            canvas.stroke([(-13 + (y - 50) * 0.39, y + 0.4), (-11 + (y - 51) * 0.39, y - 0.4)], ink, 0.4)
    if traits[11] % 4 == 0:
        lens = [(5.6 * math.cos(step * math.tau / 24), 4.8 * math.sin(step * math.tau / 24)) for step in range(26)]
        for side in (-1, 1):
            canvas.stroke([(side * 8 + x, 47 + y) for x, y in lens], ink, 0.7)
        canvas.stroke([(-2.4, 46), (2.4, 46)], ink, 0.7)
    if traits[10] % 2 == 0:
        canvas.stroke([(3.5, 62.6), (15, 66.4)], ink, 2.6)
        canvas.stroke([(4, 62.8), (13.4, 65.9)], shade(skin, 0.7), 1.4)


@sprites
def shield(size: int) -> Image.Image:
    dark, light, enamel = shade(GILT, -0.55), shade(GILT, 0.5), (24, 42, 84)
    canvas = _Canvas(size, (*dark, 0))
    half = [
        (0, 0),
        (0, 1),
        (12, 10),
        (27, 9),
        (32, 4),
        (32, 4),
        (43, 15),
        (43, 15),
        (35, 27),
        (43, 60),
        (30, 84),
        (0, 99),
    ]
    outline = _smooth(_mirrored(half))
    for scale, colour in ((1, dark), (0.975, light), (0.92, dark), (0.9, GILT)):
        canvas.shape([(x * scale, 50 + (y - 50) * scale) for x, y in outline], colour)
    canvas.shape([(x * 0.9, 50 + (y - 50) * 0.9) for x, y in outline if x >= 0], shade(GILT, -0.1))

    def round_middle(radius: float, turn: float) -> _Spot:
        return radius * math.sin(turn * math.tau), 56 - radius * math.cos(turn * math.tau)

    for ray in range(48):
        canvas.stroke([round_middle(24, ray / 48), round_middle(29 + ray % 2 * 2, ray / 48)], dark, 0.5)
    for radius, colour in ((24, dark), (23, light), (21.5, enamel)):
        canvas.disc((0, 56), radius, colour)
    for point in range(5):
        for side, colour in ((-1, light), (1, shade(GILT, -0.15))):
            canvas.shape([(0, 56), round_middle(20, point / 5), round_middle(8, (point + side / 2) / 5)], colour)
    canvas.shape(_mirrored([(0, 15), (27, 15), (25, 20), (27, 25), (0, 25)]), enamel, dark)
    image = canvas.image.reduce(_OVERSAMPLING)
    write(image, (size / 2, size * 0.2), "G-MAN", size // 11, light, align="centre", face="slab")
    return image
