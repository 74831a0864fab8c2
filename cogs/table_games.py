"""What every game's `turn` and `result` commands do."""

from collections.abc import Awaitable, Callable

import discord

from cogs import panels, replies
from cogs.replies import Interaction, context
from referee.games import moves
from referee.ledger import Ledger, amending
from referee.tabletop import results, seating
from referee.tabletop.seating import Party
from referee.trackers import Tracker
from rules.core.errors import Illegal
from rules.core.own_dice import faces_in
from rules.core.tabletop import SET_UP, Attempt, Stage, TableGame, Tabletop
from views.card import Card
from views.tabletop import cards
from views.tabletop.dice import whose_dice

TURN_HELP = {
    "new": "Start a new game, even if this channel has a tracker",
    "own_dice": "Whether the buttons ask for the dice that you roll",
    "dice": "Your dice for the set-up, or for the roll that is waiting",
    "guest": "Someone else who may press the tracker's buttons",
    "friendly": "For a new game: it counts for no career",
}
"""Descriptions of the options that each `turn` command has."""


async def table_card(ledger: Ledger, tracker: Tracker[Tabletop], last: Attempt | None = None) -> Card:
    """Show a tracker as it stands, with a note on the dice of the act that was `last` done."""
    table = tracker.data
    if table.waiting and (attempt := table.attempt(table.waiting)).due:
        return cards.waiting_card(tracker, attempt, attempt.due)
    note = whose_dice(last.dice, is_seeded=ledger.referee.dice_seed is not None) if last else ""
    if table.now.stage is Stage.REVIEW:
        return cards.review_card(tracker, await results.changes(ledger, table), note)
    return cards.tracker_card(tracker, note)


def seated(interaction: Interaction, *others: discord.Member | None) -> list[int]:
    """List the caller and whoever else he named."""
    if any(member and member.bot for member in others):
        raise Illegal("A bot cannot sit at a real table. Leave the seat out, and move its figures by the rules.")
    return [interaction.user.id, *(member.id for member in others if member)]


async def _find_or_start(ledger: Ledger, kind: type[TableGame], party: Party, new: bool) -> Tracker[Tabletop]:
    """Return the channel's tracker, unless a new game is asked for or the party is not the one that is playing."""
    found = None if new else await seating.find(ledger, kind)
    named = set(party.players.values()) - {ledger.caller.user_id}
    if found and named <= set(found.data.players) and (found.data.is_friendly or not party.friendly):
        return found
    return await seating.start(ledger, kind, party)


async def show_tracker(
    interaction: Interaction,
    kind: type[TableGame],
    party: Party,
    *,
    new: bool,
    own_dice: bool | None,
    dice: str | None,
    find: Callable[[Ledger, Party, bool], Awaitable[Tracker[Tabletop]]] | None = None,
) -> None:
    """Post this channel's tracker of that game, or start one and roll its set-up. A game may `find` it its own way."""
    faces = None if dice is None else faces_in(dice)
    async with amending(*context(interaction)) as ledger:
        tracker, last = await (find(ledger, party, new) if find else _find_or_start(ledger, kind, party, new)), None
        is_unrolled = tracker.data.now.stage is Stage.SET_UP and not tracker.data.waiting
        if is_unrolled or party.guests or own_dice is not None or faces is not None:
            async with seating.at_table(ledger, tracker.id, None) as tracker:
                table = tracker.data
                table.guests = list(dict.fromkeys([*table.guests, *party.guests]))
                table.own_dice = (table.own_dice or faces is not None) if own_dice is None else own_dice
                if is_unrolled:
                    last = table.do(SET_UP, (), faces or ([] if table.own_dice else None), ledger.dice)
                elif faces is not None:
                    if table.waiting is None:
                        raise Illegal("No roll is waiting for dice. To start another game with them, add new:True.")
                    last = table.go_on(faces, ledger.dice)
        card = await table_card(ledger, tracker, last)
    await replies.send(interaction, card if last else cards.resumed(card, tracker.data))


async def show_result(interaction: Interaction, kind: type[TableGame], party: Party, *, new: bool) -> None:
    """Post the result form, filled in from this channel's tracker if it has one."""
    async with amending(*context(interaction)) as ledger:
        found = await _find_or_start(ledger, kind, party, new)
        async with seating.at_table(ledger, found.id, None) as tracker:
            tracker.data.open_form()
        card = await table_card(ledger, tracker)
    await replies.send(interaction, card)


async def retire_board(interaction: Interaction, game_id: int) -> None:
    """Take down the panel of a fixture that a real table has just settled, if one has, and move the season on."""
    if game_id:
        board = await moves.look(*context(interaction), game_id)
        await panels.retire(interaction.client, board, "This fixture was played at a real table.")
        interaction.client.dispatch("season_changed", interaction)
