"""`/capture` plays the raid on the safe house."""

import discord
from discord.app_commands import describe
from discord.ext import commands

from cogs import slash
from cogs.gangsters.table import RaidAtTable
from cogs.options import game_options
from cogs.replies import Interaction
from cogs.starting import Player, start_game
from cogs.terms import starts_game
from rules.core.errors import Illegal
from rules.gangsters.capture.scenario import CaptureOptions, Played
from rules.gangsters.capture.state import GANGSTER_SEAT, GMAN_SEAT


class Capture(RaidAtTable, commands.GroupCog, name="capture", description="G-Men raid a gang’s safe house"):
    @slash.command(description="Break out of a safe house as the gangster, or raid it as the G-Man")
    @starts_game("capture")
    @describe(
        opponent="A friend who plays the other side, in place of the bot",
        open="Leave the other side for anyone to take with a Join button",
    )
    @game_options(CaptureOptions, side={Played.GANGSTER: "The gangster", Played.GMAN: "The G-Man"})
    async def start(
        self,
        interaction: Interaction,
        side: str = "gangster",
        opponent: discord.Member | None = None,
        open: bool = False,
    ) -> None:
        if opponent and open:
            raise Illegal("The other side cannot be both named and left open. Give one or the other.")
        mine, theirs = (GMAN_SEAT, GANGSTER_SEAT) if side == Played.GMAN else (GANGSTER_SEAT, GMAN_SEAT)
        other: Player = "open" if open else opponent
        await start_game(interaction, "capture", {"side": side}, [(mine, interaction.user), (theirs, other)])
