"""Tells an operator how to get a token, and makes the invite link from one."""

import base64

from views import access

HOW_TO_GET_ONE = """\
To get a token:
  1. Make an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=the-token in a file named .env in this folder, or in the environment.
  4. Run `notorious check` for the invite link, and then `notorious run`.
`notorious sandbox` plays in a browser with no token."""


def invite_link(token: str) -> str | None:
    """Return the invite link of the bot whose id starts the token, or None if it is not a bot's token."""
    parts = token.split(".")
    try:
        bot_id = base64.urlsafe_b64decode(parts[0] + "==")
    except ValueError:
        return None
    return access.invite_link(int(bot_id)) if len(parts) == 3 and bot_id.isdigit() and len(bot_id) <= 20 else None
