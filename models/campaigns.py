"""A server's campaigns, their players, and the characters that last."""

from datetime import datetime

from sqlalchemy import Double, ForeignKey, Index, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Key, Snowflake
from models.timing import Timing


class RulebookRow(Base):
    """A whole set of the rules' numbers, stored once however many games use it."""

    __tablename__ = "rulebooks"

    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    saved: Mapped[str]


class CampaignRow(Base):
    __tablename__ = "campaigns"
    # Buttons carry ids, so an id is never used again.
    __table_args__ = (UniqueConstraint("guild_id", "name"), {"sqlite_autoincrement": True})

    id: Mapped[Key]
    guild_id: Mapped[Snowflake]
    """Negated while the campaign is being imported or deleted: see `referee.campaigns.hidden`."""
    name: Mapped[str]
    creator_id: Mapped[Snowflake | None]
    gm_role_id: Mapped[Snowflake | None]
    house_rules: Mapped[str | None] = mapped_column(ForeignKey("rulebooks.fingerprint"))
    scored_by: Mapped[str | None]
    """The fingerprint of the rules that every character's `score` is known to follow."""
    archived: Mapped[bool] = mapped_column(default=False)
    remind_hours: Mapped[int | None]
    deadline_hours: Mapped[int | None]
    pace: Mapped[str] = mapped_column(default="live", server_default="live")
    """The pace of a game for which none is chosen."""
    threads: Mapped[str] = mapped_column(default="when-busy", server_default="when-busy")
    """When a new game gets a thread of its own: `always`, `when-busy` or `never`."""
    knows_of_threads: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether it has been told which permission the bot lacks to make threads."""
    created_at: Mapped[datetime]
    removed_at: Mapped[datetime | None] = mapped_column(index=True)
    """When the bot was found to have left the server."""

    @property
    def timing(self) -> Timing:
        return Timing(self.remind_hours, self.deadline_hours)


class MemberRow(Base):
    __tablename__ = "members"

    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[Snowflake] = mapped_column(primary_key=True, index=True)
    is_gm: Mapped[bool] = mapped_column(default=False)
    banned: Mapped[bool] = mapped_column(default=False)
    muted: Mapped[bool] = mapped_column(default=False)
    """Whether he has turned his reminders off."""
    current: Mapped[bool] = mapped_column(default=False)
    """Whether this is the one of the server's campaigns that his commands go to."""
    misses: Mapped[int] = mapped_column(default=0, server_default="0")
    """How many deadlines he has missed in a row."""
    missed_at: Mapped[datetime | None]
    away_until: Mapped[datetime | None]
    stand_in_id: Mapped[Snowflake | None]
    """The friend who plays for him while he is away."""
    reminded_at: Mapped[datetime | None]


class CharacterRow(Base):
    __tablename__ = "characters"
    __table_args__ = (
        Index(None, "campaign_id", "user_id", "kind"),
        Index(None, "campaign_id", "kind", "score"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"))
    user_id: Mapped[Snowflake | None]
    rival: Mapped[int | None]
    """For a character whom the bot plays in seasons, which of the campaign's rivals of that kind he belongs to."""
    kind: Mapped[str]
    sheet: Mapped[str]
    """JSON of the career's `Sheet`. The next three are copied from it, to search and rank by."""
    name: Mapped[str]
    fate: Mapped[str]
    score: Mapped[float] = mapped_column(Double)
    revision: Mapped[int] = mapped_column()
    created_at: Mapped[datetime]

    __mapper_args__ = {"version_id_col": revision}


class HistoryRow(Base):
    """One line of a character's history. His lines' points add up to his score."""

    __tablename__ = "history"
    __table_args__ = (Index(None, "campaign_id", "id"), Index(None, "character_id", "id"))

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"))
    character_id: Mapped[int] = mapped_column(ForeignKey("characters.id", ondelete="CASCADE"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id", ondelete="SET NULL"), index=True)
    deed: Mapped[str]
    points: Mapped[float] = mapped_column(Double)
    at: Mapped[datetime]


class AuditRow(Base):
    """One act of a GM."""

    __tablename__ = "audit"
    __table_args__ = (Index(None, "campaign_id", "id"),)

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"))
    user_id: Mapped[Snowflake | None]
    act: Mapped[str]
    before: Mapped[str]
    after: Mapped[str]
    why: Mapped[str]
    secret: Mapped[bool]
    at: Mapped[datetime]


class TrackerRow(Base):
    """Something that waits on a click away from the bot's board: a real table's turn, or a change to confirm."""

    __tablename__ = "trackers"
    __table_args__ = {"sqlite_autoincrement": True}

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"), index=True)
    channel_id: Mapped[Snowflake] = mapped_column(index=True)
    owner_id: Mapped[Snowflake]
    kind: Mapped[str]
    saved: Mapped[str]
    revision: Mapped[int] = mapped_column()
    touched_at: Mapped[datetime]

    __mapper_args__ = {"version_id_col": revision}


class PendingRow(Base):
    """An act or an upload that waits for its second click. It needs no campaign, since an import makes one."""

    __tablename__ = "pending"
    __table_args__ = (Index(None, "guild_id", "user_id"), {"sqlite_autoincrement": True})

    id: Mapped[Key]
    guild_id: Mapped[Snowflake]
    user_id: Mapped[Snowflake]
    kind: Mapped[str]
    saved: Mapped[bytes]
    at: Mapped[datetime] = mapped_column(index=True)
