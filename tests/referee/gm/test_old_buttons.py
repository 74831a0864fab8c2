"""Buttons outlive what they were made for. The walk finds the actions by itself, so a new one is covered at once."""

import inspect

import pytest

from cogs.actions import handlers
from tests.databases import contents
from tests.table import reply, said
from views.card import Button, Card
from views.render import render

WORDS = {"act": "retire", "weapon": "pistol", "good": "tip"}


async def press(table, member, name, args, channel=None):
    place = table.env.bot.get_partial_messageable((channel or table.channel).id)
    message = await place.send(**render(Card([name], buttons=[Button("Press", name, args)])))
    return await table.press(member, "Press", message)


def on_stored_things(table):
    """Each action that names a row, with arguments that point at row 1."""
    for name, handler in handlers(table.env.bot.cogs.values()).items():
        wanted = list(inspect.signature(handler).parameters.values())[1:]
        if wanted and wanted[0].name.endswith("_id") and wanted[0].annotation in (int, int | None):
            yield name, [WORDS.get(one.name, 1) for one in wanted]


@pytest.mark.parametrize("what", ["deleted", "another server's"])
async def test_every_button_is_refused_in_private_and_changes_nothing(table, darts, gm, database_url, what):
    await darts(blue=table.bob)
    await table.slash(table.ann, "platoon turn")
    member, channel = table.ann, table.channel
    if what == "deleted":
        await gm.sure("campaign delete")
    else:
        guild = table.env.create_guild()
        member, channel = guild.add_member(table.ann.user), guild.create_text_channel("far")
    await member.slash(channel, "campaign create", name="Afresh")
    before = await contents(database_url)
    answers = {name: await press(table, member, name, args, channel) for name, args in on_stored_things(table)}
    assert len(answers) > 50
    assert [name for name, answer in answers.items() if not reply(answer).ephemeral] == []
    assert [name for name, answer in answers.items() if "Darts" in said(answer) or "release" in said(answer)] == []
    assert await contents(database_url) == before


async def test_a_button_from_another_release_says_so(table):
    for name, args in [("game.gone", [1]), ("game.auto", [1]), ("game.auto", [1, 1, 1]), ("game.auto", [1, "x"])]:
        assert "another release" in said(await press(table, table.ann, name, args))
    assert "another release" in said(await press(table, table.ann, "Not:ours", []))


async def test_play_again_stays_in_the_games_own_campaign(table, darts, gm):
    await darts()
    first, panel = await table.play_out(), table.panel()
    await table.slash(table.ann, "campaign create", name="Next door")
    assert "/campaign join" in said(await table.press(table.ann, "Play again", panel))
    await gm.sure("campaign archive")
    assert "archived" in said(await table.press(table.ann, "Play again", panel))
    assert (await table.game()).id == first.id


async def test_a_stranger_is_not_asked_whether_to_call_a_game_off(table, darts):
    await darts(blue="open")
    assert "Only the player who opened" in said(await table.press(table.cat, "Call it off"))


async def test_a_plain_message_can_be_edited_into_a_panel(table):
    plain = await table.env.bot.get_partial_messageable(table.channel.id).send(**render(Card(["Plain"])))
    edited = await plain.edit(**render(Card(["Panel"], buttons=[Button("Press", "dismiss")]), editing=True))
    assert edited.flags.components_v2 and not edited.content
