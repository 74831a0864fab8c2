"""Draws a season's map: places, the roads between them, and a label for each. It is legible 390 px wide."""

import io
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from views.card import Picture
from views.drawing.lettering import lettering, stamp, write
from views.drawing.palette import INK, PAPER, RGB, SIDES, ink_on

WIDTH = 780
_SMOOTHING = 2
_COLOURS = list(SIDES.values())
Spot = tuple[float, float]


def colour_of(contender: int) -> RGB:
    """Return the colour that a contender has on every map and chart of his season."""
    return _COLOURS[(contender - 1) % len(_COLOURS)]


class Atlas:
    """Shapes are drawn large and shrunk, to smooth them. Words go on top of all shapes, in the order given."""

    def __init__(self, height: int, paper: RGB = PAPER, ink: RGB = INK) -> None:
        self.height, self.paper, self.ink = height, paper, ink
        self._image = Image.new("RGB", (WIDTH * _SMOOTHING, height * _SMOOTHING), paper)
        self._draw = ImageDraw.Draw(self._image)
        self._words: list[tuple[Spot, Image.Image]] = []

    def line(self, spots: Sequence[Spot], colour: RGB, width: float) -> None:
        self._draw.line(_enlarged(spots), colour, round(width * _SMOOTHING), joint="curve")

    def curve(self, spots: Sequence[Spot], colour: RGB, width: float) -> None:
        """Draw a line whose corners are rounded off, as a river's are."""
        for _ in range(3):
            cut = [
                (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
                for a, b in pairwise(spots)
                for share in (0.25, 0.75)
            ]
            spots = [spots[0], *cut, spots[-1]]
        self.line(spots, colour, width)

    def area(self, corners: Sequence[Spot], fill: RGB | None, outline: RGB | None = None, width: int = 2) -> None:
        self._draw.polygon(_enlarged(corners), fill, outline, width * _SMOOTHING)

    def disc(self, at: Spot, radius: float, fill: RGB | None, outline: RGB | None = None, width: int = 2) -> None:
        self._draw.circle(_enlarged([at])[0], radius * _SMOOTHING, fill, outline, width * _SMOOTHING)

    def box(self, at: Spot, size: Spot, fill: RGB | None, outline: RGB | None = None, corner: int = 6) -> None:
        """Draw a rounded box by its centre."""
        ends = [(at[0] + way * size[0] / 2, at[1] + way * size[1] / 2) for way in (-1, 1)]
        self._draw.rounded_rectangle(_enlarged(ends), corner * _SMOOTHING, fill, outline, 2 * _SMOOTHING)

    def words(self, at: Spot, text: str, size: int = 24, colour: RGB | None = None, width: int = 0) -> None:
        """Write a line by its centre, with a rim of paper. Under size 22 it is too small for a phone."""
        self._words.append((at, lettering(text, size, colour or self.ink, self.paper, "sans", width)))

    def name(self, at: Spot, text: str, size: int = 28, width: int = 0) -> None:
        self._words.append((at, lettering(text, size, self.ink, self.paper, "slab", width)))

    def tag(self, at: Spot, text: str, fill: RGB, size: int = 22, width: int = 0) -> None:
        """Write a line on a coloured patch."""
        line = lettering(text, size, ink_on(fill), None, "sans", width)
        self.box(at, (line.width + 14, line.height + 4), fill)
        self._words.append((at, line))

    def picture(self, heading: str, alt: str) -> Picture:
        """Finish the map, with its heading in a band 56 px high across the top."""
        self.area([(0, 0), (WIDTH, 0), (WIDTH, 56), (0, 56)], self.ink)
        self.area([(1, 1), (WIDTH - 1, 1), (WIDTH - 1, self.height - 1), (1, self.height - 1)], None, self.ink, 4)
        image = self._image.reduce(_SMOOTHING)
        for (x, y), line in self._words:
            stamp(image, line, x, y)
        write(image, (WIDTH / 2, 29), heading.upper(), 32, self.paper, align="centre", face="slab", width=WIDTH - 40)
        image.save(file := io.BytesIO(), "JPEG", quality=85)
        return Picture(file.getvalue(), "season.jpg", alt)


def _enlarged(spots: Sequence[Spot]) -> list[Spot]:
    return [(x * _SMOOTHING, y * _SMOOTHING) for x, y in spots]
