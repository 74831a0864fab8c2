"""Starts a game for any command or button."""

from collections.abc import Iterable
from typing import Any, Literal

import discord

from cogs import panels, replies
from cogs.replies import Interaction, context
from cogs.terms import terms_of
from referee.errors import Forbidden
from referee.games import lobby
from referee.games.snapshots import Snapshot
from rules.catalog import games
from rules.core.errors import Illegal
from rules.core.game import Game, Options
from views.presenter import presenter_for

Player = discord.Member | discord.User | int | Literal["open"] | None


def game_named(scenario: str) -> Game[Any]:
    """Return one of our scenarios, or raise `Illegal`. `referee.workshop.shelf` also finds a campaign's own."""
    if scenario not in games():
        raise Illegal(f"There is no scenario called “{scenario[:50]}”. /scenario list shows them all.")
    return games()[scenario]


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
    async with bot.channel_lock(caller.channel_id):
        snapshot = await lobby.open_game(bot.referee, caller, scenario, options or {}, seating, terms_of(interaction))
        replies.mark_saved(interaction, snapshot.id)
        await panels.show(interaction, snapshot, anew=True)


async def start_with(interaction: Interaction, game: Game[Any], invited: Iterable[Player], open_seats: int) -> None:
    """Open a game with room for the caller, whoever he invites, and seats that anyone may join."""
    players: list[Player] = [interaction.user, *invited]
    players += ["open"] * open_seats
    options = game.options_for(len(players))
    seats = [role.seat for role in game.roles(options)]
    if len(players) > len(seats):
        raise Illegal(f"{presenter_for(game).title} has seats for {len(seats)} players, and that makes {len(players)}.")
    await start_game(interaction, game.name, options, zip(seats, players, strict=False))


def _seated(player: discord.Member | discord.User | int | Literal["open"]) -> int | Literal["open"]:
    if isinstance(player, int | str):
        return player
    if player.bot:
        raise Illegal(f"{player.display_name} is a bot. Leave the seat empty, and Notorious plays it.")
    return player.id


async def game_played(interaction: Interaction, game_id: int) -> Snapshot:
    """Return an earlier game. Raises `Forbidden` if the caller had no seat in it."""
    last = await lobby.played_in(*context(interaction), game_id)
    if interaction.user.id not in (seat.user_id for seat in last.seats):
        raise Forbidden(f"You were not in that game. Start your own with {presenter_for(last.game).command}.")
    return last
