"""Reading and changing characters between games, in one transaction."""

from collections.abc import AsyncIterator, Callable, Container
from contextlib import asynccontextmanager

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, CharacterRow, HistoryRow
from referee.callers import Caller
from referee.campaigns import access, characters
from referee.campaigns.characters import Character
from referee.errors import Forbidden
from referee.names import find_name
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from rules.catalog import careers
from rules.core.careers import Sheet
from rules.core.dice import Dice
from rules.core.errors import Illegal


class Ledger:
    """The caller's campaign, with its house rules in force. Change a character's `sheet`, and add to his `deeds`."""

    def __init__(self, referee: Referee, session: AsyncSession, caller: Caller, campaign: CampaignRow | None) -> None:
        self.referee = referee
        self.session = session
        self.caller = caller
        self.dice = referee.dice()
        self._campaign = campaign
        self._campaign_id = campaign.id if campaign else 0
        self._opened: dict[int, tuple[CharacterRow, Character]] = {}

    @property
    def campaign(self) -> CampaignRow:
        if self._campaign is None:
            raise Illegal("This server has no campaign yet. Start any game, or use /campaign create.")
        return self._campaign

    def _open(self, row: CharacterRow) -> Character:
        return self._opened.setdefault(row.id, (row, Character.of(row)))[1]

    async def latest(self, kind: str, user_id: int | None = None) -> Character | None:
        """Return a player's active character, or else his last. The player is the caller unless one is given."""
        row = await characters.latest_character(self.session, self._campaign_id, user_id or self.caller.user_id, kind)
        return self._open(row) if row else None

    async def active(self, kind: str, user_id: int | None = None) -> Character:
        character = await self.latest(kind, user_id)
        if character is None or character.sheet.fate:
            raise self.has_none(kind, user_id)
        return character

    def has_none(self, kind: str, user_id: int | None = None) -> Illegal:
        noun = careers()[kind].noun or kind
        if user_id not in (None, self.caller.user_id):
            return Illegal(f"That player has no {noun} in this campaign.")
        return Illegal(f"You have no {noun} in this campaign. Starting a game makes one: /help lists them.")

    async def everyone(self, kind: str, *, ended_too: bool = False) -> list[Character]:
        query = select(CharacterRow).filter_by(campaign_id=self._campaign_id, kind=kind).order_by(CharacterRow.id)
        return [self._open(row) for row in await self.session.scalars(query if ended_too else query.filter_by(fate=""))]

    async def named(self, kind: str, name: str, *, ended_too: bool = False) -> Character:
        found = await self.everyone(kind, ended_too=ended_too)
        name = find_name(name, (character.sheet.name for character in found), kind)
        return next(character for character in reversed(found) if character.sheet.name == name)

    async def by_id(self, character_id: int) -> Character:
        row = await self.session.get(CharacterRow, character_id)
        if row is None:
            raise Illegal("That character has been deleted, so nothing was changed.")
        if row.campaign_id != self._campaign_id:
            raise Illegal("That character is from an archived campaign, or another one. See /campaign join.")
        return self._open(row)

    async def scores(self, character: Character) -> list[float]:
        """List a character's score after each line of his history."""
        totals = [0.0]
        for points in await self.session.scalars(
            select(HistoryRow.points).filter_by(character_id=character.id).order_by(HistoryRow.id)
        ):
            totals.append(totals[-1] + points)
        return totals[1:]

    async def create(
        self,
        kind: str,
        name: str | None = None,
        build: Callable[[str, Dice], Sheet] | None = None,
        user_id: int | None = None,
    ) -> Character:
        """Make a character for a player, by default the caller. It is ready-made unless `build` makes the sheet."""
        present = await self.latest(kind, user_id)
        if present and not present.sheet.fate:
            raise Illegal(f"You already have {present.sheet.name} in this campaign. See /{kind} sheet.")
        await self.store()
        name = await characters.free_name(self.session, self.campaign.id, kind, name, self.dice)
        sheet = (build or careers()[kind].create)(name, self.dice)
        return self._open(
            await characters.add_character(
                self.referee, self.session, self.campaign.id, user_id or self.caller.user_id, kind, sheet
            )
        )

    async def require_idle(self, character: Character) -> None:
        """Refuse if the character is in a game that is under way."""
        await characters.require_idle(self.session, self._opened[character.id][0])

    async def is_in_season(self, character: Character) -> bool:
        return await self.follows_in_season(character.kind, character.user_id or 0)

    async def follows_in_season(self, kind: str, user_id: int) -> bool:
        return await characters.is_in_season(self.session, self._campaign_id, user_id, kind)

    async def is_gm(self) -> bool:
        return await access.is_gm(self.session, self.campaign, self.caller)

    async def require_gm(self) -> None:
        await access.require_gm(self.session, self.campaign, self.caller)

    async def require_player(self, players: Container[int | None], refusal: str) -> None:
        """Raise `Forbidden`, in the words given, unless the caller is one of these players or a GM."""
        if self.caller.user_id not in players and not await self.is_gm():
            raise Forbidden(refusal)

    def audit(self, act: str, *, before: str = "", after: str = "", why: str = "", secret: bool = False) -> None:
        entry = access.AuditEntry(act, before, after, why, secret)
        access.audit(self.referee, self.session, self.campaign, self.caller, entry)

    async def store(self) -> None:
        """Write the changes so far, for a card that needs the new revisions. They still commit with the block."""
        for row, character in self._opened.values():
            if character.deeds or character.sheet != characters.sheet_of(row):
                characters.store_character(self.referee, self.session, row, character.sheet, character.deeds)
                character.deeds = []
        await self.session.flush()
        for row, character in self._opened.values():
            character.revision = row.revision


@asynccontextmanager
async def amending(referee: Referee, caller: Caller) -> AsyncIterator[Ledger]:
    """Open the ledger to change it.

    All is stored as the block ends, or nothing if it raises. Never wait on Discord inside it.
    """
    async with referee.write(caller.guild_id) as session:
        campaign = await access.enter_campaign(referee, session, caller)
        with (await load_rulebook(session, campaign.house_rules)).in_force():
            ledger = Ledger(referee, session, caller, campaign)
            yield ledger
            await ledger.store()


@asynccontextmanager
async def reading(referee: Referee, caller: Caller) -> AsyncIterator[Ledger]:
    """Open the ledger only to read it. Nothing is stored, and no campaign is made."""
    async with referee.read() as session:
        campaign = await access.find_campaign(session, caller)
        with (await load_rulebook(session, campaign.house_rules if campaign else None)).in_force():
            yield Ledger(referee, session, caller, campaign)
