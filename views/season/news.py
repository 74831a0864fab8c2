"""The card that closes a round: its front page, the standings and, after the last, the honours."""

from referee.seasons.stored import SeasonSnapshot
from rules.core.errors import Illegal
from rules.season.standings import Honoured, honours
from views.card import Button, Card
from views.markup import bold, joined
from views.season.cards import SHOW, presenter_of, standing_lines, who
from views.season.stories import articles
from views.season.wording import HONOURS
from views.text import count, percent


def honour_in_words(shown: SeasonSnapshot, deed: Honoured) -> str:
    presenter = presenter_of(shown)
    return {
        "champion": lambda: count(deed.figure, "point"),
        "haul": lambda: presenter.haul(deed.figure),
        "record": lambda: presenter.harm(int(deed.figure)),
        "dice": lambda: f"{percent(deed.figure)} sixes",
    }[deed.title]()


def news_card(shown: SeasonSnapshot, number: int | None) -> Card:
    """Show the front page of a closed round, by default the latest."""
    season, presenter = shown.season, presenter_of(shown)
    closed = sum(round.is_closed for round in season.rounds)
    number = number or closed
    if not 1 <= number <= closed:
        pages = f"There are front pages for rounds 1 to {closed}." if closed else "The first comes when round 1 closes."
        raise Illegal(f"That round has no front page yet. {pages}")
    is_last = season.is_over and not season.is_called_off and number == closed
    lines: list[str] = ["Season over" if is_last else f"{presenter.paper} · round {number}"]
    footer: list[str] = [joined(bold(one.headline), " ", one.text) for one in articles(season, number)]
    if is_last:
        lines += [presenter.lost] if season.is_lost else []
        for id, deed in honours(season):
            lines.append(
                joined(bold(f"{HONOURS[deed.title]}:"), " ", who(shown, id), f", {honour_in_words(shown, deed)}")
            )
    buttons = [
        Button("Earlier", "season.news", (shown.id, number - 1), disabled=number == 1),
        Button("Later", "season.news", (shown.id, number + 1), disabled=number == closed),
    ]
    return Card(
        lines,
        presenter.chart(season, shown.running.world_now()),
        [*footer, *season.rounds[number - 1].items, *standing_lines(shown, number)],
        [SHOW._replace(style="secondary"), *buttons],
    )
