"""What just happened, and where it matters: zones, trails and shots."""

import math
from collections.abc import Callable, Sequence
from itertools import compress, pairwise
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from rules.core.geometry import Point
from views.drawing.image_cache import sprites
from views.drawing.lettering import stamp
from views.drawing.palette import BLOOD, GOLD, INK, PAPER, RGB, SIDES, WHITE, shade
from views.map.art.badges import impact
from views.map.art.pen import XY, Pen
from views.map.art.tokens import caption
from views.map.camera import Camera
from views.map.figures import Figure, draw_counters, label_of
from views.map.scene import Scene, Zone

_ZONES: dict[str, tuple[RGB, int]] = {
    "gas": ((208, 236, 110), 120),
    "dust": ((232, 212, 170), 130),
    "danger": ((255, 72, 56), 56),
    "goal": ((96, 240, 150), 48),
    "set-up": ((130, 200, 255), 48),
    "formation": ((255, 176, 96), 40),
}
"""Each kind's colour, and how thickly it is laid on."""
_CLOUDS = ("gas", "dust")
_LARGEST_CLOUD = 320


def zone_colour(zone: Zone) -> RGB:
    return _ZONES[zone.kind][0]


def zone_outline(zone: Zone, camera: Camera) -> list[XY]:
    if len(zone.points) != 1:
        return [camera.pixel(at) for at in zone.points]
    return [camera.pixel(zone.points[0].step(bearing, zone.radius)) for bearing in range(0, 360, 10)]


@sprites
def _cloud(kind: str, radius: int) -> Image.Image:
    colour, alpha = _ZONES[kind]
    rng = Random(kind)
    mask = Image.new("L", (96, 96))
    pen = Pen(mask, 44, (48, 48))
    pen.disc((0, 0), 0.96, (alpha - 30,))
    for _ in range(40):
        at = Point(0, 0).step(rng.uniform(0, 360), 0.75 * math.sqrt(rng.random()))
        pen.disc(at, rng.uniform(0.14, 0.28), (alpha + rng.randrange(-30, 50),))
    side = max(1, round(radius * 96 / 44))
    cloud = Image.new("RGBA", (side, side), colour)
    cloud.putalpha(mask.filter(ImageFilter.GaussianBlur(2)).resize(cloud.size, Image.Resampling.BILINEAR))
    return cloud


def draw_zones(image: Image.Image, camera: Camera, zones: Sequence[Zone]) -> None:
    draw = ImageDraw.Draw(image, "RGBA")
    for zone in zones:
        colour, alpha = _ZONES[zone.kind]
        if len(outline := zone_outline(zone, camera)) < 2:
            continue
        radius = round(zone.radius * camera.scale)
        if zone.kind in _CLOUDS and len(zone.points) == 1 and radius <= _LARGEST_CLOUD:
            stamp(image, _cloud(zone.kind, radius), *camera.pixel(zone.points[0]))
        else:
            draw.polygon(outline, (*colour, alpha))
        if zone.kind != "dust":
            _dashed(draw, [*outline, outline[0]], colour, 14, 8)


def _dashes(path: Sequence[XY], on: float, off: float) -> list[tuple[XY, XY]]:
    dashes, along = [], 0.0
    for (x, y), (u, v) in pairwise(path):
        if not (length := math.hypot(u - x, v - y)):
            continue
        dx, dy = (u - x) / length, (v - y) / length
        start = -(along % (on + off))
        while start < length:
            first, last = max(start, 0), min(start + on, length)
            if last > first:
                dashes.append(((x + dx * first, y + dy * first), (x + dx * last, y + dy * last)))
            start += on + off
        along += length
    return dashes


def _dashed(draw: ImageDraw.ImageDraw, path: Sequence[XY], colour: RGB, on: float, off: float) -> None:
    draw.line(path, (*INK, 110), 5)
    for dash in _dashes(path, on, off):
        draw.line(dash, colour, 3)


def _short_of(start: XY, end: XY, pixels: float) -> XY:
    share = min(1, pixels / (math.dist(start, end) or 1))
    return end[0] + (start[0] - end[0]) * share, end[1] + (start[1] - end[1]) * share


def _arrowhead(draw: ImageDraw.ImageDraw, start: XY, tip: XY, colour: RGB, size: float) -> None:
    angle = math.atan2(start[1] - tip[1], start[0] - tip[0])
    barbs = [(tip[0] + size * math.cos(angle + turn), tip[1] + size * math.sin(angle + turn)) for turn in (-0.5, 0.5)]
    draw.polygon([tip, *barbs], colour, INK)


