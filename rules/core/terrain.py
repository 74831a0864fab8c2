"""What stands on the table, and how each kind of thing bears on sight, cover and movement."""

from enum import Enum, IntEnum, auto
from functools import lru_cache

import shapely
from msgspec import Struct

from rules.core.geometry import Point


class Cover(IntEnum):
    NONE = 0
    SOFT = 1
    HARD = 2


class Nature(Enum):
    GROUND = auto()
    """Is drawn, and has no effect on play."""
    SOLID = auto()
    """Blocks sight and movement."""
    OPENING = auto()
    """Fills a gap in a wall. Sight passes only for someone who stands at it."""
    FURNITURE = auto()
    """Blocks movement but not sight. Unless it is a river, it covers someone behind it."""
    LOW = auto()
    """Can be climbed, and covers someone behind it."""
    WOODS = auto()
    """Slow, and blocks sight beyond its edge."""
    ROUGH = auto()
    """Slow, and covers someone in it."""


_KINDS = {
    (Nature.GROUND, Cover.NONE): "grass dirt street pavement road track floor marble boardwalk concrete field water "
    "rug steel tape rails ford",
    (Nature.SOLID, Cover.HARD): "building brick-building adobe-building wall vault-wall rock tank",
    (Nature.SOLID, Cover.SOFT): "wooden-building tree",
    (Nature.OPENING, Cover.HARD): "door window",
    (Nature.FURNITURE, Cover.NONE): "river",
    (Nature.FURNITURE, Cover.HARD): "counter barrels pipes",
    (Nature.FURNITURE, Cover.SOFT): "desk table bed crates trough pump",
    (Nature.LOW, Cover.HARD): "stone-wall piled-stone sandbags barricade",
    (Nature.LOW, Cover.SOFT): "fence hedge",
    (Nature.WOODS, Cover.SOFT): "woods",
    (Nature.ROUGH, Cover.HARD): "rubble crater",
    (Nature.ROUGH, Cover.SOFT): "scrub crops",
}
KINDS: dict[str, tuple[Nature, Cover]] = {kind: traits for traits, kinds in _KINDS.items() for kind in kinds.split()}
"""The words that the rules and the map's art share."""


class Feature(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A piece of terrain: a polygon, or with a `width` a line such as a wall, door, fence or road."""

    kind: str
    points: tuple[Point, ...]
    width: float = 0
    name: str = ""
    """Lettered on the map, and used to say where someone is."""

    @property
    def nature(self) -> Nature:
        return KINDS[self.kind][0]

    @property
    def cover(self) -> Cover:
        return KINDS[self.kind][1]

    @property
    def shape(self) -> shapely.Polygon:
        return _shape(self)


@lru_cache(maxsize=1024)
def _shape(feature: Feature) -> shapely.Polygon:
    if feature.width:
        # Square ends close a wall's corners; flat ones keep a door within its gap.
        cap = shapely.BufferCapStyle.square if feature.nature is Nature.SOLID else shapely.BufferCapStyle.flat
        shape = shapely.LineString(feature.points).buffer(feature.width / 2, cap_style=cap, join_style="mitre")
    else:
        shape = shapely.Polygon(feature.points)
    shapely.prepare(shape)
    return shape


def obstacle(outline: tuple[Point, ...]) -> Feature:
    """Turn something movable, such as a car or a wagon, into one of the `props` that a board's methods take."""
    return Feature("counter", outline)
