"""The careers' part of the chronicle: a race for each kind of character, and each one's sheet and history."""

from collections.abc import Sequence
from datetime import datetime

from referee.chronicle import Biography, Entry
from referee.slices import giving_way
from rules.catalog import careers
from views.chronicle.markup import Html, named, paragraphs, table, tag, together
from views.chronicle.race import race_chart, swatch
from views.drawing.charts import number
from views.narration import history_line
from views.presenter import sheet_presenters
from views.text import capital, clip, signed

_RUNNERS = 8
_MOMENTS = 60
_LONGEST_LINE = 400


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def kind_title(kind: str) -> str:
    return f"{capital(careers()[kind].noun or kind)} careers"


def careers_race(kind: str, ranked: Sequence[Biography]) -> Html:
    """Chart the scores of the best of one kind, above their table."""
    best, score_name = ranked[:_RUNNERS], careers()[kind].score_name
    rows = [
        [str(place), together([swatch(place), named(one.sheet.name), tag("small", one.sheet.fate)]), f"{one.score:,g}"]
        for place, one in enumerate(best, 1)
    ]
    board = table(["", "Name", capital(score_name)], rows)
    changes = sorted((entry for one in best for entry in one.history if entry.points), key=lambda entry: entry.id)
    if not changes:
        return board
    moments = changes[:: -(1 + len(changes) // _MOMENTS)][::-1]
    ids = [changes[0].id - 1, *(entry.id for entry in moments)]
    scores = {place: [_score_after(one, id) for id in ids] for place, one in enumerate(giving_way(best), 1)}
    labels = [day(changes[0].at), *[""] * (len(moments) - 1), day(changes[-1].at)]
    ends = ", ".join(f"{one.sheet.name} {number(one.score)}" for one in best)
    return together([race_chart({**scores}, labels, f"{capital(score_name)} over time. It ends: {ends}."), board])


def _score_after(career: Biography, line_id: int) -> float:
    return career.score - sum(entry.points for entry in career.history if entry.id > line_id)


def _line(entry: Entry) -> Html:
    points = [" ", tag("b", signed(entry.points))] if entry.points else []
    return tag("li", tag("time", day(entry.at)), " ", clip(history_line(entry.deed), _LONGEST_LINE), *points)


def career_in_words(career: Biography) -> Html:
    """Give a character's sheet, as anyone may see it, and his history."""
    _, *lines = sheet_presenters()[career.kind].lines(career.sheet)
    history = [_line(entry) for entry in giving_way(career.history) if entry.deed.is_known_to(None)]
    return together([paragraphs(lines), tag("ol", *history, class_="history")])


def career_block(career: Biography, portrait: Html, words: Html, *, is_open: bool) -> Html:
    score = f"{careers()[career.kind].score_name} {career.score:,g}"
    summary = tag(
        "summary", named(career.sheet.name), tag("small", ", ".join(filter(None, [score, career.sheet.fate])))
    )
    body = tag("div", portrait, tag("div", words), class_="spread" if portrait else "plain")
    return tag("details", summary, body, **({"open": ""} if is_open else {}))
