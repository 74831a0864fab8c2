"""Builds HTML. Whatever is not already `Html` is escaped, so users' text stays text."""

import base64
import html
import io
from collections.abc import Iterable, Sequence
from itertools import groupby

from PIL import Image

from views.card import Picture
from views.markup import is_bullet, plain
from views.text import one_line

_VOID = ("img", "meta")


class Html(str):
    """Markup that is safe as it is."""


def _escaped(text: str) -> str:
    # A space at either end parts a text from the tag beside it.
    before, after = (" " if end.isspace() else "" for end in (text[:1], text[-1:]))
    return before + html.escape(one_line(text)) + after


def together(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else _escaped(part) for part in parts))


def tag(name: str, /, *parts: str, **attributes: str | float) -> Html:
    """Make an element. An attribute's underscores become hyphens, and one at its end is dropped: `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(str(value))}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{together(parts)}</{name}>"))


def named(name: str) -> Html:
    """Set a name apart, so that one written from right to left does not turn its neighbours round."""
    return tag("bdi", name)


def paragraphs(lines: Iterable[str]) -> Html:
    """Set a card's lines, of which some may be in Discord's markup."""
    parts = []
    for is_list, run in groupby(lines, is_bullet):
        items = [tag("li" if is_list else "p", plain(line)) for line in run]
        parts += [tag("ul", *items)] if is_list else items
    return together(parts)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    head = tag("thead", tag("tr", *(tag("th", heading, scope="col") for heading in headings)))
    return tag("table", head, tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows)))


def embedded(picture: Picture) -> Html:
    """Put a picture in the page itself."""
    image = Image.open(io.BytesIO(picture.data))
    source = f"data:{image.get_format_mimetype()};base64,{base64.b64encode(picture.data).decode()}"
    return Html(f'<img src="{source}" alt="{_escaped(picture.alt)}" width="{image.width}" height="{image.height}">')
