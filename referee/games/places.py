"""Where a game is played: in the channel where it was asked for, in a thread of its own, or nowhere for now."""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow
from models.games import GameRow
from models.seasons import FixtureRow, SeasonRow
from referee.callers import Caller
from referee.campaigns import access
from referee.errors import Forbidden, Stale, Unavailable
from referee.games.snapshots import Snapshot, Threads
from referee.games.transaction import GameTransaction
from referee.referee import Referee
from rules.core.errors import Illegal


class ChannelTaken(Illegal):
    """The channel already has a game under way."""


class Room(NamedTuple):
    """What decides whether a new game gets a thread."""

    threads: Threads
    is_taken: bool
    his_scenario: str | None
    """The scenario of the game that has taken the channel, if the caller is in that game."""


async def room(referee: Referee, caller: Caller) -> Room:
    async with referee.read() as session:
        campaign = await access.find_campaign(session, caller)
        game = (await session.scalars(select(GameRow).filter_by(open_in=caller.channel_id))).unique().one_or_none()
    his = game.scenario if game and any(seat.user_id == caller.user_id for seat in game.seats) else None
    return Room(Threads(campaign.threads) if campaign else Threads.WHEN_BUSY, game is not None, his)


def take_out(row: GameRow, parent_id: int) -> None:
    """Leave a game with no channel, which stops its clock until it is given one."""
    row.channel_id, row.open_in, row.parent_id = 0, -row.id, parent_id
    row.message_id = row.pinged_id = None


async def _put(transaction: GameTransaction, channel_id: int) -> Snapshot:
    row = transaction.row
    if row.channel_id:
        raise Stale("That game has a channel already. /game list links to it.")
    if row.open_in is not None:
        if await transaction.session.scalar(select(GameRow.id).filter_by(open_in=channel_id)):
            raise ChannelTaken("This channel already has a game. Use /game list in a free channel or thread.")
        row.open_in = channel_id
    row.channel_id = channel_id
    if row.waiting_since:
        row.waiting_since = transaction.referee.now()
    return await transaction.snapshot()


async def put(referee: Referee, game: Snapshot, channel_id: int) -> Snapshot:
    """Give a channel to a game that has none. Raises `ChannelTaken`."""
    async with referee.write(game.guild_id) as session:
        caller = Caller(game.guild_id, channel_id, 0)
        return await _put(await GameTransaction.open(referee, session, caller, game.id), channel_id)


async def bring_here(referee: Referee, caller: Caller, game_id: int) -> Snapshot:
    """Let one of its players give his channel to a game that has lost its thread, or could not be given one."""
    async with referee.write(caller.guild_id) as session:
        transaction = await GameTransaction.open(referee, session, caller, game_id)
        row = transaction.row
        if caller.user_id not in (row.host_id, *(seat.user_id for seat in row.seats)) or row.parent_id is None:
            raise Forbidden("Only that game's players can move it, or a GM with /gm game move.")
        if row.open_in is None:
            raise Illegal("That game has ended.")
        await _make_way(session, row, caller.channel_id)
        return await _put(transaction, caller.channel_id)


async def _make_way(session: AsyncSession, row: GameRow, channel_id: int) -> None:
    """Take another fixture of the same season out of that season's own channel, so that its games can share it."""
    season = (
        select(SeasonRow.id).join(FixtureRow).where(FixtureRow.game_id == row.id, SeasonRow.channel_id == channel_id)
    )
    fixtures = select(GameRow).join(FixtureRow).where(FixtureRow.season_id.in_(season), GameRow.open_in == channel_id)
    if not row.channel_id and (other := (await session.scalars(fixtures)).unique().one_or_none()):
        take_out(other, channel_id)
        await session.flush()


async def game_in(referee: Referee, guild_id: int, channel_id: int) -> Snapshot | None:
    """Return the game that is under way in a channel, if one is."""
    async with referee.read() as session:
        if (game_id := await session.scalar(select(GameRow.id).filter_by(open_in=channel_id))) is None:
            return None
        return await (await GameTransaction.open(referee, session, Caller(guild_id, channel_id, 0), game_id)).snapshot()


async def lose_thread(referee: Referee, game: Snapshot, parent_id: int) -> bool:
    """Take a game out of a thread that is locked or gone. Return False if it has ended, or has left already."""
    async with referee.write(game.guild_id) as session:
        row = await session.get(GameRow, game.id)
        if row is None or row.open_in != game.channel_id:
            return False
        take_out(row, parent_id)
        return True


async def discard(referee: Referee, game: Snapshot) -> None:
    """Delete a new game for which no place could be found."""
    async with referee.write(game.guild_id) as session:
        await session.execute(delete(GameRow).filter_by(id=game.id, open_in=-game.id))


async def is_first_without_thread(referee: Referee, game: Snapshot) -> bool:
    """Tell whether its campaign has yet to hear what the bot lacks to make threads, and count it as told."""
    async with referee.write(game.guild_id) as session:
        campaign_id = select(GameRow.campaign_id).filter_by(id=game.id).scalar_subquery()
        untold = update(CampaignRow).filter_by(id=campaign_id, knows_of_threads=False)
        return await session.scalar(untold.values(knows_of_threads=True).returning(CampaignRow.id)) is not None


async def note_panel(referee: Referee, snapshot: Snapshot, message_id: int) -> None:
    """Remember which message is the game's panel, and whom it was posted for."""
    # The move is saved and shown. If this fails, the next click posts the panel anew and tries again.
    with suppress(Unavailable):
        async with referee.write(snapshot.guild_id) as session:
            await session.execute(
                update(GameRow)
                .filter_by(id=snapshot.id)
                .values(
                    message_id=message_id,
                    pinged_id=snapshot.waiting_for,
                    announced=snapshot.status,
                    posted_at_entry=GameRow.revision,
                )
            )
