"""Takes orders from the panel's buttons and from `/game order`."""

from functools import partial

from discord.app_commands import Range, autocomplete, describe

from cogs import panels, replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, suggesting
from cogs.games.plans import offer_orders, show_orders
from cogs.replies import Interaction, context
from cogs.typed_orders import offers, read_order
from referee.errors import Forbidden, Stale
from referee.games import moves
from referee.games.snapshots import GamePace, Snapshot
from referee.slices import off_loop
from rules.core.decisions import Answer, Option, SquareOrder
from rules.core.geometry import read_square
from views.panel import asides
from views.panel.cards import panel


async def _give(
    interaction: Interaction, game_id: int, number: int, answer: Answer | None, *, is_sure: bool = False
) -> None:
    """Give an order. If it needs a square, or gives something up, ask about that first."""
    order = partial(moves.give_order, game_id=game_id, number=number, answer=answer, is_sure=is_sure)
    try:
        snapshot = await panels.play(interaction, order)
    except moves.Unfinished as unfinished:
        ask = asides.confirm_order if unfinished.option.danger else asides.square_picker
        await replies.aside(interaction, await off_loop(partial(ask, unfinished.snapshot, unfinished.option)))
        return
    except moves.NotYourTurn as refusal:
        if refusal.pace is not GamePace.DAILY:
            raise
        await show_orders(interaction, game_id, "That button is another player's, so it did nothing. These are yours.")
        return
    await panels.close_aside(interaction, snapshot)
    await offer_orders(interaction, snapshot)


async def _chosen_option(
    interaction: Interaction, game_id: int, number: int, key: str
) -> tuple[Snapshot, Option] | None:
    try:
        snapshot = await moves.look_as_decider(*context(interaction), game_id, number)
    except Stale as stale:
        await panels.catch_up(interaction, stale)
        return None
    assert snapshot.decision is not None
    return snapshot, snapshot.decision.option(key)


async def _table_size(snapshot: Snapshot) -> float:
    with snapshot.rulebook.in_force():
        return await off_loop(lambda: snapshot.game.board(snapshot.state).size)


@suggesting
async def _suggest_orders(interaction: Interaction, typed: str) -> Offers:
    snapshot = await moves.look_as_decider(*context(interaction), None, None)
    return offers(typed, await off_loop(partial(asides.labels, snapshot)))


class Orders:
    @action("game.order")
    async def give_order(self, interaction: Interaction, game_id: int, number: int, key: str) -> None:
        await _give(interaction, game_id, number, Answer(key))

    @action("game.suggested")
    async def give_suggested_order(self, interaction: Interaction, game_id: int, number: int) -> None:
        await _give(interaction, game_id, number, None)

    @action("game.confirm")
    async def confirm_order(self, interaction: Interaction, game_id: int, number: int, key: str) -> None:
        await _give(interaction, game_id, number, Answer(key), is_sure=True)

    @action("game.auto")
    async def play_on(self, interaction: Interaction, game_id: int, number: int) -> None:
        snapshot = await panels.play(interaction, partial(moves.auto_play, game_id=game_id, number=number))
        await panels.close_aside(interaction, snapshot)
        await offer_orders(interaction, snapshot)

    @action("game.more")
    async def unfold_orders(self, interaction: Interaction, game_id: int, number: int) -> None:
        referee, caller = context(interaction)
        async with interaction.client.channel_lock(caller.channel_id):
            try:
                snapshot = await moves.look_as_decider(referee, caller, game_id, number)
            except Stale as stale:
                await panels.catch_up(interaction, stale)
                return
            seat = snapshot.seat_of(caller.user_id) if replies.is_on_private_card(interaction) else None
            await replies.edit(interaction, await off_loop(partial(panel, snapshot, seat, unfolded=True)))

    @action("game.column")
    async def pick_column(self, interaction: Interaction, game_id: int, number: int, key: str, column: str) -> None:
        if chosen := await _chosen_option(interaction, game_id, number, key):
            await replies.aside(interaction, await off_loop(partial(asides.square_picker, *chosen, column)))

    @action("game.square")
    async def pick_square(self, interaction: Interaction, game_id: int, number: int, key: str, square: str) -> None:
        if chosen := await _chosen_option(interaction, game_id, number, key):
            await _give(interaction, game_id, number, Answer(key, read_square(square, await _table_size(chosen[0]))))

    @action("game.view")
    async def show_my_view(self, interaction: Interaction, game_id: int) -> None:
        snapshot = await moves.look(*context(interaction), game_id)
        if (seat := snapshot.seat_of(interaction.user.id)) is None:
            raise Forbidden("You have no seat in this game, so the panel already shows all that you may see.")
        await replies.aside(interaction, await off_loop(partial(panel, snapshot, seat)))

    @slash.command(name="order", description="Type an order instead of pressing a button")
    @describe(order="Pick one, or say it in a few words", square="For an order that needs one, such as K12")
    @autocomplete(order=_suggest_orders)
    async def type_order(
        self, interaction: Interaction, order: Range[str, 1, 200], square: Range[str, 1, 10] | None = None
    ) -> None:
        snapshot = await moves.look_as_decider(*context(interaction), None, None)
        assert snapshot.decision is not None
        labels = await off_loop(partial(asides.labels, snapshot))
        on_squares = {option.key for option in snapshot.decision.options if isinstance(option.order, SquareOrder)}
        key, square = read_order(order, square, labels, on_squares)
        at = read_square(square, await _table_size(snapshot)) if square else None
        await _give(interaction, snapshot.id, snapshot.number, Answer(key, at))
