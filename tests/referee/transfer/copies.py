"""Exporting, importing, and looking at everything in a database."""

import zlib

from sqlalchemy import select

from models import Base
from referee.games import lobby, moves
from tests.table import reply


async def exported(table, member=None, file=0, **options):
    return await reply(await table.slash(member or table.boss, "campaign export", **options)).attachments[file].read()


async def upload(table, data, member=None, **options):
    return await table.slash(member or table.boss, "campaign import", file=("campaign.json", data), **options)


async def imported(table, data, member=None, **options):
    return await table.press(member or table.boss, "Import", reply(await upload(table, data, member, **options)))


async def start_afresh(table, tmp_path):
    """The same server and people, with another bot on an empty database."""
    fresh = {"database_url": f"sqlite+aiosqlite:///{tmp_path}/empty.db", "dice_seed": "elsewhere"}
    table.settings = table.settings.model_copy(update=fresh)
    await table.restart()


async def everything(table):
    """Every row of every table, as text."""
    async with table.referee.read() as session:
        rows = [row for stored in Base.metadata.sorted_tables for row in await session.execute(select(stored))]
    packed = [cell for row in rows for cell in row if isinstance(cell, bytes) and cell.startswith(b"x\x01")]
    return "\n".join([*map(repr, rows), *(zlib.decompress(cell).decode() for cell in packed if len(cell) > 32)])


async def begin(table, member, scenario, channel=None, orders=0):
    """Open any game against the bot, and make a few suggested moves, with no panel drawn."""
    caller = table.caller(member, channel)
    game = await lobby.open_game(table.referee, caller, scenario, {}, None)
    for _ in range(orders):
        if not game.has_ended:
            game = await moves.give_order(table.referee, caller, game.id, game.number, None)
    return game
