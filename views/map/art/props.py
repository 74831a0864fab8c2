"""Vehicles, animals and things left lying about. Each is drawn with its front toward +x."""

import math
from collections.abc import Callable
from functools import partial

from PIL import Image, ImageEnhance

from views.drawing.image_cache import sprites
from views.drawing.lettering import write
from views.drawing.palette import GOLD, INK, PAPER, RGB, WHITE, mix, shade
from views.map.art.pen import Pen, centred, finished, spaced, sprite_pen, trimmed
from views.map.scene import PropKind

_TYRE: RGB = (28, 28, 30)
_GLASS: RGB = (164, 204, 222)
_WOOD: RGB = (150, 106, 62)
_BRASS: RGB = (218, 176, 76)


def _wheels(pen: Pen, xs: tuple[float, ...], y: float, half: float, colour: RGB = _TYRE, thick: float = 0.14) -> None:
    for x in xs:
        for side in (-y, y):
            pen.box((x - half, side - thick, x + half, side + thick), colour, INK, 0.04, rounded=thick)


def _bonnet(pen: Pen, x: float, y: float, back: float, colour: RGB) -> None:
    pen.line([(x * 0.97, -y * 0.7), (x * 0.97, y * 0.7)], (214, 216, 218), 0.1)
    nose = [(back, -y * 0.66), (x * 0.92, -y * 0.4), (x * 0.92, y * 0.4), (back, y * 0.66)]
    pen.shape(nose, colour, INK, 0.05)
    pen.line([(back, 0), (x * 0.92, 0)], shade(colour, 0.35))
    for side in (-1, 1):
        pen.disc((x * 0.86, side * y * 0.62), y * 0.15, (255, 244, 190), INK, 0.03)


def _sedan(pen: Pen, x: float, y: float, colour: RGB) -> None:
    pen.box((-x * 0.5, -y * 0.94, x * 0.5, y * 0.94), _TYRE)
    _wheels(pen, (-x * 0.6, x * 0.62), y * 0.74, x * 0.29, shade(colour, -0.45), y * 0.26)
    pen.box((-x, -y * 0.36, -x * 0.8, y * 0.36), _TYRE, rounded=0.1)
    _bonnet(pen, x, y, x * 0.25, colour)
    pen.box((-x * 0.88, -y * 0.76, x * 0.36, y * 0.76), colour, INK, 0.05, rounded=y * 0.4)
    pen.box((-x * 0.76, -y * 0.64, x * 0.28, y * 0.64), _GLASS, rounded=y * 0.25)
    pen.box((-x * 0.68, -y * 0.6, x * 0.12, y * 0.6), shade(colour, 0.12), shade(colour, -0.3), 0.04, y * 0.22)


def _police_car(pen: Pen, x: float, y: float, colour: RGB) -> None:
    _sedan(pen, x, y, mix(colour, INK, 0.55))
    pen.box((-x * 0.68, -y * 0.6, x * 0.12, y * 0.6), WHITE, INK, 0.04, y * 0.22)
    pen.disc((-x * 0.08, 0), y * 0.26, (232, 40, 40), INK, 0.04)


def _truck(pen: Pen, x: float, y: float, colour: RGB) -> None:
    _wheels(pen, (-x * 0.55, x * 0.68), y * 0.78, x * 0.2, thick=y * 0.22)
    _bonnet(pen, x, y, x * 0.5, colour)
    pen.box((x * 0.14, -y * 0.78, x * 0.58, y * 0.78), _GLASS, INK, 0.05, rounded=0.15)
    pen.box((x * 0.14, -y * 0.78, x * 0.48, y * 0.78), shade(colour, 0.1), INK, 0.05, rounded=0.15)
    _planked(pen, (-x, -y * 0.92, x * 0.1, y * 0.92), mix(_WOOD, colour, 0.3))


def _planked(pen: Pen, bounds: tuple[float, float, float, float], colour: RGB) -> None:
    left, top, right, bottom = bounds
    pen.box(bounds, shade(colour, -0.25), INK)
    pen.box((left + 0.12, top + 0.12, right - 0.12, bottom - 0.12), colour)
    for y in spaced(bottom - top, 0.3):
        pen.line([(left + 0.12, y), (right - 0.12, y)], shade(colour, -0.3), 0.03)


