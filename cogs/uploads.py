"""Fetches the files that people attach to a command."""

from collections.abc import Callable

import discord

from cogs.replies import UNDELIVERED
from rules.core.errors import Unreadable


async def read_upload(file: discord.Attachment, check_size: Callable[[int], None]) -> bytes:
    """Return a file's contents. A file that is too big is refused before it is fetched."""
    check_size(file.size)
    try:
        return await file.read()
    except UNDELIVERED:
        raise Unreadable("Discord would not hand that file over. Attach it again.") from None
