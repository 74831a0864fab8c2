"""What a campaign's GMs have made for it."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Key, Snowflake


class WorkRow(Base):
    """One of a campaign's own things, such as a map or a scenario. A game keeps its own copy of those that it uses."""

    __tablename__ = "works"
    __table_args__ = (UniqueConstraint("campaign_id", "kind", "name"), {"sqlite_autoincrement": True})

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"))
    kind: Mapped[str]
    name: Mapped[str]
    game: Mapped[str]
    """The game whose rules it is played by."""
    made_for: Mapped[str]
    """For a map, the scenario that it was checked against."""
    title: Mapped[str]
    source: Mapped[str] = mapped_column(deferred=True)
    """The file as the GM wrote it, for him to download again."""
    saved: Mapped[str]
    """JSON of what the file was read as."""
    author_id: Mapped[Snowflake | None] = mapped_column(index=True)
    at: Mapped[datetime]
