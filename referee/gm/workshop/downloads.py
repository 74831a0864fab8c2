"""Gives a GM the file of a map or a scenario, ours or his own, and lists what his campaign has."""

import re
from typing import Any, NamedTuple

import tomlkit

from referee.callers import Caller
from referee.campaigns import access
from referee.games.terms import map_meant, maps_for
from referee.gm.workshop.uploads import game_meant, gm_campaign_id
from referee.referee import Referee
from referee.workshop import shelf
from referee.workshop.works import Kind, work_named, works_of
from rules.core.bundled import map_files, scenario_files
from rules.core.files import decode_text
from rules.core.maps import Map
from rules.core.scenario_game import ScenarioGame

_ONLY_FOR_OURS = ("command", "position", "variants")


class Listed(NamedTuple):
    name: str
    title: str
    game: str
    made_for: str


class ScenarioFile(NamedTuple):
    game: ScenarioGame[Any, Any, Any]
    source: str
    is_own: bool


async def map_file(
    referee: Referee, caller: Caller, scenario: str, name: str | None
) -> tuple[ScenarioGame[Any, Any, Any], Map, str]:
    """Return a scenario, one of the maps that it can be played on, and that map's file. With no name, the first."""
    async with referee.read() as session:
        campaign_id = await gm_campaign_id(session, caller)
        game = await game_meant(session, campaign_id, scenario)
        maps = await maps_for(session, await access.find_campaign(session, caller), game)
        map = map_meant(name or game.scenario.maps[0], maps)
        own = await work_named(session, campaign_id, "map", map.name)
    return game, map, own.source if own else decode_text(map_files()[map.name].read_bytes())


async def scenario_file(referee: Referee, caller: Caller, scenario: str) -> ScenarioFile:
    async with referee.read() as session:
        campaign_id = await gm_campaign_id(session, caller)
        game = await game_meant(session, campaign_id, scenario)
        if own := await work_named(session, campaign_id, "scenario", game.name):
            return ScenarioFile(game, own.source, is_own=True)
    document = tomlkit.parse(decode_text(scenario_files()[game.name].read_bytes()))
    for key in _ONLY_FOR_OURS:
        document.pop(key, None)
    source = re.sub(r"^#.*notorious simulate.*\n", "", tomlkit.dumps(document), flags=re.MULTILINE)
    return ScenarioFile(game, source.rstrip() + "\n", is_own=False)


async def listing(referee: Referee, caller: Caller, kind: Kind) -> list[Listed]:
    async with referee.read() as session:
        rows = await works_of(session, await gm_campaign_id(session, caller), kind)
    return [Listed(row.name, row.title, row.game, row.made_for) for row in rows]


async def map_choices(referee: Referee, caller: Caller, scenario: str) -> dict[str, Map]:
    async with referee.read() as session:
        game = await game_meant(session, await gm_campaign_id(session, caller), scenario)
        return await maps_for(session, await access.find_campaign(session, caller), game)


async def scenario_choices(referee: Referee, caller: Caller) -> dict[str, str]:
    async with referee.read() as session:
        return await shelf.scenario_titles(session, await gm_campaign_id(session, caller))
