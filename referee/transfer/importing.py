"""An import: a preview, and then a new campaign. It never changes one that the server already has."""

from collections.abc import Collection
from itertools import chain, count
from typing import NamedTuple

from msgspec import Struct, msgpack
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaigns import CampaignRow, MemberRow, PendingRow
from models.games import GameRow, SeatRow
from referee import pending
from referee.callers import Caller
from referee.campaigns import access, hidden
from referee.campaigns.membership import require_room
from referee.errors import Stale
from referee.games.snapshots import Snapshot
from referee.games.transaction import GameTransaction
from referee.names import LONGEST_NAME, clean_name, same_name
from referee.probe import Probe
from referee.referee import Referee
from referee.transfer.checking import Checked, check, check_all_but_games
from referee.transfer.exporting import IMPORTED
from referee.transfer.format import Campaign, Member
from referee.transfer.storing import store
from rules.core.errors import Illegal

_KIND = "import"


class Preview(NamedTuple):
    id: int
    checked: Checked
    """The campaign, with the name and the owner that it would have here."""
    is_renamed: bool


class Imported(NamedTuple):
    campaign: Campaign
    here: Snapshot | None
    """The unfinished game that now has the caller's channel."""


class _Upload(Struct):
    name: str
    data: bytes


async def require_importer(referee: Referee, caller: Caller) -> None:
    async with referee.read() as session:
        await access.campaign_for_gm(session, caller)


async def preview(referee: Referee, caller: Caller, data: bytes, name: str | None, probe: Probe) -> Preview:
    name = name and clean_name(name)
    async with referee.long_work(caller.guild_id):
        file = (checked := await check(data, probe)).campaign
    async with referee.read() as session:
        await access.campaign_for_gm(session, caller)
        free = await _free_name(session, caller, name or file.name)
    if name and free != name:
        raise Illegal(f"This server already has a campaign called {name}. Pick another name.")
    is_renamed, file.name = free != (name or file.name), free
    _put_in_charge(file, caller)
    return Preview(await pending.keep(referee, caller, _KIND, msgpack.encode(_Upload(free, data))), checked, is_renamed)


async def _free_name(session: AsyncSession, caller: Caller, wanted: str) -> str:
    others = list(await session.scalars(select(CampaignRow).filter_by(guild_id=caller.guild_id)))
    require_room(others)
    names = chain([wanted], (f"{wanted[: LONGEST_NAME - 6].rstrip()} {number}" for number in count(2)))
    return next(name for name in names if not any(same_name(name, other.name) for other in others))


def _put_in_charge(file: Campaign, caller: Caller) -> None:
    """Make the importer the campaign's owner, unless he can already run it."""
    me = str(caller.user_id)
    for member in file.members:
        member.banned &= member.player != me
    if caller.manages_server or file.owner == me:
        return
    if file.owner:
        others = [member for member in file.members if member.player != file.owner]
        file.members = [*others, Member(player=file.owner, gm=True)]
    file.owner = me


async def _pending_upload(referee: Referee, session: AsyncSession, caller: Caller, preview_id: int) -> PendingRow:
    await access.campaign_for_gm(session, caller)
    if (row := await pending.find(referee, session, caller, _KIND, preview_id)) is None:
        raise pending.lapsed()
    return row


async def confirm(referee: Referee, caller: Caller, preview_id: int, roles: Collection[int], probe: Probe) -> Imported:
    """Check the file again and import it, all or nothing. `roles` are the server's."""
    async with referee.long_work(caller.guild_id):
        async with referee.read() as session:
            upload = msgpack.decode((await _pending_upload(referee, session, caller, preview_id)).saved, type=_Upload)
        file = (checked := await check_all_but_games(upload.data, probe)).campaign
        file.name, file.gm_role = upload.name, file.gm_role if int(file.gm_role or 0) in roles else None
        _put_in_charge(file, caller)
        try:
            return await _hand_over(
                referee, caller, preview_id, file, await store(referee, caller.guild_id, checked, probe)
            )
        except Exception:
            await hidden.delete_unfinished_imports(referee, caller.guild_id)
            raise


async def _hand_over(referee: Referee, caller: Caller, preview_id: int, file: Campaign, campaign_id: int) -> Imported:
    """Make the one commit in which the server gets the campaign."""
    async with referee.write(caller.guild_id) as session:
        await session.delete(await _pending_upload(referee, session, caller, preview_id))
        if await _free_name(session, caller, file.name) != file.name:
            raise Stale(f"This server now has a campaign called {file.name}. Use the command again.")
        campaign = await hidden.show(session, campaign_id, file.name)
        access.audit(referee, session, campaign, caller, access.AuditEntry(IMPORTED, after=file.name))
        if campaign.archived:
            return Imported(file, None)
        is_member = await session.get(MemberRow, (campaign.id, caller.user_id)) is not None
        if is_member or await access.find_campaign(session, caller) is not campaign:
            await access.enrol(session, campaign, caller.user_id)
        return Imported(file, await _give_channel_to_a_game(referee, session, caller, campaign))


async def _give_channel_to_a_game(
    referee: Referee, session: AsyncSession, caller: Caller, campaign: CampaignRow
) -> Snapshot | None:
    """Give this channel, if it is free, to the caller's latest unfinished game, or else to anyone's latest."""
    is_his = select(SeatRow.seat).where(SeatRow.game_id == GameRow.id, SeatRow.user_id == caller.user_id).exists()
    unfinished = select(GameRow.id).where(GameRow.campaign_id == campaign.id, GameRow.open_in.is_not(None))
    game_id = await session.scalar(unfinished.order_by(is_his.desc(), GameRow.id.desc()).limit(1))
    if game_id is None or await session.scalar(select(GameRow.id).filter_by(open_in=caller.channel_id)):
        return None
    transaction = await GameTransaction.open(referee, session, caller, game_id)
    row = transaction.row
    row.channel_id = row.open_in = caller.channel_id
    row.waiting_since = referee.now() if row.waiting_for else None
    return await transaction.snapshot()
