"""A server to test in, and ways to read and press what is on its screen."""

from contextlib import asynccontextmanager

import discord
import simcord

from bot import create_bot
from referee.callers import Caller
from referee.games import moves
from rules.catalog import games
from settings import Settings
from tests.databases import warmed
from views.render import render

BUTTON, SELECT, TEXT, GALLERY = 2, 3, 10, 12
PRIMARY, DANGER = 1, 4


def one_game_a_career():
    """Scenarios that share a career share their figures and wording too, so slow tests take the first of each."""
    return list({game.roles({})[0].career or name: name for name, game in reversed(games().items())}.values())


def parts(message):
    """Every component of a message, flattened, as Discord's own JSON."""

    def walk(part):
        yield part
        for child in part.get("components", []):
            yield from walk(child)

    return [part for top in _whole(message).components for part in walk(top.to_dict())]


def _whole(message):
    return message if isinstance(message, discord.Message) else message.message


def words(message):
    """A message's text as a reader sees it, without the escapes."""
    texts = [message.content, *(part["content"] for part in parts(message) if part["type"] == TEXT)]
    return "\n".join(filter(None, texts)).replace("\\", "")


def read_back(card):
    """The view that a card is sent as."""
    return render(card, editing=True)["view"]


def buttons(message):
    return [part for part in parts(message) if part["type"] == BUTTON]


def menus(message):
    return [part for part in parts(message) if part["type"] == SELECT]


def reply(result):
    """The last message that a command or click was answered with."""
    return [result.response, *result.followups][-1]


def said(result):
    return words(reply(result))


def pings(requests):
    """Whom those requests to Discord were allowed to notify: user ids, or `everyone`, `roles` and `users`."""
    bodies = [request.json.get("data") or request.json for request in requests if isinstance(request.json, dict)]
    allowed = [body["allowed_mentions"] for body in bodies if "allowed_mentions" in body]
    return [whom for each in allowed for kind in ("parse", "users", "roles") for whom in each.get(kind, ())]


class Table:
    """`ann`, `bob`, `cat` and `dan` are plain members, and `boss` has Manage Server.

    Whoever first plays makes the campaign, and so is a GM of it.
    """

    def __init__(self, env, settings):
        self.env = env
        self.settings = settings
        self.expects_errors = False
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.ann, self.bob, self.cat, self.dan = (self.member(name) for name in ("ann", "bob", "cat", "dan"))
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.boss = self.guild.add_member(env.create_user("boss"), roles=[managers])
        self._members = {member.id: member for member in (self.ann, self.bob, self.cat, self.dan, self.boss)}

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    @property
    def referee(self):
        return self.env.bot.referee

    def caller(self, member, channel=None):
        return Caller(self.guild.id, (channel or self.channel).id, member.id, manages_server=member is self.boss)

    async def slash(self, member, command, /, **options):
        return await member.slash(self.channel, command, **options)

    def panel(self, channel=None):
        """The last public message that has controls."""
        public = [message for message in (channel or self.channel).history() if not message.flags.ephemeral]
        return next(message for message in reversed(public) if buttons(message) or menus(message))

    async def press(self, member, label, message=None):
        """Press the button whose label starts with that, on the panel unless another message is given."""
        message = message or self.panel()
        if not any(button["label"].startswith(label) for button in buttons(message)):
            message = await self.unfolded(member, message)
        found = [button for button in buttons(message) if button["label"].startswith(label)]
        assert found, f"no {label!r} among {[button['label'] for button in buttons(message)]}"
        return await member.click(message, custom_id=found[0]["custom_id"])

    async def pick(self, member, value, message=None):
        """Pick the item with that value, or whose label starts with that, from whichever drop-down has it."""
        message = message or self.panel()
        for menu in (folded := menus(message)):
            for item in menu["options"]:
                if item["value"] == value or item["label"].startswith(value):
                    return await member.select(message, [item["value"]], custom_id=menu["custom_id"])
        if menus(unfolded := await self.unfolded(member, message)) != folded:
            return await self.pick(member, value, unfolded)
        raise AssertionError(f"no {value!r} in any drop-down")

    async def unfolded(self, member, message=None):
        """Press More orders if the panel has it, and return the panel."""
        message = message or self.panel()
        for button in buttons(message):
            if button["label"] == "More orders":
                await member.click(message, custom_id=button["custom_id"])
                if isinstance(message, discord.Message):
                    return await message.fetch()
        return message

    async def game(self, channel=None):
        """The channel's game as it is stored."""
        return await moves.look(self.referee, self.caller(self.boss, channel))

    async def suggested(self, channel=None):
        """Whoever is waited for presses the first primary button."""
        member, panel = self._members[(await self.game(channel)).waiting_for], self.panel(channel)
        first = next(button for button in buttons(panel) if button["style"] == PRIMARY)
        return await member.click(panel, custom_id=first["custom_id"])

    async def play_out(self, channel=None):
        """Play suggested moves to the end, and return the finished game."""
        for _ in range(1000):
            if (game := await self.game(channel)).has_ended:
                return game
            await self.suggested(channel)
        raise AssertionError("the game did not end")

    async def restart(self):
        await self.referee.database.close()
        await self.env.restart_bot(_bot(self.settings))

    async def at_once(self, *acts):
        """Let several commands or clicks reach the bot before it answers any. Each is a coroutine."""
        results = await self.at_once_unsettled(*acts)
        await self.env.settle()
        return results

    async def at_once_unsettled(self, *acts):
        settle = self.env._settle_internal

        async def go_on(**_):
            pass

        # SimCord waits for the bot after each act, and has no public way to overlap two.
        self.env._settle_internal = go_on
        try:
            return [await act for act in acts]
        finally:
            self.env._settle_internal = settle


def _bot(settings):
    bot = create_bot(settings)
    warmed(bot.referee.database)
    return bot


@asynccontextmanager
async def open_table(database_url, seed="tests"):
    settings = Settings(database_url=database_url, dice_seed=seed, shard_count=1, shard_ids=None)
    # `simcord.run` must be left in the context that entered it, which a fixture cannot promise.
    env = simcord.Env(_bot(settings), settle_timeout=60)
    await env.start()
    table = Table(env, settings)
    try:
        yield table
    finally:
        await env.shutdown()
        await env.bot.referee.database.close()
    if not table.expects_errors:
        env.raise_errors()
