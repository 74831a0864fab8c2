"""Reads a GM's map and scenario files from the disk, with the readers and limits of an upload."""

from pathlib import Path
from typing import Any

from cli import reports, simulation
from cli.console import say
from referee.workshop.reading import map_work
from referee.workshop.trial import require_known_sides
from referee.workshop.works import Kind, check_size, name_from
from rules.catalog import read_scenario
from rules.core.bundled import map_files, our_map
from rules.core.errors import Illegal, Unreadable
from rules.core.files import decode_text
from rules.core.loose_toml import read_toml
from rules.core.maps import Map
from rules.core.rulebook import standard_rulebook
from rules.core.scenario_game import ScenarioGame
from rules.core.scenario_lines import naming_the_line
from rules.core.schemas import same_word
from views.map.painter import draw_map
from views.workshop.plan import plan_key, plan_scene

_MAP_ENDINGS = (".tmx", ".tmj", ".json")


def _text(kind: Kind, file: Path) -> str:
    try:
        if not file.is_file():
            raise Unreadable(f"There is no file {file}.")
        check_size(kind, file.stat().st_size)
        return decode_text(file.read_bytes())
    except OSError as error:
        raise Unreadable(f"{file} cannot be read: {error.strerror}.") from None


def _map(file: Path) -> Map:
    return map_work(name_from(file.stem), _text("map", file), "", "")[1]


def scenario(file: Path) -> ScenarioGame[Any, Any, Any]:
    """Read a scenario file. A map that it names is looked for in the file's folder, and then among ours."""
    text = _text("scenario", file)
    written = read_toml(text)
    listed = written.get(same_word("maps", written) or "")
    wanted = {name_from(str(name)) for name in listed} if isinstance(listed, list) else set()
    beside = [one for one in sorted(file.parent.iterdir()) if one.suffix.lower() in _MAP_ENDINGS]
    maps = [_map(one) for one in beside if name_from(one.stem) in wanted]
    game = read_scenario(name_from(file.stem) or "scenario", text, maps)
    with game.rulebook_to_keep(standard_rulebook()).in_force(), naming_the_line(text):
        require_known_sides(game)
    return game


def draw(file: Path, picture: Path, scenario_name: str) -> None:
    reports.check_chart_file(picture, "picture")
    map = our_map(str(file)) if str(file) in map_files() and not file.is_file() else _map(file)
    if scenario_name:
        if not isinstance(game := simulation.find(scenario_name)[0], ScenarioGame):
            raise Illegal(f"{game.name} is not played on maps from files.")
        game.on_map(map).check_alone()
    try:
        draw_map(plan_scene(map)).save(picture)
    except OSError as error:
        raise Illegal(f"{picture} cannot be written: {error.strerror}.") from None
    say(plan_key(map))
    say(f"The map is in {picture}")
