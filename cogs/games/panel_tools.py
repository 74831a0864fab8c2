"""The parts of `/game` that show a game, take an order back, set standing orders or leave."""

from functools import partial

from cogs import panels, replies, slash
from cogs.actions import action
from cogs.replies import Interaction, context
from referee.errors import Forbidden
from referee.games import logs, moves, waiting
from referee.games.snapshots import Status
from referee.slices import in_slices, in_thread, off_loop
from rules.core.errors import Illegal
from views.card import Button
from views.panel import asides
from views.panel import logs as log_cards
from views.panel.cards import next_step
from views.panel.waiting import game_list


class PanelTools:
    @slash.command(description="Post the panel again")
    @action("game.show")
    async def show(self, interaction: Interaction) -> None:
        caller = replies.caller(interaction)
        async with interaction.client.channel_lock(caller.channel_id):
            await panels.show(interaction, await moves.look(interaction.client.referee, caller), anew=True)

    @slash.command(name="list", description="Everything that waits for you, and this server's other games")
    @action("game.list")
    async def list_games(self, interaction: Interaction) -> None:
        waits = await waiting.waits_for(*context(interaction))
        await replies.aside(interaction, game_list(waits, interaction.user.id))

    @slash.command(description="Take back your last order, if no die has been rolled since")
    async def undo(self, interaction: Interaction) -> None:
        await panels.play(interaction, lambda referee, caller: moves.undo(referee, caller, None))

    @action("game.undo")
    async def undo_clicked(self, interaction: Interaction, game_id: int, number: int) -> None:
        snapshot = await panels.play(interaction, lambda referee, caller: moves.undo(referee, caller, game_id, number))
        await panels.close_aside(interaction, snapshot)

    @slash.command(description="Set the standing orders that your side reacts by")
    async def stance(self, interaction: Interaction) -> None:
        await self.show_stances(interaction, None)

    @action("game.stances")
    async def show_stances(self, interaction: Interaction, game_id: int | None) -> None:
        snapshot = await moves.look(*context(interaction), game_id)
        await replies.aside(interaction, await off_loop(partial(asides.stances, snapshot, interaction.user.id)))

    @action("game.stance")
    async def set_stance(self, interaction: Interaction, game_id: int, name: str, choice: str) -> None:
        change = partial(moves.set_stance, game_id=game_id, name=name, choice=choice)
        snapshot = await panels.play(interaction, change)
        if snapshot and not snapshot.has_ended:
            await replies.aside(interaction, await off_loop(partial(asides.stances, snapshot, interaction.user.id)))

    @slash.command(description="Give your seat to the bot; the game still counts for your character")
    async def leave(self, interaction: Interaction) -> None:
        snapshot = await moves.look(*context(interaction))
        if snapshot.has_ended:
            raise Illegal("This game has ended, so there is nothing to leave.")
        if interaction.user.id not in (seat.user_id for seat in snapshot.seats):
            raise Forbidden("You have no seat in this game.")
        cost = "The bot plays your side to the end, and the result counts for your character."
        cost = "Your seat opens to anyone." if snapshot.state is None else cost
        yes = Button("Leave", "game.leave", (snapshot.id,))
        await replies.aside(interaction, asides.are_you_sure("Leave this game?", cost, yes))

    @action("game.leave")
    async def confirm_leaving(self, interaction: Interaction, game_id: int) -> None:
        snapshot = await panels.play(interaction, lambda referee, caller: moves.leave(referee, caller, game_id))
        await panels.close_aside(interaction, snapshot, "You have left the game.")

    @slash.command(description="All that has happened in this game")
    async def log(self, interaction: Interaction) -> None:
        await self.show_log_page(interaction, None, -1)

    @action("game.log")
    async def show_log_page(self, interaction: Interaction, game_id: int | None, page: int) -> None:
        snapshot, entries = await logs.read_log(*context(interaction), game_id)
        await replies.aside(interaction, await in_thread(partial(log_cards.log, snapshot, entries, page)))

    @action("game.download")
    async def download_log(self, interaction: Interaction, game_id: int) -> None:
        snapshot, entries = await logs.read_log(*context(interaction), game_id)
        await replies.send(interaction, await in_thread(partial(log_cards.log_file, snapshot, entries)), private=True)

    @action("game.since")
    async def catch_up(self, interaction: Interaction, game_id: int, page: int) -> None:
        snapshot, entries = await logs.read_log(*context(interaction), game_id, since_his_order=True)
        card = await in_slices(partial(log_cards.catch_up, snapshot, entries, interaction.user.id, page))
        await replies.aside(interaction, card)

    @action("game.next")
    async def show_next_step(self, interaction: Interaction, game_id: int) -> None:
        snapshot = await moves.look(*context(interaction), game_id)
        if interaction.user.id not in snapshot.player_ids:
            raise Forbidden("You were not in that game. /help lists the games that you can start.")
        if snapshot.status is not Status.OVER:
            raise Illegal("A GM has reopened that game, so it has no next step yet.")
        await replies.aside(interaction, await off_loop(partial(next_step, snapshot, interaction.user.id)))

    @action("game.details")
    async def show_details(self, interaction: Interaction, game_id: int, page: int) -> None:
        snapshot, entries = await logs.read_log(*context(interaction), game_id, latest_only=True)
        card = await in_slices(partial(log_cards.details, snapshot, entries, interaction.user.id, page))
        await replies.aside(interaction, card)
