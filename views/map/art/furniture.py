"""Furniture, and the low things that figures crouch behind."""

import math
from functools import partial
from random import Random

from PIL import Image

from views.drawing.image_cache import textures
from views.drawing.palette import RGB, shade
from views.map.art.buildings import Art
from views.map.art.pen import Pen, centred, finished, shadowed, spaced, sprite_pen, trimmed

_OAK: RGB = (150, 104, 60)
_WALNUT: RGB = (104, 64, 38)
_DARK: RGB = (52, 36, 24)


def _counter(pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), _WALNUT, _DARK)
    pen.box(centred(length, width, 0.14), shade(_WALNUT, 0.18))
    for x in spaced(length, 2):
        pen.box((x - 0.3, -width / 6, x + 0.3, width / 6), (214, 180, 96), shade(_WALNUT, -0.2), 0.03)


def _desk(pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), _OAK, _DARK)
    pen.box(centred(length * 0.55, width * 0.6), (58, 104, 76))
    pen.shape([(-0.1, -0.2), (0.2, -0.15), (0.14, 0.22), (-0.16, 0.17)], (244, 240, 226))
    pen.disc((length * 0.38, -width * 0.2), 0.1, (226, 190, 90), _DARK, 0.03)


def _table(pen: Pen, length: float, width: float, rng: Random) -> None:
    rounded = width / 2 if length < 1.2 * width else 0.12
    pen.box(centred(length, width), _OAK, _DARK, rounded=rounded)
    pen.box(centred(length, width, 0.16), shade(_OAK, 0.14), rounded=rounded)
    for x in spaced(length, 1):
        pen.disc((x, rng.uniform(-0.15, 0.15) * width), 0.13, (240, 234, 220))


def _bed(pen: Pen, length: float, width: float, rng: Random) -> None:
    left, top, right, bottom = centred(length, width, 0.08)
    pen.box(centred(length, width), (236, 230, 216), _DARK, 0.08)
    pen.box((left + length * 0.3, top, right, bottom), rng.choice([(96, 116, 150), (150, 84, 76)]))
    pen.box((left + 0.08, top + 0.12, left + length * 0.2, bottom - 0.12), (255, 255, 252), (180, 174, 164), 0.03, 0.1)


def _crates(pen: Pen, length: float, width: float, rng: Random) -> None:
    xs, ys = spaced(length, 1), spaced(width, 1)
    dx, dy = length / len(xs) / 2 - 0.03, width / len(ys) / 2 - 0.03
    for x in xs:
        for y in ys:
            wood = shade((190, 150, 94), rng.uniform(-0.18, 0.08))
            pen.box((x - dx, y - dy, x + dx, y + dy), wood, _DARK, 0.05)
            pen.box((x - dx * 0.7, y - dy * 0.7, x + dx * 0.7, y + dy * 0.7), None, shade(wood, -0.3), 0.04)
            pen.line([(x - dx * 0.7, y - dy * 0.7), (x + dx * 0.7, y + dy * 0.7)], shade(wood, -0.3), 0.09)


def _barrels(pen: Pen, length: float, width: float, rng: Random) -> None:
    xs, ys = spaced(length, 0.85), spaced(width, 0.85)
    radius = min(length / len(xs), width / len(ys)) / 2
    for x in xs:
        for y in ys:
            colour = rng.choice([(140, 96, 56), (124, 84, 52), (146, 80, 52)])
            pen.disc((x, y), radius, colour, (40, 36, 34), 0.07)
            pen.disc((x, y), radius * 0.66, shade(colour, 0.18), shade(colour, -0.3), 0.04)
            pen.disc((x + radius / 4, y), 0.05, _DARK)


def _pipes(pen: Pen, length: float, width: float, rng: Random) -> None:
    ys = spaced(width, 0.5)
    half = width / len(ys) / 2
    for y in ys:
        colour = rng.choice([(122, 132, 138), (146, 98, 68), (100, 124, 116)])
        pen.box((-length / 2, y - half, length / 2, y + half), colour, shade(colour, -0.6), 0.04)
        shine = y + pen.sunny_side * half / 3
        pen.line([(-length / 2, shine), (length / 2, shine)], shade(colour, 0.35), half / 2)
        for x in spaced(length, 2):
            pen.box((x - 0.08, y - half, x + 0.08, y + half), shade(colour, -0.4))


def _trough(pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), _OAK, _DARK)
    pen.box(centred(length, width, 0.15), (92, 150, 176), shade(_OAK, -0.4), 0.04)
    pen.line([(-length / 4, 0), (length / 8, 0)], (200, 228, 238), 0.04)


