"""What the tests run in processes of their own."""

import asyncio
import multiprocessing
import pkgutil
import random
from datetime import timedelta

from sqlalchemy import select, update

import cogs
from models.campaigns import CampaignRow
from models.database import Database
from models.games import GameRow
from referee.errors import Stale
from referee.games import moves, slow_games
from referee.referee import Referee
from referee.shards import Shards
from rules.core.decisions import Answer
from tests import toy
from tests.table import buttons, open_table, words

# Forked from a server that has done the imports, each starts in a fraction of the time.
spawner = multiprocessing.get_context("forkserver")
spawner.set_forkserver_preload([__name__, *(found.name for found in pkgutil.walk_packages(cogs.__path__, "cogs."))])

_FINISHED = select(GameRow.campaign_id).filter_by(status="over")


def play_for_ever(url, seed, screen):
    """Rob banks in the real bot, and send down `screen` what the panel shows after each click."""

    async def play():
        chance = random.Random(seed)
        async with open_table(url, "kills") as table:
            await table.slash(table.ann, "game show")
            while True:
                panels = [message for message in table.channel.history() if buttons(message)]
                if not panels or "Game over" in words(panels[-1]):
                    await _next_job(table, chance)
                else:
                    await table.suggested()
                screen.send(_shown(table))

    asyncio.run(play())


async def _next_job(table, chance):
    # A gangster may have a raid or a trial to face first, and a new campaign has neither.
    await table.slash(table.ann, "campaign create", name=f"Spree {chance.getrandbits(64)}")
    await table.slash(table.ann, "robbery start")
    async with table.referee.write(table.guild.id) as session:
        await session.execute(update(CampaignRow).where(CampaignRow.id.in_(_FINISHED)).values(archived=True))


def _shown(table):
    """The game's id, and its decision's number or None once it is over."""
    panel = table.panel()
    ids = {button["custom_id"].split("|")[0]: button["custom_id"].split("|")[1:] for button in buttons(panel)}
    return int(ids["game.details"][0]), int(ids["game.auto"][1]) if "game.auto" in ids else None


def race(url, caller, start, results):
    """Stall a game of darts as fast as can be, and report the decisions that this process won."""

    async def stall():
        referee, won = Referee(Database(url)), []
        await referee.database.open()
        await asyncio.to_thread(start.wait)
        while (game := await moves.look(referee, caller)).number <= 60:
            try:
                await moves.give_order(referee, caller, game.id, game.number, Answer("stall"))
                won.append(game.number)
            except Stale:
                pass
        await referee.database.close()
        results.put(won)

    with toy.installed():
        asyncio.run(stall())


def remind(url, began, start, results):
    """Look for reminders at the same moments as another process, and report those that this one would send."""

    async def watch():
        referee, claimed = Referee(Database(url)), []
        await referee.database.open()
        for hours in (1, 2, 3):
            referee.now = lambda hours=hours: began + timedelta(hours=hours, minutes=5)
            coming = await slow_games.coming(referee, Shards(1, None))
            await asyncio.to_thread(start.wait)
            claimed += [(due.game_id, hours) for due in coming if await slow_games.claim(referee, due)]
            await asyncio.to_thread(start.wait)
        await referee.database.close()
        results.put(claimed)

    with toy.installed():
        asyncio.run(watch())


def open_database(url, start, results):
    async def start_up():
        database = Database(url)
        await database.open()
        await database.close()

    start.wait()
    asyncio.run(start_up())
    results.put("opened")
