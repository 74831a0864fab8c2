"""The tables of the database, and the way into it."""

from models import campaigns, games, seasons, workshop
from models.base import Base

__all__ = ["Base", "campaigns", "games", "seasons", "workshop"]
