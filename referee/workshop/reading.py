"""Reads a GM's file into a work, and checks it. This uses boards, so run it off the event loop."""

from collections.abc import Iterable
from typing import Any

from msgspec import json

from referee.workshop.works import Work
from rules.catalog import read_scenario
from rules.core.maps import Map
from rules.core.scenario_game import ScenarioGame
from rules.core.tiled import read_map


def map_work(name: str, source: str, game: str, made_for: str) -> tuple[Work, Map]:
    """Read a map, and check what any game would ask of it. Raises a `Refusal`."""
    map = read_map(name, source.encode())
    map.check(())
    return Work("map", name, game, map.title, source, json.encode(map).decode(), made_for), map


def scenario_work(name: str, source: str, own_maps: Iterable[Map]) -> tuple[Work, ScenarioGame[Any, Any, Any]]:
    """Read a scenario, which may use any of the campaign's maps, and check it. Raises a `Refusal`."""
    game = read_scenario(name, source, own_maps)
    return Work("scenario", name, game.kind, game.scenario.title, source, json.encode(game.scenario).decode()), game
