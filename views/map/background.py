"""The bare table: everything that never moves, drawn once for each zoom."""

import io
from functools import lru_cache
from itertools import groupby, pairwise
from random import Random
from typing import NamedTuple

import shapely
from PIL import Image

from rules.core.board import Board
from rules.core.geometry import SQUARE
from rules.core.terrain import Feature, Nature
from views.drawing.image_cache import backgrounds
from views.map.art import ground
from views.map.art.buildings import BUILDINGS
from views.map.art.furniture import FURNITURE
from views.map.art.nature import NATURE
from views.map.art.pen import XY, Pen, patch
from views.map.art.slabs import rings, slabs

_BUILT = BUILDINGS | FURNITURE
_ROOFED = {kind for kind in BUILDINGS if kind.endswith("building")}
_SQUARE_EDGED = _ROOFED | {"wall", "counter"}
_SHADOWS = dict.fromkeys(_ROOFED, 0.7) | dict.fromkeys(FURNITURE, 0.16) | {"wall": 0.3, "vault-wall": 0.3}
_SHADOWS |= {"rock": 0.35, "tank": 0.5, "tape": 0, "barrels": 0.08}
"""How far each kind's shadow falls, in inches."""
_MOONLIGHT = [round(level * share + lift) for share, lift in ((0.5, 4), (0.56, 8), (0.7, 22)) for level in range(256)]


class Terrain(NamedTuple):
    """What a board looks like. Equal boards share their pictures, and no picture keeps a board alive."""

    size: float
    features: tuple[Feature, ...]
    ground: str
    night: bool

    @classmethod
    def of(cls, board: Board, night: bool) -> "Terrain":
        return cls(board.size, board.features, board.ground, night)


@backgrounds
def background(terrain: Terrain, scale: float) -> Image.Image:
    """Draw the whole table, at `scale` pixels to the inch."""
    table = Image.open(io.BytesIO(_packed(terrain, scale)))
    table.load()
    return table


@lru_cache(maxsize=28)
def _packed(terrain: Terrain, scale: float) -> bytes:
    """Return a background compressed. Few can be kept whole, and unpacking one is far quicker than drawing it."""
    file = io.BytesIO()
    _drawn(terrain, scale).save(file, "JPEG", quality=90)
    return file.getvalue()


def _drawn(terrain: Terrain, scale: float) -> Image.Image:
    table = Image.new("RGB", (round(terrain.size * scale),) * 2, None)
    ground.cover(table, scale, terrain.ground)
    features = [feature for feature in terrain.features if feature.shape.area]
    surfaces = [feature for feature in features if feature.kind in ground.SURFACES]
    for kind, alike in groupby(surfaces, key=lambda feature: feature.kind):
        ground.lay(table, scale, kind, list(alike))
    _rule_squares(table, scale, terrain.size)
    standing = sorted((feature for feature in features if feature.kind in _BUILT or feature.kind in NATURE), key=_layer)
    for feature in standing:
        _cast_shadow(table, scale, feature)
    for feature in standing:
        # Seeded by place, so that a roof looks the same at every zoom.
        rng = Random(str(feature.points[0]))
        (NATURE.get(feature.kind) or _build)(table, scale, feature, rng)
    return table.point(_MOONLIGHT) if terrain.night else table


def _layer(feature: Feature) -> int:
    if feature.kind == "tree":
        return 4
    return {Nature.ROUGH: 0, Nature.WOODS: 0, Nature.SOLID: 2, Nature.OPENING: 3}.get(feature.nature, 1)


def _rule_squares(table: Image.Image, scale: float, size: float) -> None:
    pen = Pen(table, scale)
    for inches in range(SQUARE, int(size), SQUARE):
        pen.line([(inches, 0), (inches, size)], (10, 10, 20, 38), 0)
        pen.line([(0, inches), (size, inches)], (10, 10, 20, 38), 0)


def _cast_shadow(table: Image.Image, scale: float, feature: Feature) -> None:
    """Draw a shadow as a few thin washes, each longer than the last, which makes a soft edge."""
    if not (fall := _SHADOWS.get(feature.kind)):
        return
    pen = Pen(table, scale)
    washes = (0.55, 0.75, 0.9, 1) if fall > 0.4 else (0.6, 1)
    for share in washes:
        for outline in _shadow(feature, fall * share):
            pen.shape(outline, (14, 14, 28, 92 // len(washes)))


@lru_cache(maxsize=256)
def _shadow(feature: Feature, fall: float) -> list[list[XY]]:
    """Work out a shadow as a band along each run of edges that face away from the light."""
    shape = feature.shape
    if feature.kind == "tank":
        slab = slabs(feature)[0]
        shape = shapely.Point(slab.centre).buffer(slab.width / 2)
    bands = []
    for ring in rings(shapely.orient_polygons(shape)):
        for is_shaded, edges in groupby(pairwise(ring), key=_faces_away):
            if is_shaded:
                run = list(edges)
                near = [run[0][0], *(end for _, end in run)]
                bands.append([*near, *((x + fall, y + fall) for x, y in reversed(near))])
    return bands


def _faces_away(edge: tuple[XY, XY]) -> bool:
    (x, y), (u, v) = edge
    return v - y > u - x


def _build(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    for slab in slabs(feature):
        is_oblong = feature.width or feature.kind == "tank" or feature.shape.area > 0.95 * slab.length * slab.width
        smooth = not (slab.is_square_on and feature.kind in _SQUARE_EDGED)
        # A door's leaves swing out beyond it.
        bounds = feature.shape.buffer(0.6).bounds if feature.kind == "door" else slab.bounds
        with patch(table, scale, bounds, smooth, () if is_oblong else feature.points) as pen:
            _BUILT[feature.kind](pen.moved(slab.centre, slab.bearing), slab.length, slab.width, rng)
            if not is_oblong:
                pen.shape(feature.points, None, (58, 42, 36), 0.2)
