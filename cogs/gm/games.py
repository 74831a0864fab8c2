"""`/gm game`."""

from functools import partial
from typing import TypeAlias

import discord
from discord import app_commands

from cogs import replies
from cogs.actions import action
from cogs.gm.acting import Offers, Text, containing, context, explained, perform, person, subgroup, suggesting
from cogs.replies import Interaction
from cogs.typed_orders import read_order, suggestions
from referee.desk import Forbidden, off_loop
from referee.gm import figures, games, rewinding
from referee.gm.office import Seen
from referee.snapshots import Holder, Snapshot, Status
from rules.core.decisions import SquareOrder
from rules.core.errors import Illegal
from views.gm import cards
from views.gm.menu import turn_name
from views.panel import asides
from views.presenter import Label, title_of

_game = subgroup("game", "The game in this channel")
_GameId: TypeAlias = app_commands.Range[int, 1, 2**50]
_WHICH = "Another game than this channel's"


@suggesting
async def _games(interaction: Interaction, typed: str) -> Offers:
    offers = []
    for game in await games.recent_games(*context(interaction)):
        channel = interaction.guild.get_channel_or_thread(game.channel_id) if interaction.guild else None
        place = f"in #{channel.name}" if channel else "with no open channel"
        offers.append((f"{game.id}: {title_of(game.scenario)} {place}, {game.status}", game.id))
    return containing(typed, offers)


@_game.command(name="pause", description="Stop play and its clock")
@explained
async def _pause(interaction: Interaction, why: Text | None = None) -> None:
    await perform(interaction, games.Pause(), why)


@_game.command(name="resume", description="Go on with a paused game")
@explained
async def _resume(interaction: Interaction, why: Text | None = None) -> None:
    await perform(interaction, games.Resume(), why)


@_game.command(name="end", description="End the game with no result")
@app_commands.describe(play_out="Have the bot play it to a result instead", game=_WHICH)
@app_commands.autocomplete(game=_games)
@explained
async def _end(
    interaction: Interaction, play_out: bool = False, game: _GameId | None = None, why: Text | None = None
) -> None:
    await perform(interaction, games.End(game, play_out), why)


@_game.command(name="move", description="Bring a game to this channel")
@app_commands.describe(game="Which")
@app_commands.autocomplete(game=_games)
@explained
async def _move(interaction: Interaction, game: _GameId, why: Text | None = None) -> None:
    await perform(interaction, games.Move(game), why)


@suggesting
async def _turns(interaction: Interaction, typed: str) -> Offers:
    game = interaction.namespace.game
    turns = await rewinding.turns(*context(interaction), game if isinstance(game, int) and 0 < game < 2**50 else None)
    return containing(typed, ((turn_name(turn), turn) for turn in turns))


@_game.command(name="rewind", description="Go back to an earlier turn, even of a finished game")
@app_commands.describe(
    turn="Leave it out to go back one move",
    game=_WHICH,
    overwrite="Throw away changes to its characters since it ended",
)
@app_commands.autocomplete(turn=_turns, game=_games)
@explained
async def _rewind(
    interaction: Interaction,
    turn: app_commands.Range[int, 0, 100_000] | None = None,
    game: _GameId | None = None,
    overwrite: bool = False,
    why: Text | None = None,
) -> None:
    await perform(interaction, rewinding.Rewind(game, turn, overwrite), why)


async def _labels(interaction: Interaction, snapshot: Snapshot) -> dict[str, Label]:
    decision = snapshot.decision
    if decision is None or snapshot.status is not Status.PLAYING:
        raise Illegal("This game is not waiting for an order.")
    sides = {chair.side for chair in snapshot.chairs if chair.user_id == interaction.user.id}
    if decision.private and sides - {snapshot.state.side_of(decision.seat)}:
        raise Forbidden("Those orders are hidden from your side. Leave the order out to make the suggested move.")
    return await off_loop(partial(asides.labels, snapshot))


@suggesting
async def _orders(interaction: Interaction, typed: str) -> Offers:
    labels = await _labels(interaction, await games.look(*context(interaction)))
    return [(" · ".join(filter(None, labels[key])), key) for key in suggestions(typed, labels)]


@_game.command(name="act", description="Give the order of the player who is waited for")
@app_commands.describe(order="Leave it out for the suggested move", square="If it needs one: K12")
@app_commands.autocomplete(order=_orders)
@explained
async def _act(
    interaction: Interaction, order: Text | None = None, square: Text | None = None, why: Text | None = None
) -> None:
    snapshot = await games.look(*context(interaction))
    act = games.ActFor(seen=Seen(snapshot.id, snapshot.number))
    if order or square:
        labels = await _labels(interaction, snapshot)
        assert snapshot.decision is not None
        on_squares = {option.key for option in snapshot.decision.options if isinstance(option.order, SquareOrder)}
        act.key, act.square = read_order(order or "go", square, labels, on_squares)
        act.label = labels[act.key].text.rstrip("…")
    await perform(interaction, act, why)


@suggesting
async def _seats(interaction: Interaction, typed: str) -> Offers:
    snapshot, offers = await games.look(*context(interaction)), []
    for chair in snapshot.chairs:
        name = snapshot.state.seat(chair.seat).name if snapshot.state else chair.title
        holder = (
            "waited for" if chair.holder is Holder.PERSON and chair.user_id == snapshot.waiting_for else chair.holder
        )
        offers.append((f"{' · '.join(dict.fromkeys([chair.title, name]))} ({holder})", chair.seat))
    return containing(typed, offers)


@_game.command(name="seat", description="Give a seat to another player or to the bot")
@app_commands.describe(seat="Which", to="Leave it out for the bot")
@app_commands.autocomplete(seat=_seats)
@explained
async def _seat(
    interaction: Interaction, seat: Text, to: discord.Member | None = None, why: Text | None = None
) -> None:
    await perform(interaction, games.GiveSeat(seat, await person(interaction, to) if to else None), why)


@_game.command(name="board", description="See the whole board, hidden figures too")
@action("gm.board")
async def _board(interaction: Interaction) -> None:
    snapshot, done = await figures.see_board(*context(interaction))
    if not done.entry.secret:
        await replies.send(interaction, cards.announcement(interaction.user.id, done.entry))
    await replies.send(interaction, await off_loop(partial(cards.whole_board, snapshot)), private=True)
