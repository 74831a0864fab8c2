"""Text in pictures, in bundled fonts. Any string is safe: what no font can draw is left out."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

from views.image_cache import sprites
from views.text import one_line

Face = Literal["sans", "slab", "wide-coverage"]
RGB = tuple[int, int, int]

_FILES: dict[Face, str] = {
    "sans": "RobotoCondensed-Bold.ttf",
    "slab": "RobotoSlab-Bold.otf",
    "wide-coverage": "DejaVuSansCondensed-Bold.ttf",
}
_LONGEST = 200
_LARGEST_STOCK = 40
_CAN_SHAPE = bool(features.check("raqm"))
_RIGHT_TO_LEFT_RUN = re.compile("[\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*")
_STACKED_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f]+")


@lru_cache(maxsize=16)
def font(size: int, face: Face = "sans") -> ImageFont.FreeTypeFont:
    engine = ImageFont.Layout.RAQM if face == "wide-coverage" and _CAN_SHAPE else ImageFont.Layout.BASIC
    return ImageFont.truetype(Path(__file__).with_name("fonts") / _FILES[face], size, layout_engine=engine)


@lru_cache(maxsize=2048)
def _glyph(character: str, face: Face) -> bytes:
    image = Image.new("L", (16, 16))
    ImageDraw.Draw(image).text((2, 0), character, fill=255, font=font(12, face))
    return image.tobytes()


def _has(character: str, face: Face) -> bool:
    """A font draws the same box for everything that it lacks."""
    return character.isascii() or _glyph(character, face) != _glyph("\U0010fffd", face)


def _drawable(text: str, face: Face) -> tuple[str, Face]:
    if text.isascii():
        return one_line(text[:_LONGEST]), face
    text = _STACKED_ACCENTS.sub(r"\1", unicodedata.normalize("NFC", one_line(text[:_LONGEST])))
    if all(_has(character, face) for character in text):
        return text, face
    kept = "".join(c for c in text if unicodedata.category(c) != "Cf" and _has(c, "wide-coverage"))
    kept = " ".join(kept.split()) or "?"
    if all(_has(character, face) for character in kept):
        return kept, face
    return kept if _CAN_SHAPE else _RIGHT_TO_LEFT_RUN.sub(lambda run: run[0][::-1], kept), "wide-coverage"


class _Type(NamedTuple):
    size: int
    face: Face


def _fitted(text: str, size: int, face: Face, width: int) -> tuple[str, _Type]:
    """Text that is too wide shrinks by up to a fifth, and then loses its end."""
    text, face = _drawable(text, face)
    if not width or (length := _length(text, _Type(size, face))) <= width:
        return text, _Type(size, face)
    smaller = _Type(max(1, round(size * 0.8), int(size * width / length)), face)
    while len(text) > 1 and (length := _length(text, smaller)) > width + 1:
        text = text[: min(len(text) - 2, int(len(text) * width / length))].rstrip() + "…"
    return text, smaller


@sprites
def lettering(
    text: str, size: int, colour: RGB, outline: RGB | None = None, face: Face = "sans", width: int = 0
) -> Image.Image:
    """One line on a clear ground, no wider than `width` if that is given. Its capitals are centred in its height."""
    line = _line(text, size, outline is not None, face, width)
    image = Image.new("RGBA", line.box, (*(outline or colour), 0))
    _draw_line(image, (0, 0), line, colour, outline)
    return image


def letter(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: RGB, outline: RGB | None, width: int
) -> None:
    """The same as stamping its `lettering`, and quicker for words that will not be wanted again."""
    line = _line(text, size, outline is not None, "sans", width)
    corner = int(at[0] - line.box[0] / 2 + 0.5), int(at[1] - line.box[1] / 2 + 0.5)
    _draw_line(image, corner, line, colour, outline)


class _Line(NamedTuple):
    text: str
    chosen: _Type
    stroke: int
    box: tuple[int, int]


@lru_cache(maxsize=512)
def _line(text: str, size: int, is_outlined: bool, face: Face, width: int) -> _Line:
    stroke = (1 if size < 20 else 2) if is_outlined else 0
    text, chosen = _fitted(text, size, face, width and max(1, width - 2 * stroke - 3))
    return _Line(text, chosen, stroke, (round(_length(text, chosen)) + 2 * stroke + 2, round(size * 1.25) + 2 * stroke))


def _draw_line(image: Image.Image, corner: tuple[int, int], line: _Line, colour: RGB, outline: RGB | None) -> None:
    text, chosen, stroke, (_, height) = line
    at = corner[0] + stroke + 1, corner[1] + round(height / 2 + chosen.size * 0.355)
    if not _is_stock(text, chosen):
        draw = ImageDraw.Draw(image)
        draw.text(at, text, colour, font(*chosen), anchor="ls", stroke_width=stroke, stroke_fill=outline)
        return
    if outline:
        _set_letters(image, at, text, outline, chosen, stroke)
    _set_letters(image, at, text, colour, chosen, 0)


def _is_stock(text: str, chosen: _Type) -> bool:
    """Small plain text is set from letters that are kept, since every map has new labels and a glyph is slow."""
    return chosen.size <= _LARGEST_STOCK and text.isascii()


def _length(text: str, chosen: _Type) -> float:
    return sum(_advances(text, chosen)) if _is_stock(text, chosen) else font(*chosen).getlength(text)


def _advances(text: str, chosen: _Type) -> list[float]:
    return [_advance(text[index : index + 2], chosen) for index in range(len(text))]


@lru_cache(maxsize=2048)
def _advance(pair: str, chosen: _Type) -> float:
    """From the first letter to the second, or to the end."""
    return font(*chosen).getlength(pair) - (_advance(pair[1], chosen) if pair[1:] else 0)


@lru_cache(maxsize=1024)
def _letter(character: str, chosen: _Type, stroke: int) -> tuple[Any, tuple[int, int]]:
    return font(*chosen).getmask2(character, "L", stroke_width=stroke, anchor="ls", stroke_filled=True)


def _set_letters(image: Image.Image, at: tuple[float, int], text: str, colour: RGB, chosen: _Type, stroke: int) -> None:
    (x, baseline), pixels = at, image.im
    for character, advance in zip(text, _advances(text, chosen), strict=True):
        mask, (across, down) = _letter(character, chosen, stroke)
        (width, height), left, top = mask.size, round(x) + across, baseline + down
        if width and height:
            pixels.paste((*colour, 255), (left, top, left + width, top + height), mask)
        x += advance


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
        # `Image.paste` checks its arguments for longer than a small sprite takes to paste.
        pixels = sprite.im
        image.im.paste(pixels, (left, top, left + width, top + height), pixels)
