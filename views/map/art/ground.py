"""What is underfoot: textures, kerbs and road markings."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from rules.core.terrain import Feature
from views.drawing.image_cache import textures
from views.drawing.palette import RGB, mix
from views.map.art.pen import Paint, Pen, pixel_box, spaced
from views.map.art.slabs import rings, slabs

_TILE = 12
"""Inches before a texture repeats."""


@cache
def _mottle() -> Image.Image:
    """Make a cloudy, grainy texture. Noise filtered by frequency wraps round, so tiles meet with no seam."""
    side = 192
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side)) + 0.012
    noise = np.fft.irfft2(np.fft.rfft2(np.random.default_rng(1).normal(size=(side, side))) / frequency**1.05)
    return Image.fromarray(np.clip(128 + 42 * (noise - noise.mean()) / noise.std(), 0, 255).astype(np.uint8))


def _strewn(rng: Random, count: int) -> list[tuple[float, float]]:
    return [(rng.uniform(0.2, _TILE - 0.5), rng.uniform(0.2, _TILE - 0.2)) for _ in range(count)]


def _tufts(pen: Pen, rng: Random) -> None:
    for x, y in _strewn(rng, 110):
        colour = rng.choice([(52, 84, 40, 70), (200, 214, 130, 70)])
        pen.line([(x - 0.08, y - 0.14), (x, y), (x + 0.07, y - 0.17)], colour, 0.04)


def _pebbles(pen: Pen, rng: Random) -> None:
    for at in _strewn(rng, 70):
        pen.disc(at, rng.uniform(0.02, 0.06), rng.choice([(70, 50, 30, 55), (255, 245, 220, 70)]))


def _cracks(pen: Pen, rng: Random) -> None:
    for x, y in _strewn(rng, 5):
        pen.line([(x + step * 0.22, y + rng.uniform(-0.15, 0.15)) for step in range(5)], (0, 0, 0, 30), 0.03)


def _flags(side: float, joint: int, chequer: int = 0) -> Callable[[Pen, Random], None]:
    def draw(pen: Pen, rng: Random) -> None:
        across = range(round(_TILE / side))
        for column in across:
            for row in across:
                tone = rng.randrange(12) + chequer * ((column + row) % 2)
                pen.box((column * side, row * side, (column + 1) * side, (row + 1) * side), (50, 50, 46, tone))
        for step in across:
            pen.line([(step * side, 0), (step * side, _TILE)], (40, 36, 30, joint), 0.03)
            pen.line([(0, step * side), (_TILE, step * side)], (40, 36, 30, joint), 0.03)

    return draw


def _planks(pen: Pen, rng: Random) -> None:
    for row in range(_TILE * 2):
        for x in range(-rng.randrange(3), _TILE, 3):
            pen.box((x, row / 2, x + 3, row / 2 + 0.5), (70, 36, 10, rng.randrange(34)), (60, 34, 14, 44), 0.03)


def _furrows(pen: Pen, rng: Random) -> None:
    for row in range(_TILE * 2):
        pen.line([(0, row / 2 + 0.2), (_TILE, row / 2 + 0.2)], (60, 38, 18, 55), 0.16)


def _ripples(pen: Pen, rng: Random) -> None:
    for x, y in _strewn(rng, 50):
        pen.line([(x, y), (x + 0.15, y - 0.06), (x + 0.3, y), (x + 0.45, y - 0.06)], (230, 245, 255, 80), 0.04)


def _weave(pen: Pen, rng: Random) -> None:
    for x in range(_TILE):
        for y in range(_TILE):
            pen.shape(
                [(x + 0.5, y + 0.2), (x + 0.8, y + 0.5), (x + 0.5, y + 0.8), (x + 0.2, y + 0.5)], (230, 190, 110, 44)
            )


_SURFACES: dict[str, tuple[RGB, RGB, Callable[[Pen, Random], None]]] = {
    "grass": ((100, 130, 74), (146, 168, 98), _tufts),
    "dirt": ((178, 150, 106), (216, 192, 146), _pebbles),
    "street": ((82, 84, 90), (106, 107, 111), _cracks),
    "pavement": ((172, 168, 158), (194, 190, 180), _flags(1.5, 44)),
    "road": ((156, 144, 122), (190, 178, 154), _pebbles),
    "track": ((148, 120, 82), (184, 156, 112), _pebbles),
    "floor": ((186, 146, 98), (208, 172, 122), _planks),
    "marble": ((220, 212, 194), (244, 239, 226), _flags(1, 14, chequer=24)),
    "boardwalk": ((146, 114, 80), (178, 146, 106), _planks),
    "concrete": ((132, 131, 126), (166, 164, 157), _flags(4, 44)),
    "field": ((142, 112, 72), (172, 142, 94), _furrows),
    "water": ((58, 110, 140), (96, 152, 174), _ripples),
    "river": ((58, 110, 140), (96, 152, 174), _ripples),
    "ford": ((112, 156, 162), (164, 188, 174), _pebbles),
    "rug": ((112, 46, 48), (136, 60, 58), _weave),
    "steel": ((122, 132, 142), (156, 166, 174), _flags(1, 70)),
    "woods": ((54, 80, 48), (88, 112, 62), _tufts),
    "scrub": ((130, 134, 80), (170, 162, 104), _tufts),
    "crops": ((176, 150, 70), (214, 190, 98), _furrows),
    "rubble": ((112, 104, 96), (156, 146, 134), _pebbles),
}
_KERB: list[tuple[Paint, float]] = [((30, 30, 34, 90), 0.36), ((212, 208, 198), 0.2)]
_EDGES: dict[str, list[tuple[Paint, float]]] = {
    "street": _KERB,
    "pavement": [((212, 208, 198), 0.16)],
    "road": [((96, 88, 56, 40), 0.5), ((110, 98, 72, 90), 0.12)],
    "track": [((140, 124, 80, 80), 0.35)],
    "boardwalk": [((78, 54, 32), 0.1)],
    "field": [((84, 88, 46, 130), 0.2)],
    "crops": [((120, 104, 48, 170), 0.14)],
    "water": [((196, 184, 140, 150), 0.4), ((150, 190, 196, 200), 0.12)],
    "river": [((196, 184, 140, 150), 0.4), ((150, 190, 196, 200), 0.12)],
    "rug": [((206, 168, 96), 0.14)],
    "steel": [((70, 76, 84), 0.08)],
    "woods": [((44, 66, 40, 110), 0.25)],
}
SURFACES = frozenset(_SURFACES)


@cache
def _ramp(dark: RGB, light: RGB) -> bytes:
    return bytes(channel for level in range(256) for channel in mix(dark, light, level / 255))


@textures
def _texture(kind: str, scale: float) -> Image.Image:
    dark, light, pattern = _SURFACES[kind]
    side = round(_TILE * scale)
    tile = _mottle().resize((side, side), Image.Resampling.BILINEAR)
    tile.putpalette(_ramp(dark, light))
    tile = tile.convert("RGB")
    pattern(Pen(tile, side / _TILE), Random(kind))
    return tile


def cover(table: Image.Image, scale: float, kind: str, shape: BaseGeometry | None = None) -> None:
    """Spread a surface over a shape, or over the whole table."""
    tile = _texture(kind, scale)
    left, top, right, bottom = pixel_box(table, shape.bounds, scale) if shape else (0, 0, *table.size)
    mask = _mask(shape, scale, (left, top, right, bottom)) if shape else None
    for y in range(top - top % tile.height, bottom, tile.height):
        for x in range(left - left % tile.width, right, tile.width):
            part = mask and mask.crop((x - left, y - top, x - left + tile.width, y - top + tile.height))
            if part is None or part.getbbox():
                table.paste(tile, (x, y), part)


def _mask(shape: BaseGeometry, scale: float, box: tuple[int, int, int, int]) -> Image.Image:
    # One bit deep, since that pastes several times faster; the edging hides its steps.
    mask = Image.new("1", (box[2] - box[0], box[3] - box[1]))
    pen = Pen(mask, scale, (-box[0], -box[1]))
    for part in sorted(shapely.get_parts(shape), key=lambda part: -part.envelope.area):
        for index, ring in enumerate(rings(part)):
            pen.shape(ring, (0,) if index else (255,))
    return mask


def lay(table: Image.Image, scale: float, kind: str, features: Sequence[Feature]) -> None:
    """Draw all the ground of one kind as one shape, so that no kerb crosses a junction."""
    shape = shapely.union_all([feature.shape.buffer(0) for feature in features])
    if shape.is_empty:
        return
    cover(table, scale, kind, shape)
    pen = Pen(table, scale)
    size = table.width / scale
    for colour, width in _EDGES.get(kind, ()):
        for ring in rings(shape):
            for start, end in pairwise(ring):
                if not any(max(a, b) <= 0.01 or min(a, b) >= size - 0.05 for a, b in zip(start, end, strict=True)):
                    pen.line([start, end], colour, width)
    for feature in features:
        if kind == "street":
            _mark_street(pen, feature, [other for other in features if other is not feature])
        elif kind in ("road", "track"):
            _rut(pen, feature)


def _mark_street(pen: Pen, street: Feature, others: Sequence[Feature]) -> None:
    junctions = shapely.union_all([other.shape.buffer(0.8) for other in others])
    for slab in slabs(street):
        if slab.width < 3.5 or slab.length < 1.2 * slab.width:
            continue
        along = pen.moved(slab.centre, slab.bearing)
        for x in spaced(slab.length, 2.4):
            at = slab.centre.step(slab.bearing, x)
            if shapely.intersects_xy(street.shape, *at) and not shapely.intersects_xy(junctions, *at):
                along.box((x - 0.6, -0.07, x + 0.6, 0.07), (232, 220, 170, 190))
        for x in spaced(slab.length, 15):
            hole = (x + 1, slab.width / 4)
            if shapely.intersects_xy(
                street.shape, *slab.centre.step(slab.bearing, x + 1).step(slab.bearing + 90, hole[1])
            ):
                along.disc(hole, 0.36, (70, 70, 74), (58, 58, 62))
                along.disc(hole, 0.2, None, (92, 92, 96), 0.04)


def _rut(pen: Pen, road: Feature) -> None:
    for slab in slabs(road):
        if road.width or road.shape.area > 0.9 * slab.length * slab.width:
            along = pen.moved(slab.centre, slab.bearing)
            for y in (-slab.width / 5, slab.width / 5):
                along.line([(-slab.length / 2, y), (slab.length / 2, y)], (84, 62, 36, 30), 0.3)
