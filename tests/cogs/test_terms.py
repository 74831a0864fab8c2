"""The options that every start command shares: `pace`, `friendly` and `map`."""

import pytest
from discord import app_commands
from sqlalchemy import select

from models.campaigns import CharacterRow
from referee.games import lobby
from referee.games.terms import Terms
from rules.catalog import games
from tests.table import one_game_a_career, reply, said, words


async def sheets(table):
    async with table.referee.read() as session:
        return list(await session.scalars(select(CharacterRow.sheet)))


async def test_every_command_that_starts_a_game_has_the_three_options(table):
    commands = {one.qualified_name: one for one in table.env.bot.tree.walk_commands()}
    starting = [name for name in commands if name.endswith(" start")] + ["riot watch", "stampede drive", "play"]
    starting = [name for name in starting if name.split()[0] not in ("initiative", "season")]
    assert len(starting) >= 11
    for name in starting:
        assert isinstance(commands[name], app_commands.Command)
        assert {"pace", "friendly", "map"} <= {option.name for option in commands[name].parameters}, name


async def test_a_game_takes_the_campaigns_pace_unless_it_names_one(table):
    await table.slash(table.boss, "gm campaign pace", usual="daily")
    await table.slash(table.ann, "platoon start", open=True)
    assert (await table.game()).pace == "daily"
    assert "Daily pace" in words(table.panel())
    other = table.guild.create_text_channel("other")
    await table.bob.slash(other, "platoon start", open=True, pace="live")
    assert (await table.game(other)).pace == "live"


async def test_a_map_is_picked_by_name_and_a_wrong_name_lists_the_right_ones(table):
    refusal = said(await table.slash(table.ann, "platoon start", map="moon"))
    assert "moon" in refusal and "crossroads, village" in refusal
    await table.slash(table.ann, "platoon start", map=" Village")
    assert (await table.game()).state.map_name == "village"


async def test_play_carries_its_options_through_its_cards(table):
    home = reply(await table.slash(table.ann, "play", pace="daily", map="village"))
    card = reply(await table.pick(table.ann, "platoon", home))
    card = reply(await table.press(table.ann, "Friendly: no", card))
    await table.press(table.ann, "Play alone", card)
    assert Terms.of(await table.game()) == Terms("daily", True, "village")


async def test_a_friendly_ties_up_no_character_and_changes_no_career(table):
    other = table.guild.create_text_channel("other")
    await table.slash(table.ann, "gangster create", name="Kit")
    before = await sheets(table)
    await table.slash(table.ann, "robbery start", friendly=True)
    assert (await table.game()).state.seat("gang1").name == "Kit"
    await table.ann.slash(other, "robbery start")
    assert not (await table.game(other)).friendly
    await table.press(table.ann, "Leave", reply(await table.slash(table.ann, "game leave")))
    assert "It was a friendly" in words(table.panel())
    assert await sheets(table) == before
    await table.press(table.ann, "Play again")
    assert (await table.game()).friendly and not (await table.game()).has_ended


@pytest.mark.parametrize("seat", [0, -1])
async def test_a_friendly_needs_no_character_and_makes_none(table, seat):
    for number, name in enumerate(one_game_a_career(), 1):
        caller = table.caller(table.ann, table.guild.create_text_channel(f"table-{number}"))
        seating = {games()[name].roles({})[seat].id: table.ann.id}
        assert (await lobby.open_game(table.referee, caller, name, {}, seating, Terms(friendly=True))).state
    assert await sheets(table) == []
