"""Reads an uploaded campaign, and refuses it unless all of it holds together."""

import math
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field
from functools import partial

from msgspec import Raw

from referee import progress
from referee.names import clean_name
from referee.probe import Probe
from referee.slices import giving_way, in_slices, in_thread
from referee.transfer import files, numbers
from referee.transfer.faults import NEWER, checking, require
from referee.transfer.format import Campaign, Character
from referee.transfer.game_check import CheckedGame, check_game
from referee.transfer.own_works import read_works
from referee.transfer.seasons import read_seasons
from referee.transfer.tables import read_tables
from referee.workshop.works import Work
from rules.catalog import careers
from rules.core import saves
from rules.core.careers import Sheet
from rules.core.events import Deed
from rules.core.rulebook import Rulebook, standard_rulebook
from rules.core.tabletop import Tabletop
from rules.season.state import Season

_MOST_RULEBOOKS = 500


@dataclass
class Checked:
    campaign: Campaign
    house_rules: Rulebook = field(default_factory=standard_rulebook)
    sheets: dict[int, Sheet] = field(default_factory=dict)
    rulebooks: dict[int, Rulebook] = field(default_factory=dict)
    works: list[Work] = field(default_factory=list)
    seasons: list[Season] = field(default_factory=list)
    tables: list[Tabletop] = field(default_factory=list)


async def check(data: bytes, probe: Probe) -> Checked:
    """Read a file, and check all of it."""
    checked = await check_all_but_games(data, probe)
    async for _ in check_games(checked, probe, "Checking game"):
        pass
    return checked


async def check_all_but_games(data: bytes, probe: Probe) -> Checked:
    progress.report("Reading the file")
    checked = Checked(await in_thread(partial(files.read, data)))
    progress.report("Checking the characters")
    await in_slices(partial(_check_outline, checked))
    with checked.house_rules.in_force():
        await in_slices(partial(_check_careers, checked, probe))
        checked.works = await in_slices(partial(read_works, checked.campaign.works))
        checked.seasons = await in_slices(partial(read_seasons, checked.campaign, probe))
        checked.tables = await in_slices(partial(read_tables, checked.campaign, probe))
    return checked


async def check_games(checked: Checked, probe: Probe, doing: str) -> AsyncIterator[CheckedGame]:
    """Check and yield one game at a time, so that only one game's earlier states are in memory."""
    campaign = checked.campaign
    characters, room = {found.character: found for found in campaign.characters}, files.MOST_OF_STATES
    for game in progress.counting(doing, campaign.games):
        if game.rulebook not in checked.rulebooks:
            with checking(f"the rulebook of game {game.game}"):
                require(1 <= game.rulebook <= len(campaign.rulebooks), f"The file has no rulebook {game.rulebook}.")
                read = partial(numbers.read, campaign.rulebooks[game.rulebook - 1])
                checked.rulebooks[game.rulebook] = await in_thread(read)
        with checking(f"game {game.game}"), checked.rulebooks[game.rulebook].in_force():
            found = await in_slices(partial(check_game, game, characters, probe, room))
        room -= found.states_size
        yield found


def _check_outline(checked: Checked) -> None:
    campaign = checked.campaign
    with checking("the campaign's name"):
        campaign.name = clean_name(campaign.name)
    with checking("its lists"):
        _require_once("Player", (member.player for member in campaign.members))
        _require_once("Character", (character.character for character in campaign.characters))
        _require_once("Game", (game.game for game in campaign.games))
        require(len(campaign.rulebooks) <= _MOST_RULEBOOKS, f"The limit is {_MOST_RULEBOOKS} rulebooks.")
    with checking("its unfinished games"):
        _require_once("Character", (s.character for g in campaign.games if g.is_open for s in g.seats if s.character))
    if campaign.house_rules:
        with checking("its house rules"):
            checked.house_rules = numbers.read(campaign.house_rules)


def _require_once(what: str, ids: Iterable[object]) -> None:
    for id, times in Counter(ids).items():
        require(times == 1, f"{what} {id} is there {times} times.")


def _check_careers(checked: Checked, probe: Probe) -> None:
    campaign, totals = checked.campaign, defaultdict[int, float](float)
    games, characters = {None, *(game.game for game in campaign.games)}, {c.character for c in campaign.characters}
    for number, line in enumerate(giving_way(campaign.history), 1):
        with checking(f"line {number:,} of its history"):
            require(line.character in characters, f"The file has no character {line.character}.")
            require(line.game in games, f"The file has no game {line.game}.")
            (deed,) = saves.load_all(bytes(line.deed), Deed)
            probe.event(deed)
            line.deed = Raw(saves.save_all([deed]))
            totals[line.character] += line.points
    for character in giving_way(campaign.characters):
        with checking(f"character {character.character}"):
            checked.sheets[character.character] = _sheet(character, totals[character.character], probe)


def _sheet(character: Character, total: float, probe: Probe) -> Sheet:
    require(character.kind in careers(), f"This release has no “{character.kind}”. {NEWER}")
    career = careers()[character.kind]
    sheet: Sheet = saves.load(bytes(character.sheet), career.sheet_type)
    sheet.name = clean_name(sheet.name)
    require(sheet.fate.isprintable(), "His fate is not plain text.")
    probe.sheet(character.kind, sheet)
    score = f"{sheet.name} has {character.score:,g} {career.score_name}"
    require(math.isclose(total, character.score, abs_tol=1e-6), f"{score}, and the history adds up to {total:,g}.")
    if not math.isclose(career.score(sheet), character.score, abs_tol=1e-6):
        # A score that goes by the rulebook's prices may have been reckoned under other ones.
        with (rulebook := Rulebook()).in_force():
            by_sheet = career.score(sheet)
        require(rulebook.has_been_read, f"{score}, and the sheet says {by_sheet:,g}. /gm character corrects a sheet.")
    return sheet
