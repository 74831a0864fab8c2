import pytest

from tests.cogs.seasons.club import Club
from tests.table import words


@pytest.mark.rule("season.front")
async def test_a_short_front_is_played_by_buttons_with_one_commander_away(table):
    club = Club(table)
    await club.start(table.ann, table.bob, game="platoon", rounds=3)
    assert "You fight for the Allies at the crossroads." in words(await club.card(table.ann))
    await club.choose(table.ann, "Raid his supplies", "Buy a rocket team")
    await club.stop_waiting()
    assert (await club.thread_of(table.ann)).name.startswith("Round 1 · The battle for the crossroads")
    card = words(await club.card(table.ann))
    assert "rocket team 2/2" in card and "has raided" in card
    await club.advance()
    for _ in range(2):
        await club.choose(table.ann, "Attack")
        await club.advance()
    season = await club.season()
    assert season.is_over and season.contender(2).sits_out
    assert all(fixture.result.facts for fixture in season.fixtures)
    assert len(club.posts("The Front Line · round")) == 2 and "Champion" in words(club.posts("Season over")[0])
