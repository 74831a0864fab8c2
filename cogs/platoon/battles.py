"""The commands that start a battle, and keep a commander's record."""

from typing import Literal, TypeAlias

import discord
from discord.app_commands import describe

from cogs import slash
from cogs.options import game_options
from cogs.replies import Interaction
from cogs.sheets import Name, create_character, show_sheet
from cogs.starting import Player, start_game
from cogs.terms import starts_game
from rules.core.errors import Ambiguous, Illegal
from rules.platoon.scenario import PlatoonOptions
from rules.platoon.words import ForceName, other

QualityName: TypeAlias = Literal["elite", "veteran", "regular", "second-rate", "conscript"]


class Battles:
    @slash.command(description="Fight a battle against the bot or another player")
    @starts_game("platoon")
    @describe(
        opponent="Who to play against. Leave it out to play the bot",
        open="Leave the other side open for anyone to join",
        quality="Your troops' quality: regular unless you say",
        enemy_quality="The other side's quality: regular unless you say",
        enemy_forces="The other side's force: the same as yours unless you say",
    )
    @game_options(PlatoonOptions, "scenario", "side", "forces")
    async def start(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        open: bool = False,
        scenario: Literal["crossroads", "village", "forest", "airfield"] = "crossroads",
        side: str = "allies",
        quality: QualityName = "regular",
        enemy_quality: QualityName = "regular",
        forces: str = "standard",
        enemy_forces: ForceName | None = None,
    ) -> None:
        if opponent and open:
            raise Ambiguous("Name an opponent or leave the seat open, but not both.")
        if opponent and opponent.id == interaction.user.id:
            raise Illegal("You cannot be your own opponent. Name someone else, or leave it out to play the bot.")
        options = {
            "scenario": scenario,
            "forces": forces,
            f"{side}_quality": quality,
            f"{other(side)}_quality": enemy_quality,
        }
        if enemy_forces:
            options[f"{other(side)}_forces"] = enemy_forces
        enemy: Player = "open" if open else opponent
        await start_game(interaction, "platoon", options, [(side, interaction.user), (other(side), enemy)])

    @slash.command(description="Name your commander before his first battle")
    @describe(name="His name. Leave it out for one of ours")
    async def create(self, interaction: Interaction, name: Name | None = None) -> None:
        await create_character(interaction, "commander", name)

    @slash.command(description="A commander's battles and victory points")
    @describe(player="Whose commander. Leave it out for your own")
    async def sheet(self, interaction: Interaction, player: discord.Member | None = None) -> None:
        await show_sheet(interaction, "commander", player)
