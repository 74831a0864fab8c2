"""Finds a server's open games, and everything that waits for one player."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import contains_eager, defer

from models.campaigns import CampaignRow, CharacterRow, MemberRow
from models.games import GameRow, SeatRow
from referee.callers import Caller
from referee.campaigns.characters import sheet_of
from referee.games import away, lobby
from referee.games.snapshots import Holder, Status
from referee.referee import Referee
from referee.rulebooks import load_rulebook, own_title
from rules.catalog import careers

_MOST_LISTED = 40


class Listing(NamedTuple):
    id: int
    scenario: str
    status: Status
    channel_id: int
    waiting_for: int | None
    is_his: bool
    deadline: datetime | None
    link: str
    """The address of its panel, or nothing if it has none."""
    is_invited: bool
    can_start: bool
    """Whether it is a lobby that has waited its time, and that he may start without the missing."""
    can_be_placed: bool
    """Whether it has no channel, and he may give it one."""
    own_title: str = ""
    """The scenario's title, if it is a GM's own."""

    def waits_for(self, user_id: int) -> bool:
        is_his_turn = self.status is Status.PLAYING and self.waiting_for == user_id
        return is_his_turn or self.is_invited or self.can_start or self.can_be_placed


class CareerStep(NamedTuple):
    kind: str
    wanted: str
    """What the character has to do before his next game."""


class Waits(NamedTuple):
    games: Sequence[Listing]
    """All of the server's open games, with those that wait for him first."""
    steps: Sequence[CareerStep]
    is_absent: bool


def _listing(row: GameRow, user_id: int, now: datetime, title: str) -> Listing:
    his = [seat for seat in row.seats if user_id in (seat.user_id, seat.owner_id) and seat.holder != Holder.BOT]
    is_invited = any(seat.holder == Holder.INVITED for seat in his)
    has_lapsed = row.status == Status.LOBBY and lobby.has_lapsed(row, now)
    address = f"https://discord.com/channels/{row.campaign.guild_id}/{row.channel_id}/{row.message_id}"
    return Listing(
        id=row.id,
        scenario=row.scenario,
        status=Status(row.status),
        channel_id=row.channel_id,
        waiting_for=row.waiting_for,
        is_his=bool(his),
        deadline=row.deadline if row.channel_id and not has_lapsed else None,
        link=address if row.message_id else "",
        is_invited=is_invited,
        can_start=has_lapsed and bool(his) and not is_invited,
        can_be_placed=bool(his and row.parent_id and not row.channel_id),
        own_title=title,
    )


async def open_games(referee: Referee, caller: Caller) -> list[Listing]:
    """List the server's unfinished games, those that wait for the caller first."""
    user_id = caller.user_id
    is_his = select(SeatRow.game_id).where(SeatRow.user_id == user_id, SeatRow.holder != Holder.BOT)
    async with referee.read() as session:
        rows = await session.scalars(
            select(GameRow)
            .join(CampaignRow)
            .options(contains_eager(GameRow.campaign), defer(GameRow.state))
            .where(CampaignRow.guild_id == caller.guild_id, GameRow.open_in.is_not(None))
            .order_by(GameRow.waiting_for.is_distinct_from(user_id), GameRow.id.not_in(is_his), GameRow.id.desc())
            .limit(_MOST_LISTED)
        )
        listings = [
            _listing(row, user_id, referee.now(), await own_title(session, row.scenario, row.rulebook))
            for row in rows.unique().all()
        ]
    return sorted(listings, key=lambda listing: not listing.waits_for(user_id))


async def _career_steps(referee: Referee, caller: Caller) -> list[CareerStep]:
    """List what his characters must do before they can play again, in the campaign that his commands go to."""
    playing = select(SeatRow.seat).join(GameRow).where(GameRow.open_in.is_not(None), ~GameRow.friendly)
    steps = []
    async with referee.read() as session:
        idle = await session.execute(
            select(CharacterRow, CampaignRow.house_rules)
            .join(CampaignRow)
            .join(MemberRow, (MemberRow.campaign_id == CampaignRow.id) & (MemberRow.user_id == caller.user_id))
            .where(CampaignRow.guild_id == caller.guild_id, ~CampaignRow.archived, MemberRow.current)
            .where(CharacterRow.user_id == caller.user_id, CharacterRow.fate == "")
            .where(~playing.where(SeatRow.character_id == CharacterRow.id).exists())
            .order_by(CharacterRow.id)
        )
        for row, house_rules in idle.all():
            with (await load_rulebook(session, house_rules)).in_force():
                if wanted := careers()[row.kind].obstacle(sheet_of(row), ""):
                    steps.append(CareerStep(row.kind, wanted))
    return steps


async def waits_for(referee: Referee, caller: Caller) -> Waits:
    games, steps = await open_games(referee, caller), await _career_steps(referee, caller)
    return Waits(games, steps, await away.is_absent_here(referee, caller))
