"""Small charts that can be read on a phone. Paste a `Chart`'s image into a poster, or send its `picture()`."""

import io
import math
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from views.card import Picture
from views.drawing.lettering import lettering, write
from views.drawing.palette import FRAME, PAPER, RGB, SIDES, mix
from views.text import clip, one_line

Wording = Callable[[float], str]

_WIDTH = 800
_PAD = 24
_TEXT = 26
_TITLE = 72
_ROW = 44
_MOST_BARS = 40
_MOST_BINS = 20


class Style(NamedTuple):
    paper: RGB = PAPER
    ink: RGB = FRAME
    colour: RGB = (62, 104, 158)
    accent: RGB = SIDES["red"]

    @property
    def faint(self) -> RGB:
        return mix(self.paper, self.ink, 0.14)


_USUAL = Style()


class Chart(NamedTuple):
    image: Image.Image
    alt: str

    def picture(self, filename: str = "chart.png") -> Picture:
        file = io.BytesIO()
        self.image.save(file, "PNG", compress_level=3)
        return Picture(file.getvalue(), filename, clip(one_line(self.alt), 1024))


def number(value: float) -> str:
    text = f"{value:,.0f}" if abs(value) >= 100 else f"{value + 0:.3g}"
    return text.replace("-", "−")


def _blank_chart(title: str, size: tuple[int, int], style: Style) -> Image.Image:
    image = Image.new("RGB", size, style.paper)
    write(image, (_PAD, _TITLE / 2 + 2), title, 32, style.ink, face="slab", width=size[0] - 2 * _PAD)
    return image


def bars(
    title: str,
    values: Mapping[str, float],
    *,
    wording: Wording = number,
    highlight: Container[str] = (),
    most: float = 0,
    width: int = _WIDTH,
    style: Style = _USUAL,
) -> Chart:
    """Draw a bar for each of the first 40 names. `most` is a full bar, for charts that must share a scale."""
    rows = [(name, value, wording(value)) for name, value in list(values.items())[:_MOST_BARS]]
    left_out = [f"and {len(values) - len(rows):,} more"] if len(values) > len(rows) else []
    image = _blank_chart(title, (width, _TITLE + _ROW * max(1, len(rows) + len(left_out)) + _PAD), style)
    names = max((lettering(name, _TEXT, style.ink, width=int(width * 0.42)).width for name, *_ in rows), default=0)
    figures = max((lettering(text, _TEXT, style.ink).width for *_, text in rows), default=0)
    left = _PAD + names + 12
    room = max(1, width - _PAD - figures - 10 - left)
    most = max([most, *(abs(value) for _, value, _ in rows)]) or 1
    draw = ImageDraw.Draw(image)
    for index, (name, value, text) in enumerate(rows):
        y = _TITLE + _ROW * (index + 0.5)
        end = left + max(2, room * abs(value) / most)
        colour = style.accent if name in highlight or value < 0 else style.colour
        write(image, (left - 12, y), name, _TEXT, style.ink, align="right", width=int(width * 0.42))
        draw.rectangle((left, y - 15, end, y + 15), colour if value else style.faint)
        write(image, (end + 8, y), text, _TEXT, style.ink)
    for note in left_out:
        write(image, (left, _TITLE + _ROW * (len(rows) + 0.5)), note, _TEXT, style.ink)
    told = [f"{name}: {text}" for name, _, text in rows] + left_out
    return Chart(image, f"Bar chart. {title}. {'; '.join(told) or 'Nothing yet'}.")


def round_step(least: float) -> float:
    """Return the first of 1, 2, 5, 10, 20… (or tenths of them) that is big enough."""
    power: float = 10 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))


