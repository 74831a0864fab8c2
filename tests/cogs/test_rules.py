"""`/rules`, `/gm rules` and `/game verify`."""

import pytest
from sqlalchemy import select

from models.campaigns import AuditRow
from referee.campaigns.access import rulebook_for
from rules.core.rulebook import standard_rulebook
from rules.core.verifying import read_record, verify
from tests.table import reply, said, words

FASTER = b"[reaction.move.values]\nnormal = 10\n"


async def upload(table, member, data=FASTER, **options):
    return await table.slash(member, "gm rules upload", file=("rules.toml", data), **options)


async def confirm(table, member, asked):
    return await table.press(member, "Confirm", reply(asked))


async def normal_move(table):
    return (await rulebook_for(table.referee, table.caller(table.bob))).values["reaction.move"]["normal"]


@pytest.fixture
async def faster(table):
    await confirm(table, table.ann, await upload(table, table.ann, why="small table"))


async def test_a_rule_comes_with_its_grade_ruling_and_numbers(table):
    text = said(await table.slash(table.ann, "rules", query="fast mvoe"))
    assert "reaction.move" in text and "not the publisher's" in text and "Our ruling" in text and "Normal: 8" in text
    assert "A printed rule" in said(await table.slash(table.ann, "rules", query="gangsters.weapons"))
    assert "No rule matches" in said(await table.slash(table.ann, "rules", query="zzqqxx"))


async def test_rules_can_be_browsed_and_shown_to_everyone(table):
    card = reply(await table.slash(table.ann, "rules"))
    card = reply(await table.pick(table.ann, "reaction", card))
    card = reply(await table.pick(table.ann, "reaction.move", card))
    shown = reply(await table.press(table.ann, "Show everyone", card))
    assert "Normal: 8" in words(shown) and not shown.ephemeral


async def test_download_edit_upload_see_the_difference_and_confirm(table):
    file = await reply(await table.slash(table.ann, "gm rules download")).attachments[0].read()
    assert "nothing to change" in said(await upload(table, table.ann, file))
    asked = await upload(table, table.ann, file.replace(b"values]\nnormal = 8", b"values]\nnormal = 10"), why="small")
    assert "Make 1 change" in said(asked) and "reaction.move, normal: 8 → 10" in said(asked)
    assert await normal_move(table) == 8
    await table.restart()
    told = await confirm(table, table.ann, asked)
    assert await normal_move(table) == 10
    assert "8 → 10" in said(told) and not reply(told).ephemeral
    async with table.referee.read() as session:
        act = (await session.scalars(select(AuditRow))).one()
    assert (act.user_id, act.why) == (table.ann.id, "small")
    assert (act.before, act.after) == ("reaction.move normal = 8", "reaction.move normal = 10")


async def test_players_see_the_house_rules_and_other_servers_do_not(table, faster):
    assert "normal: 8 → 10" in said(await table.slash(table.bob, "rules"))
    text = said(await table.slash(table.bob, "rules", query="reaction.move"))
    assert "Normal: 10 ✎" in text and "marks your GM's" in text
    other = table.env.create_guild()
    stranger = other.add_member(table.env.create_user("eve"))
    assert "standard rules" in said(await stranger.slash(other.create_text_channel("far"), "rules"))


async def test_a_changed_table_is_rolled_on_and_marked(table):
    await confirm(table, table.ann, await upload(table, table.ann, b"[reaction.tests.tables.rally]\n0-2 = carry on"))
    options = {"value": 1, "dice": "6 6"}
    assert "Carry on ✎" in said(await table.slash(table.bob, "table", name="reaction.tests.rally", **options))
    assert "Carry on ✎ · 100%" in said(await table.slash(table.bob, "odds", expression="reaction.tests.rally"))


async def test_a_game_under_way_keeps_its_values(table, darts):
    await darts()
    await confirm(table, table.ann, await upload(table, table.ann))
    assert (await table.game()).rulebook.fingerprint == standard_rulebook().fingerprint
    assert "began with**\n• reaction.move, normal: 8" in said(
        await table.slash(table.bob, "rules", query="reaction.move")
    )
    elsewhere = table.guild.create_text_channel("second")
    await darts(elsewhere, red=table.bob)
    assert (await table.game(elsewhere)).rulebook.values["reaction.move"]["normal"] == 10


async def test_only_a_gm_may_ask_or_confirm(table, faster):
    for result in (
        await table.slash(table.bob, "gm rules download"),
        await table.slash(table.bob, "gm rules reset"),
        await upload(table, table.bob),
    ):
        assert "Only a GM" in said(result)
    asked = await table.slash(table.boss, "gm rules reset")
    await table.env.bot.http.edit_member(table.guild.id, table.boss.id, roles=[])
    assert "Only a GM" in said(await confirm(table, table.boss, asked))
    assert await normal_move(table) == 10


async def test_a_difference_that_is_out_of_date_cannot_be_confirmed(table):
    first, second = await upload(table, table.ann), await upload(table, table.ann, FASTER.replace(b"10", b"12"))
    await confirm(table, table.ann, first)
    assert "have changed since" in said(await confirm(table, table.ann, second))
    assert await normal_move(table) == 10


@pytest.mark.parametrize("options", [{}, {"rule": "reaction.move"}])
async def test_reset_asks_first(table, faster, options):
    asked = await table.slash(table.ann, "gm rules reset", **options)
    assert "10 → 8" in said(asked) and await normal_move(table) == 10
    await confirm(table, table.ann, asked)
    assert await normal_move(table) == 8
    assert "no house rules" in said(await table.slash(table.ann, "gm rules reset"))


async def test_a_bad_file_changes_nothing(table, faster):
    assert "Did you mean “normal”" in said(await upload(table, table.ann, FASTER.replace(b"normal", b"norml")))
    assert "512 kB" in said(await upload(table, table.ann, b" " * 600_000))
    assert await normal_move(table) == 10


async def test_verify_keeps_the_secret_until_the_end_and_then_gives_a_record(table, darts):
    await darts(blue=table.bob)
    early = said(await table.slash(table.cat, "game verify"))
    game = await table.play_out()
    assert game.commitment in early and game.secret not in early
    result = await table.slash(table.cat, "game verify", commitment=game.commitment)
    assert said(result).startswith("**Verified") and "Red: " in said(result) and "Blue: " in said(result)
    record = read_record(await reply(result).attachments[0].read())
    assert record.secrets[0].secret == game.secret and record.rolls and not verify(record).fault
    other = table.env.create_guild()
    stranger = other.add_member(table.env.create_user("eve"))
    assert "no such game" in said(await stranger.slash(other.create_text_channel("far"), "game verify", game=game.id))
