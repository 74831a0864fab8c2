"""The top of each newspaper: its name, and the line that dates it."""

from collections.abc import Callable

from rules.core.geometry import Point
from views.drawing.palette import RGB, WHITE
from views.drawing.typefaces import Type
from views.season.newspaper.column import Column, put
from views.season.newspaper.styles import Style

_WARNING_YELLOW: RGB = (226, 178, 34)
_SMALL = 22


def draw_masthead(page: Column, style: Style, name: str, dateline: str) -> None:
    _MASTHEADS[style.masthead](page, style, name)
    middle, small, third = page.extend(38) + 19, Type(_SMALL, style.body), page.width // 3
    put(page.image, (0, middle), style.motto, small, style.ink, third + 20, "left")
    put(page.image, (page.width * 0.56, middle), dateline, Type(_SMALL + 1, style.heading), style.ink, third + 50)
    put(page.image, (page.width, middle), style.price, small, style.ink, third, "right")
    page.rule(2, below=12)


def _ears(page: Column, style: Style, name: str) -> None:
    top, width = page.extend(104), page.width
    page.draw.rectangle((0, top + 14, 112, top + 86), style.accent)
    put(page.image, (57, top + 50), "EXTRA", Type(44, "poster"), style.paper, 100)
    put(page.image, ((width + 124) / 2, top + 46), name, Type(88, style.title), style.ink, width - 136)
    page.rule(6, below=3)
    page.rule(1)


def _hazard(page: Column, style: Style, name: str) -> None:
    top, width = page.extend(132), page.width
    page.draw.rectangle((0, top, width, top + 131), style.ink)
    for y in (top, top + 114):
        for x in range(-20, width, 44):
            page.draw.polygon([(x + 17, y), (x + 39, y), (x + 22, y + 17), (x, y + 17)], _WARNING_YELLOW)
    put(page.image, (width / 2, top + 66), name.upper(), Type(70, style.title), _WARNING_YELLOW, width - 36)


def _ornate(page: Column, style: Style, name: str) -> None:
    page.rule(5, below=3)
    page.rule(1)
    top, width = page.extend(112), page.width
    put(page.image, (width / 2, top + 46), name, Type(72, style.title), style.ink, width - 10)
    y = top + 98
    page.draw.line([(width / 2 - 250, y), (width / 2 + 250, y)], style.ink, 2)
    for across, size in ((-250, 4), (-34, 6), (0, 10), (34, 6), (250, 4)):
        x = width / 2 + across
        page.draw.polygon([(x - 1.6 * size, y), (x, y - size), (x + 1.6 * size, y), (x, y + size)], style.accent)
    page.rule(1, 2, 3)
    page.rule(4)


def _stars(page: Column, style: Style, name: str) -> None:
    top, width = page.extend(108), page.width
    page.draw.rectangle((0, top, width, top + 107), style.accent)
    for x in (54, width - 54):
        centre = Point(x, top + 54)
        page.draw.circle(centre, 39, None, style.paper, 4)
        page.draw.polygon([centre.step(36 * n, 13 if n % 2 else 34) for n in range(10)], style.paper)
    put(page.image, (width / 2, top + 54), name.upper(), Type(68, style.title), style.paper, width - 220)


def _block(page: Column, style: Style, name: str) -> None:
    top, width = page.extend(112), page.width
    page.draw.rectangle((0, top, width, top + 103), style.accent)
    page.draw.rectangle((0, top + 104, width, top + 111), (236, 176, 32))
    put(page.image, (22, top + 52), name, Type(72, style.title), WHITE, width - 44, "left")


_MASTHEADS: dict[str, Callable[[Column, Style, str], None]] = {
    "ears": _ears,
    "hazard": _hazard,
    "ornate": _ornate,
    "stars": _stars,
    "block": _block,
}
