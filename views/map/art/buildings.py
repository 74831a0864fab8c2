"""Roofs, walls, doors and windows."""

from collections.abc import Callable
from functools import partial
from random import Random

from views.drawing.palette import RGB, shade
from views.map.art.pen import Pen, centred, spaced

Art = Callable[[Pen, float, float, Random], None]
"""Draws something of a length and a width, centred on the pen's origin."""


def _fixture(pen: Pen, x: float, y: float, half: tuple[float, float], colour: RGB) -> None:
    """Draw something that stands on a roof."""
    bounds = (x - half[0], y - half[1], x + half[0], y + half[1])
    pen.box((bounds[0] - 0.08, bounds[1] - 0.08, bounds[2] + 0.08, bounds[3] + 0.08), (0, 0, 0, 45))
    pen.box(bounds, colour, shade(colour, -0.45))


def _chimney(pen: Pen, x: float, y: float) -> None:
    _fixture(pen, x, y, (0.3, 0.24), (150, 84, 64))
    pen.box((x - 0.14, y - 0.09, x + 0.14, y + 0.09), (36, 30, 28))


def _flat_roof(parapet: RGB, decks: list[RGB], pen: Pen, length: float, width: float, rng: Random) -> None:
    deck = rng.choice(decks)
    pen.box(centred(length, width), parapet, shade(parapet, -0.55), 0.08)
    for x in spaced(length, 0.7):
        pen.line([(x, -width / 2), (x, width / 2)], (0, 0, 0, 40), 0.03)
    left, top, right, bottom = centred(length, width, 0.35)
    pen.box((left, top, right, bottom), deck)
    strips = spaced(right - left, 1.1)
    for x in strips:
        half = (right - left) / len(strips) / 2
        pen.box((x - half, top, x + half, bottom), shade(deck, rng.uniform(-0.05, 0.04)), shade(deck, -0.1), 0.03)
    pen.box(centred(length, width, 0.45), None, (0, 0, 0, 50), 0.2)
    if width < 3:
        return
    _chimney(pen, left + 0.8, rng.choice([top + 0.7, bottom - 0.7]))
    for x in spaced(length - 3, 4):
        y = rng.choice([-1, 1]) * (width / 2 - 1.4)
        if rng.random() < 0.6:
            _fixture(pen, x + 0.6, y, (0.75, 0.42), (150, 182, 196))
            for bar in (0.35, 0.85):
                pen.line([(x + bar, y - 0.42), (x + bar, y + 0.42)], (76, 92, 100))
        else:
            _fixture(pen, x + 0.6, y, (0.42, 0.42), (164, 164, 160))
            pen.disc((x + 0.6, y), 0.26, (84, 86, 88))


def _pitched_roof(colours: list[RGB], hipped: bool, pen: Pen, length: float, width: float, rng: Random) -> None:
    colour = rng.choice(colours)
    x, y = length / 2, width / 2
    for side in (-1, 1):
        slope = shade(colour, 0.1 if side == pen.sunny_side else -0.2)
        pen.box((-x, 0, x, side * y), slope)
        if not hipped:
            for board in spaced(length, 0.45):
                pen.box(
                    (board - 0.22, 0, board + 0.22, side * y), (40, 20, 0, rng.randrange(36)), (30, 16, 6, 46), 0.03
                )
            continue
        for row, course in enumerate(spaced(y, 0.42)):
            v = side * (course + y / 2)
            pen.line([(-x, v), (x, v)], (20, 10, 10, 52), 0.04)
            for _ in range(int(length / 2)):
                u = rng.uniform(-x, x - 0.5)
                pen.box((u, v, u + 0.5, v - side * 0.2 * (1 + bool(row))), (20, 10, 10, 20))
    ridge = x - y * 0.7 if hipped else x
    for end in (-1, 1) if hipped else ():
        pen.shape([(end * x, -y), (end * ridge, 0), (end * x, y)], shade(colour, -0.05), shade(colour, -0.35), 0.07)
        for step in spaced(1, 0.6 / max(y, 0.6)):
            u = end * (ridge + (x - ridge) * (step + 0.5))
            pen.line([(u, -y * (step + 0.5)), (u, y * (step + 0.5))], (20, 10, 10, 52), 0.04)
    pen.line([(-ridge, 0), (ridge, 0)], shade(colour, -0.38), 0.14)
    pen.box(centred(length, width), None, shade(colour, -0.6), 0.09)
    if width >= 2.5:
        _chimney(pen, rng.choice([-1, 1]) * ridge * 0.6, y * 0.5)


