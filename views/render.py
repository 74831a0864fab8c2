"""Turns a card into a Discord message. discord.py checks few of Discord's limits, so they are held here."""

import io
import secrets
from collections import Counter
from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

import discord
from discord import ui

from views.card import Button, Card, Form, Item, Markup, Menu
from views.markup import bold, safe
from views.text import clip, one_line, width

CUSTOM_ID = r"(?P<action>[a-z][a-z.-]*)(?P<args>(?:\|[^|#]*)*)(?:#\d+)?"
MOST_ITEMS = 25
_MOST_COMPONENTS = 40
_MOST_TEXT = 3950
_MOST_CONTENT = 2000
_MOST_ALT_TEXT = 1024
_ACCENT = 0xB08D3C

WRAPPING_ALT_TEXT = ContextVar("WRAPPING_ALT_TEXT", default=_MOST_ALT_TEXT)
"""How many characters of a picture's alt text may wrap onto new lines. Only the sandbox changes it."""


def custom_id_of(control: Button | Menu | Form) -> str:
    args = (str(arg).replace("%", "%25").replace("|", "%7C").replace("#", "%23") for arg in control.args)
    return "|".join([control.action, *args])


def read_args(args: str) -> list[str]:
    return [unquote(arg) for arg in args.split("|")[1:]]


