"""People, roles and channels inside the audit log's text.

Each starts with an invisible mark that `clean_name` strips, so no name that a user types can pass for one.
"""

import re

_MARK = "\u2063"
MENTION = re.compile(rf"{_MARK}(<(?:@&?|#)\d+>)")
FORMER_PLAYER = "a former player"


def user(user_id: int | None) -> str:
    return f"{_MARK}<@{user_id}>" if user_id else "nobody"


def role(role_id: int | None) -> str:
    return f"{_MARK}<@&{role_id}>" if role_id else "no role"


def channel(channel_id: int) -> str:
    return f"{_MARK}<#{channel_id}>" if channel_id > 0 else "no channel"


def without(user_id: int, text: str) -> str:
    """Replace a person's id in the text, whether the bot mentioned him or someone typed it."""
    if str(user_id) not in text:
        return text
    return re.sub(rf"{_MARK}?<@!?{user_id}>|(?<!\d){user_id}(?!\d)", FORMER_PLAYER, text)
