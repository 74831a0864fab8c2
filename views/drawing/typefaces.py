"""The bundled fonts: which of them can draw a text, how long it comes out, and its letters."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

from views.drawing.palette import RGB
from views.text import one_line

Face = Literal[
    "sans", "slab", "wide-coverage", "serif", "bold-serif", "poster", "blackletter", "wood-type", "stencil",
    "heavy-stencil", "typewriter",
]  # fmt: skip

_FILES: dict[Face, str] = {
    "sans": "RobotoCondensed-Bold.ttf",
    "slab": "RobotoSlab-Bold.otf",
    "wide-coverage": "DejaVuSansCondensed-Bold.ttf",
    "serif": "PTSerif.woff",
    "bold-serif": "PTSerif-Bold.woff",
    "poster": "Anton.woff",
    "blackletter": "UnifrakturCook.woff",
    "wood-type": "Rye.woff",
    "stencil": "StardosStencil-Bold.woff",
    "heavy-stencil": "BlackOpsOne.woff",
    "typewriter": "SpecialElite.woff",
}
_LONGEST = 200
_LARGEST_STOCK = 40
_CAN_SHAPE = bool(features.check("raqm"))
_RIGHT_TO_LEFT_RUN = re.compile("[\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*")
_STACKED_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f]+")


@lru_cache(maxsize=16)
def _font(size: int, face: Face = "sans") -> ImageFont.FreeTypeFont:
    engine = ImageFont.Layout.RAQM if face == "wide-coverage" and _CAN_SHAPE else ImageFont.Layout.BASIC
    return ImageFont.truetype(Path(__file__).with_name("fonts") / _FILES[face], size, layout_engine=engine)


@lru_cache(maxsize=2048)
def _glyph(character: str, face: Face) -> bytes:
    image = Image.new("L", (16, 16))
    ImageDraw.Draw(image).text((2, 0), character, fill=255, font=_font(12, face))
    return image.tobytes()


def _has(character: str, face: Face) -> bool:
    """Tell whether a font has a character. It draws the same box for everything that it lacks."""
    return character.isascii() or _glyph(character, face) != _glyph("\U0010fffd", face)


def drawable(text: str, face: Face) -> tuple[str, Face]:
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


def face_for(text: str, wanted: Face) -> Face:
    """Return the wanted face, or else the nearest that has every letter of the text that any font has."""
    letters = {letter for letter in text if can_draw(letter)}
    faces: tuple[Face, ...] = (wanted, "sans" if wanted == "poster" else "slab")
    return next((face for face in faces if all(_has(letter, face) for letter in letters)), "wide-coverage")


def can_draw(character: str) -> bool:
    return _has(character, "wide-coverage")


def capital_height(chosen: "Type") -> int:
    return -int(_font(*chosen).getbbox("H", anchor="ls")[1])


class Type(NamedTuple):
    size: int
    face: Face


def set_text(
    image: Image.Image, at: tuple[int, int], text: str, chosen: Type, colour: RGB, outline: RGB | None, stroke: int
) -> None:
    """Draw text, with `at` as the left end of its baseline."""
    if not _uses_cached_letters(text, chosen):
        draw = ImageDraw.Draw(image)
        draw.text(at, text, colour, _font(*chosen), anchor="ls", stroke_width=stroke, stroke_fill=outline)
        return
    if outline:
        _set_letters(image, at, text, outline, chosen, stroke)
    _set_letters(image, at, text, colour, chosen, 0)


def _uses_cached_letters(text: str, chosen: Type) -> bool:
    """Tell whether text is small and plain enough to set from cached letters, which is quicker than drawing it."""
    return chosen.size <= _LARGEST_STOCK and text.isascii()


def length_of(text: str, chosen: Type) -> float:
    return sum(_advances(text, chosen)) if _uses_cached_letters(text, chosen) else _font(*chosen).getlength(text)


def _advances(text: str, chosen: Type) -> list[float]:
    return [_advance(text[index : index + 2], chosen) for index in range(len(text))]


@lru_cache(maxsize=2048)
def _advance(pair: str, chosen: Type) -> float:
    """Measure from the start of a pair's first letter to the start of its second, or to the end of a lone one."""
    return _font(*chosen).getlength(pair) - (_advance(pair[1], chosen) if pair[1:] else 0)


@lru_cache(maxsize=1024)
def _letter(character: str, chosen: Type, stroke: int) -> tuple[Image.Image, tuple[int, int]]:
    """Return a letter's mask, and where its corner lies from the start of its baseline."""
    font = _font(*chosen)
    left, top, right, bottom = map(int, font.getbbox(character, stroke_width=stroke, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls", stroke_width=stroke)
    return mask, (left, top)


def _set_letters(image: Image.Image, at: tuple[float, int], text: str, colour: RGB, chosen: Type, stroke: int) -> None:
    x, baseline = at
    for character, advance in zip(text, _advances(text, chosen), strict=True):
        mask, (across, down) = _letter(character, chosen, stroke)
        image.paste(colour, (round(x) + across, baseline + down), mask)
        x += advance
