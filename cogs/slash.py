"""Wraps discord.py's `Group` and `command` for commands that may refuse.

A refusal is an answer. One that escaped the callback would reach the tree's error handler, and tools that watch that
handler, such as SimCord, would count it as a fault.
"""

import functools
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

import discord
from discord import app_commands

from cogs import replies
from cogs.replies import Interaction
from rules.core.errors import Refusal

_Callback: TypeAlias = Callable[..., Coroutine[Any, Any, Any]]
_Decorator: TypeAlias = Callable[[_Callback], app_commands.Command[Any, ..., Any]]


class Group(app_commands.Group):
    """A group whose commands answer a `Refusal` in private."""

    def command(self, **options: Any) -> _Decorator:  # type: ignore[override]
        register = super().command(**options)
        return lambda callback: register(_answering_refusals(callback))


def command(**options: Any) -> _Decorator:
    """Make a command that answers a `Refusal` in private. It takes the options of `app_commands.command`."""
    return lambda callback: app_commands.command(**options)(_answering_refusals(callback))


def _answering_refusals(callback: _Callback) -> _Callback:
    @functools.wraps(callback)
    async def answer(*args: Any, **options: Any) -> None:
        try:
            await callback(*args, **options)
        except Refusal as refusal:
            interaction: Interaction = next(arg for arg in args if isinstance(arg, discord.Interaction))
            await replies.report(interaction, refusal)

    return answer
