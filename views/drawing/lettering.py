"""Text in pictures. Any string is safe: what no font can draw is left out."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from views.drawing.image_cache import sprites
from views.drawing.palette import RGB
from views.drawing.typefaces import Face, Type, drawable, length_of, set_text


def _fitted(text: str, size: int, face: Face, width: int) -> tuple[str, Type]:
    """Fit text to a width. It shrinks by up to a fifth, and then loses its end."""
    text, face = drawable(text, face)
    if not width or (length := length_of(text, Type(size, face))) <= width:
        return text, Type(size, face)
    smaller = Type(max(1, round(size * 0.8), int(size * width / length)), face)
    while len(text) > 1 and (length := length_of(text, smaller)) > width + 1:
        text = text[: min(len(text) - 2, int(len(text) * width / length))].rstrip() + "…"
    return text, smaller


@sprites
def lettering(
    text: str, size: int, colour: RGB, outline: RGB | None = None, face: Face = "sans", width: int = 0
) -> Image.Image:
    """Draw one line on a clear ground, no wider than `width` if that is given.

    Its capitals are centred in its height.
    """
    line = _line(text, size, outline is not None, face, width)
    image = Image.new("RGBA", line.box, (*(outline or colour), 0))
    _draw_line(image, (0, 0), line, colour, outline)
    return image


def letter(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: RGB, outline: RGB | None, width: int
) -> None:
    """Write a line straight onto an image. It is quicker than `lettering` for words that are not wanted again."""
    line = _line(text, size, outline is not None, "sans", width)
    corner = int(at[0] - line.box[0] / 2 + 0.5), int(at[1] - line.box[1] / 2 + 0.5)
    _draw_line(image, corner, line, colour, outline)


class _Line(NamedTuple):
    text: str
    chosen: Type
    stroke: int
    box: tuple[int, int]


@lru_cache(maxsize=512)
def _line(text: str, size: int, is_outlined: bool, face: Face, width: int) -> _Line:
    stroke = (1 if size < 20 else 2) if is_outlined else 0
    text, chosen = _fitted(text, size, face, width and max(1, width - 2 * stroke - 3))
    return _Line(
        text, chosen, stroke, (round(length_of(text, chosen)) + 2 * stroke + 2, round(size * 1.25) + 2 * stroke)
    )


def _draw_line(image: Image.Image, corner: tuple[int, int], line: _Line, colour: RGB, outline: RGB | None) -> None:
    text, chosen, stroke, (_, height) = line
    at = corner[0] + stroke + 1, corner[1] + round(height / 2 + chosen.size * 0.355)
    set_text(image, at, text, chosen, colour, outline, stroke)


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: RGB,
    *,
    align: Literal["left", "centre", "right"] = "left",
    face: Face = "sans",
    width: int = 0,
    outline: RGB | None = None,
) -> int:
    """Write one line with its middle at the height of `at`, and return how wide it came out."""
    line = lettering(text, size, colour, outline, face, width)
    left = at[0] - line.width * {"left": 0, "centre": 0.5, "right": 1}[align]
    stamp(image, line, left + line.width / 2, at[1])
    return line.width


def stamp(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    """Lay a sprite on an image, by its centre."""
    width, height = sprite.size
    left, top = int(x - width / 2 + 0.5), int(y - height / 2 + 0.5)
    if image.mode == "RGBA":
        image.alpha_composite(sprite, (left, top))
    else:
        image.paste(sprite, (left, top), sprite)
