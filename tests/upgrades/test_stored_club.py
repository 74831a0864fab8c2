"""The club that each release since 0.2.0 stored still opens, and plays on."""

import pytest
from sqlalchemy import update

from models.games import GameRow
from models.seasons import SeasonRow
from referee.callers import Caller
from referee.games import lobby, moves
from referee.seasons import steps, stored
from tests.referee.transfer.copies import imported
from tests.table import open_table
from tests.upgrades.keepsakes import STORED
from tests.upgrades.opening import careers_add_up, rows, unpacked
from views.season.news import news_card

pytestmark = pytest.mark.parametrize(
    "release", sorted(path.parent for path in STORED.glob("*/club.db.xz")), ids=lambda folder: folder.name
)


async def everything_opens(table):
    """Return a caller from the club's server, and the id of its last season."""
    games, seasons = await rows(table, GameRow), await rows(table, SeasonRow)
    (by_post,) = [row for row in games if row.scenario == "park" and row.status == "playing"]
    caller = Caller(by_post.campaign.guild_id, 1, by_post.waiting_for)
    assert (await moves.look(table.referee, caller, by_post.id)).state.plans
    kinds = set()
    for row in seasons:
        shown = await stored.look(table.referee, caller, row.id)
        kinds.add(shown.season.game)
        with shown.rulebook.in_force():
            assert news_card(shown, 1).picture
    assert len(kinds) == 5
    job = await lobby.open_game(table.referee, caller, "harbour-job", {}, None)
    with job.rulebook.in_force():
        assert "Customs House" in {feature.name for feature in job.state.map.features}
    assert [part.name for part in job.state.cast] == ["Captain Rourke"]
    assert "elephant gun" in job.rulebook.values["gangsters.weapons"]
    return caller, max(row.id for row in seasons)


async def test_its_database_opens_and_its_season_runs_to_a_champion(release, tmp_path):
    (tmp_path / "old.db").write_bytes(unpacked(release, "club.db"))
    async with open_table(f"sqlite:///{tmp_path}/old.db") as table:
        caller, season_id = await everything_opens(table)
        referee, due = table.referee, steps.DueSeason(season_id, caller.guild_id)
        for _ in range(2):
            async with referee.write(caller.guild_id) as session:
                await session.execute(update(SeasonRow).values(choices_due=referee.now(), closes_at=referee.now()))
            while await steps.take_game_step(referee, due) or await steps.take_round_step(referee, due):
                pass
        season = (await stored.look(referee, caller, season_id)).season
        assert season.is_over and not season.is_called_off
        await careers_add_up(table)


async def test_its_export_imports(release, table):
    await imported(table, unpacked(release, "club.json"))
    await everything_opens(table)
    await careers_add_up(table)
