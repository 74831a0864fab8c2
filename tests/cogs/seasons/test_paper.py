import io
from html.parser import HTMLParser

import pytest
from PIL import Image

from referee import chronicle
from tests.cogs.seasons.club import Club
from tests.table import reply, said, words
from views.chronicle import book
from views.season.stories import articles

NAME = "<img src=x> 李雷"
ITEM = "</p><script>alert(1)</script> @everyone"


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.size, self.tags, self.links, self.text = len(data), [], [], ""
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text += data


async def chronicle_for(table, member):
    message = reply(await table.slash(member, "campaign chronicle")).message
    [file] = message.attachments
    assert message.flags.ephemeral and file.filename.endswith("-chronicle.html")
    return Page(await file.read()), words(message)


@pytest.mark.rule("season.news")
async def test_a_closed_round_has_a_front_page_and_goes_into_the_chronicle_with_no_secret(table, monkeypatch):
    club = Club(table)
    await table.slash(table.ann, "campaign create", name="Winter")
    asked = await table.slash(table.ann, "gm rules upload", file=("r.toml", b"[season.rounds.values]\ntable = 2"))
    await table.press(table.ann, "Confirm", reply(asked))
    await table.slash(table.ann, "gangster create", name=NAME)
    await table.slash(table.ann, "season start", rounds=3)
    await table.slash(table.ann, "season news", item=ITEM)
    await club.choose(table.ann, "Rob Tipton")
    await club.advance()
    (post,) = club.posts("Herald · round 1")
    [file] = post.attachments
    assert Image.open(io.BytesIO(await file.read())).width == 780 and f"<@{table.ann.id}>" in words(post)
    season = await club.season()
    pictured = next(article.story.fixture for article in articles(season, 1) if article.story.fixture)
    assert f"Picture: The bank at {season.fixture(pictured)[1].place}" in file.description
    stories = [article.text for article in articles(season, 1)]
    assert all(text in file.description for text in stories)

    before, _ = await chronicle_for(table, table.ann)
    await table.slash(table.ann, "season news", item="Not printed yet")
    await club.card(table.ann)
    page, _ = await chronicle_for(table, table.ann)
    assert page.text == before.text and all(
        text in page.text for text in [NAME, ITEM, *stories, "Entered the campaign"]
    )
    assert "\\" not in page.text and "**" not in page.text
    assert "script" not in page.tags and "polyline" in page.tags and page.tags.count("img") >= 3
    assert all(link.startswith(("#", "data:image/")) for link in page.links)

    monkeypatch.setattr(book, "MOST_BYTES", 100_000)
    small, message = await chronicle_for(table, table.ann)
    assert small.size < 100_000 and stories[0] in small.text
    assert all(f"Discord: {page.tags.count('img')} pictures." in text for text in (small.text, message))


async def test_a_campaign_with_no_season_has_a_chronicle_of_its_finished_games_for_its_members(
    table, darts, monkeypatch
):
    await darts(red=table.ann, blue=table.bob)
    assert "Darts" not in (await chronicle_for(table, table.bob))[0].text
    await table.play_out()
    page, _ = await chronicle_for(table, table.bob)
    assert "Darts" in page.text and "img" in page.tags
    assert "Only the players and GMs" in said(await table.slash(table.cat, "campaign chronicle"))
    monkeypatch.setattr(chronicle, "MOST_GAMES", 0)
    assert "1 older game" in (await chronicle_for(table, table.boss))[1]
