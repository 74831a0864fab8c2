"""Sets text in a column of newsprint. Any string is safe, in any script and of any length."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

from PIL import Image, ImageDraw

from views.drawing.palette import RGB
from views.drawing.typefaces import Face, Type, can_draw, capital_height, drawable, face_for, length_of, set_text
from views.text import one_line

Align = Literal["left", "centre", "right"]

_LONGEST = 600
_UNPRINTABLE = re.compile("\0+")
_LEFT_TO_RIGHT = "\u200e"


def printable(text: str) -> str:
    """Return as much of a text as the fonts can draw, with a question mark for each run that they cannot."""
    letters = (c for c in unicodedata.normalize("NFC", one_line(text))[:_LONGEST] if unicodedata.category(c) != "Cf")
    return _UNPRINTABLE.sub("?", "".join(c if can_draw(c) else "\0" for c in letters))


def _pieces(word: str, chosen: Type, width: int) -> Iterator[str]:
    """Break a word that is wider than the column."""
    while len(word) > 1 and (length := length_of(word, chosen)) > width:
        cut = max(1, min(len(word) - 1, int(len(word) * width / length)))
        while cut > 1 and length_of(word[:cut], chosen) > width:
            cut -= 1
        yield word[:cut]
        word = word[cut:]
    yield word


def wrapped(text: str, chosen: Type, width: int) -> list[str]:
    lines: list[str] = []
    for piece in (piece for word in text.split() for piece in _pieces(word, chosen, width)):
        if lines and length_of(f"{lines[-1]} {piece}", chosen) <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def _balanced(text: str, chosen: Type, width: int) -> list[str]:
    """Wrap a headline to the same number of lines, but so that the last is not one short word."""
    lines = wrapped(text, chosen, width)
    for share in (0.6, 0.7, 0.8, 0.9):
        narrower = wrapped(text, chosen, round(width * share))
        if len(narrower) == len(lines) and " ".join(narrower) == text:
            return narrower
    return lines


def _ending_in_dots(line: str, chosen: Type, width: int) -> str:
    while line and length_of(f"{line}…", chosen) > width:
        line = line[:-1].rstrip()
    return f"{line}…"


def _set_line(image: Image.Image, at: tuple[float, int], line: str, chosen: Type, colour: RGB, align: Align) -> None:
    """Set a line on its baseline."""
    if chosen.face == "wide-coverage":
        # Without the mark, a line that starts with a Hebrew or Arabic name would be laid out from the right.
        line = _LEFT_TO_RIGHT + drawable(line, chosen.face)[0]
    left = at[0] - length_of(line, chosen) * {"left": 0, "centre": 0.5, "right": 1}[align]
    set_text(image, (round(left), at[1]), line, chosen, colour, None, 0)


def put(
    image: Image.Image, at: tuple[float, float], text: str, most: Type, colour: RGB, width: int, align: Align = "centre"
) -> None:
    """Set one line with its capitals centred on the height of `at`. To fit, it shrinks and then loses its end."""
    text = printable(text)
    chosen = Type(most.size, face_for(text, most.face))
    if (length := length_of(text, chosen)) > width:
        chosen = Type(max(min(most.size, 22), int(most.size * width / length) - 1), chosen.face)
    if length_of(text, chosen) > width:
        text = _ending_in_dots(text[:80], chosen, width)
    _set_line(image, (at[0], round(at[1] + capital_height(chosen) / 2)), text, chosen, colour, align)


class Column:
    """A clear strip that is filled from the top down."""

    def __init__(self, width: int, ink: RGB) -> None:
        self.width, self.ink = width, ink
        self.image = Image.new("RGBA", (width, 0), (*ink, 0))
        self.is_whole = True
        """Whether every text was set in full."""

    @property
    def height(self) -> int:
        return self.image.height

    @property
    def draw(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image)

    def extend(self, by: int) -> int:
        """Make room at the foot, and return where it begins."""
        top, longer = self.height, Image.new("RGBA", (self.width, self.height + by), (*self.ink, 0))
        longer.paste(self.image)
        self.image = longer
        return top

    def rule(self, weight: int = 2, above: int = 0, below: int = 0) -> None:
        top = self.extend(above + weight + below) + above
        self.draw.rectangle((0, top, self.width, top + weight - 1), self.ink)

    def paste(self, image: Image.Image) -> None:
        """Add an image, centred."""
        top = self.extend(image.height)
        self.image.paste(image, ((self.width - image.width) // 2, top))

    def add(self, other: "Column") -> None:
        self.paste(other.image)
        self.is_whole &= other.is_whole

    def text(self, text: str, wanted: Type, most_lines: int, align: Align = "left") -> None:
        kept = printable(text)
        chosen = Type(wanted.size, face_for(kept, wanted.face))
        self._lines(text, wrapped(kept, chosen, self.width), chosen, most_lines, round(chosen.size * 0.52), align)

    def headline(self, text: str, face: Face, sizes: range, height: int, align: Align) -> None:
        """Set a headline in the first of these sizes that keeps it within a height, or else in the last."""
        kept = printable(text)
        for size in sizes:
            chosen = Type(size, face_for(kept, face))
            gap = max(9, round(size * (0.16 if kept.isupper() else 0.36)))
            lines, step = wrapped(kept, chosen, self.width - 4), capital_height(chosen) + gap
            if len(lines) * step <= height and " ".join(lines) == kept:
                lines = _balanced(kept, chosen, self.width - 4)
                break
        self._lines(text, lines, chosen, max(3, height // step), gap, align)

    def _lines(self, text: str, lines: list[str], chosen: Type, most: int, gap: int, align: Align) -> None:
        if len(lines) > most:
            lines = [*lines[: most - 1], _ending_in_dots(lines[most - 1], chosen, self.width)]
        self.is_whole &= "".join("".join(lines).split()) == "".join(text.split())
        step = capital_height(chosen) + gap
        top = self.extend(step * len(lines) + chosen.size // 8)
        x = {"left": 0, "centre": self.width / 2, "right": self.width}[align]
        for row, line in enumerate(lines, 1):
            _set_line(self.image, (x, top + row * step - gap * 2 // 3), line, chosen, self.ink, align)
