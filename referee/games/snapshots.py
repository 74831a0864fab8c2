"""A game as it stood at one moment, with no tie to the database: what `views` draws."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from rules.core.decisions import Decision
from rules.core.events import Deed, Event
from rules.core.game import Game, Options
from rules.core.players import Players
from rules.core.rulebook import Rulebook
from rules.core.state import Seat


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    OVER = "over"
    ABANDONED = "abandoned"
    """The game was ended with no result."""


class GamePace(StrEnum):
    LIVE = "live"
    DAILY = "daily"
    """The players look in once a day."""


class Threads(StrEnum):
    """When a campaign's new games get threads of their own."""

    ALWAYS = "always"
    WHEN_BUSY = "when-busy"
    """Only when the channel has a game already."""
    NEVER = "never"


class Holder(StrEnum):
    PERSON = "person"
    BOT = "bot"
    OPEN = "open"
    INVITED = "invited"


class HeldSeat(Seat, frozen=True, kw_only=True):
    """A seat, and who held it at that moment."""

    holder: Holder
    user_id: int | None


class CareerChange(NamedTuple):
    """What a finished game did to one character."""

    name: str
    kind: str
    deeds: Sequence[Deed]
    points: float


@dataclass(frozen=True)
class Snapshot:
    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    pinged_id: int | None
    host_id: int | None
    status: Status
    game: Game[Any]
    players: Players[Any] = field(compare=False)
    """The bot's players, who also suggest each person's move."""
    options: Options
    rulebook: Rulebook
    seats: Sequence[HeldSeat]
    state: Any
    """The whole state with its secrets, or None in the lobby. Show only `game.view` of it, and do not keep it."""
    decision: Decision | None
    number: int
    """The number of the decision, which its buttons carry."""
    waiting_for: int | None
    events: Sequence[Event]
    """The events that the panel tells of, including the secret ones."""
    changes: Sequence[CareerChange]
    can_undo: bool
    commitment: str
    secret: str | None
    """The dice's secret, which is None until the game has ended."""
    seeded: bool
    last_move_at: int = 0
    """Where the last move begins among the `events`."""
    last_mover: int | None = None
    """The person who made it, if a person did."""
    pace: GamePace = GamePace.LIVE
    friendly: bool = False
    season_id: int | None = None
    """The season of which it is a fixture. It is looked up only once the game has ended."""
    parent_id: int | None = None
    """The channel in which the bot made the game's thread, or tried to."""
    announced: str | None = None
    """The game's status when its panel was last posted."""

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.OVER, Status.ABANDONED)

    @property
    def people(self) -> list[HeldSeat]:
        return [seat for seat in self.seats if seat.holder is Holder.PERSON]

    @property
    def player_ids(self) -> list[int]:
        """List everyone who has played in the game, even if he has left it."""
        return list(dict.fromkeys(seat.user_id for seat in self.seats if seat.user_id))

    def can_be_undone_by(self, user_id: int | None) -> bool:
        return self.can_undo and self.last_mover == user_id

    def seat_of(self, user_id: int) -> str | None:
        """Return a player's seat. If he holds several, prefer the one that must decide."""
        seats = [seat.id for seat in self.people if seat.user_id == user_id]
        return self.decision.seat if self.decision and self.decision.seat in seats else next(iter(seats), None)

    @property
    def public_seat(self) -> str | None:
        """Return the seat whose view the channel may see. There is one only if all the people are on one side."""
        players = [seat for seat in self.seats if seat.user_id]
        if len({seat.side for seat in players}) != 1:
            return None
        return self.decision.seat if self.decision else players[0].id

    def view(self, seat: str | None) -> Any:
        return self.state if self.has_ended else self.game.view(self.state, seat)

    def known(self, events: Sequence[Event], seat: str | None) -> list[Event]:
        side = self.state.side_of(seat)
        return [event for event in events if self.has_ended or event.is_known_to(side)]
