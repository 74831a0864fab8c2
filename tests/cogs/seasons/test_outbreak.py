import re

import pytest

from tests.cogs.seasons.club import Club
from tests.table import reply, words


@pytest.mark.rule("season.outbreak")
async def test_officers_hold_the_city_for_three_rounds_with_one_of_them_away(table):
    club = Club(table)
    await table.slash(table.ann, "campaign create", name="Winter")
    asked = await table.slash(table.ann, "gm rules upload", file=("r.toml", b"[season.rounds.values]\ntable = 2"))
    await table.press(table.ann, "Confirm", reply(asked))
    await table.slash(table.bob, "campaign join")
    await table.slash(table.ann, "season start", game="riot", rounds=3)
    assert "The chief's roster" in words(club.post_with("Make my choice"))
    await club.choose(table.ann, "Freight Yard", "Meet the neighbours")
    await club.stop_waiting()
    thread = await club.thread_of(table.ann)
    state, fixture = (await table.game(thread)).state, await club.fixture_of(table.ann)
    assert thread.name.startswith("Round 1 · The gates at Freight Yard")
    assert (state.map_name, state.size) == ("freight-yard", fixture.options["size"])
    await table.press(table.ann, "Deploy", table.panel(thread))
    await club.advance()
    assert club.posts("The City Dispatch · round 1")
    await club.card(table.ann)
    await club.advance()
    assert "The whole city is marching on" in words(club.post_with("Make my choice"))
    await club.advance()
    assert (await club.season()).contender(2).sits_out
    assert re.search(r"Champion:.*\d+ points?", words(club.posts("Season over")[0]))
