"""Loads a season with its contenders' characters, and saves both in one transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct, json
from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow, HistoryRow, MemberRow
from models.games import GameRow
from models.seasons import ContenderRow, SeasonRow
from referee.callers import Caller
from referee.campaigns import access, characters
from referee.games.absence import is_away
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from rules.catalog import careers, seasons
from rules.core import saves
from rules.core.dice import seeded
from rules.core.errors import Illegal, Unreadable
from rules.core.rulebook import Rulebook
from rules.season.club import Club, Life
from rules.season.rounds import SeasonRunner
from rules.season.standings import Honoured, honours
from rules.season.state import VERSION, Contender, Season
from rules.season.values import ROUNDS


class Notice(Struct, frozen=True):
    """Something to post. `number` is a fixture's for a `game`, and otherwise a round's."""

    kind: Literal["choices", "reminder", "game", "fixtures", "front page"]
    number: int


@dataclass
class SeasonSnapshot:
    """A season as it was read, for showing. Its rulebook must be in force while its `running` is used."""

    id: int
    guild_id: int
    channel_id: int
    campaign: str
    rulebook: Rulebook
    running: SeasonRunner
    users: dict[int, int]
    """The user who is each contender."""
    muted: set[int]
    """The users who have turned their reminders off."""
    away: set[int]
    """The contenders who have said that they are away until after the choices are due."""
    games: dict[int, int]
    """The id of each fixture's game."""
    channels: dict[int, int]
    """The channel of each fixture that is still being played, or 0 if it has none yet."""
    choices_due: datetime
    closes_at: datetime

    @property
    def season(self) -> Season:
        return self.running.season

    def contender_of(self, user_id: int) -> Contender | None:
        return next((self.season.contender(id) for id, user in self.users.items() if user == user_id), None)


def season_of(row: SeasonRow) -> Season:
    if row.version > VERSION:
        raise Unreadable("This season was saved by a newer release of Notorious. Upgrade the bot to open it.")
    return saves.load(row.saved, Season)


async def latest_season(session: AsyncSession, campaign_id: int) -> SeasonRow | None:
    query = select(SeasonRow).filter_by(campaign_id=campaign_id)
    return await session.scalar(query.order_by(SeasonRow.id.desc()).limit(1))


async def is_under_way(referee: Referee, caller: Caller) -> bool:
    """Tell whether the caller's campaign is in the middle of a season."""
    async with referee.read() as session:
        campaign = await access.find_campaign(session, caller)
        row = await latest_season(session, campaign.id) if campaign else None
        return row is not None and not season_of(row).is_over


async def find_season(session: AsyncSession, caller: Caller, season_id: int | None) -> SeasonRow:
    """Find a season of the caller's server. With no id, find his campaign's latest."""
    if season_id is None:
        campaign = await access.find_campaign(session, caller)
        row = await latest_season(session, campaign.id) if campaign else None
    else:
        in_server = select(SeasonRow).join(CampaignRow).where(CampaignRow.guild_id == caller.guild_id)
        row = await session.scalar(in_server.where(SeasonRow.id == season_id))
    if row is None:
        raise Illegal("This campaign has no season. A GM starts one with /season start.")
    return row


