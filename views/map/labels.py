"""Letters the names of places, zones and props wherever they cover nothing else."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.terrain import Feature, Nature
from views.drawing.image_cache import sprites
from views.drawing.lettering import lettering, stamp
from views.drawing.palette import INK, PAPER, RGB, WHITE, shade
from views.map.action import zone_colour, zone_outline
from views.map.art.pen import XY
from views.map.camera import INSET, RULER, WIDTH, Camera
from views.map.figures import Figure
from views.map.scene import Scene

_CELL = 8
_ACROSS = WIDTH // _CELL + 1
_SIZE = 20
_WIDEST = 250
_MOST_SPOTS = 60


def _cells(at: XY, width: float, height: float) -> int:
    x, y = at
    left, right = int((x - width / 2) / _CELL), int((x + width / 2) / _CELL) + 1
    top, bottom = int((y - height / 2) / _CELL), int((y + height / 2) / _CELL) + 1
    if not (0 <= left < right <= _ACROSS and 0 <= top < bottom <= _ACROSS):
        left, top, right, bottom = (min(max(edge, 0), _ACROSS) for edge in (left, top, right, bottom))
    return _block(right - left, bottom - top) << (top * _ACROSS + left)


@lru_cache(maxsize=256)
def _block(across: int, down: int) -> int:
    return sum(((1 << max(across, 0)) - 1) << (row * _ACROSS) for row in range(down))


class _Space:
    """Which cells of the picture are taken: a bit for each, row after row."""

    def __init__(self) -> None:
        self._taken = 0

    def take(self, at: XY, width: float, height: float) -> None:
        self._taken |= _cells(at, width, height)

    def place(self, image: Image.Image, sprite: Image.Image, spots: Iterable[XY]) -> bool:
        """Stamp a label at the first free spot, if there is one."""
        width, height = sprite.size
        left, top, right, bottom = RULER + width / 2, RULER + height / 2, WIDTH - width / 2, WIDTH - height / 2
        for at in spots:
            if not (left <= at[0] <= right and top <= at[1] <= bottom):
                at = min(max(at[0], left), right), min(max(at[1], top), bottom)
            if not self._taken & _cells(at, width - 8, height - 12):
                self.take(at, width, height - 8)
                stamp(image, sprite, *at)
                return True
        return False


class _Place(NamedTuple):
    width: float
    height: float
    spots: list[Point]
    """The spots inside the place where its name may go, from the middle outward."""


@lru_cache(maxsize=96)
def _place(feature: Feature) -> _Place:
    left, top, right, bottom = feature.shape.bounds
    centre = (
        feature.shape.centroid if feature.shape.centroid.within(feature.shape) else feature.shape.point_on_surface()
    )
    step = max(1, (feature.shape.area / _MOST_SPOTS) ** 0.5)
    grid = np.mgrid[-24:25, -24:25].reshape(2, -1).T * step + (centre.x, centre.y)
    inside = grid[shapely.contains_xy(feature.shape.buffer(-0.6), grid)].tolist()
    spots = [Point(x, y) for x, y in inside] or [Point(centre.x, centre.y)]
    # Sliding up or down keeps a wide label within its place better than sliding sideways.
    spots.sort(key=lambda spot: 2 * (spot.x - centre.x) ** 2 + (spot.y - centre.y) ** 2)
    return _Place(right - left, bottom - top, spots)


@sprites
def _name(text: str, lines: int, upright: bool, colour: RGB = PAPER) -> Image.Image:
    text = text.removeprefix("the ").removeprefix("The ")
    text = text[:1].upper() + text[1:]
    spaces = [index for index, character in enumerate(text) if character == " "]
    parts = [text]
    if lines > 1 and spaces:
        split = min(spaces, key=lambda index: abs(index - len(text) / 2))
        parts = [text[:split], text[split + 1 :]]
    rows = [lettering(part, _SIZE, colour, (44, 38, 36), "sans", _WIDEST) for part in parts]
    sprite = Image.new("RGBA", (max(row.width for row in rows), rows[0].height + _SIZE * (len(rows) - 1)))
    for index, row in enumerate(rows):
        stamp(sprite, row, sprite.width / 2, row.height / 2 + index * _SIZE)
    return sprite if upright else sprite.transpose(Image.Transpose.ROTATE_90)


def _around(at: XY, sprite: Image.Image, width: float, height: float) -> list[XY]:
    x, y = at
    dx, dy = (width + sprite.width) / 2 + 4, (height + sprite.height) / 2
    return [(x, y + dy), (x, y - dy), (x + dx, y), (x - dx, y), (x, y + dy + 18), (x, y - dy - 18)]


@lru_cache(maxsize=8)
def _named(board: Board) -> list[tuple[Feature, _Place]]:
    """List the named terrain, the smallest first, since those have the fewest spots for a label."""
    named = [feature for feature in board.features if feature.name and feature.shape.area]
    return [(feature, _place(feature)) for feature in sorted(named, key=lambda feature: feature.shape.area)]


def _letter_place(image: Image.Image, camera: Camera, space: _Space, feature: Feature, place: _Place) -> bool:
    # The first spot is nearly always free, so the rest are found only if they are needed.
    further = (camera.pixel(spot) for spot in place.spots if camera.shows(spot, -0.4))
    if (first := next(further, None)) is None:
        return False
    width, height = place.width * camera.scale, place.height * camera.scale
    sprite = _name(feature.name, 1, True)
    if sprite.width > width:
        sprite = (
            _name(feature.name, 1, False) if height > max(2.5 * width, sprite.width) else _name(feature.name, 2, True)
        )
    if feature.nature is Nature.OPENING or max(width, height) < 2.6 * camera.scale:
        # A door or a desk would vanish under its own name.
        sprite = _name(feature.name, 1, True)
        return space.place(image, sprite, _around(first, sprite, width, height))
    if space.place(image, sprite, [first]):
        return True
    others = list(further)
    return space.place(image, sprite, others if len(others) > 2 else others + _around(first, sprite, 24, 24))


def _free_space(camera: Camera, scene: Scene, figures: Sequence[Figure]) -> _Space:
    space = _Space()
    if camera.inset:
        space.take((camera.inset[0] + INSET / 2, camera.inset[1] + INSET / 2), INSET, INSET)
    for figure in figures:
        space.take(figure.at, 2 * figure.look.radius, 2 * figure.look.radius)
    for start, end in {(shot.start, shot.end) for shot in scene.shots}:
        (x, y), (u, v) = camera.pixel(start), camera.pixel(end)
        steps = int(math.hypot(u - x, v - y) / 32)
        for step in range(1, steps):
            space.take((x + (u - x) * step / steps, y + (v - y) * step / steps), _CELL, _CELL)
    return space


def draw_labels(image: Image.Image, camera: Camera, scene: Scene, figures: Sequence[Figure]) -> None:
    space = _free_space(camera, scene, figures)
    props = [prop for prop in scene.props if camera.shows(prop.at)]
    for prop in props:
        if prop.label:
            sprite, at = lettering(prop.label, _SIZE, WHITE, INK, "sans", 160), camera.pixel(prop.at)
            on_it = [at] if prop.length * camera.scale > sprite.width and prop.length > 1.5 else []
            if not space.place(image, sprite, on_it + _around(at, sprite, camera.scale, camera.scale)):
                stamp(image, sprite, *at)
    for prop in props:
        space.take(camera.pixel(prop.at), prop.width * camera.scale, prop.width * camera.scale)
    for zone in scene.zones:
        seen = [at for at in zone_outline(zone, camera) if min(at) >= RULER and max(at) <= WIDTH] if zone.label else []
        if seen:
            xs, ys = zip(*seen, strict=True)
            at = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
            sprite = _name(zone.label, 1, True, shade(zone_colour(zone), 0.4))
            space.place(image, sprite, [at, *_around(at, sprite, max(xs) - min(xs), max(ys) - min(ys)), *seen])
    lettered: set[str] = set()
    for feature, place in _named(scene.board):
        if feature.name not in lettered and _letter_place(image, camera, space, feature, place):
            lettered.add(feature.name)
