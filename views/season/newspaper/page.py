"""Lays out a front page, 780 px wide, so that its smallest type can be read at half that."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageDraw

from referee.slices import give_way
from views.drawing.palette import RGB
from views.drawing.typefaces import Type
from views.season.newspaper.column import Align, Column, put
from views.season.newspaper.mastheads import draw_masthead
from views.season.newspaper.photographs import SIZE, Photograph, Spot
from views.season.newspaper.press import screened, worn
from views.season.newspaper.styles import Style
from views.season.stories import Article

WIDTH = 780
_MEASURE = SIZE[0]
_MARGIN = (WIDTH - _MEASURE) // 2
_GUTTER = 32
_COLUMN = (_MEASURE - _GUTTER) // 2
_BODY = 26
_ROW = 36
_MOST_ROWS = 10
_GAP = 14
_SMALLEST_FILLER = 112


class Row(NamedTuple):
    name: str
    points: str
    gain: str


class Edition(NamedTuple):
    """All the words of one front page."""

    paper: str
    dateline: str
    number: int
    articles: Sequence[Article]
    table: Sequence[Row]
    items: Sequence[str] = ()
    honours: Sequence[tuple[str, str, str]] = ()
    """Each one's title, who took it, and his figure."""


class Page(NamedTuple):
    image: Image.Image
    cut: list[Article]
    """The stories that could not be printed in full."""


def draw_page(edition: Edition, photograph: Photograph, style: Style) -> Page:
    page = Column(_MEASURE, style.ink)
    draw_masthead(page, style, edition.paper, edition.dateline)
    give_way()
    stories = [_lead(edition.articles[0], style)]
    page.add(stories[0])
    give_way()
    _add_photograph(page, photograph, style)
    for article in edition.articles[1:]:
        give_way()
        stories.append(_story(article, style))
    _add_columns(page, stories[1:], _standings(edition.table, style), style, edition.number)
    give_way()
    if edition.honours:
        page.add(_honours(edition.honours, style))
    if edition.items:
        page.add(_notices(edition.items, style))
    page.rule(5, _GAP)
    sheet = Image.new("RGB", (WIDTH, page.height + 2 * _MARGIN - 8), style.paper)
    sheet.paste(page.image, (_MARGIN, _MARGIN - 4), page.image)
    give_way()
    cut = [article for article, story in zip(edition.articles, stories, strict=True) if not story.is_whole]
    return Page(worn(sheet, style, edition.number), cut)


def _align(style: Style) -> Align:
    return "centre" if style.is_centred else "left"


def _cased(headline: str, style: Style) -> str:
    return headline.upper() if style.has_capitals else headline


def _lead(article: Article, style: Style) -> Column:
    lead = Column(_MEASURE, style.ink)
    sizes, height = (range(128, 39, -8), 215) if style.headline == "poster" else (range(88, 39, -6), 170)
    lead.headline(_cased(article.headline, style), style.headline, sizes, height, _align(style))
    lead.extend(4)
    lead.text(article.text, Type(_BODY + 3, style.body), 6, _align(style))
    lead.extend(10)
    return lead


def _story(article: Article, style: Style) -> Column:
    story = Column(_COLUMN, style.ink)
    sizes = range(38, 29, -4) if style.heading == "poster" else range(34, 25, -4)
    story.headline(_cased(article.headline, style), style.heading, sizes, 84, _align(style))
    story.extend(4)
    story.text(article.text, Type(_BODY, style.body), 10)
    return story


def _add_photograph(page: Column, photograph: Photograph, style: Style) -> None:
    image = photograph.image
    if photograph.is_chart:
        size = (_MEASURE, round(image.height * _MEASURE / image.width))
        # A season's map says who holds what by colour.
        image = screened(image.resize(size, Image.Resampling.LANCZOS), style._replace(colour=0.6), 0.3)
    else:
        image = screened(image, style)
    if photograph.shot:
        _mark_shot(image, *photograph.shot, style)
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), None, style.ink, 3)
    page.paste(image)
    page.extend(6)
    page.text(photograph.caption, Type(23, "sans"), 2, _align(style))
    page.rule(3, 4, _GAP)


