"""`/game`: everything about the game in this channel but its orders."""

from functools import partial

from cogs import groups, panels, replies
from cogs.actions import action
from cogs.replies import Interaction
from referee import logs, moves
from referee.desk import Forbidden, off_loop
from referee.slices import in_slices, in_thread
from rules.core.errors import Illegal
from views.card import Button
from views.panel import asides
from views.panel import logs as log_cards


@groups.game.command(name="show", description="Post the panel again")
async def _show(interaction: Interaction) -> None:
    caller = replies.caller(interaction)
    async with interaction.client.table(caller.channel_id):
        await panels.show(interaction, await moves.look(interaction.client.referee, caller), anew=True)


@groups.game.command(name="list", description="This server's games, and where it is your turn")
async def _list(interaction: Interaction) -> None:
    listings = await logs.open_games(interaction.client.referee, replies.caller(interaction))
    await replies.aside(interaction, log_cards.game_list(listings, interaction.user.id))


@groups.game.command(name="undo", description="Take back your last order, if no die has been rolled since")
async def _undo(interaction: Interaction) -> None:
    await panels.play(interaction, lambda referee, caller: moves.undo(referee, caller, None))


@action("game.undo")
async def _undo_click(interaction: Interaction, game_id: int, number: int) -> None:
    snapshot = await panels.play(interaction, lambda referee, caller: moves.undo(referee, caller, game_id, number))
    await panels.close_aside(interaction, snapshot, "Taken back.")


@groups.game.command(name="stance", description="Set the standing orders that your side reacts by")
async def _stance(interaction: Interaction) -> None:
    await _show_stances(interaction, None)


@action("game.stances")
async def _stances_click(interaction: Interaction, game_id: int) -> None:
    await _show_stances(interaction, game_id)


async def _show_stances(interaction: Interaction, game_id: int | None) -> None:
    snapshot = await moves.look(interaction.client.referee, replies.caller(interaction), game_id)
    await replies.aside(interaction, await off_loop(partial(asides.stances, snapshot, interaction.user.id)))


@action("game.stance")
async def _set_stance(interaction: Interaction, game_id: int, name: str, choice: str) -> None:
    snapshot = await panels.play(
        interaction, lambda referee, caller: moves.set_stance(referee, caller, game_id, name, choice)
    )
    if snapshot and not snapshot.has_ended:
        await replies.aside(interaction, await off_loop(partial(asides.stances, snapshot, interaction.user.id)))


@groups.game.command(name="leave", description="Give your seat to the bot; the game still counts for your character")
async def _leave(interaction: Interaction) -> None:
    snapshot = await moves.look(interaction.client.referee, replies.caller(interaction))
    if snapshot.has_ended:
        raise Illegal("This game has ended, so there is nothing to leave.")
    if interaction.user.id not in (chair.user_id for chair in snapshot.chairs):
        raise Forbidden("You have no seat in this game.")
    cost = "The bot plays your side to the end, and the result counts for your character."
    cost = "Your seat opens to anyone." if snapshot.state is None else cost
    await replies.aside(
        interaction, asides.are_you_sure("Leave this game?", cost, Button("Leave", "game.leave", (snapshot.id,)))
    )


@action("game.leave")
async def _leave_click(interaction: Interaction, game_id: int) -> None:
    snapshot = await panels.play(interaction, lambda referee, caller: moves.leave(referee, caller, game_id))
    await panels.close_aside(interaction, snapshot, "You have left the game.")


@groups.game.command(name="log", description="All that has happened in this game")
async def _log(interaction: Interaction) -> None:
    await _show_log(interaction, None, -1)


@action("game.log")
async def _log_click(interaction: Interaction, game_id: int, page: int) -> None:
    await _show_log(interaction, game_id, page)


async def _show_log(interaction: Interaction, game_id: int | None, page: int) -> None:
    snapshot, entries = await logs.read_log(interaction.client.referee, replies.caller(interaction), game_id)
    await replies.aside(interaction, await in_thread(partial(log_cards.log, snapshot, entries, page)))


@action("game.download")
async def _download(interaction: Interaction, game_id: int) -> None:
    snapshot, entries = await logs.read_log(interaction.client.referee, replies.caller(interaction), game_id)
    await replies.send(interaction, await in_thread(partial(log_cards.log_file, snapshot, entries)), private=True)


@action("game.details")
async def _details(interaction: Interaction, game_id: int, page: int) -> None:
    caller = replies.caller(interaction)
    snapshot, entries = await logs.read_log(interaction.client.referee, caller, game_id, latest_only=True)
    await replies.aside(
        interaction, await in_slices(partial(log_cards.details, snapshot, entries, caller.user_id, page))
    )
