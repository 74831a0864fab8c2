"""The referee's own reasons to refuse a request."""

from rules.core.errors import Refusal


class Forbidden(Refusal):
    """The request is sound, and this person may not make it."""


class Stale(Refusal):
    """The button was for a moment that has passed. `game_id` is its game, if it was for one."""

    def __init__(self, message: str, game_id: int | None = None) -> None:
        super().__init__(message)
        self.game_id = game_id


class Unavailable(Refusal):
    """The database cannot be used just now."""