def _adobe(pen: Pen, length: float, width: float, rng: Random) -> None:
    clay = rng.choice([(222, 184, 136), (214, 166, 122)])
    for x in spaced(length - 0.6, 1):
        pen.line([(x, -width / 2 - 0.22), (x, width / 2 + 0.22)], (96, 66, 40), 0.16)
    pen.box(centred(length, width), shade(clay, 0.2), shade(clay, -0.5), 0.07, rounded=0.25)
    pen.box(centred(length, width, 0.38), shade(clay, -0.1), shade(clay, -0.26), 0.12, rounded=0.15)
    if width >= 3:
        _fixture(pen, length / 2 - 1.3, width / 2 - 1.2, (0.4, 0.4), (120, 86, 54))


def _wall(colour: RGB, pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), colour)


def _vault_wall(pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), (52, 62, 76))
    for x in spaced(length, 0.5):
        pen.disc((x, 0), 0.05, (170, 182, 194))


def _door(pen: Pen, length: float, width: float, rng: Random) -> None:
    x, y = length / 2, max(width / 2, 0.14)
    pen.box((-x, -y, x, y), (206, 176, 124))
    leaf = min(x, 0.9)
    for end in (-1, 1):
        pen.line([(end * x, 0), (end * (x - leaf * 0.55), -leaf * 0.75)], (112, 66, 30), 0.14)
        pen.box((end * x - 0.08, -y - 0.05, end * x + 0.08, y + 0.05), (60, 40, 26))


def _window(pen: Pen, length: float, width: float, rng: Random) -> None:
    y = max(width / 2, 0.12)
    pen.box((-length / 2, -y, length / 2, y), (160, 214, 236), (56, 72, 86), 0.05)
    pen.line([(-length / 2, 0), (length / 2, 0)], (240, 250, 255), 0.04)
    pen.line([(0, -y), (0, y)], (56, 72, 86))


def _storage_tank(pen: Pen, length: float, width: float, rng: Random) -> None:
    steel = rng.choice([(150, 158, 160), (158, 120, 92), (118, 140, 132)])
    for inset, tone in ((0, -0.25), (0.16, 0), (width * 0.2, 0.1), (width * 0.36, 0.2)):
        pen.oval((0, 0), length / 2 - inset, width / 2 - inset, shade(steel, tone), shade(steel, tone - 0.35), 0.05)
    pen.disc((0, 0), min(0.3, width / 8), shade(steel, -0.45))
    for y in (-0.16, 0.16):
        pen.line([(0.3, y), (length / 2, y)], (214, 178, 60), 0.06)


BUILDINGS: dict[str, Art] = {
    "building": partial(_pitched_roof, [(164, 92, 68), (112, 118, 130), (146, 100, 80)], True),
    "brick-building": partial(_flat_roof, (158, 88, 68), [(124, 116, 110), (138, 128, 114), (110, 110, 114)]),
    "wooden-building": partial(_pitched_roof, [(142, 104, 68), (128, 112, 96), (146, 86, 62)], False),
    "adobe-building": _adobe,
    "wall": partial(_wall, (72, 54, 48)),
    "vault-wall": _vault_wall,
    "door": _door,
    "window": _window,
    "tank": _storage_tank,
}
