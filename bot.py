"""Wires the settings, the database, the referee and the cogs into a Discord client."""

import runpy

import discord

from cogs.client import Notorious
from cogs.loading import CommandTree, install_cogs
from models.database import Database
from referee.referee import Referee
from settings import Settings, load_settings


def create_bot(settings: Settings | None = None) -> Notorious:
    """Make a client that migrates its database and registers its commands as it starts."""
    settings = settings or load_settings()
    # The library's clock, looked up on each call, is the one that SimCord can move.
    referee = Referee(Database(settings.database_url), settings.dice_seed, lambda: discord.utils.utcnow())
    bot = Notorious(referee, tree_cls=CommandTree, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
    install_cogs(bot)
    return bot


if __name__ == "__main__":
    # `python bot.py` is `python -m cli`, which imports this file afresh.
    runpy.run_module("cli", run_name="__main__")
