import asyncio
import json
import re
from unittest.mock import AsyncMock

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from cogs import replies, slash
from cogs.registering import sync_if_changed
from rules.core.errors import Illegal
from tests.table import buttons, menus, reply, said, words


async def test_undo_goes_back_until_a_die_is_rolled(table, darts):
    await darts()
    await table.slash(table.ann, "game order", order="walk to c1")
    await table.slash(table.ann, "game order", order="walk", square="d 2")
    await table.press(table.ann, "Undo")
    assert (await table.game()).state.players[0].at.square == "C1"
    await table.slash(table.ann, "game undo")
    assert (await table.game()).state.players[0].at.square == "B3"
    assert "no order to take back" in said(await table.slash(table.ann, "game undo"))
    await table.suggested()
    assert "a die was rolled" in said(await table.slash(table.ann, "game undo"))
    assert "~~" not in said(await table.slash(table.ann, "game log")), "moves are left to Details"


async def test_undo_stops_when_someone_else_decides(table, darts):
    await darts(blue=table.bob)
    await table.pick(table.ann, "pass")
    await table.slash(table.ann, "game undo")
    assert (await table.game()).waiting_for == table.ann.id
    await table.pick(table.ann, "pass")
    await table.press(table.bob, "Stall")
    assert "Someone else" in said(await table.slash(table.ann, "game undo"))


@pytest.mark.parametrize("typed", ["throw", "THROW ", "trhow", "Throw, please"])
async def test_an_order_can_be_typed(table, darts, typed):
    await darts()
    await table.slash(table.ann, "game order", order=typed)
    assert (await table.game()).state.turn == 2
    assert buttons(table.channel.history()[0]) == []


async def test_an_unclear_order_changes_nothing_and_says_what_would_work(table, darts):
    await darts()
    before = await table.game()
    assert "Try “" in said(await table.slash(table.ann, "game order", order="juggle"))
    assert "off the table" in said(await table.slash(table.ann, "game order", order="walk to X20"))
    assert "Give up?" in said(await table.slash(table.ann, "game order", order="give up"))
    assert await table.game() == before


async def test_orders_are_suggested_only_to_whoever_must_decide(table, darts):
    await darts(blue=table.bob)
    assert (await table.ann.autocomplete(table.channel, "game order", "order", "sta"))[0]["value"] == "stall"
    assert await table.bob.autocomplete(table.channel, "game order", "order", "") == []


async def test_a_standing_order_can_be_set_out_of_turn_and_spoils_no_button(table, darts):
    await darts(blue=table.bob)
    throw = buttons(table.panel())[0]["custom_id"]
    card = reply(await table.slash(table.bob, "game stance"))
    await table.pick(table.bob, "jumpy", card)
    assert "Nerve: Jumpy" in words(card)
    await table.ann.click(table.panel(), custom_id=throw)
    game = await table.game()
    assert (game.state.stances, game.waiting_for) == ({"blue": {"nerve": "jumpy"}}, table.bob.id)


async def test_leaving_hands_the_seat_to_the_bot_and_the_game_still_counts(table, darts):
    await darts(blue=table.bob)
    await table.press(table.ann, "Leave", reply(await table.slash(table.ann, "game leave")))
    assert (await table.game()).waiting_for == table.bob.id
    assert len((await table.play_out()).changes) == 2


async def test_an_open_seat_is_taken_with_the_join_button(table, darts):
    await darts(blue="open")
    assert "already have a seat" in said(await table.press(table.ann, "Join"))
    lobby = table.panel()
    _, late = await table.at_once(table.press(table.bob, "Join", lobby), table.press(table.cat, "Join", lobby))
    assert [seat.user_id for seat in (await table.game()).people] == [table.ann.id, table.bob.id]
    assert "no longer waiting" in said(late)
    assert f"<@{table.ann.id}>, step up." in words(table.panel())


async def test_starting_early_gives_the_bot_a_needed_seat_and_drops_an_optional_one(table, darts):
    await darts(blue="open", partner="open")
    assert "Only the player who opened" in said(await table.press(table.cat, "Start now"))
    await table.press(table.ann, "Start now")
    assert [(seat.seat, seat.holder) for seat in (await table.game()).seats] == [("red", "person"), ("blue", "bot")]


async def test_a_lobby_that_is_called_off_frees_the_channel(table, darts):
    await darts(blue="open")
    await table.press(table.ann, "Call it off", reply(await table.press(table.ann, "Call it off")))
    await darts()
    assert (await table.game()).state.turn == 1


async def test_one_game_a_channel_and_one_game_a_character(table, darts):
    await darts()
    with pytest.raises(Illegal, match="already has a game"):
        await darts(red=table.bob)
    with pytest.raises(Illegal, match="still going"):
        await darts(table.guild.create_text_channel("other"))