def _tracks(pen: Pen, back: float, front: float, y: float) -> None:
    pen.box((back, -y, front, y), (48, 46, 44), INK, rounded=0.12)
    for link in spaced(front - back, 0.2):
        pen.line([((back + front) / 2 + link, -y), ((back + front) / 2 + link, y)], (104, 100, 94), 0.04)


def _half_track(pen: Pen, x: float, y: float, colour: RGB) -> None:
    _tracks(pen, -x * 0.95, x * 0.15, y)
    _wheels(pen, (x * 0.66,), y * 0.76, x * 0.2, thick=y * 0.2)
    hull = [(-x, -y * 0.76), (x * 0.3, -y * 0.76), (x, -y * 0.46), (x, y * 0.46), (x * 0.3, y * 0.76), (-x, y * 0.76)]
    pen.shape(hull, colour, INK)
    pen.box((-x * 0.88, -y * 0.54, x * 0.1, y * 0.54), shade(colour, -0.45))
    pen.line([(0, 0), (x * 0.55, 0)], INK, 0.1)


def _tank(heavy: bool, pen: Pen, x: float, y: float, colour: RGB) -> None:
    _tracks(pen, -x, x, y)
    pen.box((-x * 0.92, -y * 0.66, x * 0.9, y * 0.66), colour, INK, rounded=0.1)
    pen.box((x * 0.6, -y * 0.6, x * 0.86, y * 0.6), shade(colour, 0.18))
    for grille in (0.82, 0.72, 0.62):
        pen.line([(-x * grille, -y * 0.42), (-x * grille, y * 0.42)], shade(colour, -0.5), 0.06)
    muzzle, bore = (x * 1.42, 0.2) if heavy else (x * 1.25, 0.14)
    pen.box((0, -bore / 2, muzzle, bore / 2), shade(colour, -0.15), INK, 0.04)
    if heavy:
        pen.box((muzzle - 0.25, -bore * 0.8, muzzle, bore * 0.8), shade(colour, -0.3), INK, 0.04)
    pen.box(centred(x * 0.95, y * 1.2), shade(colour, 0.14), INK, rounded=y * (0.2 if heavy else 0.6))
    pen.disc((-x * 0.12, -y * 0.18), y * 0.2, shade(colour, -0.15), INK, 0.03)


def _wagon(pen: Pen, x: float, y: float, colour: RGB) -> None:
    _wheels(pen, (-x * 0.55, x * 0.5), y * 0.92, x * 0.3, shade(_WOOD, -0.45), 0.08)
    pen.line([(x * 0.8, 0), (x * 1.2, 0)], shade(_WOOD, -0.4), 0.12)
    _planked(pen, (-x, -y * 0.74, x * 0.92, y * 0.74), colour)
    pen.box((-x * 0.92, -y * 0.8, x * 0.5, y * 0.8), PAPER, INK, 0.05, rounded=0.2)
    for hoop in spaced(x * 1.3, 0.5):
        pen.line([(hoop - x * 0.21, -y * 0.76), (hoop - x * 0.21, y * 0.76)], shade(PAPER, -0.25), 0.06)


def _coach(pen: Pen, x: float, y: float, colour: RGB) -> None:
    _wheels(pen, (-x * 0.55, x * 0.55), y * 0.92, x * 0.32, _BRASS, 0.08)
    _planked(pen, (-x, -y * 0.56, x, y * 0.56), _WOOD)
    pen.box((-x * 0.72, -y * 0.78, x * 0.52, y * 0.78), colour, INK, rounded=0.3)
    pen.box((-x * 0.6, -y * 0.58, x * 0.4, y * 0.58), None, _BRASS, 0.05, rounded=0.2)
    pen.box((-x * 0.45, -y * 0.4, -x * 0.05, y * 0.3), (96, 66, 42), INK, 0.04)


def _cart(pen: Pen, x: float, y: float, colour: RGB) -> None:
    _wheels(pen, (-x * 0.25,), y * 0.92, x * 0.45, shade(_WOOD, -0.45), 0.08)
    for side in (-0.45, 0.45):
        pen.line([(0, y * side), (x * 1.1, y * side)], shade(_WOOD, -0.4), 0.1)
    _planked(pen, (-x, -y * 0.74, x * 0.5, y * 0.74), colour)


