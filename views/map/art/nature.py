"""Trees, bushes, rocks and broken ground: things that follow their outline and have no straight edge."""

import math
from collections.abc import Callable
from random import Random

import shapely
from PIL import Image

from rules.core.terrain import Feature
from views.drawing.image_cache import sprites
from views.drawing.lettering import stamp
from views.drawing.palette import RGB, mix, shade
from views.map.art.pen import XY, Pen, finished, patch, spaced, sprite_pen, trimmed
from views.map.art.slabs import rings, slabs

_LEAVES: list[RGB] = [(66, 112, 56), (82, 124, 58), (58, 102, 62)]
_SAGE: list[RGB] = [(104, 126, 74), (122, 132, 84)]


@sprites
def _foliage(radius: float, colour: RGB, scale: float) -> Image.Image:
    rng = Random(str(colour))
    pen = sprite_pen(1.4, radius * scale)
    for spread, lift, tone in ((0.66, 0, -0.42), (0.56, 0.06, -0.12), (0.34, 0.16, 0.1), (0.14, 0.27, 0.24)):
        leaf = mix(colour, (214, 230, 130), tone) if tone > 0 else shade(colour, tone)
        pen.disc((-lift, -lift), spread, leaf)
        for lobe in range(9):
            angle = (lobe + rng.random() * 0.6) * math.tau / 9
            at = (spread * math.cos(angle) - lift, spread * math.sin(angle) - lift)
            pen.disc(at, rng.uniform(0.24, 0.36) - lift / 2, shade(leaf, rng.uniform(-0.05, 0.04)))
    return trimmed(finished(pen, shadow=radius * scale * 0.2))


def _scattered(feature: Feature, gap: float, inset: float, rng: Random) -> list[XY]:
    left, top, right, bottom = feature.shape.bounds
    inner = feature.shape.buffer(-inset)
    spots = [
        (left + (column + row % 2 / 2 + rng.random() * 0.5) * gap, top + (row + rng.random() * 0.5) * gap)
        for row in range(math.ceil((bottom - top) / gap))
        for column in range(math.ceil((right - left) / gap))
    ]
    inside = shapely.intersects_xy(inner, [x for x, _ in spots], [y for _, y in spots])
    return [spot for spot, is_in in zip(spots, inside, strict=True) if is_in] or [slabs(feature)[0].centre]


def _fringe(feature: Feature) -> list[XY]:
    """Place trees just within a wood's edge, to show where it begins, which the rules care about."""
    edges = [shapely.LineString(ring) for ring in rings(feature.shape.buffer(-0.7))]
    spots = [edge.interpolate(edge.length / 2 + along) for edge in edges for along in spaced(edge.length, 1.6)]
    return [(spot.x, spot.y) for spot in spots]


def _woods(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    for x, y in [*_scattered(feature, 1.9, 1.2, rng), *_fringe(feature)]:
        stamp(table, _foliage(rng.choice([0.9, 1.2]), rng.choice(_LEAVES), scale), x * scale, y * scale)


def _tree(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    for slab in slabs(feature):
        radius = min(4, max(0.9, round(slab.length * 0.6, 1)))
        stamp(table, _foliage(radius, rng.choice(_LEAVES), scale), slab.centre.x * scale, slab.centre.y * scale)


def _hedge(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    for slab in slabs(feature):
        radius = min(1.2, max(0.42, round(slab.width * 0.62, 1)))
        bushes = max(1, round(slab.length / radius))
        for bush in range(bushes):
            x, y = slab.centre.step(slab.bearing, slab.length * ((bush + 0.5) / bushes - 0.5))
            stamp(
                table, _foliage(radius, rng.choice(_LEAVES), scale), x * scale, (y + rng.uniform(-0.05, 0.05)) * scale
            )


def _scrub(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    for x, y in _scattered(feature, 1.05, 0.15, rng):
        stamp(table, _foliage(rng.choice([0.3, 0.45]), rng.choice(_SAGE), scale), x * scale, y * scale)


def _crops(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    pen = Pen(table, scale)
    for x, y in _scattered(feature, 0.7, 0.2, rng):
        pen.line([(x - 0.1, y - 0.2), (x, y), (x + 0.1, y - 0.22)], (244, 226, 144), 0.05)


def _rubble(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    with patch(table, scale, feature.shape.buffer(0.3).bounds, smooth=True) as pen:
        for at in _scattered(feature, 0.8, 0.05, rng):
            colour = rng.choice([(176, 170, 160), (140, 134, 128), (156, 100, 78), (196, 188, 174)])
            x, y = rng.uniform(0.16, 0.48), rng.uniform(0.12, 0.3)
            pen.moved(at, rng.uniform(0, 180)).shape(
                [(-x, -y), (x, -y * 0.6), (x * 0.7, y), (-x, y)], colour, (64, 58, 54), 0.03
            )


def _crater(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    slab = slabs(feature)[0]
    with patch(table, scale, feature.shape.bounds, smooth=True) as pen:
        for share, shift, colour in (
            (1.1, 0, (70, 56, 40, 80)),
            (0.96, 0, (150, 130, 100)),
            (0.76, 0, (62, 52, 42)),
            (0.6, 0.05, (96, 80, 62)),
            (0.3, 0.05, (74, 62, 50)),
        ):
            bowl = pen.moved((slab.centre.x + shift * slab.width, slab.centre.y + shift * slab.width), slab.bearing)
            rim = [(step * math.tau / 20, share * rng.uniform(0.47, 0.52)) for step in range(20)]
            bowl.shape([(slab.length * r * math.cos(a), slab.width * r * math.sin(a)) for a, r in rim], colour)


def _rock(table: Image.Image, scale: float, feature: Feature, rng: Random) -> None:
    stone: RGB = (150, 140, 126)
    x, y = slabs(feature)[0].centre
    with patch(table, scale, feature.shape.bounds, smooth=True) as pen:
        for ring in rings(feature.shape.segmentize(1.4))[:1]:
            foot = [(u + rng.uniform(-0.14, 0.14), v + rng.uniform(-0.14, 0.14)) for u, v in ring[:-1]]
            top = [(x + (u - x) * (share := rng.uniform(0.45, 0.7)) - 0.1, y + (v - y) * share - 0.1) for u, v in foot]
            for index, (u, v) in enumerate(foot):
                light = (x - u + y - v) / (math.hypot(u - x, v - y) or 1)
                face = [foot[index - 1], (u, v), top[index], top[index - 1]]
                pen.shape(face, shade(stone, light * 0.2 - 0.1 + rng.uniform(-0.05, 0.05)))
            pen.shape(top, shade(stone, 0.16))
            pen.shape(foot, None, shade(stone, -0.6))


NATURE: dict[str, Callable[[Image.Image, float, Feature, Random], None]] = {
    "woods": _woods,
    "tree": _tree,
    "hedge": _hedge,
    "scrub": _scrub,
    "crops": _crops,
    "rubble": _rubble,
    "crater": _crater,
    "rock": _rock,
}
