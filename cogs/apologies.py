"""Words a refusal or a fault, and never says that nothing was changed once something has been saved."""

import re

import aiohttp
import discord
from discord import app_commands

from referee.campaigns.characters import Busy
from referee.commits import Commits
from referee.errors import Unavailable
from referee.games.moves import NotYourTurn
from rules.core.errors import Refusal
from views.card import Markup
from views.markup import channel, joined, mention, safe

_SHUT_OUT = {10003, 50001, 50013, 50083, 160005}
"""Discord's codes for a channel that is gone, no access, no permission, and an archived or locked thread."""
_GONE_OR_CLOSED = _SHUT_OUT | {10008, 10015, 10062, 50027}
"""The others are for a message or an interaction that is gone, or has expired."""
_NO_CHANGE = re.compile(r", (so|and) nothing was changed")
_CHECK = "Check with /game show or your sheet before you try again."


def is_outage(error: BaseException) -> bool:
    """Tell whether Discord could not be reached or had a fault of its own, so that a later try may work."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500
    return isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError)


def is_shut_out(error: BaseException) -> bool:
    """Tell whether the bot cannot post in a channel until somebody changes it."""
    return isinstance(error, discord.HTTPException) and error.code in _SHUT_OUT


def is_discords_doing(error: BaseException) -> bool:
    return is_outage(error) or (isinstance(error, discord.HTTPException) and error.code in _GONE_OR_CLOSED)


def for_refusal(error: BaseException, commits: Commits) -> Markup | None:
    """Say why a request was turned down. Returns None if the error is no refusal."""
    if isinstance(error, app_commands.TransformerError):
        return safe(f"“{str(error.value)[:50]}” cannot be used there. Pick one of the values that Discord offers.")
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return safe("That command has changed. Reload Discord, and try again.")
    if not isinstance(error, Refusal):
        return None
    reason = str(error)
    if commits.has_saved or commits.is_in_doubt:
        if isinstance(error, Unavailable):
            return safe(f"The bot's database failed part way through. {what_was_saved(commits)}")
        reason = _NO_CHANGE.sub("", reason)
    if isinstance(error, Busy):
        return joined(f"{reason} It is in ", channel(error.channel_id), ".")
    if isinstance(error, NotYourTurn) and error.waiting_for:
        return joined(f"{reason} The game is waiting for ", mention(error.waiting_for), ".")
    return safe(reason)


def what_was_saved(commits: Commits, *, is_move: bool = False) -> str:
    if is_move:
        return "Your move is saved, and /game show brings the panel back."
    if commits.has_saved:
        return f"Your change is saved. {_CHECK}"
    return f"Your change may have been saved. {_CHECK}" if commits.is_in_doubt else "Your game is as it was."