def _gatling(pen: Pen, x: float, y: float, colour: RGB) -> None:
    pen.line([(-x, 0), (0, 0)], shade(colour, -0.2), 0.24)
    pen.line([(0, -y), (0, y)], INK, 0.12)
    _wheels(pen, (0,), y * 0.85, x * 0.6, shade(colour, -0.3), 0.09)
    pen.box((-x * 0.35, -y * 0.3, x * 1.1, y * 0.3), _BRASS, INK, 0.04, rounded=0.08)
    for barrel in (-0.14, 0.14):
        pen.line([(x * 0.15, y * barrel), (x * 1.1, y * barrel)], INK, 0.05)


def _cattle(pen: Pen, x: float, y: float, colour: RGB) -> None:
    y = min(y, x * 0.56)
    pen.line([(-x * 0.8, 0), (-x * 1.08, y * 0.25)], INK, 0.06)
    pen.box((-x * 0.9, -y * 0.78, x * 0.5, y * 0.78), colour, INK, 0.05, rounded=y * 0.7)
    pen.oval((-x * 0.42, -y * 0.2), x * 0.24, y * 0.36, PAPER)
    pen.oval((x * 0.05, y * 0.3), x * 0.16, y * 0.26, PAPER)
    horns = [(x * 0.9, -y), (x * 0.62, -y * 0.75), (x * 0.58, 0), (x * 0.62, y * 0.75), (x * 0.9, y)]
    pen.line(horns, INK, 0.15)
    pen.line(horns, WHITE, 0.08)
    pen.oval((x * 0.7, 0), x * 0.32, y * 0.4, shade(colour, -0.2), INK, 0.04)


def _horse(pen: Pen, x: float, y: float, colour: RGB) -> None:
    y = min(y, x * 0.5)
    pen.oval((-x * 0.88, 0), x * 0.22, y * 0.2, INK)
    pen.oval((-x * 0.2, 0), x * 0.62, y * 0.72, colour, INK, 0.05)
    pen.oval((x * 0.45, 0), x * 0.35, y * 0.36, colour, INK, 0.04)
    pen.oval((x * 0.82, 0), x * 0.25, y * 0.3, shade(colour, 0.1), INK, 0.04)
    pen.line([(x * 0.15, 0), (x * 0.7, 0)], INK, 0.09)
    pen.box((-x * 0.35, -y * 0.7, x * 0.02, y * 0.7), (186, 66, 50), INK, 0.03)
    pen.oval((-x * 0.16, 0), x * 0.16, y * 0.4, (70, 44, 28))


def _loot(pen: Pen, x: float, y: float, colour: RGB) -> None:
    pen.shape([(0, -y * 0.3), (-x * 0.5, -y), (x * 0.5, -y)], colour, INK, 0.05)
    pen.oval((0, y * 0.2), x * 0.85, y * 0.78, colour, INK)
    write(
        pen.image,
        (pen.image.width / 2, pen.image.height / 2 + y * 0.2 * pen.scale),
        "$",
        round(y * 1.3 * pen.scale),
        INK,
        align="centre",
    )


def _dynamite(pen: Pen, x: float, y: float, colour: RGB) -> None:
    for stick in (-0.42, 0, 0.42):
        pen.box((-x * 0.9, y * (stick - 0.21), x * 0.5, y * (stick + 0.21)), colour, INK, 0.04)
    pen.line([(-x * 0.2, -y * 0.63), (-x * 0.2, y * 0.63)], INK, 0.1)
    pen.line([(x * 0.5, 0), (x * 0.9, -y * 0.3)], WHITE, 0.07)
    pen.shape(burst((x * 0.9, -y * 0.3), x * 0.42, 6), GOLD)


def _fire(pen: Pen, x: float, y: float, colour: RGB) -> None:
    flame = [(0, 0.9), (-0.6, 0.7), (-0.85, 0.15), (-0.65, -0.45), (-0.38, -0.15), (-0.2, -0.7), (0.12, -1.1)]
    flame += [(0.36, -0.35), (0.62, -0.6), (0.85, 0.15), (0.6, 0.7)]
    for share, tone in ((1, (214, 58, 26)), (0.72, (250, 146, 32)), (0.4, (255, 232, 120))):
        pen.shape([(u * x * share, (v * share + 0.7 * (1 - share)) * y) for u, v in flame], tone)


