"""Takes orders from a player whom the game is not waiting for: `/game plan`, and the cards that it opens."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs import panels, replies, slash
from cogs.actions import action
from cogs.replies import Interaction, context
from referee.games import plans
from referee.games.snapshots import GamePace, Snapshot, Status
from referee.slices import in_slices
from rules.core.decisions import Answer, SquareOrder
from rules.core.drafts import Draft, Outdated
from rules.core.errors import Illegal
from rules.core.geometry import read_square
from rules.core.plans import REPEATS, Stop
from views.card import Card
from views.markup import safe
from views.panel import plans as cards
from views.panel.plan_words import wording


async def offer_orders(interaction: Interaction, snapshot: Snapshot | None) -> None:
    """Follow a move in a daily game with whatever else its player can be asked before he goes."""
    user_id = interaction.user.id
    if snapshot is None or snapshot.pace is not GamePace.DAILY or snapshot.status is not Status.PLAYING:
        return
    if snapshot.waiting_for == user_id or (seat := snapshot.seat_of(user_id)) is None:
        return
    if card := await in_slices(partial(cards.orders_card, snapshot, seat, only_if_due=True)):
        with suppress(*replies.UNDELIVERED):
            await replies.send(interaction, card, private=True)


async def show_orders(interaction: Interaction, game_id: int, note: str = "") -> None:
    snapshot, seat = await plans.look(*context(interaction), game_id)
    card = await in_slices(partial(cards.orders_card, snapshot, seat))
    assert card is not None
    heading, *rest = card.lines
    await replies.aside(interaction, replace(card, lines=[heading, safe(note), *rest]) if note else card)


async def _commit(
    interaction: Interaction,
    game_id: int,
    move: Callable[[], Awaitable[plans.Changed]],
    next_card: Callable[[Snapshot], Card],
) -> None:
    """Make a change. If the game goes on, show that on the panel; if not, only the player's own card changes."""
    try:
        async with interaction.client.channel_lock(replies.caller(interaction).channel_id):
            snapshot, has_moved_on = await move()
            replies.mark_saved(interaction, snapshot.id)
            if has_moved_on:
                snapshot = await panels.show(interaction, snapshot)
    except Outdated as outdated:
        await show_orders(interaction, game_id, str(outdated))
        return
    if has_moved_on:
        await panels.close_aside(interaction, snapshot)
        await offer_orders(interaction, snapshot)
    else:
        await replies.aside(interaction, await in_slices(partial(next_card, snapshot)))


async def _change(
    interaction: Interaction,
    game_id: int,
    seat: str,
    change: Callable[[Draft], None],
    next_card: Callable[[Snapshot, str], Card] = cards.plan_card,
) -> None:
    snapshot, _ = await plans.look(*context(interaction), game_id, seat)
    move = partial(plans.change_plan, *context(interaction), game_id, seat, wording(snapshot.game), change)
    await _commit(interaction, game_id, move, lambda snapshot: next_card(snapshot, seat))


async def _answer(
    interaction: Interaction, game_id: int, seat: str, asked: tuple[int, int, int], key: str, square: str, column: str
) -> None:
    """Give an order, at once or in advance. If it needs a square, ask for that first. No key means the suggestion."""
    snapshot, _ = await plans.look(*context(interaction), game_id, seat)
    index, depth, mark = asked

    def read() -> Answer | Card:
        with snapshot.rulebook.in_force():
            draft = cards.draft_of(snapshot, seat)
            question = draft.now if index == cards.NOW else draft.asking(index, depth)[1]
            if question is None or question.mark(draft.sighting) != mark:
                raise Outdated
            if not key:
                return question.suggested(snapshot.players)
            if not isinstance((option := question.decision.option(key)).order, SquareOrder):
                return Answer(key)
            if square:
                return Answer(key, read_square(square, snapshot.game.board(snapshot.state).size))
            return cards.picker_card(snapshot, question, option, (game_id, seat, *asked, key), column)

    def next_card(snapshot: Snapshot, seat: str) -> Card:
        try:
            return cards.question_card(snapshot, seat, index, depth + 1)
        except Outdated:
            return cards.plan_card(snapshot, seat)

    try:
        answer = await in_slices(read)
    except Outdated as outdated:
        await show_orders(interaction, game_id, str(outdated))
        return
    if isinstance(answer, Card):
        await replies.aside(interaction, answer)
    elif index == cards.NOW:
        move = partial(plans.step_in, *context(interaction), game_id, seat, mark, answer)
        await _commit(interaction, game_id, move, partial(cards.plan_card, seat=seat))
    else:
        await _change(interaction, game_id, seat, lambda draft: draft.give(index, depth, mark, answer), next_card)


class Plans:
    @slash.command(description="Give orders in advance, and say what should stop them")
    async def plan(self, interaction: Interaction) -> None:
        await self.show_plan(interaction, None, None)

    @action("plan.show")
    async def show_plan(self, interaction: Interaction, game_id: int | None, seat: str | None) -> None:
        found = await plans.look(*context(interaction), game_id, seat)
        await replies.aside(interaction, await in_slices(partial(cards.plan_card, *found)))

    @action("plan.orders")
    async def show_my_orders(self, interaction: Interaction, game_id: int) -> None:
        await show_orders(interaction, game_id)

    @action("plan.accept")
    async def accept_plan(self, interaction: Interaction, game_id: int, seat: str, mark: int) -> None:
        await _change(interaction, game_id, seat, lambda draft: draft.accept(mark))

    @action("plan.clear")
    async def clear_plan(self, interaction: Interaction, game_id: int, seat: str) -> None:
        await _change(interaction, game_id, seat, lambda draft: draft.amend(orders=[]))

    @action("plan.stops")
    async def set_stops(self, interaction: Interaction, game_id: int, seat: str, *picked: str) -> None:
        stops = () if cards.NEVER in picked else tuple(stop for stop in Stop if stop in picked)
        await _change(interaction, game_id, seat, lambda draft: draft.amend(stops=stops))

    @action("plan.times")
    async def set_times(self, interaction: Interaction, game_id: int, seat: str, times: int) -> None:
        if times not in REPEATS:
            raise Illegal("Pick how long from the list.")
        await _change(interaction, game_id, seat, lambda draft: draft.amend(times=times))

    @action("plan.change")
    async def change_order(self, interaction: Interaction, game_id: int, seat: str, index: int) -> None:
        snapshot, _ = await plans.look(*context(interaction), game_id, seat)
        try:
            await replies.aside(interaction, await in_slices(partial(cards.question_card, snapshot, seat, index, 0)))
        except Outdated as outdated:
            await show_orders(interaction, game_id, str(outdated))

    @action("plan.order")
    async def plan_order(
        self, interaction: Interaction, game_id: int, seat: str, index: int, depth: int, mark: int, key: str = ""
    ) -> None:
        await _answer(interaction, game_id, seat, (index, depth, mark), key, "", "")

    @action("plan.column")
    async def plan_column(
        self, interaction: Interaction, game: int, seat: str, index: int, depth: int, mark: int, key: str, column: str
    ) -> None:
        await _answer(interaction, game, seat, (index, depth, mark), key, "", column)

    @action("plan.square")
    async def plan_square(
        self, interaction: Interaction, game: int, seat: str, index: int, depth: int, mark: int, key: str, square: str
    ) -> None:
        await _answer(interaction, game, seat, (index, depth, mark), key, square, "")