def draw_move(
    draw: ImageDraw.ImageDraw, path: list[XY], colour: RGB, clearance: float = 0, minor: bool = False
) -> None:
    """Draw an arrow that stops `clearance` short of its end, where a counter stands."""
    end = path[-1]
    path = [at for at in path[:-1] if math.dist(at, end) > clearance + 6]
    if not path:
        return
    tip = _short_of(path[-1], end, clearance)
    shaft = [*path, _short_of(path[-1], tip, 8)]
    if minor:
        draw.line(shaft, (*colour, 170), 2)
    else:
        draw.line(shaft, (*WHITE, 170), 6)
        draw.line(shaft, colour, 4)
        draw.circle(path[0], 4, colour, WHITE)
    _arrowhead(draw, path[-1], tip, colour, 9 if minor else 15)


def draw_shot(draw: ImageDraw.ImageDraw, start: XY, end: XY, hit: bool, clearance: float = 0) -> None:
    tip = _short_of(start, end, clearance)
    if hit:
        shaft = [start, _short_of(start, tip, 10)]
        draw.line(shaft, (*INK, 150), 7)
        draw.line(shaft, BLOOD, 5)
        draw.line(shaft, GOLD, 2)
    else:
        _dashed(draw, [start, tip], WHITE, 13, 11)
    _arrowhead(draw, start, tip, GOLD if hit else WHITE, 20 if hit else 14)


def _counter_finder(camera: Camera, figures: Sequence[Figure]) -> Callable[[Point], tuple[XY, int]]:
    """Return a function that finds the counter at a place, even if it was nudged, and gives its spot and radius."""
    standing = {figure.token.at: (figure.at, figure.look.radius) for figure in figures}
    return lambda at: standing.get(at) or (camera.pixel(at), 0)


def draw_trails(image: Image.Image, camera: Camera, scene: Scene, figures: Sequence[Figure]) -> None:
    draw, place = ImageDraw.Draw(image, "RGBA"), _counter_finder(camera, figures)
    for trail in scene.trails:
        if len(trail.points) > 1:
            faction = scene.factions.get(trail.side)
            end, radius = place(trail.points[-1])
            colour = shade(SIDES[faction.colour], 0.1) if faction else PAPER
            path = [*map(camera.pixel, trail.points[:-1]), end]
            draw_move(draw, path, colour, radius + 2, minor=bool(faction and faction.minor))


def _crossed(figures: Sequence[Figure], lines: Sequence[tuple[complex, complex]]) -> list[Figure]:
    places, found = [complex(*figure.at) for figure in figures], [False] * len(figures)
    widest = max((figure.look.radius for figure in figures), default=0)
    for start, end in lines:
        length = abs(end - start)
        # Turned so that the line runs along the real axis.
        turn = (end - start).conjugate() / length if length else 1
        for index, place in enumerate(places):
            if -widest < (at := (place - start) * turn).imag < widest:
                found[index] = found[index] or abs(at - min(max(at.real, 0), length)) < figures[index].look.radius
    return list(compress(figures, found))


def draw_impacts(image: Image.Image, camera: Camera, scene: Scene, figures: Sequence[Figure]) -> None:
    """Draw where shots land. They go under the counters, or one would hide its neighbours' labels."""
    targets = dict.fromkeys(shot.end for shot in scene.shots if shot.hit)
    for at, radius in map(_counter_finder(camera, figures), targets):
        stamp(image, impact(radius + 14), *at)


def shot_ends(scene: Scene) -> set[Point]:
    """Return the places where shots start or end. The counters there are drawn on top of the shots."""
    return {end for shot in scene.shots for end in (shot.start, shot.end)}


def draw_shots(image: Image.Image, camera: Camera, scene: Scene, figures: Sequence[Figure]) -> None:
    """Draw the shots over the crowd, so that a line can be followed. A label that one crosses is written again."""
    if not scene.shots:
        return
    draw, place = ImageDraw.Draw(image, "RGBA"), _counter_finder(camera, figures)
    # A burst at one target is one line, and a hit if any of it hit.
    shots = {(shot.start, shot.end): shot.hit for shot in sorted(scene.shots, key=lambda shot: shot.hit)}
    lines = []
    for (start, target), hit in shots.items():
        if start != target and (camera.shows(start) or camera.shows(target)):
            end, radius = place(target)
            draw_shot(draw, place(start)[0], end, hit, radius + 2)
            lines.append((complex(*place(start)[0]), complex(*end)))
    ends = shot_ends(scene)
    for token, look, at in _crossed([figure for figure in figures if figure.token.at not in ends], lines):
        if label := label_of(token):
            caption(image, at, look, label, edged=True)
    draw_counters(image, [figure for figure in figures if figure.token.at in ends])
