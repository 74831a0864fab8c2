"""Makes what a release leaves behind: games paused at every kind of decision, a club, exports and house rules.

Run `python -m tests.upgrades.keepsakes VERSION` once for a release. Every later one must open the files unchanged.
"""

import asyncio
import lzma
import random
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from itertools import count, cycle, islice
from pathlib import Path

from sqlalchemy import delete

from models.campaigns import CharacterRow, MemberRow
from models.games import GameRow
from referee.callers import Caller
from referee.campaigns.access import find_campaign
from referee.campaigns.characters import add_character
from referee.games import lobby, moves
from rules.catalog import careers, games
from rules.core import saves
from rules.core.decisions import Answer, SquareOrder
from rules.core.dice import seeded
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.state import Choice
from tests.referee.transfer.copies import exported
from tests.table import open_table, reply
from tests.upgrades.winter import play_a_winter

STORED = Path(__file__).with_name("stored")
HOUSE_RULE = b"values]\nnormal = 8", b"values]\nnormal = 9"
_TRIES = 8
"""Games in a row that show no new kind of decision, before a scenario is left."""
_ids = count(1000)


def kind_of(snapshot):
    return saves.name_of(type(snapshot.state.step))


async def _outlaws(table, users):
    """Only an outlawed winner is asked what to do with the settlement."""
    async with table.referee.write(table.guild.id) as session:
        campaign = await find_campaign(session, table.caller(table.boss))
        for user in users:
            gang = careers()["gang"].create(f"Outlaws {user}", table.referee.dice())
            gang.outlawed = True
            await add_character(table.referee, session, campaign.id, user, "gang", gang)


async def _open(table, game, options, people):
    channel, users = next(_ids), {role.seat: next(_ids) for role in game.roles(options)[people]}
    callers = {seat: Caller(table.guild.id, channel, user, manages_server=True) for seat, user in users.items()}
    first, *others = callers
    if game.name == "loss-of-grace":
        await _outlaws(table, users.values())
    snapshot = await lobby.open_game(table.referee, callers[first], game.name, options, users)
    for seat in others:
        snapshot = await lobby.join(table.referee, callers[seat], snapshot.id, seat)
    return snapshot


def _opening(snapshot, seen, tried):
    """An order that leads straight to a new kind of decision. Each kind of order is tried once."""
    for option in snapshot.decision.options:
        if (key := (kind_of(snapshot), type(option.order))) not in tried and not option.danger:
            tried.add(key)
            answer = Answer(option.key, Point(21, 21))
            with snapshot.rulebook.in_force(), suppress(Illegal):
                state, _ = snapshot.game.apply(snapshot.state, answer, seeded())
                if state.step and saves.name_of(type(state.step)) not in seen:
                    return answer
    return None


def _by_hand(snapshot, chance):
    """Mostly None, for the suggested move; but that one skips most of setting up."""
    options = [option for option in snapshot.decision.options if not option.danger]
    if chance.random() > (0.1 if snapshot.state.turn else 0.95):
        return None
    option = chance.choice([option for option in options if isinstance(option.order, SquareOrder)] or options)
    return Answer(option.key, Point(chance.randrange(1, 36, 2), chance.randrange(1, 36, 2)))


async def _play_until_new(table, snapshot, seen, chance):
    tried = set()
    while snapshot.decision and kind_of(snapshot) in seen:
        answer = _opening(snapshot, seen, tried) or _by_hand(snapshot, chance)
        caller = Caller(snapshot.guild_id, snapshot.channel_id, snapshot.waiting_for)
        with suppress(Illegal):
            snapshot = await moves.give_order(table.referee, caller, snapshot.id, snapshot.number, answer)
    return snapshot


async def _forget(table, snapshot):
    users = [seat.user_id for seat in snapshot.people]
    async with table.referee.write(snapshot.guild_id) as session:
        await session.execute(delete(CharacterRow).where(CharacterRow.user_id.in_(users)))
        await session.execute(delete(MemberRow).where(MemberRow.user_id.in_(users)))
        await session.execute(delete(GameRow).filter_by(id=snapshot.id))


async def _keep(table, game):
    """A game paused at each kind of decision, and the first that is finished."""
    seatings = [slice(1), slice(None), slice(1, 2)]
    ways = [(o, who) for o in [{}, *game.variants.values()] for who in seatings if game.roles(o)[who]]
    chance, seen, fruitless, has_finished = random.Random(game.name), set(), 0, False
    for options, people in islice(cycle(ways), 1000):
        snapshot = await _play_until_new(table, await _open(table, game, options, people), seen, chance)
        if snapshot.decision:
            seen.add(kind_of(snapshot))
            fruitless = 0
            continue
        if has_finished:
            await _forget(table, snapshot)
        has_finished, fruitless = True, fruitless + 1
        if fruitless == _TRIES:
            break
    print(f"{game.name}: {', '.join(sorted(seen))}", flush=True)
    return seen


async def _make(folder, database):
    async with open_table(f"sqlite:///{database}", "keepsakes") as table:
        await table.slash(table.boss, "campaign create", name="Keepsakes")
        rules = await reply(await table.slash(table.boss, "gm rules download")).attachments[0].read()
        rules = rules.replace(*HOUSE_RULE)
        asked = await table.slash(table.boss, "gm rules upload", file=("house-rules.toml", rules))
        await table.press(table.boss, "Confirm", reply(asked))
        missing = {saves.name_of(kind) for kind in saves.descendants(Choice) if not kind.__subclasses__()}
        for game in games().values():
            missing -= await _keep(table, game)
        print(f"Never reached: {', '.join(sorted(kind for kind in missing if not kind.startswith('tests.')))}")
        await table.slash(table.ann, "initiative roll", gangs="Rats, Saints, Jackals")
        await table.slash(table.ann, "platoon turn")
        export = await exported(table)
    folder.mkdir(parents=True)
    (folder / "house-rules.toml").write_bytes(rules)
    _pack(folder, database, "campaign.json", export)


async def _make_club(folder, database):
    async with open_table(f"sqlite:///{database}", "keepsakes") as table:
        await play_a_winter(table)
        export = await exported(table, table.ann)
    _pack(folder, database, "club.json", export)


def _pack(folder, database, export_name, export):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
    (folder / f"{export_name}.xz").write_bytes(lzma.compress(export))
    (folder / f"{database.name}.xz").write_bytes(lzma.compress(database.read_bytes()))


if __name__ == "__main__":
    if (STORED / sys.argv[1]).exists():
        sys.exit("That release's files are made already, and must stay as they are.")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(_make(STORED / sys.argv[1], Path(scratch, "notorious.db")))
        asyncio.run(_make_club(STORED / sys.argv[1], Path(scratch, "club.db")))
