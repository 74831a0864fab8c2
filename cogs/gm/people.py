"""`/gm staff` says who runs the campaign, and `/gm player` who may play in it."""

import discord
from discord.app_commands import describe

from cogs import replies, slash
from cogs.actions import action
from cogs.gm.acting import Why, perform, person
from cogs.replies import Interaction, context
from referee.gm import people
from views.gm.cards import staff_card


class PeopleTools:
    _staff = slash.Group(name="staff", description="Who runs the campaign")
    _player = slash.Group(name="player", description="Who may play")

    @_staff.command(name="show", description="The owner, GMs, bans and pace")
    @action("gm.staff")
    async def show_staff(self, interaction: Interaction) -> None:
        await replies.aside(interaction, staff_card(await people.staff(*context(interaction))))

    @_staff.command(name="role", description="Make a role's holders GMs")
    @describe(role="Leave it out for no role")
    async def set_role(self, interaction: Interaction, role: discord.Role | None = None, why: Why = None) -> None:
        await perform(interaction, people.SetRole(role.id if role else None), why)

    @_staff.command(name="add", description="Name a GM")
    @describe(player="Who")
    async def add_gm(self, interaction: Interaction, player: discord.User, why: Why = None) -> None:
        await perform(interaction, people.SetGm(await person(interaction, player), True), why)

    @_staff.command(name="remove", description="Stand a named GM down")
    @describe(player="Who")
    async def stand_down(self, interaction: Interaction, player: discord.User, why: Why = None) -> None:
        await perform(interaction, people.SetGm(player.id, False), why)

    @_staff.command(name="handover", description="Give the campaign to a new owner")
    @describe(player="Who")
    async def hand_over(self, interaction: Interaction, player: discord.User, why: Why = None) -> None:
        await perform(interaction, people.HandOver(await person(interaction, player)), why)

    @_player.command(name="remove", description="Take a player out; the bot plays his seats")
    @describe(player="Who")
    async def remove_player(self, interaction: Interaction, player: discord.User, why: Why = None) -> None:
        await perform(interaction, people.RemovePlayer(player.id, ban=False), why)

    @_player.command(description="Take a player out, and keep him out")
    @describe(player="Who")
    async def ban(self, interaction: Interaction, player: discord.User, why: Why = None) -> None:
        await perform(interaction, people.RemovePlayer(await person(interaction, player), ban=True), why)

    @_player.command(description="Let a banned player back")
    @describe(player="Who")
    async def unban(self, interaction: Interaction, player: discord.User, why: Why = None) -> None:
        await perform(interaction, people.Unban(player.id), why)
