"""The person whom a request comes from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caller:
    """Who is asking, and where."""

    guild_id: int
    channel_id: int
    user_id: int
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
