"""`/platoon turn` keeps track of the phases at a real table."""

from collections.abc import Callable
from typing import TypeAlias

import discord
from discord.app_commands import Range, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.replies import Interaction, context
from referee.ledger import amending
from referee.names import clean_name, same_name
from referee.trackers import add_tracker, latest_tracker, tracking
from rules.core.dice import Dice
from rules.core.errors import Ambiguous
from rules.platoon.aids import Result
from rules.platoon.tracker import TableTurn
from views.platoon.tracker import ended_card, ending_card, tracker_card

_SideName: TypeAlias = Range[str, 1, 30]
_NOT_YOURS = (
    "That is someone else's table. One of its players can add you with /platoon turn opponent, "
    "or you can start your own with /platoon turn new."
)


def _set_up(data: TableTurn, opponent: discord.Member | None, first: str | None, second: str | None) -> None:
    data.sides = clean_name(first or data.sides[0]), clean_name(second or data.sides[1])
    if same_name(*data.sides):
        raise Ambiguous(f"Both sides would be called “{data.sides[0]}”. Give them different names.")
    if opponent and opponent.id not in data.players:
        data.players.append(opponent.id)


async def _change(
    interaction: Interaction, tracker_id: int, revision: int, change: Callable[[TableTurn, Dice], Result | None]
) -> None:
    async with amending(*context(interaction)) as ledger:
        async with tracking(ledger, TableTurn, tracker_id, revision) as tracker:
            await ledger.require_player(tracker.data.players, _NOT_YOURS)
            result = change(tracker.data, ledger.dice)
        card = tracker_card(tracker, result, ledger.referee.dice_seed is not None)
    await replies.edit(interaction, card)


class Turns:
    @slash.command(description="Track the turn at a real table: initiative, each phase and its rolls")
    @describe(
        opponent="Someone else who may press the tracker's buttons",
        new="Start from turn 1, even if this channel has a tracker",
        first_side="What to call one side: Allies unless you say",
        second_side="What to call the other: Axis unless you say",
    )
    async def turn(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        new: bool = False,
        first_side: _SideName | None = None,
        second_side: _SideName | None = None,
    ) -> None:
        async with amending(*context(interaction)) as ledger:
            found = None if new else await latest_tracker(ledger, TableTurn)
            if found is None:
                data = TableTurn(("Allies", "Axis"), [interaction.user.id])
                _set_up(data, opponent, first_side, second_side)
                data.roll_initiative(ledger.dice)
                found = await add_tracker(ledger, data)
            elif opponent or first_side or second_side:
                async with tracking(ledger, TableTurn, found.id, None) as found:
                    await ledger.require_player(found.data.players, _NOT_YOURS)
                    _set_up(found.data, opponent, first_side, second_side)
            card = tracker_card(found, None, ledger.referee.dice_seed is not None)
        await replies.send(interaction, card)

    @action("platoon.step")
    async def step(self, interaction: Interaction, tracker_id: int, revision: int, phases: int) -> None:
        await _change(interaction, tracker_id, revision, lambda data, dice: data.step(phases, dice))

    @action("platoon.set")
    async def choose(self, interaction: Interaction, tracker_id: int, revision: int, name: str, *values: str) -> None:
        await _change(interaction, tracker_id, revision, lambda data, _: data.choose(name, values))

    @action("platoon.roll")
    async def roll_for_phase(self, interaction: Interaction, tracker_id: int, revision: int, name: str) -> None:
        await _change(interaction, tracker_id, revision, lambda data, dice: data.roll(name, dice))

    @action("platoon.end")
    async def end_tracking(self, interaction: Interaction, tracker_id: int, revision: int, is_sure: int) -> None:
        async with (
            amending(*context(interaction)) as ledger,
            tracking(ledger, TableTurn, tracker_id, revision) as tracker,
        ):
            await ledger.require_player(tracker.data.players, _NOT_YOURS)
            tracker.finished = bool(is_sure)
        await replies.edit(interaction, ended_card(tracker.data) if is_sure else ending_card(tracker))
