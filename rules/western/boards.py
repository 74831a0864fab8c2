"""A map's terrain as it stands after herds and fires have wrecked some of it."""

from functools import lru_cache

from rules.core.board import Board
from rules.core.maps import Map
from rules.core.terrain import Feature, Nature


@lru_cache(maxsize=16)
def board_after(map: Map, wrecked: tuple[int, ...]) -> Board:
    """Return the table without the features at these indexes. A wrecked building leaves rubble."""
    features = [
        Feature("rubble", feature.points, feature.width) if index in wrecked else feature
        for index, feature in enumerate(map.features)
        if index not in wrecked or feature.nature is Nature.SOLID
    ]
    return Board(map.size, features, map.ground)


def route_board_after(map: Map, wrecked: tuple[int, ...]) -> Board:
    """Return a board of only the solid features, so that a broken fence does not mean finding every route again."""
    return _solids(map, tuple(index for index in wrecked if map.features[index].nature is Nature.SOLID))


@lru_cache(maxsize=16)
def _solids(map: Map, fallen: tuple[int, ...]) -> Board:
    solid = [f for index, f in enumerate(map.features) if f.nature is Nature.SOLID and index not in fallen]
    return Board(map.size, solid)
