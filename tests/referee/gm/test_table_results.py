"""A real table's result outlasts a rename, and is taken back from all its gangs or none."""

import re

import pytest
from sqlalchemy import select

from models.campaigns import CharacterRow, TrackerRow
from referee.games import moves
from rules.core.decisions import Answer
from tests.cogs.gangwar.club import change, found
from tests.referee.transfer.copies import exported, imported
from tests.table import reply, said, words


async def test_a_result_is_saved_after_a_gang_and_a_fighter_are_renamed(table, gm):
    await found(table, ann="Rats", bob="Saints")
    leader = (await gm.sheets())[0].fighters[0]
    await gm.table_result("Rats", "Saints", confirm=False)
    review = table.panel()
    await table.slash(table.ann, "gang rename", fighter=leader.name, name="Renamed")
    await gm.set("Rats", "name", "Mice")
    await gm.set("Saints", "name", "Rats")
    assert "is saved" in said(await table.press(table.boss, "Confirm", review))
    mice, rats = await gm.sheets()
    assert (mice.wins, rats.wins, rats.games) == (1, 0, 1)
    assert mice.member("Renamed").experience > leader.experience + 10


async def test_a_result_and_sheets_that_were_stored_without_ids_outlast_a_rename(table, gm):
    await found(table, ann="Rats", bob="Saints")
    leader = (await gm.sheets())[0].fighters[0]
    await gm.table_result("Rats", "Saints", confirm=False)
    review, newer_fields = table.panel(), re.compile(r',"id":\d+|,"paid":\{[^}]*\}|,"characters":\[[^]]*\]')
    async with table.referee.write(table.guild.id) as session:
        for kind, column in ((CharacterRow, "sheet"), (TrackerRow, "saved")):
            for row in (await session.scalars(select(kind))).all():
                stored, removed = newer_fields.subn("", getattr(row, column))
                assert removed
                setattr(row, column, stored)
    await table.slash(table.ann, "gang rename", fighter=leader.name, name="Renamed")
    await table.press(table.boss, "Confirm", review)
    assert (await gm.sheets())[0].member("Renamed").experience > leader.experience + 10


async def test_a_gm_takes_a_result_back_once(table, gm):
    await found(table, ann="Rats", bob="Saints")
    before = await gm.sheets()
    await gm.table_result("Rats", "Saints")
    saved = table.panel()
    assert "Only a GM" in said(await table.press(table.bob, "Take back", saved))
    assert "Only a GM" in said(await table.slash(table.bob, "initiative undo"))
    await table.press(table.boss, "Yes", reply(await table.press(table.boss, "Take back", saved)))
    assert await gm.sheets() == before
    assert "took back a real table's result" in said(await table.slash(table.bob, "campaign history"))
    assert "taken back already" in said(await table.slash(table.boss, "initiative undo"))


async def test_an_imported_result_can_be_taken_back(table, gm):
    await found(table, ann="Rats", bob="Saints")
    before = await gm.sheets()
    await gm.table_result("Rats", "Saints")
    after = await gm.sheets()
    await imported(table, await exported(table))
    await table.press(table.boss, "Yes", reply(await table.slash(table.boss, "initiative undo")))
    assert await gm.sheets() == after + before


async def test_an_earlier_result_is_taken_back_only_with_those_that_followed(table, gm):
    await found(table, ann="Rats", bob="Saints", cat="Kings")
    before = await gm.sheets()
    await gm.table_result("Rats", "Saints")
    await gm.table_result("Kings", "Saints")
    (first,) = await table.boss.autocomplete(table.channel, "initiative undo", "result", "rats")
    assert "Saints has changed since" in said(await table.slash(table.boss, "initiative undo", result=first["value"]))
    asked = reply(await table.slash(table.boss, "initiative undo", result=first["value"], overwrite=True))
    assert "Kings goes back" in words(asked)
    await table.press(table.boss, "Yes", asked)
    assert await gm.sheets() == before


async def test_a_rewind_that_overwrites_a_tables_result_takes_it_from_every_gang(table, gm):
    await found(table, ann="Rats", bob="Saints")
    before = await gm.sheets()
    await table.slash(table.ann, "gangwar start", scenario="loss-of-grace", gangs=2)
    await gm.sure("game end", play_out=True)
    await gm.table_result("Saints", "Rats")
    await gm.sure("game rewind", overwrite=True)
    assert await gm.sheets() == before


async def test_a_rewind_that_overwrites_a_later_game_takes_it_from_every_player(table, darts, gm):
    await darts()
    await table.play_out()
    await darts(blue=table.bob)
    game = await table.game()
    await moves.give_order(
        table.referee, table.caller(table.ann), game.id, game.number, Answer("give-up"), is_sure=True
    )
    assert (await gm.sheets())[1].wins == 1
    await gm.sure("game rewind", game=1, overwrite=True)
    assert [sheet.wins for sheet in await gm.sheets()] == [0, 0]


@pytest.mark.rule("gangwar.handicap")
@pytest.mark.parametrize(("scenario", "rating"), [("loss-of-grace", "1,500"), ("park", "1,200")])
async def test_a_handicap_counts_a_hired_gun_as_the_result_does(table, gm, scenario, rating):
    await found(table, ann="Rats", bob="Saints")
    for member, sheet, wanted in zip((table.ann, table.bob), await gm.sheets(), (1200, 1000), strict=True):
        await change(table, member, rating_adjustment=wanted - sheet.rating)
    await gm.set("Rats", "hired gun", "Tallow Jack")
    options = {"scenario": scenario} if scenario == "park" else {}
    assert f"Rats, {rating} against" in said(await table.slash(table.ann, "initiative handicap", **options))
    assert f"Rats ({rating})" in said(await table.slash(table.ann, "initiative result", scenario=scenario))
