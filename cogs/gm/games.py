"""`/gm game` pauses, ends, moves or rewinds a game, and acts for its players."""

from functools import partial
from typing import TypeAlias

import discord
from discord.app_commands import Range, autocomplete, describe

from cogs import replies, slash, typed_orders
from cogs.actions import action
from cogs.autocomplete import Offers, containing, suggesting
from cogs.gm.acting import Text, Why, perform, person
from cogs.replies import Interaction, context
from cogs.typed_orders import read_order
from referee.errors import Forbidden
from referee.games.snapshots import Holder, Snapshot, Status
from referee.gm import figures, games, rewinding
from referee.gm.acts import Seen
from referee.slices import off_loop
from rules.core.decisions import SquareOrder
from rules.core.errors import Illegal
from views.gm import cards
from views.gm.menu import turn_name
from views.panel import asides
from views.presenter import Label, title_of

_GameId: TypeAlias = Range[int, 1, 2**50]
_WHICH = "Another game than this channel's"


@suggesting
async def _suggest_games(interaction: Interaction, typed: str) -> Offers:
    offers = []
    for game in await games.recent_games(*context(interaction)):
        channel = interaction.guild.get_channel_or_thread(game.channel_id) if interaction.guild else None
        place = f"in #{channel.name}" if channel else "with no open channel"
        offers.append((f"{game.id}: {game.own_title or title_of(game.scenario)} {place}, {game.status}", game.id))
    return containing(typed, offers)


@suggesting
async def _suggest_turns(interaction: Interaction, typed: str) -> Offers:
    game = interaction.namespace.game
    turns = await rewinding.turns(*context(interaction), game if isinstance(game, int) and 0 < game < 2**50 else None)
    return containing(typed, ((turn_name(turn), turn) for turn in turns))


async def _labels(interaction: Interaction, snapshot: Snapshot) -> dict[str, Label]:
    decision = snapshot.decision
    if decision is None or snapshot.status is not Status.PLAYING:
        raise Illegal("This game is not waiting for an order.")
    sides = {seat.side for seat in snapshot.seats if seat.user_id == interaction.user.id}
    if decision.private and sides - {snapshot.state.side_of(decision.seat)}:
        raise Forbidden("Those orders are hidden from your side. Leave the order out to make the suggested move.")
    return await off_loop(partial(asides.labels, snapshot))


@suggesting
async def _suggest_orders(interaction: Interaction, typed: str) -> Offers:
    labels = await _labels(interaction, await games.look(*context(interaction)))
    return typed_orders.offers(typed, labels)


@suggesting
async def _suggest_seats(interaction: Interaction, typed: str) -> Offers:
    snapshot, offers = await games.look(*context(interaction)), []
    for seat in snapshot.seats:
        name = snapshot.state.seat(seat.id).name if snapshot.state else seat.name
        holder = "waited for" if seat.holder is Holder.PERSON and seat.user_id == snapshot.waiting_for else seat.holder
        offers.append((f"{' · '.join(dict.fromkeys([seat.name, name]))} ({holder})", seat.id))
    return containing(typed, offers)


class GameTools:
    _game = slash.Group(name="game", description="The game in this channel")

    @_game.command(description="Stop play and its clock")
    async def pause(self, interaction: Interaction, why: Why = None) -> None:
        await perform(interaction, games.Pause(), why)

    @_game.command(description="Go on with a paused game")
    async def resume(self, interaction: Interaction, why: Why = None) -> None:
        await perform(interaction, games.Resume(), why)

    @_game.command(description="End the game with no result")
    @describe(play_out="Have the bot play it to a result instead", game=_WHICH)
    @autocomplete(game=_suggest_games)
    async def end(
        self, interaction: Interaction, play_out: bool = False, game: _GameId | None = None, why: Why = None
    ) -> None:
        await perform(interaction, games.End(game, play_out), why)

    @_game.command(description="Bring a game to this channel")
    @describe(game="Which")
    @autocomplete(game=_suggest_games)
    async def move(self, interaction: Interaction, game: _GameId, why: Why = None) -> None:
        await perform(interaction, games.Move(game), why)

    @_game.command(description="Go back to an earlier turn, even of a finished game")
    @describe(
        turn="Leave it out to go back one move",
        game=_WHICH,
        overwrite="Throw away changes to its characters since it ended",
    )
    @autocomplete(turn=_suggest_turns, game=_suggest_games)
    async def rewind(
        self,
        interaction: Interaction,
        turn: Range[int, 0, 100_000] | None = None,
        game: _GameId | None = None,
        overwrite: bool = False,
        why: Why = None,
    ) -> None:
        await perform(interaction, rewinding.Rewind(game, turn, overwrite), why)

    @_game.command(description="Give the order of the player who is waited for")
    @describe(order="Leave it out for the suggested move", square="If it needs one: K12")
    @autocomplete(order=_suggest_orders)
    async def act(
        self, interaction: Interaction, order: Text | None = None, square: Text | None = None, why: Why = None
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

    @_game.command(description="Give a seat to another player or to the bot")
    @describe(seat="Which", to="Leave it out for the bot")
    @autocomplete(seat=_suggest_seats)
    async def seat(
        self, interaction: Interaction, seat: Text, to: discord.Member | None = None, why: Why = None
    ) -> None:
        await perform(interaction, games.GiveSeat(seat, await person(interaction, to) if to else None), why)

    @_game.command(description="See the whole board, hidden figures too")
    @action("gm.board")
    async def board(self, interaction: Interaction) -> None:
        snapshot, done = await figures.see_board(*context(interaction))
        if not done.entry.secret:
            await replies.send(interaction, cards.announcement(interaction.user.id, done.entry))
        await replies.send(interaction, await off_loop(partial(cards.whole_board, snapshot)), private=True)
