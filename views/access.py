"""What the bot needs in a server, and what it says where it lacks that."""

from collections.abc import Sequence

from views.card import Card, Markup
from views.markup import joined, small
from views.text import listed

_PERMISSIONS = 309237697536
"""View Channel, Send Messages, Send Messages in Threads, Create Public Threads, Embed Links and Attach Files."""


def invite_link(application_id: int) -> str:
    scope = "bot+applications.commands"
    return f"https://discord.com/oauth2/authorize?client_id={application_id}&scope={scope}&permissions={_PERMISSIONS}"


def no_bot_user_card(application_id: int, days_kept: int) -> Card:
    link = Markup(f"[Invite the bot](<{invite_link(application_id)}>)")
    return Card(
        [
            "This server has Notorious's commands, but the bot is not a member",
            "You can play, but there are no reminders or deadlines, and after a GM's change you need /game show. "
            f"The server's games and characters are deleted after {days_kept} days in which nobody uses the bot.",
            joined(link, " to put that right. It takes Manage Server, and nothing is lost."),
        ]
    )


def cannot_post_card(missing: Sequence[str]) -> Card:
    return Card(
        [
            "Reminders and deadlines will not work in this channel",
            f"The bot lacks {listed(missing)} here. It never moves for a player whom it cannot tell, so a game waits.",
            small("Someone who can edit the channel's permissions can allow that."),
        ]
    )
