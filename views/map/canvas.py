"""What a map is drawn on: the part of the table that is in view, with nothing on it that moves."""

from collections import deque
from contextlib import suppress
from typing import NamedTuple

from PIL import Image

from rules.core.terrain import Feature
from views.lettering import stamp
from views.map.art.furniture import furniture_sprite
from views.map.art.slabs import slabs
from views.map.background import Terrain, background
from views.map.camera import RULER, WIDTH, Camera


class Backdrop(NamedTuple):
    terrain: Terrain
    placed: tuple[Feature, ...]
    camera: Camera
    height: int


_spare: deque[tuple[Backdrop, Image.Image]] = deque(maxlen=1)


def canvas(backdrop: Backdrop) -> Image.Image:
    """Outside the table it may hold an old map, so the rulers and the legend must be drawn over it."""
    with suppress(IndexError):
        was, image = _spare.pop()
        if was.height == backdrop.height:
            return image if was == backdrop else _laid(image, backdrop)
    return _laid(Image.new("RGB", (WIDTH, backdrop.height), None), backdrop)


def wipe(image: Image.Image, backdrop: Backdrop) -> None:
    """Take back a canvas that is done with. The next map is most often of the same view."""
    _spare.append((backdrop, _laid(image, backdrop)))


def _laid(image: Image.Image, backdrop: Backdrop) -> Image.Image:
    terrain, placed, camera, _ = backdrop
    left, top = round(camera.left * camera.scale) - RULER, round(camera.top * camera.scale) - RULER
    image.paste(background(terrain, camera.scale), (-left, -top))
    for piece in placed:
        for slab in slabs(piece):
            if camera.shows(slab.centre, slab.length):
                # Rounded, so that games share their sprites.
                size, bearing = (round(slab.length, 1), slab.width), round(slab.bearing / 10) * 10 % 180
                stamp(image, furniture_sprite(piece.kind, *size, bearing, camera.scale), *camera.pixel(slab.centre))
    return image
