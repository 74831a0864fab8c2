"""`/robbery` plays a bank job on the bot's board, or makes its rolls for a real table."""

from functools import partial

import discord
from discord.app_commands import Choice, Range, choices, describe
from discord.ext import commands

from cogs import slash
from cogs.aids import Faces, roll_aid
from cogs.gangsters.table import RobberyAtTable
from cogs.replies import Interaction
from cogs.starting import Player, start_game
from cogs.terms import starts_game
from rules.core.errors import Illegal
from rules.gangsters.robbery.scenario import MOST_STARS
from views.gangsters.aids import hold_up_card, loot_card

_OPEN_SEATS = {"gang": "Seats in the gang", "police": "The police", "both": "Both"}


class Robbery(RobberyAtTable, commands.GroupCog, name="robbery", description="Rob a bank"):
    @slash.command(description="Rob a bank, alone or with friends. The bot plays everyone else")
    @starts_game("robbery")
    @describe(
        partner="A friend whose gangster joins your gang",
        partner2="Another",
        partner3="And another",
        police="Who runs the police. Name yourself to face a gang that the bot or your partners play",
        open="Leave seats for anyone to take with a Join button",
        gman="Whoever runs the police plays as his G-Man, and scores. With False he is a police captain",
    )
    @choices(open=[Choice(name=name, value=value) for value, name in _OPEN_SEATS.items()])
    async def start(
        self,
        interaction: Interaction,
        partner: discord.Member | None = None,
        partner2: discord.Member | None = None,
        partner3: discord.Member | None = None,
        police: discord.Member | None = None,
        open: str | None = None,
        gman: bool = True,
    ) -> None:
        if police and open in ("police", "both"):
            raise Illegal("The police cannot be both named and left open. Give one or the other.")
        is_policing = police is not None and police.id == interaction.user.id
        gang: list[Player] = [] if is_policing else [interaction.user]
        gang += [member for member in (partner, partner2, partner3) if member]
        if open in ("gang", "both"):
            gang += ["open"] * (MOST_STARS - len(gang))
        seats = [(f"gang{number}", player) for number, player in enumerate(gang, 1)]
        law: Player = "open" if open in ("police", "both") else police
        options = {"stars": max(1, len(gang))} | ({"gman": True} if gman and law else {})
        await start_game(interaction, "robbery", options, [*seats, ("police", law)])

    @slash.command(description="For a real table: roll the hold-up, and how long the tellers and the vault take")
    @describe(
        rep="The gangster’s Rep",
        notoriety="His notoriety",
        tellers="How many tellers the bank has",
        dice="The pool; then, unless it has no success, one die a teller and one for the vault",
    )
    async def table(
        self,
        interaction: Interaction,
        rep: Range[int, 1, 7],
        notoriety: Range[int, 0, 30],
        tellers: Range[int, 1, 12],
        dice: Faces | None = None,
    ) -> None:
        await roll_aid(interaction, dice, partial(hold_up_card, rep, notoriety, tellers))

    @slash.command(description="For a real table: count the haul")
    @describe(
        tellers="How many tellers the bank has",
        paid="How many of them paid, at two dice each",
        vault_turns="Activations spent in the vault, added up over all the gangsters",
    )
    async def loot(
        self,
        interaction: Interaction,
        tellers: Range[int, 1, 12],
        paid: Range[int, 0, 12],
        vault_turns: Range[int, 0, 999],
        dice: Faces | None = None,
    ) -> None:
        await roll_aid(interaction, dice, partial(loot_card, tellers, paid, vault_turns))
