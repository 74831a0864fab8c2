"""Long text, a page at a time."""

from collections.abc import Sequence

from referee.slices import giving_way
from views.card import Button
from views.markup import safe
from views.text import clip, width

_PAGE = 3000


def paginate(lines: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for line in giving_way(lines):
        fitted = line if width(safe(line)) < _PAGE else type(line)(clip(line, _PAGE // 2))
        size = width(safe(fitted)) + 1
        if used + size > _PAGE and pages[-1]:
            pages.append([])
            used = 0
        pages[-1].append(fitted)
        used += size
    return pages


def page_buttons(action: str, args: Sequence[str | int], page: int, pages: int) -> list[Button]:
    """Make the buttons that turn pages. Their handler gets the page, counted from 0, after `args`."""
    if pages < 2:
        return []
    return [
        Button("Earlier", action, (*args, page - 1), disabled=page == 0),
        Button("Later", action, (*args, page + 1), disabled=page == pages - 1),
    ]
