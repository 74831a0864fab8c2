"""The buttons of a real table's tracker and result form."""

from collections.abc import Callable, Sequence

from discord.ext import commands

from cogs import forms, replies
from cogs.actions import action
from cogs.replies import Interaction, context
from cogs.table_games import retire_board, table_card
from referee.errors import Stale
from referee.ledger import amending, reading
from referee.tabletop import results
from referee.tabletop.seating import at_table
from rules.core.dice import Dice
from rules.core.own_dice import faces_in
from rules.core.tabletop import Attempt, Tabletop, Waiting
from views.card import Card
from views.markup import small
from views.presenter import title_of
from views.tabletop import cards
from views.tabletop.dice import DICE_FIELD
from views.tabletop.presenter import Press


async def _change(
    interaction: Interaction, tracker_id: int, revision: int | None, change: Callable[[Tabletop, Dice], Attempt | None]
) -> None:
    async with amending(*context(interaction)) as ledger:
        async with at_table(ledger, tracker_id, revision) as tracker:
            last = change(tracker.data, ledger.dice)
        card = await table_card(ledger, tracker, last)
    await replies.edit(interaction, card)


def _press(table: Tabletop, act: str, values: Sequence[str]) -> Press:
    for press in cards.page_of(table).presses:
        if (press.act, *map(str, press.values)) == (act, *values):
            return press
    raise Stale("That button was for an earlier moment, so nothing was changed. Use the newest message.")


class Trackers(commands.Cog):
    @action("table.do")
    async def do(self, interaction: Interaction, tracker_id: int, revision: int, act: str, *values: str) -> None:
        await _change(
            interaction,
            tracker_id,
            revision,
            lambda table, bots: table.do(act, values, [] if table.own_dice else None, bots),
        )

    @action("table.ask", opens_form=True)
    async def ask(self, interaction: Interaction, tracker_id: int, revision: int, act: str, *values: str) -> None:
        """Open the form of a press or, with no `act`, of the roll that is waiting."""
        async with reading(*context(interaction)) as ledger, at_table(ledger, tracker_id, revision) as tracker:
            table = tracker.data
            press = _press(table, act, values) if act else None
            # The dice of a press with fields depend on what is typed into them.
            waiting = table.waiting if press is None else None if press.fields else Waiting(act, list(values), [], 0)
            form = cards.act_form(tracker, press, table.attempt(waiting).due if waiting else None)
        await forms.show(interaction, form)

    @action("table.typed")
    async def typed(self, interaction: Interaction, tracker_id: int, revision: int, act: str, *values: str) -> None:
        boxes = forms.typed(interaction)
        faces = faces_in(boxes.get(DICE_FIELD, "")) or None

        def change(table: Tabletop, bots: Dice) -> Attempt:
            if not act:
                return table.go_on(faces, bots)
            answers = [boxes.get(field.key, "") for field in _press(table, act, values).fields]
            was_not_asked = table.own_dice and DICE_FIELD not in boxes
            return table.do(act, [*values, *answers], [] if was_not_asked else faces, bots)

        await _change(interaction, tracker_id, revision, change)

    @action("table.rest")
    async def roll_the_rest(self, interaction: Interaction, tracker_id: int, revision: int) -> None:
        await _change(interaction, tracker_id, revision, lambda table, bots: table.go_on(None, bots))

    @action("table.back")
    async def back(self, interaction: Interaction, tracker_id: int, revision: int) -> None:
        await _change(interaction, tracker_id, revision, lambda table, _: table.back())

    @action("table.dice")
    async def change_dice(self, interaction: Interaction, tracker_id: int, revision: int) -> None:
        def change(table: Tabletop, _: Dice) -> None:
            table.own_dice = not table.own_dice

        await _change(interaction, tracker_id, revision, change)

    @action("table.form")
    async def open_form(self, interaction: Interaction, tracker_id: int, revision: int) -> None:
        await _change(interaction, tracker_id, revision, lambda table, _: table.open_form())

    @action("table.show")
    async def show(self, interaction: Interaction, tracker_id: int) -> None:
        await _change(interaction, tracker_id, None, lambda *_: None)

    @action("table.discard")
    async def discard(self, interaction: Interaction, tracker_id: int, revision: int, is_sure: int) -> None:
        async with amending(*context(interaction)) as ledger, at_table(ledger, tracker_id, revision) as tracker:
            tracker.finished = bool(is_sure)
        discarded = Card([small("The game was discarded, and no career was changed.")])
        await replies.edit(interaction, discarded if is_sure else cards.discarding_card(tracker))

    @action("table.confirm")
    async def confirm(self, interaction: Interaction, tracker_id: int, times_worked_out: int) -> None:
        async with amending(*context(interaction)) as ledger:
            async with at_table(ledger, tracker_id, None) as tracker:
                saved = await results.confirm(ledger, tracker, times_worked_out, title_of(tracker.data.game.scenario))
            card = cards.saved_card(tracker.data, saved) if saved else await table_card(ledger, tracker)
        await replies.edit(interaction, card)
        await retire_board(interaction, saved.called_off if saved else 0)
