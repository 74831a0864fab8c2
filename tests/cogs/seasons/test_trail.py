import re

import pytest

from tests.cogs.seasons.club import DAY, Club
from tests.table import reply, said, words


@pytest.mark.rule("season.trail")
async def test_the_trail_is_played_by_buttons_to_the_railhead_with_one_player_away(table):
    club = Club(table)
    await table.slash(table.ann, "campaign create", name="Spring")
    rules = b"[season.rounds.values]\ntable = 2\n[western.scenarios.values]\nmen = 3"
    asked = await table.slash(table.ann, "gm rules upload", file=("r.toml", rules))
    await table.press(table.ann, "Confirm", reply(asked))
    await table.slash(table.bob, "campaign join")
    await table.slash(table.ann, "season start", game="western", rounds=3, days=1)
    assert "The herd is at Brazos Range" in words(club.post_with("Make my choice"))
    await club.choose(table.ann, "Rustle", "Hire a hand")
    await table.env.advance_time(0.35 * DAY)
    thread = await club.thread_of(table.ann)
    assert thread.name.startswith("Round 1 · The drive at Brazos Range")
    assert "Rustlers 4 of 4" in words(table.panel(thread))
    await club.advance()
    assert "Hired a hand at Brazos Range, for $30" in said(await table.slash(table.ann, "campaign history"))
    await club.choose(table.ann, "Sign on as a drover")
    await club.advance()
    await club.choose(table.ann, "Guard the pens")
    await club.advance()
    assert len(club.posts("Clarion · round")) == 2
    assert re.search(r"Champion:.*\d+ points?", words(club.posts("Season over")[0]))
