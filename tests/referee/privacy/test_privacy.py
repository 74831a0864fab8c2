import json
from datetime import timedelta

import pytest

from models.campaigns import CampaignRow
from referee.games import lobby, moves
from referee.ledger import amending
from referee.privacy import removal
from referee.shards import Shards
from tests.referee.transfer.copies import everything, exported, upload
from tests.table import reply, said, words


async def named(table, member, name, kind="thrower"):
    async with amending(table.referee, table.caller(member)) as ledger:
        await ledger.create(kind, name)


async def erase(table, member, where="Erase it on this"):
    asked = await table.press(member, "Erase my data", reply(await table.slash(member, "privacy")))
    return await table.press(member, where, reply(asked))


async def downloaded(table, member):
    result = await table.press(member, "Download", reply(await table.slash(member, "privacy")))
    assert reply(result).ephemeral
    return await reply(result).attachments[0].read()


@pytest.fixture
async def played(table, darts):
    """Ann, the owner, is Zed. She has finished one game against Bob's Zed Junior, and is in another."""
    await named(table, table.ann, "Zed")
    await named(table, table.bob, "Zed Junior")
    await table.slash(table.ann, "gm staff add", player=table.cat, why="my flatmate")
    await table.slash(table.boss, "gm roll", expression="1d6", why=f"for <@{table.ann.id}> and Zed")
    await table.slash(table.ann, "platoon turn")
    await table.slash(table.bob, "platoon turn", opponent=table.ann, new=True)
    await darts(blue=table.bob)
    await table.play_out()
    await darts(blue=table.bob)


async def test_privacy_says_what_is_stored_and_stores_nothing_itself(table):
    before, result = await everything(table), await table.slash(table.ann, "privacy")
    assert "On this server: nothing" in said(result) and "30 days" in said(result) and reply(result).ephemeral
    assert json.loads(await downloaded(table, table.ann))["campaigns"] == []
    await erase(table, table.ann)
    assert await everything(table) == before


async def test_the_download_is_his_own_data_and_no_other(table, played):
    assert "1 campaign, 2 characters and 2 games" in said(await table.slash(table.ann, "privacy"))
    data = await downloaded(table, table.ann)
    (campaign,) = json.loads(data)["campaigns"]
    assert [character["sheet"]["name"] for character in campaign["characters"]] == ["Zed", "Captain Ashby"]
    assert [len(game["orders"]) for game in campaign["games"]] == [3, 0]
    assert campaign["owner"] and [act["why"] for act in campaign["audit"]] == ["my flatmate"]
    assert b"Junior" not in data and str(table.bob.id).encode() not in data


async def test_erasing_leaves_no_trace_of_him_and_the_others_play_on(table, played):
    bobs = said(await table.slash(table.bob, "campaign history", player=table.bob))
    await upload(table, await exported(table), table.ann)
    await erase(table, table.ann)
    rows = (await everything(table)).replace("Zed Junior", "")
    assert str(table.ann.id) not in rows and "Zed" not in rows and "flatmate" not in rows
    assert said(await table.slash(table.bob, "campaign history", player=table.bob)) == bobs
    assert "Stranger throws" in words(table.panel()) and f"<@{table.bob.id}>" in words(table.panel())
    assert "a former player" in said(await table.slash(table.cat, "gm log"))
    assert said(await table.slash(table.bob, "game verify", game=1)).startswith("**Verified")
    await table.play_out()
    assert "Import" in said(await upload(table, await exported(table)))
    assert "On this server: nothing" in said(await table.slash(table.ann, "privacy"))


async def test_asking_erases_nothing(table, played):
    before = await everything(table)
    asked = await table.press(table.ann, "Erase my data", reply(await table.slash(table.ann, "privacy")))
    await table.press(table.ann, "Keep it", reply(asked))
    assert await everything(table) == before


async def test_a_ban_outlasts_erasure(table, played):
    await table.press(table.ann, "Yes", reply(await table.slash(table.ann, "gm player ban", player=table.bob)))
    await erase(table, table.bob)
    assert (await everything(table)).count(str(table.bob.id)) == 1
    assert "banned" in said(await table.slash(table.bob, "campaign join"))


async def test_other_servers_are_erased_only_if_he_says_so(table, played):
    far = table.env.create_guild()
    await far.add_member(table.ann.user).slash(far.create_text_channel("far"), "campaign create", name="Far away")
    await erase(table, table.ann)
    assert "also have data on 1 other server" in said(await table.slash(table.ann, "privacy"))
    await erase(table, table.ann, "Erase it on every")
    assert str(table.ann.id) not in await everything(table)


async def test_a_seat_in_a_lobby_opens(table, darts):
    game = await lobby.open_game(
        table.referee, table.caller(table.ann), "darts", {}, {"red": table.ann.id, "blue": table.bob.id}
    )
    await erase(table, table.bob)
    assert (await moves.look(table.referee, table.caller(table.ann), game.id)).seats[1].holder == "open"


async def test_another_gang_keeps_a_fighter_of_the_same_name(table):
    for member, name in ((table.ann, "Zed Heads"), (table.bob, "Saints")):
        await table.slash(member, "gang create", name=name)
        async with amending(table.referee, table.caller(member)) as ledger:
            (await ledger.active("gang")).sheet.fighters[0].name = "Uncle Vanya"
    await table.slash(table.bob, "initiative roll")
    before = said(await table.slash(table.bob, "gang sheet"))
    await erase(table, table.ann)
    assert said(await table.slash(table.bob, "gang sheet")) == before and "Uncle Vanya" in before
    assert "Zed Heads" not in await everything(table)
    assert "Stranger" in said(await table.slash(table.bob, "initiative show"))


async def test_a_removal_or_return_while_the_bot_was_off_is_noticed(table):
    await table.slash(table.ann, "campaign create", name="Dust Bowl")
    for is_in in (False, True):
        await removal.catch_up(table.referee, Shards(), lambda _, is_in=is_in: is_in)
        async with table.referee.read() as session:
            assert ((await session.get_one(CampaignRow, 1)).removed_at is None) == is_in


async def test_a_server_that_removes_the_bot_is_deleted_after_30_days_unless_it_is_back(table, played, monkeypatch):
    bot, guild, start = table.env.bot, table.env.bot.get_guild(table.guild.id), table.referee.now()
    is_in = False

    async def after(days, event):
        monkeypatch.setattr(table.referee, "now", lambda: start + timedelta(days=days))
        if event:
            bot.dispatch(event, guild)
            await table.env.settle()
        await removal.purge(table.referee, Shards(), lambda _: is_in)
        return await everything(table)

    monkeypatch.setattr(bot, "get_guild", lambda _: guild if is_in else None)
    await after(0, "guild_remove")
    is_in = True
    await after(29, "guild_join")
    is_in = False
    assert "Zed" in await after(31, "guild_remove") and "Zed" in await after(60, None)
    rows = await after(61, None)
    assert not any(str(found.id) in rows for found in (table.guild, table.channel, table.ann, table.bob))
