"""Finds the games. A package of `rules` joins by listing its `SCENARIO_GAMES` or `GAMES`, and its `CAREERS`."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

import msgspec

import rules
from rules.core.bundled import scenario_files
from rules.core.careers import Career
from rules.core.game import Game
from rules.core.rulebook import current_rulebook, standard_rulebook
from rules.core.scenario_game import ScenarioGame
from rules.core.scenarios import written_scenario
from rules.core.schemas import known_key


def _listed(name: str) -> list[Any]:
    packages = [import_module(f"rules.{found.name}") for found in pkgutil.iter_modules(rules.__path__) if found.ispkg]
    return [item for package in packages for item in getattr(package, name, ())]


@cache
def _scenario_games() -> dict[str, type[ScenarioGame[Any, Any, Any]]]:
    return {kind.game: kind for kind in _listed("SCENARIO_GAMES")}


def _scenario_game(name: str, written: dict[str, Any]) -> ScenarioGame[Any, Any, Any]:
    game = known_key(str(written.get("game", "")), _scenario_games(), f"The scenario {name}", "game")
    return _scenario_games()[game].named(name)


@cache
def games() -> dict[str, Game[Any]]:
    """Return every scenario by its name. Raises a `Refusal` if a scenario's file or one of its maps is at fault."""
    with standard_rulebook().in_force():
        found = [_scenario_game(name, written_scenario(name)) for name in scenario_files()]
        for game in found:
            game.check()
    order = list(_scenario_games())
    found.sort(key=lambda game: (order.index(game.kind), game.scenario.position))
    return {game.name: game for game in [*found, *_listed("GAMES")]}


def game_of(name: str) -> Game[Any]:
    """Return the scenario of the stored game whose rulebook is in force, though its file has changed or gone since."""
    kept = current_rulebook().kept
    return _scenario_game(kept.name, msgspec.json.decode(kept.scenario)) if kept else games()[name]


@cache
def careers() -> dict[str, Career[Any]]:
    return {career.kind: career for career in _listed("CAREERS")}
