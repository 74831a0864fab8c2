"""Draws a map as its maker needs to see it: the whole table, with a number on each place."""

from rules.core.maps import Map
from views.card import Picture
from views.map.painter import paint
from views.map.scene import Faction, Scene, Token, Zone

_PLACES = "places"


def _numbers(map: Map) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(place.name for place in map.places), 1)}


def plan_scene(map: Map) -> Scene:
    numbers, board = _numbers(map), map.board()
    return Scene(
        board,
        {_PLACES: Faction("Places", "blue", "circle")},
        [Token(board.clamp(place.at), _PLACES, str(numbers[place.name]), place.name, size=0.8) for place in map.places],
        zones=[Zone("set-up", place.points) for place in map.places if len(place.points) > 1],
    )


def plan_picture(map: Map) -> Picture:
    return paint(plan_scene(map))


def plan_key(map: Map) -> str:
    return f"Places: {', '.join(f'{number} {name}' for name, number in _numbers(map).items())}."