def _flag(pen: Pen, x: float, y: float, colour: RGB) -> None:
    pen.oval((-x * 0.5, y * 0.9), x * 0.4, y * 0.2, (90, 84, 76), INK, 0.04)
    pen.line([(-x * 0.5, y * 0.9), (-x * 0.5, -y)], INK, 0.12)
    pen.shape([(-x * 0.45, -y), (x, -y * 0.9), (x * 0.6, -y * 0.45), (x, 0), (-x * 0.45, 0)], colour, INK)


def _weapon(pen: Pen, x: float, y: float, colour: RGB) -> None:
    pen.shape([(-x, y * 0.5), (-x, 0), (-x * 0.3, -y * 0.2), (-x * 0.2, y * 0.1)], _WOOD, WHITE, 0.04)
    pen.box((-x * 0.3, -y * 0.24, x, y * 0.06), colour, WHITE, 0.04)


def burst(at: tuple[float, float], radius: float, points: int, waist: float = 0.48) -> list[tuple[float, float]]:
    """Return the outline of a star."""
    spokes = [(step * math.pi / points, radius * (waist if step % 2 else 1)) for step in range(2 * points)]
    return [(at[0] + reach * math.sin(angle), at[1] - reach * math.cos(angle)) for angle, reach in spokes]


_PAINTWORK: list[RGB] = [(62, 88, 78), (128, 112, 92), (186, 172, 140), (120, 128, 126), (70, 68, 70)]
_ARMOUR: list[RGB] = [(112, 118, 88)]
_HIDES: list[RGB] = [(134, 80, 46), (90, 60, 44), (168, 112, 62)]
_PROPS: dict[PropKind, tuple[Callable[[Pen, float, float, RGB], None], list[RGB]]] = {
    "sedan": (_sedan, _PAINTWORK),
    "police-car": (_police_car, [(40, 52, 88)]),
    "truck": (_truck, _PAINTWORK),
    "half-track": (_half_track, _ARMOUR),
    "tank": (partial(_tank, False), _ARMOUR),
    "heavy-tank": (partial(_tank, True), _ARMOUR),
    "wagon": (_wagon, [_WOOD]),
    "coach": (_coach, [(140, 44, 40)]),
    "cart": (_cart, [_WOOD]),
    "gatling": (_gatling, [_WOOD]),
    "cattle": (_cattle, _HIDES),
    "horse": (_horse, _HIDES),
    "loot": (_loot, [(240, 206, 96)]),
    "dynamite": (_dynamite, [(214, 44, 40)]),
    "fire": (_fire, [GOLD]),
    "flag": (_flag, [PAPER]),
    "weapon": (_weapon, [(44, 46, 52)]),
}
MARKERS: frozenset[PropKind] = frozenset({"loot", "dynamite", "fire", "flag", "weapon"})
"""These kinds stand upright whatever their bearing, and are never drawn too small to see."""
_OWN_COLOUR: frozenset[PropKind] = frozenset({"cattle", "horse", "loot", "dynamite", "weapon"})


def colour_of(kind: PropKind, side: RGB | None, variety: int) -> RGB:
    colours = _PROPS[kind][1]
    own = colours[variety % len(colours)]
    if side is None or kind in _OWN_COLOUR:
        return own
    return side if kind == "flag" else mix(side, colours[0], 0.3)


@sprites
def prop_sprite(
    kind: PropKind, length: float, width: float, bearing: int, colour: RGB, wrecked: bool, active: bool, scale: float
) -> Image.Image:
    x, y = length / 2, width / 2
    pen = sprite_pen(max(math.hypot(x, y), x * 1.45 if "tank" in kind else x * 1.2) + 0.4, scale, bearing)
    if active:
        pen.box(centred(length, width, -5 / scale), GOLD, INK, 1.2 / scale, rounded=0.5)
    _PROPS[kind][0](pen, x, y, colour)
    if wrecked:
        pen.shape(burst((x * 0.2, 0), y * 0.9, 7, 0.6), INK)
    sprite = finished(pen, shadow=scale * 0.1)
    if wrecked:
        sprite = ImageEnhance.Brightness(ImageEnhance.Color(sprite).enhance(0.15)).enhance(0.7)
        if kind not in (*_OWN_COLOUR, "wagon"):
            flames = sprite_pen(sprite.width / 2 / scale - 1e-6, scale)
            _fire(flames, y * 0.55, y * 0.6, GOLD)
            sprite.alpha_composite(finished(flames))
    return trimmed(sprite)
