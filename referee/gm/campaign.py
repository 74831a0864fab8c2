"""Acts on a whole campaign."""

from sqlalchemy import func, select, update

from models.campaigns import CampaignRow, CharacterRow, HistoryRow, TrackerRow
from models.games import GameRow
from models.seasons import SeasonRow
from models.timing import MOST_REMINDERS
from referee.callers import Caller
from referee.campaigns import access, hidden
from referee.games import slow_games
from referee.games.snapshots import GamePace, Status, Threads
from referee.gm.acts import Act, GmTransaction, looking
from referee.names import clean_name, find_name, same_name
from referee.referee import Referee
from rules.core.errors import Illegal


class SetPace(Act):
    """Sets how the campaign's games are timed and housed. None leaves a setting as it is, and 0 hours turns it off."""

    remind_hours: int | None
    deadline_hours: int | None
    usual: str | None = None
    threads: str | None = None

    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign(or_start=True)
        before = _pace(campaign)
        if self.remind_hours is not None:
            campaign.remind_hours = self.remind_hours
        if self.deadline_hours is not None:
            campaign.deadline_hours = self.deadline_hours
        campaign.pace, campaign.threads = self.usual or campaign.pace, self.threads or campaign.threads
        if _pace(campaign) == before:
            raise Illegal(f"This campaign has {before}. To change that, give hours, or 0 for off.")
        if campaign.deadline_hours and (campaign.remind_hours or 0) >= campaign.deadline_hours:
            raise Illegal("No reminder would come before that deadline. Remind sooner, or give 0 for no reminders.")
        await slow_games.restart_clocks(gm.referee, gm.session, campaign)
        gm.log("set the pace", before, _pace(campaign))


def _pace(campaign: CampaignRow) -> str:
    remind, deadline = campaign.remind_hours, campaign.deadline_hours
    unusual = ["daily games unless another pace is chosen"] if campaign.pace == GamePace.DAILY else []
    if remind == 0 or deadline == 0:
        off = [name for name, hours in (("reminders", remind), ("deadline", deadline)) if hours == 0]
        unusual.append(f"daily games with no {' or '.join(off)}")
    if campaign.threads != Threads.WHEN_BUSY:
        unusual.append("a thread for each game" if campaign.threads == Threads.ALWAYS else "no threads")
    return " and ".join(
        [
            *unusual,
            f"a reminder every {remind} h (at most {MOST_REMINDERS})" if remind else "no reminders",
            f"a deadline of {deadline} h, when the bot makes the suggested move" if deadline else "no deadline",
        ]
    )


class Rename(Act):
    name: str

    async def do(self, gm: GmTransaction) -> None:
        campaign, name = await gm.campaign(), clean_name(self.name)
        for other in await gm.session.scalars(select(CampaignRow).filter_by(guild_id=campaign.guild_id)):
            if other.name == name or (other is not campaign and same_name(other.name, name)):
                raise Illegal(f"This server already has a campaign called {other.name}.")
        gm.log("renamed the campaign", campaign.name, name)
        campaign.name = name


async def _end_games(gm: GmTransaction, campaign: CampaignRow) -> str:
    """End all of a campaign's games in one statement, since there may be thousands."""
    no_wait = {"waiting_for": None, "waiting_since": None, "due_at": None, "reminded": 0}
    ended = await gm.session.scalars(
        update(GameRow)
        .where(GameRow.campaign_id == campaign.id, GameRow.open_in.is_not(None))
        .values(status=Status.ABANDONED, open_in=None, ended_at=gm.referee.now(), can_undo=False, **no_wait)
        .returning(GameRow.id)
    )
    gm.ended = sorted(ended)
    return f"Games under way that end with no result: {len(gm.ended)}." if gm.ended else ""


async def _contents(gm: GmTransaction, campaign: CampaignRow) -> str:
    characters, games = [
        await gm.session.scalar(select(func.count()).select_from(table).filter_by(campaign_id=campaign.id))
        for table in (CharacterRow, GameRow)
    ]
    return f"{characters} character{'' if characters == 1 else 's'} and {games} game{'' if games == 1 else 's'}"


class Archive(Act):
    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign()
        gm.ask(
            f"Archive {campaign.name}?",
            "Nobody can play in it until /gm campaign restore. Its history and leaderboard can still be read.",
            await _end_games(gm, campaign),
        )
        campaign.archived = True
        gm.log(f"archived {campaign.name}", "going", "archived")


async def _archived(gm: GmTransaction) -> dict[str, CampaignRow]:
    rows = await gm.session.scalars(select(CampaignRow).filter_by(guild_id=gm.caller.guild_id, archived=True))
    return {row.name: row for row in list(rows) if await access.is_gm(gm.session, row, gm.caller)}


async def archived_names(referee: Referee, caller: Caller) -> list[str]:
    async with looking(referee, caller) as gm:
        return list(await _archived(gm))


class Restore(Act):
    name: str

    async def do(self, gm: GmTransaction) -> None:
        if not (his := await _archived(gm)):
            await gm.campaign()
            raise Illegal("This server has no archived campaign of which you are a GM.")
        campaign = await gm.require_gm_of(his[find_name(self.name, his, "archived campaign of yours")])
        campaign.archived = False
        await access.enrol(gm.session, campaign, gm.caller.user_id)
        gm.log(f"restored {campaign.name}", "archived", "going")


class Reset(Act):
    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign()
        contents = await _contents(gm, campaign)
        gm.ask(
            f"Reset {campaign.name}?",
            f"This deletes its {contents}, with their history and seasons, for good. /campaign export keeps a copy.",
            "Its players, GMs, house rules, maps, scenarios and audit log stay.",
            await _end_games(gm, campaign),
        )
        old = await access.add_campaign(gm.referee, gm.session, gm.caller, "")
        hidden.discard(old)
        for table in (GameRow, CharacterRow, HistoryRow, TrackerRow, SeasonRow):
            await gm.session.execute(update(table).filter_by(campaign_id=campaign.id).values(campaign_id=old.id))
        gm.log(f"reset {campaign.name}", contents, "empty")


class Delete(Act):
    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign()
        gm.require_owner(campaign, "delete it")
        contents = await _contents(gm, campaign)
        gm.ask(
            f"Delete {campaign.name}?",
            f"This deletes its {contents}, and its house rules, maps, scenarios and audit log, for good. "
            "/campaign export keeps a copy.",
            await _end_games(gm, campaign),
        )
        gm.log(f"deleted {campaign.name}", contents, "gone")
        hidden.discard(campaign)
