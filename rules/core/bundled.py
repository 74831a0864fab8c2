"""The maps and scenarios that come with the bot, under `rules/GAME/maps` and `rules/GAME/scenarios`."""

from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable

from rules.core.errors import Ambiguous
from rules.core.maps import Map
from rules.core.rulebook import chapters
from rules.core.schemas import known_key
from rules.core.tiled import read_map


def _files(folder: str, ending: str) -> dict[str, Traversable]:
    found: dict[str, Traversable] = {}
    for place in (resources.files("rules") / chapter / folder for chapter in chapters()):
        for file in sorted(place.iterdir() if place.is_dir() else (), key=lambda file: file.name):
            if file.name.endswith(ending) and found.setdefault(file.name.removesuffix(ending), file) is not file:
                raise Ambiguous(f"Two games have {folder} called {file.name}. Rename one of them.")
    return found


@cache
def scenario_files() -> dict[str, Traversable]:
    return _files("scenarios", ".toml")


@cache
def map_files() -> dict[str, Traversable]:
    return _files("maps", ".tmx")


@cache
def our_map(name: str) -> Map:
    return read_map(name, map_files()[known_key(name, map_files(), "maps", "map")].read_bytes())
