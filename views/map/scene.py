"""What is on the table, in terms that any game can fill in and one painter can draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.terrain import Feature
from views.drawing.palette import Colour as Colour

Shape = Literal["circle", "square", "diamond", "hexagon", "triangle", "shield", "pentagon"]
Mark = Literal[
    "prone", "ducked", "hunkered", "stunned", "pinned", "wounded", "down", "dead", "captive", "fleeing", "empty",
    "loot", "carrying", "mounted", "hidden", "gassed", "aiming", "armed", "moved",
]  # fmt: skip
PropKind = Literal[
    "sedan", "police-car", "truck", "half-track", "tank", "heavy-tank", "wagon", "coach", "gatling", "cattle", "horse",
    "cart", "loot", "dynamite", "fire", "flag", "weapon",
]  # fmt: skip


class Faction(NamedTuple):
    """How one side looks. No two on a table share a shape and a colour."""

    name: str
    colour: Colour
    shape: Shape
    minor: bool = False
    """Bystanders: drawn smaller and quieter, and summed up in the alt text."""


class Token(NamedTuple):
    at: Point
    side: str
    label: str
    """Up to three characters on the token, which the panel's text and options repeat."""
    name: str
    marks: tuple[Mark, ...] = ()
    star: bool = False
    """A leader or a player's own character."""
    active: bool = False
    """One of those whom the waiting decision is about."""
    facing: float | None = None
    pips: int = 0
    """Figures left on a stand."""
    size: float = 1


class Prop(NamedTuple):
    kind: PropKind
    at: Point
    bearing: float = 0
    length: float = 1
    width: float = 1
    side: str = ""
    """Whose colours it wears, if anyone's."""
    label: str = ""
    name: str = ""
    """Given only if the alt text should mention it."""
    wrecked: bool = False
    active: bool = False


class Zone(NamedTuple):
    """An outline, or with one point and a radius a circle."""

    kind: Literal["gas", "danger", "goal", "set-up", "dust", "formation"]
    points: tuple[Point, ...]
    radius: float = 0
    label: str = ""


class Trail(NamedTuple):
    """A move, or with no side a plain arrow such as a shell's scatter."""

    points: tuple[Point, ...]
    side: str = ""


class Shot(NamedTuple):
    start: Point
    end: Point
    hit: bool


class Landmark(NamedTuple):
    """A place that the alt text names, so that the squares mean something."""

    name: str
    at: Point
    minor: bool = False
    """Whether it is left out when the figures need the room."""


@dataclass
class Scene:
    board: Board
    factions: Mapping[str, Faction]
    tokens: list[Token]
    props: list[Prop] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    focus: list[Point] = field(default_factory=list)
    """What the picture must take in, besides shots. Empty shows the whole table."""
    night: bool = False
    placed: tuple[Feature, ...] = ()
    """Low cover that the players put down. It is kept off `board`, so that games can share one background."""
    landmarks: tuple[Landmark, ...] = ()
