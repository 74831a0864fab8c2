"""A GM's act as it is asked about, announced and logged, and the cards that only he sees."""

import re

from referee import mentions
from referee.campaigns.access import AuditEntry
from referee.games.snapshots import Snapshot
from referee.gm.acts import Question
from referee.gm.figures import in_order
from referee.gm.log import Page
from referee.gm.people import Staff
from views.card import Button, Card, Download, Markup
from views.markup import ago, bold, bullet, joined, mention, small
from views.panel.cards import picture
from views.presenter import presenter_for
from views.text import clip, count, one_line

_MOST_FIGURES_SHOWN = 12


def _with_mentions(text: str, limit: int = 400) -> Markup:
    """Escape audit text, and turn its people and channels into mentions that ping nobody."""
    parts = re.split(mentions.MENTION, clip(text, limit))
    return joined(*(Markup(part) if index % 2 else part for index, part in enumerate(parts)))


def _change(entry: AuditEntry, limit: int) -> list[str]:
    before, after = _with_mentions(entry.before, limit), _with_mentions(entry.after, limit)
    return [": ", before, " → ", after] if entry.before else [": ", after] if entry.after else []


def _in_secret(entry: AuditEntry) -> str:
    return " (in secret)" if entry.secret else ""


def announcement(user_id: int, entry: AuditEntry, note: str = "") -> Card:
    line = joined(bold("GM"), " ", mention(user_id), " ", _with_mentions(entry.act), *_change(entry, 300), ".")
    return Card([line, *([f"Why: {entry.why}"] if entry.why else []), *([small(note)] if note else [])])


def question(asked: Question) -> Card:
    return Card(
        [asked.question, *map(_with_mentions, asked.consequences)],
        buttons=[Button("Yes, do it", "gm.confirm", (asked.id,), "danger"), Button("No, go back", "dismiss")],
    )


def audit_log(page: Page) -> Card:
    lines: list[str] = [f"{page.campaign}: audit log"]
    for at, user_id, entry in page.lines:
        who = mention(user_id) if user_id else mentions.FORMER_PLAYER
        notes = [_in_secret(entry), f". Why: {clip(entry.why, 100)}" if entry.why else ""]
        lines.append(
            bullet(joined(ago(at), " ", who, " ", _with_mentions(entry.act, 130), *_change(entry, 70), *notes))
        )
    buttons = [
        Button("Newer", "gm.log", (max(0, page.number - 1),), disabled=page.number == 0),
        Button("Older", "gm.log", (page.number + 1,), disabled=not page.has_older),
    ]
    if not page.lines:
        lines.append("No GM has done anything yet.")
    download = Button("Download", "gm.log-file", disabled=not page.lines)
    return Card(lines, buttons=[*(buttons if page.number or page.has_older else []), download])


def audit_file(page: Page) -> Card:
    """Offer the audit log as a file, with nothing cut short."""
    blocks = []
    for at, user_id, entry in page.lines:
        who = f"<@{user_id}>" if user_id else mentions.FORMER_PLAYER
        details = {"Before": entry.before, "After": entry.after, "Why": entry.why}
        lines = [f"{at:%Y-%m-%d %H:%M} UTC {who} {entry.act}{_in_secret(entry)}"]
        lines += [f"    {name}: {one_line(text)}" for name, text in details.items() if text]
        blocks.append(mentions.MENTION.sub(r"\1", "\n".join(lines)))
    which = f"The latest {count(len(blocks), 'act')}" if page.has_older else "The whole audit log"
    return Card(
        [which, small("People and channels are given by their Discord ids: paste one into a message to see who.")],
        downloads=[Download("\n".join(blocks).encode("utf-8-sig"), "audit-log.txt")],
    )


def staff_card(staff: Staff) -> Card:
    def people(ids: list[int]) -> Markup:
        return Markup(
            ", ".join(map(mention, ids[:40])) + (f" and {len(ids) - 40} more" if ids[40:] else "") or "nobody"
        )

    def hours(number: int | None) -> str:
        return count(number, "hour") if number else "off" if number == 0 else "only in daily games"

    return Card(
        [
            staff.campaign,
            joined("Owner: ", _with_mentions(mentions.user(staff.owner_id))),
            joined("GM role: ", _with_mentions(mentions.role(staff.role_id))),
            joined("Named GMs: ", people(list(staff.gms))),
            joined("Banned: ", people(list(staff.banned))),
            f"Reminders: {hours(staff.remind_hours)}. Deadline: {hours(staff.deadline_hours)}.",
            small("Anyone with Manage Server is a GM as well."),
        ]
    )


def whole_board(snapshot: Snapshot) -> Card:
    presenter, state = presenter_for(snapshot.game), snapshot.state
    with snapshot.rulebook.in_force():
        standing = [(piece, piece.at.square) for piece in in_order(snapshot, snapshot.game.pieces(state)) if piece.at]
        figures = [f"#{piece.id} {clip(piece.name, 40)} ({piece.side}) {square}" for piece, square in standing]
        everything = "\n".join(map(one_line, [*figures, "", *presenter.roster(state)]))
        shown = " · ".join(figures[:_MOST_FIGURES_SHOWN]) + (
            " … the file has the rest." if figures[_MOST_FIGURES_SHOWN:] else ""
        )
        return Card(
            [f"{presenter.heading(state)}: the whole board", small("This look is in the audit log.")],
            picture(presenter, state, snapshot.events),
            [*presenter.status(state), small(shown or "Nobody is on the table.")],
            downloads=[Download(everything.encode("utf-8-sig"), "figures.txt")],
        )
