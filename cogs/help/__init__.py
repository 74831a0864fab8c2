"""`/help` lists the games, and reads the commands from the tree."""

from discord import app_commands
from discord.ext import commands

from cogs import replies, slash
from cogs.actions import action
from cogs.replies import Interaction
from cogs.starting import start_game
from views import help as help_cards


def _topics(interaction: Interaction) -> dict[str, help_cards.Topic]:
    topics = {}
    for top in interaction.client.tree.get_commands():
        if isinstance(top, app_commands.Group | app_commands.Command):
            under = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
            commands = [(c.qualified_name, c.description) for c in under if isinstance(c, app_commands.Command)]
            topics[top.name] = help_cards.Topic(top.description, sorted(commands))
    return topics


class Help(commands.Cog):
    @slash.command(name="help", description="What Notorious is, how to start, and every command")
    @action("help.back")
    async def show_overview(self, interaction: Interaction) -> None:
        await replies.aside(interaction, help_cards.overview(_topics(interaction)))

    @action("help.topic")
    async def show_topic(self, interaction: Interaction, name: str) -> None:
        await replies.aside(interaction, help_cards.topic(_topics(interaction), name))

    @action("help.chapter")
    async def show_chapter(self, interaction: Interaction, key: str) -> None:
        await replies.aside(interaction, help_cards.chapter(key))

    @action("help.first")
    async def start_first_robbery(self, interaction: Interaction) -> None:
        await start_game(interaction, "robbery", {"guided": True})
