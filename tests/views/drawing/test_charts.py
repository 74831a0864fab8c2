import io

import numpy as np
import pytest
from PIL import Image

from views.drawing import charts
from views.text import money, percent

STYLE = charts.Style()


def area(chart, colour):
    return int((np.asarray(chart.image) == colour).all(axis=2).sum())


@pytest.mark.parametrize("draw", [charts.bars, charts.columns])
def test_a_bar_s_size_is_in_proportion_to_its_value(draw):
    chart = draw("Odds", {"hit": 0.75, "miss": 0.25}, wording=percent, highlight={"hit"})
    assert area(chart, STYLE.accent) / area(chart, STYLE.colour) == pytest.approx(3, rel=0.03)
    assert "hit: 75%; miss: 25%" in chart.alt


def test_a_histogram_counts_samples_into_round_ranges():
    chart = charts.histogram("Takings", [0, 400, 1100, 19_900], wording=money)
    counted = {money(1000 * n): {0: 2, 1: 1, 19: 1}.get(n, 0) for n in range(20)}
    assert chart.image.tobytes() == charts.columns("Takings", counted).image.tobytes()
    assert "4 in all, from $0 to $19,900" in chart.alt


def test_a_rising_line_ends_higher_than_it_starts():
    chart = charts.line("Notoriety", [0, 2, 5, 4], stepped=True)
    ys, xs = np.nonzero((np.asarray(chart.image) == STYLE.accent).all(axis=2))
    assert ys[xs.argmax()] < ys[xs.argmin()] - 100
    assert "starts at 0, peaks at 5 and ends at 4" in chart.alt


@pytest.mark.parametrize("values", [[], [0], [7, 7], [-3, -1], [-2, 5], [1e-9, 1e12], list(range(3000))], ids=len)
def test_any_numbers_make_a_picture_with_alt_text_that_fits(values):
    named = {f"{'🐀' * (n == 0) * 99}{n}": value for n, value in enumerate(values)}
    drawn = [
        charts.bars("A", named),
        charts.columns("B", named),
        charts.histogram("C", values),
        charts.line("D", values),
    ]
    picture = charts.together(drawn, across=2).picture()
    assert Image.open(io.BytesIO(picture.data)).width == 1600
    assert len(picture.alt) <= 1024
    assert all(f"{title}." in picture.alt for title in "ABCD")
