"""Starting a gunfight, a stampede or a cattle drive."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands

from cogs import slash
from cogs.replies import Interaction
from cogs.starting import Player, start_game
from rules.core.errors import Illegal
from rules.western.doctorin import Healer
from rules.western.scenario import MOST_MEN, WesternScenario

gunfight = slash.Group(name="gunfight", description="Shoot it out in the Old West")
stampede = slash.Group(name="stampede", description="Stampedes and cattle drives in the Old West")

_Sides: TypeAlias = app_commands.Range[int, 2, 4]
_Open: TypeAlias = app_commands.Range[int, 0, 3]
_Men: TypeAlias = app_commands.Range[int, 1, MOST_MEN]
_Gatling: TypeAlias = Literal["mine", "theirs", "everyone"]
_HELP = {
    "side": "The side that you play",
    "opponent": "A player to face. Leave it out and the bot plays that side",
    "third": "A player for a third side",
    "fourth": "A player for a fourth side",
    "open": "How many sides anyone may take with a Join button",
    "sides": "How many sides in all; the bot plays those with no player",
    "men": "Men on each side, with the leader. 1 is a duel",
    "healer": "Who treats the wounded",
    "gatling": "Which sides get a Gatling gun",
}


def _add_command(group: app_commands.Group, name: str, scenario_name: str, description: str) -> None:
    all_sides = WesternScenario.named(scenario_name).side_names

    @group.command(name=name, description=description)
    @app_commands.describe(**_HELP)
    @app_commands.choices(side=[app_commands.Choice(name=side, value=side) for side in all_sides[:2]])
    async def start(
        interaction: Interaction,
        opponent: discord.Member | None = None,
        third: discord.Member | None = None,
        fourth: discord.Member | None = None,
        open: _Open = 0,
        side: str = all_sides[0],
        sides: _Sides | None = None,
        men: _Men | None = None,
        healer: Healer = "doctor",
        gatling: _Gatling | None = None,
    ) -> None:
        seats = (side, *(other for other in all_sides if other != side))
        seated: list[Player] = [interaction.user.id, *filter(None, [opponent, third, fourth])]
        seated += ["open"] * open
        if len(seated) > (sides or len(seats)):
            raise Illegal(f"That is {len(seated)} players for {sides or len(seats)} sides. Each player leads a side.")
        options: dict[str, str | int] = {"sides": sides or max(2, len(seated)), "healer": healer}
        if men:
            options["men"] = men
        if gatling:
            options["gatling"] = " ".join({"mine": seats[:1], "theirs": seats[1:], "everyone": seats}[gatling])
        await start_game(interaction, scenario_name, options, zip(seats, seated, strict=False))


_add_command(gunfight, "start", "gunfight", "A gunfight in a main street, against friends or the bot")
_add_command(stampede, "start", "stampede", "A gunfight beside a pen of nervous cattle")
_add_command(stampede, "drive", "drive", "Drive a herd across the range, or rustle it")
