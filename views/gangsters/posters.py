"""A gangster's wanted poster and a G-Man's badge, each with the chart of his notoriety."""

import io
from collections.abc import Sequence
from itertools import groupby

from PIL import Image, ImageChops, ImageDraw, ImageOps

from rules.gangsters.career import Gangster, Stage
from rules.gangsters.gman import GMan
from views.card import Picture
from views.drawing import charts
from views.drawing.image_cache import textures
from views.drawing.lettering import lettering, stamp, write
from views.drawing.palette import RGB, mix, shade
from views.gangsters.career_words import crimes_in_words
from views.gangsters.portraits import GILT, mugshot, shield
from views.reaction.tokens import guns_in_words
from views.text import capital, clip, count, money, one_line

_WIDTH, _HEIGHT = 800, 1120
_MIDDLE = _WIDTH / 2
_NEWSPRINT = charts.Style(paper=(238, 223, 186), ink=(46, 33, 24), accent=(168, 32, 28))
_LEATHER = charts.Style(paper=(27, 36, 58), ink=(240, 230, 204), accent=GILT)
_STAMPS = {Stage.RAID: "tracked down", Stage.TRIAL: "captured"}


def wanted_poster(sheet: Gangster, scores: Sequence[float]) -> Picture:
    style = _NEWSPRINT
    image = _blank(style, style.ink)
    draw = ImageDraw.Draw(image)
    _centred(image, 112, "WANTED", 148, style.ink)
    crimes = crimes_in_words(sheet.trial.charges if sheet.fate and sheet.trial else sheet.crimes)
    reason = f"for {crimes}" if crimes else "a known convict" if sheet.convictions else "for questioning"
    draw.rectangle((56, 190, _WIDTH - 56, 238), style.ink)
    _centred(image, 214, reason.upper(), 28, style.paper)
    draw.rectangle((228, 258, 571, 601), style.ink)
    stamp(image, mugshot(sheet.name, 332, style.paper, style.ink), _MIDDLE, 430)
    for x, y, value, caption in (
        (132, 330, sheet.notoriety, "NOTORIETY"),
        (132, 490, sheet.rep, "REP"),
        (668, 330, sheet.banks, "BANK" if sheet.banks == 1 else "BANKS"),
        (668, 490, len(sheet.crew), "CREW"),
    ):
        _figure(image, (x, y), f"{value:,}", caption, style, style.accent if caption == "NOTORIETY" else style.ink)
    _centred(image, 654, sheet.name.upper(), 62, style.ink)
    arms = guns_in_words(sheet.weapon, sheet.second or "")
    _centred(image, 716, f"{money(sheet.cash)} taken · weapon: {arms}", 28, style.ink)
    alt = f"A wanted poster of {sheet.name}, {reason}. Notoriety {sheet.notoriety}, Rep {sheet.rep}."
    return _finished(image, style, scores, sheet.fate or _STAMPS.get(sheet.stage, ""), "wanted.jpg", alt)


def badge(sheet: GMan, scores: Sequence[float]) -> Picture:
    style = _LEATHER
    image = _blank(style, GILT)
    _centred(image, 84, "BUREAU OF INVESTIGATION", 46, GILT)
    stamp(image, shield(470), _MIDDLE, 364)
    for x, y, value, caption in (
        (120, 250, f"{sheet.notoriety:,g}", "NOTORIETY"),
        (120, 440, str(sheet.rep), "REP"),
        (680, 250, str(sheet.convicted), "CONVICTED"),
        (680, 440, str(sheet.killed), "KILLED"),
    ):
        _figure(image, (x, y), value, caption, style, GILT if caption == "NOTORIETY" else style.ink)
    _centred(image, 654, sheet.name.upper(), 62, style.ink)
    case = f"after {sheet.quarry.name}" if sheet.quarry and not sheet.fate else count(len(sheet.crew), "agent")
    _centred(image, 716, f"Special Agent · {count(sheet.raids, 'raid')} · {case}", 28, GILT)
    alt = f"The badge of {sheet.name}, G-Man. Notoriety {sheet.notoriety:g}, Rep {sheet.rep}."
    return _finished(image, style, scores, sheet.fate, "badge.jpg", alt)


