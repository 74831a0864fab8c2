"""Erases one person from a server. What the others did stays, and can still be read.

An erasure is recorded first, and then done in many short commits. Each step can be repeated, and the rows that tell
his names go last, so a bot that is killed part way finishes the job when it starts again.
"""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import json
from sqlalchemy import Select, delete, select, union, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import InstrumentedAttribute, undefer
from sqlalchemy.orm.attributes import flag_modified
from sqlalchemy.orm.exc import StaleDataError

from models import Base
from models.campaigns import AuditRow, CampaignRow, CharacterRow, HistoryRow, MemberRow, PendingRow, TrackerRow
from models.games import GameRow, JournalRow
from models.seasons import ContenderRow, FixtureRow, SeasonRow
from models.workshop import WorkRow
from referee import progress
from referee.callers import Caller
from referee.campaigns import hidden
from referee.campaigns.characters import sheet_of
from referee.errors import Stale, Unavailable
from referee.games.moves import unseat
from referee.games.snapshots import Holder, Status
from referee.games.transaction import GameTransaction, change_games
from referee.pending import ERASURE
from referee.privacy import rows
from referee.privacy.holdings import is_his_game
from referee.privacy.renaming import Renamer, own_names
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from referee.shards import Shards
from referee.slices import ROWS_AT_ONCE, fetch_all, giving_way, in_slices, off_loop
from rules.catalog import careers, game_of
from rules.core import saves
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.rulings import Corrected

_log = logging.getLogger(__name__)


async def record(referee: Referee, guild_ids: Iterable[int], user_id: int) -> None:
    """Commit to erasing him from these servers. From then on `resume` finishes whatever `erase` does not."""
    for guild_id in guild_ids:
        job = {"guild_id": guild_id, "user_id": user_id, "kind": ERASURE}
        async with referee.write(guild_id) as session:
            if not await session.scalar(select(PendingRow.id).filter_by(**job)):
                session.add(PendingRow(**job, saved=b"{}", at=referee.now()))


async def erase(referee: Referee, guild_id: int, user_id: int) -> list[tuple[int, int]]:
    """Erase him, and return the id and channel of each game that he left, whose panel is now out of date."""
    await record(referee, [guild_id], user_id)
    try:
        async with referee.long_work(guild_id):
            return await _Erasure(referee, guild_id, user_id).finish()
    except Unavailable as error:
        raise Unavailable("The bot's database failed part way. It will finish erasing you by itself.") from error


async def resume(referee: Referee, shards: Shards) -> None:
    """Finish the erasures that a fault or a kill cut short."""
    async with referee.read() as session:
        jobs = (await session.execute(select(PendingRow.guild_id, PendingRow.user_id).filter_by(kind=ERASURE))).all()
    for guild_id, user_id in jobs:
        if shards.has(guild_id):
            try:
                async with referee.long_work(guild_id):
                    await _Erasure(referee, guild_id, user_id).finish()
            except Exception:
                _log.exception("An erasure on server %d failed, and will be tried again in an hour", guild_id)


