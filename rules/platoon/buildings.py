"""The buildings of a map, and the windows at which stands can be posted inside them."""

from itertools import pairwise
from typing import NamedTuple

import shapely
from msgspec import Struct

from rules.core.board import Board
from rules.core.geometry import Point, middle
from rules.core.regions import region_of
from rules.core.terrain import Cover, Feature

_INSIDE = 0.75
_OUTSIDE = 0.35
_SPACING = 0.9


class Post(Struct, frozen=True):
    """A place for a stand just inside a wall."""

    building: int
    at: Point
    window: Point
    """The place just outside the wall, from which the stand sees, is seen and comes out."""


class Building(NamedTuple):
    id: int
    name: str
    at: Point
    cover: Cover
    feature: Feature
    posts: list[Post]

    def holds(self, at: Point) -> bool:
        return region_of(self.feature).holds(at)


def buildings_on(board: Board) -> dict[int, Building]:
    """Find the buildings that have room for a stand, by id."""
    found = {}
    for id, feature in enumerate(board.features):
        if feature.kind.endswith("building") and (posts := _posts(board, id, feature)):
            at = middle(feature.points)
            name = "the " + (feature.name.removeprefix("The ").removeprefix("the ") or f"house at {at.square}")
            found[id] = Building(id, name, at, feature.cover, feature, posts)
    return found


def _posts(board: Board, id: int, feature: Feature) -> list[Post]:
    room, posts = feature.shape.buffer(0.05 - _INSIDE), []
    for start, end in pairwise([*feature.points, feature.points[0]]):
        gaps = max(2, round(start.distance(end) / _SPACING))
        for slot in range(1, gaps):
            wall = start.toward(end, start.distance(end) * slot / gaps)
            for inward in (start.bearing(end) + 90, start.bearing(end) - 90):
                at, window = wall.step(inward, _INSIDE), wall.step(inward, -_OUTSIDE)
                if shapely.intersects_xy(room, *at) and board.contains(at) and board.can_stand(window):
                    posts.append(Post(id, at, window))
    return posts
