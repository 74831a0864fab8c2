"""Writes a real table's result into the careers and the season, by the code that settles a game on our board."""

from typing import NamedTuple

from referee.campaigns.characters import Character
from referee.errors import Stale
from referee.games.settling import write_game
from referee.games.snapshots import CareerChange, Status
from referee.games.transaction import GameTransaction
from referee.ledger import Ledger
from referee.seasons import fixtures
from referee.tabletop.seating import OpenFixture, open_fixture, require_ready
from referee.trackers import Tracker
from rules.catalog import careers, games
from rules.core import saves
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.tabletop import Stage, Tabletop
from rules.season.kind import Played
from rules.season.rounds import winners_of


class Saved(NamedTuple):
    key: str
    """What a GM takes it back by."""
    changes: list[CareerChange]
    characters: list[Character]
    called_off: int
    """The id of the game on our board that it replaced, or 0."""


async def _characters(ledger: Ledger, table: Tabletop) -> dict[str, Character]:
    if table.is_friendly:
        return {}
    # Erasure leaves a player's id as 0, and deletes his character.
    present = [seat for seat in table.seats if seat.player != 0]
    return {seat.seat: await ledger.by_id(seat.character) for seat in present if seat.character}


async def changes(ledger: Ledger, table: Tabletop) -> list[CareerChange]:
    """Work out what a reviewed result would write on each sheet as it is now. Nothing is changed."""
    found = []
    for seat, character in (await _characters(ledger, table)).items():
        career, sheet = careers()[character.kind], saves.copy(character.sheet)
        deeds = write_game(games()[table.game.scenario], table.game.final_state(), seat, career, sheet)
        found.append(CareerChange(sheet.name, career.kind, deeds, career.score(sheet) - career.score(character.sheet)))
    return found


async def confirm(ledger: Ledger, tracker: Tracker[Tabletop], times_worked_out: int, title: str) -> Saved | None:
    """Count the caller's yes, and save the result if every player has given his or the caller is a GM."""
    table, user_id = tracker.data, ledger.caller.user_id
    if table.now.stage is not Stage.REVIEW or table.times_worked_out != times_worked_out:
        raise Stale("The result has changed since you saw it, so nothing was saved.")
    table.agreed = sorted({*table.agreed, user_id})
    if not (table.is_friendly or set(table.players) <= set(table.agreed)):
        if not await ledger.is_gm():
            return None
        ledger.audit(f"Confirmed a real table's result of {title}")
    tracker.finished = True
    # The time is in the key because an imported campaign brings results that were numbered elsewhere.
    return await _save(ledger, table, f"{tracker.id}-{int(ledger.referee.now().timestamp())}", title)


async def _save(ledger: Ledger, table: Tabletop, key: str, title: str) -> Saved:
    characters, told = await _characters(ledger, table), await changes(ledger, table)
    game, state = games()[table.game.scenario], table.game.final_state()
    found = await call_off_fixture(ledger, game.kind, table.players, table.season, table.fixture)
    deeds: dict[str, list[Deed]] = {}
    for seat, character in characters.items():
        if character.sheet.fate:
            raise Illegal(f"{character.sheet.name}'s career has ended since this game began, so nothing was saved.")
        if found is None:
            await require_no_season(ledger, character)
            await require_ready(ledger, character, game.kind)
        before = saves.copy(character.sheet)
        deeds[seat] = write_game(game, state, seat, careers()[character.kind], character.sheet)
        record = table.game.records[character.kind]
        first = record(title=title, table_result=key, before=before, after=saves.copy(character.sheet))
        character.deeds += [first, *deeds[seat]]
    await ledger.store()
    if found:
        his_deeds = {id: deeds.get(seat, []) for seat, id in found.fixture.seats.items()}
        played = Played(winners_of(found.fixture, state), his_deeds, state if table.game.keeps_whole_state else None)
        await record_fixture(found, played, table.players, key)
    return Saved(key, told, list(characters.values()), found.game.id if found else 0)


async def require_no_season(ledger: Ledger, character: Character) -> None:
    if await ledger.is_in_season(character):
        raise Illegal(f"{character.sheet.name} is in a season, where only fixtures count, so nothing was saved.")


async def call_off_fixture(
    ledger: Ledger, kind: str, players: list[int], season: int, fixture: int
) -> OpenFixture | None:
    """End the game on our board that a table played in place of, if it played a fixture."""
    if not fixture:
        return None
    found = await open_fixture(ledger, kind, players, fixture)
    if found is None or found.season.row.id != season:
        raise Illegal(
            "That fixture has a result already, so nothing was saved. "
            "If this game should count, a GM can have the fixture played again, and you can then confirm it."
        )
    board = await GameTransaction.open(ledger.referee, ledger.session, ledger.caller, found.game.id)
    board.end(Status.ABANDONED)
    return found


async def record_fixture(found: OpenFixture, played: Played, players: list[int], key: str) -> None:
    """Give the season a table's result, once it is stored on the sheets."""
    transaction, fixture = found.season, found.fixture
    # The club was read before the result was written on the sheets.
    await transaction.load_club()
    running = transaction.running
    result = running.report(fixture.id, played, {})
    result.table_result = key
    round, _ = transaction.season.fixture(fixture.id)
    running.note_present((id for id, user_id in transaction.users.items() if user_id in players), round)
    running.record(fixture.id, result)
    fixtures.mark_recorded(transaction, fixture.id, found.game.revision)
    await transaction.save()
