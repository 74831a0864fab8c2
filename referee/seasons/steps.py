"""Moves a season on. Each step is one commit that checks afresh that it is due, so none is lost or taken twice."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import and_, func, or_, select

from models.campaigns import CampaignRow, MemberRow
from models.games import GameRow
from models.seasons import FixtureRow, SeasonRow
from referee.callers import Caller
from referee.games.snapshots import Snapshot, Status
from referee.referee import Referee
from referee.seasons import fixtures
from referee.seasons.stored import Notice, SeasonTransaction, changing, find_season, season_of
from referee.shards import Shards
from rules.season.state import Result
from rules.season.values import MOST_CONTENDERS, MOST_PLAYERS

_CLAIM = timedelta(minutes=2)
"""How long a process has to post a notice. Discord drops a repeat of the same nonce for a few minutes."""

_IS_OUT_OF_DATE = or_(
    and_(GameRow.open_in.is_(None), func.coalesce(FixtureRow.recorded, -1) != GameRow.revision),
    and_(GameRow.open_in.is_not(None), FixtureRow.recorded.is_not(None)),
    GameRow.status == Status.LOBBY,
)
"""Matches a fixture whose game has ended, has been rewound, or has yet to start."""


class DueSeason(NamedTuple):
    id: int
    guild_id: int


class GameStep(NamedTuple):
    played_out: Snapshot | None
    """The game, if the step played it out. Its panel is then still to be posted."""


async def due(referee: Referee, shards: Shards) -> tuple[list[DueSeason], datetime | None]:
    """List the seasons that have a step to take, and say when the next of the others will."""
    going = (~CampaignRow.archived, CampaignRow.removed_at.is_(None), SeasonRow.channel_id != 0, shards.campaigns())
    seasons = select(SeasonRow.id, CampaignRow.guild_id).join(CampaignRow).where(*going)
    changed = select(FixtureRow.season_id).join(GameRow).where(_IS_OUT_OF_DATE)
    now = referee.now()
    async with referee.read() as session:
        ready = seasons.where(or_(SeasonRow.due_at <= now, SeasonRow.id.in_(changed)))
        found = await session.execute(ready.order_by(SeasonRow.due_at))
        later = seasons.with_only_columns(func.min(SeasonRow.due_at)).where(SeasonRow.due_at > now)
        return [DueSeason(*row) for row in found], await session.scalar(later)


async def take_game_step(referee: Referee, due: DueSeason) -> GameStep | None:
    """Start, record or play out one fixture. Return None if none needed it."""
    caller = Caller(due.guild_id, 0, 0)
    async with referee.read() as session:
        row = await find_season(session, caller, due.id)
        its_games = select(FixtureRow.number, GameRow.id, GameRow.status).join(GameRow)
        its_games = its_games.where(FixtureRow.season_id == due.id).order_by(FixtureRow.number).limit(1)
        changed = (await session.execute(its_games.where(_IS_OUT_OF_DATE))).first()
        season, is_late = season_of(row), row.channel_id and row.closes_at <= referee.now()
        ids = [] if season.round.is_closed else [fixture.id for fixture in season.round.fixtures or ()]
        still_going = its_games.where(FixtureRow.number.in_(ids), GameRow.open_in.is_not(None))
        unfinished = (await session.execute(still_going)).first()
    if changed and changed.status == Status.LOBBY:
        await fixtures.start(referee, due.guild_id, changed.id, season.fixture(changed.number)[1])
    elif changed:
        ending = await fixtures.read_ending(referee, due.guild_id, changed.id, season.fixture(changed.number)[1])
        async with changing(referee, caller, due.id) as transaction:
            await _record(transaction, changed.number, changed.id, ending)
    elif unfinished and is_late and not season.is_over:
        return GameStep(await fixtures.play_out(referee, due.guild_id, unfinished.id))
    else:
        return None
    return GameStep(played_out=None)


async def take_round_step(referee: Referee, due: DueSeason) -> bool:
    """Remind, set the fixtures, close the round or open the next, and return whether any of these was due."""
    async with changing(referee, Caller(due.guild_id, 0, 0), due.id) as transaction:
        return await _move_round_on(transaction)


async def _record(transaction: SeasonTransaction, fixture_id: int, game_id: int, ending: fixtures.Ending) -> None:
    running, game = transaction.running, await transaction.session.get_one(GameRow, game_id)
    link = next(one for one in transaction.row.fixtures if one.number == fixture_id)
    if link.game_id != game_id or game.revision != ending.revision or link.recorded == game.revision:
        return
    if game.open_in is not None:
        link.recorded = None
        running.record(fixture_id, None)
        return
    link.recorded = game.revision
    round, _ = transaction.season.fixture(fixture_id)
    running.note_present((id for id, user in transaction.users.items() if user in ending.users), round)
    running.record(fixture_id, running.report(fixture_id, ending.played, ending.rolls) if ending.played else Result())


async def _move_round_on(transaction: SeasonTransaction) -> bool:
    row, running, round, now = transaction.row, transaction.running, transaction.season.round, transaction.referee.now()
    if transaction.season.is_over or not row.channel_id:
        return False
    if round.is_closed:
        await open_round(transaction)
    elif round.fixtures is not None:
        if not all(fixture.result or not fixtures.game_id(transaction, fixture.id) for fixture in round.fixtures):
            return False
        running.close_round()
        transaction.notices.append(Notice("front page", round.number))
    elif transaction.is_everyone_ready or row.choices_due <= now:
        await _set_fixtures(transaction)
    elif row.remind_at and row.remind_at <= now:
        row.remind_at = None
        transaction.notices.append(Notice("reminder", round.number))
    else:
        return False
    return True


async def follow_membership(transaction: SeasonTransaction) -> None:
    """Enrol the campaign's new members while there is room, and have those who have gone sit out."""
    query = select(MemberRow.user_id).filter_by(campaign_id=transaction.campaign.id, banned=False)
    members = list(await transaction.session.scalars(query.order_by(MemberRow.user_id)))
    users, running = transaction.users, transaction.running
    for person in running.people:
        person.sits_out = users.get(person.id) not in members
    for user_id in members:
        has_room = len(running.people) < MOST_PLAYERS and len(transaction.season.contenders) < MOST_CONTENDERS
        if has_room and user_id not in users.values():
            transaction.enrol(user_id)


