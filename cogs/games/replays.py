"""Shows a finished game as an animated picture."""

from cogs import replies, slash
from cogs.actions import action
from cogs.progress import showing_progress
from cogs.replies import Interaction, context
from referee.games import replays
from views.replay.reel import Reel


class Replays:
    @slash.command(description="Watch this channel's finished game, turn by turn")
    async def replay(self, interaction: Interaction) -> None:
        await self.show_replay(interaction, None)

    @action("game.replay")
    async def show_replay(self, interaction: Interaction, game_id: int | None) -> None:
        referee, caller = context(interaction)
        async with showing_progress(interaction), referee.long_work(caller.guild_id):
            game = await replays.finished_game(referee, caller, game_id)
            reel = Reel(game)
            await replays.replay(referee, game, reel.add)
        await replies.send(interaction, reel.card(), private=True)
