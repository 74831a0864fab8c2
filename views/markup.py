"""The few kinds of Discord markup that we write. Whatever text goes into one is escaped."""

import re
from datetime import datetime

from views.card import Markup
from views.text import escape

_MARKS = re.compile(r"\\(?P<kept>.)|^-#? |\*\*|~~|<[@#t][^>]*>|[\u200b\u2068\u2069]")


def safe(line: str) -> Markup:
    return line if isinstance(line, Markup) else Markup(escape(line))


def plain(line: str) -> str:
    """Return a line as its reader sees it, with no markup, for somewhere that is not Discord."""
    return _MARKS.sub(lambda found: found["kept"] or "", line) if isinstance(line, Markup) else line


def is_bullet(line: str) -> bool:
    return isinstance(line, Markup) and line.startswith("- ")


def joined(*parts: str) -> Markup:
    """Make one line from plain text and markup: `joined(mention(user), ", your turn.")`."""
    return Markup("".join(part if isinstance(part, Markup) else _keeping_spaces(part) for part in parts))


def _keeping_spaces(part: str) -> str:
    if not part.strip():
        return " " if part else ""
    before, after = (" " if end.isspace() else "" for end in (part[0], part[-1]))
    return before + escape(part) + after


def bold(line: str) -> Markup:
    return Markup(f"**{safe(line)}**")


def small(line: str) -> Markup:
    return Markup(f"-# {safe(line)}")


def struck(line: str) -> Markup:
    return Markup(f"~~{safe(line)}~~")


def bullet(line: str) -> Markup:
    return Markup(f"- {safe(line)}")


def mention(user_id: int) -> Markup:
    """Mention a user. He is notified only if he is in the card's `pings`."""
    return Markup(f"<@{user_id}>")


def channel(channel_id: int) -> Markup:
    """Link to a channel. A game that was imported, or has lost its thread, has none."""
    return Markup(f"<#{channel_id}>" if channel_id > 0 else "no channel yet (see /gm game move)")


def ago(moment: datetime) -> Markup:
    """Write a time that Discord shows as `3 hours ago` or `in 2 days`, by each reader's clock."""
    return Markup(f"<t:{int(moment.timestamp())}:R>")
