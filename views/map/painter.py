"""Paints a scene. All that is slow is cached, so a click pays for one crop, some pastes and one JPEG."""

import io
import math

from PIL import Image

from views.card import Picture
from views.drawing.lettering import stamp
from views.drawing.palette import SIDES
from views.map.action import draw_impacts, draw_shots, draw_trails, draw_zones, shot_ends
from views.map.alt_text import describe
from views.map.art.furniture import furniture_sprite
from views.map.art.props import MARKERS, colour_of, prop_sprite
from views.map.art.slabs import slabs
from views.map.background import Terrain, background
from views.map.camera import RULER, WIDTH, Camera, aim
from views.map.figures import Figure, arrange, draw_figures
from views.map.frame import draw_inset, draw_legend, draw_rulers, legend, legend_height
from views.map.labels import draw_labels
from views.map.scene import Scene

_SMALLEST_MARKER = 30


def paint(scene: Scene) -> Picture:
    """Draw a scene as a JPEG with its alt text. Several threads may call this at once."""
    return Picture(_as_jpeg(draw_map(scene)), "map.jpg", describe(scene))


def _as_jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=80)
    return file.getvalue()


def draw_map(scene: Scene) -> Image.Image:
    """Draw a scene on a new image."""
    camera, terrain = aim(scene), Terrain.of(scene.board, scene.night)
    figures = arrange(scene, camera)
    key = legend(scene, figures)
    image = _draw_view(scene, camera, figures, WIDTH + legend_height(key))
    draw_inset(image, camera, scene, terrain)
    draw_rulers(image, camera, terrain.size)
    draw_legend(image, key)
    return image


def draw_bare_map(scene: Scene, camera: Camera) -> Image.Image:
    """Draw what a camera sees with no inset or legend, and with the rulers' edges left undrawn."""
    return _draw_view(scene, camera, arrange(scene, camera), WIDTH)


def _draw_view(scene: Scene, camera: Camera, figures: list[Figure], height: int) -> Image.Image:
    terrain = Terrain.of(scene.board, scene.night)
    # The rulers and the legend cover whatever this takes in from beyond the view.
    left, top = round(camera.left * camera.scale) - RULER, round(camera.top * camera.scale) - RULER
    image = background(terrain, camera.scale).crop((left, top, left + WIDTH, top + height))
    _draw_placed_terrain(image, camera, scene)
    draw_zones(image, camera, [zone for zone in scene.zones if zone.kind != "gas"])
    _draw_props(image, camera, scene)
    draw_zones(image, camera, [zone for zone in scene.zones if zone.kind == "gas"])
    draw_trails(image, camera, scene, figures)
    draw_labels(image, camera, scene, figures)
    draw_impacts(image, camera, scene, figures)
    draw_figures(image, camera, figures, later=shot_ends(scene))
    draw_shots(image, camera, scene, figures)
    return image


def _draw_placed_terrain(image: Image.Image, camera: Camera, scene: Scene) -> None:
    for piece in scene.placed:
        for slab in slabs(piece):
            if camera.shows(slab.centre, slab.length):
                # Rounded, so that games share their sprites.
                size, bearing = (round(slab.length, 1), slab.width), round(slab.bearing / 10) * 10 % 180
                stamp(image, furniture_sprite(piece.kind, *size, bearing, camera.scale), *camera.pixel(slab.centre))


def _draw_props(image: Image.Image, camera: Camera, scene: Scene) -> None:
    for index, prop in sorted(enumerate(scene.props), key=lambda pair: pair[1].kind in MARKERS):
        if not camera.shows(prop.at, prop.length):
            continue
        length, width = round(prop.length, 1), round(prop.width, 1)
        # Bearings are rounded so that sprites are reused; a small thing can be rounded further unnoticed.
        step = 5 if length > 2.5 else 15
        bearing = round(prop.bearing / step) * step % 360
        if prop.kind in MARKERS:
            length = width = max(length, math.ceil(_SMALLEST_MARKER / camera.scale * 10) / 10)
            bearing = 90
        faction = scene.factions.get(prop.side)
        colour = colour_of(prop.kind, SIDES[faction.colour] if faction else None, index)
        sprite = prop_sprite(prop.kind, length, width, bearing, colour, prop.wrecked, prop.active, camera.scale)
        stamp(image, sprite, *camera.pixel(prop.at))
