"""Details and the log: every event, with its working, its rule and its dice."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from referee.games.logs import Entry
from referee.games.snapshots import Snapshot
from referee.slices import giving_way
from rules.core.dice import Roll
from rules.core.events import Event, Link, TurnBegan, Weight
from views.card import Button, Card, Download
from views.markup import bold, small, struck
from views.narration import narrate, working
from views.pages import page_buttons, paginate
from views.presenter import presenter_for
from views.text import one_line


def details(snapshot: Snapshot, entries: Sequence[Entry], user_id: int, page: int) -> Card:
    """Show the panel's last news in full, and who is who."""
    seat = snapshot.seat_of(user_id)
    with snapshot.rulebook.in_force():
        lines = [line for entry in entries for event in giving_way(entry.events) for line in _in_full(event)]
        if rolls := [roll for entry in entries for roll in entry.rolls]:
            lines += [bold("Every die, in order"), *map(small, _dice(rolls))]
        if roster := presenter_for(snapshot.game).roster(snapshot.view(seat or snapshot.public_seat)):
            lines += [bold("Who is who"), *roster]
        has_stances = seat and not snapshot.has_ended and snapshot.game.stances(snapshot.state, seat)
    lines.append(
        small(f"/rules explains any rule by its id. The SHA-256 of the dice's secret is {snapshot.commitment}.")
    )
    pages = paginate(lines)
    page = min(page, len(pages) - 1)
    buttons = [
        *page_buttons("game.details", (snapshot.id,), page, len(pages)),
        Button("Whole log", "game.log", (snapshot.id, -1)),
    ]
    if has_stances:
        buttons.append(Button("Standing orders", "game.stances", (snapshot.id,)))
    return Card([_paged("Details", page, len(pages)), *pages[page]], buttons=buttons)


def catch_up(snapshot: Snapshot, entries: Sequence[Entry], user_id: int, page: int) -> Card:
    """Tell a player all the news from his last order on, with nothing cut."""
    lines: list[str] = []
    with snapshot.rulebook.in_force():
        events = [event for entry in entries for event in entry.events]
        turns = [0, *(place for place, event in enumerate(events) if isinstance(event, TurnBegan)), len(events)]
        for start, end in giving_way(list(pairwise(turns))):
            told = presenter_for(snapshot.game).summarise(events[start:end])
            if news := [narrate(one) for one in told if one.weight > Weight.DETAIL and one.link is not Link.PACE]:
                lines += [bold(narrate(events[start])), *news] if isinstance(events[start], TurnBegan) else news
    pages = paginate(lines or ["Nothing has happened."])
    page = min(page, len(pages) - 1)
    buttons = page_buttons("game.since", (snapshot.id,), page, len(pages))
    if snapshot.can_be_undone_by(user_id):
        buttons.append(Button("Undo my order", "game.undo", (snapshot.id, snapshot.number)))
    title = "Since your last order" if user_id in snapshot.player_ids else "The story so far"
    return Card([_paged(title, page, len(pages)), *pages[page]], buttons=buttons)


def log(snapshot: Snapshot, entries: Sequence[Entry], page: int) -> Card:
    """Show a page of the story so far; -1 is the last."""
    with snapshot.rulebook.in_force():
        lines = [
            struck(narrate(event))
            if entry.undone
            else bold(narrate(event))
            if isinstance(event, TurnBegan)
            else narrate(event)
            for entry in entries
            for event in entry.events
            if event.weight > Weight.DETAIL or isinstance(event, TurnBegan)
        ]
    pages = paginate(lines or ["Nothing has happened yet."])
    page = min(page, len(pages) - 1) % len(pages)
    buttons = page_buttons("game.log", (snapshot.id,), page, len(pages))
    buttons.append(Button("Download it, with every die", "game.download", (snapshot.id,)))
    title = presenter_for(snapshot.game).title
    return Card([_paged(f"{title}: the log", page, len(pages)), *pages[page]], buttons=buttons)


def log_file(snapshot: Snapshot, entries: Sequence[Entry]) -> Card:
    lines = []
    with snapshot.rulebook.in_force():
        for entry in entries:
            told = [" ".join(filter(None, [narrate(event), _footnote(event)])) for event in entry.events]
            told += [f"dice, {line}" for line in _dice(entry.rolls)]
            lines += [("(taken back) " if entry.undone else "") + one_line(line) for line in told]
    text = "\n".join(lines).encode("utf-8-sig")
    return Card(["The whole log"], downloads=[Download(text, f"game-{snapshot.id}.txt")])


def _paged(title: str, page: int, pages: int) -> str:
    return title if pages == 1 else f"{title} · page {page + 1} of {pages}"


def _footnote(event: Event) -> str:
    return " ".join(filter(None, [working(event), f"({event.rule})" if event.rule else ""]))


def _in_full(event: Event) -> list[str]:
    if isinstance(event, TurnBegan):
        return [bold(narrate(event))]
    return [narrate(event), *([small(note)] if (note := _footnote(event)) else [])]


def _dice(rolls: Sequence[Roll]) -> list[str]:
    return [
        f"{rule}: " + " | ".join(" ".join(map(str, r.faces)) + ("" if r.sides == 6 else f" (d{r.sides})") for r in same)
        for rule, same in groupby(rolls, key=lambda roll: roll.rule)
    ]
