import ast
import sys
from pathlib import Path

import pytest
from discord import app_commands
from discord.ext import commands

import bot
import cogs
from cogs import actions, groups, released
from settings import Settings
from tests.table import open_table, reply, said

OLD_MODULE = """
import discord
from discord import app_commands
from discord.ext import commands

from cogs import groups, replies
from cogs.actions import action
from rules.core.errors import Illegal
from views.card import Button, Card

saloon = app_commands.Group(name="saloon", description="The saloon")
COMMANDS: groups.Commands = [saloon]


@saloon.command(description="Order a drink")
async def drink(interaction: discord.Interaction) -> None:
    await replies.send(interaction, Card(["What will it be?"], buttons=[Button("Whisky", "saloon.pour", (2,))]))


@action("saloon.pour")
async def pour(interaction: discord.Interaction, fingers: int) -> None:
    await replies.aside(interaction, Card([f"{fingers + 1} fingers"]))


@groups.game.command(description="Sing")
async def sing(interaction: discord.Interaction) -> None:
    await replies.send(interaction, Card(["Oh, Susanna"]))


@groups.gm.command(description="Close the bar")
async def close(interaction: discord.Interaction) -> None:
    await replies.send(interaction, Card(["Time, please"]))


class Piano(commands.Cog):
    def __init__(self, bot, tune):
        self.tune = tune


async def setup(bot):
    await bot.add_cog(Piano(bot, "ragtime"))
"""


def new_bot():
    return bot.create_bot(Settings(database_url="sqlite:///unused.db", shard_count=1, shard_ids=None))


def commands_of(client):
    return [command for command in client.tree.walk_commands() if isinstance(command, app_commands.Command)]


@pytest.fixture
def old_module(tmp_path, monkeypatch):
    """Drop into cogs/ a module that is written as release 0.1.0 described."""
    (tmp_path / "saloon.py").write_text(OLD_MODULE)
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__, str(tmp_path)])
    monkeypatch.setattr(released, "ACTIONS", {})
    yield
    del sys.modules["cogs.saloon"]
    groups.game.remove_command("sing")
    groups.gm.remove_command("close")


def test_two_bots_made_with_no_event_loop_each_have_cogs_of_their_own():
    first, second = new_bot(), new_bot()
    assert first.tree.get_command("robbery").get_command("start").binding in first.own_cogs
    assert {command.binding for command in commands_of(second)} <= set(second.own_cogs) - set(first.own_cogs)


async def test_every_command_and_button_belongs_to_a_cog_that_the_bot_lists(table):
    client = table.env.bot
    listed = set(client.cogs.values())
    assert {command.binding for command in commands_of(client)} <= listed
    assert {handler.__self__ for handler in actions.handlers(listed).values()} <= listed


async def test_removing_a_cog_takes_its_commands_and_buttons_away(table):
    client = table.env.bot
    await client.remove_cog("officer")
    assert client.tree.get_command("officer") is None
    assert "officer.retire" not in actions.handlers(client.cogs.values())


def test_two_handlers_for_one_action_are_refused():
    class Rival(commands.Cog):
        @actions.action("game.order")
        async def order(self, interaction):
            pass

    with pytest.raises(ValueError, match=r"game\.order"):
        actions.handlers([*new_bot().own_cogs, Rival()])


async def test_a_module_written_for_the_first_release_still_works(old_module, database_url):
    assert new_bot().tree.get_command("game").get_command("sing")
    async with open_table(database_url) as table:
        assert table.env.bot.get_cog("Piano").tune == "ragtime"
        assert "Oh, Susanna" in said(await table.slash(table.ann, "game sing"))
        assert "Time, please" in said(await table.slash(table.ann, "gm close"))
        card = reply(await table.slash(table.ann, "saloon drink"))
        assert "3 fingers" in said(await table.press(table.ann, "Whisky", card))


def test_the_bot_does_not_import_the_terminal_which_imports_it():
    """`lint-imports` reads only packages, and bot.py is a single file."""
    nodes = list(ast.walk(ast.parse(Path(bot.__file__).read_text())))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert "cli" not in {name.split(".")[0] for name in imported}