def _blank(style: charts.Style, rule: RGB) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), style.paper)
    draw = ImageDraw.Draw(image)
    draw.rectangle((18, 18, _WIDTH - 19, _HEIGHT - 19), outline=rule, width=6)
    draw.rectangle((30, 30, _WIDTH - 31, _HEIGHT - 31), outline=rule, width=2)
    for left, right in ((56, _MIDDLE - 22), (_MIDDLE + 22, _WIDTH - 56)):
        draw.line([(left, 758), (right, 758)], rule, 2)
    draw.regular_polygon((_MIDDLE, 758, 11), 4, 45, rule)
    return image


def _centred(image: Image.Image, y: int, text: str, size: int, colour: RGB) -> None:
    write(image, (_MIDDLE, y), text, size, colour, align="centre", face="slab", width=_WIDTH - 130)


def _figure(image: Image.Image, at: tuple[int, int], value: str, caption: str, style: charts.Style, ink: RGB) -> None:
    write(image, at, value, min(84, 290 // len(value)), ink, align="centre", face="slab", width=160)
    write(image, (at[0], at[1] + 58), caption, 26, mix(style.ink, style.paper, 0.2), align="centre", width=160)


def _finished(
    image: Image.Image, style: charts.Style, scores: Sequence[float], fate: str, filename: str, alt: str
) -> Picture:
    changes = [score for score, _ in groupby(scores)] or [0]
    # A line needs two ends, even for a career that has not begun.
    values = changes if len(changes) > 1 else changes * 2
    names = ["start", *[""] * (len(values) - 2), "now"] if len(values) < 8 else ()
    chart = charts.line(
        "Notoriety, change by change", values, names=names, stepped=True, size=(_WIDTH - 80, 310), style=style
    )
    image.paste(chart.image, (40, 772))
    if fate:
        stamp(image, _rubber_stamp(fate), _MIDDLE, 544)
    file = io.BytesIO()
    ImageChops.multiply(image, _wear()).save(file, "JPEG", quality=88)
    told = " ".join(filter(None, [alt, fate and f"{capital(fate)}.", chart.alt]))
    return Picture(file.getvalue(), filename, clip(one_line(told), 1024))


def _rubber_stamp(text: str) -> Image.Image:
    red = _NEWSPRINT.accent
    letters = lettering(text.upper(), 48, red, face="slab", width=380)
    sprite = Image.new("RGBA", (letters.width + 44, 84), (*shade(_NEWSPRINT.paper, 0.3), 0))
    box = (0, 0, sprite.width - 1, sprite.height - 1)
    ImageDraw.Draw(sprite).rounded_rectangle(box, 10, (*shade(_NEWSPRINT.paper, 0.3), 232), red, 6)
    stamp(sprite, letters, sprite.width / 2, sprite.height / 2)
    return sprite.rotate(12, Image.Resampling.BICUBIC, expand=True)


@textures
def _wear() -> Image.Image:
    """Draw browned edges, and the creases of a sheet that was folded in four."""
    edges = Image.radial_gradient("L").point(lambda far: max(0, far - 120) ** 2 // 72)
    wear = edges.resize((_WIDTH, _HEIGHT), Image.Resampling.BILINEAR)
    creases = Image.new("L", wear.size)
    ImageDraw.Draw(creases).line([(_MIDDLE, 0), (_MIDDLE, _HEIGHT)], 22, 2)
    ImageDraw.Draw(creases).line([(0, _HEIGHT / 2), (_WIDTH, _HEIGHT / 2)], 22, 2)
    return ImageOps.colorize(ImageChops.add(wear, creases), (255, 255, 255), (176, 136, 88))
