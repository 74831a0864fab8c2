"""Drawing in inches, in a thing's own frame: x runs toward its front, and y toward its right."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PIL import Image, ImageDraw, ImageFilter

XY = tuple[float, float]
Paint = tuple[int, ...]
Bounds = tuple[float, float, float, float]

_CIRCLE = [(math.cos(step * math.tau / 32), math.sin(step * math.tau / 32)) for step in range(32)]
_FINE = 3


class Pen:
    """On an RGB image a colour with alpha is blended; on a sprite it replaces what was there."""

    def __init__(self, image: Image.Image, scale: float, origin: XY = (0, 0), bearing: float = 90) -> None:
        self.image = image
        self.scale = scale
        self._origin = origin
        # Rounded, so that a hair's error in a right angle puts no step in a straight edge.
        self._sin, self._cos = round(math.sin(math.radians(bearing)), 6), round(math.cos(math.radians(bearing)), 6)
        self._draw = ImageDraw.Draw(image, "RGBA" if image.mode == "RGB" else None)

    @property
    def sunny_side(self) -> int:
        """Return the sign of y on the side that faces the light, which comes from the northwest."""
        return -1 if self._cos + self._sin > 0 else 1

    def moved(self, to: XY, bearing: float) -> "Pen":
        return Pen(self.image, self.scale, self._pixels([to])[0], bearing)

    def _pixels(self, points: Iterable[XY]) -> list[XY]:
        (left, top), sin, cos = self._origin, self._sin * self.scale, self._cos * self.scale
        return [(left + x * sin + y * cos, top - x * cos + y * sin) for x, y in points]

    def shape(self, points: Iterable[XY], fill: Paint | None, edge: Paint | None = None, width: float = 0.06) -> None:
        pixels = self._pixels(points)
        if fill:
            self._draw.polygon(pixels, fill)
        if edge:
            self._draw.line([*pixels, pixels[0]], edge, max(1, round(width * self.scale)))

    def box(
        self, bounds: Bounds, fill: Paint | None, edge: Paint | None = None, width: float = 0.06, rounded: float = 0
    ) -> None:
        left, top, right, bottom = bounds
        if not rounded:
            self.shape([(left, top), (right, top), (right, bottom), (left, bottom)], fill, edge, width)
            return
        r = min(rounded, abs(right - left) / 2, abs(bottom - top) / 2)
        centres = [(right - r, bottom - r), (left + r, bottom - r), (left + r, top + r), (right - r, top + r)]
        arcs = [(centre, _CIRCLE[(8 * n + step) % 32]) for n, centre in enumerate(centres) for step in (0, 2, 4, 6, 8)]
        self.shape([(x + r * dx, y + r * dy) for (x, y), (dx, dy) in arcs], fill, edge, width)

    def oval(
        self, at: XY, rx: float, ry: float, fill: Paint | None, edge: Paint | None = None, width: float = 0.06
    ) -> None:
        self.shape([(at[0] + rx * dx, at[1] + ry * dy) for dx, dy in _CIRCLE], fill, edge, width)

    def disc(self, at: XY, radius: float, fill: Paint | None, edge: Paint | None = None, width: float = 0.06) -> None:
        centre = self._pixels([at])[0]
        self._draw.circle(centre, max(0.5, radius * self.scale), fill, edge, max(1, round(width * self.scale)))

    def line(self, points: Iterable[XY], colour: Paint, width: float = 0.05) -> None:
        pixels = max(1, round(width * self.scale))
        self._draw.line(self._pixels(points), colour, pixels, "curve" if pixels > 4 else None)


def sprite_pen(reach: float, scale: float, bearing: float = 90) -> Pen:
    """Make a pen at the centre of a clear, oversized square. `finished` shrinks it, which smooths its edges."""
    side = 2 * math.ceil(reach * scale) * _FINE
    return Pen(Image.new("RGBA", (side, side)), scale * _FINE, (side / 2, side / 2), bearing)


def finished(pen: Pen, shadow: float = 0) -> Image.Image:
    """Shrink a sprite to its true size, with a shadow that falls `shadow` pixels."""
    sprite = pen.image.reduce(_FINE)
    return shadowed(sprite, shadow) if shadow else sprite


def shadowed(sprite: Image.Image, shadow: float) -> Image.Image:
    under = Image.new("RGBA", sprite.size)
    under.paste((0, 0, 0, 130), (round(shadow), round(shadow)), sprite.getchannel("A"))
    under.putalpha(under.getchannel("A").filter(ImageFilter.BoxBlur(shadow * 0.7)))
    under.alpha_composite(sprite)
    return under


def trimmed(sprite: Image.Image, keep: int = 0) -> Image.Image:
    """Crop a sprite's clear margins, which are slow to paste. It keeps its centre, and is at least `keep` wide."""
    left, top, right, bottom = sprite.getbbox() or (0, 0, *sprite.size)
    x, y = min(left, sprite.width - right, (sprite.width - keep) // 2), min(top, sprite.height - bottom)
    return sprite.crop((x, y, sprite.width - x, sprite.height - y))


def pixel_box(image: Image.Image, bounds: Bounds, scale: float, margin: float = 0) -> tuple[int, int, int, int]:
    """Return the part of a table's image that holds some bounds in inches. It is never empty."""
    left, top = (min(max(0, int((edge - margin) * scale)), image.width - 1) for edge in bounds[:2])
    right, bottom = (min(image.width, math.ceil((edge + margin) * scale) + 1) for edge in bounds[2:])
    return left, top, max(right, left + 1), max(bottom, top + 1)


def _outline_mask(box: tuple[int, int, int, int], scale: float, outline: Iterable[XY]) -> Image.Image:
    left, top, right, bottom = box
    mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    Pen(mask, 2 * scale, (-2 * left, -2 * top)).shape(outline, (255,))
    return mask.reduce(2)


@contextmanager
def patch(table: Image.Image, scale: float, bounds: Bounds, smooth: bool, clip: Iterable[XY] = ()) -> Iterator[Pen]:
    """Give a pen on part of the table: at double size if it is to be `smooth`, and kept within any `clip`."""
    box = pixel_box(table, bounds, scale, margin=0.3)
    fine = 2 if smooth else 1
    part = table.crop(box)
    if smooth:
        part = part.resize((part.width * fine, part.height * fine), Image.Resampling.NEAREST)
    yield Pen(part, scale * fine, (-box[0] * fine, -box[1] * fine))
    outline = list(clip)
    table.paste(part.reduce(fine) if smooth else part, box, _outline_mask(box, scale, outline) if outline else None)


def spaced(length: float, gap: float) -> list[float]:
    """List the middles of equal parts, each about `gap` long, of a length that is centred on 0."""
    parts = max(1, round(length / gap))
    return [length * ((part + 0.5) / parts - 0.5) for part in range(parts)]


def centred(length: float, width: float, inset: float = 0) -> Bounds:
    x, y = max(0.01, length / 2 - inset), max(0.01, width / 2 - inset)
    return -x, -y, x, y
