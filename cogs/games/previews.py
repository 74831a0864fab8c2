"""Shows a player his move before he orders it."""

from functools import partial

from cogs import panels, replies
from cogs.actions import action
from cogs.replies import Interaction, context
from referee.errors import Stale
from referee.games import moves
from referee.slices import in_slices
from views.panel.preview import preview_card


class Previews:
    @action("game.preview")
    async def show_preview(
        self, interaction: Interaction, game_id: int, number: int, key: str = "", square: str = ""
    ) -> None:
        try:
            snapshot = await moves.look_as_decider(*context(interaction), game_id, number)
        except Stale as stale:
            await panels.catch_up(interaction, stale)
            return
        await replies.aside(interaction, await in_slices(partial(preview_card, snapshot, key, square)))
