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
_Command: TypeAlias = app_commands.Command[Any, ..., Any]
_Decorator: TypeAlias = Callable[[_Callback], _Command]


USUAL_HELP = {
    "character": "Whose sheet",
    "dice": "The faces that you rolled, in the order that the rule uses them. Leave it out and the bot rolls",
    "player": "Whose. Leave it out for your own",
    "private": "Show it only to you",
    "why": "The reason",
}
"""An option with one of these names gets this description, unless its command gives another."""


class Group(app_commands.Group):
    """A group's commands are made by `command`."""

    def command(self, **options: Any) -> _Decorator:  # type: ignore[override]
        def register(callback: _Callback) -> _Command:
            self.add_command(made := command(**options)(callback))
            return made

        return register


def command(**options: Any) -> _Decorator:
    """Make a command that answers a `Refusal` in private. It takes the options of `app_commands.command`."""

    def make(callback: _Callback) -> _Command:
        made: _Command = app_commands.command(**options)(_answering_refusals(callback))
        usual = {option.name: USUAL_HELP[option.name] for option in made.parameters if option.name in USUAL_HELP}
        # discord.py shows an ellipsis for an option that has no description.
        given = {option.name: option.description for option in made.parameters if option.description != "…"}
        return app_commands.describe(**usual | given)(made)

    return make


def _answering_refusals(callback: _Callback) -> _Callback:
    @functools.wraps(callback)
    async def answer(*args: Any, **options: Any) -> None:
        interaction: Interaction = next(arg for arg in args if isinstance(arg, discord.Interaction))
        try:
            await callback(*args, **options)
        except Refusal as refusal:
            await replies.report(interaction, refusal)
        await replies.finish(interaction)

    return answer
