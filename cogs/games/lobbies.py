"""The buttons with which players join, start, call off or repeat a game."""

from cogs import panels, replies
from cogs.actions import action
from cogs.replies import Interaction, context
from cogs.starting import game_played, start_game
from cogs.terms import set_terms
from referee.games import lobby, places
from referee.games.terms import Terms
from views.card import Button, Card
from views.markup import small
from views.panel.asides import are_you_sure


class Lobbies:
    @action("lobby.join")
    async def join(self, interaction: Interaction, game_id: int, seat: str) -> None:
        await panels.play(interaction, lambda referee, caller: lobby.join(referee, caller, game_id, seat))

    @action("lobby.start")
    async def start_now(self, interaction: Interaction, game_id: int) -> None:
        await panels.play(interaction, lambda referee, caller: lobby.start_now(referee, caller, game_id))

    @action("lobby.cancel")
    async def ask_to_call_off(self, interaction: Interaction, game_id: int) -> None:
        await lobby.require_host(*context(interaction), game_id)
        yes = Button("Call it off", "lobby.cancelled", (game_id,))
        await replies.aside(
            interaction, are_you_sure("Call this game off?", "Everyone who has joined loses his seat.", yes)
        )

    @action("lobby.cancelled")
    async def call_off(self, interaction: Interaction, game_id: int) -> None:
        snapshot = await panels.play(interaction, lambda referee, caller: lobby.call_off(referee, caller, game_id))
        await panels.close_aside(interaction, snapshot, "Called off.")

    @action("game.again")
    async def play_again(self, interaction: Interaction, game_id: int) -> None:
        """Start the same game with the same seats, and invite the other players."""
        last = await game_played(interaction, game_id)
        set_terms(interaction, Terms.of(last))
        await start_game(interaction, last.game.name, last.options, [(seat.id, seat.user_id) for seat in last.seats])

    @action("game.here")
    async def play_here(self, interaction: Interaction, game_id: int) -> None:
        await panels.play(interaction, lambda referee, caller: places.bring_here(referee, caller, game_id))

    @action("dismiss")
    async def dismiss(self, interaction: Interaction) -> None:
        """Take no for an answer to any card that asks "are you sure?"."""
        await replies.aside(interaction, Card([small("Nothing was changed.")]))
