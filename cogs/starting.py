"""Starts a game for any command or button."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

import discord

from cogs import panels, replies, threads
from cogs.replies import Interaction, context
from cogs.terms import terms_of
from referee.errors import Forbidden
from referee.games import lobby, places
from referee.games.snapshots import Snapshot, Threads
from rules.catalog import games
from rules.core.errors import Illegal
from rules.core.game import Game, Options
from views.panel import notices
from views.presenter import presenter_for
from views.text import listed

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
    *,
    about: int | None = None,
) -> None:
    """Open a game in the channel or in a new thread, from a command or a click.

    `seats` pairs a seat with its player: the caller, someone to invite, `open`, or None for the bot.
    With no `seats` the caller takes the first role. `about` is as for `lobby.open_game`.
    """
    bot, caller = interaction.client, replies.caller(interaction)
    seating = None if seats is None else {seat: _seated(player) for seat, player in seats if player is not None}
    open_game = partial(
        lobby.open_game, bot.referee, caller, scenario, options or {}, seating, terms_of(interaction), about=about
    )
    async with bot.channel_lock(caller.channel_id):
        if _wants_thread(interaction, await places.room(bot.referee, caller), scenario):
            await _start_in_thread(interaction, await open_game(is_placed=False))
            return
        snapshot = await open_game()
        replies.mark_saved(interaction, snapshot.id)
        await panels.show(interaction, snapshot, anew=True)


def _wants_thread(interaction: Interaction, room: places.Room, scenario: str) -> bool:
    if not room.is_taken:
        return room.threads is Threads.ALWAYS and not isinstance(interaction.channel, discord.Thread)
    # A second press of a button such as Play again, by him or by his opponent, asks for no second game.
    is_pressed_again = replies.is_click(interaction) and room.his_scenario == scenario
    return room.threads is not Threads.NEVER and not is_pressed_again


async def _start_in_thread(interaction: Interaction, game: Snapshot) -> None:
    """Give a new game a thread, or else the caller's channel. Raises `ChannelTaken` if it can have neither."""
    bot, channel_id = interaction.client, replies.caller(interaction).channel_id
    try:
        game = await threads.post_in_thread(bot, channel_id, game)
    except threads.NoThread as failure:
        try:
            game = await places.put(bot.referee, game, channel_id)
        except places.ChannelTaken:
            await places.discard(bot.referee, game)
            why = f"it lacks {listed(failure.missing)} here" if failure.missing else "Discord would not let it"
            raise places.ChannelTaken(
                f"This channel already has a game, and the bot cannot make a thread for another: {why}. "
                "Use another channel or a thread. /game show brings this one's panel back."
            ) from None
        replies.mark_saved(interaction, game.id)
        await threads.explain_once(bot, channel_id, game, failure)
        await panels.show(interaction, game, anew=True)
    else:
        replies.mark_saved(interaction, game.id)
        await replies.send(interaction, notices.in_its_thread(game))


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
