"""Starts and finds a real table's tracker."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec import json

from models.campaigns import MemberRow
from models.games import GameRow
from referee.campaigns.characters import Character
from referee.ledger import Ledger
from referee.seasons import fixtures
from referee.seasons.stored import SeasonTransaction, latest_season
from referee.slices import off_loop
from referee.trackers import Tracker, add_tracker, bring_here, channel_trackers, his_trackers, tracking
from rules.catalog import careers, games
from rules.core.careers import Unready
from rules.core.errors import Illegal, Refusal
from rules.core.game import Entrant, Game, Options, Setup
from rules.core.saves import NamedList
from rules.core.state import Seat
from rules.core.tabletop import Moment, Stage, TableGame, TableSeat, Tabletop
from rules.season.state import Fixture


class Party(NamedTuple):
    """Who sits down to a new game, and on what terms."""

    players: Mapping[str, int]
    """The user in each seat. The table moves the other seats' figures by the rules."""
    options: Options = {}
    guests: Sequence[int] = ()
    friendly: bool = False
    scenario: str = ""
    """With none, it is the game's usual one."""


class OpenFixture(NamedTuple):
    season: SeasonTransaction
    fixture: Fixture
    game: GameRow

    @property
    def options(self) -> Options:
        return {**json.decode(self.game.options), **self.fixture.options, **self.fixture.names}

    @property
    def people(self) -> dict[str, int]:
        """The user in each seat that has one."""
        return {row.seat: row.user_id for row in self.game.seats if row.user_id}

    async def characters(self, ledger: Ledger) -> dict[str, Character]:
        return {row.seat: await ledger.by_id(row.character_id) for row in self.game.seats if row.character_id}

    def is_played_at(self, table: Tabletop) -> bool:
        return (self.season.row.id, self.fixture.id) == (table.season, table.fixture)


async def open_fixture(ledger: Ledger, kind: str, players: Sequence[int], id: int = 0) -> OpenFixture | None:
    """Find the earliest fixture of that kind of game which all of these players have still to finish, or that one.

    It may be of a closed round, if a GM has opened it again.
    """
    if (row := await latest_season(ledger.session, ledger.campaign.id)) is None:
        return None
    transaction = await SeasonTransaction.open(ledger.referee, ledger.session, row)
    season, users = transaction.season, transaction.users
    for fixture in () if season.is_called_off else season.fixtures:
        is_theirs = id in (0, fixture.id) and set(players) <= {users.get(one) for one in fixture.contenders}
        if is_theirs and fixture.result is None and games()[fixture.scenario].kind == kind:
            game = await ledger.session.get(GameRow, fixtures.game_id(transaction, fixture.id))
            if game and game.open_in is not None:
                return OpenFixture(transaction, fixture, game)
    return None


async def _bring(ledger: Ledger, game: Game[Any], seat: Seat, user_id: int, is_friendly: bool) -> Character | None:
    """Find a player's character for a seat. A game that counts makes him one if he has none."""
    character = await ledger.latest(seat.career, user_id)
    if character is None or character.sheet.fate:
        return None if is_friendly else await ledger.create(seat.career, user_id=user_id)
    if not is_friendly:
        await require_ready(ledger, character, game.kind)
    return character


async def require_ready(ledger: Ledger, character: Character, kind: str) -> None:
    await ledger.require_idle(character)
    if obstacle := careers()[character.kind].obstacle(character.sheet, kind):
        raise Unready(obstacle, character.kind)


async def start(ledger: Ledger, kind: type[TableGame], party: Party) -> Tracker[Tabletop]:
    """Start a tracker. It is the players' fixture if they have one open, and a friendly if they are in a season."""
    found = None if party.friendly else await open_fixture(ledger, kind.game, list(party.players.values()))
    if found:
        game = games()[found.fixture.scenario]
        options, people, brought = dict(found.options), found.people, await found.characters(ledger)
        options |= {kind.map_option: found.fixture.map} if kind.map_option and found.fixture.map else {}
        is_friendly = False
    else:
        game, options, people = (
            games()[party.scenario or kind.command or kind.game],
            dict(party.options),
            dict(party.players),
        )
        brought, is_friendly = await _characters(ledger, game, party)
    roles = [seat for seat in game.roles(options) if not seat.optional or seat.id in people or seat.id in brought]
    sheets = {seat: character.sheet for seat, character in brought.items()}
    setup = Setup([Entrant(seat, seat.id in people, sheets.get(seat.id)) for seat in roles], options)
    seats = [
        TableSeat(seat.id, his.sheet.name if his else seat.name, people.get(seat.id), his.id if his else None)
        for seat in roles
        if (his := brought.get(seat.id)) or seat.id in people
    ]
    mustered = await off_loop(partial(kind.muster, game.name, setup, ledger.dice))
    table = Tabletop(
        seats=seats,
        guests=list(party.guests),
        moments=[Moment(Stage.SET_UP, NamedList([mustered]))],
        is_friendly=is_friendly,
        season=found.season.row.id if found else 0,
        fixture=found.fixture.id if found else 0,
    )
    return await add_tracker(ledger, table)