class _Erasure:
    def __init__(self, referee: Referee, guild_id: int, user_id: int) -> None:
        self._referee = referee
        self._guild_id = guild_id
        self._user_id = user_id
        self._job = {"guild_id": guild_id, "user_id": user_id, "kind": ERASURE}
        self._under_way: dict[int, int] = {}
        self._names_in_games: dict[int, list[str]] = {}
        """For each campaign, the names that his games knew. The job's row keeps them, as the games no longer do."""

    async def finish(self) -> list[tuple[int, int]]:
        async with self._referee.read() as session:
            if (saved := await session.scalar(select(PendingRow.saved).filter_by(**self._job))) is None:
                return []
            campaigns = list(await session.scalars(select(CampaignRow).filter_by(guild_id=self._guild_id)))
            query = select(PendingRow).filter_by(guild_id=self._guild_id).where(PendingRow.kind != ERASURE)
            his_id = str(self._user_id).encode()
            waiting = [row.id for row in await session.scalars(query) if his_id in row.saved]
        self._names_in_games = json.decode(saved, type=dict[int, list[str]])
        for campaign in campaigns:
            while not await self._erase_from_campaign(campaign):
                pass
        async with self._referee.write(self._guild_id) as session:
            his = (PendingRow.user_id == self._user_id) | PendingRow.id.in_(waiting)
            await session.execute(delete(PendingRow).filter_by(guild_id=self._guild_id).where(his))
        return list(self._under_way.items())

    async def _erase_from_campaign(self, campaign: CampaignRow) -> bool:
        """Return False if he has entered another game meanwhile, so that there is more to do."""
        user_id, its_games = self._user_id, select(GameRow.id).filter_by(campaign_id=campaign.id)
        async with self._referee.read() as session:
            has_him = is_his_game(user_id) | GameRow.state.contains(str(user_id))
            # A jailbreak names its prisoner, whose player need not be in it.
            his_seasons = select(ContenderRow.season_id).filter_by(user_id=user_id)
            in_his_season = GameRow.id.in_(select(FixtureRow.game_id).where(FixtureRow.season_id.in_(his_seasons)))
            ids = list(await session.scalars(its_games.where(has_him | in_his_season).order_by(GameRow.id)))
            unfinished = list(await session.scalars(its_games.where(has_him, GameRow.open_in.is_not(None))))
        # A game that is played out may add to his crew, so these come before his names are gathered.
        for game_id in unfinished:
            await self._leave(game_id)
        async with self._referee.read() as session:
            renamer, his_characters = await renamer_for_campaign(session, campaign, user_id)
            rulebook = await load_rulebook(session, campaign.house_rules)
        for game_id in progress.counting("Erasing you from game", ids):
            while not await self._erase_from_game(game_id, renamer, his_characters):
                await self._leave(game_id)
        progress.report("Erasing you from sheets, histories and logs")
        names = [*renamer.names, *self._names_in_games.get(campaign.id, ())]
        with rulebook.in_force():
            await self._erase_from_records(campaign, Renamer(user_id, names, renamer.others, renamer.reasons))
        await self._erase_id_from_games(campaign)
        history = Base.metadata.tables["history"]
        await hidden.delete_rows(self._referee, self._guild_id, history, HistoryRow.character_id.in_(his_characters))
        async with self._referee.write(self._guild_id) as session:
            if await session.scalar(its_games.where(GameRow.open_in.is_not(None), is_his_game(user_id)).limit(1)):
                return False
            await session.execute(delete(TrackerRow).filter_by(campaign_id=campaign.id, owner_id=user_id))
            await session.execute(delete(CharacterRow).filter_by(campaign_id=campaign.id, user_id=user_id))
            await _erase_membership(session, campaign.id, user_id)
        return True

    async def _leave(self, game_id: int) -> None:
        """Give his seat to the bot. A game that the bot cannot play on is ended, since nothing may stop an erasure."""

        async def make(session: AsyncSession, *, is_broken: bool = False) -> None:
            transaction = await GameTransaction.open(
                self._referee, session, Caller(self._guild_id, 0, self._user_id), game_id
            )
            if transaction.row.open_in is not None:
                self._under_way[game_id] = transaction.row.channel_id
                if is_broken:
                    transaction.end(Status.ABANDONED)
                else:
                    await unseat(transaction, self._user_id, "leave", None)

        try:
            await change_games(self._referee, self._guild_id, make)
        except (Unavailable, Stale):
            raise
        except Exception:
            _log.exception("Game %d could not go on without a player who is being erased", game_id)
            # A GM may have just deleted it.
            with suppress(Illegal):
                await change_games(self._referee, self._guild_id, partial(make, is_broken=True))

    async def _erase_from_game(self, game_id: int, renamer: Renamer, his_characters: Collection[int]) -> bool:
        """Return False if the game moved on meanwhile, since an undo or a rewind may have brought his names back."""
        async with self._referee.read() as session:
            if (row := await session.get(GameRow, game_id)) is None or row.campaign.guild_id != self._guild_id:
                return True
            rulebook = await load_rulebook(session, row.rulebook)
        if row.open_in and any(seat.user_id == self._user_id and seat.holder != Holder.BOT for seat in row.seats):
            return False
        with rulebook.in_force():
            renamer = await off_loop(partial(rows.renamer_for_game, renamer, row, his_characters))
            journal = select(JournalRow).options(undefer(JournalRow.before)).filter_by(game_id=game_id)
            await self._rewrite(
                journal, JournalRow.number, partial(rows.erase_from_entry, renamer, game_of(row.scenario))
            )
            lines = select(HistoryRow).filter_by(game_id=game_id).where(HistoryRow.character_id.not_in(his_characters))
            await self._rewrite(lines, HistoryRow.id, partial(rows.erase_from_history, renamer, was_there=True))
            await off_loop(partial(rows.erase_from_game, renamer, row, his_characters))
        known = self._names_in_games.get(row.campaign_id, ())
        self._names_in_games[row.campaign_id] = list(dict.fromkeys([*known, *renamer.names]))
        # This makes the commit conditional on the revision even if only the seats have changed.
        flag_modified(row, "version")
        with suppress(StaleDataError):
            async with self._referee.write(self._guild_id) as session:
                session.add(row)
                saved = json.encode(self._names_in_games)
                await session.execute(update(PendingRow).filter_by(**self._job).values(saved=saved))
            return True
        return False

    async def _erase_from_records(self, campaign: CampaignRow, renamer: Renamer) -> None:
        """Erase him from the others' sheets, histories and trackers, from the seasons, and from the audit log."""
        his = select(CharacterRow.id).filter_by(campaign_id=campaign.id, user_id=self._user_id)
        characters = select(CharacterRow).filter_by(campaign_id=campaign.id).where(CharacterRow.id.not_in(his))
        await self._rewrite(characters, CharacterRow.id, partial(rows.erase_from_character, renamer))
        # The names in the lines of his games have been replaced with those games.
        await self._rewrite(
            select(HistoryRow).filter_by(campaign_id=campaign.id).where(HistoryRow.character_id.not_in(his)),
            HistoryRow.id,
            lambda line: rows.erase_from_history(renamer, line, was_there=line.game_id is None),
        )
        trackers = select(TrackerRow).filter_by(campaign_id=campaign.id).where(TrackerRow.owner_id != self._user_id)
        await self._rewrite(trackers, TrackerRow.id, partial(rows.erase_from_tracker, renamer))
        seasons = select(SeasonRow).filter_by(campaign_id=campaign.id)
        await self._rewrite(seasons, SeasonRow.id, partial(rows.erase_from_season, renamer))
        audit = select(AuditRow).filter_by(campaign_id=campaign.id)
        await self._rewrite(audit, AuditRow.id, partial(rows.erase_from_audit, renamer))

    async def _rewrite(
        self, query: Select[Any], key: InstrumentedAttribute[int], change: Callable[[Any], None]
    ) -> None:
        """Read, change and commit rows a batch at a time. A batch that another has changed meanwhile is read again."""

        def change_all(batch: Sequence[Any]) -> None:
            for row in giving_way(batch):
                change(row)

        last, is_done = -1, False
        while not is_done:
            async with self._referee.read() as session:
                batch = list(await session.scalars(query.where(key > last).order_by(key).limit(ROWS_AT_ONCE)))
            if not batch:
                return
            await in_slices(partial(change_all, batch))
            with suppress(StaleDataError):
                async with self._referee.write(self._guild_id) as session:
                    session.add_all(batch)
                last, is_done = getattr(batch[-1], key.key), len(batch) < ROWS_AT_ONCE

    async def _erase_id_from_games(self, campaign: CampaignRow) -> None:
        """Erase his id as a game's host, as the player last pinged, and as a GM who acted in a game."""
        columns = ("pinged_id", "host_id", "waiting_for")
        its_games = select(GameRow.id).filter_by(campaign_id=campaign.id)
        acted_in = its_games.join(JournalRow).where(JournalRow.user_id == self._user_id)
        async with self._referee.read() as session:
            ids = list(
                await session.scalars(union(acted_in, *(its_games.filter_by(**{c: self._user_id}) for c in columns)))
            )
        for game_id in ids:
            async with self._referee.write(self._guild_id) as session:
                await session.execute(
                    update(JournalRow).filter_by(game_id=game_id, user_id=self._user_id).values(user_id=None)
                )
                for column in columns:
                    await session.execute(
                        update(GameRow).filter_by(id=game_id, **{column: self._user_id}).values({column: None})
                    )


