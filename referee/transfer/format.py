"""What a campaign's file holds. Its characters and games are numbered from 1, and no database id is in it."""

from datetime import UTC, datetime
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from referee.games.snapshots import GamePace, Holder, Status, Threads
from referee.workshop.works import Kind
from rules.core.rulebook import Kept
from rules.season.values import MOST_DAYS

FORMAT = "notorious-campaign"
VERSION = 2
"""Raise it for any change that an older release would misread, and go on reading the older ones."""
NO_ROLLS = Raw(b"[]")

Id = Annotated[str, Meta(pattern=r"^(?:[1-9][0-9]{0,17}|[1-8][0-9]{18})\Z")]
"""A Discord id, written as text because many JSON tools round a number that long."""
_Count = Annotated[int, Meta(ge=0, lt=2**31)]
_Text = Annotated[str, Meta(pattern=r"^[^\x00]*\Z")]
_Word = Annotated[str, Meta(pattern=r"^[^\x00]*\Z", max_length=200)]
_Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
_Hours = Annotated[int, Meta(ge=0, le=100_000)]
_Points = Annotated[float, Meta(ge=-1e15, le=1e15)]
_Time = Annotated[datetime, Meta(tz=True)]


class _Record(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        for field in {"at", "created", "ended", "missed_at", "away_until"}.intersection(self.__struct_fields__):
            if moment := getattr(self, field):
                if not 2000 <= moment.year < 3000:
                    raise ValueError(f"The year {moment.year} cannot be right")
                setattr(self, field, moment.astimezone(UTC))


class Numbers(_Record, kw_only=True):
    """A rulebook, or only its changes from the standard one."""

    values: dict[str, dict[str, Any]]
    rows: dict[str, dict[str, Any]]
    kept: Kept | None = None


class Member(_Record, kw_only=True):
    player: Id
    gm: bool = False
    banned: bool = False
    muted: bool = False
    misses: _Count = 0
    missed_at: _Time | None = None
    away_until: _Time | None = None
    stand_in: Id | None = None


class Character(_Record, kw_only=True):
    character: _Count
    player: Id | None
    rival: Annotated[int, Meta(ge=1, le=100)] | None = None
    kind: _Word
    score: _Points
    created: _Time
    sheet: Raw


class Line(_Record, kw_only=True):
    character: _Count
    game: _Count | None = None
    at: _Time
    points: _Points
    deed: Raw


class Act(_Record, kw_only=True):
    gm: Id | None
    at: _Time
    act: _Text
    before: _Text = ""
    after: _Text = ""
    why: _Text = ""
    secret: bool = False


class OwnWork(_Record, kw_only=True):
    kind: Kind
    name: _Word
    game: _Word
    made_for: _Word = ""
    author: Id | None
    at: _Time
    source: _Text


class Seat(_Record, kw_only=True):
    seat: _Word
    side: _Word
    title: _Word
    career: _Word = ""
    optional: bool = False
    holder: Holder
    player: Id | None = None
    owner: Id | None = None
    """Whose seat it is, while `player` is his stand-in."""
    character: _Count | None = None
    sheet_before: str | None = None
    sheet_after: str | None = None


class Seal(_Record, kw_only=True):
    commitment: _Hex
    secret: _Hex | None
    counter: _Count
    entry: _Count


class Entry(_Record, kw_only=True):
    entry: _Count
    player: Id | None = None
    at: _Time
    act: _Word
    detail: _Word = ""
    turn: _Count
    undoable: bool = False
    undone: bool = False
    events: Raw
    rolls: Raw = NO_ROLLS
    """A list of `Roll`s, left as JSON: as objects, a large file's would take five times the memory."""


class Game(_Record, kw_only=True):
    game: _Count
    scenario: _Word
    status: Status
    host: Id | None
    created: _Time
    ended: _Time | None = None
    options: dict[str, str | int | bool]
    pace: GamePace = GamePace.LIVE
    friendly: bool = False
    rulebook: _Count
    seats: list[Seat]
    seals: list[Seal]
    seeded: bool = False
    shown_from: _Count
    can_undo: bool = False
    version: _Count
    state: str | None
    """JSON inside text, since the order of its keys is part of the game and tools like to sort them."""
    earlier_states: bytes
    """One line for each entry of the journal, compressed: the state before it, or nothing."""
    journal: list[Entry]

    @property
    def is_open(self) -> bool:
        return self.status not in (Status.OVER, Status.ABANDONED)


class SavedSeason(_Record, kw_only=True):
    version: _Count
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS)]
    players: dict[int, Id]
    """The player who is each contender."""
    games: dict[int, int]
    """The game of each fixture, unless the export left it out."""
    recorded: list[int]
    """The fixtures whose results have been taken from their games."""
    season: Raw


class SavedTable(_Record, kw_only=True):
    """The tracker of an unfinished game at a real table."""

    owner: Id
    at: _Time
    players: list[Id | None]
    """The player in each of its seats."""
    guests: list[Id] = []
    table: Raw


class Campaign(_Record, kw_only=True):
    format: str
    version: int
    name: str
    owner: Id | None
    gm_role: Id | None = None
    created: _Time
    archived: bool = False
    remind_hours: _Hours | None = None
    deadline_hours: _Hours | None = None
    pace: GamePace = GamePace.LIVE
    threads: Threads = Threads.WHEN_BUSY
    house_rules: Numbers | None = None
    members: list[Member]
    characters: list[Character]
    history: list[Line]
    audit: list[Act]
    games: list[Game]
    rulebooks: list[Numbers]
    works: list[OwnWork] = []
    seasons: list[SavedSeason] = []
    tables: list[SavedTable] = []


def as_text(id: int | None) -> str | None:
    return str(id) if id else None


def as_number(id: str | None) -> int | None:
    return int(id) if id else None
