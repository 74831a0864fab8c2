"""A campaign's history and leaderboard as cards."""

from collections.abc import Mapping, Sequence

from referee.campaigns.records import History, Line, Standing
from rules.catalog import careers
from views.card import Button, Card, Markup
from views.markup import bold, bullet, joined, mention, small
from views.narration import history_line
from views.text import capital, clip, signed

_NAME = 40


def history_card(history: History, user_id: int | None) -> Card:
    lines: list[str] = [f"{history.campaign}: history"]
    if user_id:
        lines.append(small(joined("Only the characters of ", mention(user_id), ".")))
    with history.rulebook.in_force():
        lines += [_line(line) for line in history.lines] or ["Nothing has happened yet. /help shows how to start."]
    footer = [small(joined("In all, ", _standing(total, with_player=False))) for total in history.totals]
    buttons = []
    if history.lines and (history.has_older or history.has_newer):
        args = (history.campaign_id, user_id or 0)
        buttons = [
            Button("Newer", "campaign.history", (*args, -history.lines[0].id), disabled=not history.has_newer),
            Button("Older", "campaign.history", (*args, history.lines[-1].id), disabled=not history.has_older),
        ]
    return Card(lines, footer=footer, buttons=buttons)


def _line(line: Line) -> Markup:
    points = f" ({signed(line.points)} {careers()[line.kind].score_name})" if line.points else ""
    day = Markup(f"<t:{int(line.at.timestamp())}:d>")
    return bullet(joined(day, " ", bold(clip(line.name, _NAME)), ": ", clip(history_line(line.deed), 180), points))


def leaderboard_card(campaign: str, boards: Mapping[str, Sequence[Standing]]) -> Card:
    lines: list[str] = [f"{campaign}: leaderboard"]
    for kind, standings in boards.items():
        lines.append(bold(f"{capital(careers()[kind].noun or kind)}, by {careers()[kind].score_name}"))
        scores = [standing.score for standing in standings]
        lines += [joined(f"{scores.index(s.score) + 1}. ", _standing(s, with_player=True)) for s in standings]
    return Card(lines if boards else [*lines, "Nobody is on it yet. /help shows how to start."])


def _standing(standing: Standing, with_player: bool) -> Markup:
    fate = f", {standing.fate}" if standing.fate else ""
    score = f"{standing.score:,g}".replace("-", "−") + (
        "" if with_player else f" {careers()[standing.kind].score_name}"
    )
    player = [" · ", mention(standing.user_id)] if with_player and standing.user_id else []
    return joined(clip(standing.name, _NAME), f"{fate}: {score}", *player)
