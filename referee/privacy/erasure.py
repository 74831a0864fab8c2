"""Erases one person from a server. What the others did stays, and can still be read."""

import re
import zlib
from collections.abc import Sequence
from functools import partial

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import undefer

from models.campaigns import AuditRow, CampaignRow, CharacterRow, HistoryRow, MemberRow, PendingRow, TrackerRow
from models.games import GameRow, JournalRow
from referee import mentions
from referee.desk import Caller, Referee, off_loop
from referee.gm.people import unseat
from referee.privacy.holdings import is_his_game
from referee.privacy.renaming import Renamer, names_in
from referee.rulebooks import load_rulebook
from referee.sitting import Sitting, change_games
from referee.snapshots import Holder
from rules.catalog import careers
from rules.core import saves
from rules.core.events import Deed, Event
from rules.core.records import Created


async def erase(referee: Referee, guild_id: int, user_id: int) -> list[tuple[int, int]]:
    """Returns the id and channel of each game that was under way, whose panel is now out of date."""

    async def make(session: AsyncSession) -> list[tuple[int, int]]:
        under_way = []
        for campaign in list(await session.scalars(select(CampaignRow).filter_by(guild_id=guild_id))):
            ids = await session.scalars(
                select(GameRow.id).filter_by(campaign_id=campaign.id).where(is_his_game(user_id))
            )
            sittings = [await Sitting.open(referee, session, Caller(guild_id, 0, user_id), id) for id in list(ids)]
            for sitting in sittings:
                if sitting.row.open_in is not None:
                    under_way.append((sitting.row.id, sitting.row.channel_id))
                    await unseat(sitting, user_id, "leave", None)
            await _erase_from(session, campaign, sittings, user_id)
        await session.execute(delete(PendingRow).filter_by(guild_id=guild_id, user_id=user_id))
        return under_way

    return await change_games(referee, guild_id, make, writes_first=True)


async def _erase_from(session: AsyncSession, campaign: CampaignRow, sittings: Sequence[Sitting], user_id: int) -> None:
    characters = list(await session.scalars(select(CharacterRow).filter_by(campaign_id=campaign.id)))
    his = {character.id for character in characters if character.user_id == user_id}
    renamer = await _renamer(session, campaign, characters, his, sittings)
    for sitting in sittings:
        _leave_seats(sitting.row, user_id, his)
        if renamer:
            journal = select(JournalRow).options(undefer(JournalRow.before)).filter_by(game_id=sitting.row.id)
            await off_loop(partial(_rename_game, renamer, sitting, list(await session.scalars(journal))))
    await session.execute(delete(CharacterRow).filter_by(campaign_id=campaign.id, user_id=user_id))
    if renamer:
        lines = list(await session.scalars(select(HistoryRow).filter_by(campaign_id=campaign.id)))
        await off_loop(partial(_rename_careers, renamer, [row for row in characters if row.id not in his], lines))
    games = select(GameRow.id).filter_by(campaign_id=campaign.id)
    await session.execute(
        update(JournalRow).where(JournalRow.game_id.in_(games), JournalRow.user_id == user_id).values(user_id=None)
    )
    for column in ("pinged_id", "host_id"):
        await session.execute(
            update(GameRow).filter_by(campaign_id=campaign.id, **{column: user_id}).values({column: None})
        )
    await _erase_from_audit(session, campaign, renamer, user_id)
    await _erase_membership(session, campaign, user_id)
    await _erase_from_trackers(session, campaign, renamer, user_id)


