"""`/capture`: the raid on the safe house."""

import discord
from discord import app_commands

from cogs import slash
from cogs.replies import Interaction
from cogs.starting import Player, start_game
from rules.core.errors import Illegal
from rules.gangsters.capture.state import GANGSTER_SEAT, GMAN_SEAT

capture = slash.Group(name="capture", description="G-Men raid a gang’s safe house")
COMMANDS = [capture]


@capture.command(description="Break out of a safe house as the gangster, or raid it as the G-Man")
@app_commands.describe(
    side="Whom you play. The gangster, unless you say",
    opponent="A friend who plays the other side, in place of the bot",
    open="Leave the other side for anyone to take with a Join button",
)
@app_commands.choices(
    side=[
        app_commands.Choice(name="The gangster", value="gangster"),
        app_commands.Choice(name="The G-Man", value="gman"),
    ]
)
async def start(
    interaction: Interaction, side: str = "gangster", opponent: discord.Member | None = None, open: bool = False
) -> None:
    if opponent and open:
        raise Illegal("The other side cannot be both named and left open. Give one or the other.")
    mine, theirs = (GMAN_SEAT, GANGSTER_SEAT) if side == "gman" else (GANGSTER_SEAT, GMAN_SEAT)
    other: Player = "open" if open else opponent
    await start_game(interaction, "capture", {"side": side}, [(mine, interaction.user), (theirs, other)])
