"""What every player can do with a campaign."""

from discord.ext import commands

from cogs.campaigns.chronicle import Chronicle
from cogs.campaigns.joining import Joining
from cogs.campaigns.transfer import Transfer


class Campaigns(
    Chronicle,
    Transfer,
    Joining,
    commands.GroupCog,
    name="campaign",
    description="Campaigns: their players, history and data",
):
    """This cog holds `/campaign`."""
