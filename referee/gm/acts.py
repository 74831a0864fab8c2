"""Carries out a GM's act in one transaction. An act reaches a campaign or a game only by passing the check."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, MemberRow
from models.games import GameRow
from referee import mentions, pending
from referee.callers import Caller
from referee.campaigns import access, hidden
from referee.campaigns.access import AuditEntry
from referee.errors import Forbidden, Stale
from referee.games.snapshots import Snapshot
from referee.games.transaction import GameTransaction, change_games
from referee.names import clean_name
from referee.probe import Probe
from referee.referee import Referee
from referee.rulebooks import load_rulebook
from rules.core import saves
from rules.core.errors import Illegal, Refusal
from rules.core.rulebook import Rulebook
from rules.core.saves import Named, NamedList

_KIND = "act"


class Seen(Struct):
    """The game that the GM was looking at and, if it matters, its decision."""

    game_id: int
    number: int | None = None


class Act(Named, kw_only=True):
    why: str = ""
    seen: Seen | None = None

    async def do(self, gm: "GmTransaction") -> None:
        raise NotImplementedError


@dataclass
class Done:
    entry: AuditEntry
    games: list[Snapshot] = field(default_factory=list)
    """The games whose panels must be posted again."""
    left: list[Snapshot] = field(default_factory=list)
    """Games as they were in a channel that they have left."""
    note: str = ""
    """Small print under the announcement."""
    pings: Sequence[int] = ()
    """The players whom the announcement notifies."""
    stirs_season: bool = False
    """Whether the campaign's season may now have a step to take."""


class Question(NamedTuple):
    id: int
    question: str
    consequences: Sequence[str]


class _Asked(Struct):
    act: NamedList[Act]
    about: list[str]


class _NeedsConfirming(Exception):
    """Rolls back an act that the GM must confirm first."""


class GmTransaction:
    """The transaction of one act. It hands out a campaign or a game only once the caller is known to be its GM."""

    def __init__(self, referee: Referee, session: AsyncSession, caller: Caller, why: str = "") -> None:
        self.referee = referee
        self.session = session
        self.caller = caller
        self.probe: Probe | None = None
        self.seen: Seen | None = None
        self.question: list[str] = []
        self.left: list[Snapshot] = []
        self.ended: list[int] = []
        """Games that a confirmed act has ended all at once. Their panels are read after the commit."""
        self.note = ""
        self.stirs_season = False
        self.pings: list[int] = []
        self._why = why
        self._campaign: CampaignRow | None = None
        self._changed: dict[int, Snapshot] = {}
        self._entry: AuditEntry | None = None

    @property
    def why(self) -> str:
        return clean_name(self._why) if self._why.strip() else ""

    async def campaign(self, *, or_start: bool = False) -> CampaignRow:
        """Return the caller's campaign, if he is its GM. `or_start` lets a manager make one before the first game."""
        campaign = await access.find_campaign(self.session, self.caller)
        if campaign is None and self.caller.manages_server and or_start:
            campaign = await access.enter_campaign(self.referee, self.session, self.caller)
        if campaign is None and self.caller.manages_server:
            raise Illegal("This server has no campaign going. Start any game, or use /campaign create.")
        if campaign is None:
            raise Forbidden("Only a GM can do that, and this server has no campaign going. /campaign create makes one.")
        await self.require_gm_of(campaign)
        access.require_going(campaign)
        return campaign

    async def require_gm_of(self, campaign: CampaignRow) -> CampaignRow:
        await access.require_gm(self.session, campaign, self.caller)
        self._campaign = campaign
        return campaign

    async def game(self, game_id: int | None) -> GameTransaction:
        """Open that game, or else this channel's, if the caller is a GM of its campaign."""
        try:
            transaction = await GameTransaction.open(self.referee, self.session, self.caller, game_id)
        except Refusal:
            await self.campaign()
            raise
        await self.require_gm_of(transaction.row.campaign)
        if self.seen and (
            self.seen.game_id != transaction.row.id or self.seen.number not in (None, transaction.row.decision)
        ):
            raise Stale("The game has moved on, so nothing was changed. Use the command again.")
        return transaction

    async def open_games(self, campaign: CampaignRow) -> list[GameTransaction]:
        ids = await self.session.scalars(
            select(GameRow.id).filter_by(campaign_id=campaign.id).where(GameRow.open_in.is_not(None)).order_by("id")
        )
        return [await GameTransaction.open(self.referee, self.session, self.caller, id) for id in list(ids)]

    async def member(self, campaign: CampaignRow, user_id: int) -> MemberRow:
        """Find or add a member. Unlike joining, this leaves alone which campaign his commands go to."""
        member = await self.session.get(MemberRow, (campaign.id, user_id))
        if member is None:
            self.session.add(member := MemberRow(campaign_id=campaign.id, user_id=user_id))
            await self.session.flush()
        return member

    async def unbanned_member(self, campaign: CampaignRow, user_id: int) -> MemberRow:
        member = await self.member(campaign, user_id)
        if member.banned:
            raise Illegal("That player is banned from this campaign. /gm player unban lets him back.")
        return member

    async def rulebook(self) -> Rulebook:
        return await load_rulebook(self.session, (await self.campaign()).house_rules)

    def require_owner(self, campaign: CampaignRow, act: str) -> None:
        if not (self.caller.manages_server or self.caller.user_id == campaign.creator_id):
            raise Forbidden(f"Only the campaign's owner, or someone with Manage Server, can {act}.")

    def ask(self, question: str, *consequences: str) -> None:
        """Make the act wait for the GM to confirm it. It is rolled back now, and done again when he says yes."""
        self.question = [question, *filter(None, consequences)]

    async def changed(self, transaction: GameTransaction) -> None:
        self._changed[transaction.row.id] = await transaction.snapshot()

    def log(self, act: str, before: str = "", after: str = "", *, secret: bool = False) -> None:
        assert self._campaign is not None
        self._entry = AuditEntry(act, before, after, self.why, secret)
        access.audit(self.referee, self.session, self._campaign, self.caller, self._entry)

    def done(self) -> Done:
        assert self._entry is not None, "every act is logged"
        return Done(self._entry, list(self._changed.values()), self.left, self.note, self.pings, self.stirs_season)

    def what_is_confirmed(self) -> list[str]:
        """Describe what the GM is asked to confirm, so that his yes can be refused if any of it has changed since."""
        assert self._campaign is not None and self._entry is not None
        return [str(self._campaign.id), *map(str, [*self._changed, *self.ended]), self._entry.before, *self.question]


