"""Estimates how tall the parts of a panel are on a phone, in pixels. The sizes were measured 390 px wide."""

import math
from collections.abc import Iterable

from views.card import Button
from views.text import width

SCREEN = 490
"""What shows of a channel in a window 720 px high."""
MENU = 46
ROW = 40
_ACROSS = 300
_LINE, _LETTERS = 22, 33
_SMALL_LINE, _SMALL_LETTERS = 19, 39
_BUTTON_LETTER, _BUTTON_EDGES, _BUTTON_GAP = 7, 24, 8


def of_text(lines: Iterable[str]) -> int:
    return sum(
        math.ceil(width(line) / _SMALL_LETTERS) * _SMALL_LINE
        if line.startswith("-# ")
        else math.ceil(width(line) / _LETTERS) * _LINE
        for line in lines
    )


def of_buttons(buttons: Iterable[Button]) -> int:
    """Lay buttons out as a phone does, which wraps a row that is too wide."""
    height, left, in_row = 0, 0, 0
    for button in buttons:
        across = width(button.label) * _BUTTON_LETTER + _BUTTON_EDGES
        if button.starts_row or in_row == 5:
            left, in_row = 0, 0
        if across > left:
            height, left = height + ROW + across // _ACROSS * _LINE, _ACROSS
        left, in_row = left - across - _BUTTON_GAP, in_row + 1
    return height
