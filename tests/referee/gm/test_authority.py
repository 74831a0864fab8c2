"""Who is a GM. The walks find the commands and buttons by themselves, so a new one is covered at once."""

import inspect

import discord
import pytest
from discord import AppCommandOptionType as Kind

from cogs.actions import handlers
from tests.databases import contents
from tests.table import reply, said, words
from views.card import Button, Card
from views.render import render


def gm_commands(table):
    found = table.env.bot.tree.get_command("gm").walk_commands()
    return [command for command in found if isinstance(command, discord.app_commands.Command)]


def filled(command, *, user, role, every):
    """Options that a GM could have meant: number 1 is the game, a figure and a character."""

    def value(option):
        if option.choices:
            return option.choices[0].value
        return {
            Kind.string: "1d6" if option.name == "expression" else "#1",
            Kind.integer: 1,
            Kind.number: 1,
            Kind.boolean: True,
            Kind.user: user,
            Kind.role: role,
            Kind.attachment: ("rules.toml", b"[reaction.move.values]\nnormal = 10"),
        }[option.type]

    return {option.display_name: value(option) for option in command.parameters if every or option.required}


async def gm_buttons(table, channel):
    """A message for each GM action, with a button that points at row 1 of whatever it works on."""
    messages = []
    actions = handlers(table.env.bot.cogs.values())
    for name in (name for name in actions if name.startswith("gm.")):
        args = [1] * (len(inspect.signature(actions[name]).parameters) - 1)
        card = Card([name], buttons=[Button("Press", name, args)])
        messages.append(await table.env.bot.get_partial_messageable(channel.id).send(**render(card)))
    return messages


@pytest.fixture
async def at_stake(table, darts, gm):
    """A game under way, a question and a house rule that wait for a yes, and a secret in the log."""
    await darts(blue=table.bob, hidden=True)
    await table.suggested()
    await gm("roll", expression="1d6", why="the ambush")
    await gm("campaign reset")
    await gm("rules upload", file=("rules.toml", b"[reaction.move.values]\nnormal = 10"))


@pytest.fixture
async def rival(table):
    """The owner and GM of another server's campaign, with Manage Server there; and his channel."""
    guild = table.env.create_guild()
    role = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    user, channel = table.env.create_user("eve"), guild.create_text_channel("far")
    there = guild.add_member(user, roles=[role])
    await there.slash(channel, "campaign create", name="Elsewhere")
    return user, there, channel, guild


@pytest.mark.parametrize("who", ["a player", "another server's GM"])
async def test_every_gm_command_and_button_refuses(table, at_stake, rival, database_url, who):
    member = table.bob if who == "a player" else table.guild.add_member(rival[0])
    if who == "a player":
        # Owning another of the server's campaigns gives him no say in this one.
        await table.slash(member, "campaign create", name="Next door")
        await table.slash(member, "campaign join", name="The campaign")
    role, messages = table.guild.create_role("Friends"), await gm_buttons(table, table.channel)
    before, commands = await contents(database_url), gm_commands(table)
    assert len(commands) > 30 and len(messages) > 2
    answers = {words(message): await table.press(member, "Press", message) for message in messages}
    for command in commands:
        for every in (False, True):
            options = filled(command, user=table.cat, role=role, every=every)
            answers[command.qualified_name, every] = await table.slash(member, command.qualified_name, **options)
        for option in (one.display_name for one in command.parameters if one.autocomplete):
            # The rules' names are public.
            if option != "rule":
                assert await member.autocomplete(table.channel, command.qualified_name, option, "") == []
    assert {what: said(answer) for what, answer in answers.items() if "Only a GM" not in said(answer)} == {}
    assert all(reply(answer).ephemeral for answer in answers.values())
    assert await contents(database_url) == before


async def test_a_gm_cannot_reach_another_server_from_his_own(table, at_stake, rival, database_url):
    _, there, channel, guild = rival
    before = await contents(database_url)
    answers = [await table.press(there, "Press", message) for message in await gm_buttons(table, channel)]
    heard = [str(answer.modal) if answer.modal else said(answer) for answer in answers]
    assert await contents(database_url) == before
    role, friend = guild.create_role("Friends"), guild.add_member(table.env.create_user("fay"))
    for command in gm_commands(table):
        options = filled(command, user=friend, role=role, every=True)
        heard.append(said(await there.slash(channel, command.qualified_name, **options)))
    after = await contents(database_url)
    assert {
        name: [row for row in rows if row not in after[name]] for name, rows in before.items() if name != "campaigns"
    } == {name: [] for name in before if name != "campaigns"}
    assert before["campaigns"][0] in after["campaigns"]
    assert not any(secret in words for words in heard for secret in ("ambush", "Darts", "The campaign", "Arrows"))


async def test_the_creator_a_role_a_named_gm_and_manage_server_are_gms(table, darts, gm):
    await darts()
    role = table.guild.create_role("Referees")
    holder = table.guild.add_member(table.env.create_user("ref"), roles=[role])

    async def gms():
        everyone = [table.ann, table.boss, table.bob, holder]
        return [member.name for member in everyone if "Owner" in await gm("staff show", member)]

    assert await gms() == ["ann", "boss"]
    await gm("staff role", table.ann, role=role)
    await gm("staff add", holder, player=table.bob)
    assert await gms() == ["ann", "boss", "bob", "ref"]
    await gm("staff role")
    await gm("staff remove", player=table.bob)
    assert await gms() == ["ann", "boss"]
    await gm.sure("staff handover", table.ann, player=table.bob)
    assert await gms() == ["boss", "bob"]


async def test_a_named_gm_cannot_take_the_campaign_or_unseat_its_owner(table, darts, gm):
    await darts()
    await gm("staff add", player=table.bob)
    assert "Only the campaign's owner" in await gm("staff handover", table.bob, player=table.bob)
    assert "Only the campaign's owner" in await gm("campaign delete", table.bob)
    assert "cannot remove" in await gm("player ban", table.bob, player=table.ann)


async def test_a_gm_who_is_stood_down_cannot_finish_what_he_began(table, darts, gm):
    await darts()
    await gm("staff add", player=table.bob)
    asked = reply(await table.slash(table.bob, "gm game end"))
    await gm("staff remove", player=table.bob)
    assert "Only a GM" in said(await table.press(table.bob, "Yes", asked))
    assert not (await table.game()).has_ended
