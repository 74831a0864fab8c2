"""Who runs a campaign, and who may play in it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from models.campaigns import MemberRow
from referee import mentions
from referee.callers import Caller
from referee.games import moves
from referee.gm.acts import Act, GmTransaction, looking
from referee.referee import Referee
from rules.core.errors import Illegal


class Staff(NamedTuple):
    campaign: str
    owner_id: int | None
    role_id: int | None
    gms: Sequence[int]
    banned: Sequence[int]
    remind_hours: int | None
    deadline_hours: int | None


async def staff(referee: Referee, caller: Caller) -> Staff:
    async with looking(referee, caller) as gm:
        campaign = await gm.campaign()
        query = select(MemberRow).filter_by(campaign_id=campaign.id).where(MemberRow.is_gm | MemberRow.banned)
        members = list(await gm.session.scalars(query.order_by(MemberRow.user_id)))
    return Staff(
        campaign.name,
        campaign.creator_id,
        campaign.gm_role_id,
        [member.user_id for member in members if member.is_gm],
        [member.user_id for member in members if member.banned],
        campaign.remind_hours,
        campaign.deadline_hours,
    )


class SetRole(Act):
    role_id: int | None

    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign(or_start=self.role_id != gm.caller.guild_id)
        if self.role_id == campaign.gm_role_id:
            raise Illegal("That is the GM role already." if self.role_id else "This campaign has no GM role to clear.")
        if self.role_id == campaign.guild_id:
            gm.ask("Make everyone a GM?", "Any member of this server could then rewind, ban and reset.")
        gm.log("set the GM role", mentions.role(campaign.gm_role_id), mentions.role(self.role_id))
        campaign.gm_role_id = self.role_id


class SetGm(Act):
    user_id: int
    is_gm: bool

    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign(or_start=True)
        if self.user_id == campaign.creator_id:
            raise Illegal("The campaign's owner is always a GM. /gm staff handover gives the campaign to another.")
        member = await gm.unbanned_member(campaign, self.user_id)
        if member.is_gm == self.is_gm:
            raise Illegal(
                "That player is a GM already."
                if self.is_gm
                else "That player was not named a GM. The GM role and Manage Server are taken away in Discord."
            )
        member.is_gm, who = self.is_gm, mentions.user(self.user_id)
        if self.is_gm:
            gm.log(f"made {who} a GM", "player", "GM")
        else:
            gm.log(f"stood {who} down as a GM", "GM", "player")


class HandOver(Act):
    user_id: int

    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign()
        gm.require_owner(campaign, "hand it over")
        if self.user_id == campaign.creator_id:
            raise Illegal("That player owns the campaign already.")
        (await gm.unbanned_member(campaign, self.user_id)).is_gm = False
        old, new = mentions.user(campaign.creator_id), mentions.user(self.user_id)
        gm.ask(f"Hand {campaign.name} over?", f"{new} becomes its owner and GM, in place of {old}.")
        gm.log(f"handed over {campaign.name}", old, new)
        campaign.creator_id = self.user_id


class RemovePlayer(Act):
    user_id: int
    ban: bool

    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign()
        if self.user_id in (campaign.creator_id, gm.caller.user_id):
            raise Illegal("You cannot remove yourself or the campaign's owner. /gm staff handover changes the owner.")
        is_in = await gm.session.get(MemberRow, (campaign.id, self.user_id)) is not None
        if not (is_in or self.ban):
            raise Illegal("That player is not in this campaign. /gm player ban keeps him out.")
        member = await gm.unbanned_member(campaign, self.user_id)
        if member.is_gm:
            gm.require_owner(campaign, "remove another GM")
        games = 0
        for transaction in await gm.open_games(campaign):
            if await moves.unseat(transaction, self.user_id, "gm", gm.caller.user_id):
                games += 1
                await gm.changed(transaction)
        who, was = mentions.user(self.user_id), "GM" if member.is_gm else "player" if is_in else "not a player"
        gm.ask(
            f"{'Ban' if self.ban else 'Remove'} this player from {campaign.name}?",
            f"{who} {'cannot play in it until he is unbanned' if self.ban else 'is out, and may join again'}.",
            f"Games in which he loses his seat: {games}." if games else "",
            "His characters and their history stay.",
        )
        if self.ban:
            member.banned, member.is_gm = True, False
            gm.log(f"banned {who}", was, "banned")
        else:
            await gm.session.delete(member)
            gm.log(f"removed {who}", was, "not a player")


class Unban(Act):
    user_id: int

    async def do(self, gm: GmTransaction) -> None:
        member = await gm.member(await gm.campaign(), self.user_id)
        if not member.banned:
            raise Illegal("That player is not banned. /gm staff show lists those who are.")
        member.banned = False
        gm.log(f"unbanned {mentions.user(self.user_id)}", "banned", "player")
