"""Erases one person from a server. What the others did stays, and can still be read."""

from collections.abc import Collection, Sequence
from functools import partial

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import undefer

from models.campaigns import AuditRow, CampaignRow, CharacterRow, HistoryRow, MemberRow, PendingRow, TrackerRow
from models.games import GameRow, JournalRow
from referee.characters import sheet_of
from referee.desk import Caller, Referee, off_loop
from referee.gm.people import unseat
from referee.privacy import rows
from referee.privacy.holdings import is_his_game
from referee.privacy.renaming import Renamer, own_names
from referee.rulebooks import load_rulebook
from referee.sitting import Sitting, change_games
from rules.catalog import careers
from rules.core import saves
from rules.core.events import Deed
from rules.core.rulings import Corrected


async def erase(referee: Referee, guild_id: int, user_id: int) -> list[tuple[int, int]]:
    """Erase him, and return the id and channel of each game that he left, whose panel is now out of date."""

    async def make(session: AsyncSession) -> list[tuple[int, int]]:
        under_way = []
        for campaign in list(await session.scalars(select(CampaignRow).filter_by(guild_id=guild_id))):
            has_him = is_his_game(user_id) | GameRow.state.contains(str(user_id))
            ids = await session.scalars(select(GameRow.id).filter_by(campaign_id=campaign.id).where(has_him))
            sittings = [await Sitting.open(referee, session, Caller(guild_id, 0, user_id), id) for id in list(ids)]
            for sitting in sittings:
                if sitting.row.open_in is not None:
                    under_way.append((sitting.row.id, sitting.row.channel_id))
                    await unseat(sitting, user_id, "leave", None)
            await _erase_from_campaign(session, campaign, sittings, user_id)
        for waiting in list(await session.scalars(select(PendingRow).filter_by(guild_id=guild_id))):
            if waiting.user_id == user_id or str(user_id).encode() in waiting.saved:
                await session.delete(waiting)
        return under_way

    return await change_games(referee, guild_id, make, writes_first=True)


async def _erase_from_campaign(
    session: AsyncSession, campaign: CampaignRow, sittings: Sequence[Sitting], user_id: int
) -> None:
    renamer, his_characters = await renamer_for_campaign(session, campaign, user_id)
    by_game = {}
    for sitting in sittings:
        journal = select(JournalRow).options(undefer(JournalRow.before)).filter_by(game_id=sitting.row.id)
        entries = list(await session.scalars(journal))
        by_game[sitting.row.id] = await off_loop(partial(_erase_from_game, renamer, sitting, entries, his_characters))
    await session.execute(delete(CharacterRow).filter_by(campaign_id=campaign.id, user_id=user_id))
    # His games also know crew who have since left his sheet.
    names = [*renamer.names, *(name for of_game in by_game.values() for name in of_game.names)]
    renamer = Renamer(user_id, names, renamer.others, renamer.reasons)
    await _erase_from_records(session, campaign, renamer, by_game)
    games = select(GameRow.id).filter_by(campaign_id=campaign.id)
    await session.execute(
        update(JournalRow).where(JournalRow.game_id.in_(games), JournalRow.user_id == user_id).values(user_id=None)
    )
    for column in ("pinged_id", "host_id", "waiting_for"):
        await session.execute(
            update(GameRow).filter_by(campaign_id=campaign.id, **{column: user_id}).values({column: None})
        )
    await _erase_membership(session, campaign, user_id)


async def renamer_for_campaign(session: AsyncSession, campaign: CampaignRow, user_id: int) -> tuple[Renamer, set[int]]:
    """Return a renamer for every name that his characters have had, and the ids of those characters."""
    characters = list(await session.scalars(select(CharacterRow).filter_by(campaign_id=campaign.id).order_by("id")))
    his = {row.id for row in characters if row.user_id == user_id}
    history = list(await session.scalars(select(HistoryRow.deed).where(HistoryRow.character_id.in_(his))))
    reasons = set(await session.scalars(select(AuditRow.why).filter_by(campaign_id=campaign.id, user_id=user_id)))
    rulebook = await load_rulebook(session, campaign.house_rules)

    def gather() -> Renamer:
        with rulebook.in_force():
            names = [name for row in characters if row.id in his for name in own_names(sheet_of(row))]
            others = {name for row in characters if row.id not in his for name in own_names(sheet_of(row))}
            others.update(name for career in careers().values() for name in career.stock_names())
            for deed in (deed for saved in history for deed in saves.load_all(saved, Deed)):
                names += own_names(deed)
                if isinstance(deed, Corrected) and deed.field.endswith("name"):
                    names += [deed.before, deed.after]
        return Renamer(user_id, names, others, reasons - {""})

    return await off_loop(gather), his


def _erase_from_game(
    renamer: Renamer, sitting: Sitting, journal: Sequence[JournalRow], his_characters: Collection[int]
) -> Renamer:
    with sitting.rulebook.in_force():
        renamer = rows.renamer_for_game(renamer, sitting.row, his_characters)
        for entry in journal:
            rows.erase_from_entry(renamer, sitting.game, entry)
        rows.erase_from_game(renamer, sitting.row, his_characters)
    return renamer


async def _erase_from_records(
    session: AsyncSession, campaign: CampaignRow, renamer: Renamer, by_game: dict[int, Renamer]
) -> None:
    """Erase him from the others' sheets, histories and trackers, and from the audit log."""
    await session.execute(delete(TrackerRow).filter_by(campaign_id=campaign.id, owner_id=renamer.user_id))
    characters = list(await session.scalars(select(CharacterRow).filter_by(campaign_id=campaign.id)))
    history = list(await session.scalars(select(HistoryRow).filter_by(campaign_id=campaign.id)))
    trackers = list(await session.scalars(select(TrackerRow).filter_by(campaign_id=campaign.id)))
    audit = list(await session.scalars(select(AuditRow).filter_by(campaign_id=campaign.id)))
    rulebook = await load_rulebook(session, campaign.house_rules)

    def rewrite() -> None:
        with rulebook.in_force():
            for character in characters:
                rows.erase_from_character(renamer, character)
            for line in history:
                was_there = line.game_id is None or line.game_id in by_game
                rows.erase_from_history(by_game.get(line.game_id or 0, renamer), line, was_there=was_there)
            for tracker in trackers:
                rows.erase_from_tracker(renamer, tracker)
            for act in audit:
                rows.erase_from_audit(renamer, act)

    await off_loop(rewrite)


async def _erase_membership(session: AsyncSession, campaign: CampaignRow, user_id: int) -> None:
    if campaign.creator_id == user_id:
        campaign.creator_id = None
    if member := await session.get(MemberRow, (campaign.id, user_id)):
        # Otherwise erasing would be a way round a ban.
        if member.banned:
            member.is_gm = member.muted = member.current = False
        else:
            await session.delete(member)
