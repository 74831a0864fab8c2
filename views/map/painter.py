"""Paints a scene. All that is slow is cached, so a click pays for one crop, some pastes and one JPEG."""

import math
from collections.abc import Callable

from PIL import Image

from views.card import Picture
from views.lettering import stamp
from views.map.action import draw_impacts, draw_shots, draw_trails, draw_zones, shot_ends
from views.map.alt_text import describe
from views.map.art.props import MARKERS, colour_of, prop_sprite
from views.map.background import Terrain
from views.map.camera import WIDTH, Camera, aim
from views.map.canvas import Backdrop, canvas, wipe
from views.map.figures import arrange, draw_figures
from views.map.frame import draw_inset, draw_legend, draw_rulers, legend, legend_height
from views.map.jpeg import pack
from views.map.labels import draw_labels
from views.map.scene import Scene
from views.palette import SIDES

_SMALLEST_MARKER = 30


def paint(scene: Scene) -> Picture:
    """Safe to call from several threads at once."""
    return start_painting(scene)()


def start_painting(scene: Scene) -> Callable[[], Picture]:
    """Draw the map, and leave it to be packed in the background. What is returned waits for that."""
    image, backdrop = _drawn(scene)
    packed = pack(image)
    packed.add_done_callback(lambda _: wipe(image, backdrop))
    alt = describe(scene)
    return lambda: Picture(packed.result(), "map.jpg", alt)


def draw_map(scene: Scene) -> Image.Image:
    """The map before it is packed. The caller may keep it."""
    return _drawn(scene)[0]


def _drawn(scene: Scene) -> tuple[Image.Image, Backdrop]:
    camera, terrain = aim(scene), Terrain.of(scene.board, scene.night)
    figures = arrange(scene, camera)
    key = legend(scene, figures)
    backdrop = Backdrop(terrain, scene.placed, camera._replace(inset=None), WIDTH + legend_height(key))
    image = canvas(backdrop)
    draw_zones(image, camera, [zone for zone in scene.zones if zone.kind != "gas"])
    _draw_props(image, camera, scene)
    draw_zones(image, camera, [zone for zone in scene.zones if zone.kind == "gas"])
    draw_trails(image, camera, scene, figures)
    draw_labels(image, camera, scene, figures)
    draw_impacts(image, camera, scene, figures)
    draw_figures(image, camera, figures, later=shot_ends(scene))
    draw_shots(image, camera, scene, figures)
    draw_inset(image, camera, scene, terrain)
    draw_rulers(image, camera, terrain.size)
    draw_legend(image, key)
    return image, backdrop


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
