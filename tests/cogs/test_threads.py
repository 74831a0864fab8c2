"""Where games are played, where their panels go, and who hears that one has begun or stopped."""

import discord
import pytest

from cogs import threads
from referee.games import lobby, logs
from tests.table import buttons, pings, reply, said, words


def public(channel):
    return [message for message in channel.history() if not message.flags.ephemeral]


async def forbid_threads(table):
    bot = table.env.bot.get_guild(table.guild.id)
    overwrite = discord.PermissionOverwrite(create_public_threads=False)
    await bot.get_channel(table.channel.id).set_permissions(bot.default_role, overwrite=overwrite)
    await table.env.settle()


async def pinged_by(table, act):
    earlier = len(table.env.http_requests)
    await act
    return {int(user) for user in pings(table.env.http_requests[earlier:])}


async def fixture(table):
    seating = {"red": table.ann.id, "blue": table.bob.id}
    caller = table.caller(table.ann)
    terms = lobby.Terms(friendly=True)
    game = await lobby.open_game(table.referee, caller, "darts", {}, seating, terms, is_placed=False)
    game = await lobby.join(table.referee, table.caller(table.bob), game.id, "blue")
    return await threads.post_game(table.env.bot, table.channel.id, game)


async def test_a_second_game_gets_a_thread_and_is_played_there(table, darts):
    await darts()
    answer = said(await table.slash(table.bob, "scenario start", name="darts"))
    [thread] = table.channel.threads
    assert f"<#{thread.id}>" in answer
    await table.suggested(thread)
    assert (await table.game(thread)).number == 2 and (await table.game()).number == 1


async def test_a_gm_can_give_every_game_a_thread_or_none(table, darts):
    await table.slash(table.boss, "gm campaign pace", threads="always")
    await table.slash(table.ann, "scenario start", name="darts")
    await table.slash(table.boss, "gm campaign pace", threads="never")
    await table.slash(table.bob, "scenario start", name="darts")
    assert "already has a game" in said(await table.slash(table.cat, "scenario start", name="darts"))
    assert len(table.channel.threads) == 1 and (await table.game()).host_id == table.bob.id


async def test_without_the_permission_games_stay_in_the_channel_and_it_is_named_once(table, darts):
    await forbid_threads(table)
    await table.slash(table.boss, "gm campaign pace", threads="always")
    for _ in range(2):
        await table.slash(table.ann, "scenario start", name="darts")
        refusal = said(await table.slash(table.bob, "scenario start", name="darts"))
        assert "already has a game" in refusal and "Create Public Threads" in refusal
        await table.play_out()
    assert sum("Create Public Threads" in words(message) for message in public(table.channel)) == 1
    assert await logs.every_open_game(table.referee) == []


async def test_the_bot_posts_a_game_in_a_thread_with_no_interaction(table, darts):
    assert await pinged_by(table, fixture(table)) == {table.ann.id, table.bob.id}
    assert "the game has begun" in words(table.panel(table.channel.threads[0]))


async def test_a_game_with_nowhere_to_go_waits_for_a_player_to_place_it(table, darts):
    await forbid_threads(table)
    assert [(await fixture(table)).channel_id for _ in range(2)] == [table.channel.id, 0]
    assert "already has a game" in said(await table.press(table.ann, "Play it here"))
    assert "Only that game's players" in said(await table.press(table.cat, "Play it here"))


async def test_a_game_whose_thread_is_locked_goes_on_where_a_player_says(table, darts):
    game = await fixture(table)
    [thread] = table.channel.threads
    for route in ("/webhooks/*", f"/channels/{thread.id}/messages"):
        table.env.inject_error("POST", route, status=403, code=160005)
    await table.press(table.ann, "Throw", table.panel(thread))
    assert "has been locked" in words(table.panel())
    await table.press(table.bob, "Play it here")
    moved = await table.game()
    assert (moved.id, moved.waiting_for) == (game.id, table.bob.id) and "step up" in words(table.panel())


@pytest.mark.parametrize("fate", ["locked", "deleted"])
async def test_players_hear_at_once_that_a_moderator_has_closed_their_thread(table, darts, fate):
    game = await fixture(table)
    thread = table.env.bot.get_channel(game.channel_id)
    await (thread.edit(locked=True) if fate == "locked" else thread.delete())
    await table.env.settle()
    assert f"has been {fate}" in words(table.panel())
    await table.press(table.bob, "Play it here")
    assert (await table.game()).id == game.id


async def test_a_private_threads_game_gets_no_public_thread(table, darts):
    private = await table.env.bot.get_channel(table.channel.id).create_thread(name="Ours")
    game = await lobby.open_game(table.referee, table.caller(table.ann), "darts", {}, None, is_placed=False)
    await table.env.settle()
    assert (await threads.post_game(table.env.bot, private.id, game)).channel_id == private.id


async def test_a_panel_that_an_archived_thread_will_not_edit_is_posted_anew(table, darts):
    await darts()
    old = table.panel().id
    table.env.inject_error("PATCH", "/webhooks/*", status=400, code=50083)
    await table.press(table.ann, "Throw")
    assert (await table.game()).message_id == table.panel().id != old


async def test_a_buried_panel_comes_back_and_leaves_its_story(table, darts):
    await darts()
    first = table.panel().id
    await table.press(table.ann, "Details")
    await table.press(table.ann, "Throw")
    assert table.panel().id == first
    [throw, *_] = [line for line in words(table.panel()).splitlines() if " throws " in line]
    await table.bob.send(table.channel, "Nice throw")
    await table.press(table.ann, "Throw")
    old, _, new = public(table.channel)[-3:]
    assert old.id == first and throw in words(old) and not buttons(old)
    assert new.id == (await table.game()).message_id


async def test_the_others_hear_once_that_a_game_has_begun_paused_and_ended(table, darts):
    ann, bob, cat = table.ann, table.bob, table.cat
    await darts(blue=bob, partner="open")
    assert await pinged_by(table, table.press(cat, "Join")) == {ann.id, bob.id}
    assert await pinged_by(table, table.slash(table.boss, "gm game pause")) == {ann.id, bob.id, cat.id}
    assert await pinged_by(table, table.slash(ann, "game show")) == set()
    await table.slash(table.boss, "gm game resume")
    seat = table.slash(table.boss, "gm game seat", seat="blue", to=table.dan)
    assert table.dan.id in await pinged_by(table, seat)
    while not (game := await table.game()).has_ended:
        told = await pinged_by(table, table.suggested())
        mover = game.waiting_for
    assert told == {ann.id, cat.id, table.dan.id} - {mover}


async def test_those_in_a_lobby_hear_that_it_is_called_off(table, darts):
    await darts(blue=table.bob, partner="open")
    question = reply(await table.press(table.ann, "Call it off"))
    assert await pinged_by(table, table.press(table.ann, "Call it off", question)) == {table.bob.id}
