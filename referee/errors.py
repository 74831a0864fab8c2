"""The referee's own reasons to refuse a request."""

from rules.core.errors import Refusal


class Forbidden(Refusal):
    """The request is sound, and this person may not make it."""


class Stale(Refusal):
    """The button was for a moment that has passed."""


class Unavailable(Refusal):
    """The database cannot be used just now."""
