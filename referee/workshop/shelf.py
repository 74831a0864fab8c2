"""Finds the scenarios and maps that a campaign can play: ours, and its own."""

from functools import lru_cache
from typing import Any

from msgspec import json, structs
from sqlalchemy.ext.asyncio import AsyncSession

from referee.callers import Caller
from referee.campaigns import access
from referee.names import same_name
from referee.referee import Referee
from referee.workshop.works import name_from, works_of
from rules.catalog import games, saved_scenario
from rules.core.errors import Illegal
from rules.core.game import Game
from rules.core.maps import Map
from rules.core.scenario_game import ScenarioGame
from rules.core.scenarios import MOST_MAPS
from rules.core.schemas import did_you_mean


@lru_cache(maxsize=64)
def _map_of(saved: str) -> Map:
    return json.decode(saved, type=Map)


async def own_maps(session: AsyncSession, campaign_id: int | None, **columns: str) -> dict[str, Map]:
    """Return a campaign's maps by name, the newest first."""
    return {row.name: _map_of(row.saved) for row in await works_of(session, campaign_id, "map", **columns)}


async def find_game(session: AsyncSession, campaign_id: int | None, name: str) -> Game[Any]:
    """Return a scenario of the campaign's or of ours, by its name or title, with the maps that it is played on.

    One of ours is also played on the maps that the campaign has made for it. Raises `Illegal` if there is none.
    """
    rows = await works_of(session, campaign_id, "scenario", name=name)
    if not rows and name not in games():
        titles = await scenario_titles(session, campaign_id)
        return await find_game(session, campaign_id, _scenario_meant(name, titles))
    if rows:
        return saved_scenario(rows[0].saved, (await own_maps(session, campaign_id)).values())
    if not isinstance(ours := games()[name], ScenarioGame):
        return ours
    made = await own_maps(session, campaign_id, made_for=name)
    names = tuple(dict.fromkeys([*ours.scenario.maps, *made]))[:MOST_MAPS]
    return type(ours)(structs.replace(ours.scenario, maps=names), made.values()) if made else ours


async def scenario_titles(session: AsyncSession, campaign_id: int | None) -> dict[str, str]:
    """Return the title of every scenario that a campaign can play, by name. Its own come first."""
    own = {row.name: row.title for row in await works_of(session, campaign_id, "scenario")}
    ours = {name: game.scenario.title if isinstance(game, ScenarioGame) else name for name, game in games().items()}
    return own | {name: title for name, title in ours.items() if name not in own}


def _scenario_meant(typed: str, titles: dict[str, str]) -> str:
    by_name = [name for name in titles if name == name_from(typed)]
    by_title = [name for name, title in titles.items() if same_name(title, typed.strip())]
    if not (meant := by_name + by_title):
        advice = f"{did_you_mean(typed, list(titles))} /scenario list shows them all.".strip()
        raise Illegal(f"There is no scenario called “{typed[:50]}”. {advice}")
    return meant[0]


async def campaign_id_of(session: AsyncSession, caller: Caller) -> int | None:
    campaign = await access.find_campaign(session, caller)
    return campaign.id if campaign else None


async def game_for(referee: Referee, caller: Caller, name: str) -> Game[Any]:
    """Do as `find_game` does, in the caller's campaign."""
    async with referee.read() as session:
        return await find_game(session, await campaign_id_of(session, caller), name)


async def titles_for(referee: Referee, caller: Caller) -> dict[str, str]:
    async with referee.read() as session:
        return await scenario_titles(session, await campaign_id_of(session, caller))


async def own_games(referee: Referee, caller: Caller) -> list[ScenarioGame[Any, Any, Any]]:
    """List the scenarios of the caller's campaign, the newest first."""
    async with referee.read() as session:
        campaign_id = await campaign_id_of(session, caller)
        rows, maps = await works_of(session, campaign_id, "scenario"), await own_maps(session, campaign_id)
    return [saved_scenario(row.saved, maps.values()) for row in rows]
