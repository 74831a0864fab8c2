"""Tells whoever asked for long work that it has begun, and how far it has got."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from cogs import replies
from cogs.replies import Interaction
from referee.progress import Progress, watching
from views.card import Card
from views.markup import small
from views.render import render

_FIRST_AFTER_SECONDS = 1.0
_EVERY_SECONDS = 3.0
_PATIENCE = "There is no need to ask again, unless this is still here in 15 minutes."
"""Discord takes no answer to an interaction after that long."""


@asynccontextmanager
async def showing_progress(interaction: Interaction) -> AsyncIterator[None]:
    """Keep a private message up to date while the block takes long, and delete it afterwards."""
    with watching() as progress:
        message = _ProgressMessage(interaction, progress)
        updating = asyncio.create_task(message.keep_up_to_date())
        try:
            yield
        finally:
            # A message that is on its way must arrive, or it could not be deleted.
            async with message.sending:
                updating.cancel()
            await message.delete()


class _ProgressMessage:
    def __init__(self, interaction: Interaction, progress: Progress) -> None:
        self.sending = asyncio.Lock()
        self._interaction = interaction
        self._progress = progress
        self._id: int | None = None

    async def keep_up_to_date(self) -> None:
        shown = ""
        await asyncio.sleep(_FIRST_AFTER_SECONDS)
        while True:
            if self._progress.text != shown:
                shown = self._progress.text
                async with self.sending:
                    await self._show(Card(["Working on it", f"{shown}…", small(_PATIENCE)]))
            await asyncio.sleep(_EVERY_SECONDS)

    async def _show(self, card: Card) -> None:
        with suppress(*replies.UNDELIVERED):
            if self._id is None:
                self._id = await replies.send(self._interaction, card, private=True)
            else:
                await self._interaction.followup.edit_message(self._id, **render(card, editing=True))

    async def delete(self) -> None:
        if self._id is not None:
            with suppress(*replies.UNDELIVERED):
                await self._interaction.followup.delete_message(self._id)
