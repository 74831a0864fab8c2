"""`/initiative result` writes a real table's game onto the gangs' sheets, once it is reviewed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord.app_commands import autocomplete, choices, describe

from cogs import replies, slash
from cogs.actions import action
from cogs.autocomplete import Offers, containing, suggesting
from cogs.gangwar.typed_gangs import KIND, Listing, campaign_gangs, gang_of
from cogs.gangwar.war import SCENARIO_CHOICES, game_named
from cogs.gm.acting import Text, Why, perform
from cogs.replies import Interaction, context
from cogs.table_games import retire_board
from referee.errors import Stale
from referee.gm import results
from referee.ledger import Ledger, amending, reading
from referee.tabletop.gang_fixtures import fixture_result
from referee.tabletop.results import call_off_fixture, record_fixture, require_no_season
from referee.tabletop.seating import open_fixture
from referee.trackers import Tracker, add_tracker, tracking
from rules.core.events import Deed
from rules.gangwar.aftermath import settle_at_table
from rules.gangwar.game import GangWar
from rules.gangwar.gang import Gang
from rules.gangwar.scenario import SEATS
from rules.gangwar.table_result import TableResult, blank_result
from rules.season.kind import Played
from views.card import Card
from views.gangwar.results import account_card
from views.gangwar.table_result import form_card, gang_card, review_card, saved_card
from views.markup import small
from views.text import listed

_NOT_YOURS = "Only the players of these gangs and a GM can enter their result."


@asynccontextmanager
async def _entering(interaction: Interaction, tracker_id: int) -> AsyncIterator[tuple[Ledger, Tracker[TableResult]]]:
    async with amending(*context(interaction)) as ledger, tracking(ledger, TableResult, tracker_id, None) as tracker:
        await ledger.require_player(tracker.data.players, _NOT_YOURS)
        yield ledger, tracker


def _experience(gang: Gang) -> tuple[int, list[tuple[int, int]]]:
    """Return what a reckoning rests on. Names may change meanwhile, and gear may change hands."""
    return gang.games, [(member.id, member.experience) for member in gang.fighters]


async def _blank(ledger: Ledger, scenario: str, gangs: str | None) -> TableResult:
    """Start the result of these gangs' fixture if they have one open, and else of a game outside any season."""
    listed_gangs = await campaign_gangs(ledger, gangs) if gangs else []
    people = [one.user_id for one in listed_gangs if one.user_id] if gangs else [ledger.caller.user_id]
    if people and (found := await open_fixture(ledger, GangWar.game, people)):
        return await fixture_result(ledger, found)
    played = listed_gangs or await campaign_gangs(ledger, None)
    entry = blank_result(game_named(scenario).scenario, list(map(gang_of, played)), [one.user_id for one in played])
    entry.characters = [character.id for character in played]
    for character in played:
        await require_no_season(ledger, character)
        await ledger.require_idle(character)
    return entry


async def _save(ledger: Ledger, entry: TableResult, key: str) -> int:
    """Write the result on the sheets and to any fixture. Return the id of the board's game that it replaces, or 0."""
    found = await call_off_fixture(ledger, GangWar.game, entry.people, entry.season, entry.fixture)
    gangs = {character.id: character for character in await ledger.everyone(KIND)}
    # A result that was begun before it kept its gangs' ids still has their players, who have one gang each.
    of_player = {character.user_id: character.id for character in gangs.values()}
    ids = entry.characters or [of_player.get(player, 0) for player in entry.players]
    deeds: dict[str, list[Deed]] = {}
    for seat, id, showing, reckoning in zip(SEATS, ids, entry.report.showings, entry.reckonings, strict=False):
        if found and not id:
            continue
        character = gangs.get(id)
        if character is None or _experience(gang_of(character)) != _experience(showing.gang):
            raise Stale(
                f"The sheet of {reckoning.gang} has changed since this result was begun, so nothing was saved. "
                "If this game is not on it yet, enter it again with /initiative result."
            )
        if found is None:
            await require_no_season(ledger, character)
            await ledger.require_idle(character)
        deeds[seat] = settle_at_table(gang_of(character), reckoning, key)
        character.deeds += deeds[seat]
    if found is None:
        return 0
    await ledger.store()
    seats = found.fixture.seats
    winners = [id for seat, id in seats.items() if entry.reckonings[SEATS.index(seat)].result == "won"]
    played = Played(winners, {id: deeds.get(seat, []) for seat, id in seats.items()})
    await record_fixture(found, played, entry.people, key)
    return found.game.id


@suggesting
async def _suggest_results(interaction: Interaction, typed: str) -> Offers:
    saved = await results.table_results(*context(interaction))
    return containing(typed, ((f"{one.at:%d %b %H:%M} UTC: {listed(one.names)}", one.key) for one in saved))