async def _renamer(
    session: AsyncSession,
    campaign: CampaignRow,
    characters: Sequence[CharacterRow],
    his: set[int],
    sittings: Sequence[Sitting],
) -> Renamer:
    names = {name for row in characters if row.id in his for name in names_in(row.sheet)}
    # His games also know those who have since died or been renamed.
    seats = [seat for sitting in sittings for seat in sitting.row.seats]
    names.update(*(names_in(seat.sheet_before) for seat in seats if seat.character_id in his and seat.sheet_before))
    for saved in await session.scalars(select(HistoryRow.deed).where(HistoryRow.character_id.in_(his))):
        names.update(deed.name for deed in saves.load_all(saved, Deed) if isinstance(deed, Created))
    others = {name for row in characters if row.id not in his for name in names_in(row.sheet)}
    others.update(
        *(names_in(seat.sheet_before) for seat in seats if seat.character_id not in his and seat.sheet_before)
    )
    rulebook = await load_rulebook(session, campaign.house_rules)
    with rulebook.in_force():
        stock = [name for career in careers().values() for name in career.stock_names()]
    own_words = [rulebook.saved.decode(), *(f"{seat.seat} {seat.side}" for seat in seats)]
    return Renamer(names.difference(stock), others, "\n".join(own_words))


def _leave_seats(game: GameRow, user_id: int, his: set[int]) -> None:
    for seat in game.seats:
        if seat.user_id == user_id:
            seat.holder, seat.user_id = Holder.BOT, None
        if seat.character_id in his:
            seat.character_id = seat.sheet_before = seat.sheet_after = None


def _rename_game(renamer: Renamer, sitting: Sitting, journal: Sequence[JournalRow]) -> None:
    row, load = sitting.row, sitting.game.load
    with sitting.rulebook.in_force():
        row.state = row.state and renamer.saved(row.state, partial(load, version=row.version))
        for entry in journal:
            entry.events = renamer.saved(entry.events, partial(saves.load_all, kind=Event))
            if entry.before:
                before = renamer.saved(zlib.decompress(entry.before).decode(), partial(load, version=entry.version))
                entry.before = zlib.compress(before.encode(), 1)
        for seat in row.seats:
            if seat.sheet_before and seat.sheet_after:
                load_sheet = partial(saves.load, kind=careers()[seat.career].sheet_type)
                seat.sheet_before = renamer.saved(seat.sheet_before, load_sheet)
                seat.sheet_after = renamer.saved(seat.sheet_after, load_sheet)


def _rename_careers(renamer: Renamer, characters: Sequence[CharacterRow], lines: Sequence[HistoryRow]) -> None:
    for row in characters:
        row.sheet = renamer.saved(row.sheet, partial(saves.load, kind=careers()[row.kind].sheet_type))
    for line in lines:
        line.deed = renamer.saved(line.deed, partial(saves.load_all, kind=Deed))


async def _erase_from_audit(session: AsyncSession, campaign: CampaignRow, renamer: Renamer, user_id: int) -> None:
    for row in await session.scalars(select(AuditRow).filter_by(campaign_id=campaign.id)):
        if row.user_id == user_id:
            row.user_id, row.why = None, ""
        for part in ("act", "before", "after", "why"):
            text = getattr(row, part).replace(mentions.user(user_id), mentions.FORMER_PLAYER)
            setattr(row, part, renamer.text(re.sub(rf"<@!?{user_id}>", mentions.FORMER_PLAYER, text)))


async def _erase_membership(session: AsyncSession, campaign: CampaignRow, user_id: int) -> None:
    if campaign.creator_id == user_id:
        campaign.creator_id = None
    if member := await session.get(MemberRow, (campaign.id, user_id)):
        # Otherwise erasing would be a way round a ban.
        if member.banned:
            member.is_gm = member.muted = member.current = False
        else:
            await session.delete(member)


async def _erase_from_trackers(session: AsyncSession, campaign: CampaignRow, renamer: Renamer, user_id: int) -> None:
    for tracker in list(await session.scalars(select(TrackerRow).filter_by(campaign_id=campaign.id))):
        if tracker.owner_id == user_id:
            await session.delete(tracker)
        else:
            saved = re.sub(rf"(?<!\d){user_id}(?!\d)", "0", tracker.saved)
            tracker.saved = renamer.saved(saved, partial(saves.load, kind=saves.kind_named(tracker.kind)))
