"""Awkward names ping nobody, make no link and break nothing, in every career of the catalog and a game of each."""

import io
import re

import pytest
from PIL import Image

from rules.catalog import games, players_careers
from tests.referee.transfer.copies import begin
from tests.table import GALLERY, TEXT, one_game_a_career, parts, reply, said, words
from views.presenter import presenters

ALL_AT_ONCE = "@everyone _x_ `c` [a](http://b) [c](http://d)\n# up <@&1> שלום \u202e🤠 ||s|| =1+1"
NAMES = [
    "@everyone",
    "[a](http://b) [c](http://d)",
    "_x_",
    "```c`",
    "one\n# up\r\n> two",
    "\u202eشكرا جزيلا",  # noqa: RUF001
    "🤠👨‍👩‍👧" * 16,
    "W" * 100,
    "Dan",
    "Daniel",
]
_LIVE = re.compile(r"@everyone|<@&|\]\(|http://|_x_|`|\|\||^# up|^> two|\u202e", re.MULTILINE)


def group_of(kind, bot):
    """A career's commands are under its own name, or else under its game's."""
    if bot.tree.get_command(kind):
        return kind
    game = next(game for game in games().values() if game.roles({})[0].career == kind)
    return presenters()[game.name].command.split()[0].lstrip("/")


async def check(message):
    message = getattr(message, "message", message)
    text = "\n".join([message.content, *(part["content"] for part in parts(message) if part["type"] == TEXT)])
    assert not _LIVE.search(re.sub(r"\\.", "?", text)), text
    assert not message.mention_everyone and not message.role_mentions and "into a fault" not in text
    for file in message.attachments:
        Image.open(io.BytesIO(await file.read())).load()
    return words(message)


@pytest.mark.parametrize("kind", players_careers())
async def test_sheets_history_and_leaderboard(table, kind):
    group = group_of(kind, table.env.bot)
    for number, name in enumerate(NAMES):
        member = table.member(f"player {number}")
        sheet = await check(reply(await table.slash(member, f"{group} create", name=name)))
        assert name.split()[0].lstrip("\u202e")[:20] in re.sub("[\u200b\u2068\u2069]", "", sheet)
    assert "Daniel" in await check(reply(await table.slash(member, f"{group} sheet")))
    assert "already has" in said(await table.slash(table.ann, f"{group} create", name="DAN"))
    for command, options in (("campaign history", {}), ("campaign leaderboard", {"career": kind})):
        text = await check(reply(await table.slash(table.ann, command, **options)))
        assert "everyone" in text and "Daniel" in text and re.search(r"Dan\b", text)


@pytest.mark.parametrize("scenario", one_game_a_career())
async def test_panel_map_details_and_game_over(table, scenario):
    name = ALL_AT_ONCE.ljust(100, "W")
    await table.slash(table.ann, "campaign create", name=name)
    if kind := games()[scenario].roles({})[0].career:
        await table.slash(table.ann, f"{group_of(kind, table.env.bot)} create", name=name)
    await begin(table, table.ann, scenario, orders=2)
    await table.slash(table.ann, "game show")
    await check(table.panel())
    assert any(part["type"] == GALLERY for part in parts(table.panel()))
    await check(reply(await table.press(table.ann, "Details")))
    if not (await table.game()).has_ended:
        await table.press(table.ann, "Leave", reply(await table.slash(table.ann, "game leave")))
    assert "Game over" in await check(table.panel())
    for command in ("game log", "campaign history", "campaign leaderboard"):
        await check(reply(await table.slash(table.ann, command)))