def _pump(pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), (186, 182, 172), (80, 78, 74), rounded=0.2)
    for x in spaced(length, 1.4):
        radius = min(width, 1.2) * 0.34
        pen.line([(x, 0), (x + radius * 1.4, radius)], (30, 30, 30), 0.08)
        pen.disc((x, 0), radius, (176, 54, 44), _DARK, 0.04)
        pen.disc((x, 0), radius / 2, (246, 240, 224))


def _stones(colour: RGB, ragged: float, pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), shade(colour, -0.5), rounded=0.1)
    ys = spaced(width, 0.42)
    half = width / len(ys) / 2
    for y in ys:
        x = -length / 2
        while x < length / 2 - 0.1:
            end, v = min(length / 2, x + rng.uniform(0.4, 0.75)), y + rng.uniform(-ragged, ragged)
            stone = shade(colour, rng.uniform(-0.16, 0.2))
            pen.box((x, v - half, end, v + half), stone, shade(colour, -0.5), 0.04, rounded=0.07 + ragged * 1.5)
            x = end


def _sandbags(pen: Pen, length: float, width: float, rng: Random) -> None:
    ys = spaced(width, 0.4)
    half = width / len(ys) / 2 + 0.03
    for row, y in enumerate(ys):
        for x in spaced(length - 0.7 * (row % 2), 0.7):
            bag = shade((200, 180, 132), rng.uniform(-0.12, 0.1))
            pen.box((x - 0.38, y - half, x + 0.38, y + half), bag, (100, 84, 54), 0.04, rounded=0.18)


def _barricade(pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), (70, 60, 52), rounded=0.15)
    for x in spaced(length, 0.3):
        y = rng.uniform(-0.5, 0.5) * width
        plank = [(max(-length / 2, x - 0.55), y), (min(length / 2, x + 0.55), rng.uniform(-0.5, 0.5) * width)]
        pen.line(plank, _DARK, 0.26)
        pen.line(plank, rng.choice([_OAK, (180, 146, 98), (128, 132, 134), (146, 84, 58)]), 0.18)


def _fence(pen: Pen, length: float, width: float, rng: Random) -> None:
    rail = [(-length / 2, 0), (length / 2, 0)]
    pen.line(rail, _DARK, 0.22)
    pen.line(rail, (196, 160, 110), 0.11)
    bays = max(1, round(length / 1.3))
    for post in range(bays + 1):
        x = length * (post / bays - 0.5)
        pen.box((x - 0.13, -0.13, x + 0.13, 0.13), _OAK, _DARK, 0.05)


def _tape(pen: Pen, length: float, width: float, rng: Random) -> None:
    for x in spaced(length, 3):
        for leg in (x - 0.35, x + 0.35):
            pen.line([(leg, -0.3), (leg, 0.3)], (236, 230, 216), 0.12)
    pen.box(centred(length, 0.26), (250, 208, 40), (30, 28, 26), 0.03)
    for x in spaced(length, 0.7):
        pen.shape([(x - 0.2, 0.13), (x - 0.06, -0.13), (x + 0.2, -0.13), (x + 0.06, 0.13)], (30, 28, 26))


def _rails(pen: Pen, length: float, width: float, rng: Random) -> None:
    pen.box(centred(length, width), (128, 120, 110))
    for x in spaced(length, 0.8):
        pen.box((x - 0.14, -width * 0.42, x + 0.14, width * 0.42), (84, 60, 42))
    for y in (-width / 4, width / 4):
        pen.line([(-length / 2, y), (length / 2, y)], (206, 210, 216), 0.13)


FURNITURE: dict[str, Art] = {
    "counter": _counter,
    "desk": _desk,
    "table": _table,
    "bed": _bed,
    "crates": _crates,
    "barrels": _barrels,
    "pipes": _pipes,
    "trough": _trough,
    "pump": _pump,
    "stone-wall": partial(_stones, (168, 164, 154), 0),
    "piled-stone": partial(_stones, (160, 148, 130), 0.09),
    "sandbags": _sandbags,
    "barricade": _barricade,
    "fence": _fence,
    "tape": _tape,
    "rails": _rails,
}


@textures
def _lengthways(kind: str, length: float, width: float, scale: float) -> Image.Image:
    pen = sprite_pen(math.hypot(length, width) / 2 + 0.2, scale)
    FURNITURE[kind](pen, length, width, Random(kind))
    return finished(pen)


# Apart from the counters, whose labels change with every game and would push these out.
@textures
def furniture_sprite(kind: str, length: float, width: float, bearing: int, scale: float) -> Image.Image:
    turned = _lengthways(kind, length, width, scale).rotate(90 - bearing, Image.Resampling.BILINEAR)
    return trimmed(shadowed(turned, scale * 0.12))
