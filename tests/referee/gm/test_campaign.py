"""`/gm player`, `/gm campaign`, the audit log and the secret roll."""

import pytest

from referee.errors import Forbidden
from tests.databases import contents
from tests.table import parts, pings, reply, said, words


async def test_a_removed_player_loses_his_seat_and_may_come_back(table, darts, gm):
    await darts(blue=table.bob)
    await table.suggested()
    await gm.sure("player remove", player=table.bob)
    assert [seat.user_id for seat in (await table.game()).people] == [table.ann.id]
    await table.play_out()
    await darts(red=table.bob)
    assert len(await gm.sheets()) == 2


async def test_a_banned_player_stays_out_until_he_is_unbanned(table, darts, gm):
    await darts(blue="open")
    await gm.sure("player ban", player=table.bob)
    assert "banned" in said(await table.press(table.bob, "Join"))
    assert "banned" in await gm("game seat", seat="blue", to=table.bob)
    with pytest.raises(Forbidden, match="banned"):
        await darts(table.guild.create_text_channel("other"), red=table.bob)
    assert f"Banned: <@{table.bob.id}>" in await gm("staff show")
    await gm("player unban", player=table.bob)
    await table.press(table.bob, "Join")
    assert (await table.game()).status == "playing"


async def test_an_archived_campaign_can_be_read_and_restored(table, darts, gm):
    await darts()
    await table.suggested()
    await gm("campaign rename", name="Chicago")
    await gm.sure("campaign archive")
    (sheet,) = await gm.sheets()
    assert (await table.game()).has_ended
    assert sheet.name in said(await table.slash(table.bob, "campaign leaderboard", campaign="Chicago"))
    assert "archived" in await gm("game rewind")
    await gm("campaign restore", table.ann, name="chicago")
    await darts()
    assert await gm.sheets() == [sheet]


async def test_a_reset_keeps_the_staff_and_the_log_and_a_delete_keeps_nothing(table, darts, gm, database_url):
    await darts()
    await gm("staff add", player=table.bob)
    assert "1 character and 1 game → empty" in await gm.sure("campaign reset", table.bob)
    left = {name for name, rows in (await contents(database_url)).items() if rows}
    assert left == {"campaigns", "members", "audit", "rulebooks"}
    await darts()
    await gm.sure("campaign delete", table.ann)
    assert {name for name, rows in (await contents(database_url)).items() if rows} == {"rulebooks"}


async def test_a_manager_can_set_a_server_up_before_its_first_game(table, gm):
    assert "Only a GM" in await gm("campaign pace", table.ann, remind=12)
    await gm("campaign pace", remind=12)
    assert "Reminders: 12 hours" in await gm("staff show")


async def test_a_secret_roll_is_seen_only_by_gms(table, darts, gm):
    await darts()
    rolled = await table.slash(table.boss, "gm roll", expression="1d1+41", why="the ambush")
    assert rolled.response.ephemeral and not rolled.followups and "42" in said(rolled)
    log = await gm("log", table.ann)
    assert f"<@{table.boss.id}> rolled" in log and "42 (in secret). Why: the ambush" in log


async def test_the_log_turns_pages_and_downloads_whole(table, darts, gm):
    await darts()
    for number in range(7):
        await gm("campaign rename", name=f"{'long ' * 18}{number}")
    card = reply(await table.slash(table.boss, "gm log"))
    assert "The campaign →" not in words(card)
    await table.press(table.boss, "Older", card)
    assert "The campaign →" in words(card)
    (file,) = reply(await table.press(table.boss, "Download", card)).attachments
    text = (await file.read()).decode("utf-8-sig")
    assert text.count("renamed") == 7 and f"{'long ' * 18}6" in text and f"<@{table.boss.id}>" in text


@pytest.mark.parametrize("name", ["@everyone", "[a](http://b) [c](http://d)", "\u2063<@&1> `x`\n# y", "_" * 100])
async def test_names_and_reasons_stay_text(table, darts, gm, name):
    await darts()
    earlier = len(table.env.http_requests)
    answers = [
        await table.slash(table.boss, "gm campaign rename", name=name, why=name),
        await table.slash(table.boss, "gm character set", character="#1", field="name", value=name),
        await table.slash(table.boss, "gm log"),
    ]
    assert len(await gm.audit()) == 2
    assert pings(table.env.http_requests[earlier:]) == []
    for message in (reply(answer).message for answer in answers):
        text = message.content + "".join(part.get("content", "") for part in parts(message))
        assert not any(live in text for live in ("@everyone", "http://", "[a]", "<@&1>", "`x`", "\n# y", "__"))
