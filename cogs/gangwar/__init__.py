"""The cogs of the gang wars, on the bot's board and at a real table."""

from discord.ext import commands

from cogs.gangwar.gangs import Founding
from cogs.gangwar.rosters import Rosters
from cogs.gangwar.shop import Shop
from cogs.gangwar.table_order import OrderOfPlay
from cogs.gangwar.table_result import Results


class Gangs(Shop, Rosters, Founding, commands.GroupCog, name="gang", description="Your gang, from game to game"):
    """This cog holds `/gang`."""


class Initiative(
    Results, OrderOfPlay, commands.GroupCog, name="initiative", description="A war of several gangs at a real table"
):
    """This cog holds `/initiative`."""
