"""Tells whoever asked for long work that it has begun, and how far it has got."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from cogs import replies
from cogs.replies import Interaction
from referee.progress import Progress, watching
from views.card import Card
from views.markup import small
from views.render import render

_log = logging.getLogger(__name__)
_FIRST_AFTER_SECONDS = 1.0
_EVERY_SECONDS = 3.0


@asynccontextmanager
async def showing_progress(interaction: Interaction) -> AsyncIterator[None]:
    """Keep a private message up to date while the block takes long, and delete it afterwards."""
    is_over = asyncio.Event()
    with watching() as progress:
        telling = asyncio.create_task(_tell(interaction, progress, is_over))
        try:
            yield
        finally:
            is_over.set()
            await telling


async def _tell(interaction: Interaction, progress: Progress, is_over: asyncio.Event) -> None:
    message_id, shown, wait = None, "", _FIRST_AFTER_SECONDS
    try:
        while not await _is_set_within(is_over, wait):
            if progress.text != shown:
                shown, wait = progress.text, _EVERY_SECONDS
                card = Card(["Working on it", f"{shown}…", small("There is no need to ask again.")])
                if message_id is None:
                    message_id = await replies.send(interaction, card, private=True)
                else:
                    await interaction.followup.edit_message(message_id, **render(card, editing=True))
        if message_id:
            await interaction.followup.delete_message(message_id)
    except replies.UNDELIVERED as error:
        _log.info("Could not show the progress of %s: %s", replies.describe(interaction), error)


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
