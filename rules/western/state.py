"""Everything that a game in the West keeps."""

from typing import Literal

from msgspec import Struct, field

from rules.core.board import Board, known_cover, known_sight
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.scenarios import ScenarioState
from rules.core.terrain import Feature
from rules.western.arms import Gun, Weapon
from rules.western.boards import board_after, route_board_after
from rules.western.deck import Card, Deck
from rules.western.doctorin import Healer
from rules.western.figures import TOWN, Class, Figure
from rules.western.herds import Animal, Herd, Wagon

Body = Figure | Animal
Happening = Literal["stampede", "trample", "turn", "stop", "treatment", "rustle", "fumble", "blast", "wreck"]
_HERD_CARDS: dict[str, Literal["stampede", "herd", "drive"]] = {
    "stampeding": "stampede",
    "loose": "herd",
    "driven": "drive",
}


class Horse(Struct):
    """A horse with nobody in the saddle."""

    id: int
    at: Point
    bearing: float = 0


class Stick(Struct):
    """Dynamite with its fuse lit."""

    id: int
    at: Point
    thrower: int


class Dropped(Struct):
    id: int
    at: Point
    gun: Gun


class Carcass(Struct):
    at: Point
    bearing: float
    is_horse: bool


class Stage(Struct):
    """A coach that runs along the map's road, on a card of its own."""

    coach: int
    guards: str
    gone: float
    """How many inches of the road are behind it."""
    is_halted: bool = False


class Strongbox(Struct):
    at: Point
    is_aboard: bool = False


class West(ScenarioState, kw_only=True):
    figures: list[Figure] = []
    deck: Deck = field(default_factory=Deck)
    herds: list[Herd] = []
    wagons: list[Wagon] = []
    horses: list[Horse] = []
    sticks: list[Stick] = []
    dropped: list[Dropped] = []
    carcasses: list[Carcass] = []
    wrecked: tuple[int, ...] = ()
    """Indexes into the map's features, as are the keys of `damage` and the items of `burning`."""
    damage: dict[int, int] = {}
    burning: list[int] = []
    healer: Healer = "doctor"
    healer_id: int = 0
    healer_cards: int = 0
    last_shot: Point | None = None
    swept: tuple[Point, ...] = ()
    """The outline of the ground that a Gatling last swept."""
    tested: list[str] = []
    """Sides that have tested their nerve for losing half their men."""
    edges: dict[str, float] = {}
    """In a drive, the bearing of the edge that each side makes for."""
    stage: Stage | None = None
    box: Strongbox | None = None
    homes: dict[str, Point] = {}
    """Where each side must bring the strongbox."""
    nearest: dict[str, float] = {}
    """The closest that each side has come to its goal, since only a new best is progress."""
    brought: dict[str, list[Weapon]] = {}
    """What each person's gunfighter owned at the start."""
    have_played: list[str] = []
    """Seats that have given an order, and so need no more introduction."""
    arming: list[str] = []
    """Seats that can still choose their hired hands' weapons."""
    happenings: dict[Happening, int] = {}
    last_id: int = 0

    @property
    def board(self) -> Board:
        return board_after(self.map, self.wrecked)

    @property
    def route_board(self) -> Board:
        return route_board_after(self.map, self.wrecked)

    @property
    def props(self) -> tuple[Feature, ...]:
        return tuple(wagon.outline for wagon in self.wagons)

    @property
    def live_herds(self) -> list[Herd]:
        return [herd for herd in self.herds if herd.mood != "gone"]

    @property
    def cattle(self) -> Herd | None:
        return next((herd for herd in self.live_herds if not herd.is_team), None)

    @property
    def doctor(self) -> Figure | None:
        """The doctor or dentist, or None if he is in no state to treat anyone."""
        return next((f for f in self.figures if f.id == self.healer_id and f.is_standing), None)

    @property
    def carrier(self) -> Figure | None:
        return next((figure for figure in self.figures if figure.has_box), None) if self.box else None

    @property
    def is_stage_rolling(self) -> bool:
        return self.stage is not None and not self.stage.is_halted

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def note_order(self, seat: str) -> None:
        if seat not in self.have_played:
            self.have_played.append(seat)
        if seat in self.arming:
            self.arming.remove(seat)

    def count_happening(self, happening: Happening) -> None:
        self.happenings[happening] = self.happenings.get(happening, 0) + 1

    def figure(self, id: int) -> Figure:
        return next(figure for figure in self.figures if figure.id == id)

    def herd(self, id: int) -> Herd:
        return next(herd for herd in self.herds if herd.id == id)

    def wagon(self, id: int | None) -> Wagon | None:
        return next((wagon for wagon in self.wagons if wagon.id == id), None)

    def bodies(self) -> list[Body]:
        """List the people and animals that a bullet can hurt."""
        animals = [animal for herd in self.live_herds for animal in herd.animals]
        return [*(figure for figure in self.figures if figure.can_be_hurt), *animals]

    def body(self, id: int) -> Body:
        man = next((figure for figure in self.figures if figure.id == id), None)
        return man or next(animal for herd in self.live_herds for animal in herd.animals if animal.id == id)

    def herd_of(self, animal: Animal) -> Herd:
        return next(herd for herd in self.herds if animal in herd.animals)

    def men(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.side == side and figure.fate != "removed"]

    def standing(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.side == side and figure.is_standing]

    def enemies(self, of: Figure) -> list[Figure]:
        """List a figure's enemies who are still in the fight, the nearest first."""
        found = [figure for figure in self.figures if figure.side not in (of.side, TOWN) and figure.is_standing]
        return sorted(found, key=lambda enemy: of.at.distance(enemy.at))

    def is_droving(self, figure: Figure) -> bool:
        return any(figure.id in herd.drovers for herd in self.herds)

    def is_in_stampede(self, at: Point) -> bool:
        running = (herd for herd in self.herds if herd.mood == "stampeding" and herd.distance(at) < 6)
        return any(herd.depth(at, herd.trail) is not None for herd in running)

    def cover(self, at: Point, against: Point) -> bool:
        return bool(known_cover(self.board, at, against, self.props))

    def in_sight(self, viewer: Point, bodies: list[Body]) -> list[Body]:
        """List the bodies that can be shot at from a place, whichever way the shooter faces."""
        board = self.board
        seen = (body for body in bodies if known_sight(board, viewer, body.at))
        return [body for body in seen if not (isinstance(body, Figure) and body.ducked and self.cover(body.at, viewer))]

    def free_spot(self, at: Point, mover: Figure | None = None) -> Point:
        taken = [figure.at for figure in self.figures if figure is not mover and figure.on_table]
        return self.board.free_spot(at, taken, self.props)

    def cards_due(self) -> list[Card]:
        return [
            Card("joker"),
            *(Card("action", rank.value) for rank in Class),
            *(Card("figure", f.id) for f in self.figures if f.fate in ("", "fleeing") and not self.is_droving(f)),
            *(Card(_HERD_CARDS[herd.mood], herd.id) for herd in self.herds if herd.mood in _HERD_CARDS),
            *(Card("dynamite", stick.id) for stick in self.sticks),
            *([Card("stage")] if self.is_stage_rolling else []),
        ]


WestPlay = Play[West]
