"""The game master's tools."""

from discord.ext import commands

from cogs.gm.campaign import CampaignTools
from cogs.gm.cast import CastTools
from cogs.gm.characters import CharacterTools
from cogs.gm.drafts import DraftTools
from cogs.gm.figures import FigureTools
from cogs.gm.games import GameTools
from cogs.gm.house_rules import HouseRuleTools
from cogs.gm.menu import MenuTools
from cogs.gm.people import PeopleTools
from cogs.gm.secrets import SecretTools
from cogs.gm.workshop import WorkshopTools


class GameMaster(
    HouseRuleTools,
    SecretTools,
    PeopleTools,
    MenuTools,
    GameTools,
    FigureTools,
    CharacterTools,
    CampaignTools,
    WorkshopTools,
    DraftTools,
    CastTools,
    commands.GroupCog,
    name="gm",
    description="The game master's tools",
):
    """This cog holds `/gm`. It has no default permissions, because a campaign's GM may be any member."""
