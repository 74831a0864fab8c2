"""Acts on a whole campaign."""

from sqlalchemy import func, select, update

from models.campaigns import MOST_REMINDERS, CampaignRow, CharacterRow, HistoryRow, TrackerRow
from models.games import GameRow
from referee import campaigns, hidden, slow_games
from referee.desk import Caller, Referee
from referee.gm.office import Act, Office, looking
from referee.names import clean_name, find_name, same_name
from referee.snapshots import Status
from rules.core.errors import Illegal


class SetPace(Act):
    """Sets the hours for reminders and the deadline. None leaves a setting as it is, and 0 turns it off."""

    remind_hours: int | None
    deadline_hours: int | None

    async def do(self, office: Office) -> None:
        campaign = await office.campaign(or_start=True)
        before = _pace(campaign)
        if self.remind_hours is not None:
            campaign.remind_hours = self.remind_hours or None
        if self.deadline_hours is not None:
            campaign.deadline_hours = self.deadline_hours or None
        if _pace(campaign) == before:
            raise Illegal(f"This campaign has {before}. To change that, give hours, or 0 for off.")
        if campaign.deadline_hours and (campaign.remind_hours or 0) >= campaign.deadline_hours:
            raise Illegal("No reminder would come before that deadline. Remind sooner, or give 0 for no reminders.")
        await slow_games.restart_clocks(office.referee, office.session, campaign)
        office.log("set the pace", before, _pace(campaign))


def _pace(campaign: CampaignRow) -> str:
    remind, deadline = campaign.remind_hours, campaign.deadline_hours
    return " and ".join(
        [
            f"a reminder every {remind} h (at most {MOST_REMINDERS})" if remind else "no reminders",
            f"a deadline of {deadline} h, when the bot makes the suggested move" if deadline else "no deadline",
        ]
    )


class Rename(Act):
    name: str

    async def do(self, office: Office) -> None:
        campaign, name = await office.campaign(), clean_name(self.name)
        for other in await office.session.scalars(select(CampaignRow).filter_by(guild_id=campaign.guild_id)):
            if other.name == name or (other is not campaign and same_name(other.name, name)):
                raise Illegal(f"This server already has a campaign called {other.name}.")
        office.log("renamed the campaign", campaign.name, name)
        campaign.name = name


async def _end_games(office: Office, campaign: CampaignRow) -> str:
    """End all of a campaign's games in one statement, since there may be thousands."""
    no_wait = {"waiting_for": None, "waiting_since": None, "due_at": None, "reminded": 0}
    ended = await office.session.scalars(
        update(GameRow)
        .where(GameRow.campaign_id == campaign.id, GameRow.open_in.is_not(None))
        .values(status=Status.ABANDONED, open_in=None, ended_at=office.referee.now(), can_undo=False, **no_wait)
        .returning(GameRow.id)
    )
    office.ended = sorted(ended)
    return f"Games under way that end with no result: {len(office.ended)}." if office.ended else ""


async def _contents(office: Office, campaign: CampaignRow) -> str:
    characters, games = [
        await office.session.scalar(select(func.count()).select_from(table).filter_by(campaign_id=campaign.id))
        for table in (CharacterRow, GameRow)
    ]
    return f"{characters} character{'' if characters == 1 else 's'} and {games} game{'' if games == 1 else 's'}"


class Archive(Act):
    async def do(self, office: Office) -> None:
        campaign = await office.campaign()
        office.ask(
            f"Archive {campaign.name}?",
            "Nobody can play in it until /gm campaign restore. Its history and leaderboard can still be read.",
            await _end_games(office, campaign),
        )
        campaign.archived = True
        office.log(f"archived {campaign.name}", "going", "archived")


async def _archived(office: Office) -> dict[str, CampaignRow]:
    rows = await office.session.scalars(select(CampaignRow).filter_by(guild_id=office.caller.guild_id, archived=True))
    return {row.name: row for row in list(rows) if await campaigns.is_gm(office.session, row, office.caller)}


async def archived_names(referee: Referee, caller: Caller) -> list[str]:
    async with looking(referee, caller) as office:
        return list(await _archived(office))


class Restore(Act):
    name: str

    async def do(self, office: Office) -> None:
        if not (his := await _archived(office)):
            await office.campaign()
            raise Illegal("This server has no archived campaign of which you are a GM.")
        campaign = await office.require_gm_of(his[find_name(self.name, his, "archived campaign of yours")])
        campaign.archived = False
        await campaigns.enrol(office.session, campaign, office.caller.user_id)
        office.log(f"restored {campaign.name}", "archived", "going")


class Reset(Act):
    async def do(self, office: Office) -> None:
        campaign = await office.campaign()
        contents = await _contents(office, campaign)
        office.ask(
            f"Reset {campaign.name}?",
            f"This deletes its {contents}, with all their history, for good. /campaign export keeps a copy.",
            "Its players, GMs, house rules and audit log stay.",
            await _end_games(office, campaign),
        )
        old = await campaigns.add_campaign(office.referee, office.session, office.caller, "")
        hidden.discard(old)
        for table in (GameRow, CharacterRow, HistoryRow, TrackerRow):
            await office.session.execute(update(table).filter_by(campaign_id=campaign.id).values(campaign_id=old.id))
        office.log(f"reset {campaign.name}", contents, "empty")


class Delete(Act):
    async def do(self, office: Office) -> None:
        campaign = await office.campaign()
        office.require_owner(campaign, "delete it")
        contents = await _contents(office, campaign)
        office.ask(
            f"Delete {campaign.name}?",
            f"This deletes its {contents}, its house rules and its audit log, for good. /campaign export keeps a copy.",
            await _end_games(office, campaign),
        )
        office.log(f"deleted {campaign.name}", contents, "gone")
        hidden.discard(campaign)
