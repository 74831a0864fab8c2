"""Starts the result form of a gang war that is a season's fixture."""

from functools import partial

from referee.ledger import Ledger
from referee.slices import off_loop
from referee.tabletop.seating import OpenFixture
from rules.core.game import Entrant, Setup
from rules.gangwar.game import GangWar
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.table_result import TableResult, blank_result


async def fixture_result(ledger: Ledger, found: OpenFixture) -> TableResult:
    """Make a blank result with every gang of the fixture. Those that are nobody's are made as on our board."""
    game, people, brought = GangWar.named(found.fixture.scenario), found.people, await found.characters(ledger)
    seats, sheets = game.roles(found.options), {seat: character.sheet for seat, character in brought.items()}
    setup = Setup([Entrant(seat, seat.id in people, sheets.get(seat.id)) for seat in seats], found.options)
    war = (await off_loop(partial(game.set_up, setup, ledger.dice))).state
    entry = blank_result(game.scenario, [band.gang for band in war.bands], [people.get(seat.id) for seat in seats])
    entry.characters = [brought[seat.id].id if seat.id in brought else 0 for seat in seats]
    entry.season, entry.fixture = found.season.row.id, found.fixture.id
    if game.scenario.has(SpecialRule.ALLIED_DEFENCE) and (pair := game.options(found.options).pair):
        entry.answer("defends", [str(place) for place in pair])
    return entry
