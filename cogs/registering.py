"""Tells Discord of our commands, but only when they differ from what it has: it limits how often we may."""

from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

_Ours: TypeAlias = app_commands.Group | app_commands.Command[Any, ..., Any]
_Summary: TypeAlias = tuple[object, ...]


async def sync_if_changed(bot: commands.AutoShardedBot) -> None:
    """Compare our commands with those that Discord reports, and replace Discord's if anything differs."""
    # Contexts and install types are left out: ours never change, and discord.py 2.7 misreads those that it fetches.
    theirs = {
        command.name: (_summary_of_theirs(command), command.default_member_permissions)
        for command in await bot.tree.fetch_commands()
    }
    ours = {
        command.name: (_summary_of_ours(command), command.default_permissions)
        for command in bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    }
    if ours != theirs:
        await bot.tree.sync()


def _summary_of_ours(command: _Ours) -> _Summary:
    if isinstance(command, app_commands.Group):
        return command.name, command.description, [_summary_of_ours(part) for part in command.commands]
    options = [
        _option(option, option.display_name, option.min_value, option.max_value) for option in command.parameters
    ]
    return command.name, command.description, options


def _summary_of_theirs(
    part: app_commands.AppCommand | app_commands.AppCommandGroup | app_commands.Argument,
) -> _Summary:
    if not isinstance(part, app_commands.Argument):
        return part.name, part.description, [_summary_of_theirs(option) for option in part.options]
    if part.type is discord.AppCommandOptionType.string:
        return _option(part, part.name, part.min_length, part.max_length)
    return _option(part, part.name, part.min_value, part.max_value)


def _option(
    option: app_commands.Parameter | app_commands.Argument, name: str, least: float | None, most: float | None
) -> _Summary:
    choices = [(choice.name, choice.value) for choice in option.choices]
    kind = option.type, set(option.channel_types)
    return name, option.description, kind, option.required, option.autocomplete, choices, least, most
