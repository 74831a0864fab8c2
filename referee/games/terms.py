"""What any game may be asked to be, whatever its scenario: its pace, whether it is a friendly, and its map."""

from typing import Any, NamedTuple

from msgspec import json, structs
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow
from models.games import GameRow
from referee.callers import Caller
from referee.campaigns import access, characters
from referee.games.snapshots import GamePace, Snapshot
from referee.names import find_name, same_name
from referee.referee import Referee
from referee.slices import off_loop
from referee.workshop.shelf import own_maps
from rules.core.errors import Illegal
from rules.core.game import Game
from rules.core.maps import Map
from rules.core.rulebook import Kept, Rulebook
from rules.core.scenario_game import ScenarioGame
from rules.core.scenarios import MOST_MAPS


class Terms(NamedTuple):
    pace: GamePace | None = None
    """None takes the campaign's."""
    friendly: bool = False
    map: str = ""
    """A map's name or title, as it was typed. With none, the game takes any that fits."""

    @classmethod
    def of(cls, game: Snapshot) -> "Terms":
        """Return the terms on which to play a game again."""
        return cls(game.pace, game.friendly, game.rulebook.kept.chosen_map if game.rulebook.kept else "")


USUAL_TERMS = Terms()


async def is_friendly(session: AsyncSession, game: GameRow, user_id: int, career: str) -> bool:
    """Decide whether a game is a friendly, as a player sits down at it. It is if that career of his is in a season.

    The answer is stored as `GameRow.friendly`, which is all that the rest of the bot reads.
    """
    return game.friendly or await characters.is_in_season(session, game.campaign_id, user_id, career)


async def usual_pace(referee: Referee, caller: Caller) -> GamePace:
    async with referee.read() as session:
        campaign = await access.find_campaign(session, caller)
        return GamePace(campaign.pace) if campaign else GamePace.LIVE


async def maps_for(session: AsyncSession, campaign: CampaignRow | None, game: Game[Any]) -> dict[str, Map]:
    """Return the maps that a campaign can play a scenario on, by name: the scenario's, and its own for that game."""
    if not isinstance(game, ScenarioGame):
        return {}
    listed = {map.name: map for map in game.scenario.kept(game.own_maps).maps}
    return listed | await own_maps(session, campaign.id if campaign else None, game=game.kind)


async def map_choices(referee: Referee, caller: Caller, games: list[Game[Any]]) -> dict[str, dict[str, Map]]:
    """Return the maps that the caller can pick for each of these scenarios."""
    async with referee.read() as session:
        campaign = await access.find_campaign(session, caller)
        return {game.name: await maps_for(session, campaign, game) for game in games}


def map_meant(typed: str, maps: dict[str, Map]) -> Map:
    """Find a map by its name or title. Raises a `Refusal` that lists the maps."""
    titled = [map for map in maps.values() if same_name(map.title, typed.strip())]
    if titled and typed not in maps:
        return titled[0]
    return maps[find_name(typed, maps, "map for this scenario")]


async def on_chosen_map(
    session: AsyncSession, campaign: CampaignRow, game: Game[Any], rulebook: Rulebook, typed: str
) -> Rulebook:
    """Return a new game's rulebook with the map that was asked for in it."""
    if rulebook.kept is None or not isinstance(game, ScenarioGame):
        raise Illegal("This game has no choice of map. Start it without one.")
    chosen = map_meant(typed, await maps_for(session, campaign, game))
    maps = {map.name: map for map in rulebook.kept.maps}
    if chosen.name not in maps:
        # It was made for another scenario of this game, which may need other places.
        await off_loop(game.on_map(chosen).check_alone)
        maps = {map.name: map for map in (*rulebook.kept.maps[: MOST_MAPS - 1], chosen)}
    scenario = structs.replace(game.scenario, maps=tuple(maps))
    kept = Kept(game.name, json.encode(scenario).decode(), tuple(maps.values()), chosen.name)
    return Rulebook(rulebook.values, rulebook.rows, kept)
