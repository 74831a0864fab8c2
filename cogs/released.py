"""Loads modules that were written for release 0.1.0, whose commands and buttons are plain functions."""

from collections.abc import Awaitable, Callable, Sequence
from types import ModuleType
from typing import Any, TypeAlias

from discord import app_commands

from cogs import slash
from cogs.client import Notorious

Commands: TypeAlias = list[app_commands.Group | app_commands.Command[Any, ..., None]]

ACTIONS: dict[str, Callable[..., Awaitable[None]]] = {}
"""The handlers of buttons that belong to no cog."""

# Each bot has its own /campaign, /game and /gm. These three only collect what a module adds to them.
campaign, game, gm = _GROUPS = [slash.Group(name=name, description=name) for name in ("campaign", "game", "gm")]


def loads_itself(module: ModuleType) -> bool:
    return hasattr(module, "COMMANDS") or hasattr(module, "setup")


def install(bot: Notorious, modules: Sequence[ModuleType]) -> None:
    """Add the modules' commands now, and have their `setup` functions run when the bot starts."""

    async def start() -> None:
        for module in modules:
            if hasattr(module, "setup"):
                await module.setup(bot)
        _fill_groups(bot)

    for module in modules:
        for command in getattr(module, "COMMANDS", ()):
            bot.tree.add_command(command)
    _fill_groups(bot)
    bot.at_start.append(start)


def _fill_groups(bot: Notorious) -> None:
    for collected in _GROUPS:
        group = bot.tree.get_command(collected.name)
        for command in collected.commands:
            if isinstance(group, app_commands.Group) and command not in group.commands:
                group.add_command(command)