class Results:
    @slash.command(description="Enter a real table's result, and have experience, rewards and accusations worked out")
    @describe(
        scenario="What you played. A season's fixture has its own",
        gangs="The campaign's gangs that played, with commas between. Leave it out for all",
    )
    @choices(scenario=SCENARIO_CHOICES)
    async def result(self, interaction: Interaction, scenario: str, gangs: Listing | None = None) -> None:
        async with amending(*context(interaction)) as ledger:
            entry = await _blank(ledger, scenario, gangs)
            await ledger.require_player(entry.players, _NOT_YOURS)
            card = form_card(await add_tracker(ledger, entry))
        await replies.send(interaction, card)

    @action("result.form")
    async def show_form(self, interaction: Interaction, tracker_id: int) -> None:
        async with _entering(interaction, tracker_id) as (_, tracker):
            card = form_card(tracker)
        await replies.edit(interaction, card)

    @action("result.answer")
    async def answer(self, interaction: Interaction, tracker_id: int, question: str, *picked: str) -> None:
        async with _entering(interaction, tracker_id) as (_, tracker):
            tracker.data.answer(question, picked)
            card = form_card(tracker)
        await replies.edit(interaction, card)

    @action("result.gang")
    async def open_gang(self, interaction: Interaction, tracker_id: int, gang: int) -> None:
        async with _entering(interaction, tracker_id) as (_, tracker):
            card = gang_card(tracker, gang)
        await replies.edit(interaction, card)

    @action("result.mark")
    async def mark(self, interaction: Interaction, tracker_id: int, gang: int, question: str, *picked: str) -> None:
        async with _entering(interaction, tracker_id) as (_, tracker):
            tracker.data.mark(gang, question, picked)
            card = gang_card(tracker, gang)
        await replies.edit(interaction, card)

    @action("result.review")
    async def review(self, interaction: Interaction, tracker_id: int) -> None:
        async with _entering(interaction, tracker_id) as (ledger, tracker):
            tracker.data.work_out(ledger.dice)
            card = review_card(tracker)
        await replies.edit(interaction, card)

    @action("result.account")
    async def show_account(self, interaction: Interaction, tracker_id: int, gang: str) -> None:
        async with reading(*context(interaction)) as ledger, tracking(ledger, TableResult, tracker_id, None) as tracker:
            reckonings = {str(index): reckoning for index, reckoning in enumerate(tracker.data.reckonings)}
        if not reckonings:
            raise Stale("That result is being changed. Look again once it has been worked out.")
        await replies.aside(interaction, account_card(reckonings, gang, "result.account", tracker_id))

    @action("result.discard")
    async def discard(self, interaction: Interaction, tracker_id: int) -> None:
        async with _entering(interaction, tracker_id) as (_, tracker):
            tracker.finished = True
        await replies.edit(interaction, Card([small("The result was discarded, and no gang was changed.")]))

    @action("result.confirm")
    async def confirm(self, interaction: Interaction, tracker_id: int, times_rolled: int) -> None:
        async with _entering(interaction, tracker_id) as (ledger, tracker):
            entry, called_off = tracker.data, 0
            if not entry.reckonings or entry.times_rolled != times_rolled:
                raise Stale("The result has changed since you saw it, so nothing was saved.")
            entry.agreed = sorted({*entry.agreed, interaction.user.id})
            # The time is in it because an imported campaign brings results that were numbered elsewhere.
            key = f"{tracker.id}-{int(ledger.referee.now().timestamp())}"
            is_unanimous = set(entry.people if entry.fixture else entry.players) <= set(entry.agreed)
            if is_unanimous or await ledger.is_gm():
                called_off = await _save(ledger, entry, key)
                tracker.finished = True
                if not is_unanimous:
                    names = listed(one.gang for one in entry.reckonings)
                    ledger.audit(f"Confirmed a result of {entry.report.terms.title} for {names}")
            card = saved_card(entry, key) if tracker.finished else review_card(tracker)
        await replies.edit(interaction, card)
        await retire_board(interaction, called_off)

    @slash.command(description="For a GM: take a saved result back from every gang that was in it")
    @describe(result="Leave it out for the latest", overwrite="Throw away what the gangs have done since")
    @autocomplete(result=_suggest_results)
    async def undo(
        self, interaction: Interaction, result: Text | None = None, overwrite: bool = False, why: Why = None
    ) -> None:
        await perform(interaction, results.TakeBackResult(result, overwrite), why)

    @action("gm.result")
    async def take_back(self, interaction: Interaction, key: str) -> None:
        await perform(interaction, results.TakeBackResult(key), None)
