"""A campaign's seasons, the people in them, and the games that are their fixtures."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, Key, Snowflake


class ContenderRow(Base):
    """A person's place in a season. The bot's rivals have no row."""

    __tablename__ = "contenders"

    season_id: Mapped[int] = mapped_column(ForeignKey("seasons.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    career: Mapped[str]
    """The career that the season ties up. It is empty while he sits out, and once the season is over."""


class FixtureRow(Base):
    __tablename__ = "fixtures"

    season_id: Mapped[int] = mapped_column(ForeignKey("seasons.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    recorded: Mapped[int | None]
    """The revision of the ended game from which the fixture's result was taken."""


class SeasonRow(Base):
    __tablename__ = "seasons"
    __table_args__ = {"sqlite_autoincrement": True}

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"), index=True)
    channel_id: Mapped[Snowflake]
    """0 for an imported season, until a GM gives it one."""
    saved: Mapped[str]
    """JSON of the `Season`."""
    version: Mapped[int]
    secret: Mapped[bytes]
    days: Mapped[int]
    choices_due: Mapped[datetime]
    closes_at: Mapped[datetime]
    remind_at: Mapped[datetime | None]
    notices: Mapped[str] = mapped_column(default="[]")
    """JSON of what is still to be posted, in order."""
    posting_until: Mapped[datetime | None]
    """Until then, one process has claimed the first notice."""
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    revision: Mapped[int] = mapped_column()

    contenders: Mapped[list[ContenderRow]] = relationship(lazy="selectin", cascade="all, delete-orphan")
    fixtures: Mapped[list[FixtureRow]] = relationship(lazy="selectin", cascade="all, delete-orphan")

    __mapper_args__ = {"version_id_col": revision}
