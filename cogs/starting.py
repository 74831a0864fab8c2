"""Starting any game, and its lobby."""

from collections.abc import Iterable
from typing import Literal

import discord

from cogs import panels, replies
from cogs.actions import action
from cogs.replies import Interaction
from referee import lobby
from referee.desk import Forbidden
from referee.snapshots import Snapshot
from rules.core.errors import Illegal
from rules.core.game import Options
from views.card import Button
from views.panel.asides import are_you_sure
from views.presenter import presenter_for

Player = discord.Member | discord.User | int | Literal["open"] | None


async def start_game(
    interaction: Interaction,
    scenario: str,
    options: Options | None = None,
    seats: Iterable[tuple[str, Player]] | None = None,
) -> None:
    """Open a game in the channel, from a command or a click.

    `seats` pairs a seat with its player: the caller, someone to invite, `open`, or None for the bot.
    With no `seats` the caller takes the first role.
    """
    bot, caller = interaction.client, replies.caller(interaction)
    seating = None if seats is None else {seat: _seated(player) for seat, player in seats if player is not None}
    async with bot.table(caller.channel_id):
        snapshot = await lobby.open_game(bot.referee, caller, scenario, options or {}, seating)
        replies.mark_saved(interaction, snapshot.id)
        await panels.show(interaction, snapshot, anew=True)


def _seated(player: discord.Member | discord.User | int | Literal["open"]) -> int | Literal["open"]:
    if isinstance(player, int | str):
        return player
    if player.bot:
        raise Illegal(f"{player.display_name} is a bot. Leave the seat empty, and Notorious plays it.")
    return player.id


@action("lobby.join")
async def _join(interaction: Interaction, game_id: int, seat: str) -> None:
    await panels.play(interaction, lambda referee, caller: lobby.join(referee, caller, game_id, seat))


@action("lobby.start")
async def _start_now(interaction: Interaction, game_id: int) -> None:
    await panels.play(interaction, lambda referee, caller: lobby.start_now(referee, caller, game_id))


@action("lobby.cancel")
async def _ask_to_call_off(interaction: Interaction, game_id: int) -> None:
    await lobby.require_host(interaction.client.referee, replies.caller(interaction), game_id)
    yes = Button("Call it off", "lobby.cancelled", (game_id,))
    await replies.aside(
        interaction, are_you_sure("Call this game off?", "Everyone who has joined loses his seat.", yes)
    )


@action("lobby.cancelled")
async def _call_off(interaction: Interaction, game_id: int) -> None:
    snapshot = await panels.play(interaction, lambda referee, caller: lobby.call_off(referee, caller, game_id))
    await panels.close_aside(interaction, snapshot, "Called off.")


async def game_played(interaction: Interaction, game_id: int) -> Snapshot:
    """An earlier game that the caller had a seat in."""
    last = await lobby.played_in(interaction.client.referee, replies.caller(interaction), game_id)
    if interaction.user.id not in (chair.user_id for chair in last.chairs):
        raise Forbidden(f"You were not in that game. Start your own with {presenter_for(last.game).command}.")
    return last


@action("game.again")
async def _play_again(interaction: Interaction, game_id: int) -> None:
    """The same game with the same seats. The other players are invited."""
    last = await game_played(interaction, game_id)
    await start_game(interaction, last.game.name, last.options, [(chair.seat, chair.user_id) for chair in last.chairs])