def render(card: Card, *, editing: bool = False) -> dict[str, Any]:
    """Return the keyword arguments that send the card, or that replace a message with it.

    Call it on the event loop, since a view that is made on another thread cannot be stopped.
    """
    pings = discord.AllowedMentions.none()
    pings.users = [discord.Object(user_id) for user_id in card.pings] or False
    first, *rest = card.lines
    lines = _lists_closed([first if isinstance(first, Markup) else bold(first), *map(safe, rest)])
    footer = _lists_closed([safe(line) for line in card.footer])
    files = [discord.File(io.BytesIO(download.data), download.filename) for download in card.downloads]
    is_plain = not (card.picture or card.buttons or card.menus or files)
    if is_plain and not editing and width(text := "\n".join(_lists_closed([*lines, *footer]))) <= _MOST_CONTENT:
        return {"content": text, "allowed_mentions": pings}
    below = _fitted(footer, max(_MOST_TEXT // 2, _MOST_TEXT - width("\n".join(lines)) - 50))
    items: list[ui.Item[ui.LayoutView]] = [ui.TextDisplay(_fitted(lines, _MOST_TEXT - width(below)))]
    if card.picture:
        alt = _alt_text(card.picture.alt)
        files.append(discord.File(io.BytesIO(card.picture.data), card.picture.filename, description=alt))
        items.append(
            ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{card.picture.filename}", description=alt))
        )
    if below:
        items.append(ui.TextDisplay(below))
    for download in card.downloads:
        items.append(ui.File(f"attachment://{download.filename}"))
    items += _rows(card, room=_MOST_COMPONENTS - 1 - len(items))
    view = ui.LayoutView(timeout=None)
    # A one-line note, such as what is left of an old panel, takes less of a phone's screen without a box.
    is_boxed = card.is_boxed and not (is_plain and not rest and not footer)
    for item in [ui.Container(*items, accent_colour=_ACCENT)] if is_boxed else items:
        view.add_item(item)
    _prepare(view)
    if editing:
        # Discord refuses components on a message that still has plain text.
        return {"content": None, "view": view, "attachments": files, "allowed_mentions": pings}
    return {"view": view, "files": files, "allowed_mentions": pings}


def render_again(message: discord.Message) -> dict[str, Any]:
    """Return the keyword arguments that leave a message as it is, but with nothing picked in its drop-downs."""
    view = ui.LayoutView.from_message(message, timeout=None)
    for item in view.walk_children():
        # Discord gives links to the message's files, which expire, and wants their names back.
        if isinstance(item, ui.MediaGallery):
            for picture in item.items:
                picture.media = _attachment(picture.media.url)
        elif isinstance(item, ui.File):
            item.media = _attachment(item.media.url)
    _prepare(view)
    return {"view": view, "allowed_mentions": discord.AllowedMentions.none()}


def _alt_text(text: str) -> str:
    text, wrapping = clip(text, _MOST_ALT_TEXT), WRAPPING_ALT_TEXT.get()
    return text[:wrapping] + text[wrapping:].replace(" ", "\N{NO-BREAK SPACE}")


def _attachment(link: str) -> str:
    return link if link.startswith("attachment://") else f"attachment://{PurePosixPath(urlsplit(link).path).name}"


def _prepare(view: ui.LayoutView) -> None:
    # The sandbox's page keeps a drop-down's pick under its id, even across an edit, so each gets an id of its own.
    first_id = _MOST_COMPONENTS + 1 + secrets.randbelow(2**30)
    for place, item in enumerate(view.walk_children()):
        if isinstance(item, ui.Select):
            item.id = first_id + place
    # discord.py keeps a running view in memory for each message. Clicks find their handler by custom id instead.
    view.stop()


def _lists_closed(lines: Sequence[str]) -> list[str]:
    """Put a blank line after each list, or Discord shows what follows as part of its last item."""
    return [
        f"\n{line}" if above.lstrip("\n").startswith("- ") and not line.startswith(("- ", "\n")) else line
        for above, line in zip(["", *lines], lines, strict=False)
    ]


def _fitted(lines: Sequence[str], limit: int) -> str:
    """Join as many whole lines as fit, and say how many are left out."""
    kept: list[str] = []
    room = limit - 40
    for index, line in enumerate(lines):
        if width(line) > room:
            if room > 200:
                kept.append(clip(line, room))
            if left := len(lines) - len(kept):
                kept.append(f"-# … and {left} more {'line' if left == 1 else 'lines'}")
            break
        kept.append(lines[index])
        room -= width(line) + 1
    return "\n".join(kept)


def _rows(card: Card, room: int) -> list[ui.ActionRow[ui.LayoutView]]:
    seen: Counter[str] = Counter()

    def custom_id(control: Button | Menu) -> str:
        plain = custom_id_of(control)
        seen[plain] += 1
        unique = plain if seen[plain] == 1 else f"{plain}#{seen[plain]}"
        if len(unique) > 100:
            raise ValueError(f"a custom id is over 100 characters: {unique}")
        return unique

    rows: list[list[ui.Item[ui.LayoutView]]] = []
    for button in card.buttons:
        if not rows or button.starts_row or len(rows[-1]) == 5:
            rows.append([])
        rows[-1].append(_button(button, custom_id(button)))
    rows += [[_select(menu, custom_id(menu))] for menu in card.menus if menu.items]
    if sum(1 + len(row) for row in rows) > room:
        raise ValueError(f"a card has more controls than a message holds: {card.lines[0]}")
    return [ui.ActionRow(*row) for row in rows]


def _button(button: Button, custom_id: str) -> ui.Button[ui.LayoutView]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(style=style, label=_short(button.label, 80), custom_id=custom_id, disabled=button.disabled)


def _select(menu: Menu, custom_id: str) -> ui.Select[ui.LayoutView]:
    if len(menu.items) > MOST_ITEMS or any(len(item.value) > 100 for item in menu.items):
        raise ValueError(f"the menu {menu.placeholder} has too many items, or too long a value")
    return ui.Select(
        custom_id=custom_id,
        placeholder=_short(menu.placeholder, 150),
        options=[_option(item) for item in menu.items],
        max_values=max(1, min(menu.most, len(menu.items))),
    )


def _option(item: Item) -> discord.SelectOption:
    hint = _short(item.hint, 100) if item.hint else None
    return discord.SelectOption(label=_short(item.label, 100), value=item.value, description=hint, default=item.chosen)


def _short(text: str, limit: int) -> str:
    return clip(one_line(text), limit) or "…"
