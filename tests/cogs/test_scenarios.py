import shutil
from contextlib import contextmanager

import pytest

from rules.catalog import games
from rules.core import bundled
from tests.table import buttons, reply, said
from views.presenter import presenters

SCENARIO = """
game = "riot"
title = "Trouble at the docks {number}"
briefing = "{briefing}"
maps = ["docks"]
cruisers = 1
"""


@contextmanager
def added_scenarios(folder, monkeypatch, count):
    """Add a map and some scenarios on it as data files, as if they had been there when the bot started."""
    shutil.copy(bundled.map_files()["quarantine-line"], folder / "docks.tmx")
    with monkeypatch.context() as patch:
        patch.setitem(bundled.map_files(), "docks", folder / "docks.tmx")
        for number in range(count):
            file = folder / f"docks-{number}.toml"
            file.write_text(SCENARIO.format(number=number, briefing="Hold the *line*. " * 30))
            patch.setitem(bundled.scenario_files(), file.stem, file)
        games.cache_clear()
        presenters.cache_clear()
        try:
            yield
        finally:
            games.cache_clear()
            presenters.cache_clear()


async def test_scenarios_that_are_only_data_files_are_listed_and_played(table, tmp_path, monkeypatch):
    with added_scenarios(tmp_path, monkeypatch, 20):
        assert "/scenario list" in said(await table.slash(table.ann, "help"))
        offered = await table.ann.autocomplete(table.channel, "scenario start", "name", "docks 12")
        assert [choice["value"] for choice in offered] == ["docks-12"]
        first_page = await table.slash(table.ann, "scenario list")
        assert "page 1 of 3" in said(first_page)
        assert "page 2 of 3" in said(await table.press(table.ann, "More", reply(first_page)))

        await table.slash(table.ann, "scenario start", name="trouble at the DOCKS 12")
        await table.suggested()
        game = await table.game()
        assert (game.state.scenario, game.state.map_name) == ("docks-12", "docks")


async def test_the_list_starts_a_scenario(table):
    await table.pick(table.ann, "watch", reply(await table.slash(table.ann, "scenario list")))
    assert (await table.game()).game.name == "watch"


async def test_every_scenario_seats_a_friend(table):
    for number, name in enumerate(games()):
        host, friend = table.member(f"host{number}"), table.member(f"friend{number}")
        channel = table.guild.create_text_channel(name)
        await host.slash(channel, "scenario start", name=name, player2=friend)
        game = await table.game(channel)
        assert (game.game.name, [seat.user_id for seat in game.seats[:2]]) == (name, [host.id, friend.id])


@pytest.mark.parametrize("name", ["robbery", "riot", "gunfight", "giant-killer"])
async def test_a_game_grows_to_fit_the_open_seats(table, name):
    await table.slash(table.ann, "scenario start", name=name, open=3)
    assert [seat.holder for seat in (await table.game()).seats[:4]] == ["person", "open", "open", "open"]
    assert any(button["label"].startswith("Join") for button in buttons(table.panel()))


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"name": "heist"}, "no scenario called “heist”"),
        ({"name": "capture", "open": 2}, "has seats for 2 players, and that makes 3"),
        ({"name": "gunfight", "open": 7}, "has seats for 4 players, and that makes 8"),
    ],
)
async def test_a_start_that_cannot_be_is_refused_in_private(table, options, refusal):
    answer = await table.slash(table.ann, "scenario start", **options)
    assert refusal in said(answer)
    assert reply(answer).flags.ephemeral
