"""A closed round's front page, and the card that posts it with the standings and, after the last, the honours."""

import io
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from referee.seasons.stored import SeasonSnapshot
from rules.core.errors import Illegal
from rules.season.race import as_it_was
from rules.season.standings import Honoured, honours, standings
from rules.season.state import Fixture
from views.card import Button, Card, Picture
from views.help import THE_SEASON
from views.markup import bold, joined
from views.season.cards import presenter_of, standing_lines, who
from views.season.newspaper.page import Edition, Row, draw_page
from views.season.newspaper.photographs import Photograph
from views.season.newspaper.styles import style_of
from views.season.stories import Article, articles
from views.season.wording import HONOURS
from views.text import count, one_line, percent, signed, width

_MOST_ALT = 1024


class FrontPage(NamedTuple):
    picture: Picture
    edition: Edition
    left_out: list[Article]
    """The stories that the picture or its alt text does not have in full."""


def closed_rounds(shown: SeasonSnapshot) -> int:
    return sum(round.is_closed for round in shown.season.rounds)


def round_meant(shown: SeasonSnapshot, number: int | None) -> int:
    """Return the number of a closed round, by default the latest."""
    closed = closed_rounds(shown)
    number = number or closed
    if not 1 <= number <= closed:
        pages = f"There are front pages for rounds 1 to {closed}." if closed else "The first comes when round 1 closes."
        raise Illegal(f"That round has no front page yet. {pages}")
    return number


def looking_back(shown: SeasonSnapshot, number: int) -> SeasonSnapshot:
    """Return the season as that round left it."""
    return replace(shown, running=shown.running.with_season(as_it_was(shown.season, number)))


def pictured_fixture(shown: SeasonSnapshot, number: int) -> Fixture | None:
    """Return the fixture of the first story on the page that tells of a game on our board."""
    played = {
        fixture.id: fixture for fixture, result in shown.season.rounds[number - 1].results if not result.is_ruling
    }
    told = (article.story.fixture for article in articles(shown.season, number))
    return next((played[id] for id in told if id in played), None)


def honour_in_words(shown: SeasonSnapshot, deed: Honoured) -> str:
    presenter = presenter_of(shown)
    return {
        "champion": lambda: count(deed.figure, "point"),
        "haul": lambda: presenter.haul(deed.figure),
        "record": lambda: presenter.harm(int(deed.figure)),
        "dice": lambda: f"{percent(deed.figure)} sixes",
    }[deed.title]()


def edition_of(shown: SeasonSnapshot, number: int) -> Edition:
    season = as_it_was(shown.season, number)
    names, round = {one.id: one.name for one in season.contenders}, season.round
    return Edition(
        presenter_of(shown).paper,
        "Season over" if season.is_over else f"Round {number} of {season.length}",
        number,
        articles(season, number),
        [
            Row(names[id], f"{points:g}", signed(round.gain(id)) if round.gain(id) else "")
            for id, points in standings(season)
        ],
        round.items,
        [(HONOURS[deed.title], names[id], honour_in_words(shown, deed)) for id, deed in honours(season)],
    )


def chart_after(shown: SeasonSnapshot, number: int) -> Picture:
    then = looking_back(shown, number)
    return presenter_of(shown).chart(then.season, then.running.world_now())


def front_page(shown: SeasonSnapshot, number: int, photograph: Photograph | None) -> FrontPage:
    """Draw a closed round's front page. With no photograph, it has the season's map."""
    if photograph is None:
        chart = Image.open(io.BytesIO(chart_after(shown, number).data)).convert("RGB")
        photograph = Photograph(chart, f"{presenter_of(shown).title}, after round {number}.", is_chart=True)
    edition = edition_of(shown, number)
    page = draw_page(edition, photograph, style_of(shown.season.game))
    page.image.save(file := io.BytesIO(), "JPEG", quality=82)
    alt, left_out = _alt_text(edition, photograph.caption)
    picture = Picture(file.getvalue(), f"front-page-{number}.jpg", alt)
    return FrontPage(picture, edition, [one for one in edition.articles if one in left_out or one in page.cut])


def _alt_text(edition: Edition, caption: str) -> tuple[str, list[Article]]:
    """Describe the page, and list the stories that did not fit. The card's text has the rest of the page."""
    alt, left_out = f"The front page of {edition.paper}. {edition.dateline}.", []
    ending = f" Picture: {one_line(caption)} The standings and any other news are in the message."
    for article in edition.articles:
        stop = "" if article.headline.endswith(("!", "?", ".")) else "."
        longer = one_line(f"{alt} {article.headline}{stop} {article.text}")
        if width(longer + ending) <= _MOST_ALT:
            alt = longer
        else:
            left_out.append(article)
    return alt + ending, left_out


def news_card(shown: SeasonSnapshot, number: int, photograph: Photograph | None = None) -> Card:
    then, presenter = looking_back(shown, number), presenter_of(shown)
    page = front_page(shown, number, photograph)
    lines: list[str] = ["Season over" if then.season.is_over else f"{presenter.paper} · round {number}"]
    lines += [presenter.lost] if then.season.is_lost else []
    for id, deed in honours(then.season):
        lines.append(joined(bold(f"{HONOURS[deed.title]}:"), " ", who(then, id), f", {honour_in_words(then, deed)}"))
    stories = [joined(bold(one.headline), " ", one.text) for one in page.left_out]
    buttons = [
        Button("Earlier", "season.news", (shown.id, number - 1), disabled=number == 1),
        Button("Later", "season.news", (shown.id, number + 1), disabled=number == closed_rounds(shown)),
    ]
    return Card(
        lines,
        page.picture,
        [*stories, *then.season.round.items, *standing_lines(then, number)],
        [THE_SEASON._replace(style="secondary"), *buttons],
        is_boxed=False,
    )