async def open_round(transaction: SeasonTransaction) -> None:
    await follow_membership(transaction)
    await transaction.gather()
    transaction.running.open_round()
    transaction.start_clock()
    transaction.notices.append(Notice("choices", transaction.season.round.number))


async def _set_fixtures(transaction: SeasonTransaction) -> None:
    await follow_membership(transaction)
    await transaction.gather()
    transaction.running.seat()
    set_now = transaction.running.set_fixtures()
    await transaction.store_club()
    for fixture in set_now:
        await fixtures.open_game(transaction, fixture)
    transaction.row.remind_at = None
    transaction.notices.append(Notice("fixtures", transaction.season.round.number))


async def claim_notice(referee: Referee, due: DueSeason) -> Notice | None:
    """Claim the next notice to post. If `finish_notice` does not follow, it is offered again in two minutes."""
    async with changing(referee, Caller(due.guild_id, 0, 0), due.id) as transaction:
        row = transaction.row
        if not transaction.notices or not row.channel_id or (row.posting_until and row.posting_until > referee.now()):
            return None
        row.posting_until = referee.now() + _CLAIM
        return transaction.notices[0]


async def lose_channel(referee: Referee, due: DueSeason) -> None:
    """Stop a season that cannot post, since nobody would hear of its rounds. Its notices wait for a GM to move it."""
    async with changing(referee, Caller(due.guild_id, 0, 0), due.id) as transaction:
        transaction.row.channel_id, transaction.row.posting_until = 0, None


async def finish_notice(referee: Referee, due: DueSeason, notice: Notice) -> None:
    async with changing(referee, Caller(due.guild_id, 0, 0), due.id) as transaction:
        if transaction.notices[:1] == [notice]:
            del transaction.notices[0]
            transaction.row.posting_until = None
