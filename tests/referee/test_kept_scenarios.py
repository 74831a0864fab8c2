"""A game keeps the scenario and the map that it began with, whatever becomes of their files."""

import json

import pytest
from sqlalchemy import func, select

from models.campaigns import RulebookRow
from rules.catalog import games
from rules.core import bundled
from tests.cogs.test_scenarios import added_scenarios
from tests.referee.transfer.copies import begin, exported, imported, start_afresh, upload
from tests.table import reply, said, words


@pytest.fixture
async def orphaned(table, tmp_path, monkeypatch):
    """Ann is playing a scenario whose file and map have since been removed."""
    with added_scenarios(tmp_path, monkeypatch, 1):
        await table.slash(table.ann, "scenario start", name="docks-0")
    bundled.our_map.cache_clear()
    assert "docks-0" not in games()
    assert "docks" not in bundled.map_files()


async def test_it_is_listed_and_plays_to_its_end_and_its_player_can_be_erased(table, orphaned):
    assert "Trouble at the docks 0" in said(await table.slash(table.ann, "game list"))
    await table.play_out()
    assert "Trouble at the docks 0" in words(table.panel())
    asked = await table.press(table.ann, "Erase", reply(await table.slash(table.ann, "privacy")))
    await table.press(table.ann, "Erase it on this", reply(asked))
    assert "server: nothing" in said(await table.slash(table.ann, "privacy"))


async def test_it_plays_on_at_a_bot_that_never_had_the_files(table, orphaned, tmp_path):
    data = await exported(table)
    await start_afresh(table, tmp_path)
    await imported(table, data)
    assert (await table.play_out()).state.map_name == "docks"


async def test_an_imported_map_is_checked_as_its_file_was(table, orphaned):
    file = json.loads(await exported(table))
    file["rulebooks"][0]["kept"]["maps"][0]["places"] = []
    assert "The map docks cannot be used: it needs" in said(await upload(table, json.dumps(file).encode()))


async def test_two_games_of_one_scenario_store_it_once(table):
    await begin(table, table.ann, "gunfight")
    await begin(table, table.bob, "gunfight", table.guild.create_text_channel("other"))
    async with table.referee.read() as session:
        assert await session.scalar(select(func.count()).select_from(RulebookRow)) == 1
