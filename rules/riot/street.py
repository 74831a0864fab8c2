"""The street plan, worked out from the places on a map."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.geometry import Point, angle_between, compass
from rules.core.maps import Map, Place

_MOST_POSTS = 6
_LONGEST_POST_NAME = 30
"""A post's name is part of an order's key, which must fit a button's id."""
_INSIDE_EDGE = 0.5


class Building(NamedTuple):
    name: str
    door: Point
    roof: Point


class Entry(NamedTuple):
    """A place at the table's edge where a street comes in."""

    at: Point
    inward: int
    """The bearing that leads straight in from the edge."""

    @property
    def edge(self) -> str:
        return compass(self.inward + 180, points=4)


class Gate(NamedTuple):
    """A gap in the quarantine line, which a riot in waves is fought for."""

    number: int
    name: str
    at: Point
    width: float
    outward: float
    """The bearing that leads through it and out of the district."""

    @property
    def front(self) -> Point:
        """Return where the front rank of a crowd stands to push."""
        return self.at.step(self.outward, -1)


class Street:
    def __init__(self, map: Map) -> None:
        self._map = map
        self.tape, self.exit = map.place("tape"), map.place("exit")
        self._exit_street = next(iter(map.all("exit street")), self.exit)
        self.name = map.place("street").label or "the street"
        self.main_entry = self._entry(map.at("street"))
        self.side_entries = [self._entry(at) for at in sorted(map.points("side entry"))]
        """From west to east, as the rulebook's tables name them."""
        self.roofs = map.points("roof")
        self.buildings = [
            Building(door.label or f"the building at {door.at.square}", door.at, min(self.roofs, key=door.at.distance))
            for door in sorted(map.all("door"), key=lambda door: door.at)
        ]
        """The quarantined buildings, from west to east."""
        self.posts = {
            post.label[:_LONGEST_POST_NAME] or post.at.square: post.at for post in map.all("post")[:_MOST_POSTS]
        }
        """The places where officers can form a line, by name."""
        self.tape_post = min(self.posts, key=lambda name: self.from_tape(self.posts[name]))
        self.exit_post = min(self.posts, key=lambda name: self.to_exit(self.posts[name]))
        start, end = self.tape.points
        across, away_from_exit = start.bearing(end) + 90, self.exit.at.bearing(self.tape.at)
        self.facing = (across if abs(angle_between(across, away_from_exit)) < 90 else across + 180) % 360
        """The bearing from the tape into the quarantined district."""
        gaps = sorted(map.all("gate"), key=lambda gap: gap.at)[:_MOST_POSTS]
        self.gates = [self._gate(number, gap) for number, gap in enumerate(gaps)]
        """From west to east."""

    def _gate(self, number: int, gap: Place) -> Gate:
        name = gap.label[:_LONGEST_POST_NAME] or f"the gate at {gap.at.square}"
        return Gate(number, name, gap.at, gap.points[0].distance(gap.points[-1]), (self.facing + 180) % 360)

    def _entry(self, at: Point) -> Entry:
        size = self._map.size
        gaps = {180: at.y, 90: at.x, 270: size - at.x, 0: size - at.y}
        return Entry(at, min(gaps, key=gaps.__getitem__))

    def step_in(self, entry: Entry, inches: float) -> Point:
        """Return the place that lies so far in from an entry."""
        return self._map.board().clamp(entry.at.step(entry.inward, inches), _INSIDE_EDGE)

    def from_tape(self, at: Point) -> float:
        return at.distance(self.tape.nearest(at))

    def is_across_tape(self, at: Point) -> bool:
        """Say whether a place is on the exit's side of the tape."""
        return self.from_tape(at) > 0 and abs(angle_between(self.facing, self.tape.nearest(at).bearing(at))) > 90

    def to_exit(self, at: Point) -> float:
        """Measure the walk to the exit, by way of the street that leads to it."""
        corner = self._exit_street.nearest(at)
        return at.distance(corner) + corner.distance(self.exit.nearest(corner))

    def exit_for(self, at: Point, margin: float = 1.5) -> Point:
        """Return the nearest point of the exit that is at least `margin` from both of its ends."""
        start, end = self.exit.points
        width = start.distance(end)
        margin = min(margin, width / 2)
        along = min(max(start.distance(self.exit.nearest(at)), margin), width - margin)
        return self._map.board().clamp(start.toward(end, along), _INSIDE_EDGE)

    def ways_out(self) -> list[Point]:
        """List the places where the police can leave the table."""
        start, end = self.exit.points
        return [self.exit_for(at, margin=2) for at in (start, self.exit.at, end)]

    def top(self) -> Point:
        """Return the place where those who come down the main street on foot appear."""
        return self.step_in(self.main_entry, 0.6)

    def ways_back(self) -> list[Point]:
        """List the places where people can go back into the district."""
        return [self.top(), *(self.step_in(entry, _INSIDE_EDGE) for entry in self.side_entries)]


street_of = lru_cache(maxsize=16)(Street)