def _mark_shot(image: Image.Image, start: Spot, end: Spot, style: Style) -> None:
    """Ring the two, and dash the bullet's path, as a picture desk would. It is drawn large, to smooth it."""
    ring, length = 40, math.dist(start, end)

    def along(pixels: float) -> Spot:
        x, y = (2 * (a + (b - a) * pixels / length) for a, b in zip(start, end, strict=True))
        return x, y

    layers: list[tuple[RGB, int]] = [(style.paper, 24), ((196, 28, 28), 13)]
    for colour, weight in layers:
        mask = Image.new("L", (2 * image.width, 2 * image.height))
        draw = ImageDraw.Draw(mask)
        draw.circle((2 * end[0], 2 * end[1]), 2 * ring + weight / 2, None, 255, weight)
        draw.circle((2 * start[0], 2 * start[1]), 60 + weight / 4, None, 255, weight // 2 + 2)
        for pixels in range(34, round(length) - ring, 26):
            draw.line([along(pixels), along(min(pixels + 17, length - ring))], 255, weight)
        image.paste(colour, (0, 0), mask.reduce(2))


def _band(column: Column, title: str, style: Style) -> None:
    top = column.extend(42)
    column.draw.rectangle((0, top, column.width, top + 41), style.accent)
    at = (column.width / 2 if style.is_centred else 12, top + 21)
    put(column.image, at, _cased(title, style), Type(27, style.heading), style.paper, column.width - 24, _align(style))


def _standings(table: Sequence[Row], style: Style) -> Column:
    box = Column(_COLUMN, style.ink)
    _band(box, style.table, style)
    box.extend(4)
    for place, row in enumerate(table[:_MOST_ROWS], 1):
        y = box.extend(_ROW) + _ROW // 2
        put(box.image, (20, y), str(place), Type(24, "sans"), style.accent, 30)
        put(box.image, (38, y), row.name, Type(25, "sans"), style.ink, _COLUMN - 150, "left")
        put(box.image, (_COLUMN - 62, y), row.points, Type(26, "sans"), style.ink, 50, "right")
        put(box.image, (_COLUMN - 8, y), row.gain, Type(22, "sans"), style.accent, 50, "right")
    if len(table) > _MOST_ROWS:
        box.text(f"and {len(table) - _MOST_ROWS} more", Type(22, "sans"), 1, "centre")
    box.extend(6)
    box.draw.rectangle((0, 0, _COLUMN - 1, box.height - 1), None, style.accent, 2)
    return box


def _honours(honours: Sequence[tuple[str, str, str]], style: Style) -> Column:
    panel, half = Column(_MEASURE, style.ink), _MEASURE // 2
    panel.extend(_GAP)
    _band(panel, "Honours", style)
    for start in range(0, len(honours), 2):
        top, pair = panel.extend(108), honours[start : start + 2]
        for at, (title, name, figure) in enumerate(pair):
            x = _MEASURE * (at + 0.5) / len(pair)
            put(panel.image, (x, top + 22), title.upper(), Type(22, "sans"), style.accent, half - 20)
            put(panel.image, (x, top + 54), name, Type(30, style.heading), style.ink, half - 20)
            put(panel.image, (x, top + 86), figure, Type(24, style.body), style.ink, half - 20)
    panel.extend(6)
    panel.draw.rectangle((0, _GAP, _MEASURE - 1, panel.height - 1), None, style.accent, 2)
    return panel


def _notices(lines: Sequence[str], style: Style) -> Column:
    panel, inside = Column(_MEASURE, style.ink), Column(_MEASURE - 32, style.ink)
    panel.extend(_GAP)
    _band(panel, style.notices, style)
    for line in lines:
        inside.extend(7)
        inside.text(line, Type(_BODY, style.body), 6, _align(style))
    inside.extend(8)
    panel.add(inside)
    panel.draw.rectangle((0, _GAP, _MEASURE - 1, panel.height - 1), None, style.accent, 2)
    return panel


def _add_columns(page: Column, stories: Sequence[Column], standings: Column, style: Style, number: int) -> None:
    """Share the stories between two columns as evenly as may be, with the standings at the foot of the right."""

    def shared(sides: Sequence[int]) -> list[list[Column]]:
        left, right = ([one for one, at in zip(stories, sides, strict=True) if at == side] for side in (0, 1))
        return [left, [*right, standings]]

    def height(blocks: Sequence[Column]) -> int:
        return sum(block.height + 2 * _GAP for block in blocks) - 2 * _GAP

    columns = min(map(shared, product((0, 1), repeat=len(stories))), key=lambda both: max(map(height, both)))
    tallest = max(map(height, columns))
    top = page.extend(tallest)
    for x, blocks in zip((0, _COLUMN + _GUTTER), columns, strict=True):
        if (spare := tallest - height(blocks) - 2 * _GAP) >= _SMALLEST_FILLER:
            blocks.append(_filler(style.fillers[number % len(style.fillers)], spare, style))
        y, gap = top, 2 * _GAP + (tallest - height(blocks)) // max(2, len(blocks) - 1)
        for block in blocks:
            if y > top and block in stories:
                page.draw.line([(x, y - _GAP), (x + _COLUMN, y - _GAP)], style.ink, 1)
            page.image.paste(block.image, (x, y))
            y += block.height + gap
    page.draw.line([(_MEASURE // 2, top), (_MEASURE // 2, top + tallest)], style.ink, 1)


def _filler(words: tuple[str, str], height: int, style: Style) -> Column:
    box, inside = Column(_COLUMN, style.ink), Column(_COLUMN - 30, style.ink)
    inside.headline(_cased(words[0], style), style.headline, range(32, 23, -4), 42, "centre")
    inside.text(words[1], Type(22, style.body), 2, "centre")
    box.extend(max(0, height - inside.height) // 2 + 2)
    box.add(inside)
    box.extend(max(0, height - box.height))
    box.draw.rectangle((0, 0, _COLUMN - 1, box.height - 1), None, style.ink, 3)
    box.draw.rectangle((6, 6, _COLUMN - 7, box.height - 7), None, style.ink, 1)
    return box
