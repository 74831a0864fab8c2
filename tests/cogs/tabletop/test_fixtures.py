"""A real table's result settles a season's fixture in each game, and a GM can take it back."""

import pytest

from tests.cogs.seasons.club import Club
from tests.cogs.tabletop.player import Player
from tests.table import reply, words


async def enter_a_war(player, sheet):
    await player.slash("initiative result", scenario="loss-of-grace")
    assert "a season’s fixture" in player.card
    await player.pick("Who won", *(["attackers"] if "Alliance" in player.card else [sheet.name]))


@pytest.mark.parametrize(
    ("game", "career", "command", "enter"),
    [("gangwar", "gang", "/initiative result", enter_a_war)],
)
async def test_a_result_settles_a_fixture_and_is_taken_back(table, game, career, command, enter):
    club, ann = Club(table), Player(table, table.ann)
    await club.start(table.boss, table.ann, game=game)
    await club.choose(table.ann)
    await club.choose(table.boss)
    assert command in words(club.posts("the fixtures")[-1])
    before = await ann.sheet(career)

    await enter(ann, before)
    await ann.press("Work it out")
    await table.press(table.boss, "Confirm")
    fixture, shown = await club.fixture_of(table.ann), await club.shown()
    assert shown.contender_of(table.ann.id).id in fixture.result.winners and fixture.id not in shown.channels
    assert await ann.sheet(career) != before

    saved = next(post for post in reversed(club.posts()) if "saved" in words(post))
    await table.press(table.boss, "Yes", reply(await table.press(table.boss, "Take back", saved)))
    assert (await club.fixture_of(table.ann)).result is None and await ann.sheet(career) == before