def the_game(transaction: GameTransaction) -> str:
    return f"the {transaction.row.scenario} game in {mentions.channel(transaction.row.channel_id)}"


async def perform(referee: Referee, caller: Caller, act: Act, probe: Probe) -> Done | Question:
    async def make(session: AsyncSession) -> Done:
        gm = await _carry_out(referee, session, caller, act, probe)
        if gm.question:
            raise _NeedsConfirming(gm.question, gm.what_is_confirmed())
        return gm.done()

    try:
        return await change_games(referee, caller.guild_id, make, writes_first=True)
    except _NeedsConfirming as unconfirmed:
        (question, *consequences), about = unconfirmed.args
    saved = saves.save(_Asked(NamedList([act]), about))
    return Question(await pending.keep(referee, caller, _KIND, saved), question, consequences)


async def confirm(referee: Referee, caller: Caller, question_id: int, probe: Probe) -> Done:
    async def make(session: AsyncSession) -> GmTransaction:
        row = await pending.find(referee, session, caller, _KIND, question_id)
        if row is None:
            await GmTransaction(referee, session, caller).campaign()
            raise pending.lapsed()
        await session.delete(row)
        asked = saves.load(row.saved, _Asked)
        gm = await _carry_out(referee, session, caller, asked.act.items[0], probe)
        if gm.what_is_confirmed() != asked.about:
            raise Stale("Things have moved on since you were asked, so nothing was changed. Use the command again.")
        return gm

    gm = await change_games(referee, caller.guild_id, make, writes_first=True)
    done = gm.done()
    done.games += await _last_panels(referee, caller, gm.ended)
    await hidden.delete_discarded(referee, caller.guild_id)
    return done


async def _last_panels(referee: Referee, caller: Caller, game_ids: Sequence[int]) -> list[Snapshot]:
    """Read games that have just been ended, though their campaign may now be hidden."""
    snapshots = []
    async with referee.read() as session:
        for game_id in game_ids:
            if (row := await session.get(GameRow, game_id)) and row.channel_id:
                transaction = GameTransaction(referee, session, row, await load_rulebook(session, row.rulebook))
                snapshots.append(replace(await transaction.snapshot(), guild_id=caller.guild_id))
    return snapshots


async def _carry_out(referee: Referee, session: AsyncSession, caller: Caller, act: Act, probe: Probe) -> GmTransaction:
    gm = GmTransaction(referee, session, caller, act.why)
    gm.probe, gm.seen = probe, act.seen
    await act.do(gm)
    return gm


@asynccontextmanager
async def looking(referee: Referee, caller: Caller) -> AsyncIterator[GmTransaction]:
    """Open a GM's transaction that only reads."""
    async with referee.read() as session:
        yield GmTransaction(referee, session, caller)


async def check(referee: Referee, caller: Caller) -> None:
    async with looking(referee, caller) as gm:
        await gm.campaign()
