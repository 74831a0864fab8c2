"""The chart of a race: a line for each runner, drawn as SVG so that it is sharp at any width."""

import math
from collections.abc import Sequence

from views.chronicle.markup import Html, tag
from views.drawing.charts import number, round_step
from views.season.atlas import colour_of

_WIDTH, _HEIGHT = 360, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 344, 12, 200
_MOST_DOTS = 13
_DASHES = ("none", "7 3", "2 3")


def _colour(runner: int) -> str:
    # White is one of the sides' colours, and would be lost on the page.
    colour = colour_of(runner)
    return "#{:02x}{:02x}{:02x}".format(*((20, 20, 20) if min(colour) > 230 else colour))


def _stroke(runner: int) -> dict[str, str | float]:
    """Runners differ in their dashes as well as their colours, so that lines which run together both show."""
    return {"stroke": _colour(runner), "stroke_width": 2.5, "stroke_dasharray": _DASHES[(runner - 1) % len(_DASHES)]}


def swatch(runner: int) -> Html:
    """Draw a piece of a runner's line, for the table that serves as the chart's key."""
    line = tag("line", x1=0, y1=5, x2=24, y2=5, **_stroke(runner))
    return tag("svg", line, viewBox="0 0 24 10", class_="swatch", aria_hidden="true")


def race_chart(scores: dict[int, Sequence[float | None]], labels: Sequence[str], alt: str) -> Html:
    """Draw each runner's score at two or more moments, each with a label. It is None before he has joined."""
    values = [0, *(score for line in scores.values() for score in line if score is not None)]
    step = round_step(max(max(values) - min(values), 4) / 4)
    ticks = [n * step for n in range(math.floor(min(values) / step), max(1, math.ceil(max(values) / step)) + 1)]

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / (len(labels) - 1), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    parts = []
    for tick in ticks:
        parts.append(tag("line", x1=_LEFT, x2=_RIGHT, y1=y(tick), y2=y(tick), stroke="#d8cdb4"))
        parts.append(tag("text", number(tick), x=_LEFT - 7, y=y(tick) + 4, text_anchor="end"))
    for index, label in enumerate(labels):
        anchor = "middle" if len(label) <= len("Start") else "end" if index else "start"
        parts += [tag("text", label, x=x(index), y=_BOTTOM + 20, text_anchor=anchor)] if label else []
    for runner, line in reversed(scores.items()):
        spots = [(x(index), y(score)) for index, score in enumerate(line) if score is not None]
        parts.append(tag("polyline", points=" ".join(f"{a},{b}" for a, b in spots), fill="none", **_stroke(runner)))
        dotted = spots if len(line) <= _MOST_DOTS else spots[-1:]
        parts += [tag("circle", cx=a, cy=b, r=3, fill=_colour(runner)) for a, b in dotted]
    return tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", class_="race", role="img", aria_label=alt)
