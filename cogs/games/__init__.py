"""What every game has in common."""

from discord.ext import commands

from cogs.games.absences import Absences
from cogs.games.fair_play import FairPlay
from cogs.games.lobbies import Lobbies
from cogs.games.orders import Orders
from cogs.games.panel_tools import PanelTools
from cogs.games.plans import Plans
from cogs.games.previews import Previews
from cogs.games.replays import Replays


class Games(
    Lobbies,
    Absences,
    FairPlay,
    Orders,
    PanelTools,
    Plans,
    Previews,
    Replays,
    commands.GroupCog,
    name="game",
    description="The game in this channel",
):
    """This cog holds `/game`, and the buttons of every panel and lobby."""
