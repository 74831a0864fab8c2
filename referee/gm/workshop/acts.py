"""A GM's acts that save and remove his campaign's maps and scenarios."""

from typing import Any

from msgspec import structs
from sqlalchemy.ext.asyncio import AsyncSession

from models.workshop import WorkRow
from referee.errors import Stale
from referee.gm.acts import Act, GmTransaction
from referee.workshop.works import Kind, Work, find_work, require_room, work_named, works_of
from rules.catalog import saved_scenario
from rules.core.bundled import map_files
from rules.core.errors import Illegal
from rules.core.scenario_game import ScenarioGame


async def scenarios_on(session: AsyncSession, campaign_id: int | None, map: str) -> list[ScenarioGame[Any, Any, Any]]:
    """List the campaign's scenarios that name a map."""
    scenarios = [saved_scenario(row.saved) for row in await works_of(session, campaign_id, "scenario")]
    return [game for game in scenarios if map in game.scenario.maps]


class Save(Act):
    work: Work

    async def do(self, gm: GmTransaction) -> None:
        campaign, work = await gm.campaign(), self.work
        await require_room(gm.session, campaign.id, work.kind, work.name, work.source)
        if work.kind == "scenario":
            own = {row.name for row in await works_of(gm.session, campaign.id, "map")}
            if gone := set(saved_scenario(work.saved).scenario.maps) - own - set(map_files()):
                raise Stale(f"The map {min(gone)} has been removed since, so nothing was saved. Upload it again.")
        if old := await work_named(gm.session, campaign.id, work.kind, work.name):
            await gm.session.delete(old)
            await gm.session.flush()
        by = {"campaign_id": campaign.id, "author_id": gm.caller.user_id, "at": gm.referee.now()}
        gm.session.add(WorkRow(**structs.asdict(work), **by))
        gm.log(f"{'changed' if old else 'added'} the {work.kind} {work.name}")
        start = f"name:{work.name}" if work.kind == "scenario" else f"name:{work.made_for} map:{work.name}"
        gm.note = f"Play it with /scenario start {start}"
        gm.ask(f"{'Replace' if old else 'Save'} the {work.kind} {work.name}?")


class Remove(Act):
    kind: Kind
    name: str

    async def do(self, gm: GmTransaction) -> None:
        campaign = await gm.campaign()
        row = await find_work(gm.session, campaign.id, self.kind, self.name)
        if self.kind == "map" and (users := await scenarios_on(gm.session, campaign.id, row.name)):
            names = ", ".join(game.name for game in users[:8])
            raise Illegal(f"{row.name} is a map of your scenario {names}. Give that another map, or remove it, first.")
        await gm.session.delete(row)
        gm.log(f"removed the {self.kind} {row.name}")
        gm.ask(
            f"Remove the {self.kind} {row.name}?",
            f"Games that have begun with it play on. /gm {self.kind} download keeps a copy.",
        )
