"""The colours that maps, charts and posters share."""

from typing import Literal

Colour = Literal["red", "blue", "green", "orange", "purple", "teal", "grey", "olive", "white", "brown"]
RGB = tuple[int, int, int]

INK: RGB = (24, 22, 24)
FRAME: RGB = (40, 35, 33)
PAPER: RGB = (244, 235, 214)
WHITE: RGB = (255, 255, 255)
GOLD: RGB = (255, 214, 51)
BLOOD: RGB = (226, 32, 38)

SIDES: dict[Colour, RGB] = {
    "red": (208, 40, 44),
    "blue": (28, 98, 214),
    "green": (20, 132, 66),
    "orange": (250, 158, 36),
    "purple": (140, 62, 186),
    "teal": (72, 212, 208),
    "grey": (176, 180, 186),
    "olive": (108, 116, 40),
    "white": (250, 248, 240),
    "brown": (128, 78, 42),
}
"""The sides' colours, which differ in lightness as well as hue."""


def mix(colour: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def shade(colour: RGB, by: float) -> RGB:
    """Lighten a colour as `by` nears 1, or darken it as `by` nears -1."""
    return mix(colour, WHITE if by > 0 else (0, 0, 0), abs(by))


def ink_on(colour: RGB) -> RGB:
    return INK if 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] > 145 else WHITE