class SeasonTransaction:
    """One season, open inside a database transaction. Its campaign's rules must be in force while it is used."""

    def __init__(
        self, referee: Referee, session: AsyncSession, row: SeasonRow, campaign: CampaignRow, rulebook: Rulebook
    ) -> None:
        self.referee = referee
        self.session = session
        self.row = row
        self.campaign = campaign
        self.rulebook = rulebook
        self.season = season_of(row)
        self.running = SeasonRunner(seasons()[self.season.game], self.season, Club(careers()), row.secret.hex())
        self.notices = json.decode(row.notices, type=list[Notice])
        self._stored: list[tuple[Life, CharacterRow]] = []
        self._honours = honours(self.season)
        self._members: list[MemberRow] = []

    @classmethod
    async def open(cls, referee: Referee, session: AsyncSession, row: SeasonRow) -> "SeasonTransaction":
        campaign = await session.get_one(CampaignRow, row.campaign_id)
        transaction = cls(referee, session, row, campaign, await load_rulebook(session, campaign.house_rules))
        with transaction.rulebook.in_force():
            await transaction.load_club()
        transaction._members = list(await session.scalars(select(MemberRow).filter_by(campaign_id=campaign.id)))
        return transaction

    @property
    def away(self) -> set[int]:
        away = {member.user_id for member in self._members if is_away(member, self.row.choices_due)}
        return {id for id, user in self.users.items() if user in away}

    @property
    def is_everyone_ready(self) -> bool:
        return self.running.is_everyone_ready(self.away)

    @property
    def users(self) -> dict[int, int]:
        return {one.number: one.user_id for one in self.row.contenders}

    def contender_of(self, user_id: int) -> Contender | None:
        return next((self.season.contender(one.number) for one in self.row.contenders if one.user_id == user_id), None)

    async def load_club(self) -> None:
        """Read the characters of every contender, and of any rival whom the season may yet enrol."""
        theirs = or_(CharacterRow.user_id.in_(self.users.values()), CharacterRow.rival.is_not(None))
        of_kind = (CharacterRow.campaign_id == self.campaign.id, CharacterRow.kind.in_(self.running.kind.careers))
        rows = await self.session.scalars(select(CharacterRow).where(*of_kind, theirs).order_by(CharacterRow.id))
        self._stored = [(Life(characters.sheet_of(row)), row) for row in rows]
        self.running.club = Club(careers(), await self.session.scalars(select(CharacterRow.name).where(*of_kind)))
        self._deal_lives()

    def _deal_lives(self) -> None:
        users = self.users
        for one in self.season.contenders:
            owner = (one.career, users.get(one.id), one.rival or None)
            his = [life for life, row in self._stored if (row.kind, row.user_id, row.rival) == owner]
            self.running.club.lives[one.id] = his
            if one.name and not his:
                self.running.club.stand_ins[one.id] = Life(careers()[one.career].create(one.name, seeded(one.id)))

    def enrol(self, user_id: int, career: str = "") -> Contender:
        """Add a person. `gather` must follow, to find his characters."""
        contender = self.running.enrol(career)
        self.row.contenders.append(ContenderRow(number=contender.id, user_id=user_id, career=contender.career))
        return contender

    async def gather(self) -> None:
        """Enrol the rivals that the people now call for, and read everyone's characters again."""
        await self.store_club()
        self.running.rivals()
        await self.load_club()

    def row_of(self, life: Life) -> CharacterRow | None:
        return next((row for stored, row in self._stored if stored is life), None)

    async def store_club(self) -> None:
        users = self.users
        for id, lives in self.running.club.lives.items():
            contender = self.season.contender(id)
            for life in lives:
                if (row := self.row_of(life)) is None:
                    row = await characters.add_character(
                        self.referee, self.session, self.campaign.id, users.get(id), contender.career, life.sheet
                    )
                    row.rival = contender.rival or None
                    self._stored.append((life, row))
                if life.deeds or life.sheet != characters.sheet_of(row):
                    characters.store_character(self.referee, self.session, row, life.sheet, life.deeds)
                    life.deeds = []

    def start_clock(self) -> None:
        """Give the present round its whole time, from now."""
        now, row = self.referee.now(), self.row
        choosing = timedelta(days=row.days) * ROUNDS().choosing
        row.choices_due, row.closes_at, row.remind_at = (
            now + choosing,
            now + timedelta(days=row.days),
            now + choosing / 2,
        )

    async def save(self) -> None:
        row, season = self.row, self.season
        await self._award_honours()
        await self.store_club()
        for one in row.contenders:
            contender = season.contender(one.number)
            one.career = "" if contender.sits_out or season.is_over else contender.career
        row.saved, row.version = saves.save(season).decode(), VERSION
        # Reading it back now keeps a season that could never be opened out of the database.
        season_of(row)
        row.notices, row.due_at = json.encode(self.notices).decode(), self._next_due()

    def _next_due(self) -> datetime | None:
        row = self.row
        if not row.channel_id:
            return None
        if self.notices:
            return row.posting_until or self.referee.now()
        if self.season.is_over:
            return None
        if self.season.round.fixtures is None:
            return self.referee.now() if self.is_everyone_ready else row.remind_at or row.choices_due
        is_done = all(fixture.result for fixture in self.season.round.fixtures)
        return self.referee.now() if is_done else row.closes_at

    async def _award_honours(self) -> None:
        """Write the honours into the histories, in place of any that a correction has overturned."""
        if (now := honours(self.season)) == self._honours:
            return
        lines = select(HistoryRow).filter_by(campaign_id=self.campaign.id)
        for line in await self.session.scalars(lines.where(HistoryRow.deed.contains(saves.name_of(Honoured)))):
            deed = saves.load(line.deed, saves.NamedList).items[0]
            if isinstance(deed, Honoured) and deed.season == self.season.number:
                await self.session.delete(line)
        for contender, deed in now:
            if self.running.club.lives.get(contender):
                self.running.club.life(contender).deeds.append(deed)
        self._honours = now

    async def snapshot(self) -> SeasonSnapshot:
        row = self.row
        numbers = {fixture.game_id: fixture.number for fixture in row.fixtures if fixture.recorded is None}
        playing = select(GameRow.id, GameRow.channel_id).where(GameRow.id.in_(numbers), GameRow.open_in.is_not(None))
        return SeasonSnapshot(
            id=row.id,
            guild_id=self.campaign.guild_id,
            channel_id=row.channel_id,
            campaign=self.campaign.name,
            rulebook=self.rulebook,
            running=self.running,
            users=self.users,
            muted={member.user_id for member in self._members if member.muted},
            away=self.away,
            games={fixture.number: fixture.game_id for fixture in row.fixtures},
            channels={numbers[id]: channel_id for id, channel_id in await self.session.execute(playing)},
            choices_due=row.choices_due,
            closes_at=row.closes_at,
        )


@asynccontextmanager
async def changing(referee: Referee, caller: Caller, season_id: int | None) -> AsyncIterator[SeasonTransaction]:
    """Open a season to change it. All is saved as the block ends, or nothing if it raises."""
    async with referee.write(caller.guild_id) as session:
        transaction = await SeasonTransaction.open(referee, session, await find_season(session, caller, season_id))
        access.require_going(transaction.campaign)
        with transaction.rulebook.in_force():
            yield transaction
            await transaction.save()


async def look(referee: Referee, caller: Caller, season_id: int | None = None) -> SeasonSnapshot:
    async with referee.read() as session:
        row = await find_season(session, caller, season_id)
        return await (await SeasonTransaction.open(referee, session, row)).snapshot()
