"""Finds the cogs, and connects them to a client."""

import inspect
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from discord import app_commands
from discord.ext import commands

import cogs
from cogs import actions, released, replies
from cogs.client import Interaction, Notorious


class CommandTree(app_commands.CommandTree[Notorious]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        return await replies.admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await replies.report(interaction, getattr(error, "original", error))


def install_cogs(bot: Notorious) -> None:
    """Make every cog under `cogs/` and put its commands in the tree. This needs no event loop, unlike `add_cog`."""
    modules = _modules_in(cogs)
    bot.own_cogs = [cog for module in modules if not released.loads_itself(module) for cog in _make_cogs(module, bot)]
    for cog in bot.own_cogs:
        for command in [cog.app_command] if cog.app_command else cog.get_app_commands():
            bot.tree.add_command(command)
    released.install(bot, modules)
    actions.handlers(bot.own_cogs)  # Two handlers for one action stop the bot here, and not at a click.
    bot.add_listener(actions.answer_click, "on_interaction")


def _modules_in(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(getattr(package, "__path__", []), f"{package.__name__}.")
    return [import_module(module.name) for module in found]


def _make_cogs(module: ModuleType, bot: Notorious) -> Iterator[commands.Cog]:
    for _, kind in inspect.getmembers(module, inspect.isclass):
        if issubclass(kind, commands.Cog) and kind.__module__ == module.__name__:
            yield kind(bot)
    for inner in _modules_in(module):
        yield from _make_cogs(inner, bot)
