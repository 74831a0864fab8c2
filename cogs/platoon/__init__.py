"""Rifles & Racket is played on the bot's board, or helped along at a real table."""

from discord.ext import commands

from cogs.platoon.battles import Battles
from cogs.platoon.released_tracker import ReleasedButtons
from cogs.platoon.rolls import Rolls
from cogs.platoon.tracker import Turns


class Platoon(
    Rolls,
    Turns,
    ReleasedButtons,
    Battles,
    commands.GroupCog,
    name="platoon",
    description="Rifles & Racket: Second World War platoons",
):
    """This cog holds `/platoon`."""
