"""The buttons of a tracker that release 0.1.0 posted. The first press turns it into one of today's."""

from functools import partial

from cogs import replies
from cogs.actions import action
from cogs.replies import Interaction, context
from cogs.table_games import table_card
from referee.ledger import Ledger, amending
from referee.slices import off_loop
from referee.tabletop.seating import at_table
from referee.trackers import Tracker, replace_data, tracking
from rules.catalog import games
from rules.core.game import Entrant, Setup
from rules.core.saves import NamedList
from rules.core.tabletop import Moment, Stage, Tabletop
from rules.platoon.table import TableBattle
from rules.platoon.tracker import TableTurn
from views.card import Card
from views.tabletop.cards import discarding_card


async def convert(ledger: Ledger, released: Tracker[TableTurn]) -> Tracker[Tabletop]:
    """Carry its turn, phase and settings over to a friendly between the standard forces."""
    clock, seats = released.data, games()[TableBattle.game].roles({})
    setup = Setup([Entrant(seat, True, None) for seat in seats], {"scenario": "crossroads"})
    game = await off_loop(partial(TableBattle.muster, TableBattle.game, setup, ledger.dice))
    players, clock.players = clock.players, []
    game.clock, game.battle.turn = clock, clock.turn
    table = Tabletop(seats=[], guests=players, moments=[Moment(Stage.PLAY, NamedList([game]))], is_friendly=True)
    return await replace_data(ledger, released.id, table)


async def _converted(ledger: Ledger, tracker_id: int, revision: int) -> Tracker[Tabletop]:
    async with tracking(ledger, TableTurn, tracker_id, revision) as released:
        pass
    return await convert(ledger, released)


async def _do(interaction: Interaction, tracker_id: int, revision: int, act: str, *values: str) -> None:
    async with amending(*context(interaction)) as ledger:
        await _converted(ledger, tracker_id, revision)
        async with at_table(ledger, tracker_id, None) as tracker:
            last = tracker.data.do(act, values, None, ledger.dice)
        card = await table_card(ledger, tracker, last)
    await replies.edit(interaction, card)


class ReleasedButtons:
    @action("platoon.step")
    async def step(self, interaction: Interaction, tracker_id: int, revision: int, phases: int) -> None:
        await _do(interaction, tracker_id, revision, "step", str(phases))

    @action("platoon.set")
    async def choose(self, interaction: Interaction, tracker_id: int, revision: int, name: str, *values: str) -> None:
        await _do(interaction, tracker_id, revision, "set", name, *values)

    @action("platoon.roll")
    async def roll_for_phase(self, interaction: Interaction, tracker_id: int, revision: int, name: str) -> None:
        await _do(interaction, tracker_id, revision, "roll", name)

    @action("platoon.end")
    async def end_tracking(self, interaction: Interaction, tracker_id: int, revision: int, is_sure: int) -> None:
        async with amending(*context(interaction)) as ledger:
            await _converted(ledger, tracker_id, revision)
            async with at_table(ledger, tracker_id, None) as tracker:
                tracker.finished = bool(is_sure)
        ended = Card(["The game is ended.", "/platoon turn new starts another."])
        await replies.edit(interaction, ended if is_sure else discarding_card(tracker))
