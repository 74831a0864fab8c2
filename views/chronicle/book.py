"""Puts the chronicle together, within the size of a file that Discord takes."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from itertools import accumulate
from pathlib import Path

from referee import progress
from referee.chronicle import Annals, Biography
from referee.games.snapshots import Snapshot
from referee.seasons.stored import SeasonSnapshot
from referee.slices import give_way
from rules.catalog import careers as every_career
from views.campaigns.transfer import file_stem
from views.card import Card, Download, Picture
from views.chronicle import careers, seasons
from views.chronicle.markup import Html, embedded, named, paragraphs, tag, together
from views.map.painter import paint
from views.markup import small
from views.presenter import presenter_for, sheet_presenters
from views.season import news
from views.season.newspaper.photographs import Photograph
from views.text import count, listed

MOST_BYTES = 9_000_000
"""Discord takes files of up to 10 MiB, and the rest is for the markup round the parts that are counted."""
_WORDS = 1 / 3
"""The share of the file that is kept for words, so that pictures never crowd them out."""
_PORTRAITS = 8
"""How many of the best of each kind of character have their picture."""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = Html(Path(__file__).with_name("chronicle.css").read_text(encoding="utf-8"))


class _Allowance:
    """The bytes that are left for words or for pictures. Once a part does not fit, no more are made."""

    def __init__(self, size: float) -> None:
        self._left = size
        self.refused = Counter[str]()

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def take(self, noun: str, make: Callable[[], Html]) -> Html:
        give_way()
        part = Html() if self.is_spent else make()
        self._left -= len(part.encode())
        if self.is_spent:
            self.refused[noun] += 1
            return Html()
        return part


class Book:
    """Takes the seasons and the games, the newest first, each with its own rules in force."""

    def __init__(self, annals: Annals, now: datetime) -> None:
        self._annals, self._now = annals, now
        self._words, self._pictures = _Allowance(MOST_BYTES * _WORDS), _Allowance(MOST_BYTES * (1 - _WORDS))
        self._rounds: list[Html] = []
        self._games: list[Html] = []
        self._sections: list[tuple[str, Html]] = []

    @property
    def has_room_for_pictures(self) -> bool:
        return not self._pictures.is_spent

    def _picture(self, draw: Callable[[], Picture]) -> Html:
        return self._pictures.take("picture", lambda: embedded(draw()))

    def add_round(self, shown: SeasonSnapshot, number: int, photograph: Photograph | None) -> None:
        """Add a closed round, before those that were added earlier."""
        page = self._picture(lambda: news.front_page(shown, number, photograph).picture)
        words = self._words.take("round's report", partial(seasons.round_in_words, shown, number))
        report = tag("details", tag("summary", "Its stories and results, as text"), words) if page else words
        self._rounds.insert(0, tag("article", tag("h3", f"Round {number}"), page, report))

    def add_season(self, shown: SeasonSnapshot) -> None:
        """Add a season, with the rounds that have been added since the last."""
        parts = [tag("p", seasons.how_it_stands(shown))]
        if closed := news.closed_rounds(shown):
            race = self._words.take("season's table", partial(seasons.season_race, shown))
            chart = self._picture(partial(news.chart_after, shown, closed))
            beside = tag("div", tag("h3", f"The map after round {closed}"), chart) if chart else Html()
            parts += [seasons.honours_list(shown), tag("div", tag("div", race), beside, class_="spread")]
        self._sections.append(
            (seasons.season_title(shown), together([*parts, tag("div", *self._rounds, class_="pages")]))
        )
        self._rounds = []

    def add_careers(self) -> None:
        for kind in every_career():
            ranked = sorted((one for one in self._annals.careers if one.kind == kind), key=lambda one: -one.score)
            if ranked:
                race = tag("div", careers.careers_race(kind, ranked), class_="spread")
                blocks = [self._career(one, at) for at, one in enumerate(progress.counting("Writing career", ranked))]
                self._sections.append((careers.kind_title(kind), together([race, *blocks])))

    def _career(self, career: Biography, place: int) -> Html:
        words = self._words.take("career's history", partial(careers.career_in_words, career))
        portrait = self._pictures.take("picture", partial(_portrait, career)) if place < _PORTRAITS else Html()
        return careers.career_block(career, portrait, words, is_open=not place)

    def add_game(self, game: Snapshot, ended: datetime | None) -> None:
        """Add a finished game's result, with the table as it ended."""
        presenter = presenter_for(game.game)
        heading = tag("h3", presenter.title, tag("small", careers.day(ended) if ended else ""))
        picture = self._picture(lambda: paint(presenter.scene(game.state)))
        words = self._words.take("game's report", lambda: paragraphs(presenter.result(game.state)))
        self._games.append(tag("article", heading, picture, words))

    def _left_out(self) -> list[str]:
        annals, totals = self._annals, self._annals.totals
        old = {
            "older season": totals.seasons - len(annals.seasons),
            "older career": totals.careers - len(annals.careers),
            "older history line": totals.lines - sum(len(one.history) for one in annals.careers),
            "older game": totals.games - len(annals.games),
        }
        counts = {**old, **self._pictures.refused, **self._words.refused}
        missing = [count(number, noun) for noun, number in counts.items() if number]
        return [f"Left out, to keep the file small enough for Discord: {listed(missing)}."] if missing else []

    def card(self) -> Card:
        annals, sections = self._annals, list(self._sections)
        if self._games:
            title = "Other games" if annals.seasons else "Games"
            sections.append((title, tag("div", *self._games, class_="pages")))
        totals, notes = annals.totals, self._left_out()
        held = {
            "season": totals.seasons,
            "career": totals.careers,
            "other game" if annals.seasons else "game": totals.games,
        }
        contents = listed(count(number, noun) for noun, number in held.items() if number)
        summary = f"The story of {contents}." if contents else "Nothing has happened in it yet."
        page = _document(
            annals.name, f"{careers.day(annals.began)} to {careers.day(self._now)}", summary, sections, notes
        )
        return Card(
            [
                f"{annals.name}: chronicle",
                summary,
                *notes,
                small("Save it, and open it in any browser. It needs no network."),
            ],
            downloads=[Download(page.encode(), f"{file_stem(annals.name, self._now)}-chronicle.html")],
        )


def _portrait(career: Biography) -> Html:
    start = career.score - sum(entry.points for entry in career.history)
    scores = [start + gained for gained in accumulate(entry.points for entry in career.history)]
    picture = sheet_presenters()[career.kind].picture(career.sheet, scores)
    return embedded(picture) if picture else Html()


def _document(name: str, dates: str, summary: str, sections: Sequence[tuple[str, Html]], notes: Sequence[str]) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", f"{name}: chronicle"),
        tag("style", _STYLE),
    )
    numbered = list(enumerate(sections, 1))
    body = tag(
        "body",
        tag("header", tag("p", "The chronicle of"), tag("h1", named(name)), tag("p", dates), tag("p", summary)),
        tag("nav", *(tag("a", title, href=f"#part-{number}") for number, (title, _) in numbered)),
        tag(
            "main", *(tag("section", tag("h2", title), part, id=f"part-{number}") for number, (title, part) in numbered)
        ),
        tag("footer", *(tag("p", note) for note in [*notes, "Written by Notorious. Dates are in UTC."])),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"
