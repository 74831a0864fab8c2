"""Games on the bot's board, who sits at them, and everything that was done in them."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from models.base import Base, Key, Snowflake
from models.campaigns import CampaignRow
from models.timing import INVITATION_HOURS, Timing


class SeatRow(Base):
    __tablename__ = "seats"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    seat: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    side: Mapped[str]
    title: Mapped[str]
    career: Mapped[str]
    optional: Mapped[bool]
    holder: Mapped[str]
    """`person`, `bot`, `open` or `invited`."""
    user_id: Mapped[Snowflake | None] = mapped_column(index=True)
    """Kept when he leaves, since the game still counts for his character."""
    owner_id: Mapped[Snowflake | None]
    """Whose seat it is, while `user_id` is his stand-in. In a lobby, the player whose character the game is about."""
    character_id: Mapped[int | None] = mapped_column(ForeignKey("characters.id", ondelete="SET NULL"), index=True)
    sheet_before: Mapped[str | None]
    """The character's sheet just before the game ended. With `sheet_after`, it lets a GM rewind the game."""
    sheet_after: Mapped[str | None]


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index(None, "channel_id", "id"),
        Index(None, "campaign_id", "status"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"))
    channel_id: Mapped[Snowflake]
    open_in: Mapped[Snowflake | None] = mapped_column(unique=True)
    """The channel again, until the game ends: the database itself allows one game a channel.

    A game that has no channel, such as one just imported, holds minus its id here, and 0 in `channel_id`.
    """
    parent_id: Mapped[Snowflake | None]
    """The channel in which the bot made the game's thread, or tried to."""
    host_id: Mapped[Snowflake | None]
    scenario: Mapped[str]
    options: Mapped[str]
    pace: Mapped[str] = mapped_column(default="live", server_default="live")
    """`live` or `daily`."""
    friendly: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether it counts for no career, and ties up no character."""
    rulebook: Mapped[str] = mapped_column(ForeignKey("rulebooks.fingerprint"))
    status: Mapped[str]
    """`lobby`, `playing`, `paused`, `over`, or `abandoned` with no result."""
    state: Mapped[str | None]
    version: Mapped[int]
    revision: Mapped[int] = mapped_column(default=0)
    """The number of the last journal entry."""
    decision: Mapped[int] = mapped_column(default=0)
    """Buttons carry this, and stop working when it moves on."""
    secret: Mapped[bytes]
    counter: Mapped[int] = mapped_column(default=0)
    earlier_seals: Mapped[str] = mapped_column(default="[]")
    """JSON of the secrets that it drew on before this one: see `referee.games.seals`."""
    seeded: Mapped[bool]
    waiting_for: Mapped[Snowflake | None]
    waiting_since: Mapped[datetime | None]
    reminded: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    """The next reminder or the deadline. Setting `waiting_since` sets it."""
    shown_from: Mapped[int] = mapped_column(default=0)
    """The first journal entry that the panel tells of."""
    can_undo: Mapped[bool] = mapped_column(default=False)
    message_id: Mapped[Snowflake | None]
    pinged_id: Mapped[Snowflake | None]
    """Whom the panel was posted for."""
    posted_at_entry: Mapped[int | None]
    """The last journal entry when its panel was last posted."""
    announced: Mapped[str | None]
    """The game's status when its panel was last posted."""
    outcome: Mapped[str | None]
    created_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]

    campaign: Mapped[CampaignRow] = relationship(lazy="joined", innerjoin=True)
    seats: Mapped[list[SeatRow]] = relationship(lazy="joined", order_by=SeatRow.position, cascade="all, delete-orphan")

    __mapper_args__ = {"version_id_col": revision, "version_id_generator": False}

    @property
    def timing(self) -> Timing:
        """Return its hours for reminders and the deadline. A lobby's deadline is when its invitations lapse."""
        timing = self.campaign.timing
        if self.pace == "daily":
            timing = timing.daily(is_shared=sum(seat.holder != "bot" for seat in self.seats) > 1)
        if self.status == "lobby":
            return timing._replace(deadline_hours=timing.deadline_hours or INVITATION_HOURS)
        return timing

    @property
    def deadline(self) -> datetime | None:
        return self.waiting_since and self.timing.deadline(self.waiting_since)

    @validates("waiting_since")
    def _start_the_clock(self, _column: str, since: datetime | None) -> datetime | None:
        self.reminded, self.due_at = 0, since and self.timing.next_due(since, 0)
        return since


class JournalRow(Base):
    """One change to a game. Undoing or rewinding marks entries, and never erases them."""

    __tablename__ = "journal"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[Snowflake | None]
    act: Mapped[str]
    """`start`, `order`, `auto`, `stance`, `leave`, `undo`, or something that a GM did."""
    detail: Mapped[str]
    turn: Mapped[int]
    """The turn of `before`."""
    before: Mapped[bytes | None] = mapped_column(deferred=True)
    """The state as it was, compressed."""
    version: Mapped[int]
    events: Mapped[str]
    rolls: Mapped[str]
    undoable: Mapped[bool]
    undone: Mapped[bool] = mapped_column(default=False)
    at: Mapped[datetime]
