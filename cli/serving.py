"""Runs the bot on Discord."""

import asyncio
import logging
import time
from contextlib import suppress

import aiohttp
import discord

from bot import create_bot
from cli.console import start_logging
from cli.logins import Logins
from cli.stopping import stop_requests, until
from cli.tokens import HOW_TO_GET_ONE
from cogs.client import Notorious
from settings import BadSetting, Settings, data_folder
from views.access import invite_link

_log = logging.getLogger(__name__)
_TEMPORARY_FAULTS = (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.GatewayNotFound)
_REJECTED = f"Discord rejected DISCORD_TOKEN. It may be mistyped, or have been reset.\n{HOW_TO_GET_ONE}"
_BAD_SHARDS = "Discord refused these shards. Check SHARD_IDS, and raise SHARD_COUNT or set it to auto."
_CLOSE_CODES = {4004: _REJECTED, 4010: _BAD_SHARDS, 4011: _BAD_SHARDS}


def serve(settings: Settings) -> None:
    if not settings.discord_token:
        raise BadSetting(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_ONE}")
    token = settings.discord_token.get_secret_value()
    start_logging(settings.log_level, [token])
    try:
        asyncio.run(_keep_running(settings, token))
    except discord.LoginFailure:
        raise BadSetting(_REJECTED) from None
    except discord.ConnectionClosed as error:
        raise BadSetting(_CLOSE_CODES.get(error.code, f"Discord hung up, with code {error.code}.")) from None
    except discord.HTTPException as error:
        raise BadSetting(f"Discord would not let the bot start: {str(error)[:500]}") from None


async def _keep_running(settings: Settings, token: str) -> None:
    logins = Logins(data_folder() / "logins")
    shards = len(settings.shard_ids or range(settings.shard_count or 1))
    with stop_requests() as stop:
        while not stop.is_set():
            bot = create_bot(settings)
            try:
                await _run(bot, token, logins, shards, stop)
            except _TEMPORARY_FAULTS as error:
                _log.warning("Discord cannot be reached, so the bot will try again: %s", error)
            else:
                break
    _log.info("Stopped")


async def _run(bot: Notorious, token: str, logins: Logins, shards: int, stop: asyncio.Event) -> None:
    async def log_in() -> None:
        if wait := logins.wait(time.time(), shards):
            _log.warning("Waiting %.0f s to log in, as Discord limits how often a bot may", wait)
            await asyncio.sleep(wait)
        logins.note(time.time())
        await bot.start(token)

    async def on_ready() -> None:
        link = invite_link(bot.application_id or 0)
        _log.info("Ready as %s, in %d servers. Invite link: %s", bot.user, len(bot.guilds), link)

    bot.add_listener(on_ready)
    async with bot:
        # First, so that a database that cannot be used costs no login.
        await bot.referee.database.open()
        running = await until(stop, log_in())
        if not running.done():
            await bot.close()
            running.cancel()
        with suppress(asyncio.CancelledError):
            await running
