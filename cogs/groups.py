"""Command groups that several cogs add to."""

from typing import Any, TypeAlias

from discord import app_commands

from cogs import slash

Commands: TypeAlias = list[app_commands.Group | app_commands.Command[Any, ..., None]]
"""A cog lists its top-level commands as `COMMANDS`."""

campaign = slash.Group(name="campaign", description="Campaigns: their players, history and data")
game = slash.Group(name="game", description="The game in this channel")
# No default permissions: a campaign's GM may be any member, so authority is checked in code.
gm = slash.Group(name="gm", description="The game master's tools")

COMMANDS = [campaign, game, gm]
