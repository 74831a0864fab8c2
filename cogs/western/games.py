"""Starts a gunfight, a stampede or a cattle drive."""

from typing import Any, Literal, TypeAlias

import discord
from discord.app_commands import Choice, Command, Range, choices, describe
from discord.ext import commands

from cogs import slash
from cogs.options import game_options
from cogs.replies import Interaction
from cogs.starting import Player, start_game
from cogs.terms import starts_game
from cogs.western.table import RealTable
from rules.core.errors import Illegal
from rules.western.scenario import WesternOptions, WesternScenario

_Open: TypeAlias = Range[int, 0, 3]
_Gatling: TypeAlias = Literal["mine", "theirs", "everyone"]
_HELP = {
    "side": "The side that you play",
    "opponent": "A player to face. Leave it out and the bot plays that side",
    "third": "A player for a third side",
    "fourth": "A player for a fourth side",
    "open": "How many sides anyone may take with a Join button",
}


def start_command(name: str, scenario_name: str, description: str) -> Command[Any, ..., None]:
    """Make the command, for the body of a cog, that starts one scenario."""
    all_sides = WesternScenario.named(scenario_name).side_names

    # discord.py passes the cog only to a function that is written inside a class.
    class Starting:
        @slash.command(name=name, description=description)
        @starts_game(scenario_name)
        @describe(**_HELP)
        @choices(side=[Choice(name=side, value=side) for side in all_sides[:2]])
        @game_options(WesternOptions, "sides", "men", "healer", "gatling")
        async def start(
            self,
            interaction: Interaction,
            opponent: discord.Member | None = None,
            third: discord.Member | None = None,
            fourth: discord.Member | None = None,
            open: _Open = 0,
            side: str = all_sides[0],
            sides: int | None = None,
            men: int | None = None,
            healer: str = "doctor",
            gatling: _Gatling | None = None,
        ) -> None:
            seats = (side, *(other for other in all_sides if other != side))
            seated: list[Player] = [interaction.user.id, *filter(None, [opponent, third, fourth])]
            seated += ["open"] * open
            if len(seated) > (room := sides or len(seats)):
                raise Illegal(f"That is {len(seated)} players for {room} sides. Each player leads a side.")
            options: dict[str, str | int] = {"sides": sides or max(2, len(seated)), "healer": healer}
            if men:
                options["men"] = men
            if gatling:
                options["gatling"] = " ".join({"mine": seats[:1], "theirs": seats[1:], "everyone": seats}[gatling])
            await start_game(interaction, scenario_name, options, zip(seats, seated, strict=False))

    return Starting.start


class Gunfight(RealTable, commands.GroupCog, name="gunfight", description="Shoot it out in the Old West"):
    start = start_command("start", "gunfight", "A gunfight in a main street, against friends or the bot")