class _Plot:
    """A sheet with a ruled vertical scale."""

    def __init__(
        self, title: str, values: Sequence[float], wording: Wording, axis: str, size: tuple[int, int], style: Style
    ) -> None:
        self.image, self.style = _blank_chart(title, size, style), style
        self.draw = ImageDraw.Draw(self.image)
        self.top, self.bottom = _TITLE + 10, size[1] - (82 if axis else 52)
        low, high = min([0, *values]), max([0, *values])
        step = round_step((high - low or 1) / max(2, min(5, (self.bottom - self.top) // 44)))
        step = max(step, 1) if all(value == int(value) for value in values) else step
        ticks = [n * step for n in range(math.floor(low / step), max(math.ceil(high / step - 1e-9), low == high) + 1)]
        self._low, self._high = ticks[0], ticks[-1]
        self.left = _PAD + 8 + max(lettering(wording(tick), _TEXT - 2, style.ink).width for tick in ticks)
        self.right = size[0] - _PAD - 8
        for tick in ticks:
            y = self.y(tick)
            self.draw.line([(self.left, y), (self.right, y)], style.faint if tick else style.ink, 2)
            write(self.image, (self.left - 8, y), wording(tick), _TEXT - 2, style.ink, align="right")
        middle = ((self.left + self.right) / 2, size[1] - 26)
        write(self.image, middle, axis, _TEXT - 2, style.ink, align="centre", width=size[0] - 2 * _PAD)

    def y(self, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * (value - self._low) / (self._high - self._low)

    def name_along(self, names: Sequence[str], first: float, gap: float) -> None:
        """Write names under the plot, skipping as many as it takes to keep them apart."""
        sample = [*names[:: max(1, len(names) // 20)], *names[-1:]]
        widest = max((lettering(name, _TEXT - 2, self.style.ink, width=160).width for name in sample), default=0)
        for index in range(0, len(names), round(max(1, round_step((widest + 10) / gap)))):
            at = (min(first + index * gap, self.image.width - widest / 2), self.bottom + 22)
            write(self.image, at, names[index], _TEXT - 2, self.style.ink, align="centre", width=160)


def columns(
    title: str,
    values: Mapping[str, float],
    *,
    wording: Wording = number,
    highlight: Container[str] = (),
    axis: str = "",
    size: tuple[int, int] = (_WIDTH, 440),
    style: Style = _USUAL,
) -> Chart:
    """Draw upright bars, for many short names in order, such as the totals of a roll."""
    plot = _Plot(title, list(values.values()), wording, axis, size, style)
    gap = (plot.right - plot.left) / max(1, len(values))
    for index, (name, value) in enumerate(values.items()):
        if value:
            top, bottom = sorted((plot.y(value), plot.y(0)))
            bounds = (plot.left + gap * (index + 0.08), top, plot.left + gap * (index + 0.92), bottom)
            plot.draw.rectangle(bounds, style.accent if name in highlight else style.colour)
    plot.name_along(list(values), plot.left + gap / 2, gap)
    told = "; ".join(f"{name}: {wording(value)}" for name, value in values.items())
    return Chart(plot.image, f"Column chart. {title}. {told or 'Nothing yet'}.")


def histogram(
    title: str,
    samples: Sequence[float],
    *,
    wording: Wording = number,
    axis: str = "",
    size: tuple[int, int] = (_WIDTH, 440),
    style: Style = _USUAL,
) -> Chart:
    """Draw how many samples fall in each range. A column is named for the lowest value that it holds."""
    if not samples:
        return columns(title, {}, axis=axis, size=size, style=style)
    ordered = sorted(samples)
    step = round_step((ordered[-1] - ordered[0] or 1) / _MOST_BINS)
    step = max(step, 1) if all(sample == int(sample) for sample in samples) else step
    counted = Counter(math.floor(sample / step + 1e-9) for sample in samples)
    bins: Counter[str] = Counter()
    for index in range(min(counted), max(counted) + 1):
        bins[wording(index * step)] += counted[index]
    low, middle, high = (wording(ordered[index]) for index in (0, len(ordered) // 2, -1))
    alt = f"Histogram. {title}. {len(samples):,} in all, from {low} to {high}; the middle one is {middle}."
    return Chart(columns(title, bins, axis=axis, size=size, style=style).image, alt)


def line(
    title: str,
    values: Sequence[float],
    *,
    names: Sequence[str] = (),
    stepped: bool = False,
    wording: Wording = number,
    axis: str = "",
    size: tuple[int, int] = (_WIDTH, 400),
    style: Style = _USUAL,
) -> Chart:
    """Draw a value over time, with its points numbered from 0 unless they have `names`."""
    plot = _Plot(title, values, wording, axis, size, style)
    if not values:
        return Chart(plot.image, f"Line chart. {title}. Nothing yet.")
    gap = (plot.right - plot.left - 24) / max(1, len(values) - 1)
    points = [(plot.left + 12 + index * gap, plot.y(value)) for index, value in enumerate(values)]
    path = [points[0], *(at for a, b in pairwise(points) for at in ((b[0], a[1]), b))] if stepped else points
    # At double size, since Pillow's lines have no smoothing of their own.
    mask = Image.new("L", (size[0] * 2, size[1] * 2))
    draw = ImageDraw.Draw(mask)
    draw.line([(2 * x, 2 * y) for x, y in path], 255, 9, "curve")
    for x, y in points if gap > 20 else points[-1:]:
        draw.circle((2 * x, 2 * y), 13, 255)
    plot.image.paste(style.accent, (0, 0), mask.reduce(2))
    plot.name_along(names or [str(index) for index in range(len(values))], plot.left + 12, gap)
    first, last, peak = (wording(value) for value in (values[0], values[-1], max(values)))
    return Chart(plot.image, f"Line chart. {title}. It starts at {first}, peaks at {peak} and ends at {last}.")


def together(charts: Sequence[Chart], across: int = 1, style: Style = _USUAL) -> Chart:
    """Join several charts into one, in rows of `across`. One across reads best on a phone."""
    rows = [charts[start : start + across] for start in range(0, len(charts), across)]
    heights = [max(chart.image.height for chart in row) for row in rows]
    width = max(chart.image.width for chart in charts)
    image = Image.new("RGB", (width * len(rows[0]), sum(heights)), style.paper)
    for index, row in enumerate(rows):
        for column, chart in enumerate(row):
            image.paste(chart.image, (column * width, sum(heights[:index])))
    return Chart(image, " ".join(clip(chart.alt, 1024 // len(charts) - 1) for chart in charts))
