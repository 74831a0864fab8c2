"""Who runs a campaign, and who may play in it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from models.campaigns import MemberRow
from referee import mentions, moves
from referee.desk import Caller, Referee
from referee.gm.office import Act, Office, looking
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
    async with looking(referee, caller) as office:
        campaign = await office.campaign()
        query = select(MemberRow).filter_by(campaign_id=campaign.id).where(MemberRow.is_gm | MemberRow.banned)
        members = list(await office.session.scalars(query.order_by(MemberRow.user_id)))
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

    async def do(self, office: Office) -> None:
        campaign = await office.campaign(or_start=self.role_id != office.caller.guild_id)
        if self.role_id == campaign.gm_role_id:
            raise Illegal("That is the GM role already." if self.role_id else "This campaign has no GM role to clear.")
        if self.role_id == campaign.guild_id:
            office.ask("Make everyone a GM?", "Any member of this server could then rewind, ban and reset.")
        office.log("set the GM role", mentions.role(campaign.gm_role_id), mentions.role(self.role_id))
        campaign.gm_role_id = self.role_id


class SetGm(Act):
    user_id: int
    is_gm: bool

    async def do(self, office: Office) -> None:
        campaign = await office.campaign(or_start=True)
        if self.user_id == campaign.creator_id:
            raise Illegal("The campaign's owner is always a GM. /gm staff handover gives the campaign to another.")
        member = await office.unbanned_member(campaign, self.user_id)
        if member.is_gm == self.is_gm:
            raise Illegal(
                "That player is a GM already."
                if self.is_gm
                else "That player was not named a GM. The GM role and Manage Server are taken away in Discord."
            )
        member.is_gm, who = self.is_gm, mentions.user(self.user_id)
        if self.is_gm:
            office.log(f"made {who} a GM", "player", "GM")
        else:
            office.log(f"stood {who} down as a GM", "GM", "player")


class HandOver(Act):
    user_id: int

    async def do(self, office: Office) -> None:
        campaign = await office.campaign()
        office.require_owner(campaign, "hand it over")
        if self.user_id == campaign.creator_id:
            raise Illegal("That player owns the campaign already.")
        (await office.unbanned_member(campaign, self.user_id)).is_gm = False
        old, new = mentions.user(campaign.creator_id), mentions.user(self.user_id)
        office.ask(f"Hand {campaign.name} over?", f"{new} becomes its owner and GM, in place of {old}.")
        office.log(f"handed over {campaign.name}", old, new)
        campaign.creator_id = self.user_id


class RemovePlayer(Act):
    user_id: int
    ban: bool

    async def do(self, office: Office) -> None:
        campaign = await office.campaign()
        if self.user_id in (campaign.creator_id, office.caller.user_id):
            raise Illegal("You cannot remove yourself or the campaign's owner. /gm staff handover changes the owner.")
        is_in = await office.session.get(MemberRow, (campaign.id, self.user_id)) is not None
        if not (is_in or self.ban):
            raise Illegal("That player is not in this campaign. /gm player ban keeps him out.")
        member = await office.unbanned_member(campaign, self.user_id)
        if member.is_gm:
            office.require_owner(campaign, "remove another GM")
        games = 0
        for sitting in await office.open_games(campaign):
            if await moves.unseat(sitting, self.user_id, "gm", office.caller.user_id):
                games += 1
                await office.changed(sitting)
        who, was = mentions.user(self.user_id), "GM" if member.is_gm else "player" if is_in else "not a player"
        office.ask(
            f"{'Ban' if self.ban else 'Remove'} this player from {campaign.name}?",
            f"{who} {'cannot play in it until he is unbanned' if self.ban else 'is out, and may join again'}.",
            f"Games in which he loses his seat: {games}." if games else "",
            "His characters and their history stay.",
        )
        if self.ban:
            member.banned, member.is_gm = True, False
            office.log(f"banned {who}", was, "banned")
        else:
            await office.session.delete(member)
            office.log(f"removed {who}", was, "not a player")


class Unban(Act):
    user_id: int

    async def do(self, office: Office) -> None:
        member = await office.member(await office.campaign(), self.user_id)
        if not member.banned:
            raise Illegal("That player is not banned. /gm staff show lists those who are.")
        member.banned = False
        office.log(f"unbanned {mentions.user(self.user_id)}", "banned", "player")
