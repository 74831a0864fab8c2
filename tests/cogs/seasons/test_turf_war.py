import re

import pytest

from tests.cogs.seasons.club import Club
from tests.table import reply, words


@pytest.mark.rule("season.turf")
async def test_a_turf_war_is_played_by_buttons_to_a_champion_with_one_player_away(table):
    club = Club(table)
    await table.slash(table.ann, "campaign create", name="Winter")
    asked = await table.slash(table.ann, "gm rules upload", file=("r.toml", b"[season.rounds.values]\ntable = 2"))
    await table.press(table.ann, "Confirm", reply(asked))
    await table.slash(table.bob, "campaign join")
    await table.slash(table.ann, "season start", game="gangwar", rounds=3)
    await table.press(table.ann, "Trading post", await club.card(table.ann))
    await table.press(table.ann, "Back to my card", club.own_card(table.ann))
    assert "You hold Cinder Row. Each round: 1 point and 40 credits." in words(club.own_card(table.ann))
    await club.choose(table.ann, "Attack Sawbones")
    await club.stop_waiting()
    thread = await club.thread_of(table.ann)
    assert thread.name.startswith("Round 1 · The fight for Sawbones")
    await table.suggested(thread)
    await club.advance()
    assert club.posts("Siren · round 1")
    await club.choose(table.ann)
    await club.advance()
    await club.advance()
    assert (await club.season()).contender(2).sits_out
    assert re.search(r"Champion:.*\d+ points?", words(club.posts("Season over")[0]))
    assert (await club.shown()).running.club.sheet(1).games == 3