async def test_the_list_puts_my_turn_first_and_keeps_to_my_server(table, darts):
    other = table.guild.create_text_channel("other")
    await darts()
    await darts(other, red=table.bob)
    _, first, _, second = filter(None, said(await table.slash(table.ann, "game list")).splitlines())
    link = f"https://discord.com/channels/{table.guild.id}/{table.channel.id}/{table.panel().id}"
    assert first == f"- <#{table.channel.id}> Darts (you are in it): **your turn** · [Go to the panel]({link})"
    assert second == f"- <#{other.id}> Darts: waiting for <@{table.bob.id}>"
    elsewhere = table.env.create_guild()
    stranger, channel = elsewhere.add_member(table.env.create_user("eve")), elsewhere.create_text_channel("table")
    assert "No game" in said(await stranger.slash(channel, "game list"))


async def test_the_log_can_be_downloaded(table, darts):
    await darts()
    await table.play_out()
    log = reply(await table.slash(table.ann, "game log"))
    assert words(log).count("throws") == 6
    (file,) = reply(await table.press(table.ann, "Download", log)).attachments
    assert (await file.read()).decode("utf-8-sig").count("throws") == 6


async def test_every_command_is_findable_from_help(table):
    card = reply(await table.slash(table.ann, "help"))
    found = ""
    for item in [item for menu in menus(card)[1:] for item in menu["options"]]:
        await table.pick(table.ann, item["value"], card)
        found += words(card)
    commands = table.ann.available_commands(table.channel)
    assert [command for command in commands if f"**/{command}**" not in found] == []


async def test_the_guide_is_read_from_end_to_end_and_names_only_real_commands(table):
    card = reply(await table.slash(table.ann, "help"))
    await table.pick(table.ann, "Your first game", card)
    read = words(card)
    while (first := buttons(card)[0]["label"]) != "Back":
        await table.press(table.ann, first, card)
        read += words(card)
    assert read.index("The panel") < read.index("Playing by post") < read.index("For the GM")
    commands = table.ann.available_commands(table.channel)
    named = re.findall(r"(?<!\w)/(\w.{0,30})", read)
    assert named and [one for one in named if not one.startswith(tuple(commands))] == []


async def test_a_slow_command_is_acknowledged_first_and_answered_after(table, darts, monkeypatch):
    await darts()
    monkeypatch.setattr(replies, "_PATIENCE_SECONDS", 0)
    async with table.env.bot.channel_lock(table.channel.id):
        (result,) = await table.at_once_unsettled(table.slash(table.ann, "game show"))
        while not result.acknowledged:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert result.deferred
    await table.env.settle()
    assert not reply(result).ephemeral
    assert "step up" in said(result)


async def test_a_big_file_is_sent_after_the_command_is_acknowledged(table, darts, monkeypatch):
    await darts()
    monkeypatch.setattr(replies, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(replies, "_QUICK_UPLOAD", 100)
    result = await table.slash(table.ann, "campaign export")
    assert [request.method for request in table.env.http_requests[-2:]] == ["POST", "PATCH"]
    assert reply(result).ephemeral and len(reply(result).attachments) == 2


async def test_commands_are_registered_once_however_discord_writes_their_numbers(table, monkeypatch):
    bot = table.env.bot
    theirs = json.dumps(await bot.http.get_global_commands(bot.application_id))
    assert ".0," in theirs
    monkeypatch.setattr(bot.http, "get_global_commands", AsyncMock(return_value=json.loads(theirs.replace(".0,", ","))))
    await sync_if_changed(bot)
    await table.restart()
    assert sum(request.method == "PUT" for request in table.env.http_requests) == 1


@pytest.mark.parametrize(("field", "value"), [("description", "Old"), ("required", True), ("max_length", 3)])
async def test_commands_are_registered_again_when_one_option_differs(table, monkeypatch, field, value):
    bot = table.env.bot
    theirs = json.loads(json.dumps(await bot.http.get_global_commands(bot.application_id)))
    (game,) = (command for command in theirs if command["name"] == "game")
    (order,) = (command for command in game["options"] if command["name"] == "order")
    order["options"][-1][field] = value
    monkeypatch.setattr(bot.http, "get_global_commands", AsyncMock(return_value=theirs))
    await sync_if_changed(bot)
    assert sum(request.method == "PUT" for request in table.env.http_requests) == 2


async def test_every_command_is_made_with_the_kit_that_answers_refusals(table):
    found = [command for command in table.env.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    assert [command.qualified_name for command in found if not hasattr(command.callback, "__wrapped__")] == []


@pytest.mark.parametrize("command", ["saloon", "bank rob"])
async def test_a_refusal_in_a_cog_gets_one_private_answer_and_is_no_fault(table, caplog, command):
    class Town(commands.Cog):
        bank = slash.Group(name="bank", description="The bank")

        @slash.command(description="Drink")
        @app_commands.describe(hour="When")
        async def saloon(self, interaction: discord.Interaction, hour: int):
            raise Illegal(f"Closed at {hour}.")

        @bank.command(description="Rob it")
        async def rob(self, interaction: discord.Interaction, hour: int):
            raise Illegal(f"Closed at {hour}.")

    await table.env.bot.add_cog(Town())
    await table.env.bot.tree.sync()
    result = await table.slash(table.ann, command, hour=3)
    assert (said(result), reply(result).ephemeral, result.followups) == ("Closed at 3.", True, [])
    assert not table.env.errors
    assert not [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")]