async def _characters(ledger: Ledger, game: Game[Any], party: Party) -> tuple[dict[str, Character], bool]:
    """Return the character in each seat, and whether the game is a friendly."""
    if len(set(party.players.values())) < len(party.players):
        raise Illegal("A player can have only one seat. Name each of the others once, and leave yourself out.")
    for user_id in party.players.values():
        if (member := await ledger.session.get(MemberRow, (ledger.campaign.id, user_id))) is None:
            ledger.session.add(MemberRow(campaign_id=ledger.campaign.id, user_id=user_id))
        elif member.banned:
            raise Illegal("One of those players is banned from this campaign. Start the game without him.")
    seats = [(seat, party.players[seat.id]) for seat in game.roles(party.options) if seat.id in party.players]
    seats = [(seat, user_id) for seat, user_id in seats if seat.career]
    is_friendly = party.friendly
    for seat, user_id in seats:
        is_friendly |= await ledger.follows_in_season(seat.career, user_id)
    found = {seat.id: await _bring(ledger, game, seat, user_id, is_friendly) for seat, user_id in seats}
    return {seat: character for seat, character in found.items() if character}, is_friendly


async def find(ledger: Ledger, kind: type[TableGame]) -> Tracker[Tabletop] | None:
    """Return the tracker of that game which the caller means, if there is one.

    That is his own in this channel, or else his open fixture's, or one that was imported. Failing those it is
    anyone's in this channel, unless he has a fixture to play.
    """
    user_id = ledger.caller.user_id
    here = [one for one in await channel_trackers(ledger, Tabletop) if isinstance(one.data.game, kind)]
    fixture = await open_fixture(ledger, kind.game, [user_id])

    def first_of_his(trackers: Iterable[Tracker[Tabletop]]) -> Tracker[Tabletop] | None:
        his = (one for one in trackers if isinstance(one.data.game, kind) and user_id in _may_press(one))
        return next(his, None)

    if fixture is None:
        if found := first_of_his(here):
            return found
    else:
        if found := first_of_his(one for one in here if not one.data.fixture or fixture.is_played_at(one.data)):
            return found
        anywhere = await his_trackers(ledger, Tabletop, imported=False)
        if found := first_of_his(one for one in anywhere if fixture.is_played_at(one.data)):
            return await bring_here(ledger, found)
    if found := first_of_his(await his_trackers(ledger, Tabletop, imported=True)):
        return await bring_here(ledger, found)
    return here[0] if here and fixture is None else None


def _may_press(tracker: Tracker[Tabletop]) -> set[int]:
    return {tracker.owner_id, *tracker.data.players, *tracker.data.guests}


@asynccontextmanager
async def at_table(ledger: Ledger, tracker_id: int, revision: int | None) -> AsyncIterator[Tracker[Tabletop]]:
    """Open a tracker to change it, for one of its players or a GM."""
    async with tracking(ledger, Tabletop, tracker_id, revision) as tracker:
        command = f"/{tracker.data.game.command or tracker.data.game.game} turn"
        await ledger.require_player(
            _may_press(tracker),
            f"That is someone else's table. One of its players can add you with {command} guest, "
            f"or you can start your own with {command} new.",
        )
        yield tracker


async def add_player(ledger: Ledger, table: Tabletop, user_id: int) -> None:
    """Give a latecomer a seat that is free. He is a guest if none is, or if the game cannot count for him."""
    game, taken = games()[table.game.scenario], {seat.seat for seat in table.seats}
    free = next((seat for seat in game.roles({}) if seat.id not in taken), None)
    if free and not (table.fixture or table.is_friendly):
        with suppress(Refusal):
            brought, is_friendly = await _characters(ledger, game, Party({free.id: user_id}))
            if not is_friendly and (his := brought.get(free.id)):
                table.seats.append(TableSeat(free.id, his.sheet.name, user_id, his.id))
                return
    table.guests = list(dict.fromkeys([*table.guests, user_id]))
