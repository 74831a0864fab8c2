"""Finds the games. A package of `rules` lists its `SCENARIO_GAMES` or `GAMES`, its `CAREERS` and its `SEASONS`."""

import pkgutil
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

import msgspec

import rules
from rules.core.bundled import map_files, scenario_files
from rules.core.careers import Career
from rules.core.errors import Unreadable
from rules.core.game import Game
from rules.core.loose_toml import read_toml
from rules.core.maps import Map
from rules.core.options import Options, fields_of
from rules.core.rulebook import current_rulebook, standard_rulebook
from rules.core.scenario_game import ScenarioGame
from rules.core.scenario_lines import naming_the_line
from rules.core.scenarios import written_scenario
from rules.core.schemas import known_key, same_word
from rules.season.kind import SeasonKind


def _listed(name: str) -> list[Any]:
    packages = [import_module(f"rules.{found.name}") for found in pkgutil.iter_modules(rules.__path__) if found.ispkg]
    return [item for package in packages for item in getattr(package, name, ())]


@cache
def _scenario_games() -> dict[str, type[ScenarioGame[Any, Any, Any]]]:
    return {kind.game: kind for kind in _listed("SCENARIO_GAMES")}


def _class_of(name: str, written: dict[str, Any]) -> type[ScenarioGame[Any, Any, Any]]:
    if (key := same_word("game", written)) is None:
        raise Unreadable(f'The scenario {name} must say which game it is, with a line such as game = "robbery".')
    return _scenario_games()[known_key(str(written[key]), _scenario_games(), f"The scenario {name}, game", "game")]


def _scenario_game(name: str, written: dict[str, Any]) -> ScenarioGame[Any, Any, Any]:
    return _class_of(name, written).named(name)


def read_scenario(name: str, text: str, own_maps: Iterable[Map] = ()) -> ScenarioGame[Any, Any, Any]:
    """Read and check a scenario file that is not one of ours. Raises a `Refusal`, which names the line if it can."""
    written, own = read_toml(text), {map.name: map for map in own_maps}
    with naming_the_line(text):
        kind = _class_of(name, written)
        scenario = kind.scenario_type.read(name, written)
        maps = [known_key(one, [*own, *map_files()], f"The scenario {name}, maps", "map") for one in scenario.maps]
        known = fields_of(kind.options_type)
        scenario = msgspec.structs.replace(
            scenario,
            game=kind.game,
            maps=tuple(dict.fromkeys(maps)),
            options=_respelled(scenario.options, known),
            variants={variant: _respelled(options, known) for variant, options in scenario.variants.items()},
            # Only ours have commands of their own.
            command="",
        )
        game = kind(scenario, [own[one] for one in scenario.maps if one in own])
        game.check_alone()
        _check_rewards(game)
    return game


def _respelled(options: Options, known: Iterable[str]) -> Options:
    return {same_word(name, known) or name: value for name, value in options.items()}


def saved_scenario(saved: str, own_maps: Iterable[Map] = ()) -> ScenarioGame[Any, Any, Any]:
    """Return the game of a scenario that was checked before it was saved as JSON."""
    kind = _scenario_games()[msgspec.json.decode(saved)["game"]]
    scenario = msgspec.json.decode(saved, type=kind.scenario_type)
    return kind(scenario, [map for map in own_maps if map.name in scenario.maps])


def careers_in(game: Game[Any]) -> list[Career[Any]]:
    return [careers()[kind] for kind in dict.fromkeys(seat.career for seat in game.roles({})) if kind]


def _check_rewards(game: ScenarioGame[Any, Any, Any]) -> None:
    objectives = enumerate(game.scenario.objectives, 1)
    rewards = {"reward": game.scenario.reward} | {f"objectives, item {n}, reward": one.reward for n, one in objectives}
    for keys, reward in rewards.items():
        if reward.money and not any(career.money_field for career in careers_in(game)):
            raise Unreadable(f"The scenario {game.name}, {keys}: nobody in this game has money. Give points instead.")
        if reward.points and not any(career.points_field for career in careers_in(game)):
            raise Unreadable(f"The scenario {game.name}, {keys}: nobody in this game has points. Give money instead.")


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
    return {career.kind: career for career in sorted(_listed("CAREERS"), key=lambda one: not one.is_for_players)}


def players_careers() -> list[str]:
    """List the kinds of character that a player can have."""
    return [kind for kind, career in careers().items() if career.is_for_players]


def weapon_names() -> list[str]:
    """List the weapons of every game, with those that the house rules in force add."""
    return list(dict.fromkeys(name for kind in _scenario_games().values() for name in kind.weapon_names()))


@cache
def seasons() -> dict[str, SeasonKind[Any]]:
    return {kind.game: kind for kind in _listed("SEASONS")}