async def renamer_for_campaign(session: AsyncSession, campaign: CampaignRow, user_id: int) -> tuple[Renamer, set[int]]:
    """Return a renamer for every name that his characters have had, and the ids of those characters."""
    characters = await fetch_all(session, select(CharacterRow).filter_by(campaign_id=campaign.id).order_by("id"))
    his = {row.id for row in characters if row.user_id == user_id}
    history = list(await session.scalars(select(HistoryRow.deed).where(HistoryRow.character_id.in_(his))))
    reasons = set(await session.scalars(select(AuditRow.why).filter_by(campaign_id=campaign.id, user_id=user_id)))
    rulebook = await load_rulebook(session, campaign.house_rules)

    def gather() -> Renamer:
        with rulebook.in_force():
            names = [name for row in giving_way(characters) if row.id in his for name in own_names(sheet_of(row))]
            others = {name for row in giving_way(characters) if row.id not in his for name in own_names(sheet_of(row))}
            others.update(name for career in careers().values() for name in career.stock_names())
            for deed in (deed for saved in giving_way(history) for deed in saves.load_all(saved, Deed)):
                names += own_names(deed)
                if isinstance(deed, Corrected) and deed.field.endswith("name"):
                    names += [deed.before, deed.after]
        return Renamer(user_id, names, others, reasons - {""})

    return await in_slices(gather), his


async def _erase_membership(session: AsyncSession, campaign_id: int, user_id: int) -> None:
    await session.execute(update(CampaignRow).filter_by(id=campaign_id, creator_id=user_id).values(creator_id=None))
    its_seasons = select(SeasonRow.id).filter_by(campaign_id=campaign_id)
    await session.execute(
        delete(ContenderRow).filter_by(user_id=user_id).where(ContenderRow.season_id.in_(its_seasons))
    )
    await session.execute(update(WorkRow).filter_by(campaign_id=campaign_id, author_id=user_id).values(author_id=None))
    relying = update(MemberRow).filter_by(campaign_id=campaign_id, stand_in_id=user_id)
    await session.execute(relying.values(stand_in_id=None))
    if member := await session.get(MemberRow, (campaign_id, user_id)):
        # Otherwise erasing would be a way round a ban.
        if member.banned:
            member.is_gm = member.muted = member.current = False
            member.misses = 0
            member.missed_at = member.away_until = member.stand_in_id = member.reminded_at = None
        else:
            await session.delete(member)
