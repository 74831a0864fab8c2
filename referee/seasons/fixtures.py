"""A fixture's game: opening it, playing it out, and reading its result."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import select

from models.campaigns import HistoryRow
from models.games import JournalRow
from models.seasons import FixtureRow
from referee.callers import Caller
from referee.errors import Stale, Unavailable
from referee.games import lobby
from referee.games.snapshots import GamePace, Holder, Snapshot, Status
from referee.games.terms import Terms
from referee.games.transaction import GameTransaction, change_game
from referee.referee import Referee
from referee.seasons.stored import Notice, SeasonTransaction
from referee.slices import fetch_all, giving_way, in_slices
from referee.workshop.shelf import find_game
from rules.core import saves
from rules.core.dice import Roll
from rules.core.errors import Refusal
from rules.core.events import Deed, Event
from rules.core.game import Game
from rules.core.play import Play
from rules.season.events import RoundRanOut
from rules.season.kind import Played
from rules.season.rounds import rolls_of, winners_of
from rules.season.state import Fixture

_log = logging.getLogger(__name__)


class Ending(NamedTuple):
    """A fixture's game as it ended. `played` is None if it was called off."""

    revision: int
    played: Played | None
    rolls: dict[int, list[Roll]]
    users: set[int]
    """Those who gave an order in it."""


def game_id(transaction: SeasonTransaction, fixture_id: int) -> int:
    """Return the id of a fixture's game, or 0 if an export left that game out."""
    return next((row.game_id for row in transaction.row.fixtures if row.number == fixture_id), 0)


def mark_recorded(transaction: SeasonTransaction, fixture_id: int, revision: int) -> None:
    """Note that a fixture has its result as of that revision of its game, so that the game does not replace it."""
    next(row for row in transaction.row.fixtures if row.number == fixture_id).recorded = revision


async def open_game(transaction: SeasonTransaction, fixture: Fixture) -> None:
    """Seat everyone at a fixture's game, which has no channel yet. The club must have been stored."""
    referee, session, users = transaction.referee, transaction.session, transaction.users
    game, map = await _game_for(transaction, fixture)
    terms, channel_id = Terms(GamePace.DAILY, map=map), transaction.row.channel_id
    row = (await lobby.add_game(referee, session, transaction.campaign, game, fixture.options, terms, channel_id)).row
    for seat in row.seats:
        if contender := fixture.seats.get(seat.seat):
            character = transaction.row_of(transaction.running.club.life(contender))
            seat.user_id, seat.character_id = users.get(contender), character.id if character else None
            seat.holder = Holder.PERSON if seat.user_id else Holder.BOT
    if known := next((one for one in transaction.row.fixtures if one.number == fixture.id), None):
        known.game_id, known.recorded = row.id, None
    else:
        transaction.row.fixtures.append(FixtureRow(number=fixture.id, game_id=row.id))
    if any(contender in users for contender in fixture.contenders):
        transaction.notices.append(Notice("game", fixture.id))


async def reopen(transaction: SeasonTransaction, fixture: Fixture) -> None:
    """Take a fixture's result back, and give it a new game. Its characters must be as they were before it."""
    transaction.running.record(fixture.id, None)
    await open_game(transaction, fixture)


async def _game_for(transaction: SeasonTransaction, fixture: Fixture) -> tuple[Game[Any], str]:
    """Return a fixture's game and map. The GM's scenario for the round takes its place if it has the same seats."""
    session, campaign_id = transaction.session, transaction.campaign.id
    usual = await find_game(session, campaign_id, fixture.scenario)
    name = transaction.season.scenarios.get(transaction.season.fixture(fixture.id)[0].number)
    # It may have been removed since, or may refuse the fixture's options.
    with suppress(Refusal):
        if name and not fixture.names:
            own = await find_game(session, campaign_id, name)
            if own.kind == usual.kind and set(fixture.seats) <= {seat.id for seat in own.roles(fixture.options)}:
                return own, ""
    return usual, fixture.map


async def start(referee: Referee, guild_id: int, game_id: int, fixture: Fixture) -> None:
    await _or_call_off(referee, guild_id, game_id, partial(lobby.start_if_full, names=fixture.names))


async def play_out(referee: Referee, guild_id: int, game_id: int) -> Snapshot:
    async def make(transaction: GameTransaction) -> None:
        def finish(play: Play[Any]) -> None:
            play.tell(RoundRanOut())
            play.play_bots((), transaction.suggest)

        if transaction.row.open_in is not None:
            await transaction.change("deadline", None, finish)

    return await _or_call_off(referee, guild_id, game_id, make)


async def _or_call_off(
    referee: Referee, guild_id: int, game_id: int, make: Callable[[GameTransaction], Awaitable[None]]
) -> Snapshot:
    """Make a change to a game. One that the rules cannot go on with is called off, since nothing may stop a season."""

    async def call_off(transaction: GameTransaction) -> None:
        transaction.end(Status.ABANDONED)

    try:
        return await change_game(referee, Caller(guild_id, 0, 0), game_id, make)
    except (Unavailable, Stale):
        raise
    except Exception:
        _log.exception("Game %d is a fixture that could not go on, and is called off", game_id)
        return await change_game(referee, Caller(guild_id, 0, 0), game_id, call_off)


async def read_ending(referee: Referee, guild_id: int, game_id: int, fixture: Fixture) -> Ending:
    async with referee.read() as session:
        transaction = await GameTransaction.open(referee, session, Caller(guild_id, 0, 0), game_id)
        row = transaction.row
        journal = select(JournalRow).filter_by(game_id=game_id, undone=False).order_by(JournalRow.number)
        entries = await fetch_all(session, journal)
        history = list(await session.scalars(select(HistoryRow).filter_by(game_id=game_id).order_by(HistoryRow.id)))
    users = {entry.user_id for entry in entries if entry.user_id}
    if row.status != Status.OVER:
        return Ending(row.revision, None, {}, users)
    with transaction.rulebook.in_force():
        played, rolls = await in_slices(partial(_as_played, transaction, fixture, entries, history))
    return Ending(row.revision, played, rolls, users)


def _as_played(
    transaction: GameTransaction, fixture: Fixture, entries: list[JournalRow], history: list[HistoryRow]
) -> tuple[Played, dict[int, list[Roll]]]:
    state = transaction.state()
    contenders = {seat.character_id: fixture.seats.get(seat.seat, 0) for seat in transaction.row.seats}
    deeds: defaultdict[int, list[Deed]] = defaultdict(list)
    for line in history:
        deeds[contenders.get(line.character_id, 0)] += saves.load_all(line.deed, Deed)
    events = [event for entry in giving_way(entries) for event in saves.load_all(entry.events, Event)]
    rolls = [roll for entry in giving_way(entries) for roll in saves.load(entry.rolls, list[Roll])]
    his_deeds = {id: deeds[id] for id in fixture.contenders}
    return Played(winners_of(fixture, state), his_deeds, state, events), rolls_of(fixture, state, rolls)
