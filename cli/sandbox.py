"""Runs the unchanged bot in a stand-in for Discord that a browser on this machine can reach."""

import asyncio
import os
import threading
import webbrowser
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import UTC, datetime

import discord
import simcord

from bot import create_bot
from cli.console import say, start_logging
from cli.stopping import stop_requests, until
from cogs import panels
from cogs.client import Notorious
from referee.games.logs import every_open_game
from rules.core.errors import Illegal
from settings import Settings, data_folder, database_url
from views.card import Card
from views.help import FIRST_ROBBERY, PLAY
from views.render import WRAPPING_ALT_TEXT, render
from views.text import listed

_PLAYERS = ("Player 1", "Player 2")
_THIRD_PLAYER = "Player 3"
"""He is made last, so that the others keep the ids that they had in release 0.1.0."""
_SETTLE_SECONDS = 60
_ALT_TEXT_AS_TALL_AS_A_MAP = 300


def open_sandbox(settings: Settings, port: int, browser: bool) -> None:
    """Run the sandbox until it is stopped. It has its own database, whatever DATABASE_URL says."""
    start_logging("DEBUG" if settings.log_level == "DEBUG" else "WARNING")
    url = database_url(f"sqlite:///{data_folder() / 'sandbox.db'}")
    own = {"database_url": url, "discord_token": None, "shard_count": 1, "shard_ids": None}
    asyncio.run(_host(create_bot(settings.model_copy(update=own)), port, browser))
    say("The sandbox is closed. Its games are saved.")


async def _host(bot: Notorious, port: int, browser: bool) -> None:
    # Opening a drop-down reloads the page's pictures, and meanwhile each is as tall as its alt text. On a phone, a
    # longer text would push the drop-down off the screen, and the page would then close it.
    WRAPPING_ALT_TEXT.set(_ALT_TEXT_AS_TALL_AS_A_MAP)
    with stop_requests() as stop:
        async with AsyncExitStack() as stack:
            # SimCord never closes the client.
            stack.push_async_callback(bot.referee.database.close)
            env = await stack.enter_async_context(simcord.run(bot, check_errors=False, settle_timeout=_SETTLE_SECONDS))
            channel, people = _create_server(env)
            await env.settle()
            try:
                preview = await stack.enter_async_context(
                    env.preview(channel, viewers=people, layout="channel", port=port)
                )
            except simcord.SetupError as error:
                raise Illegal(_explain_failure(error, port)) from None
            await _greet(bot, channel.id)
            await preview.refresh()
            say(f"The sandbox is open at {preview.url}")
            say(f"Type /robbery start there. Ctrl-C here closes it. Games are kept in {bot.referee.database.place}")
            if browser:
                _open_browser(preview.url)
            (await until(stop, preview.wait_closed())).cancel()


def _create_server(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    # Ids come from SimCord's clock. Made at a moment of their own, they stay the same however many commands a
    # release has, and so the saved campaign still belongs to these people. Add nothing ahead of them.
    env.backend.advance_clock(1)
    env.backend.bot_user.name = "Notorious"
    gm = env.create_user("GM")
    guild = env.create_guild("Notorious sandbox", owner=gm)
    # The page cannot open a thread, so games take turns in the one channel.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    topic = "Type /help for the games"
    channel = guild.create_text_channel("table", topic=topic, overwrites={guild.default_role: no_threads})
    players = [guild.add_member(env.create_user(name)) for name in _PLAYERS]
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    master = guild.add_member(gm, roles=[role])
    people = [*players, guild.add_member(env.create_user(_THIRD_PLAYER)), master]
    # Messages then show today's date, and never take the id of an earlier run's panel.
    env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    return channel, people


def _explain_failure(error: simcord.SetupError, port: int) -> str:
    if not isinstance(cause := error.__cause__, OSError) or not cause.errno:
        return str(error)
    return f"Port {port} cannot be used: {os.strerror(cause.errno).lower()}. Pick another, or leave --port out."


async def _greet(bot: Notorious, channel_id: int) -> None:
    """Post a welcome, and the panel of any open game, since SimCord forgets its messages between runs."""
    greeting = [
        "Welcome to the Notorious sandbox",
        "Type /robbery start in the box below, pick it from the list, and press the send arrow. Its options can stay "
        "empty. In a game, the blue button is always a sound move.",
        "Or type nothing: Play menu reaches every game, your characters and the shops.",
        f"“Viewing as”, at the top, switches between {listed([*_PLAYERS, _THIRD_PLAYER, 'the GM'])}.",
    ]
    buttons = [FIRST_ROBBERY._replace(style="secondary"), PLAY]
    if open_games := await every_open_game(bot.referee):
        buttons = [PLAY]
        greeting[1] = "Your unfinished game is below. Play on, or end it with /game leave and type /robbery start."
    await bot.get_partial_messageable(channel_id).send(**render(Card(greeting, buttons=buttons)))
    for snapshot in open_games:
        await panels.announce(bot, replace(snapshot, message_id=None), anew=True)


def _open_browser(url: str) -> None:
    # In a thread, since a browser that runs in the terminal does not return until it is closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
